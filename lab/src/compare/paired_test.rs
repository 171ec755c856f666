//! Turns pairs of results into a verdict.

use std::ops::ControlFlow;

use super::result::Compared;
use crate::contest::{Evidence, Method, Side, Terms, Verdict};
use crate::metric::Metric;
use crate::readings::Readings;
use crate::stats::{ERROR_RATE, Sample};

/// Its methods are given the readings of the old bot and the new one.
pub(super) struct PairedTest<'a> {
    terms: &'a Terms,
    differences: Sample,
    next_look: u64,
}

impl<'a> PairedTest<'a> {
    pub(super) fn new(terms: &'a Terms) -> Self {
        Self { terms, differences: Sample::default(), next_look: 0 }
    }

    /// Breaks if the test is sequential and has a verdict.
    pub(super) fn add(&mut self, difference: f64, sides: [&Readings; 2]) -> ControlFlow<()> {
        self.differences.add(difference);
        let pairs = self.differences.count();
        if self.terms.method == Method::FixedSample || pairs < self.next_look {
            return ControlFlow::Continue(());
        }
        // A figure that takes many values makes a look costly.
        let is_cheap = matches!(self.terms.measure.metric(), Metric::WinRate | Metric::Depth);
        self.next_look = pairs + if is_cheap { 0 } else { pairs / 100 };
        match self.evidence(sides).verdict() {
            Verdict::Inconclusive => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        }
    }

    pub(super) fn evidence(&'a self, [old, new]: [&'a Readings; 2]) -> Evidence<'a> {
        Evidence { terms: self.terms, old, new, differences: &self.differences }
    }

    /// All that the figures alone tell.
    pub(super) fn conclude(&self, sides @ [old, new]: [&Readings; 2]) -> Compared {
        let (evidence, games) = (self.evidence(sides), self.differences.count());
        let verdict = evidence.verdict();
        // The games needed for a given precision go with the variance of a difference.
        let ratio = (old.variance() + new.variance()) / self.differences.variance();
        let unpaired_games = ratio.is_finite().then(|| (ratio * games as f64).round() as u64);
        Compared {
            verdict,
            scenario: String::new(),
            metric: self.terms.measure.metric(),
            measure: self.terms.measure.clone(),
            method: self.terms.method,
            difference: self.differences.mean(),
            interval: evidence.interval(),
            confidence: 1.0 - ERROR_RATE,
            margin: evidence.margin(),
            ceiling: old.ceiling().unwrap_or_else(|| evidence.bounds()[1].ceil() as u32),
            above_ceiling: old.above_ceiling() + new.above_ceiling(),
            games,
            better_seeds: 0,
            worse_seeds: 0,
            seeds_needed: (verdict == Verdict::Inconclusive)
                .then(|| evidence.seeds_needed(1))
                .flatten(),
            unpaired_games,
            games_saved: unpaired_games.map(|all| (all.min(1 << 62) as i64) - games as i64),
            old: Side::default(),
            new: Side::default(),
            changes: Vec::new(),
            notes: self.terms.notes(&sides, matches!(verdict, Verdict::Better | Verdict::Worse)),
        }
    }
}
