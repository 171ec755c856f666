//! How far a game has come, read from the lines of its recording without playing it again.

use std::io::Read;

use quaff_protocol::recording::Reader;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The few fields of a recording's line that matter here. They are the same in every revision.
#[derive(Deserialize)]
pub(crate) struct Line {
    step: Option<Whole>,
    pub(crate) action: Option<Value>,
    note: Option<String>,
    #[serde(default, alias = "observation")]
    delta: Delta,
    /// Only the end line has it.
    steps: Option<Whole>,
    hash: Option<String>,
    forfeit: Option<Forfeit>,
}

/// A whole number, which a program that rewrote the file may have spelled as `3.0`.
#[derive(Deserialize)]
struct Whole(f64);

fn whole(number: Option<Whole>) -> Option<i64> {
    number.map(|Whole(number)| number as i64)
}

#[derive(Default, Deserialize)]
struct Delta {
    turn: Option<Whole>,
    depth: Option<Whole>,
    branch: Option<String>,
    score: Option<Whole>,
    #[serde(default)]
    hero: Hero,
    outcome: Option<Outcome>,
}

#[derive(Default, Deserialize)]
struct Hero {
    hp: Option<Whole>,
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
    pub(crate) step: i64,
    pub(crate) turn: Option<i64>,
    pub(crate) depth: Option<i64>,
    pub(crate) branch: Option<String>,
    pub(crate) score: Option<i64>,
    pub(crate) hp: Option<i64>,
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
        self.step = whole(step).unwrap_or(self.step);
        self.turn = whole(delta.turn).or(self.turn);
        self.depth = whole(delta.depth).or(self.depth);
        self.branch = delta.branch.or(self.branch.take());
        self.score = whole(delta.score).or(self.score);
        self.hp = whole(delta.hero.hp).or(self.hp);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_number_may_have_a_decimal_point() {
        let mut progress = Progress::default();
        let text = br#"{"step":3.0,"delta":{"turn":4.0,"hero":{"hp":-1}}}"#;
        lines(text.as_slice()).for_each(|line| progress.follow(line.unwrap()));
        assert_eq!((progress.step, progress.turn, progress.hp), (3, Some(4), Some(-1)));
    }
}
