//! The lines of a recording, made from a game as it is played.

use std::borrow::Cow;
use std::ops::Range;

use quaff_protocol::recording::{
    FORMAT_VERSION, HASH_INTERVAL, Line, checksum, checksum_of_written,
};
use quaff_protocol::{Delta, Observation, Seed};
use serde::Serialize;
use serde_json::json;

use crate::engine::any_game::AnyGame;
use crate::json_writer::append_json;
use crate::step_log::Entry;

/// The observation without the legal actions. They are a client's choice of view, and so no part
/// of a record.
pub fn recorded_observation(game: &AnyGame) -> Observation {
    let mut observation = game.observation().clone();
    observation.legal_actions = None;
    observation
}

/// The last step's delta, without the legal actions.
pub fn recorded_delta(game: &AnyGame) -> Delta<'_> {
    let mut delta = game.delta();
    delta.legal_actions = None;
    delta
}

#[derive(Serialize)]
struct HeaderWithEngine<'a> {
    #[serde(flatten)]
    header: Line<'a>,
    /// Our own engine goes unnamed, as in the recordings of the first release.
    #[serde(skip_serializing_if = "Option::is_none")]
    engine: Option<&'a str>,
}

/// Without a `snapshot`, the game must have had no step yet.
pub(super) fn append_header(lines: &mut Vec<u8>, game: &AnyGame, snapshot: Option<String>) {
    let (seed, observation) =
        (snapshot.is_none().then(|| Seed(game.seed())), recorded_observation(game));
    let cause = snapshot.as_ref().map_or_else(|| json!(seed), |snapshot| json!(snapshot));
    let header = Line::Header {
        format: FORMAT_VERSION,
        rules: game.scenario().rules,
        revision: game.revision(),
        step: game.steps(),
        seed,
        snapshot,
        scenario: (**game.scenario()).clone(),
        check: checksum(game.steps(), &cause, &observation),
        observation: Cow::Owned(observation),
    };
    append_json(lines, &HeaderWithEngine { header, engine: game.scenario().engine.as_deref() });
    lines.push(b'\n');
}

/// Appends the [`Line::Step`] of a game that has just done the entry's action. It is put together
/// here, so that what is written for the line serves its checksum too.
pub(super) fn append_step(lines: &mut Vec<u8>, game: &AnyGame, entry: Entry<'_>) {
    fn field(lines: &mut Vec<u8>, key: &str, value: &(impl Serialize + ?Sized)) -> Range<usize> {
        lines.extend_from_slice(key.as_bytes());
        let start = lines.len();
        append_json(lines, value);
        start..lines.len()
    }
    let step = field(lines, r#"{"type":"step","step":"#, &game.steps());
    let action = field(lines, r#","action":"#, &entry.action);
    entry.note.map(|note| field(lines, r#","note":"#, note));
    entry.counters.map(|counters| field(lines, r#","counters":"#, counters));
    if !entry.marks.is_empty() {
        field(lines, r#","marks":"#, &entry.marks);
    }
    let delta = field(lines, r#","delta":"#, &recorded_delta(game));

    let end = lines.len();
    for (separator, part) in [(b'[', step), (b',', action), (b',', delta)] {
        lines.push(separator);
        lines.extend_from_within(part);
    }
    lines.push(b']');
    let check = checksum_of_written(&mut lines[end..]);
    lines.truncate(end);

    field(lines, r#","check":"#, &check);
    periodic_hash(game).map(|hash| field(lines, r#","hash":"#, &hash));
    lines.extend_from_slice(b"}\n");
}

pub(super) fn periodic_hash(game: &AnyGame) -> Option<String> {
    game.steps().is_multiple_of(HASH_INTERVAL).then(|| game.state_hash())
}

/// It holds the hash of the game that was really played, so that a faulty replay cannot pass.
pub(super) fn end(game: &AnyGame) -> Line<'static> {
    Line::End { steps: game.steps(), hash: game.state_hash() }
}

pub(crate) fn end_line(game: &AnyGame) -> String {
    serde_json::to_string(&end(game)).expect("an end line has only a number and a text") + "\n"
}
