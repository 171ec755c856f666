//! The squares of a level that may no longer be as the hero remembers them.

use quaff_protocol::{Pos, Squares};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct StaleSquares {
    squares: Squares,
    /// Whether none of them was in sight at the last look, and nothing has changed since.
    #[serde(skip)]
    is_out_of_sight: bool,
}

impl StaleSquares {
    pub(crate) const ALL: Self = Self { squares: Squares::ALL, is_out_of_sight: false };

    #[inline]
    pub(crate) fn contains(&self, pos: Pos) -> bool {
        self.squares.contains(pos)
    }

    #[inline]
    pub(crate) fn insert(&mut self, pos: Pos) {
        self.squares.insert(pos);
        self.is_out_of_sight = false;
    }

    pub(crate) fn remove_all(&mut self, refreshed: &Squares) {
        self.squares -= refreshed;
    }

    /// Call this whenever what is visible changes.
    #[inline]
    pub(crate) fn sight_changed(&mut self) {
        self.is_out_of_sight = false;
    }

    #[inline]
    pub(crate) fn is_in_sight(&mut self, visible: &Squares) -> bool {
        self.is_out_of_sight = self.is_out_of_sight || !self.squares.intersects(visible);
        !self.is_out_of_sight
    }

    pub(crate) fn among(&self, visible: &Squares) -> Squares {
        let mut both = self.squares.clone();
        both &= visible;
        both
    }
}
