//! How memory and the cost of a step change as games get many, or long.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use crate::subject::Subject;
use crate::wire::{Walker, Wire, about};

const BATCH: u32 = 64;

/// Walks until the game has this many steps, or is over.
fn walk_to(wire: &mut Wire, walker: &mut Walker, steps: u32) -> Result<()> {
    while walker.steps < steps && !walker.is_over {
        wire.walk(walker, BATCH.min(steps - walker.steps))?;
    }
    Ok(())
}

pub(crate) fn memory(server: &Subject, games: u64) -> Result<Value> {
    let mut wire = Wire::to(server)?;
    let mut play = |seed| {
        let mut walker = wire.walker(&json!("dungeon"), seed)?;
        walk_to(&mut wire, &mut walker, 100)
    };
    play(games)?;
    let before = server.resident_bytes()?;
    (0..games).try_for_each(play)?;
    Ok(json!({ "session_bytes": server.resident_bytes()?.saturating_sub(before) / games.max(1) }))
}

/// Surroundings that stay the same: a room with company, and no hunger or newcomers.
fn same_room(steps: u32) -> Value {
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
pub(crate) fn aging(server: &Subject, games: u64, steps: u32) -> Result<Value> {
    let (mut wire, tenth) = (Wire::to(server)?, steps / 10);
    let (mut early, mut late) = (0.0, 0.0);
    for seed in 0..games {
        let mut old = wire.walker(&same_room(steps), seed)?;
        let mut young = wire.walker(&same_room(steps), seed)?;
        walk_to(&mut wire, &mut old, steps - tenth)?;
        early += server.cost(|| walk_to(&mut wire, &mut young, tenth))?.1;
        late += server.cost(|| walk_to(&mut wire, &mut old, steps))?.1;
        ensure!(old.steps == steps, "seed {seed} ended after {} steps", old.steps);
    }
    let each = |cpu: f64| cpu / games as f64 / f64::from(tenth);
    Ok(json!({ "early_seconds": each(early), "late_seconds": each(late) }))
}

pub(crate) fn record(server: &Subject, steps: u32, path: &Path) -> Result<Value> {
    let mut wire = Wire::to(server)?;
    let mut walker = wire.walker(&same_room(steps), 0)?;
    walk_to(&mut wire, &mut walker, steps)?;
    let (mut file, mut next) = (File::create(path)?, Some(0));
    while let Some(from) = next {
        let request = json!({ "type": "recording", "session": walker.session, "from": from });
        let page = wire.ask(request.to_string())?;
        file.write_all(page.text.as_bytes())?;
        next = page.next;
    }
    Ok(json!({ "steps": walker.steps, "bytes": file.metadata()?.len() }))
}

/// A round starts a game, forks it plainly and with resampling, plays all three and closes them.
/// Each connection also abandons a game, which expires.
pub(crate) fn churn(server: &Subject, rounds: u64) -> Result<Value> {
    const ROUNDS_OF_A_CONNECTION: u64 = 50;
    let (mut wire, mut sizes) = (Wire::to(server)?, Vec::new());
    for seed in 1..=rounds {
        let mut parent = wire.walker(&json!("dungeon"), seed)?;
        wire.walk(&mut parent, BATCH)?;
        let resample = json!({ "type": "fork", "session": parent.session, "resample": seed });
        let forks =
            wire.batch([about(&parent.session, "fork"), resample.to_string()].into_iter())?;
        for mut walker in forks.into_iter().map(|fork| Walker::new(fork, seed)).chain([parent]) {
            wire.walk(&mut walker, BATCH / 4)?;
            wire.ask(about(&walker.session, "close"))?;
        }
        if seed.is_multiple_of(ROUNDS_OF_A_CONNECTION) {
            wire.walker(&json!("dungeon"), seed)?;
            wire = Wire::to(server)?;
        }
        if seed.is_multiple_of(rounds.div_ceil(10)) {
            sizes.push(server.resident_bytes()?);
        }
    }
    Ok(json!({ "sessions": 3 * rounds + rounds / ROUNDS_OF_A_CONNECTION, "bytes_by_tenth": sizes }))
}
