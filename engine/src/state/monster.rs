//! A monster as it truly is.

use quaff_catalog::MonsterKind;
use quaff_protocol::{Attitude, MonsterCondition, Pos};
use serde::{Deserialize, Serialize};

use super::{ACTION_COST, Mind, Pool, SmallSet, is_default};
use crate::rng::Stream;

/// The longest that a monster's timer can run.
const LONGEST_TIMER: i32 = 127;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Monster {
    /// Counts all monsters ever made, so the hero never learns it.
    pub(crate) serial: u32,
    /// The id in observations; 0 until first sight.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) known_as: u32,
    pub(crate) kind: MonsterKind,
    pub(crate) pos: Pos,
    pub(crate) came_from: Pos,
    pub(crate) level: u8,
    pub(crate) hp: Pool,
    pub(crate) points: i32,
    pub(crate) attitude: Attitude,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) tameness: u8,
    /// What it was before the hero angered it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) provoked_from: Option<Attitude>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) conditions: SmallSet<MonsterCondition>,
    /// Turns left of being immobile, blind and fleeing. 0 with the condition set is no limit.
    #[serde(default, skip_serializing_if = "is_default")]
    timers: [u8; TIMED.len()],
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) mind: Mind,
    /// What its worn armor takes off its AC.
    #[serde(skip)]
    pub(crate) protection: i32,
    /// False only if it surely carries nothing.
    #[serde(skip)]
    pub(crate) has_items: bool,
    /// Dead or departed, and waiting to be dropped from the list.
    #[serde(skip)]
    pub(crate) gone: bool,
}

const TIMED: &[MonsterCondition] = MonsterCondition::TIMED;

impl Monster {
    pub(crate) fn new(serial: u32, kind: MonsterKind, pos: Pos, level: u8, hp: i32) -> Self {
        Self {
            serial,
            known_as: 0,
            kind,
            pos,
            came_from: pos,
            level,
            hp: Pool::full(hp),
            points: 0,
            attitude: Attitude::Hostile,
            tameness: 0,
            provoked_from: None,
            conditions: SmallSet::EMPTY,
            timers: [0; TIMED.len()],
            mind: Mind::default(),
            protection: 0,
            has_items: false,
            gone: false,
        }
    }

    #[inline]
    pub(crate) fn is(&self, condition: MonsterCondition) -> bool {
        self.conditions.contains(condition)
    }

    /// Asleep or paralyzed.
    #[inline]
    pub(crate) fn is_helpless(&self) -> bool {
        self.is(MonsterCondition::Asleep) || self.is(MonsterCondition::Immobile)
    }

    pub(crate) fn ac(&self) -> i32 {
        i32::from(self.kind.ac) - self.protection
    }

    /// Rolls its magic resistance against an effect. A higher `power` is harder to resist.
    pub(crate) fn resists(&self, power: i32, rng: &mut Stream) -> bool {
        let level = i32::from(self.level).clamp(1, 50);
        rng.below(100 + power - level) < self.kind.magic_resistance.into()
    }

    pub(crate) fn tame(&mut self, tameness: u8) {
        (self.attitude, self.tameness, self.provoked_from) = (Attitude::Tame, tameness, None);
    }

    /// One turn's movement points.
    #[inline]
    pub(crate) fn roll_points(&self, rng: &mut Stream) -> i32 {
        let base = i32::from(self.kind.speed);
        let speed = if self.is(MonsterCondition::Slowed) {
            (2 * base + 1) / 3
        } else if self.is(MonsterCondition::Hasted) {
            (4 * base + 2) / 3
        } else {
            base
        };
        let (actions, remainder) = (speed / ACTION_COST, speed % ACTION_COST);
        let extra = remainder > 0 && rng.chance(remainder, ACTION_COST);
        (actions + i32::from(extra)) * ACTION_COST
    }

    pub(crate) fn timer(&self, condition: MonsterCondition) -> i32 {
        let index = TIMED.iter().position(|&timed| timed == condition);
        index.map_or(0, |index| self.timers[index].into())
    }

    /// Starts a condition. `turns` counts only for those that have a timer.
    pub(crate) fn afflict(&mut self, condition: MonsterCondition, turns: i32) {
        self.conditions.insert(condition);
        self.set_timer(condition, turns);
    }

    pub(crate) fn cure(&mut self, condition: MonsterCondition) {
        self.conditions.remove(condition);
        self.set_timer(condition, 0);
    }

    fn set_timer(&mut self, condition: MonsterCondition, turns: i32) {
        if let Some(index) = TIMED.iter().position(|&timed| timed == condition) {
            self.timers[index] = turns.clamp(0, LONGEST_TIMER) as u8;
        }
    }

    #[inline]
    pub(crate) fn tick_timers(&mut self) {
        for (timer, &condition) in self.timers.iter_mut().zip(TIMED) {
            if *timer == 1 {
                self.conditions.remove(condition);
            }
            *timer = timer.saturating_sub(1);
        }
    }
}
