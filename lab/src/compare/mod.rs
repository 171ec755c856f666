//! Tells whether one bot is better than another, from their games on the same seeds.

mod changes;
mod paired_test;
mod report;
mod result;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;
use std::ops::ControlFlow;

use quaff_protocol::scenario::SeedRange;

use changes::LargestChanges;
pub use changes::{Change, Divergence};
use paired_test::PairedTest;
pub use result::Compared;

use crate::contest::{Contest, Game, Method, Standing};
use crate::error::Error;
use crate::metric::Metric;
use crate::options::RunOptions;
use crate::player::Player;
use crate::setup::Setup;

const MOST_SEEDS: u64 = 10_000;

/// A paired test of whether `new` is better than `old`. A [`Contest`] takes stored runs and
/// counters too.
#[derive(Clone)]
#[non_exhaustive]
pub struct Comparison {
    /// The bot to compare against.
    pub old: Player,
    /// The bot that the verdict is about.
    pub new: Player,
    /// What both play.
    pub setup: Setup,
    /// The seeds that may be played, if no verdict comes sooner. Default: `0..10000`.
    pub seeds: SeedRange,
    /// What is compared. Default: depth for `dungeon`, and otherwise the win rate.
    pub metric: Metric,
    /// The largest difference that counts as none. Default: 0.05 in win rate, 0.25 in depth or
    /// level, and otherwise a tenth of the old bot's mean.
    pub margin: Option<f64>,
    /// The highest score that a comparison of scores allows for. Default: a generous one for the
    /// scenario.
    pub score_ceiling: Option<u32>,
    /// How the games are run.
    pub conduct: RunOptions,
}

impl Comparison {
    /// A comparison with the default seeds, metric and margin.
    pub fn new(old: Player, new: Player, setup: Setup) -> Self {
        let metric = Metric::default_for(setup.name());
        let seeds = SeedRange::new(0..MOST_SEEDS).expect("the range is not empty");
        let conduct = RunOptions::default();
        Self { old, new, setup, seeds, metric, margin: None, score_ceiling: None, conduct }
    }

    /// Plays pairs of games until there is a verdict, or the seeds run out.
    pub fn run(&self) -> Result<Compared, Error> {
        let Self { old, new, setup, seeds, metric, margin, score_ceiling, conduct } = self.clone();
        let (setup, seeds, measure) = (Some(setup), Some(seeds), Some(metric.into()));
        let defaults = Contest::new([old.into(), new.into()]);
        Contest { setup, seeds, measure, margin, score_ceiling, conduct, ..defaults }.compare()
    }
}

impl Contest {
    /// Tells whether the second of two entrants is better than the first.
    ///
    /// Two bots play until there is a verdict. If either is a stored run, all the seeds are used.
    pub fn compare(&self) -> Result<Compared, Error> {
        let [old, new] = &self.entrants[..] else {
            return Err(Error::input("a comparison takes two bots or folders"));
        };
        let is_fixed = old.run().or(new.run()).is_some();
        let method = if is_fixed { Method::FixedSample } else { Method::Sequential };
        let (mut lineup, terms) = self.prepare(method, MOST_SEEDS)?;
        lineup.keeps_actions = true;
        let mut standings = [old, new].map(|entrant| Standing::new(&lineup, entrant, &terms));
        let (mut test, mut changes) = (PairedTest::new(&terms), LargestChanges::default());
        let mut wins = [0; 2];
        let notes = lineup.for_each_seed(|games| {
            let Ok(pair) = <[Game; 2]>::try_from(games) else { return Ok(ControlFlow::Break(())) };
            let values = [standings[0].add(&pair[0].row)?, standings[1].add(&pair[1].row)?];
            Standing::check_reported_early(&standings)?;
            let difference = values[1] - values[0];
            match (difference * terms.measure.sign()).partial_cmp(&0.0) {
                Some(Ordering::Less) => wins[0] += 1,
                Some(Ordering::Greater) => wins[1] += 1,
                _ => {}
            }
            changes.add(difference, pair);
            Ok(test.add(difference, standings.each_ref().map(|it| &it.readings)))
        })?;
        Standing::check_reported(&standings)?;
        let mut compared = test.conclude(standings.each_ref().map(|it| &it.readings));
        [compared.old, compared.new] = standings.each_ref().map(Standing::side);
        [compared.worse_seeds, compared.better_seeds] = wins;
        let counter_notes = [&compared.old, &compared.new].map(|side| side.counter_note());
        compared.notes.extend(counter_notes.into_iter().flatten().chain(notes));
        Ok(Compared {
            changes: changes.list(&lineup),
            scenario: lineup.scenario.clone(),
            ..compared
        })
    }
}
