//! `quaff eval` in parts, for those who spread its games over machines.

use std::collections::VecDeque;
use std::panic::resume_unwind;
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyIterator;
use quaff_bots::{Bot, Decision};
use quaff_lab::{Fault, Finish, Keep, Overrides, Player, Scored, Setup};
use quaff_protocol::scenario::SeedRange;
use quaff_protocol::{Request, View};
use quaff_session::Session;
use serde::Deserialize;

use crate::error::{Error, Result, bad_request};
use crate::game::{Game, parse_request, scenario_of};
use crate::json::{from_json, to_json};

/// A game's row and time as JSON, and its recording.
type Packed = (String, Option<Vec<u8>>);

#[derive(Deserialize)]
struct Plan {
    bot: String,
    is_built_in: bool,
    scenario: String,
    start: String,
    engine: Option<String>,
    #[serde(flatten)]
    overrides: Overrides,
    seeds: SeedRange,
    sealed: bool,
    forks: bool,
    salt: Option<String>,
    out: Option<PathBuf>,
    fresh: bool,
    #[serde(default)]
    same_bot: bool,
    record: Keep,
}

#[pyclass(module = "quaff._native", frozen)]
pub(crate) struct Evaluation(quaff_lab::Evaluation);

/// Makes again the decisions that a Python bot made, so that the lab scores them as it does any.
#[derive(Clone, Default)]
struct Script {
    decisions: VecDeque<Decision>,
    /// Why there are no more, if the game is unfinished.
    traceback: String,
}

impl Bot for Script {
    fn decide(&mut self, _: &dyn quaff_bots::Session) -> Decision {
        // The lab takes this for a crash. Unlike a panic, it prints nothing.
        let crash = || resume_unwind(Box::new(self.traceback.clone()));
        self.decisions.pop_front().unwrap_or_else(crash)
    }
}

impl Script {
    fn player(self, name: &str) -> Player {
        Player::custom(name, move || Box::new(self.clone()))
    }
}

/// `None` for a frame that is not an `act`.
fn decision(frame: &str) -> Option<Decision> {
    let Ok(Request::Act(act)) = parse_request(frame) else { return None };
    Some(Decision::of_act(act))
}

fn pack(mut scored: Scored) -> Packed {
    let recording = scored.recording.take();
    (to_json(&scored), recording)
}

fn unpack(packed: PyResult<Bound<'_, PyAny>>) -> PyResult<Scored> {
    let (json, recording): Packed = packed?.extract()?;
    let mut scored: Scored = from_json("game", &json)?;
    scored.recording = recording;
    Ok(scored)
}

#[pymethods]
impl Evaluation {
    #[new]
    fn new(plan: &str) -> Result<Self> {
        let plan: Plan = from_json("evaluation", plan)?;
        let player =
            if plan.is_built_in { plan.bot.parse()? } else { Script::default().player(&plan.bot) };
        let mut setup = Setup::new(plan.scenario, scenario_of(&plan.start)?);
        if let Some(engine) = &plan.engine {
            setup = setup.on_engine(engine)?;
        }
        let mut setup = setup.with(plan.overrides)?;
        if plan.salt.as_deref() == Some("") {
            return Err(bad_request("the salt is empty"));
        }
        (setup.sealed, setup.forks) = (plan.sealed, plan.forks);
        setup.salt = plan.salt.map(String::into_bytes);
        let mut evaluation = quaff_lab::Evaluation::new(player, setup, plan.seeds);
        (evaluation.out, evaluation.fresh, evaluation.record) = (plan.out, plan.fresh, plan.record);
        evaluation.same_bot = plan.same_bot;
        Ok(Self(evaluation))
    }

    fn play(&self, py: Python<'_>, seed: u64) -> Result<Packed> {
        Ok(pack(py.detach(|| self.0.play(seed))?))
    }

    /// The game of a seed, for a Python bot to play.
    fn new_game(&self, py: Python<'_>, seed: u64, legal_actions: bool) -> Result<Game> {
        let setup = &self.0.setup;
        let session =
            py.detach(|| Session::new(setup.scenario().clone(), setup.game_seed(seed)))?;
        Ok(Game(session.sealed(setup.sealed).viewed(View::Full, legal_actions)))
    }

    /// Scores the game in which a bot sent these frames, and then perhaps crashed. `cause` is the
    /// crash in a line, and `traceback` is all that is known of it.
    fn score(
        &self,
        py: Python<'_>,
        seed: u64,
        acts: Vec<String>,
        cause: &str,
        traceback: String,
        seconds: f64,
    ) -> Result<Packed> {
        let script =
            Script { decisions: acts.iter().filter_map(|act| decision(act)).collect(), traceback };
        let mut evaluation = self.0.clone();
        evaluation.player = script.player(self.0.player.name());
        let mut scored = py.detach(|| evaluation.play(seed))?;
        if scored.row.outcome == Finish::Forfeited(Fault::Crashed) {
            scored.row.cause = cause.chars().take(200).collect();
        }
        scored.seconds = seconds;
        Ok(pack(scored))
    }

    /// Returns the summary. The output folder is opened before the first game is asked for.
    fn gather(&self, games: Bound<'_, PyIterator>) -> PyResult<String> {
        let mut failure = None;
        let games = games.map_while(|game| unpack(game).map_err(|why| failure = Some(why)).ok());
        let summary = self.0.gather(games);
        failure.map_or_else(|| Ok(to_json(&summary.map_err(Error::from)?)), Err)
    }
}
