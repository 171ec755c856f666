use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use flate2::Compression;
use flate2::write::GzEncoder;
use quaff_bots::samples::{self, Sample};
use quaff_bots::{Client, Session, play_watched};
use quaff_catalog::{Role, UnknownName};
use quaff_protocol::{Rules, Seed, Start};
use quaff_server::Server;
use serde_json::json;
use tempfile::NamedTempFile;

use crate::story::Story;
use crate::{Format, LocalSession, Status, print_json, scenario_file};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A built-in bot; see `quaff list`
    #[arg(long, value_parser = sample)]
    bot: &'static Sample,
    /// A built-in name, or a TOML or JSON file
    #[arg(long, value_name = "S", default_value = "dungeon")]
    scenario: String,
    /// Default: a random one, which is printed
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<Seed>,
    /// Override the scenario's role
    #[arg(long)]
    role: Option<Role>,
    /// Override the scenario's ruleset
    #[arg(long)]
    rules: Option<Rules>,
    /// Override the scenario's limit on steps
    #[arg(long, value_name = "N")]
    max_steps: Option<u32>,
    /// Play on this server, not on an embedded one
    #[arg(long)]
    url: Option<String>,
    /// Play without a socket
    #[arg(long, conflicts_with = "url")]
    in_process: bool,
    /// Save the recording; a name ending in .gz is compressed
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
}

fn sample(name: &str) -> Result<&'static Sample, UnknownName> {
    let names = samples::ALL.iter().map(|sample| sample.name);
    samples::ALL
        .iter()
        .find(|sample| sample.name == name)
        .ok_or_else(|| UnknownName::among("bot", name, names))
}

pub(crate) fn run(options: &Options, out: &mut dyn Write) -> anyhow::Result<Status> {
    let seed = match options.seed {
        Some(Seed(seed)) => seed,
        None => getrandom::u32().context("cannot pick a seed; give --seed")?.into(),
    };
    let mut request = Start::new(&scenario_file::load(&options.scenario)?, seed);
    (request.role, request.rules, request.max_steps) =
        (options.role, options.rules, options.max_steps);
    let draft = options.record.as_deref().map(Draft::begin).transpose()?;

    let embedded;
    let mut session: Box<dyn Session> = match &options.url {
        Some(url) => Box::new(Client::connect(url)?.start(request)?),
        None if options.in_process => Box::new(LocalSession::start(&request)?),
        None => {
            embedded = Server::start("127.0.0.1:0").context("cannot start the embedded server")?;
            Box::new(Client::connect(&embedded.url())?.start(request)?)
        }
    };
    let mut story = Story::default();
    let mut bot = (options.bot.build)();
    let outcome =
        play_watched(&mut bot, &mut *session, |decision, view| story.follow(decision, view))?;
    if let Some(draft) = draft {
        draft.finish(&mut *session)?;
    }

    let (view, steps) = (session.observation(), session.step());
    let (bot, scenario) = (options.bot.name, &options.scenario);
    if options.format.json {
        let report = json!({
            "bot": bot, "scenario": scenario, "seed": Seed(seed), "outcome": outcome, "steps": steps,
            "turns": view.turn, "depth": view.depth, "score": view.score, "potions": story.potions(),
        });
        return print_json(out, &report);
    }
    writeln!(out, "{bot} plays {scenario} as a {}, seed {seed}\n", view.hero.role.name)?;
    story.tell(view, out)?;
    let (ending, cause) = (outcome.ending, &outcome.cause);
    writeln!(out, "Outcome: {ending} ({cause}) on turn {}, after {steps} steps", view.turn)?;
    if let Some(path) = &options.record {
        writeln!(out, "Recorded in {}", path.display())?;
    }
    Ok(Status::Fine)
}

/// A recording on its way to disk. It is opened before the game, so that a bad path is reported
/// at once, and it replaces an older file only when it is whole.
struct Draft<'a> {
    path: &'a Path,
    file: NamedTempFile,
}

impl<'a> Draft<'a> {
    fn begin(path: &'a Path) -> anyhow::Result<Self> {
        let open = || {
            anyhow::ensure!(!path.exists() || path.is_file(), "it is not a regular file");
            let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
            let folder = folder.unwrap_or(Path::new("."));
            anyhow::ensure!(folder.is_dir(), "there is no folder {}", folder.display());
            // Made like any other file, so that it gets the usual permissions.
            Ok(tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))?)
        };
        Ok(Self { path, file: open().with_context(|| format!("cannot write {}", path.display()))? })
    }

    fn finish(self, session: &mut dyn Session) -> anyhow::Result<()> {
        let Self { path, file } = self;
        let save = || -> anyhow::Result<()> {
            let mut out = BufWriter::new(file.as_file());
            if path.extension().is_some_and(|extension| extension == "gz") {
                let mut compressed = GzEncoder::new(&mut out, Compression::default());
                session.write_recording(&mut compressed)?;
                compressed.finish()?;
            } else {
                session.write_recording(&mut out)?;
            }
            out.into_inner().map_err(|error| error.into_error())?;
            file.persist(path)?;
            Ok(())
        };
        save().with_context(|| format!("cannot write {}", path.display()))
    }
}
