//! How memory and the cost of a step change as games get many, or long.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use crate::client::{Client, Walker, request_about};
use crate::server_process::ServerProcess;

const BATCH: u32 = 64;

/// Walks until the game has this many steps, or is over.
pub(crate) fn walk_to(client: &mut Client, walker: &mut Walker, steps: u32) -> Result<()> {
    while walker.steps < steps && !walker.is_over {
        client.walk(walker, BATCH.min(steps - walker.steps))?;
    }
    Ok(())
}

pub(crate) fn memory(server: &ServerProcess, games: u64, rules: &str) -> Result<Value> {
    let mut client = Client::to(server)?;
    let mut play = |seed| {
        let mut walker = client.walker(&json!({ "rules": rules }), seed)?;
        walk_to(&mut client, &mut walker, 100)
    };
    play(games)?;
    let before = server.resident_bytes()?;
    (0..games).try_for_each(play)?;
    Ok(json!({ "session_bytes": server.resident_bytes()?.saturating_sub(before) / games.max(1) }))
}

/// Surroundings that stay the same: a room with company, and no hunger or newcomers.
pub(crate) fn same_room(steps: u32) -> Value {
    let (wall, floor) = ("-".repeat(14), format!("|{}|\n", ".".repeat(12)));
    json!({
        "map": format!("{wall}\n{}{}{wall}", floor.replacen('.', "@", 1), floor.repeat(4)),
        "max_steps": steps + 1,
        "hero": { "traits": ["slow_digestion"] },
        "monsters": vec![json!({ "kind": "hobbit", "attitude": "peaceful" }); 3],
        "objects": [{ "item": "mace" }],
    })
}

/// One set of games takes its first tenth of the steps while another takes its last.
pub(crate) fn aging(server: &ServerProcess, games: u64, steps: u32) -> Result<Value> {
    let (mut client, tenth) = (Client::to(server)?, steps / 10);
    let (mut early, mut late) = (0.0, 0.0);
    for seed in 0..games {
        let mut old = client.walker(&same_room(steps), seed)?;
        let mut young = client.walker(&same_room(steps), seed)?;
        walk_to(&mut client, &mut old, steps - tenth)?;
        early += server.cost(|| walk_to(&mut client, &mut young, tenth))?.1;
        late += server.cost(|| walk_to(&mut client, &mut old, steps))?.1;
        ensure!(old.steps == steps, "seed {seed} ended after {} steps", old.steps);
    }
    let each = |cpu: f64| cpu / games as f64 / f64::from(tenth);
    Ok(json!({ "early_seconds": each(early), "late_seconds": each(late) }))
}

pub(crate) fn record(server: &ServerProcess, steps: u32, path: &Path) -> Result<Value> {
    let mut client = Client::to(server)?;
    let mut walker = client.walker(&same_room(steps), 0)?;
    walk_to(&mut client, &mut walker, steps)?;
    let (mut file, mut next) = (File::create(path)?, Some(0));
    while let Some(from) = next {
        let request = json!({ "type": "recording", "session": walker.session, "from": from });
        let page = client.ask(request.to_string())?;
        file.write_all(page.text.as_bytes())?;
        next = page.next;
    }
    Ok(json!({ "steps": walker.steps, "bytes": file.metadata()?.len() }))
}

/// A round starts a game, forks it plainly and with resampling, plays all three and closes them.
/// Each connection also abandons a game, which expires.
pub(crate) fn churn(server: &ServerProcess, rounds: u64) -> Result<Value> {
    const ROUNDS_OF_A_CONNECTION: u64 = 50;
    let (mut client, mut sizes) = (Client::to(server)?, Vec::new());
    for seed in 1..=rounds {
        let mut parent = client.walker(&json!("dungeon"), seed)?;
        client.walk(&mut parent, BATCH)?;
        let resample = json!({ "type": "fork", "session": parent.session, "resample": seed });
        let forks = client
            .batch([request_about(&parent.session, "fork"), resample.to_string()].into_iter())?;
        for mut walker in forks.into_iter().map(|fork| Walker::new(fork, seed)).chain([parent]) {
            client.walk(&mut walker, BATCH / 4)?;
            client.ask(request_about(&walker.session, "close"))?;
        }
        if seed.is_multiple_of(ROUNDS_OF_A_CONNECTION) {
            client.walker(&json!("dungeon"), seed)?;
            client = Client::to(server)?;
        }
        if seed.is_multiple_of(rounds.div_ceil(10)) {
            sizes.push(server.resident_bytes()?);
        }
    }
    Ok(json!({ "sessions": 3 * rounds + rounds / ROUNDS_OF_A_CONNECTION, "bytes_by_tenth": sizes }))
}
