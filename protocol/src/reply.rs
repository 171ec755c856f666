//! What a server sends.

use std::borrow::Cow;
use std::fmt;

use quaff_catalog::named;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::Value;

use crate::scenario::{Goal, ScenarioError, World};
use crate::{Catalog, Delta, Observation, Reason, Refusal, Rules, Scenario, Seed};

/// The one reply to a request. Clients must ignore fields that they do not know.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Reply<'a> {
    #[serde(flatten)]
    pub answer: Answer<'a>,
    /// The request's `id`, if it had one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Value>,
    /// The request's `session`, or the one that it started.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session: Option<Cow<'a, str>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "boxing would make each step allocate")]
pub enum Answer<'a> {
    Hello(Hello),
    Catalog(Catalog),
    Started(Started<'a>),
    /// Carries `observation` in the full view, and `delta` in the delta view.
    Stepped {
        step: u32,
        #[serde(skip_serializing_if = "Option::is_none")]
        observation: Option<Cow<'a, Observation>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        delta: Option<Delta<'a>>,
    },
    Batch {
        replies: Vec<Reply<'a>>,
    },
    Observed {
        task: Task,
        step: u32,
        observation: Cow<'a, Observation>,
    },
    /// Whole lines of the file. If `next` is not null, ask again with it as `from`.
    Recording {
        text: String,
        next: Option<u32>,
    },
    Closed,
    Error(ErrorReply),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Hello {
    /// The name and version of the program.
    pub server: String,
    pub protocol_versions: Vec<u32>,
    /// Counts the releases in which any seed's game changed.
    pub revision: u32,
    pub features: Vec<String>,
    pub rulesets: Vec<String>,
    pub scenarios: Vec<String>,
    pub limits: Limits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Limits {
    /// A longer frame closes the connection with code 1009.
    pub message_bytes: u32,
    pub batch_length: u32,
    /// The `count` of `wait` and `search`.
    pub count: u32,
    pub sessions_per_connection: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            message_bytes: 16 << 20,
            batch_length: 4096,
            count: crate::MAX_COUNT,
            sessions_per_connection: 16_384,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Started<'a> {
    /// The session's secret, for servers with the feature `resume`.
    pub token: String,
    /// Null where a server keeps it secret.
    pub seed: Option<Seed>,
    pub rules: Rules,
    pub revision: u32,
    /// For the bot's own dice. It is fixed for the game, and does not give away the seed.
    pub bot_seed: u32,
    pub task: Task,
    pub step: u32,
    pub observation: Cow<'a, Observation>,
}

/// What a bot is playing for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Task {
    /// Null if the game cannot be won.
    #[serde(default, deserialize_with = "goal_in_reply")]
    pub goal: Option<Goal>,
    pub max_steps: u32,
    pub world: World,
}

/// A scenario's goal refuses unknown fields, but a reply's must let them pass.
fn goal_in_reply<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Goal>, D::Error> {
    let mut goal = Value::deserialize(input)?;
    if let Some(fields) = goal.as_object_mut() {
        fields.retain(|key, _| ["type", "turns", "depth", "at_least"].contains(&key.as_str()));
    }
    Option::deserialize(goal).map_err(de::Error::custom)
}

impl From<&Scenario> for Task {
    fn from(scenario: &Scenario) -> Self {
        Self { goal: scenario.goal(), max_steps: scenario.max_steps, world: scenario.world() }
    }
}

named! {
    #[non_exhaustive]
    pub enum ErrorCode as "error code" {
        BadJson "bad_json",
        BadRequest "bad_request",
        BadScenario "bad_scenario",
        UnknownSession "unknown_session",
        IllegalAction "illegal_action",
        StaleStep "stale_step",
        GameOver "game_over",
        LimitExceeded "limit_exceeded",
        Internal "internal",
    }
}

/// A refused request. Nothing was changed, and the connection stays open.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ErrorReply {
    pub code: ErrorCode,
    /// Only for `illegal_action`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    pub message: String,
}

impl ErrorReply {
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, reason: None, message: message.into() }
    }
}

impl From<Refusal> for ErrorReply {
    fn from(refusal: Refusal) -> Self {
        let (code, reason) = match refusal.reason {
            Reason::GameOver => (ErrorCode::GameOver, None),
            reason => (ErrorCode::IllegalAction, Some(reason)),
        };
        Self { code, reason, message: refusal.to_string() }
    }
}

impl From<ScenarioError> for ErrorReply {
    fn from(error: ScenarioError) -> Self {
        Self::new(ErrorCode::BadScenario, error.to_string())
    }
}

impl fmt::Display for ErrorReply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.message, self.code)
    }
}

impl std::error::Error for ErrorReply {}
