//! Helpers for the tests that cross crates, which are in `tests/suite`.

mod net;
mod proxy;
mod toy;
mod trouble;

use std::collections::HashSet;
use std::sync::{Arc, LazyLock, Mutex};

use boon::{Compiler, SchemaIndex, Schemas};
use quaff::LocalSession;
use quaff_bots::{Bot, Session, play};
use quaff_protocol::{Action, Limits, Start};
use quaff_server::{Config, Connection, Hub};
use serde_json::{Value, json};

pub use net::{Peer, get};
pub use proxy::{Corruption, Upstream, proxy};
pub use toy::Toy;
pub use trouble::Trouble;

const SCHEMA_URL: &str = "urn:quaff:schema";

/// The published schema, compiled by an independent validator.
static SCHEMAS: LazyLock<(Schemas, [(&str, SchemaIndex); 6])> = LazyLock::new(|| {
    let (mut schemas, mut compiler) = (Schemas::new(), Compiler::new());
    compiler.add_resource(SCHEMA_URL, quaff_protocol::schema()).unwrap();
    let names =
        ["Request", "Reply", "Scenario", "RecordingLine", "SpectatorRequest", "SpectatorFrame"];
    let named = names.map(|name| {
        (name, compiler.compile(&format!("{SCHEMA_URL}#/$defs/{name}"), &mut schemas).unwrap())
    });
    (schemas, named)
});

/// Checks a value against one of the schema's definitions.
pub fn validate(definition: &str, value: &Value) -> Result<(), String> {
    let (schemas, named) = &*SCHEMAS;
    let (_, index) = named.iter().find(|(name, _)| *name == definition).unwrap();
    schemas.validate(value, *index).map_err(|error| format!("{error:#}"))
}

/// Lists of legal actions are most of the validator's work, so each action is checked only once.
fn drop_checked_actions(reply: &mut Value) {
    static CHECKED: LazyLock<Mutex<HashSet<Value>>> = LazyLock::new(Mutex::default);
    for list in ["/observation/legal_actions", "/delta/legal_actions"] {
        if let Some(Value::Array(actions)) = reply.pointer_mut(list) {
            actions.retain(|action| CHECKED.lock().unwrap().insert(action.clone()));
        }
    }
    if let Some(Value::Array(replies)) = reply.get_mut("replies") {
        replies.iter_mut().for_each(drop_checked_actions);
    }
}

/// Checks a reply against the schema, and its request too unless that was refused.
#[track_caller]
pub fn validate_exchange(request: &Value, reply: &Value) {
    fn accepted<'a>(request: &'a Value, reply: &Value) -> Vec<&'a Value> {
        match (request["requests"].as_array(), reply["replies"].as_array()) {
            (Some(parts), Some(replies)) => {
                parts.iter().zip(replies).flat_map(|(part, reply)| accepted(part, reply)).collect()
            }
            _ if reply["type"] == "error" => Vec::new(),
            _ => vec![request],
        }
    }
    let mut reply = reply.clone();
    drop_checked_actions(&mut reply);
    validate("Reply", &reply).unwrap();
    for request in accepted(request, &reply) {
        validate("Request", request).unwrap();
    }
}

/// A connection without a socket, on which every message is checked against the schema.
pub struct Wire(Connection);

impl Default for Wire {
    fn default() -> Self {
        Self::with_limits(Limits::default())
    }
}

impl Wire {
    pub fn with_limits(limits: Limits) -> Self {
        Self::to(&Hub::open(Config::default().limits(limits)).unwrap())
    }

    pub fn to(hub: &Arc<Hub>) -> Self {
        Self(hub.connect(""))
    }

    pub fn send_text(&mut self, frame: &str) -> Value {
        let mut reply = Vec::new();
        self.0.handle_text(frame, &mut reply);
        let reply = serde_json::from_slice(&reply).unwrap();
        validate_exchange(&serde_json::from_str(frame).unwrap_or_default(), &reply);
        reply
    }

    /// The keys go in alphabetical order, so `type` comes late, as some clients send it.
    pub fn send(&mut self, request: Value) -> Value {
        self.send_text(&request.to_string())
    }

    /// Sends a `start` with these fields, which must succeed.
    #[track_caller]
    pub fn start(&mut self, fields: Value) -> Value {
        let started = self.send(request("start", &Value::Null, fields));
        assert_eq!(started["type"], "started", "{started}");
        started
    }

    /// Sends a request about the session that `started` began.
    pub fn ask(&mut self, kind: &str, started: &Value, fields: Value) -> Value {
        self.send(request(kind, started, fields))
    }

    pub fn act(&mut self, started: &Value, command: &str) -> Value {
        self.send(act(started, command))
    }

    pub fn resume(&mut self, started: &Value) -> Value {
        self.ask("resume", started, json!({ "token": started["token"] }))
    }

    /// Every page, joined.
    #[track_caller]
    pub fn recording(&mut self, started: &Value) -> String {
        let (mut text, mut from) = (String::new(), json!(0));
        while !from.is_null() {
            let mut page = self.ask("recording", started, json!({ "from": from }));
            assert_eq!(page["type"], "recording", "{page}");
            text += page["text"].as_str().unwrap();
            from = page["next"].take();
        }
        text
    }
}

/// A request with these fields, about the session of `started` if that has one.
pub fn request(kind: &str, started: &Value, mut fields: Value) -> Value {
    fields["type"] = json!(kind);
    if let Some(session) = started.get("session") {
        fields["session"] = session.clone();
    }
    fields
}

/// An `act` request, from a command such as "move e".
pub fn act(started: &Value, command: &str) -> Value {
    request("act", started, json!({ "action": Action::from_command(command).unwrap() }))
}

/// A fight that uses the dice at every step, and that goes on for thousands of them.
pub fn long_fight() -> Value {
    json!({
        "map": "-------\n|@....|\n|.....|\n-------",
        "hero": { "max_hp": 9000, "inventory": ["unidentified potion of healing"] },
        "monsters": [{ "kind": "jackal", "at": [3, 1] }, { "kind": "newt", "at": [4, 2] }],
    })
}

/// Plays a game in process.
pub fn played(mut bot: impl Bot, start: &Start) -> LocalSession {
    let mut session = LocalSession::start(start).unwrap();
    play(&mut bot, &mut session).unwrap();
    session
}

pub fn recording_of(session: &mut dyn Session) -> String {
    let mut text = Vec::new();
    session.write_recording(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// Compiles the example in the guide to bots.
#[cfg(doctest)]
#[doc = include_str!("../../docs/bots.md")]
struct BotGuide;

/// Whether the tests of the real NetHack can run. Where `CI` is set, they must.
pub fn has_nethack() -> bool {
    let Err(error) = quaff_session::Engines::default().choose(Some("nethack")).map(drop) else {
        return true;
    };
    assert!(std::env::var_os("CI").is_none(), "{error}");
    eprintln!("LEFT OUT: {error}");
    false
}
