//! Where a dungeon with branches has its Mines and its special levels.

use serde::{Deserialize, Serialize};

use crate::level_id::LevelId;
use crate::rng::Stream;

/// Every figure is a depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Plan {
    /// The level of the main dungeon that has the stairs to the Mines.
    pub(crate) fork: u8,
    pub(crate) town: u8,
    pub(crate) mines_end: u8,
    pub(crate) oracle: u8,
    pub(crate) big_room: Option<u8>,
}

impl Plan {
    pub(crate) fn roll(rng: &mut Stream) -> Self {
        let mut between = |least, most| rng.between(least, most) as u8;
        let fork = between(2, 4);
        Self {
            fork,
            town: fork + between(3, 4),
            mines_end: fork + between(8, 9),
            oracle: between(5, 9),
            big_room: Some(between(10, 12)).filter(|_| between(1, 5) <= 2),
        }
    }

    pub(crate) fn is_possible(self) -> bool {
        (2..=4).contains(&self.fork) && (self.fork + 8..=self.fork + 9).contains(&self.mines_end)
    }

    pub(crate) fn has(self, level: LevelId) -> bool {
        let is_dug = (self.fork + 1..=self.mines_end).contains(&level.depth);
        level.exists() && (is_dug || !level.is_in_mines())
    }

    /// The level at this depth on the way through `here`. Above the Mines lies the main dungeon.
    pub(crate) fn level_at(self, here: LevelId, depth: u8) -> Option<LevelId> {
        let level =
            if depth <= self.fork { LevelId::main(depth) } else { LevelId { depth, ..here } };
        self.has(level).then_some(level)
    }
}
