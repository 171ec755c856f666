//! A setup as it is written into an output folder, and as the flags of a command.

use std::fs::File;
use std::io::Read;

use quaff_catalog::Named;
use quaff_protocol::Scenario;
use quaff_protocol::scenario::RoleChoice;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::ceilings::Ceilings;
use crate::error::Error;
use crate::options::{DEFAULT_TIMEOUT, RunOptions};
use crate::player::{EXEC, Player};
use crate::setup::{Overrides, Setup, fingerprint};
use crate::text::shell_word;

/// A setup as it is stored: enough to tell it from another, without its secret.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct StoredSetup {
    pub(crate) scenario: String,
    scenario_hash: String,
    #[serde(flatten)]
    overrides: Overrides,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    engine: Option<String>,
    sealed: bool,
    forks: bool,
    salt_hash: Option<String>,
}

/// The time limits of a bot that is a command, in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Timeouts {
    timeout: f64,
    start_timeout: f64,
}

impl Timeouts {
    /// `None` for a bot in this process, which has none.
    pub(crate) fn of(player: &Player, options: &RunOptions) -> Option<Self> {
        player.command().map(|_| Self {
            timeout: options.timeout.as_secs_f64(),
            start_timeout: options.start_timeout.as_secs_f64(),
        })
    }

    /// Those that suit both.
    pub(crate) fn max(self, other: Self) -> Self {
        Self {
            timeout: self.timeout.max(other.timeout),
            start_timeout: self.start_timeout.max(other.start_timeout),
        }
    }

    /// The flags for those that are not the defaults.
    fn flags(self) -> String {
        let Self { timeout, start_timeout } = self;
        let mut flags = String::new();
        if timeout != DEFAULT_TIMEOUT.as_secs_f64() {
            flags += &format!(" --timeout {timeout}");
        }
        if (start_timeout - 2.0 * timeout).abs() > 1e-6 {
            flags += &format!(" --start-timeout {start_timeout}");
        }
        flags
    }
}

impl StoredSetup {
    pub(crate) fn of(setup: &Setup) -> Self {
        let hash = |parts: &[&[u8]]| format!("{:016x}", fingerprint(parts));
        Self {
            scenario: setup.name().to_owned(),
            scenario_hash: hash(&[json!(setup.scenario()).to_string().as_bytes()]),
            overrides: setup.overrides(),
            engine: setup.engine_flag(),
            sealed: setup.sealed,
            forks: setup.forks,
            salt_hash: setup.salt.as_ref().map(|salt| hash(&[b"salt", salt])),
        }
    }

    /// The setup again, without its salt. A scenario's file is read anew, and must be unchanged.
    pub(crate) fn load(&self) -> Result<Setup, Error> {
        let setup = self.build()?;
        if Self::of(&setup).scenario_hash != self.scenario_hash {
            return Err(Error::input("it has changed since"));
        }
        Ok(setup)
    }

    /// The setup that has the given choices in place of these, and no salt.
    pub(crate) fn load_with(
        &self,
        scenario: Option<&str>,
        engine: Option<&str>,
        given: Overrides,
    ) -> Result<Setup, Error> {
        let overrides = Overrides {
            role: given.role.or(self.overrides.role),
            rules: given.rules.or(self.overrides.rules),
            max_steps: given.max_steps.or(self.overrides.max_steps),
            race: given.race.or(self.overrides.race),
            alignment: given.alignment.or(self.overrides.alignment),
        };
        let scenario = scenario.unwrap_or(&self.scenario).to_owned();
        let engine = engine.or(self.engine.as_deref()).map(String::from);
        Self { scenario, engine, overrides, ..self.clone() }.build()
    }

    pub(crate) fn is_salted(&self) -> bool {
        self.salt_hash.is_some()
    }

    /// The same, with the salt of `other` if it has none.
    pub(crate) fn or_salted_like(self, other: &Self) -> Self {
        Self { salt_hash: self.salt_hash.or_else(|| other.salt_hash.clone()), ..self }
    }

    fn build(&self) -> Result<Setup, Error> {
        let engine = self.engine.as_deref();
        let scenario = Scenario::built_in(&self.scenario).or_else(|_| {
            let (mut bytes, most) = (Vec::new(), Scenario::LARGEST_FILE as u64 + 1);
            let file = File::open(&self.scenario);
            file.and_then(|file| file.take(most).read_to_end(&mut bytes)).map_err(Error::input)?;
            Ok::<_, Error>(Scenario::from_file_bytes_for(&bytes, engine, self.overrides.rules)?)
        })?;
        let setup = Setup::new(&self.scenario, scenario);
        let mut setup =
            engine.into_iter().try_fold(setup, Setup::on_engine)?.with(self.overrides)?;
        (setup.sealed, setup.forks) = (self.sealed, self.forks);
        Ok(setup)
    }

    /// What makes a seed another game here than in `other`. One scenario may go by two names.
    pub(crate) fn difference(&self, other: &Self) -> Option<String> {
        let (own, others) = (json!(self), json!(other));
        let word = |key: &str, value: &Value| match value {
            Value::Null if key == "engine" => "quaff".to_owned(),
            Value::Null => "the default".to_owned(),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        let field = |key: &&str| {
            let (own, other) = (word(key, &own[key]), word(key, &others[key]));
            (own != other).then(|| format!("its {key} is {own}, not {other}"))
        };
        if self.scenario_hash != other.scenario_hash {
            let keys = ["engine", "scenario", "rules", "role", "race", "alignment", "max_steps"];
            let edited = || format!("its scenario {} has other content", self.scenario);
            return Some(keys.iter().find_map(field).unwrap_or_else(edited));
        }
        let flag = |is_given: bool, flag: &str| {
            let (own, other) = if is_given { ("with", "without") } else { ("without", "with") };
            format!("it was played {own} {flag}, not {other}")
        };
        if self.salt_hash != other.salt_hash {
            Some("its salt differs".into())
        } else if self.sealed != other.sealed {
            Some(flag(!self.sealed, "--unsealed"))
        } else {
            (self.forks != other.forks).then(|| flag(!self.forks, "--no-forks"))
        }
    }

    /// For a folder that names no ceilings. Only a built-in scenario can be had from its name, so
    /// any other is given those of the whole dungeon.
    pub(crate) fn likely_ceilings(&self) -> Ceilings {
        let built_in = Setup::built_in(&self.scenario).and_then(|setup| setup.with(self.overrides));
        match built_in.ok().filter(|setup| Self::of(setup).scenario_hash == self.scenario_hash) {
            Some(setup) => Ceilings::of(setup.scenario()),
            None => Ceilings::of(&Scenario::default()),
        }
    }

    /// The command that plays one game again.
    pub(crate) fn replay(&self, bot: &str, game_seed: u64, timeouts: Option<Timeouts>) -> String {
        let Overrides { role, rules, max_steps, race, alignment } = self.overrides;
        let flags = [
            self.engine.as_ref().map(|engine| format!(" --engine {}", shell_word(engine))),
            role.map(|role| format!(" --role {}", RoleChoice(role))),
            race.map(|race| format!(" --race {race}")),
            alignment.map(|alignment| format!(" --alignment {alignment}")),
            rules.map(|rules| format!(" --rules {}", rules.id())),
            max_steps.map(|steps| format!(" --max-steps {steps}")),
            // The built-in bots play the same either way.
            (self.sealed && bot.starts_with(EXEC)).then(|| " --sealed".into()),
            (!self.forks).then(|| " --no-forks".into()),
            timeouts.map(Timeouts::flags),
        ];
        let (bot, scenario) = (shell_word(bot), shell_word(&self.scenario));
        let flags: String = flags.into_iter().flatten().collect();
        format!("quaff play --bot {bot} --scenario {scenario} --seed {game_seed}{flags}")
    }
}
