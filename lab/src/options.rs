//! How games are run, as opposed to what is played.

use std::num::NonZero;
use std::thread;
use std::time::Duration;

/// How games are run. Short of a timeout, none of it changes a result.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunOptions {
    /// How many games are played at once. Default: one for each core.
    pub jobs: NonZero<usize>,
    /// How long a command may take over a move.
    pub timeout: Duration,
    /// How long a command may take to ask for its first game.
    pub start_timeout: Duration,
    /// Whether to draw a progress bar, if standard error is a terminal.
    pub progress: bool,
}

impl Default for RunOptions {
    fn default() -> Self {
        Self {
            jobs: thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN),
            timeout: Duration::from_secs(10),
            start_timeout: Duration::from_secs(20),
            progress: false,
        }
    }
}
