//! quaff's own game, behind the engine interface.

use std::sync::{Arc, LazyLock};

use quaff_engine::Game;
use quaff_protocol::{
    Action, Catalog, Delta, ErrorCode, ErrorReply, Observation, Rules, Scenario, Task,
};

use super::interface::{Engine, Feature, NewGame, RunningGame, StepError};
use super::scenario_pool::ScenarioPool;

/// A stored scenario that names no engine means this one.
pub(super) const OWN_NAME: &str = "quaff";

pub(super) static OWN_ENGINE: LazyLock<Arc<dyn Engine>> =
    LazyLock::new(|| Arc::new(OwnEngine::default()));

#[derive(Default)]
struct OwnEngine {
    scenarios: ScenarioPool,
}

impl Engine for OwnEngine {
    fn name(&self) -> &str {
        OWN_NAME
    }

    fn features(&self) -> &[Feature] {
        use Feature::{LegalActions, Resample, Reseed, Reveal, Snapshot};
        &[LegalActions, Resample, Reseed, Reveal, Snapshot]
    }

    fn revision(&self, rules: Rules) -> u32 {
        quaff_engine::revision(rules)
    }

    fn catalog(&self, rules: Rules) -> Result<Catalog, ErrorReply> {
        Ok(Catalog::of(rules.content()))
    }

    fn recognizes(&self, snapshot: &str) -> bool {
        let mark = snapshot.trim_start().split('.').next().unwrap_or_default();
        mark.strip_prefix(OWN_NAME).is_some_and(|format| format.parse::<u32>().is_ok())
    }

    fn start(&self, scenario: Arc<Scenario>, seed: u64) -> NewGame {
        Ok(Arc::new(Game::new(scenario, seed)?))
    }

    fn restore(&self, snapshot: &str) -> NewGame {
        let mut game = Game::restore(snapshot)
            .map_err(|cause| ErrorReply::new(ErrorCode::BadSnapshot, cause.to_string()))?;
        if let Some(equal) = self.scenarios.find_or_add(game.scenario()) {
            game.share_scenario(&equal);
        }
        Ok(Arc::new(game))
    }

    fn unpacked_length(&self, snapshot: &str) -> usize {
        Game::unpacked_length(snapshot)
    }
}

impl RunningGame for Game {
    fn step(&mut self, action: Action) -> Result<(), StepError> {
        Ok(Game::step(self, action)?)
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
        Ok(Arc::new(self.clone()))
    }

    fn list_legal_actions(&mut self) -> Result<(), ErrorReply> {
        Game::list_legal_actions(self);
        Ok(())
    }

    fn resample(&self, seed: u64) -> NewGame {
        Ok(Arc::new(Game::resample(self, seed)))
    }

    fn reseed(&self, seed: u64) -> NewGame {
        Ok(Arc::new(Game::reseed(self, seed)))
    }

    fn snapshot(&self) -> Result<String, ErrorReply> {
        Ok(Game::snapshot(self))
    }

    fn reveal(&self) -> Result<Observation, ErrorReply> {
        Ok(Game::reveal(self))
    }
}
