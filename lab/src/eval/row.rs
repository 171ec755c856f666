//! What is kept of each game.

use std::collections::BTreeMap;
use std::fmt;

use quaff_protocol::{Branch, Counters, Ending, Seed};
use serde::{Deserialize, Serialize};

use super::deaths::circumstances_of;
use super::progression::progression;
use crate::game::{Fault, Played};

/// One game, as a line of `games.jsonl`. It holds no time, so equal games give equal rows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Row {
    /// The seed in the run's range.
    pub seed: Seed,
    /// The seed that was really played, if a salt changed it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game_seed: Option<Seed>,
    /// How the game ended.
    pub outcome: Finish,
    /// The reason for that, such as `killed by a wolf`.
    pub cause: String,
    /// The depth at the end.
    pub depth: u8,
    /// The part of the dungeon at the end, if the game has branches.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub branch: Option<Branch>,
    /// The greatest depth that was reached. The rows of the first release lack this and the next
    /// two.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deepest: Option<u8>,
    /// The experience level at the end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<u8>,
    /// BALROG's measure of how far the game came, from 0 to 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub progression: Option<f64>,
    /// The score at the end.
    pub score: u32,
    /// The turn on which the game ended.
    pub turns: u32,
    /// How many actions were accepted.
    pub steps: u32,
    /// How many actions were refused.
    pub refused: u32,
    /// How many of those had each reason.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub refusals: BTreeMap<String, u32>,
    /// The last value of each counter that the bot reported.
    #[serde(default, skip_serializing_if = "Counters::is_empty")]
    pub counters: Counters,
    /// After a death, the name of its group in each respect, such as `hunger` or `killer`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub circumstances: BTreeMap<String, String>,
    /// The end of the bot's standard error, after a fault.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stderr: Option<String>,
    /// The path of the recording from the output folder, if it was kept.
    pub recording: Option<String>,
}

/// How a game ended, or why it did not. It is written as one name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Finish {
    /// The game reached an end by its own rules.
    Ended(Ending),
    /// The bot failed to finish it.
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
            branch: view.branch,
            deepest: Some(played.deepest()),
            level: Some(view.hero.level),
            progression: Some(progression(played.deepest(), played.highest_level())),
            score: view.score,
            turns: view.turn,
            steps: played.session.steps(),
            refused: refusals.values().copied().fold(0, u32::saturating_add),
            refusals: refusals.iter().map(|(&reason, &count)| (reason.to_owned(), count)).collect(),
            counters: played.log.counters.clone(),
            circumstances: circumstances_of(played),
            stderr: played.forfeit.as_ref().map(|forfeit| forfeit.stderr.clone()),
            recording: None,
        }
    }

    /// Whether the hero reached the goal.
    pub fn is_won(&self) -> bool {
        self.outcome == Finish::Ended(Ending::Won)
    }

    /// Whether the bot failed to finish the game.
    pub fn is_forfeited(&self) -> bool {
        matches!(self.outcome, Finish::Forfeited(_))
    }

    pub(crate) fn played_seed(&self) -> u64 {
        self.game_seed.unwrap_or(self.seed).0
    }
}
