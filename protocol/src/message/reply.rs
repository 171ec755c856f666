//! What a server sends.

use std::borrow::Cow;
use std::fmt;

use quaff_catalog::named;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::Value;

use super::engine_info::EngineInfo;
use crate::scenario::{Goal, ScenarioError, World};
use crate::{Catalog, Delta, History, Observation, Reason, Refusal, Rules, Scenario, Seed};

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
        /// Only in the text view.
        #[serde(skip_serializing_if = "Option::is_none")]
        text: Option<String>,
    },
    Batch {
        replies: Vec<Reply<'a>>,
    },
    Observed {
        task: Task,
        step: u32,
        /// Null while the game is sealed.
        #[serde(default)]
        seed: Option<Seed>,
        #[serde(default)]
        bot_seed: u32,
        observation: Cow<'a, Observation>,
        /// Only in the text view.
        #[serde(skip_serializing_if = "Option::is_none")]
        text: Option<String>,
    },
    Snapshot {
        snapshot: String,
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
    /// The engines that can be started here. The first plays the requests that name none.
    #[serde(default)]
    pub engines: Vec<EngineInfo>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Limits {
    /// A longer message gets `limit_exceeded`.
    pub message_bytes: u32,
    /// A longer message closes the connection with code 1009.
    pub hard_message_bytes: u32,
    /// Of objects and lists in a request.
    pub nesting: u32,
    pub batch_length: u32,
    /// The `count` of `wait` and `search`.
    pub count: u32,
    /// Of one step's `note` and `counters` together.
    pub note_bytes: u32,
    /// Of all of one game's actions, notes and counters.
    pub history_bytes: u32,
    /// Of an inline scenario, as JSON without spaces.
    pub scenario_bytes: u32,
    pub sessions_per_connection: u32,
    pub sessions: u32,
    pub connections: u32,
    pub steps_per_game: u32,
    /// Once a batch's replies are this long, the rest of its requests are refused.
    pub unsent_bytes: u32,
    /// How long a session is kept without a connection.
    pub abandoned_seconds: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            message_bytes: 16 << 20,
            hard_message_bytes: 32 << 20,
            nesting: 64,
            batch_length: 4096,
            count: crate::MAX_COUNT,
            note_bytes: 64 << 10,
            history_bytes: 256 << 20,
            scenario_bytes: 8 << 20,
            sessions_per_connection: 16_384,
            sessions: 100_000,
            connections: 20_000,
            steps_per_game: 10_000_000,
            unsent_bytes: 64 << 20,
            abandoned_seconds: 3600,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Started<'a> {
    /// The session's secret, which `resume` asks for.
    pub token: String,
    /// Null while the game is sealed.
    pub seed: Option<Seed>,
    pub rules: Rules,
    pub revision: u32,
    /// For the bot's own dice. It is fixed for the game, and does not give away the seed.
    pub bot_seed: u32,
    pub task: Task,
    pub step: u32,
    pub observation: Cow<'a, Observation>,
    /// Only in the text view.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// For a scenario that begins mid-game: the steps that led there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub history: Option<Cow<'a, History>>,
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
        BadSnapshot "bad_snapshot",
        UnknownSession "unknown_session",
        IllegalAction "illegal_action",
        StaleStep "stale_step",
        GameOver "game_over",
        Sealed "sealed",
        Unauthorized "unauthorized",
        LimitExceeded "limit_exceeded",
        NoMoreGames "no_more_games",
        /// The journal could not be written. The request may be sent again.
        StorageFailed "storage_failed",
        Internal "internal",
        /// The engine is unknown here, is not installed, or has just failed.
        EngineUnavailable "engine_unavailable",
        /// The game's engine cannot do what was asked.
        Unsupported "unsupported",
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
        // A bot that walks at random is refused every other time, so this is worth a short cut.
        let plain = refusal.slot.is_none().then(|| refusal.reason.0.to_owned());
        Self { code, reason, message: plain.unwrap_or_else(|| refusal.to_string()) }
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
