//! Refuses a snapshot whose JSON would take too much memory to parse.

use quaff_protocol::{MemoryLimit, TooLarge};
use serde::Deserialize;
use serde_json::value::RawValue;

/// Release 0.1 kept every event of a step, however many there were. Their list is parsed one entry
/// at a time, under limits of its own, so it does not count against this one.
pub(super) fn check(json: &[u8]) -> Result<(), TooLarge> {
    MemoryLimit::STORED.check_json(json).or_else(|too_large| {
        let events = last_steps_events(json).ok_or(too_large)?;
        let (before, rest) = json.split_at(events.as_ptr().addr() - json.as_ptr().addr());
        MemoryLimit::STORED.check_json(before)?;
        MemoryLimit::INPUT.check_json(&rest[events.len()..])
    })
}

fn last_steps_events(json: &[u8]) -> Option<&str> {
    #[derive(Deserialize)]
    struct Snapshot<'a> {
        #[serde(borrow)]
        moment: Moment<'a>,
    }

    #[derive(Deserialize)]
    struct Moment<'a> {
        #[serde(borrow)]
        events: &'a RawValue,
    }

    Some(serde_json::from_slice::<Snapshot<'_>>(json).ok()?.moment.events.get())
}
