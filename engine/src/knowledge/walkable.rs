//! The remembered map as sets of squares, for finding paths.

use quaff_catalog::Terrain;
use quaff_protocol::{Map, Pos, Squares};

/// It follows from the observation's map alone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Walkable {
    /// Land, and doors that are closed.
    pub(crate) open: Squares,
    pub(crate) doors: Squares,
}

impl Walkable {
    pub(crate) fn of(map: &Map) -> Self {
        let mut walkable = Self::default();
        let explored = map.iter().filter(|&(_, terrain)| terrain != Terrain::Unexplored);
        explored.for_each(|(pos, terrain)| walkable.set(pos, terrain));
        walkable
    }

    #[inline]
    pub(super) fn set(&mut self, pos: Pos, terrain: Terrain) {
        self.open.set(pos, terrain.is_land() || terrain == Terrain::ClosedDoor);
        self.doors.set(pos, terrain.door);
    }
}
