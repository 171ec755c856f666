//! Plays a recording again, and finds the first place where it differs.

use std::fmt;
use std::io::{self, Read};
use std::sync::Arc;

use quaff_engine::Game;
use quaff_protocol::recording::{Damage, FORMAT_VERSION, Reader, checksum};
use quaff_protocol::{Action, ErrorCode, ErrorReply, Outcome, Rules, Scenario, Seed};
use serde::Deserialize;
use serde_json::{Value, json};

use super::difference::{Difference, compare_fields};
use super::{lines, long_steps};
use crate::engine::any_game::AnyGame;
use crate::engine::interface::{Engine, StepError};
use crate::engine::offered::Engines;

/// A recording that agrees with its replay, as far as it goes.
#[derive(Debug)]
#[non_exhaustive]
pub struct Verified {
    /// The number of its last step.
    pub steps: u32,
    /// Whether the file stops short of its end line.
    pub cut_off: bool,
    /// How the game ended, if it did.
    pub outcome: Option<Outcome>,
    /// The first revision in the file that is not this release's. The steps that it played are
    /// intact, but could not be played again.
    pub other_revision: Option<u64>,
}

/// Why a recording does not verify.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum VerifyError {
    /// The file could not be read.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// The file is something else, for this reason.
    #[error("not a recording: {0}")]
    NotARecording(String),
    /// Another release wrote it in a way that this one cannot read.
    #[error("it has {what} {found}, and this release can read only {what} {supported}")]
    OtherVersion {
        /// Which version it is, such as `format`.
        what: &'static str,
        /// The file's.
        found: u64,
        /// This release's.
        supported: u32,
    },
    /// A line cannot be read.
    #[error("damaged after step {steps}: {damage}")]
    Damaged {
        /// The last step that was sound.
        steps: u32,
        /// What is wrong with the next line.
        damage: Damage,
    },
    /// It can be read, and differs from its replay.
    #[error("{0}")]
    Mismatch(Mismatch),
    /// Its engine is not available here, or failed. That says nothing about the file.
    #[error("it cannot be played again: {}", .0.message)]
    Engine(ErrorReply),
}

/// The first difference between a recording and its replay.
#[derive(Debug)]
#[non_exhaustive]
pub struct Mismatch {
    /// 0 is the header.
    pub step: u32,
    /// The line of the file, counted from 1.
    pub line: u64,
    /// Such as `delta.hero.hp`.
    pub field: String,
    /// What was recorded there, and what the replay gave.
    pub detail: String,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { step, line, field, detail } = self;
        write!(f, "step {step} (line {line}) differs in {field}: {detail}")
    }
}

/// Reads a recording, plain or gzipped, in constant memory.
pub fn verify(input: impl Read) -> Result<Verified, VerifyError> {
    Replay::open(input)?.finish()
}

/// A recording as it is played again, step by step. Each line is checked as it is read.
pub struct Replay<'a> {
    reader: Reader<'a>,
    engines: Engines,
    game: Option<AnyGame>,
    steps: u32,
    action: Option<Action>,
    outcome: Option<Outcome>,
    other_revision: Option<u64>,
    ended: bool,
}

impl<'a> Replay<'a> {
    /// Reads the header.
    pub fn open(input: impl Read + 'a) -> Result<Self, VerifyError> {
        Self::open_on(Engines::default(), input)
    }

    /// As [`open`](Self::open), with a choice of engines other than the built-in ones.
    pub fn open_on(engines: Engines, input: impl Read + 'a) -> Result<Self, VerifyError> {
        let mut reader = Reader::new(input)?;
        let header = match reader.next_line() {
            Ok(line) => line.ok_or_else(|| not_a_recording("the file is empty"))?,
            Err(damage) => return Err(not_a_recording(damage)),
        };
        if header["type"] != "header" {
            return Err(not_a_recording("its first line is not a header"));
        }
        let steps = first_step(&header)?;
        let mut replay = Self {
            reader,
            engines,
            game: None,
            steps,
            action: None,
            outcome: None,
            other_revision: None,
            ended: false,
        };
        replay.begin_segment(&header)?;
        Ok(replay)
    }

    /// The game after the lines so far. `None` where another revision played it.
    pub fn current(&self) -> Option<&AnyGame> {
        self.game.as_ref()
    }

    /// As [`current`](Self::current), but `None` too where quaff's own engine does not play it.
    pub fn game(&self) -> Option<&Game> {
        self.current()?.own_game()
    }

    /// The number of the last step so far.
    pub fn steps(&self) -> u32 {
        self.steps
    }

    /// What the last step did.
    pub fn action(&self) -> Option<Action> {
        self.action
    }

    /// Plays the next step, and gives its line. `None` at the end of the file.
    pub fn advance(&mut self) -> Result<Option<Value>, VerifyError> {
        loop {
            let line = match self.reader.next_line() {
                Ok(Some(line)) => line,
                Ok(None) => return Ok(None),
                Err(Damage::CutOff { .. }) => {
                    // Even after the end line: a gzip file has a trailer to lose.
                    self.ended = false;
                    return Ok(None);
                }
                Err(damage) => return Err(VerifyError::Damaged { steps: self.steps, damage }),
            };
            if self.ended {
                return Err(
                    self.mismatch(("type".into(), "the file goes on after its end line".into()))
                );
            } else if line["type"] == "header" {
                self.begin_segment(&line)?;
            } else if line["type"] == "end" {
                self.end(&line).map_err(|difference| self.mismatch(difference))?;
            } else {
                self.steps = self.steps.saturating_add(1);
                self.step(&line)?.map_err(|difference| self.mismatch(difference))?;
                return Ok(Some(line));
            }
        }
    }

    /// Plays all the steps that are left.
    pub fn finish(mut self) -> Result<Verified, VerifyError> {
        while self.advance()?.is_some() {}
        let Self { steps, ended, outcome, other_revision, .. } = self;
        Ok(Verified { steps, cut_off: !ended, outcome, other_revision })
    }

    fn mismatch(&self, (field, detail): Difference) -> VerifyError {
        VerifyError::Mismatch(Mismatch {
            step: self.steps,
            line: self.reader.line(),
            field,
            detail,
        })
    }

    fn begin_segment(&mut self, header: &Value) -> Result<(), VerifyError> {
        let number = |what| {
            let found = header[what].as_u64();
            found.ok_or_else(|| not_a_recording(format!("its {what} is not a whole number")))
        };
        let (format, revision) = (number("format")?, number("revision")?);
        if format != u64::from(FORMAT_VERSION) {
            let (what, supported) = ("format", FORMAT_VERSION);
            return Err(VerifyError::OtherVersion { what, found: format, supported });
        }
        let engine = self.engines.of_stored(header["scenario"]["engine"].as_str());
        let engine = engine.map_err(VerifyError::Engine)?;
        if header.get("engine").is_some_and(|named| named != engine.name()) {
            let detail = format!("the header's scenario is for the engine {}", engine.name());
            return Err(self.mismatch(("engine".into(), detail)));
        }
        let rules = Rules::deserialize(&header["rules"]).unwrap_or(Scenario::default().rules);
        let is_ours = revision == u64::from(engine.revision(rules));
        self.other_revision = self.other_revision.or((!is_ours).then_some(revision));
        self.game = is_ours.then(|| begin(engine, header)).transpose()?;
        self.outcome = Outcome::deserialize(&header["observation"]["outcome"]).ok();
        let step = json!({ "step": first_step(header)? });
        let check = || {
            compare_fields(&step, &json!({ "step": self.steps }), &["step"])?;
            if let Some(game) = &self.game {
                compare_fields(&step, &json!({ "step": game.steps() }), &["step"])?;
                let observation = lines::recorded_observation(game);
                let replayed =
                    json!({ "rules": game.scenario().rules, "observation": observation });
                compare_fields(header, &replayed, &["rules", "observation"])?;
            }
            let cause = header.get("snapshot").unwrap_or(&header["seed"]);
            // A seed means the same as a number and as a string.
            let cause = cause.as_u64().map_or_else(|| cause.clone(), |seed| json!(Seed(seed)));
            if header["check"] != checksum(self.steps, &cause, &header["observation"]) {
                return Err(("check".into(), "the header was changed after it was written".into()));
            }
            Ok(())
        };
        check().map_err(|difference| self.mismatch(difference))
    }

    /// The outer error is the engine's fault, and the inner one the recording's.
    fn step(&mut self, line: &Value) -> Result<Result<(), Difference>, VerifyError> {
        let expected = json!({ "type": "step", "step": self.steps });
        if let difference @ Err(_) = compare_fields(line, &expected, &["type", "step"]) {
            return Ok(difference);
        }
        let is_intact = line["check"] == checksum(self.steps, &line["action"], &line["delta"]);
        let action = Action::deserialize(&line["action"]);
        self.action = action.as_ref().ok().copied();
        self.outcome = Outcome::deserialize(&line["delta"]["outcome"]).ok();
        let Some(game) = &mut self.game else {
            let changed =
                || ("check".into(), "its action or delta was changed after it was written".into());
            return Ok(is_intact.then_some(()).ok_or_else(changed));
        };
        match action.map(|action| game.step(action)) {
            Err(why) => Ok(Err(faulty_action(why))),
            Ok(Err(StepError::Refused(why))) => {
                Ok(Err(faulty_action(format_args!("the game refuses it: {why}"))))
            }
            Ok(Err(failure)) => Err(VerifyError::Engine(failure.into())),
            Ok(Ok(())) => Ok(compare_step(line, game, is_intact)),
        }
    }

    fn end(&mut self, line: &Value) -> Result<(), Difference> {
        self.ended = true;
        match &self.game {
            Some(game) => compare_fields(line, &json!(lines::end(game)), &["steps", "hash"]),
            None => compare_fields(line, &json!({ "steps": self.steps }), &["steps"]),
        }
    }
}

fn not_a_recording(cause: impl fmt::Display) -> VerifyError {
    VerifyError::NotARecording(cause.to_string())
}

fn first_step(header: &Value) -> Result<u32, VerifyError> {
    let step = Option::deserialize(&header["step"]);
    Ok(step.map_err(|_| not_a_recording("its header's step is not a whole number"))?.unwrap_or(0))
}

fn faulty_action(cause: impl fmt::Display) -> Difference {
    ("action".to_owned(), cause.to_string())
}

fn compare_step(line: &Value, game: &AnyGame, is_intact: bool) -> Result<(), Difference> {
    let replayed = json!({ "delta": game.delta(), "hash": lines::periodic_hash(game) });
    let shortened = long_steps::shorten_like(line, &replayed);
    compare_fields(shortened.as_ref().unwrap_or(line), &replayed, &["delta"])?;
    if !is_intact {
        return Err(faulty_action("it is not the action that was recorded; its checksum fails"));
    }
    compare_fields(line, &replayed, &["hash"])
}

fn begin(engine: &Arc<dyn Engine>, header: &Value) -> Result<AnyGame, VerifyError> {
    let game = match header["snapshot"].as_str() {
        Some(snapshot) => AnyGame::restore(engine, snapshot),
        None => {
            let seed = Seed::deserialize(&header["seed"]).map_err(not_a_recording)?;
            let scenario = Scenario::from_json(&header["scenario"]).map_err(ErrorReply::from);
            scenario.and_then(|scenario| AnyGame::start(engine, scenario, seed.0))
        }
    };
    game.map_err(|error| match error.code {
        ErrorCode::BadSnapshot => not_a_recording(error.message),
        ErrorCode::BadScenario => {
            not_a_recording(format!("its scenario has a mistake: {}", error.message))
        }
        _ => VerifyError::Engine(error),
    })
}
