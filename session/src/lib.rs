//! A game with its history, on any engine. Nothing here uses the network or the clock.
//!
//! - An [`Engine`] starts games, and says which [`Feature`]s they have. [`Engines`] is the set
//!   that a program offers.
//! - [`AnyGame`] is one moment of a game, on whichever engine.
//! - [`Session`] adds the steps that led there, and so can fork and record the game.
//!   [`LocalSession`] hands one to a bot in this process.
//! - [`Replay`] and [`verify`] play a recording again and compare.
//!
//! ```
//! use quaff_protocol::{Action, Start};
//! use quaff_session::{Session, verify};
//!
//! let mut session = Session::start(&Start::new("dungeon", 42), 0)?;
//! session.act(Action::SEARCH, Some("looking for doors"), None)?;
//! let mut recording = Vec::new();
//! session.write_recording(&mut recording)?;
//! assert_eq!(verify(&recording[..])?.steps, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod answers;
mod engine;
mod json_writer;
mod local;
mod marks;
mod note_pool;
mod recording;
mod session;
mod step_log;
mod timeline;

pub use engine::any_game::AnyGame;
pub use engine::interface::{Engine, Feature, NewGame, RunningGame, StepError};
pub use engine::offered::Engines;
pub use local::LocalSession;
pub use quaff_engine::{REVISION, revision};
pub use recording::verify::{Mismatch, Replay, Verified, VerifyError, verify};
pub use session::Session;

/// What quaff's server needs besides. None of it is a stable interface.
#[doc(hidden)]
pub mod internal {
    pub use crate::engine::nethack::use_python;
    pub use crate::engine::whole_game::description_on;
    pub use crate::json_writer::append_json;
    pub use crate::local::forks_are_forbidden;
    pub use crate::marks::{PackedMarks, mark_bytes};
    pub use crate::note_pool::NotePool;
    pub use crate::recording::earlier::{EarlierLines, EarlierRecording};
    pub use crate::recording::lines::{recorded_delta, recorded_observation};
    pub use crate::recording::recorder::Recorder;
    pub use crate::session::check_count;
    pub use crate::step_log::{Entry, StepLog, counter_bytes};
    pub use crate::timeline::Timeline;
}
