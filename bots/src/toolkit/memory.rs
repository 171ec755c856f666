//! What a player keeps in mind, and an observation does not hold.

use quaff_catalog::{MonsterKind, Set, Skill};
use quaff_protocol::scenario::Goal;
use quaff_protocol::{
    Actor, Attitude, Condition, EventKind, Failure, Intent, Item, Monster, Observation, Pos, Task,
};

use super::{Faith, Flight, Illness, Lore, foes};

/// The most steps without progress that a bot will spend, however many the task allows.
const LONGEST_PATIENCE: u32 = 1500;

/// The facts that several strategies share. All come from observations.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Memory {
    /// Whether a prayer would be heard.
    pub faith: Faith,
    /// How long levitation will last.
    pub flight: Flight,
    /// How long a sick hero has to live.
    pub illness: Illness,
    /// What unidentified potions may be.
    pub lore: Lore,
    /// The skills of the weapons that the hero was first seen with.
    pub skills: Set<Skill>,
    /// The ids of the things that the hero has dropped, or found to be empty.
    discarded: Vec<u32>,
    /// The highest depth, level and max HP so far.
    records: [i32; 3],
    idle_steps: u32,
    attacked_on: Option<u32>,
    /// When a foe was last seen close by.
    pressed_on: Option<u32>,
    /// Where and when the guard of a vault was last seen.
    guard: Option<(Pos, u32)>,
    /// Where the hero has written, and has since neither moved nor been attacked.
    written_at: Option<Pos>,
}

impl Memory {
    /// Call this with each new observation, and the number of squares that it has made known.
    pub fn observe(&mut self, view: &Observation, task: &Task, discovered: u32) {
        if self.records[0] == 0 {
            let weapons = view.inventory.iter().filter_map(|item| item.kind?.weapon);
            weapons.for_each(|weapon| self.skills.insert(weapon.skill));
        }
        self.lore.observe(view);
        let (mut has_progressed, mut in_use) = (discovered > 0, None);
        for event in &view.events {
            let mut potion = None;
            match event.kind {
                EventKind::Quaffed { item, .. } => potion = self.lore.potion(&item),
                EventKind::Dropped { item } => self.discarded.push(item.id),
                EventKind::Zapped { who: Actor::Hero, item } | EventKind::Applied { item } => {
                    in_use = Some(item.id);
                }
                EventKind::ActionFailed { reason: Failure::NoCharges } => {
                    self.discarded.extend(in_use);
                }
                EventKind::Attack { target: Actor::Hero, intent: Intent::Harm, .. }
                | EventKind::MagicHit { target: Actor::Hero, .. } => {
                    (self.attacked_on, self.written_at) = (Some(event.turn), None);
                }
                EventKind::DepthChanged { .. } => {
                    (self.attacked_on, self.pressed_on) = (None, None)
                }
                EventKind::Engraved { .. } => self.written_at = Some(view.hero.pos()),
                // Where monsters keep coming, killing them gets the hero nowhere.
                EventKind::Killed { .. } => has_progressed |= !task.world.spawning,
                _ => {}
            }
            self.faith.hear(event);
            self.flight.hear(event, potion);
            self.illness.hear(event);
        }
        let here = view.hero.pos();
        self.written_at.take_if(|pos| *pos != here);
        if foes(view).any(|foe| foe.pos().distance(here) <= 3) {
            self.pressed_on = Some(view.turn);
        }
        let is_guard = |monster: &&Monster| {
            monster.kind == MonsterKind::Guard && monster.attitude == Attitude::Peaceful
        };
        if !view.hero.is(Condition::Hallucinating)
            && let Some(guard) = view.monsters.iter().find(is_guard)
        {
            self.guard = Some((guard.pos(), view.turn));
        }
        let now = [view.depth.into(), view.hero.level.into(), view.hero.max_hp];
        for (record, now) in self.records.iter_mut().zip(now) {
            has_progressed |= now > *record;
            *record = now.max(*record);
        }
        let is_enduring = matches!(task.goal, Some(Goal::Survive { .. }));
        self.idle_steps = if has_progressed || is_enduring { 0 } else { self.idle_steps + 1 };
    }

    /// How much of its patience the bot has used since it last got anywhere, from 0 to 1.
    pub fn frustration(&self, task: &Task) -> f32 {
        self.idle_steps as f32 / (task.max_steps / 4).clamp(50, LONGEST_PATIENCE) as f32
    }

    /// Steps that someone else has wasted do not count.
    pub(crate) fn renew_patience(&mut self) {
        self.idle_steps = 0;
    }

    /// Where the guard of a vault was seen, if that was at most so many turns ago.
    pub(crate) fn guard_within(&self, view: &Observation, turns: u32) -> Option<Pos> {
        self.guard.filter(|&(_, seen)| view.turn <= seen + turns).map(|(pos, _)| pos)
    }

    /// Whether the hero has dropped it, or found it to be empty.
    pub fn is_discarded(&self, item: &Item) -> bool {
        item.charges == Some(0) || self.discarded.contains(&item.id)
    }

    /// Whether the hero has been deeper than this, and come back up.
    pub fn has_retreated(&self, view: &Observation) -> bool {
        i32::from(view.depth) < self.records[0]
    }

    /// Whether a foe that was close a moment ago may be just round the corner.
    pub fn is_pursued(&self, view: &Observation) -> bool {
        self.pressed_on.is_some_and(|turn| turn + 8 >= view.turn) || self.is_under_attack(view)
    }

    /// Whether the hero stands on Elbereth. The blind can only trust that they spelled it.
    pub fn is_warded(&self, view: &Observation) -> bool {
        match view.hero.engraving {
            Some(text) => text.is_elbereth(),
            None => view.hero.is(Condition::Blind) && self.written_at.is_some(),
        }
    }

    /// Whether anything has struck at the hero in the last few turns.
    pub fn is_under_attack(&self, view: &Observation) -> bool {
        self.attacked_on.is_some_and(|turn| turn + 2 >= view.turn)
    }
}
