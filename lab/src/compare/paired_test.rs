//! Turns pairs of results into a verdict.

use quaff_protocol::scenario::MAX_DEPTH;

use super::result::{Change, Compared, Side};
use super::verdict::{Metric, Verdict};
use crate::error::Error;
use crate::sequential::{Differences, ERROR_RATE};
use crate::stats::Moments;

/// Scores have no bound, so the highest so far stands in for one once there are this many pairs.
const FEWEST_SCORES: u64 = 30;

pub(super) struct PairedTest {
    metric: Metric,
    margin: Option<f64>,
    sides: [Moments; 2],
    paired: Moments,
    differences: Differences,
    highest: i64,
    next_look: u64,
    verdict: Option<Verdict>,
}

impl PairedTest {
    pub(super) fn new(metric: Metric, margin: Option<f64>) -> Result<Self, Error> {
        match margin {
            Some(margin) if !(0.0..f64::INFINITY).contains(&margin) => {
                return Err(Error::input(format_args!("the margin is 0 or more, not {margin}")));
            }
            Some(margin @ 1.0..) if metric == Metric::WinRate => {
                let advice = "a margin of win rate is a share, such as 0.05";
                return Err(Error::input(format_args!("{advice}, not {margin}")));
            }
            _ => {}
        }
        let (sides, paired, differences) = Default::default();
        Ok(Self {
            metric,
            margin,
            sides,
            paired,
            differences,
            highest: 1,
            next_look: 0,
            verdict: None,
        })
    }

    pub(super) fn pairs(&self) -> u64 {
        self.paired.count
    }

    pub(super) fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    pub(super) fn add(&mut self, [old, new]: [i64; 2]) {
        self.sides[0].add(old as f64);
        self.sides[1].add(new as f64);
        self.paired.add((new - old) as f64);
        self.differences.add(new - old);
        self.highest = self.highest.max(old).max(new);
        if self.pairs() >= self.next_look {
            self.verdict = self.look();
            // Scores take many values, which makes a look costly.
            let pause = if self.metric == Metric::Score { self.pairs() / 100 } else { 0 };
            self.next_look = self.pairs() + pause;
        }
    }

    fn look(&self) -> Option<Verdict> {
        let (seen, margin, bound) = (&self.differences, self.margin(), self.bound());
        if self.metric == Metric::Score && self.pairs() < FEWEST_SCORES {
            None
        } else if seen.are_above(0.0, bound) {
            Some(Verdict::Better)
        } else if seen.are_below(0.0, bound) {
            Some(Verdict::Worse)
        } else {
            let is_within = seen.are_above(-margin, bound) && seen.are_below(margin, bound);
            is_within.then_some(Verdict::NoDifference)
        }
    }

    fn margin(&self) -> f64 {
        self.margin.unwrap_or(match self.metric {
            Metric::WinRate => 0.05,
            Metric::Depth => 0.25,
            Metric::Score => self.sides[0].mean.max(1.0) / 10.0,
        })
    }

    /// The largest difference that one pair can show.
    fn bound(&self) -> f64 {
        match self.metric {
            Metric::WinRate => 1.0,
            Metric::Depth => (MAX_DEPTH - 1).into(),
            Metric::Score => self.highest as f64,
        }
    }

    pub(super) fn conclude(
        self,
        scenario: &str,
        mut sides: [Side; 2],
        changes: Vec<Change>,
    ) -> Compared {
        sides.iter_mut().zip(self.sides).for_each(|(side, moments)| side.mean = moments.mean);
        let [old, new] = sides;
        // The games needed for a given precision go with the variance of a difference.
        let unpaired = self.sides[0].variance() + self.sides[1].variance();
        let ratio = Some(unpaired / self.paired.variance()).filter(|ratio| ratio.is_finite());
        let unpaired_games = ratio.map(|ratio| (ratio * self.pairs() as f64).round() as u64);
        Compared {
            verdict: self.look().unwrap_or(Verdict::Inconclusive),
            scenario: scenario.to_owned(),
            metric: self.metric,
            difference: self.paired.mean,
            interval: self.differences.interval(self.bound()),
            confidence: 1.0 - ERROR_RATE,
            margin: self.margin(),
            games: self.pairs(),
            unpaired_games,
            games_saved: unpaired_games.map(|games| games as i64 - self.pairs() as i64),
            old,
            new,
            changes,
        }
    }
}

#[cfg(test)]
mod tests {
    use rand_chacha::ChaCha8Rng;
    use rand_chacha::rand_core::{Rng, SeedableRng};

    use super::*;

    fn verdict_of(
        metric: Metric,
        budget: u32,
        mut pair: impl FnMut() -> [i64; 2],
    ) -> Option<Verdict> {
        let mut test = PairedTest::new(metric, None).unwrap();
        (0..budget).find_map(|_| {
            test.add(pair());
            test.verdict()
        })
    }

    #[test]
    fn equal_results_are_no_difference_within_the_default_budget() {
        let mut dice = ChaCha8Rng::seed_from_u64(0);
        assert_eq!(verdict_of(Metric::WinRate, 10_000, || [0, 0]), Some(Verdict::NoDifference));
        assert_eq!(verdict_of(Metric::Depth, 10_000, || [3, 3]), Some(Verdict::NoDifference));
        assert_eq!(verdict_of(Metric::Score, 10_000, || [0, 0]), Some(Verdict::NoDifference));
        let heavy_tailed = || [1 << dice.next_u32().trailing_zeros().min(9); 2];
        assert_eq!(verdict_of(Metric::Score, 10_000, heavy_tailed), Some(Verdict::NoDifference));
    }

    #[test]
    fn unbounded_scores_of_equal_bots_seldom_give_a_false_verdict() {
        let is_false = |run: &u64| {
            let mut dice = ChaCha8Rng::seed_from_u64(*run);
            let mut score = || i64::from(dice.next_u32().trailing_zeros()).pow(2);
            matches!(
                verdict_of(Metric::Score, 200, || [score(), score()]),
                Some(Verdict::Better | Verdict::Worse)
            )
        };
        assert!((0..40).filter(is_false).count() <= 2);
    }
}
