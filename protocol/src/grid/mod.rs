//! The squares of a level: positions, directions, sets of squares and paths through them.

pub(crate) mod flood_fill;
pub(crate) mod geometry;
pub(crate) mod squares;
