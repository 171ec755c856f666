//! The built-in bots. Each is a list of strategies, the most pressing first.

use quaff_protocol::{Action, ErrorReply, Observation, Task};

pub use crate::parameters::Parameter;
use crate::parameters::{
    DIG_FROM, DIP_FROM, FLEE_BELOW, HIDE_BELOW, MINES_FROM, PACE, REST_BELOW, REST_UNTIL, RISK,
    Settings, THRESHOLD, TRAIN_UNTIL,
};
use crate::strategies::*;
use crate::{Bot, Decision, Lookahead, Random, Session, Strategist};

/// A built-in bot.
#[non_exhaustive]
pub struct Sample {
    /// What `--bot` calls it.
    pub name: &'static str,
    /// One line on what it does, as `quaff list` prints it.
    pub description: &'static str,
    /// Makes one, for a new game.
    pub build: fn() -> Box<dyn Bot>,
    /// The numbers in it that may be set.
    pub parameters: &'static [Parameter],
    build_with: fn(Settings) -> Box<dyn Bot>,
}

impl Sample {
    /// Like [`build`](Self::build), with some parameters set by a list such as `a=1,b=2`.
    pub fn builder(
        &self,
        list: &str,
    ) -> Result<impl Fn() -> Box<dyn Bot> + Send + Sync + use<>, String> {
        let (settings, build) = (Settings::read(list, self.parameters)?, self.build_with);
        Ok(move || build(settings))
    }
}

impl Random {
    /// It has nothing to set.
    fn with(self, _: Settings) -> Self {
        self
    }
}

/// So that what [`Sample::build`] gives can be played like any other bot.
impl Bot for Box<dyn Bot> {
    fn decide(&mut self, session: &dyn Session) -> Decision {
        (**self).decide(session)
    }

    fn refused(&mut self, error: &ErrorReply) {
        (**self).refused(error);
    }

    fn recall(&mut self, observation: &Observation, task: &Task, action: Action) {
        (**self).recall(observation, task, action);
    }
}

macro_rules! samples {
    ($($name:literal $build:ident $parameters:ident $description:literal,)*) => {
        [$(Sample {
            name: $name,
            description: $description,
            build: || Box::new($build()),
            parameters: $parameters,
            build_with: |settings| Box::new($build().with(settings)),
        }),*]
    };
}

const NONE: &[Parameter] = &[];
const HEALING: &[Parameter] = &[THRESHOLD];
const SURVIVAL: &[Parameter] = &[THRESHOLD, FLEE_BELOW, REST_BELOW, REST_UNTIL];
const ADVENTURE: &[Parameter] =
    &[RISK, HIDE_BELOW, PACE, TRAIN_UNTIL, MINES_FROM, DIP_FROM, DIG_FROM];

/// Every built-in bot.
pub const ALL: &[Sample] = &samples![
    "random" random NONE
        "Takes a legal action at random. It is the floor.",
    "explorer" explorer NONE
        "Explores, fights, eats and descends. It never uses a potion.",
    "medic" medic HEALING
        "The explorer, drinking when it might not live to see its next move.",
    "paralyzer" paralyzer NONE
        "The explorer, freezing dangerous monsters with potions.",
    "levitator" levitator NONE
        "The explorer, floating over lava and water, and counting its turns.",
    "nurse-dancer" nurse_dancer NONE
        "The explorer, undressing for nurses and tinning their corpses.",
    "alchemist" alchemist HEALING
        "The explorer, telling potions by price and mixing them for max HP.",
    "survivor" survivor SURVIVAL
        "All the specialists in one, with equipment, retreat, prayer and Elbereth.",
    "lookahead" lookahead SURVIVAL
        "The survivor, trying its moves out in resampled forks when in danger.",
    "adventurer" adventurer ADVENTURE
        "Plays whole games of NetHack in any role, and paces its descent to its level.",
];

/// Takes a legal action at random.
pub fn random() -> Random {
    Random::default()
}

/// Explores, fights, eats and descends. It never uses a potion.
pub fn explorer() -> Strategist {
    roam(fight(Strategist::default()).then(Collect::default()))
}

/// The explorer, drinking a healing potion when the next turn could kill it.
pub fn medic() -> Strategist {
    let urgent = Strategist::default()
        .then(CureStoning)
        .then(CureSickness)
        .then(EmergencyHealing)
        .then(Gamble)
        .then(TopUp)
        .then(CureSenses);
    roam(
        fight(urgent).then(Collect::default().also(Collect::potions)).then(TastePotions::default()),
    )
}

/// The explorer, freezing dangerous monsters with potions of paralysis.
pub fn paralyzer() -> Strategist {
    let urgent = Strategist::default().then(WearRings).then(Paralyze::default());
    roam(fight(urgent).then(Collect::default().also(Paralyze::has_use_for)))
}

/// The explorer, floating over lava and water.
pub fn levitator() -> Strategist {
    let urgent = Strategist::default().then(StayAloft);
    roam(fight(urgent).then(Collect::default().also(Cross::has_use_for)).then(Cross))
}

/// The explorer, undressing to be healed by nurses, and tinning their corpses.
pub fn nurse_dancer() -> Strategist {
    let urgent = Strategist::default().then(EatNurse).then(NurseDance::default());
    let collect = Collect::default().also(NurseDance::has_use_for).also(TinNurses::has_use_for);
    roam(fight(urgent).then(TinNurses).then(collect))
}

/// The explorer, telling potions by their price and mixing them for max HP.
pub fn alchemist() -> Strategist {
    let collect = Collect::default().also(Alchemy::has_use_for).also(Collect::unknown_potions);
    let laboratory = fight(Strategist::default().then(EmergencyHealing)).then(collect);
    roam(laboratory.then(BuyPotions).then(Alchemy).then(TastePotions::default()))
}

/// All the specialists in one, with equipment, retreat, prayer and Elbereth.
pub fn survivor() -> Strategist {
    let collect = Collect::default()
        .also(Collect::potions)
        .also(Collect::equipment)
        .also(Paralyze::has_use_for)
        .also(Cross::has_use_for)
        .also(NurseDance::has_use_for)
        .also(TinNurses::has_use_for)
        .also(|situation, item| {
            situation.max_hp_wanted().is_some() && Alchemy::has_use_for(situation, item)
        });
    let staying_alive = Strategist::default()
        .then(CureStoning)
        .then(StayAloft)
        .then(CureSickness)
        .then(Finish)
        .then(NurseDance::default())
        .then(Retreat)
        .then(EatNurse)
        .then(EmergencyHealing)
        .then(Pray)
        .then(Escape)
        .then(TopUp)
        .then(CureSenses)
        .then(Elbereth::default())
        .then(Gamble);
    let fighting = staying_alive
        .then(WearRings)
        .then(Paralyze::default())
        .then(Shoot)
        .then(Enhance)
        .then(Rearm)
        .then(Fight::default());
    let housekeeping = fighting
        .then(TinNurses)
        .then(SettleBill)
        .then(FollowGuard)
        .then(Eat::default())
        .then(Dress)
        .then(Unload)
        .then(Rest::on_elbereth())
        .then(collect)
        .then(Cross)
        .then(BuyPotions)
        .then(Alchemy)
        .then(ReadScrolls::default())
        .then(TastePotions::from_stacks())
        .then(Lure)
        .then(Dig);
    roam(housekeeping)
}

/// The survivor, trying its moves out in forks when it is in danger.
pub fn lookahead() -> Lookahead {
    Lookahead::new(survivor)
}

/// Plays whole games of NetHack in any role, and paces its descent to its level.
pub fn adventurer() -> Strategist {
    use adventure::*;
    let staying_alive = Strategist::with_journal()
        .then(CureStoning)
        .then(StayAloft)
        .then(CureSickness)
        .then(Finish)
        .then(Worship::default())
        .then(Flee::default())
        .then(Rescue)
        .then(Zap)
        .then(Hide::default())
        .then(LastChance);
    let fighting = staying_alive
        .then(VisitNurse::default())
        .then(Chore::new(Paralyze::default()))
        .then(Enhance)
        .then(HoldCorridor::default())
        .then(Volley)
        .then(Melee::default());
    let housekeeping = fighting
        .then(LeaveVault)
        .then(Chore::new(SettleBill))
        .then(Chore::new(Forage))
        .then(Chore::new(CureSenses))
        .then(Chore::new(TopUp))
        .then(Recover::default())
        .then(Chore::new(Stalk::default()))
        .then(Chore::new(AskPet::default()))
        .then(Chore::new(Equip))
        .then(Chore::new(UseAltar::default()))
        .then(Chore::new(Lighten))
        .then(Chore::new(Gather::default()))
        .then(Chore::new(Study))
        .then(Chore::new(SeekExcalibur));
    housekeeping
        .then(Chore::new(Ferry))
        .then(Chore::new(Tunnel))
        .then(Chore::new(Climb))
        .then(Chore::new(Explore))
        .then(Chore::new(Delve::default()))
        .then(Patrol::default())
        .then(Chore::new(BreakOut))
        .then(Train::default())
        .then(Probe::default())
}

/// What every bot but the survivor does about monsters, and about itself.
fn fight(bot: Strategist) -> Strategist {
    bot.then(Finish)
        .then(Enhance)
        .then(Rearm)
        .then(Fight::default())
        .then(SettleBill)
        .then(FollowGuard)
        .then(Eat::default())
        .then(Dress)
        .then(Unload)
        .then(Rest::default())
}

/// What every bot does when nothing else calls.
fn roam(bot: Strategist) -> Strategist {
    bot.then(TurnBack)
        .then(Hunt::default())
        .then(Explore)
        .then(Descend)
        .then(Patrol::default())
        .then(TakeRisks)
        .then(FindSecrets::default())
}
