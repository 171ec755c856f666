//! Puts a load on a server in a process of its own, and prints what that cost it as JSON.
//!
//! It needs Linux, to read the server's CPU time and memory.

mod client;
mod crowd;
mod echo;
mod growth;
mod nethack;
mod server_process;
mod spectators;
mod speed;
mod stalls;

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use server_process::ServerProcess;

#[derive(Parser)]
struct Arguments {
    /// The `quaff` command to measure
    #[arg(long, default_value = "quaff")]
    quaff: PathBuf,
    #[command(subcommand)]
    load: Load,
}

#[derive(Subcommand)]
enum Load {
    /// One act at a time, against quaff and against the echo server
    Lone { games: u64 },
    /// Random walks in batches of 64 acts
    Batches {
        games: u64,
        /// A batch holds one act for each of 64 games, and not 64 acts for one
        #[arg(long)]
        across: bool,
        /// The server journals
        #[arg(long)]
        data: bool,
    },
    /// The memory of a session after 100 steps
    Memory {
        games: u64,
        #[arg(default_value = "wiki")]
        rules: String,
    },
    /// Many connections, each playing a step a second
    Crowd { connections: u64, seconds: u32 },
    /// The worst step of a bystander, while other clients ask for slow work
    Stalls {
        /// The size of that work, in percent
        #[arg(default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=300))]
        scale: u32,
    },
    /// A player's speed alone, and with spectators that do and do not read
    Spectators { spectators: usize, seconds: u64 },
    /// The first and the last tenth of long games in one room
    Aging { games: u64, steps: u32 },
    /// Starts, plays, forks and closes sessions
    Churn { rounds: u64 },
    /// Writes the recording of a long game in one room
    Record { steps: u32, file: PathBuf },
    /// The round trip of a fork, on the nethack engine
    NethackForks { games: u64 },
    /// The private memory of a live game, on the nethack engine
    NethackMemory { games: u64 },
    /// Runs the echo server
    Echo { reply_bytes: usize },
}

fn main() -> anyhow::Result<()> {
    let Arguments { quaff, load } = Arguments::parse();
    let server = || ServerProcess::quaff(&quaff, None);
    let figures = match load {
        Load::Lone { games } => speed::lone(&server()?, games)?,
        Load::Batches { games, across, data } => {
            let folder = data.then(tempfile::tempdir).transpose()?;
            speed::batches(&ServerProcess::quaff(&quaff, folder)?, games, across)?
        }
        Load::Memory { games, rules } => growth::memory(&server()?, games, &rules)?,
        Load::Crowd { connections, seconds } => crowd::run(&server()?, connections, seconds)?,
        Load::Stalls { scale } => {
            stalls::run(&ServerProcess::quaff(&quaff, Some(tempfile::tempdir()?))?, scale)?
        }
        Load::Spectators { spectators, seconds } => {
            spectators::run(&server()?, spectators, seconds)?
        }
        Load::Aging { games, steps } => growth::aging(&server()?, games, steps)?,
        Load::Churn { rounds } => growth::churn(&server()?, rounds)?,
        Load::Record { steps, file } => growth::record(&server()?, steps, &file)?,
        Load::NethackForks { games } => nethack::forks(&server()?, games)?,
        Load::NethackMemory { games } => nethack::memory(&server()?, games)?,
        Load::Echo { reply_bytes } => return echo::serve(reply_bytes),
    };
    println!("{figures}");
    Ok(())
}
