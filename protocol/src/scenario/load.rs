//! Reading a scenario from JSON or from the built-in library.

use std::sync::OnceLock;

use quaff_catalog::UnknownName;
use serde_json::Value;

use super::{BUILT_IN, Rules, Scenario, ScenarioError, spelling};
use crate::input::mistake::Mistake;
use crate::input::whole_numbers;

/// In all lists together. A million item phrases would fit in memory, but take seconds to read.
const MOST_CHOICES: usize = 50_000;

impl Scenario {
    /// The scenario of this name in [`BUILT_IN`].
    pub fn built_in(name: &str) -> Result<Self, ScenarioError> {
        static PARSED: [OnceLock<Result<Scenario, ScenarioError>>; BUILT_IN.len()] =
            [const { OnceLock::new() }; BUILT_IN.len()];
        let names = BUILT_IN.iter().map(|(name, _)| *name);
        let wanted = spelling::key(name);
        let Some(index) = names.clone().position(|known| spelling::key(known) == wanted) else {
            return Err(ScenarioError::new("", UnknownName::among("scenario", name, names)));
        };
        PARSED[index].get_or_init(|| Self::from_toml(BUILT_IN[index].1)).clone()
    }

    /// Reads a scenario as a request carries it, and checks it for mistakes.
    pub fn from_json(json: &Value) -> Result<Self, ScenarioError> {
        Self::from_owned_json(json.clone(), None, None)
    }

    /// `engine` and `rules` take the place of the scenario's own.
    pub(super) fn from_owned_json(
        json: Value,
        engine: Option<&str>,
        rules: Option<Rules>,
    ) -> Result<Self, ScenarioError> {
        let mut scenario = Self::read_unchecked(json)?;
        scenario.engine = engine.map(String::from).or(scenario.engine);
        scenario.rules = rules.unwrap_or(scenario.rules);
        scenario.check()?;
        Ok(scenario)
    }

    /// The tree is freed as it is read, so that a large scenario is not held twice.
    pub(crate) fn read_unchecked(mut json: Value) -> Result<Self, ScenarioError> {
        spelling::tidy(&mut json)?;
        whole_numbers::make_whole(&mut json);
        require_tables(&json)?;
        if count_choices(&json) > MOST_CHOICES {
            let cause =
                format_args!("its lists of choices have over {MOST_CHOICES} entries in all");
            return Err(ScenarioError::new("", cause));
        }
        Ok(serde_path_to_error::deserialize(json).map_err(Mistake::from)?)
    }
}

/// serde would read a list into a struct's fields by position, which no author means.
fn require_tables(json: &Value) -> Result<(), Mistake> {
    if !json.is_object() {
        return Err(Mistake::new("", "a scenario is a built-in name or a table of fields"));
    }
    let single = ["level", "hero", "world"].map(|key| (key.to_owned(), &json[key]));
    let attributes = [("hero.attributes".to_owned(), &json["hero"]["attributes"])];
    let listed = ["monsters", "objects", "traps"].into_iter().flat_map(|key| {
        let entries = json[key].as_array().into_iter().flatten().enumerate();
        entries.map(move |(index, entry)| (format!("{key}[{index}]"), entry))
    });
    match single.into_iter().chain(attributes).chain(listed).find(|(_, value)| value.is_array()) {
        Some((path, _)) => Err(Mistake::new(path, "expected one table of fields, not a list")),
        None => Ok(()),
    }
}

fn count_choices(json: &Value) -> usize {
    let of_field = |(name, value): (&String, &Value)| match value {
        Value::Array(choices) if name == "item" || name == "kind" => choices.len(),
        _ => count_choices(value),
    };
    match json {
        Value::Array(entries) => entries.iter().map(count_choices).sum(),
        Value::Object(fields) => fields.iter().map(of_field).sum(),
        _ => 0,
    }
}
