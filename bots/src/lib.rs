//! All that a Rust bot needs: a client, a toolkit, and sample bots made of small strategies.
//!
//! This crate does not link the engine, so a bot built on it can see only what the hero knows.
//!
//! ```no_run
//! use quaff_bots::protocol::Start;
//! use quaff_bots::{Client, play, samples};
//!
//! let client = Client::connect("ws://127.0.0.1:7878/v1")?;
//! let mut session = client.start(Start::new("dungeon", 42))?;
//! let outcome = play(&mut samples::medic(), &mut session)?;
//! println!("{}", outcome.cause);
//! # Ok::<(), quaff_bots::Error>(())
//! ```

#![warn(missing_docs)]

mod bot;
mod client;
mod dice;
mod lookahead;
#[cfg(test)]
mod nethack_tests;
mod parameters;
mod random;
pub mod samples;
pub mod strategies;
mod strategy;
pub mod toolkit;

pub use bot::{Bot, play, play_watched, recall};
pub use client::{Client, RemoteSession};
pub use lookahead::Lookahead;
pub use quaff_protocol::player::{Decision, Error, Session};
pub use random::Random;
pub use strategy::{Situation, Strategist, Strategy};
pub use {quaff_catalog as catalog, quaff_protocol as protocol};

/// Identifies the source code that this crate was built from.
#[doc(hidden)]
pub const SOURCE_HASH: &str = env!("SOURCE_HASH");
