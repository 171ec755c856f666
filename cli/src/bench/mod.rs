//! Steps, resets and round trips per second, on one thread.

use std::hint::black_box;
use std::io::Write;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Context;
use quaff_bots::{Client, Session};
use quaff_catalog::Named;
use quaff_engine::Game;
use quaff_protocol::{Action, Dir, Scenario, Start};
use quaff_server::Server;
use serde_json::json;

use crate::{Format, Status, print_json};

/// A random walk is given up after this many tries, and a new game begun.
const WALK_LENGTH: u32 = 1000;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// How long to run each measurement
    #[arg(long, default_value = "1", value_parser = duration, allow_negative_numbers = true)]
    seconds: Duration,
    #[command(flatten)]
    format: Format,
}

fn duration(written: &str) -> Result<Duration, &'static str> {
    let seconds = written.parse::<f64>().ok().filter(|seconds| (0.001..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number from 0.001 to 3600")
}

/// Adds up work, and the time of that work alone.
#[derive(Default)]
struct Meter {
    spent: Duration,
    count: u64,
    turns: u64,
}

impl Meter {
    fn time(&mut self, work: impl FnOnce() -> anyhow::Result<u32>) -> anyhow::Result<()> {
        let start = Instant::now();
        self.count += u64::from(work()?);
        self.spent += start.elapsed();
        Ok(())
    }

    fn per_second(&self, count: u64) -> u64 {
        (count as f64 / self.spent.as_secs_f64()) as u64
    }
}

/// The moves of a random walk: the top bits of a linear congruential generator.
fn walk(seed: u64) -> impl Iterator<Item = Action> {
    let next = |state: &u64| Some(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
    let states = std::iter::successors(Some(seed), next).skip(1).take(WALK_LENGTH as usize);
    states.map(|state| Action::Move { dir: Dir::ALL[(state >> 61) as usize] })
}

/// Refused moves take their share of the time, but only accepted ones count.
fn engine_steps(scenario: &Arc<Scenario>, budget: Duration) -> anyhow::Result<Meter> {
    let (mut meter, mut seed) = (Meter::default(), 0);
    while meter.spent < budget {
        let mut game = Game::new(scenario.clone(), seed)?;
        meter.time(|| {
            for action in walk(seed) {
                if game.step(action).is_ok() && black_box(game.delta()).outcome.is_some() {
                    break;
                }
            }
            Ok(game.steps())
        })?;
        meter.turns += u64::from(game.observation().turn - 1);
        seed += 1;
    }
    Ok(meter)
}

fn resets(scenario: &Arc<Scenario>, budget: Duration) -> anyhow::Result<Meter> {
    let mut meter = Meter::default();
    while meter.spent < budget {
        let seed = meter.count;
        meter.time(|| Ok(black_box(Game::new(scenario.clone(), seed)).map(|_| 1)?))?;
    }
    Ok(meter)
}

/// As with steps, only accepted moves count. So the refused ones are found first, off the clock.
fn round_trips(scenario: &Arc<Scenario>, budget: Duration) -> anyhow::Result<Meter> {
    let server = Server::start("127.0.0.1:0").context("cannot start the embedded server")?;
    let client = Client::connect(&server.url())?;
    let (mut meter, mut seed) = (Meter::default(), 0);
    while meter.spent < budget {
        let mut rehearsal = Game::new(scenario.clone(), seed)?;
        let moves: Vec<Action> =
            walk(seed).filter(|&action| rehearsal.step(action).is_ok()).collect();
        let mut session = client.start(Start::new(&**scenario, seed))?;
        meter.time(|| {
            moves.into_iter().try_for_each(|action| session.act(&action.into()))?;
            Ok(session.step())
        })?;
        session.close()?;
        seed += 1;
    }
    Ok(meter)
}

pub(crate) fn run(options: &Options, out: &mut dyn Write) -> anyhow::Result<Status> {
    let scenario = Arc::new(Scenario::built_in("dungeon")?);
    let steps = engine_steps(&scenario, options.seconds)?;
    let resets = resets(&scenario, options.seconds)?;
    let trips = round_trips(&scenario, options.seconds)?;
    let rows = [
        ("steps", steps.per_second(steps.count), "engine steps of a random walk, with deltas"),
        ("turns", steps.per_second(steps.turns), "game turns in those steps"),
        ("resets", resets.per_second(resets.count), "new games, with the first observation"),
        (
            "round_trips",
            trips.per_second(trips.count),
            "lone acts over loopback WebSocket, delta view",
        ),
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
            "{rate:>9} {name:<11} per second  {:>6.2} µs each  {what}",
            1e6 / rate as f64
        )?;
    }
    Ok(Status::Fine)
}
