//! `quaff test`.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use quaff_lab::{Overrides, Player, Test, Tested};
use quaff_protocol::Scenario;
use quaff_protocol::scenario::SeedRange;
use serde_json::json;

use super::flags::{EngineAndHero, FairPlayFlags, RunFlags, with_reaper};
use super::junit;
use crate::{Format, Status, print_json, scenario_file};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A built-in bot (see `quaff list`), or exec:COMMAND
    #[arg(long)]
    bot: Player,
    /// Scenario files, or folders to search for those that have an [expect] table
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Override each file's seeds; B is excluded
    #[arg(long, value_name = "A..B")]
    seeds: Option<SeedRange>,
    /// Where the recordings of failures go
    #[arg(long, value_name = "DIR", default_value = "quaff-failures")]
    out: PathBuf,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    choices: EngineAndHero,
    #[command(flatten)]
    fair_play: FairPlayFlags,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    format: Format,
}

pub(super) fn run(options: &Options, out: &mut dyn Write) -> anyhow::Result<Status> {
    let junit = junit::begin(options.junit.as_deref())?;
    let tests = gather(options)?;
    let mut text: &mut dyn Write = if options.format.json { &mut std::io::sink() } else { out };
    writeln!(text, "running {} test{}", tests.len(), if tests.len() == 1 { "" } else { "s" })?;
    let results = with_reaper(&[&options.bot], || {
        let run =
            |test: &Test| test.run().inspect(|tested| _ = writeln!(text, "{}", tested.headline()));
        tests.iter().map(run).collect::<Result<Vec<Tested>, _>>()
    })?;
    for tested in results.iter().filter(|tested| !tested.passed) {
        writeln!(text, "\n---- {} ----", tested.name)?;
        tested.failures.iter().try_for_each(|failure| write!(&mut text, "{failure}"))?;
    }
    let passed = results.iter().filter(|tested| tested.passed).count();
    let failed = results.len() - passed;
    let result = if failed == 0 { "ok" } else { "FAILED" };
    writeln!(text, "\ntest result: {result}. {passed} passed; {failed} failed")?;
    if let Some(draft) = junit {
        draft.finish(|file| {
            Ok(file.write_all(quaff_lab::junit(options.bot.name(), &results).as_bytes())?)
        })?;
    }
    let report =
        || json!({ "ok": failed == 0, "passed": passed, "failed": failed, "tests": results });
    options.run.parent.report(report);
    if options.format.json {
        print_json(out, &report())?;
    }
    Ok(if failed == 0 { Status::Fine } else { Status::CheckFailed })
}

/// Every file is read before any is run, so that a mistake in one shows at once.
fn gather(options: &Options) -> anyhow::Result<Vec<Test>> {
    let mut files = Vec::new();
    for path in &options.paths {
        let before = files.len();
        if path.is_dir() {
            search(path, &mut files).with_context(|| path.display().to_string())?;
        } else {
            files.push(path.clone());
        }
        ensure!(
            files.len() > before,
            "{} holds no scenario with an [expect] table",
            path.display()
        );
    }
    let test = |file: &PathBuf| {
        let name = file.to_str().with_context(|| format!("{} is not UTF-8", file.display()))?;
        let setup = options.fair_play.apply(options.choices.setup(name, Overrides::default())?)?;
        setup.check_engine().with_context(|| name.to_owned())?;
        let mut test = Test::new(options.bot.clone(), setup, &options.out)?;
        test.expect.seeds = options.seeds.or(test.expect.seeds);
        test.conduct = options.run.options();
        Ok(test)
    };
    files.iter().map(test).collect()
}

/// Hidden entries and links to folders are passed over.
fn search(folder: &Path, files: &mut Vec<PathBuf>) -> std::io::Result<()> {
    let mut entries = fs::read_dir(folder)?.collect::<Result<Vec<_>, _>>()?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let path = entry.path();
        if entry.file_type()?.is_dir() {
            search(&path, files)?;
        } else if path.extension().is_some_and(|kind| kind == "toml" || kind == "json")
            && is_meant_as_test(&path)?
        {
            files.push(path);
        }
    }
    Ok(())
}

/// A file that cannot be read as a scenario is still taken if it looks like a test, so that its
/// mistake is reported and not skipped.
fn is_meant_as_test(path: &Path) -> std::io::Result<bool> {
    if let Ok(scenario) = scenario_file::load(&path.to_string_lossy(), None, None) {
        return Ok(scenario.expect.is_some());
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(Scenario::LARGEST_FILE as u64).read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes).replace('\0', "").to_lowercase();
    let signs = ["[expect", "\"expect\"", "\nexpect", "min_win_rate", ".never]]", ".must]]"];
    Ok(signs.iter().any(|sign| text.contains(sign)))
}
