//! A round, in which a few candidates all play the same seeds.

use std::ops::Range;

use quaff_protocol::Seed;
use serde::{Deserialize, Serialize};

use super::space::Point;
use crate::eval::{Finish, Row};

/// What is to be played.
pub(super) struct Round {
    /// Whether it measures the best candidate, and so has no part in choosing it.
    pub(super) confirms: bool,
    pub(super) seeds: Range<u64>,
    pub(super) candidates: Vec<Point>,
}

impl Round {
    /// How many games each candidate plays.
    pub(super) fn batch(&self) -> u64 {
        self.seeds.end - self.seeds.start
    }

    pub(super) fn games(&self) -> u64 {
        self.batch().saturating_mul(self.candidates.len() as u64)
    }
}

/// What is kept of a game.
#[derive(Clone, Copy)]
pub(super) struct Game {
    pub(super) value: f64,
    pub(super) is_forfeited: bool,
}

/// A game that the bot failed to finish.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct LostGame {
    pub(super) outcome: Finish,
    pub(super) cause: String,
    pub(super) stderr: String,
}

impl LostGame {
    pub(super) fn of(row: &Row) -> Option<Self> {
        row.is_forfeited().then(|| Self {
            outcome: row.outcome,
            cause: row.cause.clone(),
            stderr: row.stderr.clone().unwrap_or_default(),
        })
    }
}

/// One candidate's games in a round, as far as they have been played.
#[derive(Clone)]
pub(super) struct Batch {
    /// In order of seed.
    pub(super) games: Vec<Option<Game>>,
    /// The forfeit with the lowest seed.
    pub(super) first_forfeit: Option<(u64, LostGame)>,
}

impl Batch {
    /// One for each candidate, with no game played.
    pub(super) fn all_of(round: &Round) -> Vec<Self> {
        let batch = Self { games: vec![None; round.batch() as usize], first_forfeit: None };
        vec![batch; round.candidates.len()]
    }

    pub(super) fn is_whole(&self) -> bool {
        self.games.iter().all(Option::is_some)
    }

    pub(super) fn played(&self) -> impl Iterator<Item = Game> + Clone {
        self.games.iter().flatten().copied()
    }
}

/// A game as it is handed in, and as a line of the round's file.
#[derive(Serialize, Deserialize)]
pub(super) struct Entry {
    /// A place in the round's list.
    pub(super) candidate: usize,
    pub(super) seed: Seed,
    pub(super) value: f64,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) forfeited: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) fault: Option<LostGame>,
}

impl Entry {
    /// `None` if the round has no such game to play.
    pub(super) fn add_to(self, round: &Round, batches: &mut [Batch]) -> Option<()> {
        let (batch, seed) = (batches.get_mut(self.candidate)?, self.seed.0);
        let place = usize::try_from(seed.checked_sub(round.seeds.start)?).ok()?;
        let game =
            batch.games.get_mut(place).filter(|it| it.is_none() && self.value.abs() <= 1e100)?;
        *game = Some(Game { value: self.value, is_forfeited: self.forfeited });
        if let Some(fault) = self.fault
            && batch.first_forfeit.as_ref().is_none_or(|(first, _)| seed < *first)
        {
            batch.first_forfeit = Some((seed, fault));
        }
        Some(())
    }
}
