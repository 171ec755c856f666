//! The part of `quaff autopsy --json` that the page shows.

use quaff_protocol::recording::Reader;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{Error, Recording};

/// The odds of the actions that were open at one step.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Autopsy {
    /// That of the observation being answered.
    step: u32,
    played: Odds,
    best: Option<Odds>,
    #[serde(default)]
    alternatives: Vec<Odds>,
    futures: Option<u32>,
    /// In turns.
    horizon: Option<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Odds {
    action: Map<String, Value>,
    survival: f64,
}

impl Autopsy {
    /// Reads the output of `quaff autopsy --json`, and checks that it is about this game.
    pub fn read(json: &[u8], game: &Recording) -> Result<Self, Error> {
        let autopsy: Self = serde_json::from_slice(json).map_err(|cause| {
            Error::BadAutopsy(format!("it is not the output of `quaff autopsy --json`: {cause}"))
        })?;
        let (Self { step, played, .. }, name) = (&autopsy, &game.name);
        let answer = answer_to(*step, game);
        if answer.as_ref().and_then(Value::as_object) != Some(&played.action) {
            let answer = answer.map_or("nothing".to_owned(), |action| action.to_string());
            return Err(Error::BadAutopsy(format!(
                "it is about another game: {name} answers step {step} with {answer}"
            )));
        }
        Ok(autopsy)
    }
}

fn answer_to(step: u32, game: &Recording) -> Option<Value> {
    let mut reader = Reader::new(game.text.as_slice()).ok()?;
    std::iter::from_fn(|| reader.next_line().ok()?)
        .find(|line| line["type"] == "step" && line["step"] == u64::from(step) + 1)
        .map(|line| line["action"].clone())
}
