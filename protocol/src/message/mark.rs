//! Squares that a bot wants drawn on the map.

use std::borrow::Cow;
use std::fmt;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema};
use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::Pos;
use crate::input::whole_numbers;

/// A square that a bot wants drawn on the map, such as one of its path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Mark {
    /// The column, from 0 to 79.
    #[schemars(range(min = 0, max = 79))]
    pub x: i32,
    /// The row, from 0 to 20.
    #[schemars(range(min = 0, max = 20))]
    pub y: i32,
    /// The name of a color, such as `red`, or `#rrggbb`. Without one, the viewer picks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<Cow<'static, str>>,
    /// A few words to show beside the square.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<Cow<'static, str>>,
}

impl Mark {
    /// The most marks that one step may have.
    pub const MOST_PER_STEP: usize = 4096;
    /// The most bytes in a color, and in a label.
    pub const LONGEST_TEXT: usize = 200;

    /// A mark without a color or a label.
    #[inline]
    pub fn at(Pos { x, y }: Pos) -> Self {
        Self { x, y, color: None, label: None }
    }

    /// Gives it a color: a name such as `red`, or `#rrggbb`.
    #[must_use]
    pub fn colored(self, color: impl Into<Cow<'static, str>>) -> Self {
        Self { color: Some(color.into()), ..self }
    }

    /// Gives it a label.
    #[must_use]
    pub fn labeled(self, label: impl Into<Cow<'static, str>>) -> Self {
        Self { label: Some(label.into()), ..self }
    }

    /// Its square.
    #[inline]
    pub fn pos(&self) -> Pos {
        Pos::new(self.x, self.y)
    }
}

#[derive(Deserialize)]
#[serde(remote = "Mark", deny_unknown_fields)]
struct Fields {
    #[serde(deserialize_with = "whole_numbers::read")]
    x: i32,
    #[serde(deserialize_with = "whole_numbers::read")]
    y: i32,
    color: Option<Cow<'static, str>>,
    label: Option<Cow<'static, str>>,
}

/// By hand, since serde would also read a list as a mark, by position.
impl<'de> Deserialize<'de> for Mark {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct Object;

        impl<'de> Visitor<'de> for Object {
            type Value = Mark;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(r#"a mark such as {"x":3,"y":5}"#)
            }

            fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Mark, A::Error> {
                Fields::deserialize(MapAccessDeserializer::new(fields))
            }
        }

        input.deserialize_map(Object)
    }
}

/// The steps of a recording and of a spectator have `marks` that their Rust types lack, because
/// programs may build those types field by field. They are added where the steps are written, and
/// here to the schema.
pub(crate) fn add_marks_field(schema: &mut Schema) {
    let settings = SchemaSettings::draft2020_12().with(|it| it.inline_subschemas = true);
    let mut marks = settings.into_generator().subschema_for::<Vec<Mark>>();
    marks.insert("description".into(), "The squares that the bot marked, if any.".into());
    if let Some(Value::Object(fields)) = schema.get_mut("properties") {
        fields.insert("marks".into(), marks.into());
    }
}
