//! What is kept of each game.

use std::collections::BTreeMap;
use std::fmt;

use quaff_protocol::{Counters, Ending, Seed};
use serde::{Deserialize, Serialize};

use crate::{Fault, Played};

/// One game, as a line of `games.jsonl`. It holds no time, so equal games give equal rows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Row {
    pub seed: Seed,
    /// The seed that was really played, if a salt changed it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game_seed: Option<Seed>,
    pub outcome: Finish,
    pub cause: String,
    pub depth: u8,
    pub score: u32,
    pub turns: u32,
    pub steps: u32,
    /// How many actions were refused.
    pub refused: u32,
    /// How many of those had each reason.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub refusals: BTreeMap<String, u32>,
    /// The last value that the bot gave for each.
    #[serde(default, skip_serializing_if = "Counters::is_empty")]
    pub counters: Counters,
    /// The end of the bot's standard error, after a fault.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stderr: Option<String>,
    /// A path from the output folder.
    pub recording: Option<String>,
}

/// How a game ended, or why it did not. It is written as one name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Finish {
    Ended(Ending),
    Forfeited(Fault),
}

impl fmt::Display for Finish {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl Row {
    pub(crate) fn new(seed: u64, game_seed: u64, played: &Played) -> Self {
        let (view, refusals) = (played.view(), &played.log.refusals);
        let (outcome, cause) = match (&played.forfeit, &view.outcome) {
            (Some(forfeit), _) => (Finish::Forfeited(forfeit.fault), forfeit.cause.clone()),
            (None, Some(outcome)) => (Finish::Ended(outcome.ending), outcome.cause.clone()),
            (None, None) => (Finish::Forfeited(Fault::Abandoned), String::new()),
        };
        Self {
            seed: Seed(seed),
            game_seed: (game_seed != seed).then_some(Seed(game_seed)),
            outcome,
            cause,
            depth: view.depth,
            score: view.score,
            turns: view.turn,
            steps: played.session.game().steps(),
            refused: refusals.values().copied().fold(0, u32::saturating_add),
            refusals: refusals.iter().map(|(&reason, &count)| (reason.to_owned(), count)).collect(),
            counters: played.log.counters.clone(),
            stderr: played.forfeit.as_ref().map(|forfeit| forfeit.stderr.clone()),
            recording: None,
        }
    }

    pub fn is_won(&self) -> bool {
        self.outcome == Finish::Ended(Ending::Won)
    }

    pub fn is_forfeited(&self) -> bool {
        matches!(self.outcome, Finish::Forfeited(_))
    }

    pub(crate) fn played_seed(&self) -> u64 {
        self.game_seed.unwrap_or(self.seed).0
    }
}
