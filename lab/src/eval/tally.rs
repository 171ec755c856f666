//! Sums rows up as they come, keeping a few numbers of each.

use std::collections::BTreeMap;

use quaff_protocol::Ending;

use super::{Counter, Estimates, Finish, Listed, Plan, Row, Summary};
use crate::stats::{Estimate, wilson};

/// How many of the worst games, and of the forfeited ones, a summary lists.
pub(super) const LISTED: usize = 10;
/// How many of the worst games the report lists.
const KEPT: usize = 300;
/// Further names stay in the rows of `games.jsonl`.
const MOST_COUNTERS: usize = 256;

#[derive(Default)]
pub(super) struct Tally {
    pub(super) depths: Vec<u32>,
    scores: Vec<u32>,
    pub(super) turns: Vec<u32>,
    /// The last turns of the games that ended in death or a fault.
    pub(super) fatal_turns: Vec<u32>,
    steps: u64,
    refused: u64,
    refusals: BTreeMap<String, u64>,
    wins: u64,
    forfeited: u64,
    outcomes: BTreeMap<String, u64>,
    causes: BTreeMap<String, u64>,
    counters: BTreeMap<String, Counter>,
    /// The worst first.
    pub(super) worst: Vec<Row>,
    forfeits: Vec<Row>,
}

impl Tally {
    pub(super) fn games(&self) -> u64 {
        self.turns.len() as u64
    }

    pub(super) fn add(&mut self, row: Row) {
        self.depths.push(row.depth.into());
        self.scores.push(row.score);
        self.turns.push(row.turns);
        self.steps += u64::from(row.steps);
        self.refused += u64::from(row.refused);
        for (reason, &count) in &row.refusals {
            *self.refusals.entry(reason.clone()).or_default() += u64::from(count);
        }
        self.wins += u64::from(row.is_won());
        *self.outcomes.entry(row.outcome.to_string()).or_default() += 1;
        if row.outcome == Finish::Ended(Ending::Died) {
            *self.causes.entry(row.cause.clone()).or_default() += 1;
            self.fatal_turns.push(row.turns);
        } else if row.is_forfeited() {
            self.forfeited += 1;
            self.fatal_turns.push(row.turns);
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

    /// This sorts the lists of numbers.
    pub(super) fn summary(&mut self, plan: &Plan) -> Summary {
        self.fatal_turns.sort_unstable();
        let [depth, score, turns] =
            [&mut self.depths, &mut self.scores, &mut self.turns].map(|list| Estimate::of(list));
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
            turns: self.turns.iter().copied().map(u64::from).sum(),
            wins: self.wins,
            win_rate: self.wins as f64 / self.games().max(1) as f64,
            win_rate_interval: wilson(self.wins, self.games()),
            mean_depth: depth.mean,
            mean_score: score.mean,
            estimates: Estimates { depth, score, turns },
            outcomes: self.outcomes.clone(),
            causes_of_death: self.causes.clone(),
            refused: self.refused,
            refusals: self.refusals.clone(),
            counters: self.counters.clone(),
            forfeited: self.forfeited,
            forfeits: list(&self.forfeits),
            worst: list(&self.worst),
            timing: None,
            resumed: 0,
        }
    }
}
