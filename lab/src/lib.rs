//! Tells a bot's author whether it got better, and why it died.
//!
//! A [`Player`] is a bot in this process or a command in any language, and a [`Setup`] is what it
//! plays. [`Evaluation`], [`Comparison`], [`Test`] and [`Autopsy`] take either kind.
//!
//! ```
//! use quaff_lab::{Evaluation, Setup};
//!
//! let setup = Setup::built_in("emergency-healing")?;
//! let summary = Evaluation::new("medic".parse()?, setup, "0..20".parse()?).run()?;
//! assert_eq!(summary.games, 20);
//! println!("{summary}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod autopsy;
mod compare;
pub mod conform;
mod error;
mod eval;
#[cfg(unix)]
mod exec;
mod game;
mod junit;
mod player;
mod pool;
mod progress;
mod sequential;
mod setup;
mod stats;
mod testing;
pub mod text;
mod wording;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use autopsy::{Autopsy, Choice, Diagnosis, Finding};
pub use compare::{Change, Compared, Comparison, Divergence, Metric, Side, Verdict};
pub use error::Error;
pub use eval::{
    Counter, Estimates, Evaluation, Finish, Keep, Listed, Row, Scored, Shard, Summary, Timing,
    merge,
};
#[cfg(unix)]
pub use exec::Guardian;
pub use game::{Fault, Forfeit, Played, Watcher};
pub use player::Player;
pub use pool::Conduct;
pub use setup::{Overrides, Setup};
pub use stats::Estimate;
pub use testing::{Failure, Test, Tested, junit};

/// A panic elsewhere is reported where it happened, and need not spread.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
