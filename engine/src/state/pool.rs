//! A current value with a maximum.

use serde::{Deserialize, Serialize};

/// Hit points or energy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pool {
    pub(crate) now: i32,
    pub(crate) max: i32,
}

impl Pool {
    pub(crate) fn full(max: i32) -> Self {
        Self { now: max, max }
    }

    pub(crate) fn is_full(self) -> bool {
        self.now >= self.max
    }

    #[inline]
    pub(crate) fn heal(&mut self, amount: i32) {
        self.now = (self.now + amount).min(self.max);
    }

    /// Heals, and if that goes strictly past the maximum, raises the maximum by `gain`.
    pub(crate) fn overflow(&mut self, amount: i32, gain: i32) {
        self.now += amount;
        if self.now > self.max {
            *self = Self::full(self.max + gain);
        }
    }

    /// Moves the current value and the maximum together, keeping both at `least` or above.
    pub(crate) fn shift(&mut self, amount: i32, least: i32) {
        self.max = (self.max + amount).max(least);
        self.now = (self.now + amount).clamp(least, self.max);
    }
}
