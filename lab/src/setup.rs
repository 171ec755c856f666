//! What is played: all that defines a game but its seed.

use std::sync::Arc;

use quaff_catalog::{Named, Role};
use quaff_protocol::{Rules, Scenario, Start};
use quaff_server::Session;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::Error;
use crate::player::EXEC;
use crate::pool::Deal;
use crate::text::shell_word;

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
    pub role: Option<Role>,
    pub rules: Option<Rules>,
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

    pub fn built_in(name: &str) -> Result<Self, Error> {
        Ok(Self::new(name, Scenario::built_in(name)?))
    }

    pub fn with(self, overrides: Overrides) -> Result<Self, Error> {
        if overrides == self.overrides {
            return Ok(self);
        }
        let mut request = Start::new(&*self.scenario, 0);
        (request.role, request.rules, request.max_steps) =
            (overrides.role, overrides.rules, overrides.max_steps);
        Ok(Self { scenario: Arc::new(request.resolve_scenario()?), overrides, ..self })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// With its overrides applied.
    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.scenario
    }

    /// The seed of the game that is played for `seed`. They differ only under a salt.
    pub fn game_seed(&self, seed: u64) -> u64 {
        self.salt.as_ref().map_or(seed, |salt| fingerprint(&[b"seed", &seed.to_le_bytes(), salt]))
    }

    pub(crate) fn deal(&self, seed: u64) -> Result<Deal, Error> {
        let session = Session::new(Arc::clone(&self.scenario), self.game_seed(seed))?;
        Ok(Deal { session: session.sealed(self.sealed), forks: self.forks, last_turn: u32::MAX })
    }

    pub(crate) fn terms(&self) -> Terms {
        let hash = |parts: &[&[u8]]| format!("{:016x}", fingerprint(parts));
        Terms {
            scenario: self.name.clone(),
            scenario_hash: hash(&[serde_json::json!(self.scenario).to_string().as_bytes()]),
            overrides: self.overrides,
            sealed: self.sealed,
            forks: self.forks,
            salt_hash: self.salt.as_ref().map(|salt| hash(&[b"salt", salt])),
        }
    }
}

pub(crate) fn fingerprint(parts: &[&[u8]]) -> u64 {
    let hash = parts.iter().fold(Sha256::new(), Sha256::chain_update).finalize();
    hash[..8].iter().fold(0, |word, &byte| word << 8 | u64::from(byte))
}

/// A setup as it is stored: enough to tell it from another, without its secret.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Terms {
    pub(crate) scenario: String,
    scenario_hash: String,
    #[serde(flatten)]
    overrides: Overrides,
    sealed: bool,
    forks: bool,
    salt_hash: Option<String>,
}

impl Terms {
    /// The command that plays one game again.
    pub(crate) fn replay(&self, bot: &str, game_seed: u64) -> String {
        let Overrides { role, rules, max_steps } = self.overrides;
        let flags = [
            role.map(|role| format!(" --role {}", role.id())),
            rules.map(|rules| format!(" --rules {}", rules.id())),
            max_steps.map(|steps| format!(" --max-steps {steps}")),
            // The built-in bots play the same either way.
            (self.sealed && bot.starts_with(EXEC)).then(|| " --sealed".into()),
            (!self.forks).then(|| " --no-forks".into()),
        ];
        let (bot, scenario) = (shell_word(bot), shell_word(&self.scenario));
        let flags: String = flags.into_iter().flatten().collect();
        format!("quaff play --bot {bot} --scenario {scenario} --seed {game_seed}{flags}")
    }
}
