//! A setup as it is written into an output folder, and as the flags of a command.

use quaff_catalog::Named;
use serde::{Deserialize, Serialize};

use crate::player::EXEC;
use crate::setup::{Overrides, Setup, fingerprint};
use crate::text::shell_word;

/// A setup as it is stored: enough to tell it from another, without its secret.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct StoredSetup {
    pub(crate) scenario: String,
    scenario_hash: String,
    #[serde(flatten)]
    overrides: Overrides,
    sealed: bool,
    forks: bool,
    salt_hash: Option<String>,
}

impl StoredSetup {
    pub(crate) fn of(setup: &Setup) -> Self {
        let hash = |parts: &[&[u8]]| format!("{:016x}", fingerprint(parts));
        Self {
            scenario: setup.name().to_owned(),
            scenario_hash: hash(&[serde_json::json!(setup.scenario()).to_string().as_bytes()]),
            overrides: setup.overrides(),
            sealed: setup.sealed,
            forks: setup.forks,
            salt_hash: setup.salt.as_ref().map(|salt| hash(&[b"salt", salt])),
        }
    }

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
