//! What spectators cost the player whose game they follow.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::{Value, json};

use crate::client::Client;
use crate::growth::same_room;
use crate::server_process::ServerProcess;

/// How often the spectators that read take what has come for them.
const READING_PAUSE: Duration = Duration::from_millis(20);

/// Connects a spectator for each first step in `starts`. Then all ask to follow, at once.
pub(crate) fn follow(
    server: &ServerProcess,
    session: &str,
    starts: impl Iterator<Item = Option<u32>>,
) -> Result<Vec<Client>> {
    let connect = |from| Ok((Client::at(&format!("{}/watch", server.url))?, from));
    let connected = starts.map(connect).collect::<Result<Vec<_>>>()?;
    let ask = |(mut spectator, from): (Client, _)| {
        spectator
            .post(json!({ "type": "follow", "session": session, "from": from }).to_string())?;
        Ok(spectator)
    };
    connected.into_iter().map(ask).collect()
}

/// A player takes one step at a time, for so long.
fn play_watched(
    server: &ServerProcess,
    spectators: usize,
    do_read: bool,
    duration: Duration,
) -> Result<Value> {
    let mut player = Client::to(server)?;
    let mut walker = player.walker(&same_room(5_000_000), 0)?;
    let mut spectators = follow(server, &walker.session, std::iter::repeat_n(None, spectators))?;
    spectators.iter_mut().try_for_each(|spectator| spectator.reply().map(drop))?;
    let is_done = AtomicBool::new(false);
    thread::scope(|scope| {
        scope.spawn(|| {
            while do_read && !is_done.load(Relaxed) {
                spectators.iter_mut().for_each(Client::discard_input);
                thread::sleep(READING_PAUSE);
            }
        });
        let began = Instant::now();
        let played = server.cost(|| {
            while began.elapsed() < duration {
                let reply = player.ask(walker.next_act())?;
                walker.take_reply(&reply);
            }
            Ok(())
        });
        is_done.store(true, Relaxed);
        let (steps, ((), cpu)) = (f64::from(walker.steps), played?);
        Ok(json!({
            "steps_per_second": steps / began.elapsed().as_secs_f64(),
            "server_cores": cpu / began.elapsed().as_secs_f64(),
            "server_threads": server.threads()?,
        }))
    })
}

pub(crate) fn run(server: &ServerProcess, spectators: usize, seconds: u64) -> Result<Value> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    let duration = Duration::from_secs(seconds);
    Ok(json!({
        "spectators": spectators,
        "alone": play_watched(server, 0, false, duration)?,
        "not_reading": play_watched(server, spectators, false, duration)?,
        "reading": play_watched(server, spectators, true, duration)?,
    }))
}
