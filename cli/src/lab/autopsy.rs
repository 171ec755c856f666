//! `quaff autopsy`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::value_parser;
use quaff_lab::text::shell_word;
use quaff_lab::{Autopsy, NoteGrouping, Player, RunAutopsy, StoredRun};
use serde_json::json;

use super::flags::{RunFlags, with_reaper};
use crate::draft::Draft;
use crate::{Format, Status, print_json};

const FOR_A_RUN: &str = "For an eval's folder";

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The recording of a death, plain or gzipped; or an eval's folder, for all its losses
    #[arg(value_name = "FILE|DIR")]
    path: PathBuf,
    /// The bot that plays on after each action that is tried
    #[arg(long, visible_alias = "follow-up", default_value = "survivor")]
    bot: Player,
    /// How long the hero must stay alive
    #[arg(long, value_name = "TURNS", default_value_t = 50, value_parser = value_parser!(u32).range(1..=100_000))]
    horizon: u32,
    /// How many futures each reported figure rests on
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u32).range(10..=10_000))]
    futures: u32,
    /// How far back from the death to look at every step
    #[arg(long, value_name = "STEPS", default_value_t = 100, value_parser = value_parser!(u32).range(1..=10_000))]
    back: u32,
    /// Write a proven blunder as a scenario for `quaff test`: JSON if the name ends in .json, else
    /// TOML. For an eval's folder, write all of them into this folder
    #[arg(long, value_name = "FILE|DIR")]
    export: Option<PathBuf>,
    /// Also write the result as a page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    format: Format,
    /// Where the findings and the page go [default: the eval's folder]
    #[arg(long, value_name = "DIR", help_heading = FOR_A_RUN)]
    out: Option<PathBuf>,
    /// Which notes count as the same: similar, prefix (up to a colon) or exact [default: similar]
    #[arg(long, value_name = "HOW", help_heading = FOR_A_RUN)]
    notes: Option<NoteGrouping>,
    /// Run the eval's exec: bot, to play the losses again whose recordings were not kept
    #[arg(long, help_heading = FOR_A_RUN)]
    play_again: bool,
    /// Examine even the games that have been examined before
    #[arg(long, help_heading = FOR_A_RUN)]
    fresh: bool,
}

pub(super) fn run(options: &Options, out: &mut dyn Write) -> anyhow::Result<Status> {
    let mut autopsy = Autopsy::new(options.bot.clone());
    (autopsy.horizon, autopsy.futures) = (options.horizon, options.futures);
    (autopsy.back, autopsy.conduct) = (options.back as usize, options.run.options());
    if options.path.is_dir() {
        examine_run(options, autopsy, out)?;
    } else {
        examine_game(options, &autopsy, out)?;
    }
    Ok(Status::Fine)
}

fn examine_run(options: &Options, autopsy: Autopsy, out: &mut dyn Write) -> anyhow::Result<()> {
    let mut whole = RunAutopsy::new(autopsy, &options.path);
    whole.out = options.out.clone().unwrap_or(whole.out);
    let page = whole.page();
    ensure!(
        options.html.is_none(),
        "--html is for one recording; the page of a run is {}, and --out chooses its folder",
        page.display()
    );
    (whole.fresh, whole.notes) = (options.fresh, options.notes.unwrap_or_default());
    whole.export.clone_from(&options.export);
    if options.play_again {
        whole.player = Some(StoredRun::open(&options.path)?.bot().parse()?);
    }
    let players = Vec::from_iter(whole.player.iter().chain([&options.bot]));
    let blame = with_reaper(&players, || whole.run())?;
    options.run.parent.report(|| json!(blame));
    if options.format.json {
        print_json(out, &json!(blame))?;
    } else {
        writeln!(out, "{blame}\nPage: {}", page.display())?;
    }
    match blame.exported.zip(options.export.as_deref()) {
        Some((0, _)) => remark_on_no_export()?,
        Some((tests, folder)) if !options.format.json => {
            let (tests, them) = if tests == 1 {
                ("1 test".into(), "it")
            } else {
                (format!("{tests} tests"), "them")
            };
            writeln!(out, "Exported {tests}. Run {them} with: {}", test_command(folder))?;
        }
        _ => {}
    }
    Ok(())
}

fn examine_game(options: &Options, autopsy: &Autopsy, out: &mut dyn Write) -> anyhow::Result<()> {
    let name = || options.path.display().to_string();
    let recording = crate::recording_file::read(&options.path).with_context(name)?;
    check_flags_for_a_game(options)?;
    let draft = options.export.as_deref().map(Draft::begin).transpose()?;
    let page = options.html.as_deref().map(Draft::begin).transpose()?;
    let finding =
        with_reaper(&[&autopsy.follow_up], || autopsy.examine(&recording)).with_context(name)?;
    options.run.parent.report(|| json!(finding));
    if options.format.json {
        print_json(out, &json!(finding))?;
    } else {
        write!(out, "{finding}")?;
    }
    if let Some(page) = page {
        let title = options.path.file_name().unwrap_or_default().to_string_lossy();
        page.finish(|file| Ok(file.write_all(finding.page(&title, &recording)?.as_bytes())?))?;
    }
    match draft.zip(options.export.as_ref()) {
        Some(_) if finding.best.is_none() => remark_on_no_export()?,
        Some((draft, path)) => {
            let text =
                finding.export(&recording, path.extension().is_none_or(|kind| kind != "json"))?;
            draft.finish(|file| Ok(file.write_all(text.as_bytes())?))?;
            if !options.format.json {
                writeln!(out, "Exported. Run it with: {}", test_command(path))?;
            }
        }
        None => {}
    }
    Ok(())
}

fn check_flags_for_a_game(options: &Options) -> anyhow::Result<()> {
    let for_a_run = [
        ("--out", options.out.is_some()),
        ("--notes", options.notes.is_some()),
        ("--play-again", options.play_again),
        ("--fresh", options.fresh),
    ];
    for (flag, is_given) in for_a_run {
        ensure!(!is_given, "{flag} is for an eval's folder, not for one recording");
    }
    for (flag, path) in [("--export", &options.export), ("--html", &options.html)] {
        let path = path.as_ref().and_then(|path| path.canonicalize().ok());
        let is_recording = path.is_some() && path == options.path.canonicalize().ok();
        ensure!(!is_recording, "{flag} names the recording itself");
    }
    let is_shared = options.html.is_some() && options.html == options.export;
    ensure!(!is_shared, "--export and --html name the same file");
    Ok(())
}

fn remark_on_no_export() -> std::io::Result<()> {
    writeln!(crate::output::stderr(), "note: nothing was exported, since no blunder is proven")
}

fn test_command(path: &Path) -> String {
    format!("quaff test --bot BOT {}", shell_word(&path.to_string_lossy()))
}
