//! A scenario file, as editors save it, and the lines that its mistakes are on.

use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;
use toml::de::{DeTable, DeValue};

use super::{Scenario, ScenarioError, drawn_map, spelling};
use crate::input::mistake::Mistake;

impl Scenario {
    /// The most bytes in a file. A scenario with `from` carries a whole history.
    pub const LARGEST_FILE: usize = 64 << 20;

    /// Reads TOML or JSON, in UTF-8 or UTF-16, with any line ends. A mistake is given its line.
    pub fn from_file_bytes(bytes: &[u8]) -> Result<Self, ScenarioError> {
        if bytes.len() > Self::LARGEST_FILE {
            let cause = format_args!("a scenario file holds at most {} bytes", Self::LARGEST_FILE);
            return Err(ScenarioError::new("", cause));
        }
        let text = decode(bytes).ok_or_else(|| {
            ScenarioError::new("", "the file is neither UTF-8 nor UTF-16; save it as UTF-8")
        })?;
        match text.trim_start().chars().next() {
            None => Err(ScenarioError::new("", "the file is empty")),
            Some('{') => from_json_text(&tidy_lines(&text)),
            Some(_) => Self::from_toml(&text),
        }
    }

    /// A mistake is given its line in `text`.
    pub fn from_toml(text: &str) -> Result<Self, ScenarioError> {
        let text = &tidy_lines(text);
        let json: Value = toml::from_str(text).map_err(|error| ScenarioError {
            line: error.span().map(|span| line_at(text, span.start)),
            mistake: Mistake::new("", format_args!("not valid TOML: {}", error.message())),
        })?;
        Self::from_json(&json)
            .map_err(|error| ScenarioError { line: toml_line(text, &error.mistake.path), ..error })
    }
}

/// UTF-16 is told by its byte-order mark, or by the zero half of its first character.
fn decode(bytes: &[u8]) -> Option<String> {
    let utf_16 = |unit: fn([u8; 2]) -> u16| {
        let (pairs, []) = bytes.as_chunks() else { return None };
        char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().ok()
    };
    let text: String = match bytes {
        [0xff, 0xfe, ..] | [1..=127, 0, ..] => utf_16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=127, ..] => utf_16(u16::from_be_bytes),
        _ => String::from_utf8(bytes.into()).ok(),
    }?;
    Some(text.trim_start_matches('\u{feff}').to_owned())
}

/// Spaces after the quotes that open a map would otherwise become its first row.
fn tidy_lines(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

fn steps(path: &str) -> impl Iterator<Item = &str> {
    path.split(['.', '[', ']']).filter(|step| !step.is_empty())
}

/// The line of the value at `path` or, if it is absent, of the nearest table around it.
fn toml_line(text: &str, path: &str) -> Option<usize> {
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

fn from_json_text(text: &str) -> Result<Scenario, ScenarioError> {
    let json: Value = serde_json::from_str(text).map_err(|error| ScenarioError {
        line: Some(error.line()),
        mistake: Mistake::new("", format_args!("not valid JSON: {error}")),
    })?;
    let line_of = |part: &str| line_at(text, part.as_ptr().addr() - text.as_ptr().addr());
    if let Some((name, second)) = repeated_field(text) {
        return Err(ScenarioError {
            line: Some(line_of(second)),
            mistake: Mistake::new(name, "this is given twice"),
        });
    }
    Scenario::from_json(&json).map_err(|error| {
        let inner = |part: &mut &str, step: &str| {
            *part = children(part).into_iter().find(|(name, _)| spelling::key(name) == step)?.1;
            Some(line_of(part))
        };
        ScenarioError { line: steps(&error.mistake.path).scan(text, inner).last(), ..error }
    })
}

/// JSON readers keep the last of two fields of one name, and so would lose the first.
fn repeated_field(json: &str) -> Option<(String, &str)> {
    let (fields, mut names) = (children(json), std::collections::BTreeSet::new());
    let repeated = fields.iter().find(|(name, _)| !names.insert(name)).cloned();
    repeated.or_else(|| {
        fields
            .iter()
            .filter(|(name, _)| name != "from")
            .find_map(|(_, inner)| repeated_field(inner))
    })
}

/// The text of each field of an object, or of each entry of a list under its index.
fn children(json: &str) -> Vec<(String, &str)> {
    if let Ok(entries) = serde_json::from_str::<Vec<&RawValue>>(json) {
        return entries
            .into_iter()
            .enumerate()
            .map(|(index, entry)| (index.to_string(), entry.get()))
            .collect();
    }
    serde_json::from_str(json).map_or_else(|_| Vec::new(), |Fields(fields)| fields)
}

struct Fields<'a>(Vec<(String, &'a str)>);

impl<'de> Deserialize<'de> for Fields<'de> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Fields<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((name, value)) = map.next_entry::<String, &RawValue>()? {
            self.0.push((name, value.get()));
        }
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = r#"rules = "nethack-3.6.7"
map = """
-----
|@.L|
---
"""

[hero]
role = "healer"
conditions = ["paralyzed"]
inventory = ["leather armor (worn)", "2 potions of healing", "apple"]

[[monsters]]
kind = "wolf"
at = [2, 1]

[goal]
type = "kill_all"
"#;

    fn read(text: &str) -> Result<Scenario, String> {
        Scenario::from_file_bytes(text.as_bytes()).map_err(|mistake| mistake.to_string())
    }

    #[test]
    fn a_file_means_the_same_however_it_is_saved() {
        let utf_16 = |text: String, unit: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(unit).collect::<Vec<_>>()
        };
        let marked = format!("\u{feff}{CLEAN}");
        let variants = [
            CLEAN.replace('\n', "\r\n").into_bytes(),
            CLEAN.replace('\n', "\r").into_bytes(),
            CLEAN.replace('\n', " \t \n").into_bytes(),
            CLEAN.replace("\n---\n", "\n---  \n\n").into_bytes(),
            marked.clone().into_bytes(),
            utf_16(marked.clone(), u16::to_le_bytes),
            utf_16(marked, u16::to_be_bytes),
            utf_16(CLEAN.into(), u16::to_le_bytes),
        ];
        for bytes in variants {
            assert_eq!(
                Scenario::from_file_bytes(&bytes).map_err(|why| why.to_string()),
                read(CLEAN)
            );
        }
    }

    #[test]
    fn a_file_means_the_same_however_it_is_spelled() {
        let clean = Ok(read(CLEAN).unwrap());
        assert_eq!(read(&CLEAN.to_uppercase()), clean);
        assert_eq!(read(&CLEAN.to_lowercase()), clean);
        for (ours, theirs) in [
            ("armor", "Armour"),
            ("paralyzed", "paralysed"),
            ("\"apple", "\"an Apple"),
            ("2 potions", "2 potion"),
            ("\"wolf", "\"a wolf"),
            ("wolf", "wolves"),
            ("[[monsters]]", "[[Monster]]"),
            ("kill_all", "Kill all"),
            ("nethack-3.6.7", "NetHack 3.6.7"),
        ] {
            assert_eq!(read(&CLEAN.replace(ours, theirs)), clean, "{theirs}");
        }
    }

    #[test]
    fn a_mistake_is_given_its_line() {
        let mistake = |text: &str| read(text).unwrap_err();
        assert_eq!(
            mistake(&CLEAN.replace("kind = \"wolf", "Kind = \"wolv")),
            r#"line 14: monsters[0].kind: unknown monster "wolv"; the nearest is "wolf""#
        );
        assert!(mistake(&CLEAN.replace("@.L", "@?L")).starts_with("line 4: map: '?' at [2, 1]"));
        assert!(
            mistake("{\n\"hero\": {\n\"role\": \"hiler\"}}")
                .starts_with("line 3: hero.role: unknown role")
        );
        assert_eq!(
            mistake("{\"max_steps\": 1,\n\"max_steps\": 2}"),
            "line 2: max_steps: this is given twice"
        );
        assert!(mistake("[hero]\nhp = 1\nHP = 2").ends_with("hero.hp: this is given twice"));
    }
}
