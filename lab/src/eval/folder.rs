//! An evaluation's output folder.
//!
//! `games.jsonl` grows by a row for each game, in order of seed, and so is also the record of how
//! far a run has come. A recording is written before its row. All else is made at the end.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use quaff_protocol::Seed;
use serde_json::Value;

use super::files::{
    PLAN, RECORDINGS, REPLAYS, REPORT, RESULTS, ROWS, SET_ASIDE, SUMMARY, TABLE, TIMING, read_plan,
    read_timing, remove_if_there, unusable, write_json, write_whole,
};
use super::fingerprint::{Fingerprint, Stamps};
use super::folder_lock::FolderLock;
use super::plan::Plan;
use super::replays::write_replays;
use super::resume::resume;
use super::row::Row;
use super::row_file::{RowWriter, rows_in_order, truncate};
use super::summary::{Summary, Timing};
use super::table::write_table;
use super::tally::Tally;
use super::{report, retry};
use crate::error::{Error, InFile};

/// How often the bot's data files are looked at during a run, which may be killed at any time.
const WATCH_PERIOD: Duration = Duration::from_millis(100);

/// What is done with a run that is in the folder already.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Earlier {
    Continue,
    /// Even if the bot's files have changed.
    ContinueWithAnyFiles,
    /// Its games stay until [`Folder::make_room`].
    Replace,
}

pub(super) struct Folder {
    path: PathBuf,
    plan: Plan,
    /// Whether it still holds the games of a run that this one is to replace.
    holds_replaced_run: bool,
    /// Opened for the first new row.
    rows: Option<RowWriter>,
    /// The bot's data files as they were before it ran, and when they were last looked at.
    stamps: Stamps,
    watched: Option<Instant>,
    _lock: FolderLock,
}

impl Folder {
    pub(super) fn open(path: &Path, plan: &Plan, choice: Earlier) -> Result<Self, Error> {
        let fresh = choice == Earlier::Replace;
        fs::create_dir_all(path).in_file(path)?;
        let is_a_run = path.join(PLAN).exists();
        let is_used = |name: &&str| fs::metadata(path.join(name)).is_ok_and(|file| file.len() > 0);
        if let Some(name) = RESULTS.into_iter().find(is_used).filter(|_| !is_a_run) {
            return Err(unusable(path, format_args!("its {name} is not from an evaluation")));
        }
        let lock = FolderLock::take(path)?;
        let earlier = match is_a_run.then(|| read_plan(path)).transpose() {
            // That of a later release is never replaced.
            Err(error) if !fresh || holds_json(&path.join(PLAN)) => return Err(error),
            earlier => earlier.ok().flatten(),
        };
        let has_games = [ROWS, SET_ASIDE].iter().any(is_used);
        let mut folder = Self {
            path: path.to_owned(),
            plan: plan.clone(),
            holds_replaced_run: fresh && has_games,
            rows: None,
            stamps: plan.fingerprint.as_ref().map(Fingerprint::stamps).unwrap_or_default(),
            watched: None,
            _lock: lock,
        };
        match earlier {
            _ if folder.holds_replaced_run => return Ok(folder),
            Some(earlier) if has_games => {
                resume(path, &earlier, plan, choice == Earlier::ContinueWithAnyFiles)?;
                match &mut folder.plan.fingerprint {
                    Some(own) => own.keep_data_of(earlier.fingerprint.as_ref()),
                    none => *none = earlier.fingerprint,
                }
            }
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

    /// The seeds of the games that the bot forfeited, and their number. The rows must not change
    /// while those are read.
    pub(super) fn forfeited(
        &self,
    ) -> Result<(impl Iterator<Item = u64> + Send + use<>, u64), Error> {
        let mut count = 0;
        self.for_each_row(|row| count += usize::from(row.is_forfeited()))?;
        let rows = rows_in_order(&self.path.join(ROWS), self.plan.games())?.map_while(Result::ok);
        Ok((rows.filter(Row::is_forfeited).map(|row| row.seed.0).take(count), count as u64))
    }

    /// Those with these seeds, by seed.
    fn rows_of<'a>(
        &self,
        seeds: impl Iterator<Item = &'a Seed>,
    ) -> Result<BTreeMap<u64, Row>, Error> {
        let seeds = BTreeSet::from_iter(seeds.map(|seed| seed.0));
        let rows = rows_in_order(&self.path.join(ROWS), self.plan.games())?;
        let wanted =
            rows.filter(|row| row.as_ref().map_or(true, |row| seeds.contains(&row.seed.0)));
        wanted.take(seeds.len()).map(|row| row.map(|row| (row.seed.0, row))).collect()
    }

    /// A data file that changes while the bot runs is taken to be written by it, and so to be no
    /// part of it.
    fn forget_written_files(&mut self) -> Result<(), Error> {
        self.watched = Some(Instant::now());
        let fingerprint = self.plan.fingerprint.as_mut();
        let has_shrunk = fingerprint.is_some_and(|it| it.forget_written(&self.stamps));
        if has_shrunk { self.write_plan() } else { Ok(()) }
    }

    /// The timing of the games that it holds.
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
        if self.watched.is_none_or(|watched| watched.elapsed() >= WATCH_PERIOD) {
            self.forget_written_files()?;
        }
        let rows = match &mut self.rows {
            Some(rows) => rows,
            none => none.insert(RowWriter::open(&self.path.join(ROWS))?),
        };
        rows.append(row)
    }

    /// Writes the files that sum the run up.
    pub(super) fn finish(
        &mut self,
        tally: &Tally,
        summary: &Summary,
        timing: Timing,
    ) -> Result<(), Error> {
        self.forget_written_files()?;
        write_json(&self.path.join(TIMING), &timing)?;
        write_json(&self.path.join(SUMMARY), summary)?;
        write_table(&self.path, summary)?;
        self.remove_numbered(REPLAYS, ".html")?;
        let groups = report::shown_groups(summary);
        let replays = write_replays(&self.path, &self.plan, tally.worst_losses(), &groups)?;
        let grouped = self.rows_of(groups.iter().flat_map(|group| &group.seeds))?;
        let games = report::Games { plan: &self.plan, replays: &replays, grouped: &grouped };
        let page = report::render(tally, summary, &games)?;
        write_whole(&self.path.join(REPORT), |out| out.write_all(page.as_bytes()))
    }
}

fn holds_json(path: &Path) -> bool {
    super::files::read_json::<Value>(path).is_ok()
}
