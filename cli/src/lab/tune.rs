//! `quaff tune`.

use std::io::Write;
use std::path::PathBuf;

use quaff_lab::{Error, Measure, Player, Tuning};
use quaff_protocol::scenario::SeedRange;
use serde_json::json;

use super::flags::{CeilingFlags, FairPlayFlags, Game, RunFlags, with_reaper};
use crate::draft::Draft;
use crate::{Format, Status, print_json};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  quaff tune medic --param threshold=0.1..0.9 --scenario emergency-healing
  quaff tune 'exec:python bot.py --flee {hp} --style {style}' --param hp=1..20 --param style=bold,shy

The exit status is 1 if the bot finishes no game.")]
pub(crate) struct Options {
    /// A built-in bot that has parameters (see `quaff list`), or exec:COMMAND with {NAME} for each
    /// value
    bot: Player,
    /// NAME=LOW..HIGH for numbers, with both ends included, or NAME=A,B,C for choices. The numbers
    /// are whole unless an end has a decimal point, or the range is 0..1
    #[arg(long = "param", value_name = "NAME=VALUES", required = true)]
    parameters: Vec<String>,
    /// How many games to play in all. A quarter of them confirm the best on fresh seeds
    #[arg(long, value_name = "GAMES", default_value = "1000")]
    budget: u64,
    #[command(flatten)]
    game: Game,
    /// win_rate, depth, score, turns, level, deepest, progression, or a counter's name. With min:
    /// before it, less is better [default: depth for dungeon, and otherwise win_rate]
    #[arg(long, value_name = "M")]
    metric: Option<Measure>,
    /// The seeds that may be played; B is excluded [default: all, from 0]
    #[arg(long, value_name = "A..B")]
    seeds: Option<SeedRange>,
    /// Write the games and a report here. A search that is there already is continued
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace the search in that folder
    #[arg(long, requires = "out")]
    fresh: bool,
    /// Continue the search in that folder although the bot's files have changed
    #[arg(long, requires = "out", conflicts_with = "fresh")]
    same_bot: bool,
    /// Write the report to this file
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    ceilings: CeilingFlags,
    #[command(flatten)]
    fair_play: FairPlayFlags,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    format: Format,
}

pub(super) fn run(options: &Options, out: &mut dyn Write) -> anyhow::Result<Status> {
    let setup = options.fair_play.apply(options.game.setup()?)?;
    let mut tuning = Tuning::new(options.bot.clone(), &options.parameters, setup);
    (tuning.budget, tuning.conduct) = (options.budget, options.run.options());
    tuning.metric = options.metric.clone().unwrap_or(tuning.metric);
    tuning.seeds = options.seeds.unwrap_or(tuning.seeds);
    (tuning.out, tuning.fresh) = (options.out.clone(), options.fresh);
    tuning.same_bot = options.same_bot;
    (tuning.score_ceiling, tuning.turn_ceiling) =
        (options.ceilings.score_ceiling, options.ceilings.turn_ceiling);
    let page = options.html.as_deref().map(Draft::begin).transpose()?;
    let tuned = match with_reaper(&[&options.bot], || tuning.run()) {
        Err(error @ Error::BrokenBot(_)) => {
            writeln!(crate::output::stderr(), "error: {error}")?;
            return Ok(Status::CheckFailed);
        }
        tuned => tuned?,
    };
    if let Some(page) = page {
        page.finish(|file| Ok(file.write_all(tuned.page()?.as_bytes())?))?;
    }
    if let Some(folder) = options.out.as_ref().filter(|_| tuned.resumed > 0) {
        let (kept, games, folder) = (tuned.resumed, tuned.games, folder.display());
        writeln!(
            crate::output::stderr(),
            "note: {kept} of the {games} games were in {folder} already"
        )?;
    }
    let status = if tuned.is_broken() { Status::CheckFailed } else { Status::Fine };
    if options.format.json {
        return print_json(out, &json!(tuned)).map(|_| status);
    }
    write!(out, "{tuned}")?;
    let in_folder = options.out.as_ref().map(|folder| folder.join("report.html"));
    if let Some(path) = options.html.clone().or(in_folder) {
        writeln!(out, "\nReport: {}", path.display())?;
    }
    if tuned.is_broken() {
        writeln!(out, "FAILED: the best candidate finished no game on fresh seeds")?;
    }
    Ok(status)
}
