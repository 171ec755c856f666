//! `quaff eval` and `quaff merge`.

use std::io::Write;
use std::path::{Path, PathBuf};

use quaff_lab::text::shell_word;
use quaff_lab::{Evaluation, Keep, Player, Shard, Summary};
use quaff_protocol::scenario::SeedRange;
use serde_json::json;

use super::flags::{CeilingFlags, FairPlayFlags, Game, RunFlags, with_reaper};
use crate::{Format, Status, print_json};

#[derive(clap::Args)]
#[command(after_help = "The exit status is 1 if the bot forfeits every game.")]
pub(crate) struct Options {
    /// A built-in bot (see `quaff list`), or exec:COMMAND
    #[arg(long)]
    bot: Player,
    #[command(flatten)]
    game: Game,
    /// B is excluded
    #[arg(long, value_name = "A..B", default_value = "0..100")]
    seeds: SeedRange,
    /// Play only the Kth of N shares of the seeds; `quaff merge` joins them
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Write rows, recordings and a report here. A run that is there already is continued
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace the run in that folder
    #[arg(long, requires = "out")]
    fresh: bool,
    /// Continue the run in that folder although the bot's files have changed
    #[arg(long, requires = "out", conflicts_with = "fresh")]
    same_bot: bool,
    /// Play again the games in that folder that the bot forfeited
    #[arg(long, requires = "out", conflicts_with = "fresh")]
    retry_faults: bool,
    /// Which recordings to keep: losses, all or none
    #[arg(long, value_name = "WHICH", default_value = "losses", requires = "out")]
    record: Keep,
    #[command(flatten)]
    ceilings: CeilingFlags,
    #[command(flatten)]
    fair_play: FairPlayFlags,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    format: Format,
}

#[derive(clap::Args)]
pub(crate) struct MergeOptions {
    /// The output folders of all the shards, or of adjoining ranges of seeds
    #[arg(value_name = "DIR", required = true)]
    parts: Vec<PathBuf>,
    /// Write the rows, recordings and report of the whole run here
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace the run in that folder
    #[arg(long, requires = "out")]
    fresh: bool,
    #[command(flatten)]
    format: Format,
}

pub(super) fn run(options: &Options, out: &mut dyn Write) -> anyhow::Result<Status> {
    let setup = options.fair_play.apply(options.game.setup()?)?;
    let mut evaluation = Evaluation::new(options.bot.clone(), setup, options.seeds);
    (evaluation.shard, evaluation.record) = (options.shard, options.record);
    (evaluation.out, evaluation.fresh) = (options.out.clone(), options.fresh);
    (evaluation.retry_faults, evaluation.conduct) = (options.retry_faults, options.run.options());
    evaluation.same_bot = options.same_bot;
    evaluation.score_ceiling = options.ceilings.score_ceiling;
    evaluation.turn_ceiling = options.ceilings.turn_ceiling;
    let summary = with_reaper(&[&options.bot], || evaluation.run())?;
    options.run.parent.report(|| json!(summary));
    report(&summary, options.out.as_deref(), &options.format, out)
}

pub(super) fn merge(options: &MergeOptions, out: &mut dyn Write) -> anyhow::Result<Status> {
    let summary = quaff_lab::merge(&options.parts, options.out.as_deref(), options.fresh)?;
    report(&summary, options.out.as_deref(), &options.format, out)
}

fn report(
    summary: &Summary,
    folder: Option<&Path>,
    format: &Format,
    out: &mut dyn Write,
) -> anyhow::Result<Status> {
    if let Some(folder) = folder.filter(|_| summary.resumed > 0) {
        let (kept, games, folder) = (summary.resumed, summary.games, folder.display());
        let advice = "to play them again, give --fresh";
        writeln!(
            crate::output::stderr(),
            "note: {kept} of the {games} games were in {folder} already; {advice}"
        )?;
    }
    let is_broken = summary.games > 0 && summary.forfeited == summary.games;
    let status = if is_broken { Status::CheckFailed } else { Status::Fine };
    if format.json {
        return print_json(out, &json!(summary)).map(|_| status);
    }
    write!(out, "{summary}")?;
    if let Some(folder) = folder {
        writeln!(out, "\nReport: {}", folder.join("report.html").display())?;
        if summary.deaths.games > 0 {
            let folder = shell_word(&folder.to_string_lossy());
            writeln!(out, "`quaff view {folder}` lists the games of any group of deaths.")?;
        }
        if summary.forfeited > 0 {
            writeln!(out, "`quaff eval --retry-faults` plays the forfeited games again.")?;
        }
    }
    if is_broken {
        writeln!(out, "FAILED: the bot finished no game")?;
    }
    Ok(status)
}
