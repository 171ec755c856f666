//! The special rooms of a level, and the facts about single squares that their terrain does not hold.

use quaff_catalog::{Alignment, Terrain};

use quaff_protocol::scenario::Area;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Fixture {
    Altar(Alignment),
    /// Stairs down that lead to the Mines.
    BranchStairs,

    MagicFountain,
    TrappedDoor,
    /// A teleport trap that leads into the vault, once.
    ToVault,
    /// A fountain or a sink has given its one gem or ring.
    Looted,
    /// The watch has warned the hero about this fountain or door.
    Warned,
    /// A sink has let out its one pudding.
    PuddingGone,
    /// A sink has let out its one demon.
    DemonGone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum RoomKind {
    /// A zoo, throne room or graveyard that the hero has not yet entered.
    Slumbering,
    Temple,
    Town,
    Vault,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Room {
    pub(crate) kind: RoomKind,
    pub(crate) area: Area,
}

impl Fixture {
    /// Whether it still means anything on a square that has become this.
    pub(crate) fn outlasts(self, terrain: Terrain) -> bool {
        match self {
            Self::TrappedDoor => terrain == Terrain::ClosedDoor,
            _ => true,
        }
    }
}
