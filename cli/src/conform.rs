//! The commands that check another implementation.

use std::io::Write;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use quaff_lab::Player;
use quaff_lab::conform::{Kit, Report};
use serde_json::json;

use crate::lab::flags::{seconds, with_reaper};
use crate::lab::junit;
use crate::{Format, Status, print_json};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Check that a server or a bot keeps the protocol
    #[command(subcommand)]
    Conform(Subject),
}

#[derive(clap::Subcommand)]
pub(crate) enum Subject {
    /// Run the cases against a server
    Server {
        /// Such as ws://127.0.0.1:7878/v1
        url: String,
        /// Check this engine of the server, and not its default one
        #[arg(long, value_name = "NAME")]
        engine: Option<String>,
        #[command(flatten)]
        options: Options,
    },
    /// Run a bot against a server that disrupts its games
    Bot {
        /// A built-in bot (see `quaff list`), or exec:COMMAND
        bot: Player,
        #[command(flatten)]
        options: Options,
    },
    /// Write the cases into a folder, as JSON files that any language can run
    Cases {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        #[command(flatten)]
        format: Format,
    },
}

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Run the cases of this file or folder in place of the built-in ones
    #[arg(long, value_name = "PATH")]
    cases: Option<PathBuf>,
    /// Run only the cases with this name, statement or feature, or "core"
    #[arg(long, value_name = "WORD", value_delimiter = ',')]
    only: Vec<String>,
    /// Fail the cases of this feature where they would be skipped
    #[arg(long, value_name = "FEATURE", value_delimiter = ',')]
    require: Vec<String>,
    /// How long a reply or a move may take
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    /// How many cases to run at once
    #[arg(long, short, value_name = "N", default_value = "4")]
    jobs: NonZero<usize>,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
}

pub(crate) fn run(command: &Command, out: &mut dyn Write) -> anyhow::Result<Status> {
    let Command::Conform(subject) = command;
    match subject {
        Subject::Server { url, engine, options } => check(options, out, |mut kit| {
            kit.engine.clone_from(engine);
            kit.check_server(url)
        }),
        Subject::Bot { bot, options } => {
            check(options, out, |kit| with_reaper(&[bot], || kit.check_bot(bot)))
        }
        Subject::Cases { folder, format } => {
            let (files, cases) = (Kit::write_built_in(folder)?, Kit::built_in().cases().len());
            if format.json {
                return print_json(out, &json!({ "files": files, "cases": cases }));
            }
            writeln!(out, "wrote {cases} cases in {} files to {}", files.len(), folder.display())?;
            Ok(Status::Fine)
        }
    }
}

fn check(
    options: &Options,
    out: &mut dyn Write,
    run: impl FnOnce(Kit) -> Result<Report, quaff_lab::Error>,
) -> anyhow::Result<Status> {
    let junit = junit::begin(options.junit.as_deref())?;
    let kit = options.cases.as_deref().map_or_else(|| Ok(Kit::built_in()), Kit::load)?;
    let mut kit = kit.only(&options.only)?;
    (kit.timeout, kit.jobs, kit.required) =
        (options.timeout, options.jobs, options.require.clone());
    let report = run(kit)?;
    if options.format.json {
        print_json(out, &json!(report))?;
    } else {
        write!(out, "{report}")?;
    }
    if let Some(draft) = junit {
        draft.finish(|file| Ok(file.write_all(report.junit().as_bytes())?))?;
    }
    Ok(if report.ok { Status::Fine } else { Status::CheckFailed })
}
