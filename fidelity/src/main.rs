//! Plays the games of the fidelity report on one engine, and prints a line of JSON for each.

mod game;
mod variants;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use clap::{Parser, ValueEnum};
use quaff_bots::catalog::Role;
use quaff_bots::protocol::Scenario;
use quaff_bots::protocol::scenario::BUILT_IN;

use game::{Job, Side};

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    /// `explorer` and `survivor` down to depth 12, as a Valkyrie and over all roles
    Dungeon,
    /// The same two in each built-in scenario with a drawn map that this side can stage
    Scenarios,
    /// Ten variants of a bot, as a Valkyrie
    Variants,
}

#[derive(Parser)]
struct Arguments {
    side: Side,
    part: Part,
    /// The games for each bot and setting
    games: u64,
    /// The seed of the first of them
    #[arg(long, default_value_t = 0)]
    first_seed: u64,
}

const SAMPLES: [&str; 2] = ["explorer", "survivor"];

/// Each bot with its scenario and role.
fn settings(part: Part) -> Vec<(&'static str, &'static str, Option<Role>)> {
    let is_drawn = |name: &&str| Scenario::built_in(name).is_ok_and(|it| it.map.is_some());
    match part {
        Part::Dungeon => {
            let roles = [Role::Valkyrie, Role::RANDOM];
            roles
                .into_iter()
                .flat_map(|role| SAMPLES.map(|bot| (bot, "dungeon", Some(role))))
                .collect()
        }
        Part::Scenarios => {
            let names = BUILT_IN.iter().map(|(name, _)| *name).filter(is_drawn);
            names.flat_map(|name| SAMPLES.map(|bot| (bot, name, None))).collect()
        }
        Part::Variants => variants::NAMES.map(|bot| (bot, "dungeon", Some(Role::Valkyrie))).into(),
    }
}

fn main() -> anyhow::Result<()> {
    let Arguments { side, part, games, first_seed } = Arguments::parse();
    let in_setting = |seed| {
        settings(part).into_iter().map(move |(bot, scenario, role)| Job {
            side,
            bot,
            scenario,
            role,
            seed,
        })
    };
    let jobs: Vec<Job> = (first_seed..first_seed + games).flat_map(in_setting).collect();
    let next = AtomicUsize::new(0);
    let work = || {
        while let Some(job) = jobs.get(next.fetch_add(1, Ordering::Relaxed)) {
            job.play()?.into_iter().for_each(|line| println!("{line}"));
        }
        anyhow::Ok(())
    };
    let cores = thread::available_parallelism()?.get();
    thread::scope(|scope| {
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        workers
            .into_iter()
            .try_for_each(|worker| worker.join().map_err(|_| anyhow::anyhow!("a game panicked"))?)
    })
}
