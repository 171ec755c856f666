//! The ways in which people spell a scenario's field names.

use serde_json::{Map, Value};

use crate::input::mistake::Mistake;

const LISTS: [&str; 9] = [
    "monsters",
    "objects",
    "traps",
    "conditions",
    "traits",
    "spells",
    "skills",
    "attributes",
    "appearances",
];

/// Lower case, with one underscore between words, and the name of a list in the plural.
pub(super) fn key(written: &str) -> String {
    let lower = written.to_lowercase();
    let words = lower.split(|c: char| c.is_whitespace() || c == '-' || c == '_');
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    LISTS
        .iter()
        .find(|list| list.strip_suffix('s') == Some(&name))
        .map_or(name, |&list| list.to_owned())
}

/// The same scenario with its field names as the format has them.
pub(super) fn tidy(json: &Value) -> Result<Value, Mistake> {
    let mut tidy = respell(json, true)?;
    if let Some(Value::String(goal)) = tidy.pointer_mut("/goal/type") {
        *goal = key(goal);
    }
    if let Some(Value::String(rules)) = tidy.get_mut("rules") {
        *rules = rules.trim().to_lowercase().replace([' ', '_'], "-");
    }
    Ok(tidy)
}

fn respell(json: &Value, is_root: bool) -> Result<Value, Mistake> {
    match json {
        Value::Array(items) => {
            let entry = |(index, item)| {
                respell(item, false)
                    .map_err(|mistake: Mistake| mistake.inside(&format!("[{index}]")))
            };
            items.iter().enumerate().map(entry).collect()
        }
        Value::Object(fields) => {
            let mut table = Map::new();
            for (written, value) in fields {
                let name = key(written);
                // These two hold the protocol's own messages, which have their own spelling.
                let is_verbatim = is_root && ["from", "expect"].contains(&name.as_str());
                let value = if is_verbatim {
                    value.clone()
                } else {
                    respell(value, false).map_err(|mistake| mistake.inside(&name))?
                };
                if table.insert(name.clone(), value).is_some() {
                    return Err(Mistake::new(name, "this is given twice"));
                }
            }
            Ok(Value::Object(table))
        }
        _ => Ok(json.clone()),
    }
}
