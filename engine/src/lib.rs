//! The rules of quaff. A [`Game`] is a value: clone it to fork it, and [`Game::step`] it to play.
//!
//! ```
//! use quaff_engine::Game;
//! use quaff_protocol::{Action, Scenario};
//!
//! let mut game = Game::new(Scenario::built_in("dungeon")?, 42)?;
//! let mut fork = game.clone();
//! game.step(Action::SEARCH)?;
//! fork.step(Action::SEARCH)?;
//! assert_eq!(game.observation().turn, 2);
//! assert_eq!(game.state_hash(), fork.state_hash());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `docs/rules.md` in the repository describes the game for those who play it.

#![warn(missing_docs)]
#![cfg_attr(not(test), deny(clippy::float_arithmetic, clippy::print_stdout, clippy::print_stderr))]

mod bounded_lists;
mod calendar;
mod dungeon;
mod encoding;
mod game;
mod generate;
mod knowledge;
mod legality;
mod level_id;
mod perception;
mod plan;
mod regions;
mod resample;
mod rng;
mod rules;
mod ruleset;
mod state;
mod step;
#[cfg(test)]
mod tests;
mod turn;

pub use encoding::SnapshotError;
pub use game::Game;
pub use ruleset::{REVISION, revision};
