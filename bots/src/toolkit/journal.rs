//! What a player notes down over a long game.

use quaff_catalog::{BodySlot, Magic};
use quaff_protocol::{
    Action, Actor, Attitude, Condition, EventKind, Failure, Item, Monster, Notice, Observation,
    Pos, Squares,
};

use super::atlas::Atlas;
use super::prowess::Prowess;
use super::threat::hostiles;
use super::{Appraisal, Curses, Faith, Larder, Navigator, Odds};

/// The turns for which the place of a monster that cannot be beaten is remembered.
const LONG_MEMORY: u32 = 60;
/// The turns for which the hero stays off a level that it has fled.
const COOLING_OFF: u32 = 700;
/// The turns for which a foe that has gone out of sight is expected back.
const LURKING: u32 = 8;
/// Luck that has been lost comes back at one point in so many turns.
const TURNS_PER_LUCK: u32 = 600;

/// The facts that a whole game of NetHack calls for, beyond those of [`Memory`](super::Memory).
/// All come from observations.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Journal {
    /// What unidentified things may be, by their prices.
    pub appraisal: Appraisal,
    /// Which things are cursed.
    pub curses: Curses,
    /// Which corpses can be eaten.
    pub larder: Larder,
    /// How the present fight stands.
    pub odds: Odds,
    pub(crate) atlas: Atlas,
    pub(crate) faith: Faith,
    /// The monsters of the last observation.
    monsters: Vec<Monster>,
    /// Where monsters that cannot be beaten were last seen, with their ids and the turn.
    perils: Vec<(u32, Pos, u32)>,
    /// The ids of the wands that have run out.
    spent: Vec<u32>,
    /// The ids of the things that did harm when they were worn.
    suspects: Vec<u32>,
    /// The monsters that a ray of sleep has hit, each with the turn.
    sleepers: Vec<(u32, u32)>,
    is_infected: bool,
    unlucky_until: u32,
    experience: Option<u32>,
    has_gained: bool,
    /// The turn of the last gain in experience or change of level.
    advanced_on: u32,
    /// The foes that have lately been near, each with the turn.
    lurkers: Vec<(u32, u32)>,
    /// Whether the fight of the last observation was a hard one.
    was_pressed: bool,
}

impl Journal {
    /// Call this with each new observation, after the navigator has seen it.
    pub fn observe(&mut self, view: &Observation, navigator: &Navigator) {
        let earlier = self.experience.replace(view.hero.experience);
        self.has_gained = earlier.is_some_and(|points| view.hero.experience > points);
        if earlier.is_none() {
            self.odds.prowess = Prowess::of_new_hero(view);
        }
        self.hear(view);
        self.atlas.observe(view, navigator);
        self.appraisal.observe(view);
        self.curses.observe(view);
        self.larder.observe(view, &self.monsters);
        self.odds.observe(view);
        self.perils.retain(|&(id, pos, turn)| {
            view.turn < turn + LONG_MEMORY
                && !view.visible.contains(pos)
                && view.monsters.iter().all(|monster| monster.id != id)
        });
        let perils = hostiles(view).filter(|monster| self.odds.is_overwhelming(view, monster));
        self.perils.extend(perils.map(|monster| (monster.id, monster.pos(), view.turn)));
        self.lurkers.retain(|&(id, turn)| {
            view.turn < turn + LURKING && view.monsters.iter().all(|monster| monster.id != id)
        });
        let near = Odds::near_foes(view).filter(|foe| foe.kind.speed > 3);
        self.lurkers.extend(near.map(|foe| (foe.id, view.turn)));
        self.was_pressed = self.odds.cost_of_all(view) > 0.5 * view.hero.hp as f32
            || self.odds.death_within(5) > 0.01;
        if let Some(page) =
            self.atlas.here_mut().filter(|_| !view.hero.is(Condition::Hallucinating))
        {
            page.has_thief |= hostiles(view).any(|monster| monster.kind.symbol == 'n');
        }
        if self.has_gained {
            self.advanced_on = view.turn;
        }
        self.monsters.clone_from(&view.monsters);
    }

    fn hear(&mut self, view: &Observation) {
        let mut wand = None;
        for event in &view.events {
            self.faith.hear(event);
            match event.kind {
                EventKind::Zapped { who: Actor::Hero, item } => wand = Some(item.id),
                EventKind::Notice { notice: Notice::NothingHappens }
                | EventKind::ActionFailed { reason: Failure::NoCharges } => self.spent.extend(wand),
                EventKind::Notice { notice: Notice::Feverish } => self.is_infected = true,
                EventKind::Notice { notice: Notice::Purified } => self.is_infected = false,
                EventKind::Stolen { thief: Actor::Monster { kind, .. }, .. }
                    if kind.symbol == 'n' =>
                {
                    self.atlas.here_mut().into_iter().for_each(|page| page.has_thief = true);
                }
                EventKind::Killed { victim: Actor::Monster { id, kind }, by } => {
                    self.lurkers.retain(|lurker| lurker.0 != id);
                    let is_friend = |it: &Monster| it.id == id && it.attitude != Attitude::Hostile;
                    let is_sure = !view.hero.is(Condition::Hallucinating);
                    if by == Some(Actor::Hero) && is_sure && self.monsters.iter().any(is_friend) {
                        self.unlucky_until = self.unlucky_until.max(event.turn) + TURNS_PER_LUCK;
                    }
                    if let Some(page) = self.atlas.here_mut().filter(|_| kind.symbol == 'n') {
                        page.has_thief = false;
                    }
                }
                EventKind::MagicHit {
                    target: Actor::Monster { id, .. },
                    magic: Magic::Sleep,
                    ..
                } => {
                    self.sleepers.push((id, event.turn));
                }
                EventKind::Attack { attacker: Actor::Monster { id, .. }, .. } => {
                    self.sleepers.retain(|sleeper| sleeper.0 != id);
                }
                EventKind::ActionFailed { reason: Failure::TooHard } => {
                    self.atlas.here_mut().into_iter().for_each(|page| page.has_hard_floor = true);
                }
                // Sleep that comes for no reason is an amulet's doing.
                EventKind::ConditionStarted { condition: Condition::Asleep }
                    if self.monsters.iter().all(|it| it.attitude != Attitude::Hostile) =>
                {
                    let amulet = view.worn(BodySlot::Neck).filter(|amulet| amulet.kind.is_none());
                    self.suspects.extend(amulet.map(|amulet| amulet.id));
                }
                EventKind::DepthChanged { .. } => {
                    let is_outmatched = !std::mem::take(&mut self.perils).is_empty();
                    let is_fled = is_outmatched || self.was_pressed;
                    self.advanced_on = event.turn;
                    self.lurkers.clear();
                    if let Some(page) = self.atlas.here_mut().filter(|page| page.is_dead_end) {
                        page.shunned_until = event.turn + 6 * COOLING_OFF;
                    } else if let Some(page) = self.atlas.here_mut().filter(|_| is_fled) {
                        page.flights += 1;
                        page.shunned_until =
                            event.turn + if is_outmatched { COOLING_OFF } else { COOLING_OFF / 4 };
                    }
                }
                _ => {}
            }
        }
    }

    /// Call this with each action that is about to be sent.
    pub fn follow(&mut self, action: Action) {
        if let Action::Enhance { skill } = action {
            self.odds.prowess.advance(skill);
        }
    }

    /// The squares within reach of the monsters that the hero cannot beat.
    pub fn perilous_squares(&self) -> Squares {
        match &self.perils[..] {
            [] => Squares::EMPTY,
            perils => perils.iter().map(|peril| peril.1).collect::<Squares>().grown(),
        }
    }

    /// Whether it is a wand that has been found empty.
    pub fn is_spent(&self, item: &Item) -> bool {
        item.charges == Some(0) || self.spent.contains(&item.id)
    }

    /// Whether it seems to have done harm when it was worn.
    pub(crate) fn is_suspect(&self, item: &Item) -> bool {
        self.suspects.contains(&item.id)
    }

    /// Whether a ray of sleep has lately hit it, and it has not attacked since.
    pub(crate) fn is_put_to_sleep(&self, view: &Observation, monster: &Monster) -> bool {
        self.sleepers.iter().any(|&(id, turn)| id == monster.id && view.turn < turn + 30)
    }

    /// Whether a werecreature's bite has infected the hero.
    pub fn is_infected(&self) -> bool {
        self.is_infected
    }

    /// The chance that a prayer in major trouble would be heard.
    pub fn prayer_chance(&self, view: &Observation) -> f32 {
        // Killing a friend may cost the Luck that a prayer needs.
        self.faith.chance(view) * if view.turn < self.unlucky_until { 0.45 } else { 1.0 }
    }

    /// Whether a foe that was near a moment ago is out of sight.
    pub(crate) fn has_lurker(&self, view: &Observation) -> bool {
        self.lurkers.iter().any(|&(_, turn)| turn < view.turn)
    }

    /// The turns since the hero last gained experience or came to another level.
    pub(crate) fn lull(&self, view: &Observation) -> u32 {
        view.turn.saturating_sub(self.advanced_on)
    }

    /// Whether eating this would be cannibalism, because of what the hero is infected with.
    pub(crate) fn is_kin(&self, food: &Item) -> bool {
        self.is_infected && food.species.is_some_and(|kind| matches!(kind.symbol, 'd' | 'r'))
    }

    /// Whether the last step brought experience.
    pub(crate) fn has_gained(&self) -> bool {
        self.has_gained
    }
}
