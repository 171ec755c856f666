//! What is played: all that defines a game but its seed.

use std::sync::Arc;

use quaff_catalog::Role;
use quaff_protocol::{Rules, Scenario, Start};
use quaff_session::Session;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::error::Error;
use crate::source::PendingGame;

/// A scenario, and the terms on which it is played.
#[derive(Clone)]
#[non_exhaustive]
pub struct Setup {
    name: String,
    scenario: Arc<Scenario>,
    overrides: Overrides,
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
    /// The hero's role.
    pub role: Option<Role>,
    /// The ruleset.
    pub rules: Option<Rules>,
    /// The number of steps after which a game ends as `truncated`.
    pub max_steps: Option<u32>,
}

impl Setup {
    /// `name` is what `--scenario` would be given, for reports and the commands in them.
    pub fn new(name: impl Into<String>, scenario: Scenario) -> Self {
        // Filling them in once saves each game a copy.
        let scenario = scenario.with_defaults_filled();
        let (name, scenario) = (name.into(), Arc::new(scenario));
        Self {
            name,
            scenario,
            overrides: Overrides::default(),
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
        Ok(Self { scenario: Arc::new(request.resolve_scenario()?), overrides, ..self })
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
        let session = Session::new(Arc::clone(&self.scenario), self.game_seed(seed))?;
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
