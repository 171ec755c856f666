//! Holds requests to the limits, before any work is done for them.

use std::fmt::Display;
use std::io;

use quaff_protocol::{Act, Action, ErrorCode, ErrorReply, Limits, ScenarioChoice, Start};
use quaff_session::Engines;
use quaff_session::internal::{check_count, counter_bytes, mark_bytes};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::Session;

/// A frame above this size is measured before it is read, and read where it holds up no one.
pub(crate) const LARGE_FRAME_BYTES: usize = 64 << 10;

/// `name` is the limit's in `hello`.
pub(crate) fn exceeded(what: impl Display, name: &str, limit: u32) -> ErrorReply {
    ErrorReply::new(ErrorCode::LimitExceeded, format!("{what}; the limit {name} is {limit}"))
}

/// The little that is read of a frame that may be too much to read. Skipping takes no memory.
#[derive(Default, Deserialize)]
pub(crate) struct Outline<'a> {
    #[serde(borrow)]
    id: Option<&'a RawValue>,
    #[serde(borrow)]
    session: Option<&'a RawValue>,
    requests: Option<Vec<IgnoredAny>>,
}

impl<'a> Outline<'a> {
    pub(crate) fn of(frame: &'a str) -> Self {
        let is_object = frame.trim_start().starts_with('{');
        is_object.then(|| serde_json::from_str(frame).ok()).flatten().unwrap_or_default()
    }

    /// The `id` and `session`, unless they are what is too large.
    pub(crate) fn address(&self) -> (Option<Value>, Option<String>) {
        let modest = |raw: &Option<&'a RawValue>| {
            raw.map(RawValue::get).filter(|json| json.len() <= LARGE_FRAME_BYTES)
        };
        let id = modest(&self.id).and_then(|json| serde_json::from_str(json).ok());
        (id, modest(&self.session).and_then(|json| serde_json::from_str(json).ok()))
    }
}

pub(crate) fn check_frame(frame: &str, limits: &Limits) -> Result<(), ErrorReply> {
    if frame.len() > limits.message_bytes as usize {
        let what = format!("the message has {} bytes", frame.len());
        return Err(exceeded(what, "message_bytes", limits.message_bytes));
    }
    if nests_deeper(frame.as_bytes(), limits.nesting) {
        return Err(exceeded("the message nests too deeply", "nesting", limits.nesting));
    }
    if frame.len() > LARGE_FRAME_BYTES {
        check_batch(Outline::of(frame).requests.map_or(0, |requests| requests.len()), limits)?;
    }
    Ok(())
}

fn nests_deeper(json: &[u8], limit: u32) -> bool {
    let (mut depth, mut bytes) = (0_u32, json.iter());
    while let Some(byte) = bytes.next() {
        match byte {
            b'[' | b'{' if depth == limit => return true,
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            b'"' => {
                while bytes.find(|byte| matches!(byte, b'"' | b'\\')) == Some(&b'\\') {
                    bytes.next();
                }
            }
            _ => {}
        }
    }
    false
}

pub(crate) fn check_batch(length: usize, limits: &Limits) -> Result<(), ErrorReply> {
    if length > limits.batch_length as usize {
        let what = format!("requests: the batch holds {length}");
        return Err(exceeded(what, "batch_length", limits.batch_length));
    }
    Ok(())
}

/// Gives the bytes of what the request brings along: a scenario, a snapshot, or both.
pub(crate) fn check_start(
    request: &Start,
    limits: &Limits,
    engines: &Engines,
) -> Result<usize, ErrorReply> {
    if let Some(steps) = request.max_steps.filter(|&steps| steps > limits.steps_per_game) {
        let what = format!("max_steps: {steps} is too many");
        return Err(exceeded(what, "steps_per_game", limits.steps_per_game));
    }
    let mut allowance = Allowance(limits.scenario_bytes as usize);
    if let Some(ScenarioChoice::Inline(scenario)) = &request.scenario
        && serde_json::to_writer(&mut allowance, scenario).is_err()
    {
        return Err(exceeded("scenario: it is too long", "scenario_bytes", limits.scenario_bytes));
    }
    let mid_game = || {
        engines
            .resolve_scenario(request)
            .ok()?
            .from
            .map(|from| engines.unpacked_length(&from.snapshot))
    };
    let unpacked = match &request.snapshot {
        Some(snapshot) => engines.unpacked_length(snapshot),
        None => may_hold_snapshot(request).then(mid_game).flatten().unwrap_or(0),
    };
    // A game whose scenario filled a message has to fit, too.
    if unpacked / 2 > limits.message_bytes as usize {
        let what = format!("snapshot: unpacked, its {unpacked} bytes are more than two messages");
        return Err(exceeded(what, "message_bytes", limits.message_bytes));
    }
    Ok(limits.scenario_bytes as usize - allowance.0 + unpacked)
}

/// Its own, or that of a scenario that begins mid-game.
fn may_hold_snapshot(request: &Start) -> bool {
    let may_have_from =
        |json: &Value| json.as_object().is_none_or(|json| json.contains_key("from"));
    request.snapshot.is_some()
        || matches!(&request.scenario, Some(ScenarioChoice::Inline(json)) if may_have_from(json))
}

/// A writer that takes only so many bytes.
struct Allowance(usize);

impl io::Write for Allowance {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 = self.0.checked_sub(bytes.len()).ok_or(io::ErrorKind::WriteZero)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) fn check_act(act: &Act, session: &Session, limits: &Limits) -> Result<(), ErrorReply> {
    check_count(act.action, limits.count)?;
    let marks = act.marks.as_deref().map_or(0, mark_bytes);
    let remarks =
        act.note.as_deref().map_or(0, str::len) + counter_bytes(act.counters.as_ref()) + marks;
    if remarks > limits.note_bytes as usize {
        let what = match marks {
            0 => format!("note: with the counters it takes {remarks} bytes"),
            _ => format!("marks: with the note and the counters they take {remarks} bytes"),
        };
        return Err(exceeded(what, "note_bytes", limits.note_bytes));
    }
    if session.is_over() {
        return Ok(());
    }
    if session.steps() >= limits.steps_per_game && act.action != Action::Quit {
        return Err(exceeded(
            "the game has too many steps, and can only quit",
            "steps_per_game",
            limits.steps_per_game,
        ));
    }
    if remarks > 0 && session.timeline().log.bytes() + remarks > limits.history_bytes as usize {
        let what = match marks {
            0 => "note: the game has no room for more notes or counters",
            _ => "marks: the game has no room for more marks, notes or counters",
        };
        return Err(exceeded(what, "history_bytes", limits.history_bytes));
    }
    Ok(())
}
