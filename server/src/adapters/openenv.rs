//! OpenEnv's WebSocket convention, as a translation to and from a [`Connection`]'s frames.

use std::sync::Arc;

use quaff_catalog::Named;
use quaff_protocol::{Action, ErrorCode, ErrorReply};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::{Connection, Hub, limits};

/// The fields under which clients put a text command, as a step's data must be an object.
const COMMAND_FIELDS: [&str; 4] = ["command", "action", "text", "message"];

/// One client, with one episode at a time.
pub(crate) struct Environment {
    hub: Arc<Hub>,
    connection: Connection,
    episode: Option<Episode>,
}

struct Episode {
    session: String,
    id: Value,
    step: Value,
    is_done: bool,
    legal: Vec<Action>,
}

/// An error, under OpenEnv's code for it.
pub(crate) struct Failure(&'static str, ErrorReply);

impl From<ErrorReply> for Failure {
    fn from(error: ErrorReply) -> Self {
        let code = match error.code {
            ErrorCode::BadJson => "INVALID_JSON",
            ErrorCode::BadRequest | ErrorCode::BadScenario | ErrorCode::BadSnapshot => {
                "VALIDATION_ERROR"
            }
            ErrorCode::UnknownSession => "SESSION_ERROR",
            ErrorCode::LimitExceeded | ErrorCode::NoMoreGames => "CAPACITY_REACHED",
            _ => "EXECUTION_ERROR",
        };
        Self(code, error)
    }
}

impl Failure {
    pub(crate) fn frame(&self) -> String {
        let Self(code, error) = self;
        let data = json!({ "message": error.to_string(), "code": code, "cause": error.code, "reason": error.reason });
        json!({ "type": "error", "data": data }).to_string()
    }
}

fn bad_request(message: impl Into<String>) -> ErrorReply {
    ErrorReply::new(ErrorCode::BadRequest, message)
}

impl Environment {
    pub(crate) fn new(hub: Arc<Hub>, query: &str) -> Self {
        Self { connection: hub.connect(query), hub, episode: None }
    }

    /// The reply to a frame. `close` has none, and ends the connection.
    pub(crate) fn answer(&mut self, frame: &str) -> Option<String> {
        match self.try_answer(frame) {
            Ok(reply) => reply.map(|reply| reply.to_string()),
            Err(failure) => Some(failure.frame()),
        }
    }

    fn try_answer(&mut self, frame: &str) -> Result<Option<Value>, Failure> {
        limits::check_frame(frame, &self.hub.config.limits)?;
        let mut message: Map<String, Value> = serde_json::from_str(frame).map_err(|cause| {
            ErrorReply::new(ErrorCode::BadJson, format!("not a JSON object: {cause}"))
        })?;
        let data = message.remove("data").unwrap_or_default();
        Ok(Some(match message.get("type").and_then(Value::as_str) {
            Some("reset") => self.reset(data)?,
            Some("step") => self.step(data).map_err(|error| match error.code {
                // The action asked for too much; the server has room.
                ErrorCode::LimitExceeded => Failure("EXECUTION_ERROR", error),
                _ => error.into(),
            })?,
            Some("state") => json!({ "type": "state", "data": self.state() }),
            Some("close") => return Ok(None),
            _ => {
                return Err(Failure(
                    "UNKNOWN_TYPE",
                    bad_request("type: choose from reset, step, state, close"),
                ));
            }
        }))
    }

    fn ask(&mut self, request: &Value) -> Result<Value, ErrorReply> {
        let mut reply = Vec::new();
        self.connection.handle_text(&request.to_string(), &mut reply);
        let reply: Value = serde_json::from_slice(&reply).expect("a reply is JSON");
        ErrorReply::deserialize(&reply).map_or(Ok(reply), Err)
    }

    fn reset(&mut self, data: Value) -> Result<Value, ErrorReply> {
        let mut fields = match data {
            Value::Null => Map::new(),
            Value::Object(fields) => fields,
            _ => return Err(bad_request("data: expected an object with the fields of start")),
        };
        let id = fields.remove("episode_id").filter(|id| !id.is_null());
        // Python's integers are exact at any size.
        if let Some(seed) = fields.get("seed").and_then(Value::as_u64) {
            fields.insert("seed".into(), json!(seed.to_string()));
        }
        let mut start = Value::Object(fields);
        (start["type"], start["view"], start["legal_actions"]) =
            (json!("start"), json!("text"), json!(true));
        let started = match self.ask(&start) {
            Err(full)
                if full.code == ErrorCode::LimitExceeded && full.message.contains("sessions") =>
            {
                self.end_episode();
                self.ask(&start)
            }
            started => started,
        }?;
        self.end_episode();
        let session = started["session"].as_str().unwrap_or_default().to_owned();
        let id = id.unwrap_or_else(|| json!(session));
        let episode = Episode { session, id, step: json!(0), is_done: false, legal: Vec::new() };
        Ok(self.episode.insert(episode).observe(started))
    }

    fn step(&mut self, data: Value) -> Result<Value, ErrorReply> {
        let no_episode =
            || ErrorReply::new(ErrorCode::UnknownSession, "there is no episode; send reset first");
        let session = self.episode.as_ref().ok_or_else(no_episode)?.session.clone();
        let stepped = action(data).and_then(|action| {
            self.ask(&json!({ "type": "act", "session": session, "action": action }))
        });
        let episode = self.episode.as_mut().ok_or_else(no_episode)?;
        stepped.map(|stepped| episode.observe(stepped)).map_err(|error| episode.advise(error))
    }

    fn state(&self) -> Value {
        match &self.episode {
            Some(Episode { session, id, step, is_done, .. }) => {
                json!({ "episode_id": id, "step_count": step, "done": is_done, "session": session })
            }
            None => json!({ "episode_id": null, "step_count": 0 }),
        }
    }

    fn end_episode(&mut self) {
        if let Some(Episode { session, .. }) = self.episode.take()
            && self.ask(&json!({ "type": "close", "session": session })).is_err()
        {
            self.hub.dismiss(&session);
        }
    }
}

/// The convention has no way to resume.
impl Drop for Environment {
    fn drop(&mut self) {
        self.end_episode();
    }
}

fn action(mut data: Value) -> Result<Value, ErrorReply> {
    if let Some(fields) = data.as_object_mut() {
        // OpenEnv's own action classes add this.
        fields.remove("metadata");
        let wrapped =
            COMMAND_FIELDS.iter().find(|field| fields.len() == 1 && fields.contains_key(**field));
        if let Some(inner) = wrapped.and_then(|field| fields.remove(*field)) {
            data = inner;
        }
    }
    match data.as_str() {
        Some(command) => {
            Action::from_command(command).map(|action| json!(action)).map_err(bad_request)
        }
        None => Ok(data),
    }
}

impl Episode {
    fn observe(&mut self, mut reply: Value) -> Value {
        let mut observation = reply["observation"].take();
        self.legal = Vec::deserialize(&observation["legal_actions"]).unwrap_or_default();
        (self.step, self.is_done) = (reply["step"].clone(), !observation["outcome"].is_null());
        let reward = match observation["outcome"]["type"].as_str() {
            Some("won") => 1.0,
            Some("died") => -1.0,
            _ => 0.0,
        };
        for field in ["text", "step", "seed", "task"] {
            if let Some(value) = reply.get_mut(field) {
                observation[field] = value.take();
            }
        }
        observation["commands"] = self.legal.iter().map(Action::command).collect();
        json!({ "type": "observation", "data": { "observation": observation, "reward": reward, "done": self.is_done } })
    }

    /// Adds what a model can do in place of what was refused.
    fn advise(&self, mut error: ErrorReply) -> ErrorReply {
        if self.is_done {
            error.message += ". Send reset to play again";
        } else if matches!(
            error.code,
            ErrorCode::IllegalAction | ErrorCode::BadRequest | ErrorCode::LimitExceeded
        ) {
            error.message += &format!(". You can: {}", Action::menu(&self.legal));
        }
        error
    }
}

/// The answer at `/schema`. Each part stands alone, with the definitions that it needs.
pub(crate) fn schema() -> Value {
    let definitions = quaff_protocol::schema()["$defs"].take();
    let mut observation = definitions["Observation"].clone();
    let commands = json!({ "type": "array", "items": { "type": "string" } });
    observation["properties"]["text"] = json!({ "type": "string" });
    observation["properties"]["step"] = json!({ "type": "integer" });
    observation["properties"]["commands"] = commands;
    let forms = Action::command_forms().collect::<Vec<_>>().join("; ");
    let directions: Vec<_> = quaff_protocol::Dir::ALL.iter().map(|dir| dir.id()).collect();
    let description = format!("One of: {forms}. DIR is one of {}.", directions.join(", "));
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
