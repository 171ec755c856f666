//! What the sample bots do in the real NetHack, on hand-made observations.

mod adventurer;
mod scenes;
mod survivor;
