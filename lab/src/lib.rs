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

#![warn(missing_docs)]

mod action_text;
mod autopsy;
mod ceilings;
mod compare;
pub mod conform;
mod contest;
mod debugging;
mod error;
mod eval;
#[cfg(unix)]
mod exec;
mod forfeit_line;
mod game;
mod junit;
mod metric;
mod open_files;
mod options;
mod page;
mod player;
mod pool;
mod progress;
mod rank;
mod readings;
mod setup;
mod source;
mod stats;
mod stopwatch;
mod stored_setup;
mod sync;
mod terminal;
mod testing;
pub mod text;
mod tune;

pub use autopsy::{
    Autopsy, Blame, Choice, Diagnosis, Finding, Judgement, Mistake, NoteCost, NoteGrouping,
    RunAutopsy,
};
pub use compare::{Change, Compared, Comparison, Divergence};
pub use contest::{Contest, Entrant, Method, Side, Verdict};
#[doc(hidden)]
pub use debugging::Debugging;
pub use error::Error;
pub use eval::{
    Counter, DeathGroup, Deaths, Estimates, Evaluation, Finish, Keep, Listed, Row, Scored, Shard,
    StoredRun, Summary, Timing, merge,
};
#[cfg(unix)]
pub use exec::ProcessReaper;
#[cfg(unix)]
#[doc(hidden)]
pub use exec::{end_as_interrupted, processes_of_shell, with_keyboard};
pub use game::{Fault, Forfeit, Played, Watcher};
pub use metric::{Measure, Metric};
pub use options::RunOptions;
pub use player::Player;
#[doc(hidden)]
pub use progress::send_progress_to;
pub use rank::{Place, Ranked, RankedPair};
pub use setup::{Overrides, Setup};
pub use stats::Estimate;
#[doc(hidden)]
pub use terminal::EscapeControls;
pub use testing::{Failure, Test, Tested, junit};
pub use tune::{Tuned, Tuning};

/// The earlier name of [`RunOptions`].
#[deprecated(note = "renamed to `RunOptions`")]
pub type Conduct = RunOptions;

/// The earlier name of [`ProcessReaper`].
#[cfg(unix)]
#[deprecated(note = "renamed to `ProcessReaper`")]
pub type Guardian = ProcessReaper;
