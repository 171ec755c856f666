//! Sums rows up as they come, in memory that does not grow with their number.

use std::collections::BTreeMap;

use quaff_protocol::Ending;

use super::deaths::DeathCount;
use super::plan::Plan;
use super::row::{Finish, Row};
use super::summary::{Counter, Estimates, Listed, Summary};
use crate::stats::{Estimate, Histogram, share_interval};

/// How many of the worst games, and of the forfeited ones, a summary lists.
pub(super) const LISTED: usize = 10;
/// How many of the worst games the report lists.
const KEPT: usize = 300;
/// Further names stay in the rows of `games.jsonl`.
const MOST_COUNTERS: usize = 256;
/// A cause may hold a name that the bot gave, so there is no other limit to their number.
const MOST_CAUSES: usize = 5000;

#[derive(Default)]
pub(super) struct Tally {
    pub(super) depths: Histogram,
    scores: Histogram,
    pub(super) turns: Histogram,
    /// The last turns of the games that ended in death or a fault.
    pub(super) fatal_turns: Histogram,
    levels: Histogram,
    /// The sum over the games in `levels`.
    progression: f64,
    deaths: DeathCount,
    steps: u64,
    refused: u64,
    refusals: BTreeMap<String, u64>,
    wins: u64,
    forfeited: u64,
    outcomes: BTreeMap<String, u64>,
    causes: BTreeMap<String, u64>,
    counters: BTreeMap<String, CounterSum>,
    /// The worst first.
    worst: Vec<Row>,
    forfeits: Vec<Row>,
}

impl Tally {
    pub(super) fn games(&self) -> u64 {
        self.turns.games()
    }

    pub(super) fn add(&mut self, row: Row) {
        self.depths.add(row.depth.into());
        self.scores.add(row.score);
        self.turns.add(row.turns);
        if let Some((level, progression)) = row.level.zip(row.progression) {
            self.levels.add(level.into());
            self.progression += progression;
        }
        self.steps += u64::from(row.steps);
        self.refused += u64::from(row.refused);
        for (reason, &count) in &row.refusals {
            *self.refusals.entry(reason.clone()).or_default() += u64::from(count);
        }
        self.wins += u64::from(row.is_won());
        *self.outcomes.entry(row.outcome.to_string()).or_default() += 1;
        if row.outcome == Finish::Ended(Ending::Died) {
            let is_kept = self.causes.len() < MOST_CAUSES || self.causes.contains_key(&row.cause);
            let cause = if is_kept { &row.cause } else { "other causes" };
            *self.causes.entry(cause.into()).or_default() += 1;
            self.deaths.add(row.seed, &row.circumstances);
            self.fatal_turns.add(row.turns);
        } else if row.is_forfeited() {
            self.forfeited += 1;
            self.fatal_turns.add(row.turns);
            self.forfeits.extend((self.forfeits.len() < LISTED).then(|| row.clone()));
        }
        for (name, value) in &row.counters {
            if self.counters.len() < MOST_COUNTERS || self.counters.contains_key(name) {
                self.counters.entry(name.clone()).or_default().add(value.as_f64().unwrap_or(0.0));
            }
        }
        let rank = |row: &Row| (row.is_won(), row.depth, row.score, row.turns, row.seed.0);
        let place = self.worst.partition_point(|other| rank(other) < rank(&row));
        if place < KEPT {
            self.worst.truncate(KEPT - 1);
            self.worst.insert(place, row);
        }
    }

    /// The worst games that were not won, the worst first.
    pub(super) fn worst_losses(&self) -> &[Row] {
        &self.worst[..self.worst.partition_point(|row| !row.is_won())]
    }

    pub(super) fn summary(&self, plan: &Plan) -> Summary {
        let with_level = self.levels.games();
        let mean = |total: f64| (with_level > 0).then(|| total / with_level as f64);
        let ceilings = plan.ceilings();
        let depth = Estimate::of(&self.depths, ceilings.least_depth(), ceilings.depth);
        let score = Estimate::of(&self.scores, 0, ceilings.score);
        let turns = Estimate::of(&self.turns, 1, ceilings.turns);
        let list = |rows: &[Row]| {
            let listed =
                |row: &Row| Listed { replay: plan.replay(row.played_seed()), row: row.clone() };
            rows.iter().take(LISTED).map(listed).collect()
        };
        Summary {
            bot: plan.bot.clone(),
            scenario: plan.setup.scenario.clone(),
            seeds: plan.seeds,
            shard: plan.shard,
            games: self.games(),
            steps: self.steps,
            turns: self.turns.total(),
            wins: self.wins,
            win_rate: self.wins as f64 / self.games().max(1) as f64,
            win_rate_interval: share_interval(self.wins, self.games()),
            mean_depth: depth.mean,
            mean_score: score.mean,
            mean_level: mean(self.levels.total() as f64),
            mean_progression: mean(self.progression),
            games_without_level: self.games() - with_level,
            deaths: self.deaths.deaths(),
            estimates: Estimates { depth, score, turns },
            outcomes: self.outcomes.clone(),
            causes_of_death: self.causes.clone(),
            refused: self.refused,
            refusals: self.refusals.clone(),
            counters: self
                .counters
                .iter()
                .map(|(name, sum)| (name.clone(), sum.counter()))
                .collect(),
            forfeited: self.forfeited,
            forfeits: list(&self.forfeits),
            worst: list(&self.worst),
            timing: None,
            resumed: 0,
        }
    }
}

/// Adds up one counter, whose values may be too large for their sum to be a number.
#[derive(Default)]
struct CounterSum {
    games: u64,
    total: f64,
    /// The total divided by `SCALE`, which cannot overflow.
    scaled_total: f64,
}

impl CounterSum {
    /// A power of two, so that dividing by it loses nothing.
    const SCALE: f64 = (1_u128 << 64) as f64;

    fn add(&mut self, value: f64) {
        self.games += 1;
        self.total += value;
        self.scaled_total += value / Self::SCALE;
    }

    fn counter(&self) -> Counter {
        let (sum, scale) = if self.total.is_finite() {
            (self.total, 1.0)
        } else {
            (self.scaled_total, Self::SCALE)
        };
        let [total, mean] =
            [sum, sum / self.games as f64].map(|value| (value * scale).clamp(f64::MIN, f64::MAX));
        Counter { games: self.games, total, mean }
    }
}
