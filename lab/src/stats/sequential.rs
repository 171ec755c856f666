//! A confidence sequence for the mean of bounded differences: an interval that holds at all sample
//! sizes at once, so that looking after every game costs no validity.
//!
//! To rule out a mean, a gambler bets on each difference lying above it, and another on below. If
//! it is the true mean the bets are fair, and by Ville's inequality the chance that either ever
//! multiplies the stake by 40 is at most 1 in 40. Each spreads the stake over bold and timid bets,
//! so that large and small effects are both found soon.

/// The chance that the interval ever misses the true mean.
pub(crate) const ERROR_RATE: f64 = 0.05;
/// The shares of their wealth that the bets put at risk in each game.
const BOLDNESS: [f64; 8] = [0.95, 0.7, 0.4, 0.2, 0.1, 0.05, 0.025, 0.012];

/// Whether the mean is shown to be above `mean`. `groups` has each difference, with the number of
/// games that had it. None exceeds `bound` in size.
pub(crate) fn is_above(
    groups: impl Iterator<Item = (f64, f64)> + Clone,
    mean: f64,
    bound: f64,
) -> bool {
    if mean <= -bound {
        return mean < -bound;
    }
    let wealth = |boldness: f64| {
        let growth = groups.clone().map(|(difference, games)| {
            let gain = (difference - mean) / (bound + mean);
            games * (boldness * gain).ln_1p()
        });
        growth.sum::<f64>().exp()
    };
    BOLDNESS.into_iter().map(wealth).sum::<f64>() / BOLDNESS.len() as f64 >= 2.0 / ERROR_RATE
}

/// The lower end of the interval.
pub(crate) fn lowest_mean(groups: impl Iterator<Item = (f64, f64)> + Clone, bound: f64) -> f64 {
    let (mut ruled_out, mut possible) = (-bound, bound);
    for _ in 0..48 {
        let middle = f64::midpoint(ruled_out, possible);
        *if is_above(groups.clone(), middle, bound) { &mut ruled_out } else { &mut possible } =
            middle;
    }
    ruled_out
}

#[cfg(test)]
mod tests {
    use rand_chacha::ChaCha8Rng;
    use rand_chacha::rand_core::{Rng, SeedableRng};

    use super::*;
    use crate::stats::Sample;

    fn signed(seen: &Sample, sign: f64) -> impl Iterator<Item = (f64, f64)> + Clone {
        seen.groups().map(move |(value, games)| (sign * value, games))
    }

    /// In how many of 200 runs the true mean is ever ruled out, looking after each of 300 games.
    fn misses(mean: f64, bound: f64, difference: impl Fn(u32) -> i64) -> usize {
        let misses = |run: &u64| {
            let mut dice = ChaCha8Rng::seed_from_u64(*run);
            let mut seen = Sample::default();
            (0..300).any(|_| {
                seen.add(difference(dice.next_u32()) as f64);
                [1.0, -1.0].iter().any(|&sign| is_above(signed(&seen, sign), sign * mean, bound))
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
        let interval =
            |seen: &Sample| [1.0, -1.0].map(|sign| sign * lowest_mean(signed(seen, sign), 1.0));
        let mut seen = Sample::default();
        assert_eq!(interval(&seen), [-1.0, 1.0]);
        (0..3000).for_each(|game| seen.add([1.0, 1.0, 0.0, -1.0][game % 4]));
        let [low, high] = interval(&seen);
        assert!(0.19 < low && low < 0.25 && 0.25 < high && high < 0.31, "{low} {high}");
    }
}
