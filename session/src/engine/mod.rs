//! What an engine is, and how one is chosen.

pub(crate) mod any_game;
pub(crate) mod interface;
pub(crate) mod offered;
mod own;
mod scenario_pool;
