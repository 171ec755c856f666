//! Writing recordings, and checking them by playing them again.

mod difference;
pub(crate) mod earlier;
pub(crate) mod lines;
mod long_steps;
pub(crate) mod recorder;
pub(crate) mod verify;
