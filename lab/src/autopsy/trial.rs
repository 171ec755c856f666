//! An action with the futures that it has met, and how two of them compare.

use quaff_protocol::Action;
use serde::{Deserialize, Serialize};

/// A smaller gain in survival is not worth the name of a blunder.
pub(super) const LEAST_GAIN: f64 = 0.05;
/// Shares are fractions, so one that is exactly on a limit may be computed as just under it.
const ROUNDING: f64 = 1e-9;

/// An action, and how well it does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Choice {
    /// The action that was tried.
    pub action: Action,
    /// The share of futures in which the hero lives, from 0 to 1.
    pub survival: f64,
}

/// An action, and whether the hero lived through each future after it. Trials that are compared
/// have met the same futures.
#[derive(Clone)]
pub(super) struct Trial {
    pub(super) action: Action,
    /// Of actions that tie, the one with the lowest makes the most sense.
    pub(super) preference: usize,
    /// Whether it is seldom of any use, so that it has to do clearly better than the others.
    pub(super) is_odd: bool,
    pub(super) survived: Vec<bool>,
}

impl Trial {
    pub(super) fn of(action: Action) -> Self {
        Self { action, preference: 0, is_odd: false, survived: Vec::new() }
    }

    pub(super) fn choice(&self) -> Choice {
        Choice { action: self.action, survival: self.survival() }
    }

    pub(super) fn deaths(&self) -> usize {
        self.survived.iter().filter(|&&alive| !alive).count()
    }

    pub(super) fn survival(&self) -> f64 {
        (self.survived.len() - self.deaths()) as f64 / self.survived.len().max(1) as f64
    }

    pub(super) fn gain_over(&self, other: &Self) -> f64 {
        self.survival() - other.survival()
    }

    pub(super) fn gains(&self, least: f64, other: &Self) -> bool {
        self.gain_over(other) + ROUNDING >= least
    }

    /// How many times as often the other dies. One death is added to each, so that it is finite.
    pub(super) fn risk_ratio(&self, other: &Self) -> f64 {
        (other.deaths() + 1) as f64 / (self.deaths() + 1) as f64
    }

    /// By how many standard errors it does better than the other, by McNemar's test.
    pub(super) fn evidence_over(&self, other: &Self) -> f64 {
        let pairs = || self.survived.iter().zip(&other.survived);
        let saved = pairs().filter(|(own, other)| own > other).count() as f64;
        let lost = pairs().filter(|(own, other)| own < other).count() as f64;
        (saved - lost - 1.0) / (saved + lost).max(1.0).sqrt()
    }
}

/// The index of the rival that makes the most sense, among those that are `allowed` and tie with
/// the best of them. A tie keeps three quarters of the best one's gain, and is within 5 points.
pub(super) fn most_sensible(
    played: &Trial,
    rivals: &[Trial],
    allowed: impl Fn(&Trial) -> bool,
) -> Option<usize> {
    let candidates = || rivals.iter().enumerate().filter(|(_, rival)| allowed(rival));
    let (_, top) = candidates().min_by_key(|(_, rival)| rival.deaths())?;
    let slack = (top.gain_over(played) / 4.0).clamp(0.0, LEAST_GAIN);
    let ties = candidates().filter(|(_, rival)| rival.gains(-slack, top));
    ties.min_by_key(|(_, rival)| rival.preference).map(|(index, _)| index)
}
