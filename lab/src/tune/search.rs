//! Decides what is played next, from the rounds so far and the budget. It plays nothing itself.

use std::collections::BTreeMap;

use super::evidence::Evidence;
use super::model::Model;
use super::propose::Proposer;
use super::round::{Batch, LostGame, Round};
use super::space::{Point, Space};
use crate::error::Error;
use crate::readings::Readings;

/// One game in this many is kept for the confirmation.
const CONFIRMING: u64 = 4;
/// The search's games come in this many shares. The first round has two, and each other one.
const SHARES: u64 = 8;
/// A command is started for each batch, so a small budget goes to fewer candidates.
const LEAST_BATCH: u64 = 5;
const LEAST_ROUND: u64 = 6 * LEAST_BATCH;
/// If there are no more points than this, the first round tries them all.
const FEW_POINTS: u64 = 32;

pub(super) struct Search<'a> {
    pub(super) space: &'a Space,
    /// What a result is multiplied by, so that more is better.
    pub(super) sign: f64,
    /// No readings yet, of the right measure.
    blank: Readings,
    pub(super) next_seed: u64,
    pub(super) games: u64,
    /// The lowest and the highest merit of any game.
    pub(super) extremes: [f64; 2],
    evidence: Vec<Evidence>,
    pub(super) records: BTreeMap<Point, Record>,
    /// The games that were played after the best was chosen.
    pub(super) confirmation: Option<Confirmation>,
}

/// One candidate's games.
#[derive(Default)]
pub(super) struct Record {
    pub(super) games: u64,
    pub(super) total: f64,
    pub(super) forfeited: u64,
    pub(super) first_forfeit: Option<(u64, LostGame)>,
}

pub(super) struct Confirmation {
    pub(super) point: Point,
    pub(super) first_seed: u64,
    pub(super) readings: Readings,
    pub(super) above_ceiling: u64,
    pub(super) record: Record,
}

impl Record {
    fn add(&mut self, batch: &Batch) {
        for game in batch.played() {
            self.games += 1;
            self.total += game.value;
            self.forfeited += u64::from(game.is_forfeited);
        }
        self.first_forfeit = self.first_forfeit.take().or_else(|| batch.first_forfeit.clone());
    }

    pub(super) fn mean(&self) -> f64 {
        self.total / self.games.max(1) as f64
    }
}

/// The smallest budget with which every choice can be tried.
pub(super) fn least_budget(space: &Space) -> u64 {
    (3 * space.most_choices()).max(20)
}

impl<'a> Search<'a> {
    pub(super) fn new(space: &'a Space, sign: f64, blank: Readings, first_seed: u64) -> Self {
        let (games, evidence, records, confirmation) = Default::default();
        let (next_seed, extremes) = (first_seed, [f64::INFINITY, f64::NEG_INFINITY]);
        Self { space, sign, blank, next_seed, games, extremes, evidence, records, confirmation }
    }

    /// Takes in a round that has been played to its end.
    pub(super) fn add(&mut self, round: &Round, batches: &[Batch]) {
        (self.games, self.next_seed) = (self.games + round.games(), round.seeds.end);
        if round.confirms {
            let confirmation = self.confirmation.get_or_insert_with(|| Confirmation {
                point: round.candidates[0].clone(),
                first_seed: round.seeds.start,
                readings: self.blank.clone(),
                above_ceiling: 0,
                record: Record::default(),
            });
            confirmation.record.add(&batches[0]);
            let ceiling = self.blank.ceiling().map_or(f64::INFINITY, f64::from);
            for game in batches[0].played() {
                confirmation.readings.add_value(game.value);
                confirmation.above_ceiling += u64::from(game.value > ceiling);
            }
            return;
        }
        self.confirmation = None;
        for (point, batch) in round.candidates.iter().zip(batches) {
            self.records.entry(point.clone()).or_default().add(batch);
        }
        let merits = batches.iter().flat_map(Batch::played).map(|game| self.sign * game.value);
        self.extremes = merits.fold(self.extremes, |[low, high], it| [low.min(it), high.max(it)]);
        let [worst, _] = self.extremes;
        // A bot that crashes at once must not win by taking the fewest turns.
        let merits = Vec::from_iter(batches.iter().map(|batch| {
            let games = batch.played();
            games.map(|it| if it.is_forfeited { worst } else { self.sign * it.value }).collect()
        }));
        self.evidence.push(Evidence::new(round.candidates.clone(), &merits));
    }

    /// `None` when the budget is spent.
    pub(super) fn next_round(&self, budget: u64) -> Result<Option<Round>, Error> {
        let left = budget.saturating_sub(self.games);
        let (room, whole) =
            (left.saturating_sub(budget / CONFIRMING), budget - budget / CONFIRMING);
        let share = (whole / SHARES).max(LEAST_ROUND);
        let round = |confirms, candidates: Vec<Point>, games: u64| {
            let seeds = self.next_seed..self.next_seed + games / candidates.len() as u64;
            Ok(Some(Round { confirms, seeds, candidates }))
        };
        let mut proposer = Proposer::new(self.space, self.next_seed);
        let width = (6 + 4 * self.space.parameters.len() as u64).min(24);
        if self.evidence.is_empty() {
            let games = (2 * share).max(LEAST_BATCH * self.space.most_choices()).min(room);
            let wanted = if self.space.size() <= FEW_POINTS { FEW_POINTS } else { 2 * width };
            let count = wanted.min(games / LEAST_BATCH).max(self.space.most_choices());
            round(false, proposer.first(count), games)
        } else if room >= LEAST_ROUND.max(share / 2) {
            let is_last = room < share + share / 2;
            let (games, wanted) = if is_last { (room, width / 2) } else { (share, width) };
            let count = wanted.min(games / LEAST_BATCH) as usize;
            round(false, self.candidates(&mut proposer, count, is_last)?, games)
        } else if left > 0 {
            let chosen = self.confirmation.as_ref().map(|earlier| earlier.point.clone());
            let best = chosen.unwrap_or_else(|| self.ranked(&self.model())[0].0.clone());
            round(true, vec![best], left)
        } else {
            Ok(None)
        }
    }

    /// A third of a round are the best so far and its rivals, a third explore, and the optimizer
    /// proposes the rest. The last round has as many rivals as there are.
    fn candidates(
        &self,
        proposer: &mut Proposer<'_>,
        count: usize,
        is_last: bool,
    ) -> Result<Vec<Point>, Error> {
        let model = self.model();
        let ranked = self.ranked(&model);
        let (best, top) = ranked[0];
        // A rival would be the best if its estimate were too low by this many standard errors.
        let (errors, leaders, explorers) =
            if is_last { (0.5, count, 0) } else { (2.0, count / 3, count / 3) };
        let mut rivals = Vec::from_iter(ranked[1..].iter().map(|&(point, merit)| {
            (point, merit - top + errors * model.error_between(point, best))
        }));
        self.sort(&mut rivals);
        let has_hope = |&&(point, hope): &&(&Point, f64)| hope > 0.0 && self.works(point);
        let mut hopefuls = rivals.iter().take_while(has_hope).map(|&(point, _)| point.clone());
        let mut chosen = vec![best.clone()];
        // While all results are the same, there is nothing to follow up.
        if !self.is_flat() {
            chosen.extend(hopefuls.by_ref().take(leaders.saturating_sub(1)));
            chosen.extend(
                proposer.promising(&ranked, (count - chosen.len()).saturating_sub(explorers))?,
            );
        }
        while chosen.len() < count {
            let others = Vec::from_iter(self.records.keys().chain(&chosen));
            let Some(point) = proposer.remote(&others).or_else(|| hopefuls.next()) else { break };
            chosen.push(point);
        }
        if chosen.len() == 1 {
            chosen.extend(rivals.first().map(|&(point, _)| point.clone()));
        }
        Ok(chosen)
    }

    pub(super) fn model(&self) -> Model<'_> {
        Model::new(self.space, &self.evidence)
    }

    /// The candidates with their estimated merits, the best first.
    pub(super) fn ranked(&self, model: &Model<'_>) -> Vec<(&Point, f64)> {
        let mut all = Vec::from_iter(self.records.keys().map(|it| (it, model.at(it))));
        self.sort(&mut all);
        all
    }

    fn sort(&self, points: &mut [(&Point, f64)]) {
        points.sort_by(|a, b| self.works(b.0).cmp(&self.works(a.0)).then(b.1.total_cmp(&a.1)));
    }

    /// Whether the candidate finished most of its games.
    fn works(&self, point: &Point) -> bool {
        self.records.get(point).is_some_and(|record| 2 * record.forfeited < record.games)
    }

    pub(super) fn rounds(&self) -> usize {
        self.evidence.len()
    }

    /// Whether the parameters have changed no result.
    pub(super) fn is_flat(&self) -> bool {
        self.evidence.iter().all(Evidence::is_flat)
    }
}
