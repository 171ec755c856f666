//! Measures the time in which this process was running.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::sync::lock;

/// A gap between two readings counts as no longer than this.
pub(crate) const LONGEST_GAP: Duration = Duration::from_millis(100);
/// A gap of this length may have made another program give up on this one.
const STALL: Duration = Duration::from_secs(1);

/// A stopwatch that stands still while the process does, as after Ctrl-Z. Time limits are measured
/// with it, so that a bot or a server is not blamed for a wait that it did not cause.
///
/// It takes a long gap between readings for such a stop, so it must be read more often than
/// [`LONGEST_GAP`].
pub(crate) struct Stopwatch(Mutex<Reading>);

#[derive(Clone, Copy)]
struct Reading {
    taken: Instant,
    elapsed: Duration,
    stalls: u64,
}

impl Stopwatch {
    pub(crate) fn start() -> Self {
        Self(Mutex::new(Reading { taken: Instant::now(), elapsed: Duration::ZERO, stalls: 0 }))
    }

    pub(crate) fn elapsed(&self) -> Duration {
        lock(&self.0).advance(Instant::now()).elapsed
    }

    /// How often the process has stood still for a second or more.
    #[cfg_attr(not(unix), expect(dead_code, reason = "only commands are started again"))]
    pub(crate) fn stalls(&self) -> u64 {
        lock(&self.0).advance(Instant::now()).stalls
    }
}

impl Reading {
    fn advance(&mut self, now: Instant) -> Self {
        let gap = now.saturating_duration_since(self.taken);
        self.taken = now;
        self.elapsed += gap.min(LONGEST_GAP);
        self.stalls += u64::from(gap >= STALL);
        *self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_gaps_count_in_full_and_a_stall_hardly_at_all() {
        let start = Instant::now();
        let mut reading = Reading { taken: start, elapsed: Duration::ZERO, stalls: 0 };
        for tick in 1..=500 {
            reading.advance(start + Duration::from_millis(4 * tick));
        }
        assert_eq!((reading.elapsed, reading.stalls), (Duration::from_secs(2), 0));
        reading.advance(start + Duration::from_secs(14));
        assert_eq!((reading.elapsed, reading.stalls), (Duration::from_secs(2) + LONGEST_GAP, 1));
    }
}
