//! `quaff compare`.

use std::io::Write;

use quaff_lab::{Compared, Contest, Entrant, Verdict};
use quaff_protocol::scenario::SeedRange;
use serde_json::{Value, json};

use super::contest::{ContestFlags, Outcome};
use crate::Status;

#[derive(clap::Args)]
#[command(
    after_help = "The verdict is better, worse, no_difference or inconclusive. The exit status is 1 for worse, and if NEW forfeits every game."
)]
pub(crate) struct Options {
    /// A built-in bot (see `quaff list`), exec:COMMAND, or an eval's output folder
    old: Entrant,
    /// The bot or folder that the verdict is about
    new: Entrant,
    /// The most that may be played; B is excluded [default: those of the folders, or 0..10000]
    #[arg(long, value_name = "A..B")]
    seeds: Option<SeedRange>,
    /// The largest difference that counts as none [default: 0.05 in win rate, 0.25 in depth or
    /// level, and otherwise a tenth of OLD's mean]
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    margin: Option<f64>,
    /// Also exit with 1 if NEW forfeits more games than OLD, as by crashing
    #[arg(long)]
    fail_on_faults: bool,
    #[command(flatten)]
    flags: ContestFlags,
}

impl Outcome for Compared {
    fn json(&self) -> Value {
        json!(self)
    }

    fn page(&self) -> Result<String, quaff_lab::Error> {
        self.page()
    }
}

pub(super) fn run(options: &Options, out: &mut dyn Write) -> anyhow::Result<Status> {
    let mut contest = options.flags.contest(&[options.old.clone(), options.new.clone()])?;
    (contest.seeds, contest.margin) = (options.seeds, options.margin);
    let compared = options.flags.report(&contest, Contest::compare, out)?;
    let (old, new) = (compared.old.forfeited, compared.new.forfeited);
    // Against an OLD that never wins, finishing no game would pass for no difference.
    let fault = if compared.games > 0 && new == compared.games {
        Some("NEW finished no game")
    } else {
        (options.fail_on_faults && new > old).then_some("NEW forfeited more games than OLD")
    };
    if let Some(fault) = fault.filter(|_| !options.flags.format.json) {
        writeln!(out, "FAILED: {fault}")?;
    }
    Ok(if fault.is_some() || compared.verdict == Verdict::Worse {
        Status::CheckFailed
    } else {
        Status::Fine
    })
}
