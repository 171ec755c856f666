//! Holds each reply to the types from which the schema is made. Unknown fields and events pass.

use std::sync::LazyLock;

use quaff_protocol::{Delta, EventKind, Observation, Reply, spectator};
use serde::Deserialize;
use serde_json::Value;

use super::breach::{Breach, brief, cut};

static EVENT_TYPES: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let schema = quaff_protocol::schema();
    let variants = schema["$defs"]["Event"]["oneOf"].as_array().into_iter().flatten();
    variants.map(|variant| variant["properties"]["type"]["const"].clone()).collect()
});

fn read_as<'a, T: Deserialize<'a>>(value: &'a Value) -> Result<(), Breach> {
    serde_path_to_error::deserialize::<_, T>(value).map(drop).map_err(|error| {
        let mut breach = Breach::new("what the schema allows", cut(&error.inner().to_string()));
        breach.field = cut(error.path().to_string().trim_matches('.'));
        breach
    })
}

pub(super) fn reply(reply: &Value) -> Result<(), Breach> {
    for (at, part) in reply["replies"].as_array().into_iter().flatten().enumerate() {
        self::reply(part).map_err(|breach| breach.inside(at).inside("replies"))?;
    }
    for field in ["observation", "delta"] {
        for (at, event) in reply[field]["events"].as_array().into_iter().flatten().enumerate() {
            self::event(event)
                .map_err(|breach| breach.inside(at).inside("events").inside(field))?;
        }
    }
    // The whole has no paths to its faults, but its largest parts do.
    read_as::<Reply<'_>>(reply).or_else(|whole| {
        if let Some(observation) = reply.get("observation") {
            read_as::<Observation>(observation).map_err(|breach| breach.inside("observation"))?;
        }
        if let Some(delta) = reply.get("delta") {
            read_as::<Delta<'_>>(delta).map_err(|breach| breach.inside("delta"))?;
        }
        Err(whole)
    })
}

pub(super) fn spectator_frame(frame: &Value) -> Result<(), Breach> {
    read_as::<spectator::Frame<'_>>(frame)
}

fn event(event: &Value) -> Result<(), Breach> {
    if !(event["type"].is_string() && event["turn"].is_u64() && event["text"].is_string()) {
        return Err(Breach::new("an event with type, turn and text", brief(event)));
    }
    if EVENT_TYPES.contains(&event["type"]) { read_as::<EventKind>(event) } else { Ok(()) }
}
