//! What a client sends.

use std::collections::BTreeMap;

use quaff_catalog::{Role, named};
use schemars::JsonSchema;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Number, Value, json};

use crate::input::mistake::Mistake;
use crate::scenario::ScenarioError;
use crate::{Action, ErrorCode, ErrorReply, Rules, Scenario, Seed};

tagged! {
    /// One text frame from a client. Its optional `id` is echoed in the reply.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub enum Request {
        /// Asks what the server offers. It is optional.
        Hello {
            #[serde(default, skip_serializing_if = "Option::is_none")]
            id: Option<Value>,
        },
        /// Asks for the public tables.
        Catalog {
            #[serde(default, skip_serializing_if = "Option::is_none")]
            id: Option<Value>,
        },
        Start(Start),
        Act(Act),
        /// Runs requests in order, going on after an error. Batches do not nest.
        Batch {
            #[serde(default, skip_serializing_if = "Option::is_none")]
            id: Option<Value>,
            requests: Vec<Request>,
        },
        /// Asks for the whole current observation.
        Observe {
            #[serde(default, skip_serializing_if = "Option::is_none")]
            id: Option<Value>,
            session: String,
        },
        /// Copies a game into a new session.
        Fork {
            #[serde(default, skip_serializing_if = "Option::is_none")]
            id: Option<Value>,
            session: String,
            /// Redraws all that the hero does not know, from this seed.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            resample: Option<Seed>,
        },
        /// Asks for the whole game as a string that `start` accepts.
        Snapshot {
            #[serde(default, skip_serializing_if = "Option::is_none")]
            id: Option<Value>,
            session: String,
        },
        /// Moves a session to this connection.
        Resume {
            #[serde(default, skip_serializing_if = "Option::is_none")]
            id: Option<Value>,
            session: String,
            /// As `started` gave it.
            token: String,
        },
        /// Asks for a page of the game's recording.
        Recording {
            #[serde(default, skip_serializing_if = "Option::is_none")]
            id: Option<Value>,
            session: String,
            /// The `next` of the page before; absent for the first page.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            from: Option<u32>,
        },
        /// Discards a session.
        Close {
            #[serde(default, skip_serializing_if = "Option::is_none")]
            id: Option<Value>,
            session: String,
        },
    }
}

/// Begins a game in a new session.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Start {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Value>,
    /// Default: `dungeon`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scenario: Option<ScenarioChoice>,
    /// Without one, the server picks a seed and reports it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<Seed>,
    /// Overrides the scenario's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<Rules>,
    /// Overrides the scenario's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub role: Option<Role>,
    /// Overrides the scenario's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_steps: Option<u32>,
    /// Default: `full`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub view: Option<View>,
    /// Whether observations list the legal actions. Default: false.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub legal_actions: Option<bool>,
    /// Whether the seed and all hidden facts are kept secret until the end. Default: false.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sealed: Option<bool>,
    /// A game to go on from, in place of `scenario`, `seed`, `rules`, `role` and `max_steps`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub snapshot: Option<String>,
    /// The engine that plays the game, or that took the snapshot. Overrides the scenario's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub engine: Option<String>,
}

impl Start {
    pub fn new(scenario: impl Into<ScenarioChoice>, seed: u64) -> Self {
        Self { scenario: Some(scenario.into()), seed: Some(Seed(seed)), ..Self::default() }
    }

    pub fn from_snapshot(snapshot: impl Into<String>) -> Self {
        Self { snapshot: Some(snapshot.into()), ..Self::default() }
    }

    /// The scenario that this request asks for, with its overrides applied.
    pub fn resolve_scenario(&self) -> Result<Scenario, ScenarioError> {
        let mut scenario = match &self.scenario {
            None => Scenario::built_in("dungeon")?,
            Some(ScenarioChoice::Name(name)) => Scenario::built_in(name)?,
            Some(ScenarioChoice::Inline(json)) => Scenario::from_json(json)?,
        };
        scenario.rules = self.rules.unwrap_or(scenario.rules);
        scenario.engine = self.engine.clone().or(scenario.engine);
        scenario.max_steps = self.max_steps.unwrap_or(scenario.max_steps);
        scenario.hero.role = self.role.unwrap_or(scenario.hero.role);
        scenario.check()?;
        Ok(scenario)
    }
}

/// The name of a built-in scenario, or a whole scenario.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum ScenarioChoice {
    Name(String),
    /// Still unread, so that its mistakes are told apart from those of the request.
    Inline(#[schemars(with = "Scenario")] Value),
}

impl From<&str> for ScenarioChoice {
    fn from(name: &str) -> Self {
        Self::Name(name.to_owned())
    }
}

impl From<&Scenario> for ScenarioChoice {
    fn from(scenario: &Scenario) -> Self {
        Self::Inline(json!(scenario))
    }
}

named! {
    /// How `stepped` replies carry the observation.
    #[non_exhaustive]
    pub enum View as "view" {
        Full "full",
        Delta "delta",
        /// The whole observation, and `text`: a screen and a description for language models.
        Text "text",
    }
}

/// Figures that a bot reports about itself.
pub type Counters = BTreeMap<String, Number>;

/// Takes one step in a session.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Act {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Value>,
    pub session: String,
    /// The step of the observation being answered. With it, resending is safe.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<u32>,
    pub action: Action,
    /// The bot's reason, kept in the recording.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// Kept in the recording.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counters: Option<Counters>,
}

impl Act {
    pub fn new(session: impl Into<String>, action: Action) -> Self {
        Self { id: None, session: session.into(), step: None, action, note: None, counters: None }
    }
}

/// A frame that is not a valid request, with whatever could be read from it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Rejected<'a> {
    pub id: Option<Value>,
    pub session: Option<String>,
    pub error: ErrorReply,
    /// For a batch that is sound apart from some of its requests: the text of each.
    pub batch: Option<Vec<&'a str>>,
}

impl Request {
    /// The `id` and `session` that its reply echoes.
    pub fn address(&self) -> (Option<&Value>, Option<&str>) {
        match self {
            Self::Hello { id }
            | Self::Catalog { id }
            | Self::Batch { id, .. }
            | Self::Start(Start { id, .. }) => (id.as_ref(), None),
            Self::Act(Act { id, session, .. })
            | Self::Observe { id, session }
            | Self::Fork { id, session, .. }
            | Self::Snapshot { id, session }
            | Self::Resume { id, session, .. }
            | Self::Recording { id, session, .. }
            | Self::Close { id, session } => (id.as_ref(), Some(session)),
        }
    }

    /// Reads one frame. A failure names the faulty field and the cause.
    pub fn parse(frame: &str) -> Result<Self, Box<Rejected<'_>>> {
        serde_json::from_str(frame).map_err(|error| Box::new(diagnose(frame, &error)))
    }
}

/// Reads a faulty frame again, slowly, to say what is wrong with it.
fn diagnose<'a>(frame: &'a str, first_error: &serde_json::Error) -> Rejected<'a> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct LooseBatch<'a> {
        r#type: String,
        #[serde(rename = "id")]
        _id: Option<IgnoredAny>,
        #[serde(borrow)]
        requests: Vec<&'a RawValue>,
    }

    let json = match serde_json::from_str::<Value>(frame) {
        Ok(json) => json,
        Err(why) => {
            let error = ErrorReply::new(ErrorCode::BadJson, format!("not valid JSON: {why}"));
            return Rejected { id: None, session: None, error, batch: None };
        }
    };
    let mut reader = serde_json::Deserializer::from_str(frame);
    let message = match serde_path_to_error::deserialize::<_, Request>(&mut reader) {
        Err(error) => Mistake::from(error).to_string(),
        Ok(_) => first_error.to_string(),
    };
    let batch = serde_json::from_str::<LooseBatch>(frame).ok();
    Rejected {
        id: json.get("id").filter(|id| !id.is_null()).cloned(),
        session: json["session"].as_str().map(str::to_owned),
        error: ErrorReply::new(ErrorCode::BadRequest, message),
        batch: batch
            .filter(|batch| json.is_object() && batch.r#type == "batch")
            .map(|batch| batch.requests.into_iter().map(RawValue::get).collect()),
    }
}
