//! The ways in which people spell a scenario's field names.

use serde_json::Value;

use crate::input::mistake::{Mistake, abridged};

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
    // No valid name is long enough to lose its middle.
    let lower = abridged(written).to_lowercase();
    let words = lower.split(|c: char| c.is_whitespace() || c == '-' || c == '_');
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    LISTS
        .iter()
        .find(|list| list.strip_suffix('s') == Some(&name))
        .map_or(name, |&list| list.to_owned())
}

/// Spells a scenario's field names as the format has them.
pub(super) fn tidy(json: &mut Value) -> Result<(), Mistake> {
    respell(json, true)?;
    if let Some(Value::String(goal)) = json.pointer_mut("/goal/type") {
        *goal = key(goal);
    }
    if let Some(Value::String(rules)) = json.get_mut("rules") {
        *rules = rules.trim().to_lowercase().replace([' ', '_'], "-");
    }
    Ok(())
}

fn respell(json: &mut Value, is_root: bool) -> Result<(), Mistake> {
    match json {
        Value::Array(items) => items.iter_mut().enumerate().try_for_each(|(index, item)| {
            respell(item, false).map_err(|mistake| mistake.inside(&format!("[{index}]")))
        }),
        Value::Object(fields) => std::mem::take(fields).into_iter().try_for_each(|field| {
            let (name, mut value) = (key(&field.0), field.1);
            // These two hold the protocol's own messages, which have their own spelling.
            let is_verbatim = is_root && ["from", "expect"].contains(&name.as_str());
            if !is_verbatim {
                respell(&mut value, false).map_err(|mistake| mistake.inside(&name))?;
            }
            if fields.contains_key(&name) {
                return Err(Mistake::new(name, "this is given twice"));
            }
            fields.insert(name, value);
            Ok(())
        }),
        _ => Ok(()),
    }
}
