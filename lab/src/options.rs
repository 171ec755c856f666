//! How games are run, as opposed to what is played.

use std::num::NonZero;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use crate::debugging::Debugging;

pub(crate) const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

/// How games are run. Short of a timeout, none of it changes a result.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunOptions {
    /// How many games are played at once. Default: one for each core.
    pub jobs: NonZero<usize>,
    /// How long a command may take over a move.
    pub timeout: Duration,
    /// How long a command may take to ask for its first game, and over the first move of a game.
    /// For that move it has at least `timeout`.
    pub start_timeout: Duration,
    /// Whether to draw a progress bar, if standard error is a terminal.
    pub progress: bool,
    /// For [`Player::play`](crate::Player::play) alone: a command gets the terminal, and no limits.
    #[doc(hidden)]
    pub debugging: Option<Arc<Debugging>>,
}

impl Default for RunOptions {
    fn default() -> Self {
        Self {
            jobs: thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN),
            timeout: DEFAULT_TIMEOUT,
            start_timeout: 2 * DEFAULT_TIMEOUT,
            progress: false,
            debugging: None,
        }
    }
}
