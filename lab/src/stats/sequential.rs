//! A confidence sequence for the mean of bounded differences: an interval that holds at all sample
//! sizes at once, so that looking after every game costs no validity.
//!
//! To rule out a mean, a gambler bets on each difference lying above it, and another on below. If
//! it is the true mean the bets are fair, and by Ville's inequality the chance that either ever
//! multiplies the stake by 40 is at most 1 in 40. Each spreads the stake over bold and timid bets,
//! so that large and small effects are both found soon.

use std::collections::BTreeMap;

/// The chance that the interval ever misses the true mean.
pub(crate) const ERROR_RATE: f64 = 0.05;
/// The shares of their wealth that the bets put at risk in each game.
const BOLDNESS: [f64; 8] = [0.95, 0.7, 0.4, 0.2, 0.1, 0.05, 0.025, 0.012];

#[derive(Default)]
pub(crate) struct Differences {
    /// How often each value came up.
    counts: BTreeMap<i64, u64>,
}

impl Differences {
    pub(crate) fn add(&mut self, difference: i64) {
        *self.counts.entry(difference).or_default() += 1;
    }

    /// Whether the mean is shown to be above `mean`. No difference exceeds `bound` in size.
    pub(crate) fn are_above(&self, mean: f64, bound: f64) -> bool {
        self.exceed(1.0, mean, bound)
    }

    pub(crate) fn are_below(&self, mean: f64, bound: f64) -> bool {
        self.exceed(-1.0, -mean, bound)
    }

    pub(crate) fn interval(&self, bound: f64) -> [f64; 2] {
        let lowest = |sign| {
            let (mut ruled_out, mut possible) = (-bound, bound);
            for _ in 0..48 {
                let middle = f64::midpoint(ruled_out, possible);
                *if self.exceed(sign, middle, bound) { &mut ruled_out } else { &mut possible } =
                    middle;
            }
            ruled_out
        };
        [lowest(1.0), -lowest(-1.0)]
    }

    fn exceed(&self, sign: f64, mean: f64, bound: f64) -> bool {
        if mean <= -bound {
            return mean < -bound;
        }
        let wealth = |boldness: f64| {
            let growth = self.counts.iter().map(|(&difference, &count)| {
                let gain = (sign * difference as f64 - mean) / (bound + mean);
                count as f64 * (boldness * gain).ln_1p()
            });
            growth.sum::<f64>().exp()
        };
        BOLDNESS.into_iter().map(wealth).sum::<f64>() / BOLDNESS.len() as f64 >= 2.0 / ERROR_RATE
    }
}

#[cfg(test)]
mod tests {
    use rand_chacha::ChaCha8Rng;
    use rand_chacha::rand_core::{Rng, SeedableRng};

    use super::*;

    /// In how many of 200 runs the true mean is ever ruled out, looking after each of 300 games.
    fn misses(mean: f64, bound: f64, difference: impl Fn(u32) -> i64) -> usize {
        let misses = |run: &u64| {
            let mut dice = ChaCha8Rng::seed_from_u64(*run);
            let mut seen = Differences::default();
            (0..300).any(|_| {
                seen.add(difference(dice.next_u32()));
                seen.are_above(mean, bound) || seen.are_below(mean, bound)
            })
        };
        (0..200).filter(misses).count()
    }

    #[test]
    fn the_true_mean_is_seldom_ruled_out_however_often_one_looks() {
        assert!(misses(0.0, 1.0, |roll| i64::from(roll % 2) * 2 - 1) <= 10);
        // Many small gains and a rare disaster, which fool a normal approximation.
        assert!(misses(0.0, 19.0, |roll| if roll % 20 == 0 { -19 } else { 1 }) <= 10);
    }

    #[test]
    fn a_false_mean_is_ruled_out() {
        assert_eq!(misses(0.5, 1.0, |roll| i64::from(roll % 2) * 2 - 1), 200);
    }

    #[test]
    fn the_interval_holds_the_mean_and_narrows() {
        let mut seen = Differences::default();
        assert_eq!(seen.interval(1.0), [-1.0, 1.0]);
        (0..3000).for_each(|game| seen.add([1, 1, 0, -1][game % 4]));
        let [low, high] = seen.interval(1.0);
        assert!(0.19 < low && low < 0.25 && 0.25 < high && high < 0.31, "{low} {high}");
    }
}
