//! The CPU that a server spends on lone acts, and on batches of them.

use anyhow::Result;
use serde_json::{Value, json};
use tungstenite::Utf8Bytes;

use crate::client::{Client, WALK_LENGTH, Walker, act, request_about};
use crate::server_process::ServerProcess;

const BATCH: usize = 64;
/// The two servers take turns with so many requests, so that both meet the same machine.
const TURN_LENGTH: usize = 5000;

/// The moves of a walk that the game accepts, addressed to a fresh game of the same seed.
fn accepted_moves(client: &mut Client, seed: u64) -> Result<Vec<Utf8Bytes>> {
    let mut rehearsal = client.walker(&json!("dungeon"), seed)?;
    let dirs: Vec<_> = (0..WALK_LENGTH).map(|_| rehearsal.next_direction()).collect();
    let replies = client.batch(dirs.iter().map(|dir| act(&rehearsal.session, dir)))?;
    let session = client.walker(&json!("dungeon"), seed)?.session;
    let accepted = dirs.iter().zip(replies).filter(|(_, reply)| reply.is_step());
    Ok(accepted.map(|(dir, _)| act(&session, dir).into()).collect())
}

fn all_accepted_moves(client: &mut Client, games: u64) -> Result<Vec<Utf8Bytes>> {
    Ok((0..games).map(|seed| accepted_moves(client, seed)).collect::<Result<Vec<_>>>()?.concat())
}

/// Gives the bytes of the replies.
fn exchange_all(client: &mut Client, requests: &[Utf8Bytes]) -> Result<usize> {
    requests.iter().map(|request| Ok(client.exchange(request.clone())?.len())).sum()
}

/// The echo server gets the same requests, and its replies have the mean size of quaff's.
pub(crate) fn lone(quaff: &ServerProcess, games: u64) -> Result<Value> {
    let mut to_quaff = Client::to(quaff)?;
    let requests = all_accepted_moves(&mut to_quaff, games)?;
    let reply_bytes = exchange_all(&mut to_quaff, &requests)? / requests.len().max(1);
    let requests = all_accepted_moves(&mut to_quaff, games)?;
    let echo = ServerProcess::echo(reply_bytes)?;
    let mut to_echo = Client::to(&echo)?;
    let take_turns = || {
        requests.chunks(TURN_LENGTH).try_for_each(|turn| {
            exchange_all(&mut to_quaff, turn)
                .and_then(|_| exchange_all(&mut to_echo, turn))
                .map(drop)
        })
    };
    let (((), echo_cpu), quaff_cpu) = quaff.cost(|| echo.cost(take_turns))?;
    let each = |cpu: f64| cpu / requests.len() as f64;
    Ok(json!({
        "reply_bytes": reply_bytes,
        "quaff_seconds": each(quaff_cpu),
        "echo_seconds": each(echo_cpu),
    }))
}

fn walk_in_turn(client: &mut Client, walkers: &mut [Walker]) -> Result<()> {
    for walker in walkers {
        while !walker.is_done() {
            client.walk(walker, BATCH as u32)?;
        }
    }
    Ok(())
}

/// A walker that is done gives its place in the batch to the next, until there is none.
fn walk_side_by_side(client: &mut Client, walkers: &mut [Walker]) -> Result<()> {
    let (mut waiting, mut walking) = (walkers.iter_mut(), Vec::<&mut Walker>::new());
    loop {
        walking.retain(|walker| !walker.is_done());
        walking.extend(waiting.by_ref().take(BATCH - walking.len()));
        if walking.is_empty() {
            return Ok(());
        }
        let replies = client.batch(walking.iter_mut().map(|walker| walker.next_act()))?;
        walking.iter_mut().zip(replies).for_each(|(walker, reply)| walker.take_reply(&reply));
    }
}

/// Refused moves take their share of the time, and so does recording the games that end.
pub(crate) fn batches(server: &ServerProcess, games: u64, across: bool) -> Result<Value> {
    let mut client = Client::to(server)?;
    let start_all = || (0..games).map(|seed| client.walker(&json!("dungeon"), seed)).collect();
    let (mut walkers, starting): (Vec<_>, _) = server.cost(start_all)?;
    let walk = if across { walk_side_by_side } else { walk_in_turn };
    let ((), walking) = server.cost(|| walk(&mut client, &mut walkers))?;
    let close = |walker: &Walker| client.ask(request_about(&walker.session, "close")).map(drop);
    let ((), closing) = server.cost(|| walkers.iter().try_for_each(close))?;
    let total = |count: fn(&Walker) -> u32| walkers.iter().map(count).map(f64::from).sum::<f64>();
    let (steps, turns) = (total(|walker| walker.steps), total(|walker| walker.turns));
    Ok(json!({
        "games_ended": total(|walker| walker.is_over.into()),
        "steps_per_second": steps / walking,
        "turns_per_second": turns / walking,
        "turns_per_second_with_start_and_close": turns / (starting + walking + closing),
    }))
}
