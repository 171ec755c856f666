//! The lines of a recording, made from a game as it is played.

use std::borrow::Cow;
use std::ops::Range;

use quaff_engine::{Game, REVISION};
use quaff_protocol::recording::{
    FORMAT_VERSION, HASH_INTERVAL, Line, checksum, checksum_of_written,
};
use quaff_protocol::{Action, Delta, Observation, Seed};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::history::Entry;
use crate::writing::append_json;

/// Pages end at the first line break after this many bytes. Once escaped, a page is still well
/// under the 1 MiB at which common WebSocket clients give up.
pub(crate) const PAGE_BYTES: usize = 256 << 10;

/// The legal actions are a client's choice of view, and so no part of a record.
pub(crate) fn observation(game: &Game) -> Observation {
    let mut observation = game.observation().clone();
    observation.legal_actions = None;
    observation
}

pub(crate) fn delta(game: &Game) -> Delta<'_> {
    let mut delta = game.delta();
    delta.legal_actions = None;
    delta
}

/// Without a `snapshot`, the game must have had no step yet.
pub(crate) fn header(game: &Game, snapshot: Option<String>) -> Line<'static> {
    let (seed, observation) = (snapshot.is_none().then(|| Seed(game.seed())), observation(game));
    let cause = snapshot.as_ref().map_or_else(|| json!(seed), |snapshot| json!(snapshot));
    Line::Header {
        format: FORMAT_VERSION,
        rules: game.scenario().rules,
        revision: REVISION,
        step: game.steps(),
        seed,
        snapshot,
        scenario: (**game.scenario()).clone(),
        check: checksum(game.steps(), &cause, &observation),
        observation: Cow::Owned(observation),
    }
}

/// Appends the [`Line::Step`] of a game that has just done the entry's action. It is put together
/// here, so that what is written for the line serves its checksum too.
pub(crate) fn append_step(lines: &mut Vec<u8>, game: &Game, entry: Entry<'_>) {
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
    let delta = field(lines, r#","delta":"#, &delta(game));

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

pub(crate) fn periodic_hash(game: &Game) -> Option<String> {
    game.steps().is_multiple_of(HASH_INTERVAL).then(|| game.state_hash())
}

pub(crate) fn end(game: &Game) -> Line<'static> {
    Line::End { steps: game.steps(), hash: game.state_hash() }
}

pub(crate) fn append(lines: &mut Vec<u8>, line: &Line<'_>) {
    append_json(lines, line);
    lines.push(b'\n');
}

/// The part of a recording that other revisions played. It cannot be made again, so it is kept.
pub(crate) struct Earlier {
    /// Whole lines, without an end line.
    pub(crate) text: String,
    /// The number of each step, and where its line begins.
    steps: Vec<(u32, usize)>,
    /// For a client that sends its last action again.
    pub(crate) last: Option<(Action, Delta<'static>)>,
}

impl Earlier {
    pub(crate) fn new(text: String) -> Self {
        #[derive(Deserialize)]
        struct Numbered {
            r#type: String,
            step: u32,
        }
        #[derive(Deserialize)]
        struct Played {
            action: Action,
            delta: Delta<'static>,
        }

        let (mut steps, mut offset, mut last) = (Vec::new(), 0, "");
        for line in text.split_inclusive('\n') {
            if let Ok(Numbered { r#type, step }) = serde_json::from_str(line)
                && r#type == "step"
            {
                steps.push((step, offset));
                last = line;
            }
            offset += line.len();
        }
        let last = serde_json::from_str(last).ok().map(|Played { action, delta }| (action, delta));
        Self { text, steps, last }
    }

    /// The lines from step `from` on that fit a page, and the first step that does not.
    pub(crate) fn page(&self, from: u32) -> (&str, Option<u32>) {
        let later = &self.steps[self.steps.partition_point(|&(step, _)| step < from)..];
        let start = later.first().filter(|_| from > 0).map_or(0, |&(_, offset)| offset);
        match later.iter().find(|&&(_, offset)| offset - start >= PAGE_BYTES) {
            Some(&(next, end)) => (&self.text[start..end], Some(next)),
            None => (&self.text[start..], None),
        }
    }
}
