//! How long an ordinary client has to wait while others ask for slow work.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use serde_json::{Value, json};

use crate::client::{Client, request_about};
use crate::growth::{same_room, walk_to};
use crate::server_process::ServerProcess;
use crate::spectators::follow;

/// The bystander's pause between its steps.
const PAUSE: Duration = Duration::from_millis(1);
const NOTE_BYTES: usize = 64_000;

/// The longest round trip of a client that takes steps for as long as `disturb` runs.
fn worst_step(server: &ServerProcess, disturb: impl FnOnce() -> Result<()>) -> Result<f64> {
    let mut client = Client::to(server)?;
    let mut walker = client.walker(&same_room(1_000_000), 0)?;
    let is_done = AtomicBool::new(false);
    thread::scope(|scope| {
        let bystander = scope.spawn(|| {
            let mut worst = Duration::ZERO;
            while !is_done.load(Relaxed) {
                let sent = Instant::now();
                client.exchange(walker.next_act())?;
                worst = worst.max(sent.elapsed());
                thread::sleep(PAUSE);
            }
            Ok(worst.as_secs_f64())
        });
        let disturbed = disturb();
        is_done.store(true, Relaxed);
        disturbed.and(bystander.join().map_err(|_| anyhow!("the bystander panicked"))?)
    })
}

fn among_pets() -> Value {
    let (wall, floor) = ("-".repeat(62), format!("|{}|\n", ".".repeat(60)));
    json!({
        "map": format!("{wall}\n{}{}{wall}", floor.replacen('.', "@", 1), floor.repeat(14)),
        "hero": { "traits": ["slow_digestion"] },
        "monsters": vec![json!({ "kind": "kitten", "attitude": "tame", "count": 100 }); 3],
    })
}

/// More clients than the server has threads each take a long step, a snapshot and the recording.
fn long_steps(server: &ServerProcess, turns: u32) -> Result<()> {
    let mut games = Vec::new();
    for seed in 0..=thread::available_parallelism()?.get() as u64 {
        let mut client = Client::to(server)?;
        let session = client.walker(&among_pets(), seed)?.session;
        games.push((client, session));
    }
    for (client, session) in &mut games {
        let action = json!({ "type": "wait", "count": turns });
        client.post(json!({ "type": "act", "session": session, "action": action }).to_string())?;
        client.post(request_about(session, "snapshot"))?;
        client.post(request_about(session, "recording"))?;
        // Left to expire, the game would be recorded in the middle of a later measurement.
        client.post(request_about(session, "close"))?;
    }
    games.iter_mut().try_for_each(|(client, _)| (0..4).try_for_each(|_| client.reply().map(drop)))
}

fn forks_with_notes(server: &ServerProcess, steps: u32) -> Result<()> {
    let mut client = Client::to(server)?;
    let session = client.walker(&same_room(steps), 0)?.session;
    for step in 0..steps {
        let (action, note) = (json!({ "type": "wait" }), format!("{step:<NOTE_BYTES$}"));
        let act = json!({ "type": "act", "session": session, "action": action, "note": note });
        client.ask(act.to_string())?;
    }
    let requests = ["fork", "fork", "fork", "recording", "close"];
    requests.iter().try_for_each(|request| client.ask(request_about(&session, request)).map(drop))
}

/// `scale` is in percent of the full load. The server must have a data folder.
pub(crate) fn run(server: &ServerProcess, scale: u32) -> Result<Value> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    let (mut player, steps) = (Client::to(server)?, 1000 * scale);
    let mut long_game = player.walker(&same_room(steps), 0)?;
    walk_to(&mut player, &mut long_game, steps)?;
    let rest = || {
        thread::sleep(Duration::from_secs(1));
        Ok(())
    };
    // A third each join at the latest step, in the middle and at the beginning.
    let spectators_join = || {
        let starts = [None, Some(steps / 2), Some(0)].into_iter().cycle().take(600);
        let _spectators = follow(server, &long_game.session, starts)?;
        rest()
    };
    let worst_steps = json!({
        "nothing": worst_step(server, rest)?,
        "long_steps": worst_step(server, || long_steps(server, 10 * scale.min(100)))?,
        "forks_with_notes": worst_step(server, || forks_with_notes(server, 10 * scale))?,
        "spectators_joining": worst_step(server, spectators_join)?,
    });
    let ((), after_leaving) = server.cost(rest)?;
    Ok(json!({ "worst_step_seconds": worst_steps, "cpu_seconds_after_leaving": after_leaving }))
}
