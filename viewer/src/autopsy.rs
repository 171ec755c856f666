//! The output of `quaff autopsy --json`, and the check that it is about the game on show.

use quaff_protocol::MemoryLimit;
use quaff_session::Replay;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::error::Error;
use crate::progress::{self, Progress};
use crate::recording::Recording;

/// What an autopsy found: the step that lost a game, and the odds of the actions at that step.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Autopsy {
    /// The name of the recording that it was checked against.
    #[serde(skip_deserializing)]
    recording: String,
    /// The state hash at the game's end. The first release did not write it.
    game_hash: Option<String>,
    diagnosis: Option<String>,
    /// The first release wrote neither this, nor any other field before `step`.
    verdict: Option<String>,
    explanation: Option<String>,
    better: Option<Odds>,
    #[serde(default)]
    mistakes: Vec<Mistake>,
    /// The step whose observation the bot answered.
    step: u32,
    turn: Option<u32>,
    hp: Option<i32>,
    played: Odds,
    best: Option<Odds>,
    #[serde(default)]
    alternatives: Vec<Odds>,
    futures: Option<u32>,
    /// In turns.
    horizon: Option<u32>,
    follow_up: Option<String>,
    /// Whether the futures kept the hidden facts. The first release did not write it.
    hindsight: Option<bool>,
    examined: Option<u32>,
    death_step: Option<u32>,
    cause: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Odds {
    action: Map<String, Value>,
    survival: f64,
}

/// A decision that helped to lose the game.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Mistake {
    step: u32,
    note: Option<String>,
    /// Its share of the loss.
    cost: f64,
    summary: String,
}

impl Autopsy {
    /// Reads the output of `quaff autopsy --json`, and checks that it is about this game.
    pub fn read(json: &[u8], game: &Recording) -> Result<Self, Error> {
        let parsed =
            MemoryLimit::STORED.read_json(json).and_then(|text| Ok(serde_json::from_str(&text)?));
        let autopsy: Self = parsed.map_err(|cause| {
            Error::BadAutopsy(format!("it is not the output of `quaff autopsy --json`: {cause}"))
        })?;
        autopsy.check(game)?;
        Ok(Self { recording: game.name.clone(), ..autopsy })
    }

    /// Whether the game has the name that the autopsy was read for, but is now another one.
    pub(crate) fn is_outdated_by(&self, game: &Recording) -> bool {
        self.recording == game.name && self.check(game).is_err()
    }

    /// Compares all that the autopsy says of its game with the recording.
    fn check(&self, game: &Recording) -> Result<(), Error> {
        let (mut examined, mut answer, mut end) = (None, None, Progress::default());
        for line in progress::lines(game.text.as_slice()).map_while(|line| line) {
            let action = line.action.clone();
            end.follow(line);
            if end.step == i64::from(self.step) {
                examined = Some(end.clone());
            } else if end.step == i64::from(self.step) + 1 {
                answer = answer.or(action);
            }
        }
        let (step, examined) = (self.step, examined.unwrap_or_default());
        // Hashes are compared only if both sides have one.
        let hashes = self
            .game_hash
            .clone()
            .and_then(|claimed| Some((claimed, end.end_hash.or_else(|| replayed_hash(game))?)));
        let (claimed_hash, hash) = hashes.unzip();
        let facts = [
            ("the last step".into(), json!(self.death_step), json!(end.step)),
            ("the ending".into(), json!(self.cause), json!(end.cause)),
            (format!("the answer to step {step}"), json!(self.played.action), json!(answer)),
            (format!("the turn at step {step}"), json!(self.turn), json!(examined.turn)),
            (format!("HP at step {step}"), json!(self.hp), json!(examined.hp)),
            ("the last state hash".into(), json!(claimed_hash), json!(hash)),
        ];
        match facts.into_iter().find(|(_, claimed, found)| !claimed.is_null() && claimed != found) {
            None => Ok(()),
            Some((fact, claimed, found)) => {
                let found = if found.is_null() { "missing".into() } else { found.to_string() };
                Err(Error::BadAutopsy(format!(
                    "it is about another game: {fact} is {claimed} in the autopsy, and {found} in {}",
                    game.name
                )))
            }
        }
    }
}

/// The state hash that a recording without an end line would have had there.
fn replayed_hash(game: &Recording) -> Option<String> {
    let mut replay = Replay::open(game.text.as_slice()).ok()?;
    while replay.advance().ok()?.is_some() {}
    Some(replay.current()?.state_hash())
}
