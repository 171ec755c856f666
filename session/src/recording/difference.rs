//! Finds the first place where two JSON values differ.

use serde_json::Value;

/// A field, and what is wrong with it.
pub(super) type Difference = (String, String);

pub(super) fn compare_fields(
    recorded: &Value,
    replayed: &Value,
    keys: &[&str],
) -> Result<(), Difference> {
    keys.iter().try_for_each(|&key| {
        compare(&recorded[key], &replayed[key])
            .map_err(|(path, detail)| (format!("{key}{path}"), detail))
    })
}

/// Descends to the first value that differs.
fn compare(recorded: &Value, replayed: &Value) -> Result<(), Difference> {
    if recorded == replayed {
        return Ok(());
    }
    let inside = |step: String| move |(path, detail): Difference| (step + &path, detail);
    match (recorded, replayed) {
        (Value::Object(ours), Value::Object(theirs)) => {
            for key in ours.keys().chain(theirs.keys()) {
                compare(&recorded[key], &replayed[key]).map_err(inside(format!(".{key}")))?;
            }
        }
        (Value::Array(ours), Value::Array(theirs)) => {
            for index in 0..ours.len().max(theirs.len()) {
                compare(&recorded[index], &replayed[index])
                    .map_err(inside(format!("[{index}]")))?;
            }
        }
        _ => {}
    }
    Err((String::new(), format!("recorded {}, replayed {}", brief(recorded), brief(replayed))))
}

fn brief(value: &Value) -> String {
    const LONGEST: usize = 100;
    let text = if value.is_null() { "nothing".to_owned() } else { value.to_string() };
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text,
    }
}
