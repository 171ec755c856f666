//! The JSON Schema that `quaff schema` prints.

use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::{Value, json};

use crate::recording::Line;
use crate::{PROTOCOL_VERSION, Reply, Request, Scenario, spectator};

/// One JSON Schema for every message, generated from the types.
///
/// It accepts any request or reply. `$defs` also holds `Request`, `Reply`, `Action`,
/// `Observation`, `Scenario`, `RecordingLine`, `SpectatorRequest` and `SpectatorFrame`, each on
/// its own.
pub fn schema() -> Value {
    let settings = SchemaSettings::draft2020_12().with_transform(RecursiveTransform(state_range));
    let mut generator = settings.into_generator();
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

/// schemars gives a number its Rust type as a `format`, such as `uint32`. The standard has no such
/// formats, so strict validators refuse them, and the others let any size pass.
fn state_range(schema: &mut Schema) {
    let (least, most) = match schema.remove("format").as_ref().and_then(Value::as_str) {
        Some("uint32") => (0, i64::from(u32::MAX)),
        Some("int32") => (i64::from(i32::MIN), i64::from(i32::MAX)),
        // schemars states the ranges of the smaller types itself.
        _ => return,
    };
    let keywords = schema.ensure_object();
    keywords.entry("minimum").or_insert(least.into());
    keywords.entry("maximum").or_insert(most.into());
}
