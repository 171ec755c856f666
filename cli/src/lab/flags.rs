//! The flags that several commands share.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};
use quaff_catalog::{Alignment, Race};
use quaff_lab::{Overrides, Player, RunOptions, Setup};
use quaff_protocol::Rules;
use quaff_protocol::scenario::RoleChoice;

use crate::parent::Parent;
use crate::scenario_file;

#[derive(clap::Args)]
pub(crate) struct Game {
    /// A built-in name, or a TOML or JSON file
    #[arg(long, value_name = "S", default_value = "dungeon")]
    pub(crate) scenario: String,
    #[command(flatten)]
    pub(crate) choices: EngineAndHero,
    /// Override the scenario's ruleset
    #[arg(long)]
    rules: Option<Rules>,
    /// Override the scenario's limit on steps
    #[arg(long, value_name = "N")]
    max_steps: Option<u32>,
}

impl Game {
    pub(crate) fn setup(&self) -> anyhow::Result<Setup> {
        let mut overrides = Overrides::default();
        (overrides.rules, overrides.max_steps) = (self.rules, self.max_steps);
        self.choices.setup(&self.scenario, overrides)
    }
}

#[derive(clap::Args)]
pub(crate) struct EngineAndHero {
    /// Override the scenario's engine: quaff, or nethack for the real game
    #[arg(long, value_name = "NAME")]
    pub(crate) engine: Option<String>,
    /// Override the scenario's role; with "random", each seed picks one
    #[arg(long)]
    role: Option<RoleChoice>,
    /// Override the scenario's race
    #[arg(long)]
    race: Option<Race>,
    /// Override the scenario's alignment
    #[arg(long)]
    alignment: Option<Alignment>,
}

impl EngineAndHero {
    pub(super) fn overrides(&self) -> Overrides {
        let mut overrides = Overrides::default();
        overrides.role = self.role.map(|choice| choice.0);
        (overrides.race, overrides.alignment) = (self.race, self.alignment);
        overrides
    }

    /// `scenario` is a built-in name or a file.
    pub(super) fn setup(&self, scenario: &str, mut overrides: Overrides) -> anyhow::Result<Setup> {
        overrides.role = self.role.map(|choice| choice.0);
        (overrides.race, overrides.alignment) = (self.race, self.alignment);
        let engine = self.engine.as_deref();
        let setup = Setup::new(scenario, scenario_file::load(scenario, engine, overrides.rules)?);
        let setup = engine.into_iter().try_fold(setup, Setup::on_engine)?;
        Ok(setup.with(overrides)?)
    }
}

#[derive(clap::Args)]
pub(super) struct FairPlayFlags {
    /// Let the bot read the seed and fork the true state
    #[arg(long)]
    unsealed: bool,
    /// Forbid even resampled forks
    #[arg(long)]
    no_forks: bool,
    /// A secret that turns each seed into another, so that a bot cannot recognize a game
    #[arg(long, value_name = "TEXT")]
    salt: Option<String>,
    /// Read the salt from a file, which keeps it out of the list of processes
    #[arg(long, value_name = "FILE", conflicts_with = "salt")]
    salt_file: Option<PathBuf>,
}

impl FairPlayFlags {
    pub(super) fn is_given(&self) -> bool {
        self.unsealed || self.no_forks || self.salt.is_some() || self.salt_file.is_some()
    }

    pub(super) fn apply(&self, mut setup: Setup) -> anyhow::Result<Setup> {
        (setup.sealed, setup.forks) = (!self.unsealed, !self.no_forks);
        setup.salt = self.salt.clone().map(String::into_bytes);
        if let Some(path) = &self.salt_file {
            let bytes = std::fs::read(path).with_context(|| path.display().to_string())?;
            setup.salt = Some(bytes.trim_ascii_end().into());
        }
        ensure!(setup.salt.as_ref().is_none_or(|salt| !salt.is_empty()), "the salt is empty");
        Ok(setup)
    }
}

#[derive(clap::Args)]
pub(crate) struct TimeoutFlags {
    /// How long an exec: bot may take over a move
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    /// How long it may take to ask for its first game, and over a game's first move [default:
    /// twice the timeout]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    start_timeout: Option<Duration>,
}

pub(crate) fn seconds(written: &str) -> Result<Duration, &'static str> {
    let time = written.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number of seconds above 0")
}

impl TimeoutFlags {
    pub(crate) fn options(&self) -> RunOptions {
        let mut options = RunOptions::default();
        options.timeout = self.timeout;
        options.start_timeout = self.start_timeout.unwrap_or(self.timeout.saturating_mul(2));
        options
    }
}

#[derive(clap::Args)]
pub(super) struct RunFlags {
    /// How many games to play at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    #[command(flatten)]
    timeouts: TimeoutFlags,
    #[command(flatten)]
    pub(super) parent: Parent,
}

impl RunFlags {
    pub(super) fn options(&self) -> RunOptions {
        self.parent.follow_progress();
        let mut options = self.timeouts.options();
        (options.jobs, options.progress) = (self.jobs.unwrap_or(options.jobs), true);
        options
    }
}

/// Does the work, and leaves behind no process that any of the players started.
pub(crate) fn with_reaper<T>(
    players: &[&Player],
    work: impl FnOnce() -> Result<T, quaff_lab::Error>,
) -> Result<T, quaff_lab::Error> {
    #[cfg(unix)]
    let _reaper = players
        .iter()
        .any(|player| player.command().is_some())
        .then(quaff_lab::ProcessReaper::start)
        .transpose()?;
    work()
}

#[derive(clap::Args)]
pub(super) struct CeilingFlags {
    /// The highest score that the interval of the mean allows for [default: from the scenario]
    #[arg(long, value_name = "POINTS")]
    pub(super) score_ceiling: Option<u32>,
    /// The most turns that the interval of the mean allows for [default: from the scenario]
    #[arg(long, value_name = "TURNS")]
    pub(super) turn_ceiling: Option<u32>,
}
