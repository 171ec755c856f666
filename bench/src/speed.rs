//! The CPU that a server spends on lone acts, and on batches of them.

use anyhow::Result;
use serde_json::{Value, json};
use tungstenite::Utf8Bytes;

use crate::subject::Subject;
use crate::wire::{WALK_LENGTH, Walker, Wire, about, act};

const BATCH: usize = 64;
/// The two servers take turns with so many requests, so that both meet the same machine.
const STINT: usize = 5000;

/// The moves of a walk that the game accepts, addressed to a fresh game of the same seed.
fn accepted_moves(wire: &mut Wire, seed: u64) -> Result<Vec<Utf8Bytes>> {
    let mut rehearsal = wire.walker(&json!("dungeon"), seed)?;
    let dirs: Vec<_> = (0..WALK_LENGTH).map(|_| rehearsal.next_direction()).collect();
    let replies = wire.batch(dirs.iter().map(|dir| act(&rehearsal.session, dir)))?;
    let session = wire.walker(&json!("dungeon"), seed)?.session;
    let accepted = dirs.iter().zip(replies).filter(|(_, reply)| reply.is_step());
    Ok(accepted.map(|(dir, _)| act(&session, dir).into()).collect())
}

fn all_accepted_moves(wire: &mut Wire, games: u64) -> Result<Vec<Utf8Bytes>> {
    Ok((0..games).map(|seed| accepted_moves(wire, seed)).collect::<Result<Vec<_>>>()?.concat())
}

/// Gives the bytes of the replies.
fn exchange_all(wire: &mut Wire, requests: &[Utf8Bytes]) -> Result<usize> {
    requests.iter().map(|request| Ok(wire.exchange(request.clone())?.len())).sum()
}

/// The echo server gets the same requests, and its replies have the mean size of quaff's.
pub(crate) fn lone(quaff: &Subject, games: u64) -> Result<Value> {
    let mut to_quaff = Wire::to(quaff)?;
    let requests = all_accepted_moves(&mut to_quaff, games)?;
    let reply_bytes = exchange_all(&mut to_quaff, &requests)? / requests.len().max(1);
    let requests = all_accepted_moves(&mut to_quaff, games)?;
    let echo = Subject::echo(reply_bytes)?;
    let mut to_echo = Wire::to(&echo)?;
    let take_turns = || {
        requests.chunks(STINT).try_for_each(|stint| {
            exchange_all(&mut to_quaff, stint)
                .and_then(|_| exchange_all(&mut to_echo, stint))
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

fn walk_in_turn(wire: &mut Wire, walkers: &mut [Walker]) -> Result<()> {
    for walker in walkers {
        while !walker.is_done() {
            wire.walk(walker, BATCH as u32)?;
        }
    }
    Ok(())
}

/// A walker that is done gives its place in the batch to the next, until there is none.
fn walk_abreast(wire: &mut Wire, walkers: &mut [Walker]) -> Result<()> {
    let (mut waiting, mut walking) = (walkers.iter_mut(), Vec::<&mut Walker>::new());
    loop {
        walking.retain(|walker| !walker.is_done());
        walking.extend(waiting.by_ref().take(BATCH - walking.len()));
        if walking.is_empty() {
            return Ok(());
        }
        let replies = wire.batch(walking.iter_mut().map(|walker| walker.next_act()))?;
        walking.iter_mut().zip(replies).for_each(|(walker, reply)| walker.hear(&reply));
    }
}

/// Refused moves take their share of the time, and so does recording the games that end.
pub(crate) fn batches(server: &Subject, games: u64, across: bool) -> Result<Value> {
    let mut wire = Wire::to(server)?;
    let start_all = || (0..games).map(|seed| wire.walker(&json!("dungeon"), seed)).collect();
    let (mut walkers, starting): (Vec<_>, _) = server.cost(start_all)?;
    let walk = if across { walk_abreast } else { walk_in_turn };
    let ((), walking) = server.cost(|| walk(&mut wire, &mut walkers))?;
    let close = |walker: &Walker| wire.ask(about(&walker.session, "close")).map(drop);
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
