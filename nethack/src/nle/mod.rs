//! All that depends on the internals of NLE 1.3.0: its symbols, and the layouts of its structs.
//!
//! The rest of the crate sees the game through this module, in the catalogue's terms. It runs only
//! in a worker, which has one thread and one game, so the game is reached through free functions.
//! What these give is the truth. `worker/sight` decides what the hero knows of it.

#![allow(unsafe_code)]

mod address;
mod arrays;
pub(crate) mod creature;
pub(crate) mod edit;
mod files;
pub(crate) mod glyph;
pub(crate) mod hero;
mod kinds;
pub(crate) mod level;
mod library;
pub(crate) mod object;
pub(crate) mod prompt;
pub(crate) mod run;
pub(crate) mod self_test;
pub(crate) mod spells;
mod turns;
pub(crate) mod windows;

use std::path::Path;

/// Loads the library in this folder of NLE, and gets it ready for a game. No game is started, so
/// that each fork of this process can start its own.
pub(crate) fn load(package: &Path) -> Result<(), String> {
    library::open(&package.join("libnethack.so"))?;
    kinds::learn()?;
    files::take_over(&package.join("nethackdir/nhdat"))?;
    windows::listen();
    turns::listen()
}
