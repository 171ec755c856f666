//! `quaff rank`.

use std::io::Write;

use quaff_lab::{Contest, Entrant, Ranked};
use quaff_protocol::scenario::SeedRange;
use serde_json::{Value, json};

use super::contest::{ContestFlags, Outcome};
use crate::Status;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Each is a built-in bot (see `quaff list`), exec:COMMAND, or an eval's output folder
    #[arg(value_name = "BOT_OR_DIR", required = true)]
    entrants: Vec<Entrant>,
    /// B is excluded [default: those that all the folders have, or 0..100]
    #[arg(long, value_name = "A..B")]
    seeds: Option<SeedRange>,
    #[command(flatten)]
    flags: ContestFlags,
}

impl Outcome for Ranked {
    fn json(&self) -> Value {
        json!(self)
    }

    fn page(&self) -> Result<String, quaff_lab::Error> {
        self.page()
    }
}

pub(super) fn run(options: &Options, out: &mut dyn Write) -> anyhow::Result<Status> {
    let mut contest = options.flags.contest(&options.entrants)?;
    contest.seeds = options.seeds;
    options.flags.report(&contest, Contest::rank, out).map(|_| Status::Fine)
}
