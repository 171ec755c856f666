//! What a client sends.

use std::collections::BTreeMap;

use quaff_catalog::{Alignment, Race, Role, named};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Number, Value, json};

use crate::input::whole_numbers;
use crate::scenario::{RoleChoice, ScenarioError};
use crate::{Action, CatalogQuery, Mark, Rules, Scenario, Seed};

tagged! {
    /// One text frame from a client. Its optional `id` is echoed in the reply.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub enum Request {
        /// Asks what the server offers. It is optional.
        Hello {
            /// Any value, which the reply echoes.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            id: Option<Value>,
        },
        /// Asks for the public tables.
        #[serde(skip_deserializing)]
        Catalog {
            /// Any value, which the reply echoes.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            id: Option<Value>,
        },
        /// Asks for the public tables, of the default game or of the ruleset or engine named.
        #[serde(rename = "catalog")]
        CatalogOf(CatalogQuery),
        /// Begins a game in a new session.
        Start(Start),
        /// Takes one step in a session.
        Act(Act),
        /// Runs requests in order, going on after an error. Batches do not nest.
        Batch {
            /// Any value, which the reply echoes.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            id: Option<Value>,
            /// The requests to run.
            requests: Vec<Request>,
        },
        /// Asks for the whole current observation.
        Observe {
            /// Any value, which the reply echoes.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            id: Option<Value>,
            /// The session to look at.
            session: String,
        },
        /// Copies a game into a new session.
        #[serde(skip_deserializing)]
        Fork {
            /// Any value, which the reply echoes.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            id: Option<Value>,
            /// The session to copy.
            session: String,
            /// Redraws all that the hero does not know, from this seed.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            resample: Option<Seed>,
        },
        /// Copies a game into a new session, as it is or with new dice.
        #[serde(rename = "fork")]
        ForkWith(Fork),
        /// Asks what the game's terminal shows. Only an engine with the feature `keys` has one.
        Terminal {
            /// Any value, which the reply echoes.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            id: Option<Value>,
            /// The session to look at.
            session: String,
        },
        /// Asks for the whole game as a string that `start` accepts.
        Snapshot {
            /// Any value, which the reply echoes.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            id: Option<Value>,
            /// The session to save.
            session: String,
        },
        /// Moves a session to this connection.
        Resume {
            /// Any value, which the reply echoes.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            id: Option<Value>,
            /// The session to take over.
            session: String,
            /// The session's secret, as `started` gave it.
            token: String,
        },
        /// Asks for a page of the game's recording.
        Recording {
            /// Any value, which the reply echoes.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            id: Option<Value>,
            /// The session whose recording is wanted.
            session: String,
            /// The `next` of the page before; absent for the first page.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            #[serde(deserialize_with = "whole_numbers::read")]
            from: Option<u32>,
        },
        /// Discards a session.
        Close {
            /// Any value, which the reply echoes.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            id: Option<Value>,
            /// The session to discard.
            session: String,
        },
    }
    then as_older_variant
}

/// `catalog` and `fork` each have two variants, since Rust programs match on all the fields of the
/// older. A request that has none of the newer fields is read as that one.
#[inline]
fn as_older_variant(request: Request) -> Request {
    match request {
        Request::CatalogOf(CatalogQuery { id, rules: None, engine: None }) => {
            Request::Catalog { id }
        }
        Request::ForkWith(Fork { id, session, resample, reseed: None }) => {
            Request::Fork { id, session, resample }
        }
        other => other,
    }
}

/// Copies a game into a new session.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Fork {
    /// Any value, which the reply echoes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Value>,
    /// The session to copy.
    pub session: String,
    /// Redraws all that the hero does not know, from this seed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resample: Option<Seed>,
    /// Keeps the hidden facts, and takes new dice from this seed. It does not go with `resample`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reseed: Option<Seed>,
}

impl Fork {
    /// Asks for a fork with the same hidden facts and new dice.
    pub fn reseeded(session: impl Into<String>, seed: u64) -> Self {
        Self { id: None, session: session.into(), resample: None, reseed: Some(Seed(seed)) }
    }
}

/// Begins a game in a new session.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Start {
    /// Any value, which the reply echoes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Value>,
    /// The set-up of the game. Default: `dungeon`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scenario: Option<ScenarioChoice>,
    /// The seed of the game's dice. Without one, the server picks a seed and reports it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<Seed>,
    /// The ruleset, in place of the scenario's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<Rules>,
    /// The hero's role, in place of the scenario's. With `random`, the seed picks one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(serialize_with = "RoleChoice::write_optional")]
    #[serde(deserialize_with = "RoleChoice::read_optional")]
    #[schemars(with = "Option<RoleChoice>")]
    pub role: Option<Role>,
    /// The number of steps after which the game is truncated, in place of the scenario's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "whole_numbers::read")]
    pub max_steps: Option<u32>,
    /// How replies carry the observation. Default: `full`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub view: Option<View>,
    /// Whether observations list the legal actions. Default: false.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub legal_actions: Option<bool>,
    /// Whether the seed and all hidden facts are kept secret until the end. Default: false.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sealed: Option<bool>,
    /// A game to go on from, in place of `scenario`, `seed` and all that overrides a scenario.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub snapshot: Option<String>,
    /// The engine that plays the game, or that took the snapshot. Overrides the scenario's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub engine: Option<String>,
    /// The hero's race, in place of the scenario's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub race: Option<Race>,
    /// The hero's alignment, in place of the scenario's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alignment: Option<Alignment>,
}

impl Start {
    /// Asks for a scenario with a seed, and leaves all else at its default.
    pub fn new(scenario: impl Into<ScenarioChoice>, seed: u64) -> Self {
        Self { scenario: Some(scenario.into()), seed: Some(Seed(seed)), ..Self::default() }
    }

    /// Asks to go on from a saved game.
    pub fn from_snapshot(snapshot: impl Into<String>) -> Self {
        Self { snapshot: Some(snapshot.into()), ..Self::default() }
    }

    /// The scenario that this request asks for, with its overrides applied.
    pub fn resolve_scenario(&self) -> Result<Scenario, ScenarioError> {
        self.resolve_scenario_with(|_| None)
    }

    /// As [`Start::resolve_scenario`]. If neither the request nor its scenario names an engine,
    /// `default_engine` may. The engine and the rules decide which kinds the scenario can name.
    pub fn resolve_scenario_with(
        &self,
        default_engine: impl FnOnce(&Scenario) -> Option<String>,
    ) -> Result<Scenario, ScenarioError> {
        let mut scenario = match &self.scenario {
            None => Scenario::built_in("dungeon")?,
            Some(ScenarioChoice::Name(name)) => Scenario::built_in(name)?,
            Some(ScenarioChoice::Inline(json)) => Scenario::read_unchecked(json.clone())?,
        };
        let named = self.engine.clone().or(scenario.engine.take());
        scenario.engine = named.or_else(|| default_engine(&scenario));
        scenario.rules = self.rules.unwrap_or(scenario.rules);
        if matches!(self.scenario, Some(ScenarioChoice::Inline(_))) {
            // A mistake is one even where an override would hide it.
            scenario.check()?;
        }
        scenario.max_steps = self.max_steps.unwrap_or(scenario.max_steps);
        scenario.hero.role = self.role.unwrap_or(scenario.hero.role);
        scenario.hero.race = self.race.unwrap_or(scenario.hero.race);
        scenario.hero.alignment = self.alignment.or(scenario.hero.alignment);
        scenario.check()?;
        Ok(scenario)
    }
}

/// The name of a built-in scenario, or a whole scenario.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum ScenarioChoice {
    /// A built-in scenario.
    Name(String),
    /// A whole scenario. It is still unread, so that its mistakes are told apart from those of the
    /// request.
    Inline(#[schemars(with = "Scenario")] Value),
}

/// By hand, since serde would keep a second copy of the scenario while it tried each variant.
impl<'de> Deserialize<'de> for ScenarioChoice {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Ok(match Value::deserialize(input)? {
            Value::String(name) => Self::Name(name),
            scenario => Self::Inline(scenario),
        })
    }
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
        /// The whole observation.
        Full "full",
        /// Only what changed in it.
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
    /// Any value, which the reply echoes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Value>,
    /// The session to act in.
    pub session: String,
    /// The step of the observation being answered. With it, resending is safe.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "whole_numbers::read")]
    pub step: Option<u32>,
    /// What the hero does.
    pub action: Action,
    /// The bot's reason, kept in the recording.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// Figures that the bot reports about itself, kept in the recording.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counters: Option<Counters>,
    /// Squares that the bot wants drawn on the map that it is answering, kept in the recording.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub marks: Option<Vec<Mark>>,
}

impl Act {
    /// An act with none of the optional fields.
    pub fn new(session: impl Into<String>, action: Action) -> Self {
        let session = session.into();
        Self { id: None, session, step: None, action, note: None, counters: None, marks: None }
    }
}

impl Request {
    /// The `id` and `session` that its reply echoes.
    pub fn address(&self) -> (Option<&Value>, Option<&str>) {
        match self {
            Self::Hello { id }
            | Self::Catalog { id }
            | Self::CatalogOf(CatalogQuery { id, .. })
            | Self::Batch { id, .. }
            | Self::Start(Start { id, .. }) => (id.as_ref(), None),
            Self::Act(Act { id, session, .. })
            | Self::Observe { id, session }
            | Self::Fork { id, session, .. }
            | Self::ForkWith(Fork { id, session, .. })
            | Self::Terminal { id, session }
            | Self::Snapshot { id, session }
            | Self::Resume { id, session, .. }
            | Self::Recording { id, session, .. }
            | Self::Close { id, session } => (id.as_ref(), Some(session)),
        }
    }
}
