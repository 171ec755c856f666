//! Finds the line of a scenario file that a field is on.

use std::collections::BTreeMap;

use serde_json::value::RawValue;
use toml::de::{DeTable, DeValue};

use super::{drawn_map, spelling};

/// No field of the format lies deeper, and each step of a path reads the text again.
const DEEPEST: usize = 10;

/// The number, from 1, of the line that the byte at `offset` is on.
pub(super) fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

fn steps(path: &str) -> impl Iterator<Item = &str> {
    path.split(['.', '[', ']']).filter(|step| !step.is_empty()).take(DEEPEST)
}

/// The line of the value at `path` or, if it is absent, of the nearest table around it.
pub(super) fn toml_line(text: &str, path: &str) -> Option<usize> {
    let root = DeValue::Table(DeTable::parse(text).ok()?.into_inner());
    let (mut value, mut offset) = (&root, None);
    for step in steps(path) {
        let by_name = || {
            value
                .as_table()?
                .iter()
                .find(|(name, _)| spelling::key(name.get_ref()) == step)
                .map(|(_, inner)| inner)
        };
        let Some(inner) =
            step.parse::<usize>().ok().and_then(|index| value.get(index)).or_else(by_name)
        else {
            break;
        };
        (value, offset) = (inner.get_ref(), Some(inner.span().start));
    }
    let offset = offset?;
    let is_block = ["\"\"\"\n", "'''\n"].iter().any(|quotes| text[offset..].starts_with(quotes));
    let row =
        value.as_str().filter(|_| path == "map" && is_block).and_then(drawn_map::first_faulty_row);
    Some(line_at(text, offset) + row.map_or(0, |row| row + 1))
}

/// The same in a JSON file.
pub(super) fn json_line(text: &str, path: &str) -> Option<usize> {
    let descend = |part: &mut &str, step: &str| {
        *part = child(part, step)?;
        Some(part.as_ptr().addr() - text.as_ptr().addr())
    };
    steps(path).scan(text, descend).last().map(|offset| line_at(text, offset))
}

/// The text of a list's entry with this index, or of an object's field with this name.
fn child<'a>(json: &'a str, step: &str) -> Option<&'a str> {
    if json.starts_with('[') {
        let entries: Vec<&RawValue> = serde_json::from_str(json).ok()?;
        return Some(entries.get(step.parse::<usize>().ok()?)?.get());
    }
    let fields: BTreeMap<String, &RawValue> = serde_json::from_str(json).ok()?;
    fields.into_iter().find(|(name, _)| spelling::key(name) == step).map(|(_, value)| value.get())
}
