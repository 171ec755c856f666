//! Which level is which. Two branches of a dungeon can each have a level at the same depth.

use quaff_protocol::scenario::MAX_DEPTH;
use quaff_protocol::{self as protocol, Observation, Scenario};
use serde::{Deserialize, Serialize};

/// A run of levels that are joined by stairs. The numbers key random streams, so they never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Branch {
    Main = 0,
    Mines = 1,
}

/// Added to the depth of a level of the Mines, in the canonical encoding.
const MINES_OFFSET: u8 = 100;

/// Names one level. Compare these, not depths, to tell whether two things are on the same level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "u8", into = "u8")]
pub(crate) struct LevelId {
    pub(crate) branch: Branch,
    /// How far down it is, which decides how dangerous it is.
    pub(crate) depth: u8,
}

impl LevelId {
    /// The level whose stairs lead out of the dungeon.
    pub(crate) const ENTRANCE: Self = Self::main(1);
    /// The level on which the Amulet lies.
    pub(crate) const BOTTOM: Self = Self::main(MAX_DEPTH);

    pub(crate) const fn main(depth: u8) -> Self {
        Self { branch: Branch::Main, depth }
    }

    pub(crate) const fn mines(depth: u8) -> Self {
        Self { branch: Branch::Mines, depth }
    }

    pub(crate) fn is_in_mines(self) -> bool {
        self.branch == Branch::Mines
    }

    /// The level on which a scenario begins.
    pub(crate) fn first_of(scenario: &Scenario) -> Self {
        Self::main(scenario.level.depth)
    }

    /// The level that an observation shows.
    pub(crate) fn shown_in(view: &Observation) -> Self {
        match view.branch {
            Some(protocol::Branch::Mines) => Self::mines(view.depth),
            _ => Self::main(view.depth),
        }
    }

    /// Whether any game can have it. [`crate::plan::Plan`] says how far this one's Mines reach.
    pub(crate) fn exists(self) -> bool {
        match self.branch {
            Branch::Main => (1..=MAX_DEPTH).contains(&self.depth),
            Branch::Mines => (3..=13).contains(&self.depth),
        }
    }

    /// The level of this branch at another depth, if there is one.
    pub(crate) fn at_depth(self, depth: u8) -> Option<Self> {
        Some(Self { depth, ..self }).filter(|level| level.exists())
    }

    pub(crate) fn above(self) -> Option<Self> {
        self.at_depth(self.depth - 1)
    }

    pub(crate) fn below(self) -> Option<Self> {
        self.at_depth(self.depth + 1)
    }
}

/// A level of the main branch is encoded as its bare depth, which state hashes rely on.
impl From<LevelId> for u8 {
    fn from(level: LevelId) -> Self {
        match level.branch {
            Branch::Main => level.depth,
            Branch::Mines => level.depth + MINES_OFFSET,
        }
    }
}

impl From<u8> for LevelId {
    fn from(code: u8) -> Self {
        code.checked_sub(MINES_OFFSET).map_or(Self::main(code), Self::mines)
    }
}
