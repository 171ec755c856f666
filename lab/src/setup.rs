//! What is played: all that defines a game but its seed.

use std::sync::Arc;

use quaff_catalog::{Alignment, Race, Role};
use quaff_protocol::scenario::RoleChoice;
use quaff_protocol::{Rules, Scenario, Start};
use quaff_session::{Engines, Session};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::error::{Error, twice_if_engine_fails};
use crate::source::PendingGame;

/// A scenario, and the terms on which it is played.
#[derive(Clone)]
#[non_exhaustive]
pub struct Setup {
    name: String,
    scenario: Arc<Scenario>,
    overrides: Overrides,
    /// The engine that was asked for in place of the scenario's.
    engine: Option<String>,
    /// Whether the seed and the true state are kept from the bot. Default: true.
    pub sealed: bool,
    /// Whether the bot may fork its game at all. Default: true.
    pub forks: bool,
    /// A secret that turns each seed into another, so that a bot cannot recognize a game.
    pub salt: Option<Vec<u8>>,
}

/// Replacements for a scenario's own values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Overrides {
    /// The hero's role. With [`Role::RANDOM`], each seed picks one.
    #[serde(default, serialize_with = "RoleChoice::write_optional")]
    #[serde(deserialize_with = "RoleChoice::read_optional")]
    pub role: Option<Role>,
    /// The ruleset.
    pub rules: Option<Rules>,
    /// The number of steps after which a game ends as `truncated`.
    pub max_steps: Option<u32>,
    /// The hero's race.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub race: Option<Race>,
    /// The hero's alignment.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alignment: Option<Alignment>,
}

impl Setup {
    /// `name` is what `--scenario` would be given, for reports and the commands in them.
    pub fn new(name: impl Into<String>, scenario: Scenario) -> Self {
        // Filling them in once saves each game a copy.
        let mut scenario = scenario.with_defaults_filled();
        let implied = || Engines::default().implied_by(&scenario);
        scenario.engine = scenario.engine.clone().or_else(implied);
        let (name, scenario) = (name.into(), Arc::new(scenario));
        Self {
            name,
            scenario,
            overrides: Overrides::default(),
            engine: None,
            sealed: true,
            forks: true,
            salt: None,
        }
    }

    /// The setup of a built-in scenario, such as `dungeon`.
    pub fn built_in(name: &str) -> Result<Self, Error> {
        Ok(Self::new(name, Scenario::built_in(name)?))
    }

    /// The same setup, with the given values in place of the scenario's own.
    pub fn with(self, overrides: Overrides) -> Result<Self, Error> {
        if overrides == self.overrides {
            return Ok(self);
        }
        let mut request = Start::new(&*self.scenario, 0);
        (request.role, request.rules, request.max_steps) =
            (overrides.role, overrides.rules, overrides.max_steps);
        (request.race, request.alignment) = (overrides.race, overrides.alignment);
        Ok(Self { scenario: Arc::new(request.resolve_scenario()?), overrides, ..self })
    }

    /// The same setup on the engine of this name. Call it before [`Setup::with`], since the engine
    /// decides which roles there are.
    pub fn on_engine(mut self, name: &str) -> Result<Self, Error> {
        let engines = Engines::default();
        // Naming the engine that would play anyway must not make it another evaluation.
        let scenario = Arc::make_mut(&mut self.scenario);
        let is_default = scenario.from.is_none() && name == engines.all()[0].name();
        let was_named = scenario.engine.take().is_some();
        scenario.engine = (!is_default).then(|| name.to_owned());
        scenario.check()?;
        Ok(Self { engine: (was_named || !is_default).then(|| name.to_owned()), ..self })
    }

    /// Fails if the engine cannot be started here, or could never play this scenario.
    pub fn check_engine(&self) -> Result<(), Error> {
        let engines = Engines::default();
        let engine = engines.of_scenario(&self.scenario)?;
        let picked = self.scenario.with_role_picked(0);
        Ok(engine.check_scenario(picked.as_ref().unwrap_or(&self.scenario))?)
    }

    /// That of its engine. It is 0 if there is no such engine, and so no game either.
    pub(crate) fn revision(&self) -> u32 {
        let engines = Engines::default();
        let engine = engines.find(self.scenario.engine.as_deref());
        engine.map_or(0, |engine| engine.revision(self.scenario.rules))
    }

    /// What `--engine` must be given to play this again, if anything.
    pub(crate) fn engine_flag(&self) -> Option<String> {
        self.engine.clone().or_else(|| self.scenario.engine.clone())
    }

    /// The name of the scenario, or the path of its file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The scenario, with the overrides applied.
    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.scenario
    }

    /// The seed of the game that is played for `seed`. They differ only under a salt.
    pub fn game_seed(&self, seed: u64) -> u64 {
        self.salt.as_ref().map_or(seed, |salt| fingerprint(&[b"seed", &seed.to_le_bytes(), salt]))
    }

    pub(crate) fn prepare(&self, seed: u64) -> Result<PendingGame, Error> {
        let start = || Ok(Session::new(Arc::clone(&self.scenario), self.game_seed(seed))?);
        let session = twice_if_engine_fails(start)?;
        Ok(PendingGame {
            session: session.sealed(self.sealed),
            forks: self.forks,
            last_turn: u32::MAX,
        })
    }

    pub(crate) fn overrides(&self) -> Overrides {
        self.overrides
    }
}

pub(crate) fn fingerprint(parts: &[&[u8]]) -> u64 {
    let hash = parts.iter().fold(Sha256::new(), Sha256::chain_update).finalize();
    hash[..8].iter().fold(0, |word, &byte| word << 8 | u64::from(byte))
}
