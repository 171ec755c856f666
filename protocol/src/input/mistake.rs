//! Turns serde's complaints into messages that name the field, the cause and a way out.

use std::collections::VecDeque;
use std::fmt::{self, Write};

use quaff_catalog::UnknownName;

/// What is wrong with a value, and where in its document it is, such as `monsters[0].at`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mistake {
    pub(crate) path: String,
    pub(crate) cause: String,
}

impl Mistake {
    pub(crate) fn new(path: impl Into<String>, cause: impl fmt::Display) -> Self {
        Self { path: abridged(path.into()), cause: abridged(cause) }
    }

    pub(crate) fn at(path: &serde_path_to_error::Path, error: &serde_json::Error) -> Self {
        let path = if path.iter().len() == 0 { String::new() } else { abridged(path) };
        let message = abridged(error);
        let position = format!(" at line {} column {}", error.line(), error.column());
        let message = message.strip_suffix(&position).unwrap_or(&message);
        Self::new(path, with_nearest_name(message).unwrap_or_else(|| in_plain_words(message)))
    }

    /// The same mistake, seen from the object that holds it under `key`.
    pub(crate) fn inside(self, key: &str) -> Self {
        let dot = if self.path.is_empty() || self.path.starts_with('[') { "" } else { "." };
        Self { path: abridged(format_args!("{key}{dot}{}", self.path)), ..self }
    }
}

impl From<serde_path_to_error::Error<serde_json::Error>> for Mistake {
    fn from(error: serde_path_to_error::Error<serde_json::Error>) -> Self {
        Self::at(error.path(), error.inner())
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path.is_empty() {
            write!(f, "{}: ", self.path)?;
        }
        f.write_str(&self.cause)
    }
}

/// A message without its middle, if it is long. Messages quote the input, which may be megabytes.
pub(crate) fn abridged(message: impl fmt::Display) -> String {
    let mut ends = MessageEnds::default();
    // Only a faulty `Display` can fail, and what it wrote until then is still of use.
    let _ = write!(ends, "{message}");
    let gap = if ends.is_cut { "…" } else { "" };
    format!("{}{gap}{}", ends.beginning, String::from_iter(ends.end))
}

/// The beginning and the end of the text that is written to it.
#[derive(Default)]
struct MessageEnds {
    beginning: String,
    end: VecDeque<char>,
    is_cut: bool,
}

impl MessageEnds {
    const BEGINNING_BYTES: usize = 200;
    /// Enough for serde's list of the names that it expected.
    const END_CHARACTERS: usize = 800;
}

impl Write for MessageEnds {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            if self.beginning.len() < Self::BEGINNING_BYTES {
                self.beginning.push(character);
                continue;
            }
            if self.end.len() == Self::END_CHARACTERS {
                self.end.pop_front();
                self.is_cut = true;
            }
            self.end.push_back(character);
        }
        Ok(())
    }
}

/// Rewrites "unknown field `a`, expected one of `b`, `c`".
fn with_nearest_name(message: &str) -> Option<String> {
    let (noun, rest) = [("field", "unknown field `"), ("type", "unknown variant `")]
        .into_iter()
        .find_map(|(noun, opening)| Some((noun, message.strip_prefix(opening)?)))?;
    let (written, expected) =
        rest.rsplit_once("`, expected ").or_else(|| rest.rsplit_once("`, there are no "))?;
    Some(UnknownName::among(noun, written, expected.split('`').skip(1).step_by(2)).to_string())
}

/// Replaces Rust's names for types.
fn in_plain_words(message: &str) -> String {
    const PLAIN: [(&str, &str); 7] = [
        ("u8", "a whole number from 0 to 255"),
        ("u16", "a whole number from 0 to 65535"),
        ("u32", "a whole number from 0 to 4294967295"),
        ("i8", "a whole number from -128 to 127"),
        ("i32", "a whole number"),
        ("a sequence", "a list"),
        ("variant identifier", "a string"),
    ];
    let Some((found, expected)) = message.rsplit_once(", expected ") else {
        return message.to_owned();
    };
    let plain = match PLAIN.iter().find(|(rust, _)| *rust == expected) {
        Some((_, plain)) => plain,
        None if expected.starts_with("struct ") => "a table of fields",
        None => expected,
    };
    format!("{found}, expected {plain}")
}
