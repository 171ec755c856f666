//! Times the requests of a message, reading the clock once for each.

use std::time::{Duration, Instant};

pub(super) struct Stopwatch {
    started: Instant,
    last_lap: Instant,
}

impl Stopwatch {
    pub(super) fn start() -> Self {
        let now = Instant::now();
        Self { started: now, last_lap: now }
    }

    /// Ends a lap, and gives its length.
    pub(super) fn lap(&mut self) -> Duration {
        let now = Instant::now();
        now - std::mem::replace(&mut self.last_lap, now)
    }

    /// The length of all the laps that have ended.
    pub(super) fn total(&self) -> Duration {
        self.last_lap - self.started
    }
}
