//! A role as it is asked for, where the word `random` may stand in its place.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use quaff_catalog::{Named, Role, UnknownName};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

const RANDOM: &str = "random";

/// Reads and writes a role, with [`Role::RANDOM`] as `random`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoleChoice(pub Role);

impl RoleChoice {
    /// The name on the wire.
    pub fn id(self) -> &'static str {
        if self.0 == Role::RANDOM { RANDOM } else { self.0.id() }
    }

    /// For `#[serde(serialize_with)]` on an optional role.
    #[doc(hidden)]
    pub fn write_optional<S: Serializer>(role: &Option<Role>, out: S) -> Result<S::Ok, S::Error> {
        role.map(Self).serialize(out)
    }

    /// For `#[serde(deserialize_with)]` on an optional role.
    #[doc(hidden)]
    pub fn read_optional<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Role>, D::Error> {
        Ok(Option::<Self>::deserialize(input)?.map(|choice| choice.0))
    }

    pub(super) fn write<S: Serializer>(role: &Role, out: S) -> Result<S::Ok, S::Error> {
        Self(*role).serialize(out)
    }

    pub(super) fn read<'de, D: Deserializer<'de>>(input: D) -> Result<Role, D::Error> {
        Ok(Self::deserialize(input)?.0)
    }
}

impl fmt::Display for RoleChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id())
    }
}

impl FromStr for RoleChoice {
    type Err = UnknownName;

    fn from_str(written: &str) -> Result<Self, UnknownName> {
        if written.trim().eq_ignore_ascii_case(RANDOM) {
            return Ok(Self(Role::RANDOM));
        }
        let names = Role::IN_ANY_GAME.iter().map(|role| role.id()).chain([RANDOM]);
        Role::parse(written).map(Self).map_err(|_| UnknownName::among(Role::NOUN, written, names))
    }
}

impl Serialize for RoleChoice {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.id())
    }
}

impl<'de> Deserialize<'de> for RoleChoice {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_str(ChoiceVisitor)
    }
}

struct ChoiceVisitor;

impl de::Visitor<'_> for ChoiceVisitor {
    type Value = RoleChoice;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a role name, as a string")
    }

    fn visit_str<E: de::Error>(self, written: &str) -> Result<RoleChoice, E> {
        written.parse().map_err(E::custom)
    }
}

impl JsonSchema for RoleChoice {
    fn schema_name() -> Cow<'static, str> {
        "RoleChoice".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [generator.subschema_for::<Role>(), { "const": RANDOM }] })
    }
}
