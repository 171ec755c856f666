//! Turns pairs of results into a verdict.

use super::result::{Change, Compared, Side};
use super::verdict::Verdict;
use crate::ceilings::Ceilings;
use crate::error::Error;
use crate::metric::Metric;
use crate::stats::{Differences, ERROR_RATE, Moments, upper_bound};

pub(super) struct PairedTest {
    metric: Metric,
    margin: Option<f64>,
    sides: [Moments; 2],
    paired: Moments,
    differences: Differences,
    /// The highest value of the metric that a game is assumed to reach.
    ceiling: u32,
    floor: u32,
    above_ceiling: u64,
    highest: u32,
    next_look: u64,
    verdict: Option<Verdict>,
}

impl PairedTest {
    pub(super) fn new(
        metric: Metric,
        margin: Option<f64>,
        ceilings: Ceilings,
    ) -> Result<Self, Error> {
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
            ceiling: match metric {
                Metric::WinRate => 1,
                Metric::Depth => ceilings.depth,
                _ => ceilings.score.max(1),
            },
            floor: if metric == Metric::Depth { ceilings.least_depth() } else { 0 },
            above_ceiling: 0,
            highest: 0,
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

    pub(super) fn add(&mut self, pair: [u32; 2]) {
        let [old, new] = pair.map(i64::from);
        self.sides[0].add(old as f64);
        self.sides[1].add(new as f64);
        self.paired.add((new - old) as f64);
        self.differences.add(new - old);
        for value in pair {
            self.highest = self.highest.max(value);
            self.above_ceiling += u64::from(value > self.ceiling);
        }
        if self.pairs() >= self.next_look {
            self.verdict = self.look();
            // Scores take many values, which makes a look costly.
            let pause = if self.metric == Metric::Score { self.pairs() / 100 } else { 0 };
            self.next_look = self.pairs() + pause;
        }
    }

    fn look(&self) -> Option<Verdict> {
        let (seen, margin, bound) = (&self.differences, self.margin(), self.bound());
        if seen.are_above(0.0, bound) {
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
            _ => self.sides[0].mean.max(1.0) / 10.0,
        })
    }

    /// The largest difference that one pair can show.
    fn bound(&self) -> f64 {
        upper_bound(self.ceiling, self.highest) - f64::from(self.floor)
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
            ceiling: self.ceiling,
            above_ceiling: self.above_ceiling,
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

    /// Runs a test as a comparison does, until it has a verdict or the budget is spent.
    fn compare(
        metric: Metric,
        ceiling: u32,
        budget: u32,
        mut pair: impl FnMut() -> [u32; 2],
    ) -> Compared {
        let ceilings = Ceilings { score: ceiling, ..Ceilings::of(&Default::default()) };
        let mut test = PairedTest::new(metric, None, ceilings).unwrap();
        while test.pairs() < budget.into() && test.verdict().is_none() {
            test.add(pair());
        }
        test.conclude("", ["old", "new"].map(Side::new), Vec::new())
    }

    #[test]
    fn equal_results_are_no_difference_within_the_default_budget() {
        let mut dice = ChaCha8Rng::seed_from_u64(0);
        let heavy_tailed = || [200 << dice.next_u32().trailing_zeros().min(4); 2];
        for compared in [
            compare(Metric::WinRate, 0, 10_000, || [0, 0]),
            compare(Metric::Depth, 0, 10_000, || [3, 3]),
            compare(Metric::Score, 4000, 10_000, heavy_tailed),
        ] {
            assert_eq!(compared.verdict, Verdict::NoDifference, "{compared}");
        }
    }

    #[test]
    fn scores_of_0_do_not_show_that_neither_bot_ever_wins() {
        let compared = compare(Metric::Score, 4000, 100, || [0, 0]);
        assert_eq!(compared.verdict, Verdict::Inconclusive);
        assert!(compared.interval[1] > 105.0, "{compared}");
    }

    #[test]
    fn a_score_over_the_ceiling_is_reported() {
        let compared = compare(Metric::Score, 100, 3, || [0, 500]);
        assert_eq!((compared.ceiling, compared.above_ceiling), (100, 3));
        assert!(compared.interval[1] >= compared.difference);
        assert!(compared.to_string().contains("3 games went over 100 points"), "{compared}");
    }

    #[test]
    fn the_interval_holds_the_true_difference_wherever_the_test_stops() {
        const RUNS: u64 = 100;
        // Each maps a thousand equally likely rolls to the results of a bot.
        type Shape = fn(u32) -> u32;
        let rare_win: Shape = |roll| if roll < 37 { 2800 } else { 0 };
        let cases: [(Metric, Shape, Shape); 6] = [
            (Metric::Score, |_| 0, rare_win),
            (Metric::Score, rare_win, rare_win),
            // Nearly always a little worse, and yet better on average.
            (Metric::Score, |_| 10, |roll| if roll < 10 { 2800 } else { 0 }),
            (Metric::Depth, |_| 2, |roll| if roll < 60 { 20 } else { 1 }),
            (Metric::WinRate, |_| 0, |roll| (roll < 30).into()),
            (Metric::WinRate, |roll| roll % 2, |roll| roll % 2),
        ];
        for (index, (metric, old, new)) in cases.into_iter().enumerate() {
            let mean = |shape: Shape| f64::from((0..1000).map(shape).sum::<u32>()) / 1000.0;
            let truth = mean(new) - mean(old);
            let holds = |run: &u64| {
                let mut dice = ChaCha8Rng::seed_from_u64(*run);
                let pair = || [old, new].map(|shape| shape(dice.next_u32() % 1000));
                let [low, high] = compare(metric, 2800, 400, pair).interval;
                (low..=high).contains(&truth)
            };
            let held = (0..RUNS).filter(holds).count();
            println!("case {index}: {held} of {RUNS}");
            assert!(held >= 95, "case {index}: {held} of {RUNS}");
        }
    }

    #[test]
    fn long_tailed_scores_of_equal_bots_seldom_give_a_false_verdict() {
        let is_false = |run: &u64| {
            let mut dice = ChaCha8Rng::seed_from_u64(*run);
            let mut score = || dice.next_u32().trailing_zeros().pow(2);
            let verdict = compare(Metric::Score, 1024, 200, || [score(), score()]).verdict;
            matches!(verdict, Verdict::Better | Verdict::Worse)
        };
        assert!((0..40).filter(is_false).count() <= 2);
    }
}
