//! What OpenEnv's tools fetch over plain HTTP to learn about an environment.

use quaff_catalog::Named;
use quaff_protocol::Action;
use serde_json::{Map, Value, json};

const DESCRIPTION: &str = "A headless, deterministic game of NetHack, for testing bots";
/// The text commands that are no single action.
const MORE_FORMS: &str =
    "explore; travel >; travel <; run DIR; move DIR COUNT; rest [TURNS]; undress; look; help";
/// OpenEnv reads the version of its own HTTP standard from the OpenAPI document.
const STANDARD_VERSION: &str = "1.0.0";

/// The answer at `/metadata`.
pub(crate) fn metadata() -> Value {
    json!({ "name": "quaff", "description": DESCRIPTION, "version": env!("CARGO_PKG_VERSION") })
}

/// The answer at `/openapi.json`. OpenAPI cannot describe `/ws`, where episodes are played.
pub(crate) fn openapi() -> Value {
    let route = |method: &str, summary: &str| {
        let ok = json!({ "description": summary, "content": { "application/json": {} } });
        json!({ method: { "summary": summary, "responses": { "200": ok } } })
    };
    json!({
        "openapi": "3.1.0",
        "info": {
            "title": "quaff",
            "description": format!("{DESCRIPTION}. Episodes are played over WebSocket, at /ws."),
            "version": STANDARD_VERSION,
        },
        "paths": {
            "/health": route("get", "Whether the server is up"),
            "/metadata": route("get", "The environment's name, description and version"),
            "/schema": route("get", "The schemas of an action, an observation and the state"),
            "/mcp": route("post", "JSON-RPC for MCP tools, of which this environment has none"),
        },
    })
}

/// The answer at `/schema`. Each part stands alone, with the definitions that it needs.
pub(crate) fn schema() -> Value {
    let definitions = quaff_protocol::schema()["$defs"].take();
    let mut observation = definitions["Observation"].clone();
    let commands = json!({ "type": "array", "items": { "type": "string" } });
    observation["properties"]["text"] = json!({ "type": "string" });
    observation["properties"]["stopped"] = json!({ "type": ["string", "null"] });
    observation["properties"]["step"] = json!({ "type": "integer" });
    observation["properties"]["commands"] = commands;
    let forms = Action::command_forms().collect::<Vec<_>>().join("; ");
    let directions: Vec<_> = quaff_protocol::Dir::ALL.iter().map(|dir| dir.id()).collect();
    let description =
        format!("One of: {MORE_FORMS}; {forms}. DIR is one of {}.", directions.join(", "));
    let command = json!({
        "type": "object", "required": ["command"],
        "properties": { "command": { "type": "string", "description": description } },
    });
    let mut action = json!({ "type": "object", "anyOf": [{ "$ref": "#/$defs/Action" }, command] });
    for part in [&mut action, &mut observation] {
        part["$defs"] = needed(part, &definitions);
    }
    let state = json!({ "type": "object", "properties": {
        "episode_id": { "type": ["string", "null"] }, "step_count": { "type": "integer" },
        "done": { "type": "boolean" }, "session": { "type": "string" },
    } });
    json!({ "action": action, "observation": observation, "state": state })
}

/// The definitions that a schema refers to, directly or not.
fn needed(schema: &Value, definitions: &Value) -> Value {
    let (mut found, mut unread) = (Map::new(), vec![schema]);
    while let Some(value) = unread.pop() {
        unread.extend(value.as_array().into_iter().flatten());
        unread.extend(value.as_object().into_iter().flat_map(Map::values));
        if let Some(name) =
            value["$ref"].as_str().and_then(|target| target.strip_prefix("#/$defs/"))
            && found.insert(name.to_owned(), definitions[name].clone()).is_none()
        {
            unread.push(&definitions[name]);
        }
    }
    found.into()
}
