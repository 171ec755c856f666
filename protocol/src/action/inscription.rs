//! Text on the floor. It has a fixed size, so that actions and observations stay `Copy`.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize, Serializer};

/// 1 to 30 printable ASCII characters.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Inscription {
    length: u8,
    letters: [u8; Self::LONGEST],
}

impl Inscription {
    /// The most characters in an inscription.
    pub const LONGEST: usize = 30;
    /// The word that scares most monsters.
    pub const ELBERETH: Self = {
        let mut letters = [0; Self::LONGEST];
        letters.split_at_mut(8).0.copy_from_slice(b"Elbereth");
        Self { length: 8, letters }
    };

    /// The characters.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.letters[..self.length.into()]).unwrap_or_default()
    }

    /// Whether it is the one word that scares monsters, in any case.
    pub fn is_elbereth(&self) -> bool {
        self.as_str().trim().eq_ignore_ascii_case(Self::ELBERETH.as_str())
    }

    /// Replaces one letter. What is out of range or not printable is ignored.
    pub fn replace(&mut self, index: usize, letter: u8) {
        if index < self.length.into() && is_printable(letter) {
            self.letters[index] = letter;
        }
    }
}

fn is_printable(letter: u8) -> bool {
    (b' '..=b'~').contains(&letter)
}

impl FromStr for Inscription {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.trim().is_empty() || text.len() > Self::LONGEST || !text.bytes().all(is_printable) {
            return Err(format!("expected 1 to {} printable ASCII characters", Self::LONGEST));
        }
        let mut letters = [0; Self::LONGEST];
        letters[..text.len()].copy_from_slice(text.as_bytes());
        Ok(Self { length: text.len() as u8, letters })
    }
}

impl TryFrom<String> for Inscription {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Debug for Inscription {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl Serialize for Inscription {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.as_str())
    }
}

impl JsonSchema for Inscription {
    fn schema_name() -> Cow<'static, str> {
        "Inscription".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "pattern": "^[ -~]{1,30}$" })
    }
}
