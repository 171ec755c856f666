//! Writing recordings, and checking them by playing them again.

mod difference;
pub(crate) mod earlier;
pub(crate) mod lines;
pub(crate) mod recorder;
pub(crate) mod verify;
