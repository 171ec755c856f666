//! Holds the bots and the paths in a call to what the user has allowed.

use anyhow::{Context, ensure};
use quaff_lab::{Player, StoredRun};
use quaff_protocol::Scenario;

use crate::folder::{Folder, Inside};

#[derive(Clone)]
pub(crate) struct Checks {
    pub(super) folder: Folder,
    pub(super) allow_exec: bool,
}

impl Checks {
    pub(super) fn bot(&self, field: &str, name: &str) -> anyhow::Result<()> {
        let player = name.parse::<Player>().with_context(|| field.to_owned())?;
        ensure!(
            self.allow_exec || player.command().is_none(),
            "{field}: an exec: bot runs a shell command, which this server may not do; ask the user to start it with --allow-exec"
        );
        Ok(())
    }

    /// Puts the checked path in place of a scenario's file.
    pub(super) fn scenario(&self, scenario: &mut Option<String>) -> anyhow::Result<()> {
        if let Some(file) =
            scenario.as_deref().map(|it| self.folder.scenario_file(it)).transpose()?.flatten()
        {
            *scenario = Some(file.relative);
        }
        Ok(())
    }

    /// The lab follows the links in an eval's folder, and may read the scenario that it names.
    pub(super) fn run_folder(&self, field: &str, run: &Inside) -> anyhow::Result<()> {
        self.folder.check_links(field, run, |_| true)?;
        if let Ok(stored) = StoredRun::open(&run.absolute)
            && Scenario::built_in(stored.scenario()).is_err()
        {
            self.folder.resolve(&format!("{field}: its scenario"), stored.scenario())?;
        }
        Ok(())
    }

    /// A bot or an eval's folder, as it is to be passed on.
    pub(super) fn entrant(&self, field: &str, name: &str) -> anyhow::Result<String> {
        if name.parse::<Player>().is_err() && !name.starts_with("exec:") {
            let run = self.folder.resolve(field, name)?;
            if run.absolute.exists() {
                return self.run_folder(field, &run).map(|()| run.relative);
            }
            self.bot(&format!("{field}: there is no such folder, and no such bot"), name)?;
        }
        self.bot(field, name).map(|()| name.to_owned())
    }
}
