//! Inventory letters, alone and in the forms that actions take.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// An inventory slot: a to z, then A to Z.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "char", into = "char")]
pub struct Letter(u8);

impl Letter {
    /// The number of slots in a pack.
    pub const COUNT: usize = 52;

    /// Names the hero's gold in a `drop`, where it is written `$`. No item has this slot.
    pub const GOLD: Self = Self(Self::COUNT as u8);

    /// All slots, in the order in which they are filled.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }
}

impl TryFrom<char> for Letter {
    type Error = String;

    fn try_from(letter: char) -> Result<Self, String> {
        match letter {
            'a'..='z' => Ok(Self(letter as u8 - b'a')),
            'A'..='Z' => Ok(Self(letter as u8 - b'A' + 26)),
            _ => Err(format!("{letter:?} is not an inventory letter (a to z, A to Z)")),
        }
    }
}

impl From<Letter> for char {
    fn from(Letter(index): Letter) -> Self {
        match index {
            0..26 => Self::from(b'a' + index),
            26..52 => Self::from(b'A' + index - 26),
            _ => '$',
        }
    }
}

impl fmt::Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        char::from(*self).fmt(f)
    }
}

impl JsonSchema for Letter {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Letter".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "type": "string", "pattern": "^[a-zA-Z]$" })
    }
}

/// A field that may be null but not absent, so that forgetting it cannot disarm the hero.
pub(super) struct LetterOrNull;

impl LetterOrNull {
    pub(super) fn serialize<S: Serializer>(
        letter: &Option<Letter>,
        out: S,
    ) -> Result<S::Ok, S::Error> {
        letter.serialize(out)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        input: D,
    ) -> Result<Option<Letter>, D::Error> {
        Option::deserialize(input)
    }
}

impl JsonSchema for LetterOrNull {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "LetterOrNull".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        Option::<Letter>::json_schema(generator)
    }
}

/// What something is dipped into: a carried potion's letter, or `here`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Vessel {
    /// The potion in this slot.
    Potion(Letter),
    /// A fountain or sink underfoot, or water underfoot or next to the hero.
    Here,
}

impl TryFrom<String> for Vessel {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        match written.parse::<char>() {
            Ok(letter) => Letter::try_from(letter).map(Self::Potion),
            Err(_) if written == "here" => Ok(Self::Here),
            Err(_) => Err("expected an inventory letter or \"here\"".into()),
        }
    }
}

impl From<Vessel> for String {
    fn from(vessel: Vessel) -> Self {
        match vessel {
            Vessel::Potion(letter) => letter.to_string(),
            Vessel::Here => "here".into(),
        }
    }
}

impl JsonSchema for Vessel {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Vessel".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "type": "string", "pattern": "^([a-zA-Z]|here)$" })
    }
}

/// A set of slots, written as a list of letters or as one string of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "WrittenLetters")]
pub struct Letters(u64);

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected inventory letters, such as \"bf\" or [\"b\", \"f\"]")]
enum WrittenLetters {
    List(Vec<Letter>),
    Run(String),
}

impl Letters {
    /// Whether this slot is in the set.
    pub fn contains(self, Letter(index): Letter) -> bool {
        self.0 >> index & 1 == 1
    }
}

impl FromIterator<Letter> for Letters {
    fn from_iter<I: IntoIterator<Item = Letter>>(letters: I) -> Self {
        Self(letters.into_iter().fold(0, |bits, Letter(index)| bits | 1 << index))
    }
}

impl TryFrom<WrittenLetters> for Letters {
    type Error = String;

    fn try_from(written: WrittenLetters) -> Result<Self, String> {
        match written {
            WrittenLetters::List(letters) => Ok(Self::from_iter(letters)),
            WrittenLetters::Run(letters) => letters.chars().map(Letter::try_from).collect(),
        }
    }
}

impl Serialize for Letters {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(Letter::all().filter(|&letter| self.contains(letter)))
    }
}

impl JsonSchema for Letters {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Letters".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        WrittenLetters::json_schema(generator)
    }
}

/// A letter, or `$` for gold.
pub(super) struct LetterOrGold;

impl LetterOrGold {
    pub(super) fn serialize<S: Serializer>(letter: &Letter, out: S) -> Result<S::Ok, S::Error> {
        letter.serialize(out)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Letter, D::Error> {
        match char::deserialize(input)? {
            '$' => Ok(Letter::GOLD),
            letter => Letter::try_from(letter).map_err(serde::de::Error::custom),
        }
    }
}

impl JsonSchema for LetterOrGold {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "LetterOrGold".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let gold = schemars::json_schema!({ "type": "string", "const": "$" });
        schemars::json_schema!({ "anyOf": [generator.subschema_for::<Letter>(), gold] })
    }
}
