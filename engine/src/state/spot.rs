//! A square in two bytes, for what every monster remembers.

use quaff_protocol::Pos;
use serde::{Deserialize, Serialize};

/// A square of the map, or none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Spot(u16);

impl Spot {
    pub(crate) const NOWHERE: Self = Self(0);

    #[inline]
    pub(crate) fn of(pos: Pos) -> Self {
        Self(u16::from_le_bytes([(pos.x + 1) as u8, pos.y as u8]))
    }

    /// Nowhere is just off the map.
    #[inline]
    pub(crate) fn pos(self) -> Pos {
        let [x, y] = self.0.to_le_bytes();
        Pos::new(i32::from(x) - 1, y.into())
    }

    #[inline]
    pub(crate) fn get(self) -> Option<Pos> {
        (self != Self::NOWHERE).then(|| self.pos())
    }
}
