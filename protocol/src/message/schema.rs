use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use crate::recording::Line;
use crate::{PROTOCOL_VERSION, Reply, Request, Scenario, spectator};

/// One JSON Schema for every message, generated from the types.
///
/// It accepts any request or reply. `$defs` also holds `Request`, `Reply`, `Action`,
/// `Observation`, `Scenario`, `RecordingLine`, `SpectatorRequest` and `SpectatorFrame`, each on
/// its own.
pub fn schema() -> Value {
    let mut generator = SchemaSettings::draft2020_12().into_generator();
    let messages = [generator.subschema_for::<Request>(), generator.subschema_for::<Reply>()];
    generator.subschema_for::<Scenario>();
    generator.subschema_for::<Line>();
    generator.subschema_for::<spectator::Request>();
    generator.subschema_for::<spectator::Frame>();
    json!({
        "$schema": generator.settings().meta_schema,
        "title": format!("quaff protocol, version {PROTOCOL_VERSION}"),
        "anyOf": messages,
        "$defs": generator.take_definitions(true),
    })
}
