//! The commands that show games in a browser.

mod watch;

use std::fs::File;
use std::io::Write;
use std::net::ToSocketAddrs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use quaff_protocol::MemoryLimit;
use quaff_server::{Config, Pages, Server};
use quaff_viewer::{Autopsy, Opening, RecordingFiles, ServerPage};
use serde_json::json;

pub(crate) use watch::{Watch, named_url};

use crate::draft::Draft;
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

/// The page of `quaff serve`, which also shows the recordings in its `data` folder.
pub(crate) fn pages(data: Option<&Path>) -> Pages {
    data.into_iter().fold(ServerPage::default(), ServerPage::data).pages()
}

pub(crate) fn run(Command::View(options): &Command, out: &mut dyn Write) -> anyhow::Result<Status> {
    let files = RecordingFiles::new(&options.paths)?;
    if let Some(path) = options.paths.first().filter(|_| files.is_empty()) {
        bail!("{} holds no recordings (*.jsonl or *.gz) and no output of eval", path.display());
    }
    let opening = opening(options, &files)?;
    match &options.export {
        Some(target) => export(options, &files, &opening, target, out),
        None => serve(options, files, &opening, out),
    }
}

fn opening(options: &Options, files: &RecordingFiles) -> anyhow::Result<Opening> {
    let flags = [
        ("--step", options.step.is_some()),
        ("--autopsy", options.autopsy.is_some()),
        ("--export", options.export.is_some()),
    ];
    for (flag, given) in flags {
        ensure!(!given || !files.shown().is_empty(), "{flag} needs one or two files, not a list");
    }
    let mut opening = Opening::default();
    opening.step = options.step;
    if let Some(path) = &options.autopsy {
        let autopsy = read_autopsy(path, files);
        opening.autopsy = Some(autopsy.with_context(|| format!("cannot use {}", path.display()))?);
    }
    Ok(opening)
}

/// Of two games side by side, it may be about either.
fn read_autopsy(path: &Path, files: &RecordingFiles) -> anyhow::Result<Autopsy> {
    let json = MemoryLimit::STORED.read_json(File::open(path)?)?;
    let mut objections = Vec::new();
    for name in files.shown() {
        match Autopsy::read(json.as_bytes(), &files.open(name)?) {
            Ok(autopsy) => return Ok(autopsy),
            Err(objection) => objections.push(objection.to_string()),
        }
    }
    objections.dedup();
    bail!("{}", objections.join("; "))
}

fn export(
    options: &Options,
    files: &RecordingFiles,
    opening: &Opening,
    target: &Path,
    out: &mut dyn Write,
) -> anyhow::Result<Status> {
    let is_target = |path: &PathBuf| {
        path.canonicalize().is_ok_and(|path| target.canonicalize().is_ok_and(|other| other == path))
    };
    let is_autopsy = options.autopsy.as_ref().is_some_and(is_target);
    ensure!(!is_autopsy, "cannot write {}: it is the autopsy", target.display());
    let bytes = write_page(files, opening, target)?;
    if options.format.json {
        writeln!(out, "{}", json!({ "file": target.display().to_string(), "bytes": bytes }))?;
    } else {
        writeln!(out, "Wrote {} ({} KB)", target.display(), bytes.div_ceil(1000))?;
    }
    Ok(Status::Fine)
}

/// Writes the self-contained page of one or two recordings, and gives its length.
pub(crate) fn write_page(
    files: &RecordingFiles,
    opening: &Opening,
    target: &Path,
) -> anyhow::Result<usize> {
    // A slip such as `--export *.jsonl` must not cost a recording.
    let is_recording = target.is_file() && RecordingFiles::new(&[target.to_owned()]).is_ok();
    ensure!(!is_recording, "cannot write {}: it is a recording", target.display());
    let draft = Draft::begin(target)?;
    let games: Vec<_> =
        files.shown().iter().map(|name| files.open(name)).collect::<Result<_, _>>()?;
    let first = games.first().context("a page needs one or two recordings")?;
    let page = quaff_viewer::export_games(first, games.get(1), opening);
    draft.finish(|file| Ok(file.write_all(page.as_bytes())?))?;
    Ok(page.len())
}

fn serve(
    options: &Options,
    files: RecordingFiles,
    opening: &Opening,
    out: &mut dyn Write,
) -> anyhow::Result<Status> {
    let cannot_listen = || format!("cannot listen on {} (give --listen HOST:PORT)", options.listen);
    let (pages, screen) = match options.paths.is_empty() {
        true => (pages(None), "#play"),
        false => (quaff_viewer::recording_pages(files, opening), ""),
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
        writeln!(crate::output::stderr(), "Press Ctrl-C to stop.")
    })?;
    Ok(Status::Fine)
}
