//! The hero's memory of one level.

use quaff_catalog::{Alignment, ShopKind};
use quaff_protocol::{self as protocol, Map, Pos, Squares};
use serde::{Deserialize, Serialize};

/// What the hero remembers of a level. For the current one, it lives in the observation.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Memory {
    pub(crate) map: Map,
    pub(crate) traps: Vec<protocol::Trap>,
    pub(crate) objects: Vec<protocol::Item>,
    pub(crate) footsteps: Footsteps,
}

/// What walking about a level teaches, and no observation shows.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Footsteps {
    /// Where no unknown trap can be.
    pub(crate) trodden: Squares,
    /// What has been seen from afar.
    pub(crate) lit: Squares,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) landmarks: Vec<(Pos, Landmark)>,
}

/// Something that the hero has found out about one square.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Landmark {
    Altar(Alignment),
    LockedDoor,
    /// Stairs down that stay in the main dungeon.
    MainStairs,
    MinesStairs,
    /// The hero has looked into the container that lay here.
    OpenedContainer,
    /// The square on which the hero first entered it.
    Shop(ShopKind),
    /// Something that could not be seen was here.
    UnseenMonster,
}

impl Footsteps {
    pub(crate) fn mark(&mut self, pos: Pos, landmark: Landmark) {
        if !self.landmarks.contains(&(pos, landmark)) {
            self.landmarks.push((pos, landmark));
        }
    }

    /// Returns whether the mark was there.
    pub(crate) fn unmark(&mut self, pos: Pos, landmark: Landmark) -> bool {
        let count = self.landmarks.len();
        self.landmarks.retain(|&mark| mark != (pos, landmark));
        self.landmarks.len() < count
    }

    pub(crate) fn marked(&self, wanted: Landmark) -> impl Iterator<Item = Pos> {
        self.landmarks.iter().filter(move |(_, mark)| *mark == wanted).map(|(pos, _)| *pos)
    }
}
