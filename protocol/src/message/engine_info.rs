//! What `hello` says of an engine.

use quaff_catalog::Named;
use schemars::{JsonSchema, Schema};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::scenario::BUILT_IN;
use crate::{Rules, Scenario};

/// An engine that a server can start games on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct EngineInfo {
    /// What `start` and scenarios call it.
    pub name: String,
    /// What its games can do, of `legal_actions`, `resample`, `reseed`, `reveal`, `snapshot` and
    /// `keys`. More may come.
    pub features: Vec<String>,
    /// The most games that it can have in progress at once, if there is a limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_games: Option<u32>,
    /// The rulesets that it accepts, unless it accepts every one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rulesets: Option<Vec<String>>,
    /// The built-in scenarios that it can play, unless it can play every one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scenarios: Option<Vec<String>>,
}

impl EngineInfo {
    /// An engine of this name, with these features.
    pub fn new<'a>(name: &str, features: impl IntoIterator<Item = &'a str>) -> Self {
        let (name, features) = (name.to_owned(), features.into_iter().map(String::from).collect());
        Self { name, features, max_games: None, rulesets: None, scenarios: None }
    }

    /// Fills in `rulesets` and `scenarios`, by asking which scenarios the engine accepts.
    #[must_use]
    pub fn narrowed_to(self, accepts: impl Fn(&Scenario) -> bool) -> Self {
        let accepts = |scenario| accepts(&Scenario { engine: Some(self.name.clone()), ..scenario });
        let rulesets =
            Rules::ALL.iter().filter(|&&rules| accepts(Scenario { rules, ..Scenario::default() }));
        let rulesets = Vec::from_iter(rulesets.map(Rules::to_string));
        let scenarios =
            BUILT_IN.iter().filter(|(name, _)| Scenario::built_in(name).is_ok_and(accepts));
        let scenarios = Vec::from_iter(scenarios.map(|(name, _)| name.to_string()));
        Self {
            rulesets: (rulesets.len() < Rules::ALL.len()).then_some(rulesets),
            scenarios: (scenarios.len() < BUILT_IN.len()).then_some(scenarios),
            ..self
        }
    }
}

/// `started` and a recording's header have an `engine` that their Rust types lack, because programs
/// may build those types field by field. It is added where they are written, and here to the schema.
pub(crate) fn add_engine_field(schema: &mut Schema) {
    if let Some(Value::Object(fields)) = schema.get_mut("properties") {
        let description = "The engine that plays the game. Default: `quaff`.";
        fields.insert("engine".into(), json!({ "description": description, "type": "string" }));
    }
}
