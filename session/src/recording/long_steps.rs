//! The first release recorded every event of a step, however many. A replay leaves some out.

use serde_json::Value;

/// The recorded line without the events that its replay left out. `None` if it has none of those.
pub(super) fn shorten_like(recorded: &Value, replayed: &Value) -> Option<Value> {
    let all = recorded["delta"]["events"].as_array()?;
    let kept = replayed["delta"]["events"].as_array().filter(|kept| kept.len() < all.len())?;
    let gap = kept.iter().position(|event| event["notice"] == "events_left_out")?;
    let after_gap = all.len() - (kept.len() - gap - 1);
    let mut shortened = recorded.clone();
    shortened["delta"]["events"].as_array_mut()?.splice(gap..after_gap, [kept[gap].clone()]);
    Some(shortened)
}
