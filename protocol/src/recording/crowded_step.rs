//! Shortens a step of the first release that has too many events to be parsed whole.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{checksum, hex};
use crate::input::whole_numbers::make_whole;
use crate::{Event, EventKind, MemoryLimit, Notice};

// Between them these hold every event that a replay of the step keeps.
const FIRST_KEPT: usize = 2_000;
const LAST_KEPT: usize = 8_000;

// Each is well above what a real step can have within the longest line.
const MOST_EVENTS: usize = 500_000;
const LONGEST_EVENT: usize = 4 << 10;
const LONGEST_SHORTENED: usize = 8 << 20;

#[derive(Deserialize)]
struct Step<'a> {
    #[serde(borrow)]
    delta: Delta<'a>,
}

#[derive(Deserialize)]
struct Delta<'a> {
    #[serde(borrow)]
    events: &'a RawValue,
}

/// The line with a notice in place of the events in its middle. Its `check` is right if it was
/// before. `None` if the line is large for any other reason.
pub(super) fn shorten(line: &[u8]) -> Option<Vec<u8>> {
    let list = serde_json::from_slice::<Step<'_>>(line).ok()?.delta.events.get();
    let count = serde_json::from_str::<Vec<IgnoredAny>>(list).ok()?.len();
    if count <= FIRST_KEPT + LAST_KEPT || count > MOST_EVENTS {
        return None;
    }
    let events: Vec<&RawValue> = serde_json::from_str(list).ok()?;
    let turn = read_event(events[FIRST_KEPT])?["turn"].as_u64()?.try_into().ok()?;
    let notice = Event::new(turn, EventKind::Notice { notice: Notice::EventsLeftOut });
    let notice = serde_json::value::to_raw_value(&notice).ok()?;
    let kept = [&events[..FIRST_KEPT], &[&*notice], &events[count - LAST_KEPT..]].concat();

    let (before, rest) = line.split_at(list.as_ptr().addr() - line.as_ptr().addr());
    let after = &rest[list.len()..];
    let kept_bytes: usize = kept.iter().map(|event| event.get().len()).sum();
    if before.len() + kept_bytes + after.len() > LONGEST_SHORTENED {
        return None;
    }
    let text = [before, &serde_json::to_vec(&kept).ok()?, after].concat();
    MemoryLimit::INPUT.check_json(&text).ok()?;
    let mut step = read_sorted(&text).filter(|step| step["delta"].is_object())?;

    let number = step["step"].as_u64()?.try_into().ok()?;
    if checksum_with_events(&mut step, &events)? == step["check"] {
        step["check"] = checksum(number, &step["action"], &step["delta"]).into();
    }
    Some(format!("{step}\n").into_bytes())
}

/// Reads JSON so that it is written again as a checksum takes it.
fn read_sorted(json: &[u8]) -> Option<Value> {
    let mut value = serde_json::from_slice(json).ok()?;
    make_whole(&mut value);
    Value::sort_all_objects(&mut value);
    Some(value)
}

fn read_event(json: &RawValue) -> Option<Value> {
    let json = Some(json.get().as_bytes()).filter(|json| json.len() <= LONGEST_EVENT)?;
    read_sorted(json).filter(|event| event["turn"].is_u64())
}

/// The [`checksum`] that a step would have with these events. They are parsed one at a time.
fn checksum_with_events(step: &mut Value, events: &[&RawValue]) -> Option<String> {
    let marker = json!("\0events");
    let own = std::mem::replace(&mut step["delta"]["events"], marker.clone());
    let meaning = format!("[{},{},{}]", step["step"], step["action"], step["delta"]);
    step["delta"]["events"] = own;
    let (before, after) = meaning.split_once(&marker.to_string())?;
    let mut hash = Sha256::new_with_prefix(before);
    for (index, event) in events.iter().enumerate() {
        hash.update(if index == 0 { "[" } else { "," });
        hash.update(serde_json::to_vec(&read_event(event)?).ok()?);
    }
    Some(hex(&hash.chain_update("]").chain_update(after).finalize()[..4]))
}
