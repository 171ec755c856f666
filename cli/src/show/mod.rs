//! `quaff show`: one step of a recording, with the bot's answer to it.

mod answer;
mod seek;

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use quaff_protocol::Observation;
use quaff_viewer::{Opening, RecordingFiles};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::parent::Parent;
use crate::{Format, Status, moment, print_json, view};
use seek::{Found, Sequel};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A recording, plain or gzipped
    file: PathBuf,
    /// The observation after N actions, as in an autopsy's `step` [default: the last]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    step: Option<u32>,
    /// Also write the viewer's page, which opens at that step
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    parent: Parent,
}

pub(crate) fn run(options: &Options, out: &mut dyn Write) -> anyhow::Result<Status> {
    let name = || options.file.display().to_string();
    let found = read(&options.file, options.step).with_context(name)?;
    let seen = Observation::deserialize(&found.observation).with_context(|| {
        format!("{}: the observation of step {} is damaged", name(), found.step)
    })?;
    if let Some(target) = &options.html {
        let mut opening = Opening::default();
        opening.step = Some(found.step);
        ensure!(options.file.is_file(), "--html needs a regular file, and {} is none", name());
        let files = RecordingFiles::new(std::slice::from_ref(&options.file))?;
        view::write_page(&files, &opening, target)?;
    }
    options.parent.report(|| as_json(&found));
    if options.format.json {
        return print_json(out, &as_json(&found));
    }
    moment::tell(found.step, &seen, out)?;
    writeln!(out)?;
    answer::tell(&found.sequel, &seen, out)?;
    if let Some(target) = &options.html {
        writeln!(out, "Wrote {}", target.display())?;
    }
    Ok(Status::Fine)
}

fn read(path: &Path, step: Option<u32>) -> anyhow::Result<Found> {
    ensure!(
        !path.is_dir(),
        "it is a folder; give one recording, such as DIR/recordings/17.jsonl.gz"
    );
    seek::seek(File::open(path)?, step)
}

fn as_json(Found { step, observation, sequel }: &Found) -> Value {
    let line = if let Sequel::Step(line) = sequel { line } else { &Value::Null };
    json!({
        "step": step, "observation": observation, "action": line["action"],
        "action_step": line["step"], "note": line["note"], "counters": line["counters"],
        "marks": line["marks"],
    })
}
