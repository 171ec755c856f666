//! What `quaff compare` and `quaff rank` share: their flags, and how they report.

use std::fmt::Display;
use std::io::Write;
use std::path::{Path, PathBuf};

use quaff_lab::{Contest, Entrant, Measure, Overrides, Setup, StoredRun};
use quaff_protocol::Rules;
use serde_json::Value;

use super::flags::{EngineAndHero, FairPlayFlags, RunFlags, with_reaper};
use crate::draft::Draft;
use crate::{Format, print_json};

#[derive(clap::Args)]
pub(super) struct ContestFlags {
    /// A built-in name, or a TOML or JSON file [default: that of the folders, or dungeon]
    #[arg(long, value_name = "S")]
    scenario: Option<String>,
    #[command(flatten)]
    choices: EngineAndHero,
    /// Override the scenario's ruleset
    #[arg(long)]
    rules: Option<Rules>,
    /// Override the scenario's limit on steps
    #[arg(long, value_name = "N")]
    max_steps: Option<u32>,
    /// win_rate, depth, score, turns, level, deepest, progression, or a counter's name. After
    /// "min:", less is better [default: depth for dungeon, and otherwise win_rate]
    #[arg(long, value_name = "M")]
    metric: Option<Measure>,
    /// The highest value that the metric can have. Every verdict then allows for rare games that
    /// high
    #[arg(long, value_name = "N")]
    ceiling: Option<u32>,
    /// The same, if the metric is the score [default: from the scenario]
    #[arg(long, value_name = "POINTS", conflicts_with = "ceiling")]
    score_ceiling: Option<u32>,
    #[command(flatten)]
    fair_play: FairPlayFlags,
    #[command(flatten)]
    run: RunFlags,
    /// Also write the result as a page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    pub(super) format: Format,
}

/// The result of a contest.
pub(super) trait Outcome: Display {
    fn json(&self) -> Value;

    fn page(&self) -> Result<String, quaff_lab::Error>;
}

impl ContestFlags {
    pub(super) fn contest(&self, entrants: &[Entrant]) -> anyhow::Result<Contest> {
        let mut contest = Contest::new(entrants.iter().cloned());
        contest.setup = match entrants.iter().find_map(Entrant::run) {
            Some(run) => self.setup_beside(run)?,
            None => {
                let scenario = self.scenario.as_deref().unwrap_or("dungeon");
                Some(self.fair_play.apply(self.choices.setup(scenario, self.overrides())?)?)
            }
        };
        (contest.measure, contest.conduct) = (self.metric.clone(), self.run.options());
        (contest.ceiling, contest.score_ceiling) = (self.ceiling, self.score_ceiling);
        let names = entrants.iter().filter_map(Entrant::player).map(|player| player.name());
        for name in names.filter(|name| StoredRun::open(Path::new(name)).is_ok()) {
            let note = format!("note: {name} is the built-in bot; for the folder, write ./{name}");
            writeln!(crate::output::stderr(), "{note}")?;
        }
        Ok(contest)
    }

    /// Does the work, prints its result and writes its page.
    pub(super) fn report<T: Outcome>(
        &self,
        contest: &Contest,
        work: impl FnOnce(&Contest) -> Result<T, quaff_lab::Error>,
        out: &mut dyn Write,
    ) -> anyhow::Result<T> {
        let draft = self.html.as_deref().map(Draft::begin).transpose()?;
        let players = Vec::from_iter(contest.entrants.iter().filter_map(Entrant::player));
        let outcome = with_reaper(&players, || work(contest))?;
        self.run.parent.report(|| outcome.json());
        if self.format.json {
            print_json(out, &outcome.json())?;
        } else {
            write!(out, "{outcome}")?;
        }
        if let Some(draft) = draft {
            draft.finish(|file| Ok(file.write_all(outcome.page()?.as_bytes())?))?;
        }
        if let Some(path) = self.html.as_ref().filter(|_| !self.format.json) {
            writeln!(out, "\nReport: {}", path.display())?;
        }
        Ok(outcome)
    }

    fn overrides(&self) -> Overrides {
        let mut overrides = self.choices.overrides();
        (overrides.rules, overrides.max_steps) = (self.rules, self.max_steps);
        overrides
    }

    /// What the flags ask for, with all that they leave open taken from the folder. `None` if they
    /// ask for nothing, so that folders can be compared without their scenario's file.
    fn setup_beside(&self, run: &StoredRun) -> anyhow::Result<Option<Setup>> {
        let (scenario, engine) = (self.scenario.as_deref(), self.choices.engine.as_deref());
        let names_the_game =
            scenario.or(engine).is_some() || self.overrides() != Overrides::default();
        if !names_the_game && !self.fair_play.is_given() {
            return Ok(None);
        }
        let stored = run.setup_with(scenario, engine, self.overrides())?;
        let mut setup = self.fair_play.apply(stored.clone())?;
        (setup.sealed, setup.forks) = (setup.sealed && stored.sealed, setup.forks && stored.forks);
        Ok(Some(setup))
    }
}
