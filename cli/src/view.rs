//! The commands that show games in a browser.

mod watch;

use std::io::Write;
use std::net::ToSocketAddrs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use quaff_server::{Config, Pages, Server};
use quaff_viewer::{Autopsy, Opening, Shelf};
use serde_json::json;

pub(crate) use watch::Watch;

use crate::play::Draft;
use crate::{Format, Status};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Replay recordings in the browser, or play by hand
    View(Options),
}

#[derive(clap::Args)]
pub(crate) struct Options {
    /// One recording; two, to see side by side; or folders and the output of `eval`, to list.
    /// With none, play by hand
    #[arg(value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// Open at this step
    #[arg(long, value_name = "N", requires = "paths")]
    step: Option<u32>,
    /// Show the alternatives in this output of `quaff autopsy --json`
    #[arg(long, value_name = "FILE", requires = "paths")]
    autopsy: Option<PathBuf>,
    /// Write one self-contained page, and serve nothing
    #[arg(long, value_name = "FILE.html", requires = "paths", conflicts_with = "listen")]
    export: Option<PathBuf>,
    /// The address to listen on; off loopback, the page's address holds a fresh access token
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:0")]
    listen: String,
    /// Only print the page's address
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    format: Format,
}

/// The page of `quaff serve`.
pub(crate) fn pages() -> Pages {
    quaff_viewer::live_pages(|| {})
}

pub(crate) fn run(Command::View(options): &Command, out: &mut dyn Write) -> anyhow::Result<Status> {
    let shelf = Shelf::new(&options.paths)?;
    if let Some(path) = options.paths.first().filter(|_| shelf.is_empty()) {
        bail!("{} holds no recordings (*.jsonl or *.gz) and no output of eval", path.display());
    }
    let opening = opening(options, &shelf)?;
    match &options.export {
        Some(target) => export(options, &shelf, &opening, target, out),
        None => serve(options, shelf, &opening, out),
    }
}

fn opening(options: &Options, shelf: &Shelf) -> anyhow::Result<Opening> {
    let flags = [
        ("--step", options.step.is_some()),
        ("--autopsy", options.autopsy.is_some()),
        ("--export", options.export.is_some()),
    ];
    for (flag, given) in flags {
        ensure!(!given || !shelf.shown().is_empty(), "{flag} needs one or two files, not a list");
    }
    let mut opening = Opening::default();
    opening.step = options.step;
    if let Some(path) = &options.autopsy {
        let game = shelf.open(shelf.shown()[0])?;
        let read = || anyhow::Ok(Autopsy::read(&std::fs::read(path)?, &game)?);
        opening.autopsy = Some(read().with_context(|| format!("cannot use {}", path.display()))?);
    }
    Ok(opening)
}

fn export(
    options: &Options,
    shelf: &Shelf,
    opening: &Opening,
    target: &Path,
    out: &mut dyn Write,
) -> anyhow::Result<Status> {
    // A slip such as `--export *.jsonl` must not cost a recording.
    let is_recording = target.is_file() && Shelf::new(&[target.to_owned()]).is_ok();
    ensure!(!is_recording, "cannot write {}: it is a recording", target.display());
    let draft = Draft::begin(target)?;
    let games: Vec<_> =
        shelf.shown().iter().map(|name| shelf.open(name)).collect::<Result<_, _>>()?;
    let page = quaff_viewer::export_games(&games[0], games.get(1), opening);
    draft.finish(|file| Ok(file.write_all(page.as_bytes())?))?;
    if options.format.json {
        writeln!(out, "{}", json!({ "file": target.display().to_string(), "bytes": page.len() }))?;
    } else {
        writeln!(out, "Wrote {} ({} KB)", target.display(), page.len().div_ceil(1000))?;
    }
    Ok(Status::Fine)
}

fn serve(
    options: &Options,
    shelf: Shelf,
    opening: &Opening,
    out: &mut dyn Write,
) -> anyhow::Result<Status> {
    let cannot_listen = || format!("cannot listen on {} (give --listen HOST:PORT)", options.listen);
    let (pages, screen) = match options.paths.is_empty() {
        true => (pages(), "#play"),
        false => (quaff_viewer::shelf_pages(shelf, opening), ""),
    };
    let mut config = Config::default().pages(pages);
    let mut query = String::new();
    let mut addresses = options.listen.to_socket_addrs().with_context(cannot_listen)?;
    if !addresses.all(|address| address.ip().is_loopback()) {
        let token = format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?);
        query = format!("?access_token={token}");
        config = config.access_token(token);
    }
    let server = Server::start_with(&options.listen, config).with_context(cannot_listen)?;
    let url = format!("http://{}/{query}{screen}", server.address());
    server.announce_and_run(|_| {
        if options.format.json {
            writeln!(out, "{}", json!({ "url": url }))?;
        } else {
            writeln!(out, "viewing at {url}")?;
        }
        out.flush()?;
        if !options.no_open {
            quaff_viewer::open_browser(&url);
        }
        writeln!(std::io::stderr(), "Press Ctrl-C to stop.")
    })?;
    Ok(Status::Fine)
}
