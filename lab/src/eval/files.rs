//! The names of the files in an evaluation's output folder, and how the small ones are read and
//! written.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use quaff_protocol::{MemoryLimit, Seed};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::plan::{FORMAT, Plan};
use super::summary::Timing;
use crate::error::{Error, InFile};

pub(super) const PLAN: &str = "run.json";
pub(super) const ROWS: &str = "games.jsonl";
/// The rows past the end of the range, after a longer run was given up.
pub(super) const SET_ASIDE: &str = "set-aside.jsonl";
/// A folder with the rows and recordings of games that are being played again.
pub(super) const RETRIED: &str = ".retried";
pub(super) const TABLE: &str = "games.csv";
pub(super) const SUMMARY: &str = "summary.json";
pub(super) const TIMING: &str = "timing.json";
pub(super) const REPORT: &str = "report.html";
pub(super) const RECORDINGS: &str = "recordings";
pub(super) const REPLAYS: &str = "replays";
/// All that a run writes, apart from its plan.
pub(super) const RESULTS: [&str; 8] =
    [ROWS, SET_ASIDE, TABLE, SUMMARY, TIMING, REPORT, RECORDINGS, REPLAYS];

pub(crate) fn unusable(folder: &Path, cause: impl Display) -> Error {
    Error::input(format_args!("cannot use {}: {cause}", folder.display()))
}

pub(super) fn read_plan(folder: &Path) -> Result<Plan, Error> {
    let path = folder.join(PLAN);
    if let Some(cause) = why_no_run(folder) {
        let folder = folder.display();
        return Err(Error::input(format_args!("{folder} is not a run of `quaff eval`: {cause}")));
    }
    let json: Value = read_json(&path).in_file(&path)?;
    if json["format"].is_null() {
        return Err(unusable(folder, format_args!("its {PLAN} is not from an evaluation")));
    }
    if json["format"] != FORMAT {
        let cause = format_args!(
            "its {PLAN} has format {}, and this release reads {FORMAT}",
            json["format"]
        );
        return Err(unusable(folder, cause));
    }
    serde_json::from_value(json).in_file(&path)
}

/// `None` also if the system will not say, since reading the plan then tells why.
fn why_no_run(folder: &Path) -> Option<String> {
    if !folder.try_exists().ok()? {
        Some(format!("expected a folder with a {PLAN}, and found nothing"))
    } else if !folder.is_dir() {
        Some(format!("expected a folder with a {PLAN}, and found a file"))
    } else {
        (!folder.join(PLAN).try_exists().ok()?).then(|| format!("it has no {PLAN}"))
    }
}

/// The timing of the runs in this folder that reached their end.
pub(super) fn read_timing(folder: &Path) -> Timing {
    read_json(&folder.join(TIMING)).unwrap_or_default()
}

/// Parses a file, unless it is too large to be one that a run wrote.
pub(crate) fn read_json<T: DeserializeOwned>(path: &Path) -> io::Result<T> {
    Ok(serde_json::from_str(&MemoryLimit::STORED.read_json(File::open(path)?)?)?)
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

pub(crate) fn remove_if_there(file: &Path) -> Result<(), Error> {
    if file.exists() { fs::remove_file(file).in_file(file) } else { Ok(()) }
}

pub(crate) fn write_json(path: &Path, value: &impl Serialize) -> Result<(), Error> {
    write_whole(path, |out| {
        serde_json::to_writer_pretty(&mut *out, value)?;
        writeln!(out)
    })
}

/// Replaces a file only once the new one is whole.
pub(crate) fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> Result<(), Error> {
    let draft = path.with_added_extension("draft");
    let mut out = BufWriter::new(File::create(&draft).in_file(path)?);
    write(&mut out).and_then(|()| out.flush()).in_file(path)?;
    drop(out);
    fs::rename(draft, path).in_file(path)
}
