//! What a server sends.

use std::borrow::Cow;
use std::fmt;

use quaff_catalog::{Named, named};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::engine_info::{EngineInfo, add_engine_field};
use super::terminal::Terminal;
use crate::input::lenient;
use crate::scenario::{BUILT_IN, Goal, ScenarioError, World};
use crate::{Catalog, Delta, History, Observation, Reason, Refusal, Rules, Scenario, Seed};

/// The one reply to a request. Clients must ignore fields that they do not know.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Reply<'a> {
    /// The reply's `type`, with the fields of that type.
    #[serde(flatten)]
    pub answer: Answer<'a>,
    /// The request's `id`, if it had one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Value>,
    /// The request's `session`, or the one that it started.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session: Option<Cow<'a, str>>,
}

/// What a reply says. Each type of request has one type of answer, or else gets an error.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "boxing would make each step allocate")]
pub enum Answer<'a> {
    /// Answers `hello`.
    Hello(Hello),
    /// Answers `catalog`.
    Catalog(Catalog),
    /// Answers `start` and `fork`.
    Started(Started<'a>),
    /// Answers `act`.
    Stepped {
        /// The number of steps that the game has taken, this one included.
        step: u32,
        /// The whole new observation. The delta view leaves it out.
        #[serde(skip_serializing_if = "Option::is_none")]
        observation: Option<Cow<'a, Observation>>,
        /// What changed in the observation. Only the delta view has it.
        #[serde(skip_serializing_if = "Option::is_none")]
        delta: Option<Delta<'a>>,
        /// The observation in words. Only the text view has it.
        #[serde(skip_serializing_if = "Option::is_none")]
        text: Option<String>,
    },
    /// Answers `batch`.
    Batch {
        /// One reply for each request, in order.
        replies: Vec<Reply<'a>>,
    },
    /// Answers `observe` and `resume`.
    Observed {
        /// What the bot is playing for.
        task: Task,
        /// The number of steps that the game has taken.
        step: u32,
        /// The game's seed. It is null while the game is sealed.
        #[serde(default)]
        seed: Option<Seed>,
        /// The seed for the bot's own dice, as `started` gave it.
        #[serde(default)]
        bot_seed: u32,
        /// The current observation.
        observation: Cow<'a, Observation>,
        /// The observation in words. Only the text view has it.
        #[serde(skip_serializing_if = "Option::is_none")]
        text: Option<String>,
    },
    /// Answers `snapshot`.
    Snapshot {
        /// The whole game, as a string that `start` accepts.
        snapshot: String,
    },
    /// Answers `recording` with one page of the file.
    Recording {
        /// Whole lines of the file.
        text: String,
        /// The `from` to ask for the next page with. It is null on the last page.
        next: Option<u32>,
    },
    /// Answers `close`.
    Closed,
    /// Answers a request that was refused.
    Error(ErrorReply),
    /// Answers `terminal`.
    Terminal(Terminal),
}

/// What a server offers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Hello {
    /// The name and version of the program.
    pub server: String,
    /// The versions of the protocol that it speaks.
    pub protocol_versions: Vec<u32>,
    /// Counts the releases in which any seed's game changed.
    pub revision: u32,
    /// The optional parts of the protocol that it has, such as `fork`.
    pub features: Vec<String>,
    /// The names that `start` accepts as `rules`.
    pub rulesets: Vec<String>,
    /// The names of the built-in scenarios.
    pub scenarios: Vec<String>,
    /// The most that it accepts of each thing.
    pub limits: Limits,
    /// The engines that can be started here. The first plays the requests that name none.
    #[serde(default)]
    pub engines: Vec<EngineInfo>,
}

impl Hello {
    /// Makes `features`, `rulesets` and `scenarios` say what the engine of this name can do. Gives
    /// false, and changes nothing, if `engines` does not list it.
    pub fn describe_engine(&mut self, name: &str) -> bool {
        const OF_ENGINES: [&str; 5] = ["keys", "legal_actions", "resample", "reseed", "snapshot"];
        const REFERENCE_RULES: &str = "reference_rules";
        let Some(engine) = self.engines.iter().find(|engine| engine.name == name) else {
            return false;
        };
        let every_ruleset = || Rules::ALL.iter().map(Rules::to_string).collect();
        let every_scenario = || BUILT_IN.iter().map(|(name, _)| name.to_string()).collect();
        self.rulesets = engine.rulesets.clone().unwrap_or_else(every_ruleset);
        self.scenarios = engine.scenarios.clone().unwrap_or_else(every_scenario);
        let is_of_engines = |feature: &String| OF_ENGINES.contains(&feature.as_str());
        self.features.retain(|feature| !is_of_engines(feature) && feature != REFERENCE_RULES);
        self.features.extend(engine.features.iter().filter(|it| is_of_engines(it)).cloned());
        self.features.extend(engine.rulesets.is_none().then(|| REFERENCE_RULES.into()));
        self.features.sort();
        true
    }
}

/// The most that a server accepts of each thing. A request above one gets `limit_exceeded`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Limits {
    /// The length of a message.
    pub message_bytes: u32,
    /// The length of a message above which the connection is closed, with code 1009.
    pub hard_message_bytes: u32,
    /// How deeply objects and lists lie inside each other in a request.
    pub nesting: u32,
    /// The number of requests in a batch.
    pub batch_length: u32,
    /// The `count` of `wait` and `search`.
    pub count: u32,
    /// The size of one step's `note`, `counters` and `marks` together.
    pub note_bytes: u32,
    /// The size of all of one game's actions, notes, counters and marks.
    pub history_bytes: u32,
    /// The length of an inline scenario, as JSON without spaces.
    pub scenario_bytes: u32,
    /// The number of sessions that one connection holds.
    pub sessions_per_connection: u32,
    /// The number of sessions on the whole server.
    pub sessions: u32,
    /// The number of open connections.
    pub connections: u32,
    /// The number of steps in one game.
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

/// A new session, and the first thing that its hero sees.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(transform = add_engine_field)]
pub struct Started<'a> {
    /// The session's secret, which `resume` asks for.
    pub token: String,
    /// The game's seed. It is null while the game is sealed.
    pub seed: Option<Seed>,
    /// The ruleset that it is played by.
    #[serde(deserialize_with = "lenient::read")]
    pub rules: Rules,
    /// The revision of the rules. Within one, the same seed and actions give the same game.
    pub revision: u32,
    /// For the bot's own dice. It is fixed for the game, and does not give away the seed.
    pub bot_seed: u32,
    /// What the bot is playing for.
    pub task: Task,
    /// The number of steps taken so far: 0, unless the game is a fork or comes from a snapshot.
    pub step: u32,
    /// The observation that the first action answers.
    pub observation: Cow<'a, Observation>,
    /// The observation in words. Only the text view has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// For a scenario that begins mid-game: the steps that led there.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(default, deserialize_with = "lenient::read")]
    pub history: Option<Cow<'a, History>>,
}

/// What a bot is playing for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Task {
    /// What wins the game. It is null if the game cannot be won.
    #[serde(default, deserialize_with = "goal_in_reply")]
    pub goal: Option<Goal>,
    /// The game is truncated after this many steps.
    pub max_steps: u32,
    /// The switches that the game runs under.
    pub world: World,
}

/// A scenario's goal refuses unknown fields, but a reply's must let them pass. A goal that only a
/// later release has is read as none.
fn goal_in_reply<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Goal>, D::Error> {
    let mut goal = Value::deserialize(input)?;
    if let Some(fields) = goal.as_object_mut() {
        fields.retain(|key, _| ["type", "turns", "depth", "at_least"].contains(&key.as_str()));
    }
    Ok(Goal::deserialize(goal).ok())
}

impl From<&Scenario> for Task {
    fn from(scenario: &Scenario) -> Self {
        Self { goal: scenario.goal(), max_steps: scenario.max_steps, world: scenario.world() }
    }
}

named! {
    /// The stable name for why a request was refused.
    #[non_exhaustive]
    pub enum ErrorCode as "error code" {
        /// The frame is not JSON.
        BadJson "bad_json",
        /// The request has a field that is missing, unknown or of the wrong type.
        BadRequest "bad_request",
        /// The scenario has a mistake, or there is none of that name.
        BadScenario "bad_scenario",
        /// The snapshot is damaged, or of a newer format.
        BadSnapshot "bad_snapshot",
        /// The connection holds no session of that name.
        UnknownSession "unknown_session",
        /// The hero knows that the action is impossible. The error's `reason` says why.
        IllegalAction "illegal_action",
        /// The request's `step` is not the game's current one.
        StaleStep "stale_step",
        /// The game has ended.
        GameOver "game_over",
        /// The request would show hidden facts of a sealed game.
        Sealed "sealed",
        /// A token is missing or wrong.
        Unauthorized "unauthorized",
        /// The request is above a limit, which the message names.
        LimitExceeded "limit_exceeded",
        /// A runner that hands out the games has none left.
        NoMoreGames "no_more_games",
        /// The journal could not be written. The request may be sent again.
        StorageFailed "storage_failed",
        /// The server itself is at fault. This may have ended the session.
        Internal "internal",
        /// The engine is unknown here, is not installed, or has just failed.
        EngineUnavailable "engine_unavailable",
        /// The game's engine cannot do what was asked.
        Unsupported "unsupported",

        [unknown] Unknown,
    }
}

unknown_is!(ErrorCode::Unknown);
unknown_is_none!(Reason);

/// A refused request. Nothing was changed, and the connection stays open.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ErrorReply {
    /// What sort of refusal it is.
    #[serde(deserialize_with = "lenient::read")]
    pub code: ErrorCode,
    /// Why the action is impossible. Only the refusal of an action has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(default, deserialize_with = "lenient::read")]
    pub reason: Option<Reason>,
    /// The cause, for people to read. A later release may reword it.
    pub message: String,
}

impl ErrorReply {
    /// An error without a `reason`.
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, reason: None, message: message.into() }
    }
}

impl From<Refusal> for ErrorReply {
    fn from(refusal: Refusal) -> Self {
        let (code, reason) = match refusal.reason {
            Reason::GameOver => (ErrorCode::GameOver, None),
            reason @ Reason::Unsupported => (ErrorCode::Unsupported, Some(reason)),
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
