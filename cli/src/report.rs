//! How a subcommand reports: as text or as JSON, and with an exit status.

use std::io::Write;

#[derive(clap::Args)]
pub(crate) struct Format {
    /// Report as JSON
    #[arg(long)]
    pub(crate) json: bool,
}

/// The exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Fine = 0,
    CheckFailed = 1,
    BadInput = 2,
}

pub(crate) fn print_json(
    out: &mut dyn Write,
    report: &serde_json::Value,
) -> anyhow::Result<Status> {
    writeln!(out, "{report:#}")?;
    Ok(Status::Fine)
}
