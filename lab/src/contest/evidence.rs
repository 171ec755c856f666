//! What the games of two bots on the same seeds show about the difference of their means.
//!
//! On a fixed sample, each end of the interval is Gaffke's, with one imagined seed on which the
//! difference is as large as the ceiling permits. With a far ceiling, no lead of a few dozen games
//! could outweigh that seed. So unless the terms are strict, a lead has only to outweigh a seed on
//! which the leader has its worst game, and the other bot goes well past its best. The interval
//! leans on that only at the end that faces 0, and only when it gives a verdict.

use super::terms::{Method, Terms};
use super::verdict::Verdict;
use crate::metric::Metric;
use crate::readings::Readings;
use crate::stats::{ERROR_RATE, Sample, chance_of_at_most, lowest_mean, sequential};

/// The normal quantile of 80%, the chance of a verdict that an estimate of seeds aims at.
const ASSURANCE: f64 = 0.8416;
const MOST_SEEDS: f64 = 1e9;
/// Fewer seeds than this show little of a bot's range, so the imagined one grows in proportion.
const FEW_SEEDS: f64 = 20.0;

pub(crate) struct Evidence<'a> {
    pub(crate) terms: &'a Terms,
    pub(crate) old: &'a Readings,
    pub(crate) new: &'a Readings,
    /// New minus old, for each seed.
    pub(crate) differences: &'a Sample,
}

/// A sample like the one that was played, but perhaps larger.
#[derive(Clone, Copy)]
struct Outlook {
    /// How many games stand for each that was played.
    scale: f64,
    /// How far the mean may have moved against a verdict by then.
    bad_luck: f64,
    error_rate: f64,
}

impl Evidence<'_> {
    pub(crate) fn verdict(&self) -> Verdict {
        self.verdict_on(Outlook { scale: 1.0, bad_luck: 0.0, error_rate: ERROR_RATE })
    }

    pub(crate) fn margin(&self) -> f64 {
        self.terms.margin(self.old.mean())
    }

    pub(crate) fn interval(&self) -> [f64; 2] {
        let lowest = |sign: f64| {
            let groups = self.groups(sign, 1.0);
            if self.terms.method == Method::Sequential {
                return sequential::lowest_mean(groups, self.bound());
            }
            let lead = lowest_mean(groups.clone(), -self.setback(sign, 1.0));
            if lead > 0.0 { lead } else { lowest_mean(groups, -self.bound()) }
        };
        [lowest(1.0), -lowest(-1.0)]
    }

    /// On a fixed sample, the chance that equal bots would show so clear a lead either way.
    pub(crate) fn p_value(&self) -> f64 {
        let sign = self.differences.mean().signum();
        (2.0 * chance_of_at_most(self.groups(sign, 1.0), -self.setback(sign, 1.0), 0.0)).min(1.0)
    }

    /// How many more seeds give a verdict four times in five, if these games are typical. `None`
    /// if no number will do. `tests` share the rate of errors.
    pub(crate) fn seeds_needed(&self, tests: usize) -> Option<u64> {
        let played = self.differences.count().max(1) as f64;
        let is_enough = |more: f64| {
            let bad_luck =
                ASSURANCE * (self.differences.variance() * more).sqrt() / (played + more);
            let (scale, error_rate) = (1.0 + more / played, ERROR_RATE / tests as f64);
            self.verdict_on(Outlook { scale, bad_luck, error_rate }) != Verdict::Inconclusive
        };
        let mut tries = std::iter::successors(Some(1.0), |more| Some(more * 4.0));
        let mut enough = tries.find(|&more| more > MOST_SEEDS || is_enough(more))?;
        if enough > MOST_SEEDS {
            return None;
        }
        let mut too_few = enough / 4.0;
        for _ in 0..5 {
            let middle = (too_few * enough).sqrt();
            *if is_enough(middle) { &mut enough } else { &mut too_few } = middle;
        }
        // More than two digits would promise too much.
        let step = 10_f64.powi(enough.log10() as i32 - 1).max(1.0);
        Some(((enough / step).ceil() * step) as u64)
    }

    /// The values that the interval allows for in either bot's games.
    pub(crate) fn bounds(&self) -> [f64; 2] {
        let [old, new] = [self.old.extremes(), self.new.extremes()];
        self.old.bounds([old[0].min(new[0]), old[1].max(new[1])])
    }

    fn verdict_on(&self, outlook: Outlook) -> Verdict {
        let Outlook { scale, bad_luck, error_rate } = outlook;
        let is_above = |sign: f64, mean: f64, bound: f64| {
            let (groups, mean) = (self.groups(sign, scale), mean + bad_luck);
            match self.terms.method {
                Method::Sequential => sequential::is_above(groups, mean, bound),
                Method::FixedSample => chance_of_at_most(groups, -bound, mean) < error_rate / 2.0,
            }
        };
        let leads = |sign: f64| is_above(sign, 0.0, self.setback(sign, scale));
        let is_within = |sign: f64| is_above(sign, -self.margin(), self.bound());
        if leads(self.terms.measure.sign()) {
            Verdict::Better
        } else if leads(-self.terms.measure.sign()) {
            Verdict::Worse
        } else if is_within(1.0) && is_within(-1.0) {
            Verdict::NoDifference
        } else {
            Verdict::Inconclusive
        }
    }

    fn groups(&self, sign: f64, scale: f64) -> impl Iterator<Item = (f64, f64)> + Clone {
        self.differences.groups().map(move |(value, games)| (sign * value, scale * games))
    }

    /// The largest difference that one seed can show.
    fn bound(&self) -> f64 {
        let [floor, ceiling] = self.bounds();
        ceiling - floor
    }

    /// How much the leader loses on the imagined seed. It is NEW if `sign` is 1, and else OLD.
    fn setback(&self, sign: f64, scale: f64) -> f64 {
        if self.terms.is_strict {
            return self.bound();
        }
        let (leader, other) = if sign > 0.0 { (self.new, self.old) } else { (self.old, self.new) };
        let [lowest, highest] = other.extremes();
        // Levels are gained one by one, but the other figures can have long tails.
        let beyond = match self.terms.measure.metric() {
            Metric::Depth | Metric::Deepest | Metric::Level => 1.0,
            _ => highest - lowest,
        };
        // The leader's own great games may be luck that the other bot could have had as well. So
        // the setback is at least the size of the differences that make up most of the total.
        let sum = |power: i32| {
            let terms =
                self.differences.groups().map(|(value, games)| value.abs().powi(power) * games);
            terms.sum::<f64>()
        };
        let size = sum(2) / sum(1).max(f64::MIN_POSITIVE);
        let doubt = (FEW_SEEDS / (self.differences.count() as f64 * scale)).max(1.0);
        ((highest + beyond - leader.extremes()[0]).max(size) * doubt).min(self.bound())
    }
}
