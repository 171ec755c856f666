//! Patterns that pick out observations, actions and events.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub(super) const NOT: &str = "not";
pub(super) const COMPARISONS: [&str; 4] = ["below", "at_most", "at_least", "above"];

/// A part of a message's JSON. A table matches if all its fields do, and a list if one of its
/// entries does. A number may be given as a table of `below`, `at_most`, `at_least` or `above`,
/// and anything as a table of `not`. Where the message has a list, one of its entries must match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Pattern(pub(super) Value);

impl Pattern {
    /// Whether the JSON of an observation, an action or an event fits the pattern.
    pub fn matches(&self, message: &Value) -> bool {
        matches(&self.0, message)
    }

    /// How many values it is made of, lists and tables included.
    pub(super) fn count_values(&self) -> usize {
        count_values(&self.0)
    }
}

fn count_values(json: &Value) -> usize {
    1 + match json {
        Value::Array(entries) => entries.iter().map(count_values).sum(),
        Value::Object(fields) => fields.values().map(count_values).sum(),
        _ => 0,
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

fn matches(pattern: &Value, found: &Value) -> bool {
    match (pattern, found) {
        (Value::Array(choices), _) => choices.iter().any(|choice| matches(choice, found)),
        // Negation goes around the search of a list, so that it can say that no entry matches.
        (Value::Object(fields), _) if fields.len() == 1 && fields.contains_key(NOT) => {
            !matches(&fields[NOT], found)
        }
        (_, Value::Array(entries)) => entries.iter().any(|entry| matches(pattern, entry)),
        (Value::Object(fields), _) => {
            !found.is_null() && fields.iter().all(|(key, value)| has(found, key, value))
        }
        // A letter stands for the item in that slot.
        (Value::String(_), Value::Object(item)) => item.get("slot") == Some(pattern),
        // A flag that is off may be left out of a message.
        (Value::Bool(false), Value::Null) => true,
        _ => pattern == found,
    }
}

fn has(found: &Value, key: &str, wanted: &Value) -> bool {
    match (key, found.as_i64().zip(wanted.as_i64())) {
        (NOT, _) => !matches(wanted, found),
        ("below", Some((number, bound))) => number < bound,
        ("at_most", Some((number, bound))) => number <= bound,
        ("at_least", Some((number, bound))) => number >= bound,
        ("above", Some((number, bound))) => number > bound,
        _ => matches(wanted, &found[key]),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn patterns_match_as_documented() {
        let message = json!({
            "hp": 4, "kind": null, "conditions": ["blind", "held"], "item": { "slot": "b" },
            "monsters": [{ "kind": "newt", "x": 1 }, { "kind": "nurse", "x": 2 }],
        });
        for (pattern, expected) in [
            (json!({ "hp": [3, 4] }), true),
            (json!({ "hp": { "below": 4 } }), false),
            (json!({ "hp": { "at_most": 4, "above": 3 } }), true),
            (json!({ "hp": { "at_least": 5 } }), false),
            (json!({ "kind": { "below": 9 } }), false),
            (json!({ "conditions": "held" }), true),
            (json!({ "conditions": { "not": "held" } }), false),
            (json!({ "conditions": { "not": "deaf" } }), true),
            (json!({ "monsters": { "kind": "nurse", "x": 2 } }), true),
            (json!({ "monsters": { "kind": "nurse", "x": 1 } }), false),
            (json!({ "item": "b", "escape": false }), true),
            (json!({ "item": "c" }), false),
        ] {
            assert_eq!(matches(&pattern, &message), expected, "{pattern}");
        }
    }
}
