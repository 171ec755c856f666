//! How far a game has come, read from the lines of its recording without playing it again.

use std::io::Read;

use quaff_protocol::recording::Reader;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The few fields of a recording's line that matter here. They are the same in every revision.
#[derive(Deserialize)]
pub(crate) struct Line {
    step: Option<u32>,
    pub(crate) action: Option<Value>,
    note: Option<String>,
    #[serde(default, alias = "observation")]
    delta: Delta,
    /// Only the end line has it.
    steps: Option<u32>,
    hash: Option<String>,
    forfeit: Option<Forfeit>,
}

#[derive(Default, Deserialize)]
struct Delta {
    turn: Option<u32>,
    depth: Option<u32>,
    score: Option<u64>,
    #[serde(default)]
    hero: Hero,
    outcome: Option<Outcome>,
}

#[derive(Default, Deserialize)]
struct Hero {
    hp: Option<i32>,
}

#[derive(Deserialize)]
struct Outcome {
    r#type: String,
    cause: Option<String>,
}

/// How a bot failed to finish its game.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Forfeit {
    pub(crate) fault: String,
    pub(crate) cause: Option<String>,
    pub(crate) stderr: Option<String>,
}

/// How a game stands after the lines that have been read.
#[derive(Clone, Default)]
pub(crate) struct Progress {
    pub(crate) step: u32,
    pub(crate) turn: Option<u32>,
    pub(crate) depth: Option<u32>,
    pub(crate) score: Option<u64>,
    pub(crate) hp: Option<i32>,
    /// The bot's note on the last step.
    pub(crate) note: Option<String>,
    /// The type of the game's outcome, or else the fault of its bot.
    pub(crate) ending: Option<String>,
    pub(crate) cause: Option<String>,
    /// The state hash in the end line.
    pub(crate) end_hash: Option<String>,
}

impl Progress {
    pub(crate) fn follow(&mut self, line: Line) {
        let Line { step, action, note, delta, steps, hash, forfeit } = line;
        self.step = step.unwrap_or(self.step);
        self.turn = delta.turn.or(self.turn);
        self.depth = delta.depth.or(self.depth);
        self.score = delta.score.or(self.score);
        self.hp = delta.hero.hp.or(self.hp);
        self.end_hash = steps.and(hash);
        if action.is_some() {
            self.note = note;
        }
        if let Some(Outcome { r#type, cause }) = delta.outcome {
            (self.ending, self.cause) = (Some(r#type), cause);
        } else if let Some(Forfeit { fault, cause, .. }) = forfeit.filter(|_| self.ending.is_none())
        {
            (self.ending, self.cause) = (Some(fault), cause);
        }
    }
}

/// Parses each line of a recording. A damaged one gives `None`, and none after it may be asked for.
pub(crate) fn lines<'a>(input: impl Read + 'a) -> impl Iterator<Item = Option<Line>> + 'a {
    let mut reader = Reader::new(input).ok();
    std::iter::from_fn(move || match reader.as_mut().map(Reader::next_text) {
        Some(Ok(text)) => Some(serde_json::from_slice(text?).ok()),
        _ => Some(None),
    })
}
