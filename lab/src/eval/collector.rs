//! Takes the rows of a run in order, for its summary and its output folder.

use super::folder::Folder;
use super::plan::Plan;
use super::row::Row;
use super::summary::{Summary, Timing};
use super::tally::Tally;
use crate::error::Error;
use crate::text::{printable, quoted};

pub(super) struct Collector {
    plan: Plan,
    tally: Tally,
    folder: Option<Folder>,
    pub(super) timing: Timing,
    /// How many games are taken over from an earlier run.
    pub(super) resumed: u64,
    /// Why the run was given up before it replaced the one in the folder.
    failed_start: Option<String>,
}

impl Collector {
    /// Begins with the games that the folder holds.
    pub(super) fn new(plan: Plan, folder: Option<Folder>) -> Result<Self, Error> {
        let (mut tally, mut timing) = (Tally::default(), Timing::default());
        if let Some(folder) = &folder {
            folder.for_each_row(|row| tally.add(row))?;
            timing = folder.timing();
        }
        Ok(Self { plan, resumed: tally.games(), tally, folder, timing, failed_start: None })
    }

    /// How many rows it has.
    pub(super) fn games(&self) -> u64 {
        self.tally.games()
    }

    /// The seeds that it has no row of yet.
    pub(super) fn due(&self) -> impl Iterator<Item = u64> + Send + use<> {
        self.plan.games().skip(self.games() as usize)
    }

    /// Removes the run that is to be replaced. It must be called before a recording is saved.
    pub(super) fn make_room(&mut self) -> Result<(), Error> {
        self.folder.as_mut().map_or(Ok(()), Folder::make_room)
    }

    /// The same, unless the first game to end shows that the bot does not start.
    pub(super) fn make_room_for(&mut self, row: &Row, failed_to_start: bool) -> Result<(), Error> {
        if let Some(folder) = self.folder.as_ref().filter(|folder| folder.holds_replaced_run())
            && failed_to_start
        {
            let (folder, cause) = (folder.path().display(), &row.cause);
            let stderr = quoted(row.stderr.as_deref().unwrap_or_default());
            self.failed_start.get_or_insert_with(|| {
                format!("the bot did not start, so the run in {folder} is kept: {cause}\n{stderr}")
            });
        }
        match &self.failed_start {
            Some(cause) => Err(Error::input(printable(cause.trim_end()))),
            None => self.make_room(),
        }
    }

    /// Adds the next row, of a game that took so long.
    pub(super) fn add(&mut self, row: Row, seconds: f64) -> Result<(), Error> {
        self.timing.add(row.steps.into(), seconds);
        if let Some(folder) = &mut self.folder {
            folder.append(&row)?;
        }
        self.tally.add(row);
        Ok(())
    }

    pub(super) fn close(&mut self) -> Result<Summary, Error> {
        self.make_room()?;
        let mut summary = self.tally.summary(&self.plan);
        if let Some(folder) = &mut self.folder {
            folder.finish(&self.tally, &summary, self.timing)?;
        }
        (summary.timing, summary.resumed) = (Some(self.timing), self.resumed);
        Ok(summary)
    }
}
