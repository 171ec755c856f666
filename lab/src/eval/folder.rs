//! An evaluation's output folder.
//!
//! `games.jsonl` grows by a row for each game, in order of seed, and so is also the record of how
//! far a run has come. A recording is written before its row. All else is made at the end.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use quaff_protocol::Seed;
use serde_json::Value;

use super::files::{
    PLAN, RECORDINGS, REPLAYS, REPORT, ROWS, SET_ASIDE, SUMMARY, TABLE, TIMING, read_plan,
    read_timing, recording_name, remove_if_there, unusable, write_json, write_whole,
};
use super::folder_lock::FolderLock;
use super::plan::Plan;
use super::resume::resume;
use super::row::Row;
use super::row_file::{RowWriter, rows_in_order, truncate};
use super::summary::{Summary, Timing};
use super::table::write_table;
use super::tally::{LISTED, Tally};
use super::{report, retry};
use crate::error::{Error, InFile};

pub(super) struct Folder {
    path: PathBuf,
    plan: Plan,
    /// Whether it still holds the games of a run that this one is to replace.
    holds_replaced_run: bool,
    /// Opened for the first new row.
    rows: Option<RowWriter>,
    _lock: FolderLock,
}

impl Folder {
    /// With `fresh`, the games that the folder holds stay until [`make_room`](Self::make_room).
    pub(super) fn open(path: &Path, plan: &Plan, fresh: bool) -> Result<Self, Error> {
        fs::create_dir_all(path).in_file(path)?;
        let is_a_run = path.join(PLAN).exists();
        let is_used = |name: &&str| fs::metadata(path.join(name)).is_ok_and(|file| file.len() > 0);
        let names = [ROWS, SET_ASIDE, TABLE, SUMMARY, TIMING, REPORT, RECORDINGS, REPLAYS];
        if let Some(name) = names.into_iter().find(is_used).filter(|_| !is_a_run) {
            return Err(unusable(path, format_args!("its {name} is not from an evaluation")));
        }
        let lock = FolderLock::take(path)?;
        let earlier = match is_a_run.then(|| read_plan(path)).transpose() {
            // That of a later release is never replaced.
            Err(error) if !fresh || holds_json(&path.join(PLAN)) => return Err(error),
            earlier => earlier.ok().flatten(),
        };
        let has_games = [ROWS, SET_ASIDE].iter().any(is_used);
        let folder = Self {
            path: path.to_owned(),
            plan: plan.clone(),
            holds_replaced_run: fresh && has_games,
            rows: None,
            _lock: lock,
        };
        match earlier {
            _ if folder.holds_replaced_run => return Ok(folder),
            Some(earlier) if has_games => resume(path, &earlier, plan)?,
            // A run that got nowhere, as with a mistyped command, has nothing to lose.
            _ => folder.clear()?,
        }
        folder.write_plan()?;
        Ok(folder)
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn holds_replaced_run(&self) -> bool {
        self.holds_replaced_run
    }

    /// Removes the run that is to be replaced, if it is still there.
    pub(super) fn make_room(&mut self) -> Result<(), Error> {
        if self.holds_replaced_run {
            self.clear()?;
            self.write_plan()?;
            self.holds_replaced_run = false;
        }
        Ok(())
    }

    /// Goes through the games of this run that the folder holds.
    pub(super) fn for_each_row(&self, mut visit: impl FnMut(Row)) -> Result<(), Error> {
        if self.holds_replaced_run {
            return Ok(());
        }
        rows_in_order(&self.path.join(ROWS), self.plan.games())?
            .try_for_each(|row| row.map(&mut visit))
    }

    /// The timing of those games.
    pub(super) fn timing(&self) -> Timing {
        if self.holds_replaced_run { Timing::default() } else { read_timing(&self.path) }
    }

    fn write_plan(&self) -> Result<(), Error> {
        write_json(&self.path.join(PLAN), &self.plan)?;
        fs::create_dir_all(self.path.join(RECORDINGS)).in_file(&self.path)
    }

    /// Removes what a run wrote, and nothing that its user added.
    fn clear(&self) -> Result<(), Error> {
        for name in [SET_ASIDE, TABLE, SUMMARY, TIMING, REPORT] {
            remove_if_there(&self.path.join(name))?;
        }
        retry::discard(&self.path)?;
        truncate(&self.path.join(ROWS), 0)?;
        self.remove_numbered(RECORDINGS, ".jsonl.gz")?;
        self.remove_numbered(REPLAYS, ".html")
    }

    fn remove_numbered(&self, folder: &str, extension: &str) -> Result<(), Error> {
        for entry in fs::read_dir(self.path.join(folder)).into_iter().flatten().flatten() {
            let name = entry.file_name();
            let stem = name.to_str().and_then(|name| name.strip_suffix(extension));
            if stem.is_some_and(|stem| stem.parse::<Seed>().is_ok()) {
                fs::remove_file(entry.path()).in_file(&entry.path())?;
            }
        }
        Ok(())
    }

    pub(super) fn append(&mut self, row: &Row) -> Result<(), Error> {
        let rows = match &mut self.rows {
            Some(rows) => rows,
            none => none.insert(RowWriter::open(&self.path.join(ROWS))?),
        };
        rows.append(row)
    }

    /// Writes the files that sum the run up.
    pub(super) fn finish(
        &self,
        tally: &Tally,
        summary: &Summary,
        timing: Timing,
    ) -> Result<(), Error> {
        write_json(&self.path.join(TIMING), &timing)?;
        write_json(&self.path.join(SUMMARY), summary)?;
        write_table(&self.path, summary)?;
        self.remove_numbered(REPLAYS, ".html")?;
        let mut replays = Vec::new();
        for row in tally.worst_losses().iter().filter(|row| row.recording.is_some()).take(LISTED) {
            replays.extend(self.write_replay(row)?.map(|page| (row.seed, page)));
        }
        let page = report::render(&self.plan, tally, summary, &replays)?;
        write_whole(&self.path.join(REPORT), |out| out.write_all(page.as_bytes()))
    }

    /// Gives the page's path from the folder, unless the recording has been deleted.
    fn write_replay(&self, row: &Row) -> Result<Option<String>, Error> {
        let Ok(recording) = fs::read(self.path.join(recording_name(row.seed))) else {
            return Ok(None);
        };
        let title = format!("{} on {}, seed {}", self.plan.bot, self.plan.setup.scenario, row.seed);
        let Ok(page) = quaff_viewer::export(&title, &recording) else { return Ok(None) };
        let name = format!("{REPLAYS}/{}.html", row.seed);
        fs::create_dir_all(self.path.join(REPLAYS)).in_file(&self.path)?;
        write_whole(&self.path.join(&name), |out| out.write_all(page.as_bytes()))?;
        Ok(Some(name))
    }
}

fn holds_json(path: &Path) -> bool {
    super::files::read_json::<Value>(path).is_ok()
}
