//! The format of a file of cases.

use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use super::disruption::Disruption;
use super::{pattern, value};

const FORMAT_VERSION: u64 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct File {
    #[serde(rename = "format")]
    _format: u64,
    #[serde(default)]
    pub(super) define: Map<String, Value>,
    #[serde(default)]
    pub(super) cases: Vec<Case>,
}

/// A conversation with a server, or a game for a bot.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Case {
    /// A name that no other case has.
    pub name: String,
    /// What the case checks, in a sentence.
    pub about: String,
    /// The IDs of the requirements in `docs/protocol.md` that it checks.
    #[serde(default)]
    pub must: Vec<String>,
    /// The optional features that it needs. A core case needs none.
    #[serde(default)]
    pub features: Vec<String>,
    #[serde(default)]
    pub(super) steps: Vec<Step>,
    /// For a bot: the fields that take the place of those in its `start`.
    pub(super) game: Option<Map<String, Value>>,
    #[serde(default, rename = "twists")]
    pub(super) disruptions: Vec<Disruption>,
}

/// It has one verb, which is any of the fields up to `if`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Step {
    pub(super) send: Option<Value>,
    pub(super) send_text: Option<Value>,
    pub(super) send_binary: Option<Value>,
    pub(super) post: Option<Value>,
    #[serde(deserialize_with = "even_null")]
    pub(super) receive: Option<Value>,
    pub(super) drop: Option<String>,
    pub(super) value: Option<Value>,
    pub(super) each: Option<Value>,
    pub(super) r#if: Option<Value>,
    #[serde(deserialize_with = "even_null")]
    pub(super) expect: Option<Value>,
    #[serde(deserialize_with = "even_null")]
    pub(super) is: Option<Value>,
    /// The connection must close in place of a reply.
    pub(super) closes: bool,
    pub(super) on: Option<String>,
    pub(super) r#as: Option<String>,
    pub(super) steps: Vec<Step>,
}

/// Null is a pattern too.
fn even_null<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Value>, D::Error> {
    Value::deserialize(input).map(Some)
}

impl File {
    pub(super) fn read(text: &str) -> Result<Self, String> {
        let text = text.trim_start_matches('\u{feff}');
        let json: Value = serde_json::from_str(text).map_err(|cause| cause.to_string())?;
        if json["format"] != FORMAT_VERSION {
            let format = &json["format"];
            return Err(format!("format is {format}, but this release reads {FORMAT_VERSION}"));
        }
        let file: Self = serde_json::from_str(text).map_err(|cause| cause.to_string())?;
        for case in &file.cases {
            case.validate().map_err(|mistake| format!("case {}: {mistake}", case.name))?;
        }
        Ok(file)
    }
}

impl Case {
    pub(super) fn has(&self, word: &str) -> bool {
        let is_core = word == "core" && self.features.is_empty();
        is_core || self.name == word || self.must.iter().chain(&self.features).any(|it| it == word)
    }

    fn validate(&self) -> Result<(), String> {
        match (&self.game, self.steps.is_empty(), self.disruptions.is_empty()) {
            (Some(_), true, _) => Ok(()),
            (None, false, true) => validate(&self.steps),
            _ => Err("give either steps, or a game and its twists".into()),
        }
    }
}

fn validate(steps: &[Step]) -> Result<(), String> {
    steps.iter().zip(1..).try_for_each(|(step, number)| {
        step.validate().map_err(|mistake| format!("step {number}: {mistake}"))
    })
}

impl Step {
    fn validate(&self) -> Result<(), String> {
        let sent = [&self.send, &self.send_text, &self.send_binary];
        let values = sent.into_iter().chain([&self.post, &self.value, &self.each, &self.r#if]);
        let values: Vec<_> = values.flatten().collect();
        if values.len() + self.receive.iter().len() + self.drop.iter().len() != 1 {
            let verbs = "send, send_text, send_binary, post, receive, drop, value, each and if";
            return Err(format!("give exactly one of {verbs}"));
        }
        let sends = sent.iter().any(|frame| frame.is_some());
        let misplaced = [
            ("expect", self.expect.is_some() && (self.closes || !sends && self.value.is_none())),
            ("closes", self.closes && !sends),
            ("is", self.is.is_some() != self.r#if.is_some()),
            ("steps", self.steps.is_empty() == (self.each.is_some() || self.r#if.is_some())),
        ];
        if let Some((field, _)) = misplaced.iter().find(|(_, is_misplaced)| *is_misplaced) {
            return Err(format!("{field} is missing, or does not go with this verb"));
        }
        let patterns = [&self.expect, &self.is, &self.receive].into_iter().flatten();
        values.into_iter().chain(patterns).try_for_each(operators_are_known)?;
        validate(&self.steps)
    }
}

fn operators_are_known(json: &Value) -> Result<(), String> {
    match json {
        Value::Array(list) => list.iter().try_for_each(operators_are_known),
        Value::Object(fields) => fields.iter().try_for_each(|(key, inner)| {
            let known = value::OPERATORS.into_iter().chain(pattern::OPERATORS);
            if key.starts_with('$') && !known.clone().any(|name| name == key) {
                return Err(quaff_catalog::UnknownName::among("operator", key, known).to_string());
            }
            operators_are_known(inner)
        }),
        _ => Ok(()),
    }
}
