//! Holds each reply to the types from which the schema is made. Unknown fields and events pass.

use std::sync::LazyLock;

use quaff_protocol::{Delta, EventKind, Observation, Reply, spectator};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::breach::{Breach, brief, cut};

static EVENT_TYPES: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let schema = quaff_protocol::schema();
    let variants = schema["$defs"]["Event"]["oneOf"].as_array().into_iter().flatten();
    variants.map(|variant| variant["properties"]["type"]["const"].clone()).collect()
});

const EXPECTED: &str = "what the schema allows";

fn read_as<'a, T: Deserialize<'a> + Serialize>(value: &'a Value) -> Result<(), Breach> {
    let typed = serde_path_to_error::deserialize::<_, T>(value).map_err(|error| {
        let mut breach = Breach::new(EXPECTED, cut(&error.inner().to_string()));
        breach.field = cut(error.path().to_string().trim_matches('.'));
        breach
    })?;
    names_are_known(value, &json!(typed))
}

/// The types read a name that they do not know as another value, so that an old client survives a
/// later server. Such a name shows when the reply is written again.
fn names_are_known(sent: &Value, rewritten: &Value) -> Result<(), Breach> {
    // These are checked one by one, worded anew, or sets whose order is free.
    const PASSED_OVER: [&str; 6] = ["events", "name", "conditions", "traits", "wish", "identify"];
    match (sent, rewritten) {
        (Value::Object(_), Value::Object(fields)) => {
            let mut fields = fields.iter().filter(|(key, _)| !PASSED_OVER.contains(&key.as_str()));
            fields.try_for_each(|(key, field)| {
                names_are_known(&sent[key], field).map_err(|breach| breach.inside(key))
            })
        }
        (Value::Array(sent), Value::Array(entries)) => {
            sent.iter().enumerate().try_for_each(|(at, sent)| {
                let entry = entries.get(at).unwrap_or(&Value::Null);
                names_are_known(sent, entry).map_err(|breach| breach.inside(at))
            })
        }
        (Value::String(_) | Value::Object(_), _) if sent != rewritten => {
            Err(Breach::new(EXPECTED, brief(sent)))
        }
        _ => Ok(()),
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_outside_the_schema_is_a_breach_though_clients_can_read_it() {
        let stepped = |kind| {
            let traps = json!([{ "kind": kind, "x": 1, "y": 1, "depth": "deep" }]);
            reply(&json!({ "type": "stepped", "step": 1, "delta": { "traps": traps } }))
        };
        assert!(stepped("pit").is_ok());
        assert_eq!(stepped("snare").unwrap_err().field, "delta.traps.0.kind");
    }
}
