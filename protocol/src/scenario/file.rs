//! A scenario file, as editors save it.

use serde::de::IgnoredAny;
use serde_json::Value;

use super::lines::{json_line, line_at, toml_line};
use super::{Scenario, ScenarioError};
use crate::MemoryLimit;
use crate::input::encoding::decode;
use crate::input::files::LARGEST_FILE;
use crate::input::mistake::Mistake;
use crate::input::repeated_fields::first_repeated_field;

impl Scenario {
    /// The most bytes in a file. A scenario with `from` carries a whole history.
    pub const LARGEST_FILE: usize = LARGEST_FILE as usize;

    /// Reads TOML or JSON, in UTF-8 or UTF-16, with any line ends. A mistake is given its line.
    pub fn from_file_bytes(bytes: &[u8]) -> Result<Self, ScenarioError> {
        Self::from_file_bytes_for(bytes, None)
    }

    /// As [`Scenario::from_file_bytes`]. An `engine` takes the place of the file's own, and so
    /// decides which kinds the file may name.
    pub fn from_file_bytes_for(bytes: &[u8], engine: Option<&str>) -> Result<Self, ScenarioError> {
        check_length(bytes)?;
        let text = tidy_lines(&decode(bytes).map_err(|cause| ScenarioError::new("", cause))?);
        if text.trim_start().is_empty() {
            return Err(ScenarioError::new("", "the file is empty"));
        }
        if is_json(&text) { from_json_text(&text, engine) } else { from_toml_text(&text, engine) }
    }

    /// Reads TOML. A mistake is given its line in `text`.
    pub fn from_toml(text: &str) -> Result<Self, ScenarioError> {
        check_length(text.as_bytes())?;
        from_toml_text(&tidy_lines(text), None)
    }
}

fn check_length(file: &[u8]) -> Result<(), ScenarioError> {
    if file.len() > Scenario::LARGEST_FILE {
        let mebibytes = Scenario::LARGEST_FILE >> 20;
        let cause = format_args!("a scenario file holds at most {mebibytes} MiB");
        return Err(ScenarioError::new("", cause));
    }
    Ok(())
}

/// Spaces after the quotes that open a map would otherwise become its first row.
fn tidy_lines(text: &str) -> String {
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    lines.flat_map(|line| [line.trim_end(), "\n"]).collect()
}

/// Whether the author meant JSON, valid or not. The file's name is no guide, since an autopsy
/// writes JSON under any name when TOML cannot hold the history.
fn is_json(text: &str) -> bool {
    let body = after_comments(text);
    // `["hero"]` is a table's header in TOML, though it is valid JSON too.
    body.starts_with('{')
        || (!body.starts_with("[\"") && serde_json::from_str::<IgnoredAny>(body).is_ok())
}

/// Skips the comments that open a text, in any of the styles that people try in JSON.
fn after_comments(mut text: &str) -> &str {
    const STYLES: [(&str, &str); 3] = [("#", "\n"), ("//", "\n"), ("/*", "*/")];
    loop {
        text = text.trim_start();
        let skip = |(opening, closing)| text.strip_prefix(opening)?.split_once(closing);
        match STYLES.into_iter().find_map::<(&str, &str), _>(skip) {
            Some((_, rest)) => text = rest,
            None => return text,
        }
    }
}

fn from_toml_text(text: &str, engine: Option<&str>) -> Result<Scenario, ScenarioError> {
    MemoryLimit::TOML.check_toml(text).map_err(|cause| ScenarioError::new("", cause))?;
    let json: Value = toml::from_str(text).map_err(|error| ScenarioError {
        line: error.span().map(|span| line_at(text, span.start)),
        mistake: Mistake::new("", format_args!("not valid TOML: {}", error.message())),
    })?;
    Scenario::from_owned_json(json, engine)
        .map_err(|error| ScenarioError { line: toml_line(text, &error.mistake.path), ..error })
}

fn from_json_text(text: &str, engine: Option<&str>) -> Result<Scenario, ScenarioError> {
    MemoryLimit::INPUT.check_json(text).map_err(|cause| ScenarioError::new("", cause))?;
    let json: Value = serde_json::from_str(text).map_err(|error| not_json(text, &error))?;
    if let Some((name, line)) = first_repeated_field(text) {
        let mistake = Mistake::new(name, "this is given twice");
        return Err(ScenarioError { line: Some(line), mistake });
    }
    Scenario::from_owned_json(json, engine)
        .map_err(|error| ScenarioError { line: json_line(text, &error.mistake.path), ..error })
}

fn not_json(text: &str, error: &serde_json::Error) -> ScenarioError {
    let line = text.lines().nth(error.line().saturating_sub(1));
    let fault = line.and_then(|line| line.as_bytes().get(error.column().checked_sub(1)?));
    let mistake = match fault {
        Some(b'#' | b'/') if error.is_syntax() => {
            Mistake::new("", "not valid JSON: JSON has no comments; remove this one")
        }
        _ => Mistake::new("", format_args!("not valid JSON: {error}")),
    };
    ScenarioError { line: Some(error.line()), mistake }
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
        ];
        for bytes in variants {
            assert_eq!(
                Scenario::from_file_bytes(&bytes).map_err(|why| why.to_string()),
                read(CLEAN)
            );
        }
    }

    #[test]
    fn a_file_in_an_unmarked_encoding_is_told_how_to_save_it() {
        let utf_16 = CLEAN.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [utf_16, b"description = 'caf\xe9'".to_vec()] {
            let complaint = Scenario::from_file_bytes(&bytes).unwrap_err().to_string();
            assert!(complaint.ends_with("save it as UTF-8"), "{complaint}");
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

    #[test]
    fn json_with_a_comment_is_told_so() {
        for (text, line) in [
            ("// A test\n{}", 1),
            ("\n/* A\ntest */ {}", 2),
            ("# A test\n# of mine\n{}", 1),
            ("{\n\"max_steps\": 1 // few\n}", 2),
        ] {
            let cause = "not valid JSON: JSON has no comments; remove this one";
            assert_eq!(read(text), Err(format!("line {line}: {cause}")));
        }
        assert!(read("[{}]").unwrap_err().ends_with("a table of fields"));
        assert!(read("// A test\nmax_steps = 1").unwrap_err().contains("not valid TOML"));
        assert!(read("# {\n[\"hero\"]").is_ok());
    }
}
