//! The frames of OpenEnv's convention: what a client sends, and what it is sent.

use quaff_protocol::internal::read_value;
use quaff_protocol::{
    Action, ErrorCode, ErrorReply, MemoryLimit, Observation, Reason, Seed, Start, Task, View,
};
use serde::Serialize;
use serde_json::{Map, Value};

/// The fields under which clients put a text command, as a step's data must be an object.
const COMMAND_FIELDS: [&str; 4] = ["command", "action", "text", "message"];

/// What a client asks for.
pub(super) enum Message {
    Reset {
        start: Box<Start>,
        episode_id: Option<Value>,
    },
    /// A faulty action is kept, as its error depends on the state of the episode.
    Step(Result<Move, ErrorReply>),
    State,
    Close,
}

/// What a step asks the hero to do.
pub(super) enum Move {
    Typed(Action),
    Text(String),
}

fn bad_request(message: impl Into<String>) -> ErrorReply {
    ErrorReply::new(ErrorCode::BadRequest, message)
}

impl Message {
    pub(super) fn parse(frame: &str) -> Result<Self, Failure> {
        MemoryLimit::INPUT.check_json(frame).map_err(|cause| {
            ErrorReply::new(ErrorCode::LimitExceeded, format!("the message is refused: {cause}"))
        })?;
        let mut fields = match serde_json::from_str(frame) {
            Ok(Value::Object(fields)) => Ok(fields),
            Ok(_) => Err("not a JSON object".to_owned()),
            Err(cause) => Err(format!("not a JSON object: {cause}")),
        }
        .map_err(|message| ErrorReply::new(ErrorCode::BadJson, message))?;
        let data = fields.remove("data").unwrap_or_default();
        match fields.get("type").and_then(Value::as_str) {
            Some("reset") => Ok(reset(data)?),
            Some("step") => Ok(Self::Step(asked_move(data))),
            Some("state") => Ok(Self::State),
            Some("close") => Ok(Self::Close),
            _ => Err(Failure {
                code: FailureCode::UnknownType,
                error: bad_request("type: choose from reset, step, state, close"),
            }),
        }
    }
}

fn reset(data: Value) -> Result<Message, ErrorReply> {
    let mut fields = match data {
        Value::Null => Map::new(),
        Value::Object(fields) => fields,
        _ => return Err(bad_request("data: expected an object with the fields of start")),
    };
    fields.retain(|name, value| {
        !value.is_null() && !["type", "view", "legal_actions"].contains(&name.as_str())
    });
    let episode_id = fields.remove("episode_id");
    // Python's integers are exact at any size, so a number need not stop at 53 bits here.
    let exact_seed = fields.get("seed").and_then(Value::as_u64).map(Seed);
    if exact_seed.is_some() {
        fields.remove("seed");
    }
    let mut start: Box<Start> = read_value(fields.into())?;
    start.seed = start.seed.or(exact_seed);
    (start.view, start.legal_actions) = (Some(View::Full), Some(true));
    Ok(Message::Reset { start, episode_id })
}

fn asked_move(mut data: Value) -> Result<Move, ErrorReply> {
    drop_unset_fields(&mut data);
    if let Some(fields) = data.as_object_mut().filter(|fields| fields.len() == 1)
        && let Some(inner) = COMMAND_FIELDS.iter().find_map(|field| fields.remove(*field))
    {
        data = inner;
        drop_unset_fields(&mut data);
    }
    match data {
        Value::String(command) => Ok(Move::Text(command)),
        typed => read_value(typed).map(Move::Typed),
    }
}

/// A client's action class has one set of fields for every type of action. It sends null for those
/// that are not set, and OpenEnv's base class adds `metadata`.
fn drop_unset_fields(data: &mut Value) {
    let empties_hands = data.get("type").is_some_and(|kind| kind == "wield");
    if let Some(fields) = data.as_object_mut() {
        fields.retain(|name, value| {
            name != "metadata" && (!value.is_null() || (empties_hands && name == "item"))
        });
    }
}

/// What a client is sent.
#[derive(Serialize)]
#[serde(tag = "type", content = "data", rename_all = "snake_case")]
pub(super) enum Response<'a> {
    Observation {
        observation: Observed<'a>,
        reward: f64,
        done: bool,
    },
    State {
        episode_id: Option<&'a Value>,
        step_count: u32,
        #[serde(skip_serializing_if = "Option::is_none")]
        done: Option<bool>,
        #[serde(skip_serializing_if = "Option::is_none")]
        session: Option<&'a str>,
    },
    Error {
        message: String,
        code: FailureCode,
        cause: ErrorCode,
        reason: Option<Reason>,
    },
}

/// quaff's observation, and what a language model needs beside it.
#[derive(Serialize)]
pub(super) struct Observed<'a> {
    #[serde(flatten)]
    pub(super) observation: &'a Observation,
    pub(super) text: &'a str,
    /// Why a command of many steps stopped.
    pub(super) stopped: Option<&'a str>,
    pub(super) step: u32,
    pub(super) commands: Vec<String>,
    #[serde(flatten)]
    pub(super) opening: Option<Opening>,
}

/// What only the first observation of an episode has.
#[derive(Serialize)]
pub(super) struct Opening {
    pub(super) seed: Option<Seed>,
    pub(super) task: Task,
}

/// An error, with OpenEnv's code for it.
pub(super) struct Failure {
    pub(super) code: FailureCode,
    pub(super) error: ErrorReply,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub(super) enum FailureCode {
    InvalidJson,
    UnknownType,
    ValidationError,
    SessionError,
    CapacityReached,
    ExecutionError,
}

impl From<ErrorReply> for Failure {
    fn from(error: ErrorReply) -> Self {
        let code = match error.code {
            ErrorCode::BadJson => FailureCode::InvalidJson,
            ErrorCode::BadRequest | ErrorCode::BadScenario | ErrorCode::BadSnapshot => {
                FailureCode::ValidationError
            }
            ErrorCode::UnknownSession => FailureCode::SessionError,
            ErrorCode::LimitExceeded | ErrorCode::NoMoreGames => FailureCode::CapacityReached,
            _ => FailureCode::ExecutionError,
        };
        Self { code, error }
    }
}

impl From<Failure> for Response<'_> {
    fn from(Failure { code, error }: Failure) -> Self {
        Self::Error { message: error.to_string(), code, cause: error.code, reason: error.reason }
    }
}
