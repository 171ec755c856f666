//! The lines of a recording, made from a game as it is played.

use std::borrow::Cow;

use quaff_engine::{Game, REVISION};
use quaff_protocol::Seed;
use quaff_protocol::recording::{FORMAT_VERSION, HASH_INTERVAL, Line, checksum};
use serde_json::json;

use crate::history::Entry;

/// For a game that has had no step yet.
pub(crate) fn header(game: &Game) -> Line<'_> {
    Line::Header {
        format: FORMAT_VERSION,
        rules: game.scenario().rules,
        revision: REVISION,
        seed: Seed(game.seed()),
        scenario: (**game.scenario()).clone(),
        observation: Cow::Borrowed(game.observation()),
    }
}

/// For a game that has just done the entry's action.
pub(crate) fn step<'a>(game: &'a Game, entry: &Entry<'a>) -> Line<'a> {
    let (step, action, delta) = (game.steps(), entry.action, game.delta());
    Line::Step {
        step,
        action,
        note: entry.note.map(Cow::Borrowed),
        counters: entry.counters.map(Cow::Borrowed),
        check: checksum(step, &json!(action), &json!(delta)),
        delta,
        hash: periodic_hash(game),
    }
}

pub(crate) fn periodic_hash(game: &Game) -> Option<String> {
    game.steps().is_multiple_of(HASH_INTERVAL).then(|| game.state_hash())
}

pub(crate) fn end(game: &Game) -> Line<'static> {
    Line::End { steps: game.steps(), hash: game.state_hash() }
}
