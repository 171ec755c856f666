//! `quaff autopsy`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use clap::value_parser;
use quaff_lab::text::shell_word;
use quaff_lab::{Autopsy, Player};
use serde_json::json;

use super::flags::{RunFlags, with_reaper};
use crate::draft::Draft;
use crate::{Format, Status, print_json};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The recording of a death, plain or gzipped
    file: PathBuf,
    /// The bot that plays on after each action that is tried
    #[arg(long, visible_alias = "follow-up", default_value = "survivor")]
    bot: Player,
    /// How long the hero must stay alive
    #[arg(long, value_name = "TURNS", default_value_t = 50, value_parser = value_parser!(u32).range(1..=100_000))]
    horizon: u32,
    /// How many futures each reported figure rests on
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u32).range(10..=10_000))]
    futures: u32,
    /// How far back from the death to look at most
    #[arg(long, value_name = "STEPS", default_value_t = 100, value_parser = value_parser!(u32).range(1..=10_000))]
    back: u32,
    /// Write the moment as a scenario for `quaff test`: JSON if the name ends in .json, else TOML
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    format: Format,
}

pub(super) fn run(options: &Options, out: &mut dyn Write) -> anyhow::Result<Status> {
    let name = || options.file.display().to_string();
    let recording = crate::recording_file::read(&options.file).with_context(name)?;
    let mut autopsy = Autopsy::new(options.bot.clone());
    (autopsy.horizon, autopsy.futures) = (options.horizon, options.futures);
    (autopsy.back, autopsy.conduct) = (options.back as usize, options.run.options());
    let draft = options.export.as_deref().map(Draft::begin).transpose()?;
    if let Some(export) = options.export.as_ref().and_then(|path| path.canonicalize().ok()) {
        anyhow::ensure!(
            Some(export) != options.file.canonicalize().ok(),
            "--export names the recording itself"
        );
    }
    let finding =
        with_reaper(&[&autopsy.follow_up], || autopsy.examine(&recording)).with_context(name)?;
    if options.format.json {
        print_json(out, &json!(finding))?;
    } else {
        write!(out, "{finding}")?;
    }
    match draft.zip(options.export.as_ref()) {
        Some(_) if finding.best.is_none() => {
            writeln!(
                crate::output::stderr(),
                "note: nothing was exported, since no bot could do better there"
            )?;
        }
        Some((draft, path)) => {
            let text =
                finding.export(&recording, path.extension().is_none_or(|kind| kind != "json"))?;
            draft.finish(|file| Ok(file.write_all(text.as_bytes())?))?;
            if !options.format.json {
                writeln!(
                    out,
                    "Exported. Run it with: quaff test --bot BOT {}",
                    shell_word(&path.to_string_lossy())
                )?;
            }
        }
        None => {}
    }
    Ok(Status::Fine)
}
