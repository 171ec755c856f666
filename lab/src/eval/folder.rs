//! An evaluation's output folder.
//!
//! `games.jsonl` grows by a row for each game, in order of seed, and so is also the record of how
//! far a run has come. A recording is written before its row. All else is made at the end.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use quaff_protocol::Seed;
use serde::Serialize;
use serde_json::Value;

use super::plan::FORMAT;
use super::tally::LISTED;
use super::{Plan, Row, Summary, Tally, Timing, page};
use crate::error::{Error, InFile};
use crate::text::cell;

const PLAN: &str = "run.json";
const ROWS: &str = "games.jsonl";
const TABLE: &str = "games.csv";
const SUMMARY: &str = "summary.json";
const TIMING: &str = "timing.json";
const REPORT: &str = "report.html";
const RECORDINGS: &str = "recordings";
const REPLAYS: &str = "replays";

pub(super) struct Folder {
    path: PathBuf,
    /// Locked, so that two runs cannot share the folder.
    rows: File,
}

impl Folder {
    /// `found` is given the rows of the run that is continued.
    pub(super) fn open(
        path: &Path,
        plan: &Plan,
        fresh: bool,
        found: impl FnMut(Row),
    ) -> Result<Self, Error> {
        fs::create_dir_all(path).in_file(path)?;
        let is_a_run = path.join(PLAN).exists();
        let is_used = |name: &&str| fs::metadata(path.join(name)).is_ok_and(|file| file.len() > 0);
        let names = [ROWS, TABLE, SUMMARY, TIMING, REPORT, RECORDINGS, REPLAYS];
        if let Some(name) = names.into_iter().find(is_used).filter(|_| !is_a_run) {
            return Err(refusal(path, format_args!("its {name} is not from an evaluation")));
        }
        let file = path.join(ROWS);
        let rows = File::options().append(true).create(true).open(&file).in_file(&file)?;
        // A file system without locks is used all the same.
        if let Err(TryLockError::WouldBlock) = rows.try_lock() {
            return Err(refusal(path, "another run is writing there"));
        }
        let folder = Self { path: path.to_owned(), rows };
        if is_a_run {
            // A run that got nowhere, as with a mistyped command, has nothing to lose.
            let is_replaced = fresh || !is_used(&ROWS);
            match read_plan(path) {
                Ok(earlier) if !is_replaced => folder.resume(&earlier, plan, found)?,
                // That of a later release is never replaced.
                Err(error) if !fresh || holds_json(&path.join(PLAN)) => return Err(error),
                _ => folder.clear()?,
            }
        }
        write_json(&path.join(PLAN), plan)?;
        fs::create_dir_all(path.join(RECORDINGS)).in_file(path)?;
        Ok(folder)
    }

    fn resume(&self, earlier: &Plan, plan: &Plan, mut found: impl FnMut(Row)) -> Result<(), Error> {
        let (was, is) = (earlier.seeds.range(), plan.seeds.range());
        let is_extended = was.start == is.start && was.end <= is.end;
        if let Some(difference) =
            earlier.difference(plan, if is_extended { &["seeds"] } else { &[] })
        {
            let advice = "choose another folder, or give --fresh to replace it";
            return Err(refusal(
                &self.path,
                format_args!("it holds another run: {difference}; {advice}"),
            ));
        }
        let mut rows = Rows::open(&self.path)?;
        let mut due = plan.games();
        while let Some(row) = rows.next()? {
            if due.next() != Some(row.seed.0) {
                return Err(rows.damage(format_args!("seed {} is out of place", row.seed)));
            }
            found(row);
        }
        self.rows.set_len(rows.whole_bytes).in_file(&rows.path)
    }

    /// Removes what a run wrote, and nothing that its user added.
    fn clear(&self) -> Result<(), Error> {
        self.rows.set_len(0).in_file(&self.path)?;
        let whole = [TABLE, SUMMARY, TIMING, REPORT].map(|name| self.path.join(name));
        whole
            .iter()
            .filter(|file| file.exists())
            .try_for_each(|file| fs::remove_file(file).in_file(file))?;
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
        let mut line = serde_json::to_vec(row).in_file(&self.path)?;
        line.push(b'\n');
        self.rows.write_all(&line).in_file(&self.path)
    }

    pub(super) fn finish(
        &self,
        plan: &Plan,
        tally: &Tally,
        summary: &Summary,
        timing: Timing,
    ) -> Result<(), Error> {
        write_json(&self.path.join(TIMING), &timing)?;
        write_json(&self.path.join(SUMMARY), summary)?;
        self.write_table(summary)?;
        self.remove_numbered(REPLAYS, ".html")?;
        let recorded = tally.worst.iter().filter(|row| row.recording.is_some()).take(LISTED);
        let replays = recorded.map(|row| Ok((row.seed, self.write_replay(plan, row)?)));
        let replays = replays.collect::<Result<Vec<_>, Error>>()?;
        let report = page::Report { plan, tally, summary, replays: &replays };
        write_whole(&self.path.join(REPORT), |out| write!(out, "{report}"))
    }

    /// Gives the page's path from the folder, unless the recording has been deleted.
    fn write_replay(&self, plan: &Plan, row: &Row) -> Result<Option<String>, Error> {
        let Ok(recording) = fs::read(self.path.join(recording_name(row.seed))) else {
            return Ok(None);
        };
        let title = format!("{} on {}, seed {}", plan.bot, plan.setup.scenario, row.seed);
        let Ok(page) = quaff_viewer::export(&title, &recording) else { return Ok(None) };
        let name = format!("{REPLAYS}/{}.html", row.seed);
        fs::create_dir_all(self.path.join(REPLAYS)).in_file(&self.path)?;
        write_whole(&self.path.join(&name), |out| out.write_all(page.as_bytes()))?;
        Ok(Some(name))
    }

    fn write_table(&self, summary: &Summary) -> Result<(), Error> {
        const COLUMNS: [&str; 11] = [
            "seed",
            "outcome",
            "cause",
            "depth",
            "score",
            "turns",
            "steps",
            "refused",
            "recording",
            "game_seed",
            "stderr",
        ];
        let mut rows = Rows::open(&self.path)?;
        write_whole(&self.path.join(TABLE), |out| {
            let mut table = csv::Writer::from_writer(out);
            let counters = summary.counters.keys().map(|name| cell(&format!("counters.{name}")));
            table.write_record(COLUMNS.map(String::from).into_iter().chain(counters))?;
            while let Some(row) = rows.next().map_err(io::Error::other)? {
                let row = serde_json::to_value(row)?;
                let counters = summary.counters.keys().map(|name| &row["counters"][name]);
                let values = COLUMNS.iter().map(|column| &row[column]).chain(counters);
                table.write_record(values.map(|value| match value {
                    Value::Null => String::new(),
                    Value::String(text) => cell(text),
                    number => number.to_string(),
                }))?;
            }
            table.flush()
        })
    }
}

fn holds_json(path: &Path) -> bool {
    fs::read(path).is_ok_and(|bytes| serde_json::from_slice::<Value>(&bytes).is_ok())
}

fn refusal(folder: &Path, cause: impl std::fmt::Display) -> Error {
    Error::input(format_args!("cannot use {}: {cause}", folder.display()))
}

/// Reads `games.jsonl`. A last line that was cut off is taken for not written.
pub(super) struct Rows {
    path: PathBuf,
    input: BufReader<File>,
    line: u64,
    whole_bytes: u64,
}

impl Rows {
    pub(super) fn open(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(ROWS);
        let input = BufReader::new(File::open(&path).in_file(&path)?);
        Ok(Self { path, input, line: 0, whole_bytes: 0 })
    }

    pub(super) fn next(&mut self) -> Result<Option<Row>, Error> {
        let mut line = Vec::new();
        self.input.read_until(b'\n', &mut line).in_file(&self.path)?;
        if !line.ends_with(b"\n") {
            return Ok(None);
        }
        self.line += 1;
        self.whole_bytes += line.len() as u64;
        serde_json::from_slice(&line).map(Some).map_err(|cause| self.damage(cause))
    }

    pub(super) fn damage(&self, cause: impl std::fmt::Display) -> Error {
        Error::input(format_args!("{}: row {} is damaged: {cause}", self.path.display(), self.line))
    }
}

pub(super) fn read_plan(folder: &Path) -> Result<Plan, Error> {
    let path = folder.join(PLAN);
    let json: Value = serde_json::from_slice(&fs::read(&path).in_file(&path)?).in_file(&path)?;
    if json["format"] != FORMAT {
        let cause = format_args!(
            "its {PLAN} has format {}, and this release reads {FORMAT}",
            json["format"]
        );
        return Err(refusal(folder, cause));
    }
    serde_json::from_value(json).in_file(&path)
}

/// Of the runs in this folder that reached their end.
pub(super) fn read_timing(folder: &Path) -> Timing {
    let bytes = fs::read(folder.join(TIMING)).unwrap_or_default();
    serde_json::from_slice(&bytes).unwrap_or_default()
}

pub(super) fn recording_name(seed: Seed) -> String {
    format!("{RECORDINGS}/{seed}.jsonl.gz")
}

/// Gives its path from the folder.
pub(super) fn save_recording(folder: &Path, seed: Seed, bytes: &[u8]) -> Result<String, Error> {
    let name = recording_name(seed);
    let path = folder.join(&name);
    fs::write(&path, bytes).in_file(&path)?;
    Ok(name)
}

fn write_json(path: &Path, value: &impl Serialize) -> Result<(), Error> {
    write_whole(path, |out| {
        serde_json::to_writer_pretty(&mut *out, value)?;
        writeln!(out)
    })
}

/// Replaces a file only once the new one is whole.
fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    let draft = path.with_added_extension("draft");
    let mut out = BufWriter::new(File::create(&draft).in_file(path)?);
    write(&mut out).and_then(|()| out.flush()).in_file(path)?;
    drop(out);
    fs::rename(draft, path).in_file(path)
}
