//! Keystrokes for the real NetHack. They have a fixed size, so that actions stay `Copy`.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize, Serializer};

/// 1 to 60 keys, each a byte. In a string, a key is the character with that number.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Keys {
    length: u8,
    bytes: [u8; Self::MOST],
}

impl Keys {
    /// The most keys in one action.
    pub const MOST: usize = 60;

    /// The keys, in order.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.length.into()]
    }
}

impl FromStr for Keys {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut keys = Self { length: 0, bytes: [0; Self::MOST] };
        for key in text.chars() {
            let place = keys.bytes.get_mut(usize::from(keys.length));
            *place.ok_or_else(|| format!("one action has at most {} keys", Self::MOST))? =
                u8::try_from(key).map_err(|_| format!("{key:?} is no key; keys end at U+00FF"))?;
            keys.length += 1;
        }
        if text.is_empty() { Err("expected at least one key".into()) } else { Ok(keys) }
    }
}

impl TryFrom<String> for Keys {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for Keys {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_bytes().iter().try_for_each(|&key| fmt::Write::write_char(f, key.into()))
    }
}

impl fmt::Debug for Keys {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_string().fmt(f)
    }
}

impl Serialize for Keys {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(&self.to_string())
    }
}

impl JsonSchema for Keys {
    fn schema_name() -> Cow<'static, str> {
        "Keys".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "minLength": 1, "maxLength": Self::MOST })
    }
}
