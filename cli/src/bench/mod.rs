//! Steps, resets, forks and round trips per second, on one thread.

mod workloads;

use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use quaff_protocol::{Rules, Scenario};
use serde_json::json;

use crate::{Format, Status, print_json};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// How long to run each measurement
    #[arg(long, default_value = "1", value_parser = duration, allow_negative_numbers = true)]
    seconds: Duration,
    /// The ruleset to play by
    #[arg(long, default_value = "wiki")]
    rules: Rules,
    #[command(flatten)]
    format: Format,
}

fn duration(written: &str) -> Result<Duration, &'static str> {
    let seconds = written.parse::<f64>().ok().filter(|seconds| (0.001..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number from 0.001 to 3600")
}

pub(crate) fn run(options: &Options, out: &mut dyn Write) -> anyhow::Result<Status> {
    let mut scenario = Scenario::built_in("dungeon")?;
    scenario.rules = options.rules;
    let scenario = Arc::new(scenario.with_defaults_filled());
    let walks = workloads::walks(&scenario, options.seconds)?;
    let replays = workloads::replays(&scenario, options.seconds)?;
    let resets = workloads::resets(&scenario, options.seconds)?;
    let forks = workloads::forks(&scenario, options.seconds, false)?;
    let resamples = workloads::forks(&scenario, options.seconds, true)?;
    let trips = workloads::round_trips(&scenario, options.seconds)?;
    let rows = [
        ("steps", walks.rate(), "engine steps of a random walk, with deltas"),
        ("turns", walks.turn_rate(), "game turns in those steps"),
        ("replayed_steps", replays.rate(), "engine steps of deep survivor games, with deltas"),
        ("replayed_turns", replays.turn_rate(), "game turns in those steps"),
        ("resets", resets.rate(), "new games, with the first observation"),
        ("forks", forks.rate(), "plain forks of a session ten levels down"),
        ("resamples", resamples.rate(), "resampled forks of that session"),
        ("round_trips", trips.rate(), "lone acts over loopback WebSocket, delta view"),
    ];
    if options.format.json {
        let figures = rows.map(|(name, rate, _)| (format!("{name}_per_second"), json!(rate)));
        return print_json(out, &figures.into_iter().collect());
    }
    if cfg!(debug_assertions) {
        writeln!(out, "This is a debug build; use --release for figures that mean something.")?;
    }
    for (name, rate, what) in rows {
        let name = name.replace('_', " ");
        writeln!(
            out,
            "{rate:>9} {name:<14} per second  {:>6.2} µs each  {what}",
            1e6 / rate as f64
        )?;
    }
    Ok(Status::Fine)
}
