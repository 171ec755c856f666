//! What is true, whether or not the hero knows it.

mod dungeon;
mod ground;
mod hero;
mod item;
mod level;
mod monster;
mod pack;
mod stale;
mod table;

pub(crate) use dungeon::{Dungeon, Migrant, Visited};
pub(crate) use ground::{Ground, Secret};
pub(crate) use hero::{Bond, Feelings, Form, Helpless, Hero, Steed, Training};
pub(crate) use item::{Item, Known, Lot};
pub(crate) use level::{Level, Shop, Trap};
pub(crate) use monster::Monster;
pub(crate) use pack::Pack;
use serde::{Deserialize, Serialize};
pub(crate) use stale::Stale;
pub(crate) use table::{Table, table};

/// The movement points that one action costs, and that normal speed gives in a turn.
pub(crate) const ACTION_COST: i32 = 12;

/// A monster's place in its level's list. It holds until the list is swept.
pub(crate) type Who = usize;

/// Hit points or energy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pool {
    pub(crate) now: i32,
    pub(crate) max: i32,
}

impl Pool {
    pub(crate) fn full(max: i32) -> Self {
        Self { now: max, max }
    }

    pub(crate) fn is_full(self) -> bool {
        self.now >= self.max
    }

    #[inline]
    pub(crate) fn heal(&mut self, amount: i32) {
        self.now = (self.now + amount).min(self.max);
    }

    /// Heals, and if that goes strictly past the maximum, raises the maximum by `gain` (XH-06).
    pub(crate) fn overflow(&mut self, amount: i32, gain: i32) {
        self.now += amount;
        if self.now > self.max {
            *self = Self::full(self.max + gain);
        }
    }

    /// Moves the current value and the maximum together, keeping both at `least` or above.
    pub(crate) fn shift(&mut self, amount: i32, least: i32) {
        self.max = (self.max + amount).max(least);
        self.now = (self.now + amount).clamp(least, self.max);
    }
}
