//! The number that decides all of a game's dice.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use crate::input::whole_numbers;

/// Above this, JavaScript and many JSON libraries round a number without saying so.
const LARGEST_SAFE_NUMBER: u64 = (1 << 53) - 1;

/// The 64 bits that decide a game. It is written as a decimal string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Seed(pub u64);

impl FromStr for Seed {
    type Err = String;

    fn from_str(digits: &str) -> Result<Self, String> {
        let seed = digits.parse().ok().filter(|_| !digits.starts_with('+'));
        seed.map(Self).ok_or_else(|| format!("a seed is a whole number from 0 to {}", u64::MAX))
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Seed {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let mut value = Value::deserialize(input)?;
        whole_numbers::make_whole(&mut value);
        match (value.as_str(), value.as_u64()) {
            (Some(digits), _) => digits.parse().map_err(de::Error::custom),
            (_, Some(seed @ 0..=LARGEST_SAFE_NUMBER)) => Ok(Self(seed)),
            _ => Err(de::Error::custom(format_args!(
                "a seed is a decimal string, or a whole number from 0 to {LARGEST_SAFE_NUMBER}"
            ))),
        }
    }
}

impl JsonSchema for Seed {
    fn schema_name() -> Cow<'static, str> {
        "Seed".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [
            { "type": "string", "pattern": "^[0-9]{1,20}$" },
            { "type": "integer", "minimum": 0, "maximum": LARGEST_SAFE_NUMBER },
        ] })
    }
}
