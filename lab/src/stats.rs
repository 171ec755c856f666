//! Estimates with 95% intervals.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde::Serialize;

/// The normal quantile that leaves 2.5% in each tail.
const Z: f64 = 1.959_963_984_540_054;
const RESAMPLES: usize = 1000;
/// Larger samples are resampled at this size and the spread is scaled down, which bounds the cost.
const LARGEST_RESAMPLE: usize = 4000;

/// The Wilson score interval of a share.
pub(crate) fn wilson(successes: u64, trials: u64) -> [f64; 2] {
    if trials == 0 {
        return [0.0, 1.0];
    }
    let (share, trials) = (successes as f64 / trials as f64, trials as f64);
    let lower = |share: f64| {
        let spread = Z * (share * (1.0 - share) / trials + (Z / trials / 2.0).powi(2)).sqrt();
        // This form of the root has no subtraction, so it is exactly 0 for a share of 0.
        share * share / (share + Z * Z / trials / 2.0 + spread)
    };
    [lower(share), 1.0 - lower(1.0 - share)]
}

/// Where a figure lies over many games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean over the games that were played.
    pub mean: f64,
    /// The median over those games.
    pub median: f64,
    /// The percentile bootstrap interval of the mean.
    pub interval: [f64; 2],
}

impl Estimate {
    /// Sorts the values, so that their order has no effect.
    pub(crate) fn of(values: &mut [u32]) -> Self {
        let count = values.len();
        if count == 0 {
            return Self::default();
        }
        values.sort_unstable();
        let mean = values.iter().map(|&value| u64::from(value)).sum::<u64>() as f64 / count as f64;
        let median = f64::midpoint(values[(count - 1) / 2].into(), values[count / 2].into());
        let size = count.min(LARGEST_RESAMPLE);
        let mut dice = ChaCha8Rng::seed_from_u64(0);
        let mut draw = || values[((u64::from(dice.next_u32()) * count as u64) >> 32) as usize];
        let mut sums: Vec<u64> =
            (0..RESAMPLES).map(|_| (0..size).map(|_| u64::from(draw())).sum()).collect();
        sums.sort_unstable();
        let scale = (size as f64 / count as f64).sqrt();
        let ends = [sums[RESAMPLES / 40], sums[RESAMPLES - 1 - RESAMPLES / 40]];
        let interval = ends.map(|sum| mean + (sum as f64 / size as f64 - mean) * scale);
        Self { mean, median, interval }
    }
}

/// A running mean and variance, by Welford's method.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Moments {
    pub(crate) count: u64,
    pub(crate) mean: f64,
    squares: f64,
}

impl Moments {
    pub(crate) fn add(&mut self, value: f64) {
        self.count += 1;
        let deviation = value - self.mean;
        self.mean += deviation / self.count as f64;
        self.squares += deviation * (value - self.mean);
    }

    pub(crate) fn variance(&self) -> f64 {
        self.squares / (self.count.max(2) - 1) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wilson_gives_the_textbook_intervals() {
        let rounded = |ends: [f64; 2]| ends.map(|end| (end * 1e4).round() / 1e4);
        assert_eq!(rounded(wilson(50, 100)), [0.4038, 0.5962]);
        assert_eq!(rounded(wilson(0, 20)), [0.0, 0.1611]);
        assert_eq!(wilson(20, 20)[1], 1.0);
    }

    #[test]
    fn the_bootstrap_agrees_with_the_normal_interval_at_any_size() {
        for count in [400, 3 * LARGEST_RESAMPLE as u32] {
            let estimate = Estimate::of(&mut Vec::from_iter((0..count).map(|at| at % 100)));
            assert_eq!((estimate.mean, estimate.median), (49.5, 49.5));
            let normal = 2.0 * Z * 28.866 / f64::from(count).sqrt();
            let [low, high] = estimate.interval;
            assert!(((high - low) / normal - 1.0).abs() < 0.1, "{estimate:?}");
            assert!(low < 49.5 && 49.5 < high);
        }
    }
}
