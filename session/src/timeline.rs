//! How a game began and what was done in it, from which any of its moments can be made again.

use std::fmt::Display;
use std::sync::Arc;

use quaff_protocol::{ErrorCode, ErrorReply, Scenario, Start};

use crate::engine::any_game::AnyGame;
use crate::engine::interface::{Engine, StepError};
use crate::recording::earlier::EarlierRecording;
use crate::step_log::{Entry, StepLog};

/// All that is needed to play a game again. It is cheap to clone.
#[derive(Clone)]
pub struct Timeline {
    /// What other revisions played, before the beginning.
    pub earlier: Option<Arc<EarlierRecording>>,
    beginning: Beginning,
    /// The steps since the beginning.
    pub log: StepLog,
}

#[derive(Clone)]
enum Beginning {
    Seed { engine: Arc<dyn Engine>, scenario: Arc<Scenario>, seed: u64 },
    Moment(AnyGame),
}

pub(crate) fn unrepeatable(cause: impl Display) -> ErrorReply {
    ErrorReply::new(ErrorCode::Internal, format!("the game could not be played again: {cause}"))
}

impl Timeline {
    /// For a game that has just been started. Only its seed is kept, which takes less memory.
    pub(crate) fn from_seed(game: &AnyGame, seed: u64) -> Self {
        let (engine, scenario) = (Arc::clone(game.engine()), Arc::clone(game.scenario()));
        Self::new(Beginning::Seed { engine, scenario, seed }, game.steps())
    }

    pub(crate) fn from_moment(game: &AnyGame) -> Self {
        Self::new(Beginning::Moment(game.dormant()), game.steps())
    }

    fn new(beginning: Beginning, first_step: u32) -> Self {
        Self { earlier: None, beginning, log: StepLog::beginning_at(first_step) }
    }

    /// The same beginning, with no step taken yet.
    pub(crate) fn without_steps(&self) -> Self {
        let earlier = self.earlier.clone();
        Self { earlier, ..Self::new(self.beginning.clone(), self.log.first()) }
    }

    /// The game as it was after this many steps.
    pub fn game_at(&self, step: u32) -> Result<AnyGame, ErrorReply> {
        let mut game = match &self.beginning {
            Beginning::Seed { engine, scenario, seed } => {
                AnyGame::start(engine, Arc::clone(scenario), *seed)?
            }
            Beginning::Moment(game) => game.clone(),
        };
        while game.steps() < step && self.advance(&mut game)?.is_some() {}
        Ok(game)
    }

    /// Does the next action in a replay, if there is one.
    pub fn advance(&self, replay: &mut AnyGame) -> Result<Option<Entry<'_>>, ErrorReply> {
        let Some(entry) = self.log.get(replay.steps()) else { return Ok(None) };
        match replay.step(entry.action) {
            Ok(()) => Ok(Some(entry)),
            Err(StepError::Refused(refusal)) => Err(unrepeatable(refusal)),
            Err(failure) => Err(failure.into()),
        }
    }

    /// The snapshot that the game began with, unless it began with a seed.
    pub(crate) fn first_snapshot(&self) -> Result<Option<String>, ErrorReply> {
        match &self.beginning {
            Beginning::Seed { .. } => Ok(None),
            Beginning::Moment(game) => game.snapshot().map(Some),
        }
    }

    /// A request that begins the game as it was begun.
    pub fn start(&self) -> Result<Start, ErrorReply> {
        let (mut start, scenario) = match &self.beginning {
            Beginning::Seed { scenario, seed, .. } => (Start::new(&**scenario, *seed), scenario),
            Beginning::Moment(game) => (Start::from_snapshot(game.snapshot()?), game.scenario()),
        };
        start.engine.clone_from(&scenario.engine);
        Ok(start)
    }
}
