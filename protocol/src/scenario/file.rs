//! A scenario file, as editors save it.

use serde::de::IgnoredAny;
use serde_json::Value;

use super::Rules;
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
        Self::from_file_bytes_for(bytes, None, None)
    }

    /// As [`Scenario::from_file_bytes`]. An `engine` or `rules` take the place of the file's own,
    /// and so decide which kinds the file may name.
    pub fn from_file_bytes_for(
        bytes: &[u8],
        engine: Option<&str>,
        rules: Option<Rules>,
    ) -> Result<Self, ScenarioError> {
        check_length(bytes)?;
        let text = tidy_lines(&decode(bytes).map_err(|cause| ScenarioError::new("", cause))?);
        if text.trim_start().is_empty() {
            return Err(ScenarioError::new("", "the file is empty"));
        }
        if is_json(&text) {
            from_json_text(&text, engine, rules)
        } else {
            from_toml_text(&text, engine, rules)
        }
    }

    /// Reads TOML. A mistake is given its line in `text`.
    pub fn from_toml(text: &str) -> Result<Self, ScenarioError> {
        check_length(text.as_bytes())?;
        from_toml_text(&tidy_lines(text), None, None)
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

fn from_toml_text(
    text: &str,
    engine: Option<&str>,
    rules: Option<Rules>,
) -> Result<Scenario, ScenarioError> {
    MemoryLimit::TOML.check_toml(text).map_err(|cause| ScenarioError::new("", cause))?;
    let json: Value = toml::from_str(text).map_err(|error| ScenarioError {
        line: error.span().map(|span| line_at(text, span.start)),
        mistake: Mistake::new("", format_args!("not valid TOML: {}", error.message())),
    })?;
    Scenario::from_owned_json(json, engine, rules)
        .map_err(|error| ScenarioError { line: toml_line(text, &error.mistake.path), ..error })
}

fn from_json_text(
    text: &str,
    engine: Option<&str>,
    rules: Option<Rules>,
) -> Result<Scenario, ScenarioError> {
    MemoryLimit::INPUT.check_json(text).map_err(|cause| ScenarioError::new("", cause))?;
    let json: Value = serde_json::from_str(text).map_err(|error| not_json(text, &error))?;
    if let Some((name, line)) = first_repeated_field(text) {
        let mistake = Mistake::new(name, "this is given twice");
        return Err(ScenarioError { line: Some(line), mistake });
    }
    Scenario::from_owned_json(json, engine, rules)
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
