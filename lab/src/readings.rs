//! One bot's values of a measure, with their mean and its interval.

use std::collections::BTreeSet;

use crate::ceilings::Ceilings;
use crate::error::Error;
use crate::eval::Row;
use crate::metric::{Measure, Metric};
use crate::stats::{Sample, highest_mean, lowest_mean, share_interval};
use crate::text::{plural, printable};

const HIGHEST_LEVEL: u32 = 30;
const MOST_LISTED_COUNTERS: usize = 64;

/// Takes the same memory for any number of games.
#[derive(Clone, Debug)]
pub(crate) struct Readings {
    measure: Measure,
    /// The lowest and highest value that a game is assumed to reach. A counter has none.
    limits: Option<[u32; 2]>,
    sample: Sample,
    above_ceiling: u64,
    /// How many games lacked the counter, and which counters they had instead.
    lacking: u64,
    other_counters: BTreeSet<String>,
}

impl Readings {
    pub(crate) fn new(measure: &Measure, ceilings: Ceilings) -> Self {
        let limits = match measure.metric() {
            Metric::WinRate | Metric::Progression => Some([0, 1]),
            Metric::Depth => Some([ceilings.least_depth(), ceilings.depth]),
            Metric::Deepest => Some([1, ceilings.depth]),
            Metric::Level => Some([1, HIGHEST_LEVEL]),
            Metric::Score => Some([0, ceilings.score.max(1)]),
            Metric::Turns => Some([1, ceilings.turns.max(2)]),
            Metric::Counter => None,
        };
        let (sample, other_counters) = Default::default();
        let measure = measure.clone();
        Self { measure, limits, sample, above_ceiling: 0, lacking: 0, other_counters }
    }

    /// Gives the game's value.
    pub(crate) fn add(&mut self, row: &Row) -> Result<f64, Error> {
        let value = self.measure.of(row)?;
        if self.measure.counter().is_some_and(|name| !row.counters.contains_key(name)) {
            self.lacking += 1;
            let room = MOST_LISTED_COUNTERS - self.other_counters.len();
            self.other_counters.extend(row.counters.keys().take(room).cloned());
        }
        self.add_value(value);
        Ok(value)
    }

    pub(crate) fn add_value(&mut self, value: f64) {
        self.sample.add(value);
        self.above_ceiling += u64::from(self.ceiling().is_some_and(|top| value > top.into()));
    }

    pub(crate) fn games(&self) -> u64 {
        self.sample.count()
    }

    pub(crate) fn mean(&self) -> f64 {
        self.sample.mean()
    }

    /// The 95% interval of the mean, as `eval` gives it. It holds if the number of games was
    /// chosen without looking at them.
    pub(crate) fn interval(&self) -> [f64; 2] {
        if self.measure.metric() == Metric::WinRate {
            let wins = (self.mean() * self.games() as f64).round() as u64;
            return share_interval(wins, self.games());
        }
        let [floor, ceiling] = self.bounds(self.sample.extremes());
        [lowest_mean(self.sample.groups(), floor), highest_mean(self.sample.groups(), ceiling)]
    }

    pub(crate) fn ceiling(&self) -> Option<u32> {
        self.limits.map(|[_, ceiling]| ceiling)
    }

    pub(crate) fn set_ceiling(&mut self, ceiling: u32) {
        self.limits = Some([self.limits.map_or(0, |[floor, _]| floor), ceiling]);
    }

    pub(crate) fn above_ceiling(&self) -> u64 {
        self.above_ceiling
    }

    pub(crate) fn variance(&self) -> f64 {
        self.sample.variance()
    }

    /// The lowest value that was seen, and the highest.
    pub(crate) fn extremes(&self) -> [f64; 2] {
        self.sample.extremes()
    }

    /// How many games lacked the counter, if the measure is one.
    pub(crate) fn without_counter(&self) -> Option<u64> {
        self.measure.counter().map(|_| self.lacking)
    }

    /// The values that an interval allows for, given the lowest and highest that were seen.
    pub(crate) fn bounds(&self, [lowest, highest]: [f64; 2]) -> [f64; 2] {
        if let Some([floor, ceiling]) = self.limits.map(|limits| limits.map(f64::from)) {
            return [floor.min(lowest), if highest > ceiling { 2.0 * highest } else { ceiling }];
        }
        // Nothing is known of a counter, so it is taken to reach as far again as it has.
        let reach = if highest > lowest { highest - lowest } else { highest.abs().max(1.0) };
        [if lowest < 0.0 { lowest - reach } else { (lowest - reach).max(0.0) }, highest + reach]
    }

    /// Fails if the measure is a counter that no game of any of these had.
    pub(crate) fn check_reported<'a>(all: impl IntoIterator<Item = &'a Self>) -> Result<(), Error> {
        let all = Vec::from_iter(all);
        let is_unreported = all.iter().all(|one| one.lacking == one.games());
        let Some(name) =
            all.first().and_then(|one| one.measure.counter()).filter(|_| is_unreported)
        else {
            return Ok(());
        };
        let others = BTreeSet::from_iter(all.iter().flat_map(|one| &one.other_counters));
        let others = match Vec::from_iter(others.into_iter().map(|name| printable(name))) {
            names if names.is_empty() => "They have no counters".to_owned(),
            names => format!("Their counters are {}", names.join(", ")),
        };
        let games = plural(all.iter().map(|one| one.games()).sum(), "game");
        Err(Error::input(format_args!(
            "`{}` is no metric, and no counter in any of {games}. {others}. The metrics are {}",
            printable(name),
            Metric::NAMES
        )))
    }
}
