//! The real NetHack, behind the engine interface.

use std::sync::Arc;

use quaff_nethack::Game;
pub use quaff_nethack::use_python;
use quaff_protocol::{
    Action, Catalog, Delta, ErrorReply, Keystrokes, Observation, Rules, Scenario, Task, Terminal,
};

use super::interface::{Engine, Feature, NewGame, RunningGame, StepError};
use super::whole_game::description_on;

pub(super) struct NetHack;

fn shared(game: Result<Game, ErrorReply>) -> NewGame {
    Ok(Arc::new(game?))
}

impl Engine for NetHack {
    fn name(&self) -> &str {
        "nethack"
    }

    fn features(&self) -> &[Feature] {
        use Feature::{Keys, LegalActions, Reseed, Reveal, Snapshot};
        &[Keys, LegalActions, Reseed, Reveal, Snapshot]
    }

    fn revision(&self, _: Rules) -> u32 {
        quaff_nethack::REVISION
    }

    fn catalog(&self, _: Rules) -> Result<Catalog, ErrorReply> {
        Ok(Catalog::of_nethack())
    }

    fn check_available(&self) -> Result<(), ErrorReply> {
        quaff_nethack::check_available()
    }

    fn check_scenario(&self, scenario: &Scenario) -> Result<(), ErrorReply> {
        Ok(quaff_nethack::check_scenario(scenario)?)
    }

    fn most_games(&self) -> Option<u32> {
        Some(quaff_nethack::most_games())
    }

    fn recognizes(&self, snapshot: &str) -> bool {
        quaff_nethack::is_snapshot(snapshot.trim_start())
    }

    fn start(&self, mut scenario: Arc<Scenario>, seed: u64) -> NewGame {
        let description = description_on(self.name(), &scenario).to_owned();
        if description != scenario.description {
            Arc::make_mut(&mut scenario).description = description;
        }
        shared(Game::start(scenario, seed))
    }

    fn restore(&self, snapshot: &str) -> NewGame {
        shared(Game::restore(snapshot.trim()))
    }

    fn unpacked_length(&self, snapshot: &str) -> usize {
        quaff_nethack::unpacked_length(snapshot.trim())
    }
}

impl RunningGame for Game {
    fn step(&mut self, action: Action) -> Result<(), StepError> {
        Game::step(self, action).map_err(|error| match error {
            quaff_nethack::StepError::Refused(refusal) => StepError::Refused(refusal),
            quaff_nethack::StepError::Failed(error) => error.into(),
        })
    }

    fn observation(&self) -> &Observation {
        Game::observation(self)
    }

    fn delta(&self) -> Delta<'_> {
        Game::delta(self)
    }

    fn steps(&self) -> u32 {
        Game::steps(self)
    }

    fn seed(&self) -> u64 {
        Game::seed(self)
    }

    fn scenario(&self) -> &Arc<Scenario> {
        Game::scenario(self)
    }

    fn task(&self) -> Task {
        Game::task(self)
    }

    fn bot_seed(&self) -> u32 {
        Game::bot_seed(self)
    }

    fn state_hash(&self) -> String {
        Game::state_hash(self)
    }

    fn copy(&self) -> NewGame {
        shared(Game::copy(self))
    }

    fn list_legal_actions(&mut self) -> Result<(), ErrorReply> {
        Game::list_legal_actions(self);
        Ok(())
    }

    fn reseed(&self, seed: u64) -> NewGame {
        shared(Game::reseed(self, seed))
    }

    fn snapshot(&self) -> Result<String, ErrorReply> {
        Game::snapshot(self)
    }

    fn reveal(&self) -> Result<Observation, ErrorReply> {
        Game::reveal(self)
    }

    fn terminal(&self) -> Result<Terminal, ErrorReply> {
        Game::terminal(self)
    }

    fn keystrokes(&self) -> Result<Keystrokes, ErrorReply> {
        Game::keystrokes(self)
    }

    fn dormant_copy(&self) -> Option<Arc<dyn RunningGame>> {
        Some(Arc::new(Game::dormant_copy(self)))
    }

    fn begin_here(&self, scenario: &Arc<Scenario>, seed: u64) -> Option<NewGame> {
        Some(shared(Game::begin_here(self, Arc::clone(scenario), seed)))
    }
}
