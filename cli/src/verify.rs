//! `quaff verify`: plays recordings again, and reports on each.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use quaff_session::{Verified, VerifyError, verify};
use serde_json::{Value, json};

use crate::{Format, Status, output, print_json};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Recordings, plain or gzipped
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    format: Format,
}

pub(crate) fn run(options: &Options, out: &mut dyn Write) -> anyhow::Result<Status> {
    let mut worst = Status::Fine;
    let mut reports = Vec::new();
    for path in &options.files {
        let result = File::open(path).map_err(VerifyError::from).and_then(verify);
        let (status, message) = (status_of(&result), describe(&result));
        worst = worst.max(status);
        // Each file gets one line, whatever its name and its fields hold.
        let line = format!("{}: {message}", path.display()).replace('\n', "\\n");
        if status == Status::BadInput {
            writeln!(output::stderr(), "error: {line}")?;
        } else if !options.format.json {
            writeln!(out, "{line}")?;
        }
        reports.push(report(path, &result, &message));
    }
    if options.format.json {
        print_json(out, &json!({ "ok": worst == Status::Fine, "files": reports }))?;
    }
    Ok(worst)
}

fn status_of(result: &Result<Verified, VerifyError>) -> Status {
    match result {
        Ok(_) => Status::Fine,
        Err(VerifyError::Mismatch(_) | VerifyError::Damaged { .. }) => Status::CheckFailed,
        Err(_) => Status::BadInput,
    }
}

fn describe(result: &Result<Verified, VerifyError>) -> String {
    let finding = finding(result);
    match result.as_ref().ok().and_then(|verified| verified.other_revision) {
        Some(revision) => format!(
            "{finding}; the steps of revision {revision} are intact but were not played again, \
             as this release has another revision of their rules"
        ),
        None => finding,
    }
}

fn finding(result: &Result<Verified, VerifyError>) -> String {
    match result {
        Ok(Verified { steps, cut_off: true, .. }) => {
            format!("ok up to step {steps}, where the file is cut off")
        }
        Ok(Verified { steps, outcome: Some(outcome), .. }) => {
            format!("ok, {steps} steps, {} ({})", outcome.ending, outcome.cause)
        }
        Ok(Verified { steps, .. }) => format!("ok, {steps} steps of a game that had not ended"),
        Err(error) if status_of(result) == Status::CheckFailed => format!("FAILED: {error}"),
        Err(error) => error.to_string(),
    }
}

fn report(path: &Path, result: &Result<Verified, VerifyError>, message: &str) -> Value {
    let mut report = match result {
        Ok(Verified { steps, cut_off, outcome, other_revision, .. }) => {
            json!({ "steps": steps, "cut_off": cut_off, "outcome": outcome, "other_revision": other_revision })
        }
        Err(VerifyError::Mismatch(mismatch)) => {
            json!({ "step": mismatch.step, "line": mismatch.line, "field": mismatch.field })
        }
        Err(_) => json!({}),
    };
    report["file"] = json!(path.display().to_string());
    report["ok"] = json!(result.is_ok());
    report["message"] = json!(message);
    report
}
