//! The side that runs within quaff: finding NLE, starting workers, and holding their games.

pub(crate) mod game;
mod history;
pub(crate) mod install;
pub(crate) mod snapshot;
pub(crate) mod workers;
