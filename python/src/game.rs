//! A game in this process.

use pyo3::prelude::*;
use quaff_protocol::scenario::BUILT_IN;
use quaff_protocol::{Action, Request, Scenario, Start};
use quaff_session::Session;
use serde_json::json;

use crate::error::{Result, bad_request};
use crate::json::{from_json, to_json};
use crate::saving;

/// Reads a frame as the server does, so that a mistake gets the same words.
pub(crate) fn parse_request(frame: &str) -> Result<Request> {
    Ok(Request::parse(frame).map_err(|rejected| rejected.error)?)
}

pub(crate) fn parse_start(frame: &str) -> Result<Start> {
    match parse_request(frame)? {
        Request::Start(start) => Ok(start),
        _ => Err(bad_request("type: expected start")),
    }
}

#[pyclass(module = "quaff._native")]
pub(crate) struct Game(pub(crate) Session);

#[pymethods]
impl Game {
    #[new]
    fn new(start: &str, spare_seed: u64) -> Result<Self> {
        Ok(Self(Session::start(&parse_start(start)?, spare_seed)?))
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
    fn act(&mut self, act: &str) -> Result<String> {
        let Request::Act(act) = parse_request(act)? else {
            return Err(bad_request("type: expected act"));
        };
        self.0.act(act.action, act.note.as_deref(), act.counters.as_ref())?;
        Ok(to_json(&self.0.delta()))
    }

    fn fork(&self, resample: Option<u64>) -> Result<Self> {
        Ok(Self(self.0.fork(resample)?))
    }

    fn snapshot(&self) -> Result<String> {
        Ok(self.0.snapshot()?)
    }

    fn recording(&mut self) -> Result<String> {
        saving::recording(&mut self.0)
    }

    fn save(&self) -> Result<String> {
        Ok(to_json(&saving::Saved::of(&self.0)?))
    }

    #[staticmethod]
    fn load(saved: &str) -> Result<Self> {
        from_json::<saving::Saved>("pickle", saved)?.restore().map(Self)
    }
}

/// The action that a short text such as "quaff f" stands for.
#[pyfunction]
pub(crate) fn parse_command(command: &str) -> Result<String> {
    Ok(to_json(&Action::from_command(command).map_err(bad_request)?))
}

/// A scenario file as an inline scenario.
#[pyfunction]
pub(crate) fn read_scenario(file: &[u8]) -> Result<String> {
    Ok(to_json(&Scenario::from_file_bytes(file)?))
}

#[pyfunction]
pub(crate) fn scenario_names() -> Vec<&'static str> {
    BUILT_IN.iter().map(|(name, _)| *name).collect()
}
