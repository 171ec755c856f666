//! Plays a recording again, and finds the first place where it differs.

use std::fmt;
use std::io::{self, Read};

use quaff_engine::{Game, REVISION};
use quaff_protocol::recording::{Damage, FORMAT_VERSION, Reader, checksum};
use quaff_protocol::{Action, Outcome, Scenario, Seed};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::recorder;

/// A recording that agrees with its replay, as far as it goes.
#[derive(Debug)]
#[non_exhaustive]
pub struct Verified {
    pub steps: u32,
    /// Whether the file stops short of its end line.
    pub cut_off: bool,
    pub outcome: Option<Outcome>,
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum VerifyError {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("not a recording: {0}")]
    NotARecording(String),
    #[error("it has {what} {found}, and this release can replay only {what} {supported}")]
    OtherVersion { what: &'static str, found: u64, supported: u32 },
    #[error("damaged after step {steps}: {damage}")]
    Damaged { steps: u32, damage: Damage },
    #[error("{0}")]
    Mismatch(Mismatch),
}

/// The first difference between a recording and its replay.
#[derive(Debug)]
#[non_exhaustive]
pub struct Mismatch {
    /// 0 is the header.
    pub step: u32,
    pub line: u64,
    /// Such as `delta.hero.hp`.
    pub field: String,
    pub detail: String,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { step, line, field, detail } = self;
        write!(f, "step {step} (line {line}) differs in {field}: {detail}")
    }
}

/// A field, and what is wrong with it.
type Difference = (String, String);

/// Reads a recording, plain or gzipped, in constant memory.
pub fn verify(input: impl Read) -> Result<Verified, VerifyError> {
    let mut reader = Reader::new(input)?;
    let header = match reader.next_line() {
        Ok(line) => line.ok_or_else(|| not_a_recording("the file is empty"))?,
        Err(damage) => return Err(not_a_recording(damage)),
    };
    let mut game = start(&header)?;
    let mismatch = |step, reader: &Reader<'_>, (field, detail)| {
        VerifyError::Mismatch(Mismatch { step, line: reader.line(), field, detail })
    };
    compare_fields(&header, &json!(recorder::header(&game)), &["rules", "observation"])
        .map_err(|difference| mismatch(0, &reader, difference))?;
    let mut ended = false;
    loop {
        let steps = game.steps();
        let line = match reader.next_line() {
            Ok(Some(line)) => line,
            Ok(None) => break,
            Err(Damage::CutOff { .. }) => {
                // Even after the end line: a gzip file has a trailer to lose.
                ended = false;
                break;
            }
            Err(damage) => return Err(VerifyError::Damaged { steps, damage }),
        };
        let (step, checked) = if ended {
            (steps, Err(("type".into(), "the file goes on after its end line".into())))
        } else if line["type"] == "end" {
            ended = true;
            (steps, compare_fields(&line, &json!(recorder::end(&game)), &["steps", "hash"]))
        } else {
            (steps + 1, replay_step(&mut game, &line))
        };
        checked.map_err(|difference| mismatch(step, &reader, difference))?;
    }
    Ok(Verified {
        steps: game.steps(),
        cut_off: !ended,
        outcome: game.observation().outcome.clone(),
    })
}

fn not_a_recording(cause: impl fmt::Display) -> VerifyError {
    VerifyError::NotARecording(cause.to_string())
}

fn start(header: &Value) -> Result<Game, VerifyError> {
    if header["type"] != "header" {
        return Err(not_a_recording("its first line is not a header"));
    }
    for (what, supported) in [("format", FORMAT_VERSION), ("revision", REVISION)] {
        let found = header[what]
            .as_u64()
            .ok_or_else(|| not_a_recording(format!("its {what} is not a whole number")))?;
        if found != u64::from(supported) {
            return Err(VerifyError::OtherVersion { what, found, supported });
        }
    }
    let seed = Seed::deserialize(&header["seed"]).map_err(not_a_recording)?;
    Scenario::from_json(&header["scenario"])
        .and_then(|scenario| Game::new(scenario, seed.0))
        .map_err(|mistake| not_a_recording(format!("its scenario has a mistake: {mistake}")))
}

fn replay_step(game: &mut Game, line: &Value) -> Result<(), Difference> {
    let step = game.steps() + 1;
    compare_fields(line, &json!({ "type": "step", "step": step }), &["type", "step"])?;
    let faulty_action = |cause: &dyn fmt::Display| ("action".to_owned(), cause.to_string());
    let action = Action::deserialize(&line["action"]).map_err(|why| faulty_action(&why))?;
    game.step(action).map_err(|why| faulty_action(&format_args!("the game refuses it: {why}")))?;
    let replayed = json!({ "delta": game.delta(), "hash": recorder::periodic_hash(game) });
    compare_fields(line, &replayed, &["delta"])?;
    if line["check"] != checksum(step, &line["action"], &line["delta"]) {
        return Err(faulty_action(&"it is not the action that was recorded; its checksum fails"));
    }
    compare_fields(line, &replayed, &["hash"])
}

fn compare_fields(recorded: &Value, replayed: &Value, keys: &[&str]) -> Result<(), Difference> {
    keys.iter().try_for_each(|&key| {
        compare(&recorded[key], &replayed[key])
            .map_err(|(path, detail)| (format!("{key}{path}"), detail))
    })
}

/// Descends to the first value that differs.
fn compare(recorded: &Value, replayed: &Value) -> Result<(), Difference> {
    if recorded == replayed {
        return Ok(());
    }
    let inside = |step: String| move |(path, detail): Difference| (step + &path, detail);
    match (recorded, replayed) {
        (Value::Object(ours), Value::Object(theirs)) => {
            for key in ours.keys().chain(theirs.keys()) {
                compare(&recorded[key], &replayed[key]).map_err(inside(format!(".{key}")))?;
            }
        }
        (Value::Array(ours), Value::Array(theirs)) => {
            for index in 0..ours.len().max(theirs.len()) {
                compare(&recorded[index], &replayed[index])
                    .map_err(inside(format!("[{index}]")))?;
            }
        }
        _ => {}
    }
    Err((String::new(), format!("recorded {}, replayed {}", brief(recorded), brief(replayed))))
}

fn brief(value: &Value) -> String {
    const LONGEST: usize = 100;
    let text = if value.is_null() { "nothing".to_owned() } else { value.to_string() };
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text,
    }
}
