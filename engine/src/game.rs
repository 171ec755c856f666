//! The game as a value, and the one way to advance it.

use std::fmt::Display;
use std::sync::Arc;

use quaff_protocol::scenario::{Goal, ScenarioError, World};
use quaff_protocol::{
    Action, Attitude, Delta, Inscription, Observation, Outcome, Refusal, Scenario, Task,
};

use crate::generate::{self, Census};
use crate::knowledge::{Appearances, Knowledge};
use crate::legality;
use crate::rng::{Purpose, Stream};
use crate::rules::Answers;
use crate::ruleset::Ruleset;
use crate::state::{Dungeon, Hero, Level};
use crate::turn::Time;

/// One game. Equal scenarios, seeds and actions give equal games, on any machine.
#[derive(Clone)]
pub struct Game {
    pub(crate) scenario: Arc<Scenario>,
    /// The scenario whose dice made the game. It differs only where `scenario` begins mid-game.
    pub(crate) setting: Arc<Scenario>,
    pub(crate) rules: &'static Ruleset,
    pub(crate) world: World,
    pub(crate) goal: Option<Goal>,
    pub(crate) seed: u64,
    pub(crate) steps: u32,
    pub(crate) turn: u32,
    /// The play stream.
    pub(crate) rng: Stream,
    pub(crate) appearances: Appearances,
    pub(crate) census: Census,
    pub(crate) hero: Hero,
    /// The level that the hero is on.
    pub(crate) level: Level,
    pub(crate) dungeon: Dungeon,
    pub(crate) knowledge: Knowledge,
}

impl Game {
    /// Rolls a scenario's dice and runs until the hero can first act.
    pub fn new(scenario: impl Into<Arc<Scenario>>, seed: u64) -> Result<Self, ScenarioError> {
        let mut scenario = scenario.into();
        scenario.check()?;
        if let Some(origin) = &scenario.from {
            return Self::begin_from(&origin.snapshot, &scenario, seed);
        }
        if scenario.goal != scenario.goal() || scenario.world.spawning.is_none() {
            scenario = Arc::new(scenario.with_defaults_filled());
        }
        let rules = Ruleset::named(scenario.rules)
            .ok_or_else(|| ScenarioError::new("rules", "this engine does not have that ruleset"))?;
        let mut hero = generate::hero(&scenario.hero, &mut Stream::new(seed, Purpose::Hero));
        let mut census = Census::default();
        let level = generate::first_level(&scenario, seed, &mut hero, &mut census)?;
        let mut game = Self {
            rules,
            world: scenario.world(),
            goal: scenario.goal(),
            seed,
            steps: 0,
            turn: 1,
            rng: Stream::new(seed, Purpose::Play),
            appearances: Appearances::shuffled(
                &scenario.appearances,
                &mut Stream::new(seed, Purpose::Appearances),
            ),
            census,
            knowledge: Knowledge::at_start(&scenario, &hero, seed),
            hero,
            dungeon: Dungeon::starting_at(level.depth),
            level,
            setting: scenario.clone(),
            scenario,
        };
        game.begin();
        Ok(game)
    }

    /// Steps, and the turns of a `survive` goal or a horizon, count from the snapshot's moment.
    fn begin_from(snapshot: &str, scenario: &Scenario, seed: u64) -> Result<Self, ScenarioError> {
        let mistake = |cause: &dyn Display| ScenarioError::new("from.snapshot", cause);
        let moment = Self::restore(snapshot).map_err(|cause| mistake(&cause))?;
        if moment.is_over() {
            return Err(mistake(&"its game has already ended"));
        }
        let rules = moment.setting.rules;
        if ![rules, Scenario::default().rules].contains(&scenario.rules) {
            return Err(ScenarioError::new("rules", format_args!("the snapshot's are {rules}")));
        }
        let mut game = moment.resample(seed);
        let (mut setting, mut scenario) = ((*game.setting).clone(), scenario.clone());
        setting.goal = match scenario.goal {
            Some(Goal::Survive { turns }) => Some(Goal::Survive { turns: turns + game.turn - 1 }),
            goal => goal.or(setting.goal),
        };
        let horizon = scenario.horizon.map(|turns| turns.saturating_add(game.turn - 1));
        setting.horizon = horizon.or(setting.horizon);
        (setting.max_steps, scenario.rules) = (scenario.max_steps, rules);
        (game.goal, game.steps) = (setting.goal, 0);
        (game.setting, game.scenario) = (Arc::new(setting), Arc::new(scenario));
        Ok(game)
    }

    fn begin(&mut self) {
        self.hero.aloft = self.has_lift();
        self.knowledge.felt = self.hero.feelings();
        self.look();
        self.touch_liquid();
        self.crash_on_sink();
        self.check_goal();
        if self.hero.helpless.is_some() {
            self.pass_time();
        }
        self.level.sweep();
        self.publish();
    }

    /// Does one action, and all that follows until the hero can act again.
    ///
    /// A refused action changes nothing.
    pub fn step(&mut self, action: Action) -> Result<(), Refusal> {
        legality::check(self.observation(), &self.knowledge.ways, action)?;
        self.knowledge.begin_step();
        self.steps += 1;
        match self.perform(action) {
            Time::Spent => self.pass_time(),
            Time::Free => self.settle(),
        }
        if self.steps >= self.scenario.max_steps {
            self.end(Outcome::truncated(self.scenario.max_steps, "steps"));
        }
        self.level.sweep();
        self.publish();
        Ok(())
    }

    fn perform(&mut self, action: Action) -> Time {
        match action {
            Action::Move { dir } => self.walk(dir),
            Action::Attack { dir } => self.attack(dir),
            Action::Wait { count } => self.repeat(count.unwrap_or(1), |_| Time::Spent),
            Action::Search { count } => self.repeat(count.unwrap_or(1), Self::search),
            Action::Travel { x, y } => self.travel([x, y].into()),
            Action::Ascend => self.ascend(),
            Action::Descend if self.hero.aloft => self.land_at_will(),
            Action::Descend => self.descend(),
            Action::Open { dir } => self.open(dir),
            Action::Close { dir } => self.close(dir),
            Action::Kick { dir } => self.kick(dir),
            Action::PickUp { object } => self.pick_up(object),
            Action::Drop { item, count } => self.drop_item(item, count),
            Action::Quaff { item, escape, wish, form } => {
                self.quaff(item, Answers { escape, wish, form, to: None })
            }
            Action::Throw { item, dir } => self.throw(item, dir),
            Action::Wield { item } => self.wield(item),
            Action::Wear { item } => self.wear(item),
            Action::TakeOff { item } => self.take_off(item),
            Action::Eat { item, object, decline } => self.eat(item, object, decline),
            Action::Chat { dir } => self.chat(dir),
            Action::Dip { item, into } => self.dip(item, into),
            Action::Read { item, genocide, identify, to } => {
                self.read(item, genocide, identify.unwrap_or_default(), to)
            }
            Action::Zap { item, dir, to, form } => {
                self.zap(item, dir, Answers { to, form, ..Answers::default() })
            }
            Action::Apply { item, dir, object, corpse } => self.apply(item, dir, (corpse, object)),
            Action::Cast { spell, dir } => self.cast(spell, dir),
            Action::Pray => self.pray(),
            Action::Engrave { text } => self.engrave(text.unwrap_or(Inscription::ELBERETH)),
            Action::Ride { dir } => self.ride(dir),
            Action::Buy { object, count } => self.buy(object, count),
            Action::Sell { item, count } => self.sell(item, count),
            Action::Quit => {
                self.end(Outcome::quit());
                Time::Free
            }
            // The legality check has refused any other.
            _ => Time::Free,
        }
    }

    /// All that the hero knows now.
    #[inline]
    pub fn observation(&self) -> &Observation {
        &self.knowledge.view
    }

    /// What the last step changed in the observation.
    #[inline]
    pub fn delta(&self) -> Delta<'_> {
        self.knowledge.changes.delta(self.observation())
    }

    /// From now on, observations list the legal actions. This does not change the game.
    pub fn list_legal_actions(&mut self) {
        let mut actions = Vec::new();
        legality::list(self.observation(), &self.knowledge.ways, &mut actions);
        self.knowledge.view.legal_actions = Some(actions);
    }

    /// How many actions have been accepted.
    pub fn steps(&self) -> u32 {
        self.steps
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// With its defaults filled in.
    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.scenario
    }

    pub fn task(&self) -> Task {
        Task::from(&*self.setting)
    }

    /// A number for a bot's own dice, from which the game's seed cannot be worked out.
    pub fn bot_seed(&self) -> u32 {
        Stream::new(self.seed, Purpose::BotSeed).word()
    }

    #[inline]
    pub(crate) fn is_over(&self) -> bool {
        self.observation().outcome.is_some()
    }

    /// The first ending stands.
    pub(crate) fn end(&mut self, outcome: Outcome) {
        self.knowledge.view.outcome.get_or_insert(outcome);
    }

    pub(crate) fn check_goal(&mut self) {
        if let Some(turns) = self.setting.horizon.filter(|&turns| self.turn > turns) {
            self.end(Outcome::won(Goal::Survive { turns }));
        }
        let Some(goal) = self.goal else { return };
        let reached = match goal {
            Goal::Survive { turns } => self.turn > turns,
            Goal::KillAll => {
                let mut everyone = self.level.living().chain(self.dungeon.monsters());
                everyone.all(|monster| monster.attitude != Attitude::Hostile)
            }
            Goal::ReachDepth { depth } => self.level.depth >= depth,
            Goal::MaxHp { at_least } => self.hero.own_hp.max >= at_least as i32,
            Goal::Amulet => self.hero.pack.gear().has_amulet,
            _ => false,
        };
        if reached {
            self.end(Outcome::won(goal));
        }
    }
}
