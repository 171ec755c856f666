//! An evaluation's output folder, opened only to be read.

use std::path::{Path, PathBuf};

use quaff_protocol::scenario::SeedRange;

use super::files::{ROWS, read_plan, recording_name};
use super::plan::{Plan, Shard};
use super::row::Row;
use super::row_file::rows_in_order;
use crate::ceilings::Ceilings;
use crate::error::Error;
use crate::setup::{Overrides, Setup};
use crate::stored_setup::StoredSetup;

/// The run in an output folder, whether it is finished or not. Nothing is written there.
#[derive(Clone, Debug)]
pub struct StoredRun {
    path: PathBuf,
    plan: Plan,
}

impl StoredRun {
    /// Fails, and says why, if the folder is not that of an evaluation.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        Ok(Self { path: folder.to_owned(), plan: read_plan(folder)? })
    }

    /// The folder.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The bot's name.
    pub fn bot(&self) -> &str {
        &self.plan.bot
    }

    /// The name of the scenario, or the path of its file.
    pub fn scenario(&self) -> &str {
        &self.plan.setup.scenario
    }

    /// What was played, without the salt, which is stored nowhere. It fails if the scenario is a
    /// file that is gone or has changed. Nothing else here needs that file.
    pub fn setup(&self) -> Result<Setup, Error> {
        self.plan.setup.load().map_err(|cause| {
            let (folder, scenario) = (self.path.display(), self.scenario());
            Error::input(format_args!("{folder} was played on the scenario {scenario}: {cause}"))
        })
    }

    /// What was played, but with the given choices in place of the run's own. It has no salt.
    pub fn setup_with(
        &self,
        scenario: Option<&str>,
        engine: Option<&str>,
        overrides: Overrides,
    ) -> Result<Setup, Error> {
        self.plan.setup.load_with(scenario, engine, overrides).map_err(|cause| {
            let (folder, scenario) = (self.path.display(), scenario.unwrap_or(self.scenario()));
            Error::input(format_args!("cannot play {scenario} as {folder} was played: {cause}"))
        })
    }

    pub(crate) fn is_salted(&self) -> bool {
        self.plan.setup.is_salted()
    }

    pub(crate) fn ceilings(&self) -> Ceilings {
        self.plan.ceilings()
    }

    /// The range of seeds. An unfinished run, or a shard, has rows for only some of them.
    pub fn seeds(&self) -> SeedRange {
        self.plan.seeds
    }

    /// The share of those seeds, if the run was split.
    pub fn shard(&self) -> Option<Shard> {
        self.plan.shard
    }

    /// How many rows it has when it is finished.
    pub fn planned_games(&self) -> u64 {
        self.plan.count()
    }

    /// The games that have been played, in order of seed. They are read one at a time, and an
    /// error is the last item.
    pub fn rows(&self) -> Result<impl Iterator<Item = Result<Row, Error>> + Send + use<>, Error> {
        let rows = rows_in_order(&self.path.join(ROWS), self.plan.games_until(u64::MAX))?;
        // An interruption may have left rows that were about to be set aside.
        Ok(rows.take(self.plan.count().try_into().unwrap_or(usize::MAX)))
    }

    /// The path of a game's recording, if it was kept and is still there.
    pub fn recording(&self, row: &Row) -> Option<PathBuf> {
        // The rows may be someone else's, so the path is not taken from them.
        let path = self.path.join(recording_name(row.seed));
        (row.recording.is_some() && path.is_file()).then_some(path)
    }

    /// A `quaff play` command for the same game.
    pub fn replay(&self, row: &Row) -> String {
        self.plan.replay(row.played_seed())
    }

    /// Fails, and names the difference, unless a seed means the same game in both runs and they
    /// have a seed in common.
    pub fn check_comparable(&self, other: &Self) -> Result<(), Error> {
        let difference = self
            .difference(&other.plan.setup, other.plan.revision)
            .or_else(|| self.separate_seeds(other));
        let Some(difference) = difference else { return Ok(()) };
        let (own, other) = (self.path.display(), other.path.display());
        Err(Error::input(format_args!("{own} cannot be compared with {other}: {difference}")))
    }

    /// Fails, and names the difference, unless a seed means the same game here as in `setup`.
    pub fn check_setup(&self, setup: &Setup) -> Result<(), Error> {
        self.refuse(self.difference(&StoredSetup::of(setup), setup.revision()))
    }

    /// The same for games that will not be played, which need no salt and no engine.
    pub(crate) fn check_choices(&self, setup: &Setup) -> Result<(), Error> {
        let own = &self.plan.setup;
        self.refuse(own.difference(&StoredSetup::of(setup).or_salted_like(own)))
    }

    fn refuse(&self, difference: Option<String>) -> Result<(), Error> {
        let Some(difference) = difference else { return Ok(()) };
        let folder = self.path.display();
        Err(Error::input(format_args!("{folder} holds other games than these: {difference}")))
    }

    fn difference(&self, setup: &StoredSetup, revision: u32) -> Option<String> {
        let own = self.plan.revision;
        self.plan.setup.difference(setup).or_else(|| {
            (own != revision).then(|| format!("its revision of the rules is {own}, not {revision}"))
        })
    }

    fn separate_seeds(&self, other: &Self) -> Option<String> {
        let scope = |run: &Self| match run.shard() {
            Some(shard) => format!("shard {shard} of {}", run.seeds()),
            None => run.seeds().to_string(),
        };
        (!self.plan.shares_a_seed_with(&other.plan)).then(|| {
            format!("its seeds are {}, and none of them is in {}", scope(self), scope(other))
        })
    }
}
