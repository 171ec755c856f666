//! The games that a model plays itself.

mod game;
mod table;
pub(crate) mod tools;
mod viewer;

pub(crate) use table::Games;
