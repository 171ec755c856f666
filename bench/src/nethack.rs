//! What a fork and a live game cost on the nethack engine, where each game is a process.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::client::{Client, Reply, Walker, request_about};
use crate::growth::walk_to;
use crate::server_process::ServerProcess;

/// How far into its walk a game is when it is measured.
const STEPS: u32 = 300;
const FORKS_OF_A_GAME: usize = 10;

/// The game of this seed after its walk, unless the hero died on the way.
fn game_in_progress(client: &mut Client, seed: u64) -> Result<Option<Walker>> {
    let start = json!({
        "type": "start", "engine": "nethack", "scenario": "dungeon", "seed": seed, "view": "delta",
    });
    let mut walker = Walker::new(client.ask(start.to_string())?, seed);
    walk_to(client, &mut walker, STEPS)?;
    if walker.is_over {
        client.ask(request_about(&walker.session, "close"))?;
        return Ok(None);
    }
    Ok(Some(walker))
}

/// The round trips of `fork` requests.
pub(crate) fn forks(server: &ServerProcess, games: u64) -> Result<Value> {
    let (mut client, mut trips) = (Client::to(server)?, Vec::new());
    for seed in 0..games {
        let Some(parent) = game_in_progress(&mut client, seed)? else { continue };
        for _ in 0..FORKS_OF_A_GAME {
            let sent = Instant::now();
            let reply = client.exchange(request_about(&parent.session, "fork"))?;
            trips.push(sent.elapsed().as_secs_f64());
            client.ask(request_about(&Reply::parse(&reply)?.session, "close"))?;
        }
        client.ask(request_about(&parent.session, "close"))?;
    }
    trips.sort_by(f64::total_cmp);
    let median = trips.get(trips.len() / 2).context("every hero died on the walk")?;
    Ok(json!({ "forks": trips.len(), "median_seconds": median, "worst_seconds": trips.last() }))
}

/// The memory that each further live game takes, in its own process and in the server.
pub(crate) fn memory(server: &ServerProcess, games: u64) -> Result<Value> {
    let mut client = Client::to(server)?;
    let sizes = || anyhow::Ok((server.workers_private_bytes()?, server.resident_bytes()?));
    // The first game also starts the worker that all games are forked from.
    game_in_progress(&mut client, games)?;
    let (before, mut live) = (sizes()?, 0);
    for seed in 0..games {
        live += u64::from(game_in_progress(&mut client, seed)?.is_some());
    }
    let after = sizes()?;
    ensure!(live > 0, "every hero died on the walk");
    ensure!(after.0 > before.0, "the games' processes were not found");
    let (worker, in_server) =
        ((after.0 - before.0) / live, after.1.saturating_sub(before.1) / live);
    Ok(json!({
        "live_games": live,
        "worker_bytes": worker,
        "server_bytes": in_server,
        "game_bytes": worker + in_server,
    }))
}
