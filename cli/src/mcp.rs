//! `quaff mcp`.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;

use anyhow::Context;
use quaff_mcp::Viewing;

use crate::Status;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The model reads and writes files only under this folder
    #[arg(long, value_name = "DIR", default_value = ".")]
    dir: PathBuf,
    /// Let the model run exec: bots, and so any shell command, with your rights
    #[arg(long)]
    allow_exec: bool,
    /// The most games that are open at once
    #[arg(long, value_name = "N", default_value_t = quaff_mcp::Options::DEFAULT_MAX_GAMES)]
    max_games: NonZero<usize>,
    /// Open each of the model's games in the browser
    #[arg(long)]
    watch: bool,
    /// Serve no page for watching
    #[arg(long, conflicts_with = "watch")]
    no_viewer: bool,
}

/// `command` starts this command again. Default: the running program.
pub(crate) fn run(given: &Options, command: Option<Vec<OsString>>) -> anyhow::Result<Status> {
    let own = || std::env::current_exe().map(|program| vec![program.into()]);
    let command = command.map_or_else(own, Ok).context("cannot find quaff's own program")?;
    let mut options = quaff_mcp::Options::new(command);
    (options.dir, options.allow_exec) = (given.dir.clone(), given.allow_exec);
    options.max_games = given.max_games;
    options.viewing = match (given.watch, given.no_viewer) {
        (true, _) => Viewing::Opened,
        (_, true) => Viewing::Off,
        _ => Viewing::OnRequest,
    };
    quaff_mcp::serve(&options).map(|()| Status::Fine)
}
