//! `quaff compare`.

use std::io::Write;

use quaff_lab::{Comparison, Metric, Player, Verdict};
use quaff_protocol::scenario::SeedRange;
use serde_json::json;

use super::flags::{FairPlayFlags, Game, RunFlags, with_reaper};
use crate::{Format, Status, print_json};

#[derive(clap::Args)]
#[command(
    after_help = "The verdict is better, worse, no_difference or inconclusive. The exit status is 1 for worse, and if NEW forfeits every game."
)]
pub(crate) struct Options {
    /// A built-in bot (see `quaff list`), or exec:COMMAND
    old: Player,
    /// The bot that the verdict is about
    new: Player,
    #[command(flatten)]
    game: Game,
    /// win_rate, depth or score [default: depth for dungeon, and otherwise win_rate]
    #[arg(long, value_name = "M")]
    metric: Option<Metric>,
    /// The largest difference that counts as none [default: 0.05 in win rate, 0.25 in depth, a
    /// tenth of OLD's mean score]
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    margin: Option<f64>,
    /// The highest score that a comparison of scores allows for [default: from the scenario]
    #[arg(long, value_name = "POINTS")]
    score_ceiling: Option<u32>,
    /// The most that may be played; B is excluded [default: 0..10000]
    #[arg(long, value_name = "A..B")]
    seeds: Option<SeedRange>,
    #[command(flatten)]
    fair_play: FairPlayFlags,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    format: Format,
}

pub(super) fn run(options: &Options, out: &mut dyn Write) -> anyhow::Result<Status> {
    let setup = options.fair_play.apply(options.game.setup()?)?;
    let mut comparison = Comparison::new(options.old.clone(), options.new.clone(), setup);
    comparison.metric = options.metric.unwrap_or(comparison.metric);
    comparison.seeds = options.seeds.unwrap_or(comparison.seeds);
    (comparison.margin, comparison.conduct) = (options.margin, options.run.options());
    comparison.score_ceiling = options.score_ceiling;
    let compared = with_reaper(&[&options.old, &options.new], || comparison.run())?;
    // Against an OLD that never wins, that would pass for no difference.
    let is_broken = compared.games > 0 && compared.new.forfeited == compared.games;
    if options.format.json {
        print_json(out, &json!(compared))?;
    } else {
        write!(out, "{compared}")?;
        if is_broken {
            writeln!(out, "FAILED: NEW finished no game")?;
        }
    }
    Ok(if is_broken || compared.verdict == Verdict::Worse {
        Status::CheckFailed
    } else {
        Status::Fine
    })
}
