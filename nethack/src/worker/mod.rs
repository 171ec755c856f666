//! The side that runs within a worker: keys from actions, and observations from the game.

mod answers;
mod ending;
mod orders;
mod play;
pub(crate) mod process;
mod reveal;
mod serve;
mod sight;
mod stage;
mod telling;
