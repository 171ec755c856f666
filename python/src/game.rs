//! A game in this process.

use pyo3::prelude::*;
use quaff_catalog::Named;
use quaff_protocol::scenario::BUILT_IN;
use quaff_protocol::{Action, Request, Rules, Scenario, Start};
use quaff_session::{Engines, Session};
use serde_json::json;

use crate::error::{Result, bad_request};
use crate::json::{from_json, to_json};
use crate::saving;
use crate::waiting::{awaiting, may_wait};

/// Reads a frame as the server does, so that a mistake gets the same words.
pub(crate) fn parse_request(frame: &str) -> Result<Request> {
    Ok(Request::parse(frame).map_err(|rejected| rejected.error)?)
}

fn parse_start(frame: &str) -> Result<Start> {
    match parse_request(frame)? {
        Request::Start(start) => Ok(start),
        _ => Err(bad_request("type: expected start")),
    }
}

/// The scenario that a `start` frame asks for, with its overrides.
pub(crate) fn scenario_of(start: &str) -> Result<Scenario> {
    Ok(Engines::default().resolve_scenario(&parse_start(start)?)?)
}

#[pyclass(module = "quaff._native")]
pub(crate) struct Game(pub(crate) Session);

#[pymethods]
impl Game {
    #[new]
    fn new(py: Python<'_>, start: &str, spare_seed: u64) -> Result<Self> {
        let start = parse_start(start)?;
        Ok(Self(py.detach(|| Session::start(&start, spare_seed))?))
    }

    /// What a `started` reply would hold.
    fn started(&self) -> String {
        let game = self.0.current();
        let facts = json!({
            "seed": self.seed(),
            "bot_seed": game.bot_seed(),
            "task": game.task(),
            "step": game.steps(),
            "history": self.0.opening_history(),
        });
        to_json(&(facts, game.observation()))
    }

    fn seed(&self) -> Option<u64> {
        (!self.0.is_sealed()).then(|| self.0.seed())
    }

    /// Returns the delta.
    fn act(&mut self, py: Python<'_>, act: &str) -> Result<String> {
        let Request::Act(act) = parse_request(act)? else {
            return Err(bad_request("type: expected act"));
        };
        let (note, counters) = (act.note.as_deref(), act.counters.as_ref());
        let marks = act.marks.as_deref().unwrap_or_default();
        awaiting(py, may_wait(&self.0), || {
            self.0.act_with_marks(act.action, note, counters, marks)
        })?;
        Ok(to_json(&self.0.delta()))
    }

    fn fork(&self, py: Python<'_>, fork: &str) -> Result<Self> {
        let (resample, reseed) = match parse_request(fork)? {
            Request::Fork { resample, .. } => (resample, None),
            Request::ForkWith(fork) => (fork.resample, fork.reseed),
            _ => return Err(bad_request("type: expected fork")),
        };
        awaiting(py, may_wait(&self.0), || match (resample, reseed) {
            (Some(_), Some(_)) => Err(bad_request("reseed: give resample or reseed, not both")),
            (_, Some(seed)) => Ok(Self(self.0.reseed(seed.0)?)),
            (_, None) => Ok(Self(self.0.fork(resample.map(|seed| seed.0))?)),
        })
    }

    fn terminal(&self, py: Python<'_>) -> Result<String> {
        Ok(to_json(&awaiting(py, may_wait(&self.0), || self.0.terminal())?))
    }

    fn snapshot(&self, py: Python<'_>) -> Result<String> {
        Ok(awaiting(py, may_wait(&self.0), || self.0.snapshot())?)
    }

    fn recording(&mut self, py: Python<'_>) -> Result<String> {
        awaiting(py, may_wait(&self.0), || saving::recording(&mut self.0))
    }

    fn save(&self, py: Python<'_>) -> Result<String> {
        Ok(to_json(&awaiting(py, may_wait(&self.0), || saving::Saved::of(&self.0))?))
    }

    #[staticmethod]
    fn load(py: Python<'_>, saved: &str) -> Result<Self> {
        let saved: saving::Saved = from_json("pickle", saved)?;
        py.detach(|| saved.restore()).map(Self)
    }
}

/// The action that a short text such as "quaff f" stands for.
#[pyfunction]
pub(crate) fn parse_command(command: &str) -> Result<String> {
    Ok(to_json(&Action::from_command(command).map_err(bad_request)?))
}

/// The limit of steps of the game that a `start` frame asks for.
#[pyfunction]
pub(crate) fn max_steps(start: &str) -> Result<u32> {
    Ok(scenario_of(start)?.max_steps)
}

/// A scenario file as an inline scenario. `engine` and `rules` take the place of the file's own.
#[pyfunction]
pub(crate) fn read_scenario(
    file: &[u8],
    engine: Option<&str>,
    rules: Option<&str>,
) -> Result<String> {
    // An unknown name is refused with the request, which has it too.
    let rules = rules.and_then(|name| Rules::parse(name).ok());
    Ok(to_json(&Scenario::from_file_bytes_for(file, engine, rules)?))
}

#[pyfunction]
pub(crate) fn scenario_names() -> Vec<&'static str> {
    BUILT_IN.iter().map(|(name, _)| *name).collect()
}
