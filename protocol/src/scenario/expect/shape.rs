//! Checks a pattern against the JSON Schema, since a misspelled `never` would always pass.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use quaff_catalog::UnknownName;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value};

use super::pattern::{COMPARISONS, NOT};
use crate::input::mistake::Mistake;
use crate::{Action, Letter, Observation};

static DEFINITIONS: LazyLock<Map<String, Value>> = LazyLock::new(|| {
    let mut generator = SchemaSettings::draft2020_12().into_generator();
    generator.subschema_for::<Observation>();
    generator.subschema_for::<Action>();
    generator.take_definitions(true)
});

/// One of the things that a value may be.
struct Shape {
    schema: &'static Value,
    /// With those that it shares with its alternatives.
    fields: Vec<(&'static str, &'static Value)>,
}

impl Shape {
    fn is(&self, kind: &str) -> bool {
        let kinds = &self.schema["type"];
        kinds == kind || kinds.as_array().is_some_and(|kinds| kinds.contains(&kind.into()))
    }

    fn names(&self) -> impl Iterator<Item = &'static str> + Clone {
        let listed = self.schema["enum"].as_array().into_iter().flatten();
        listed.chain([&self.schema["const"]]).filter_map(Value::as_str)
    }

    fn field(&self, key: &str) -> Option<&'static Value> {
        self.fields.iter().find(|(name, _)| *name == key).map(|(_, schema)| *schema)
    }
}

/// `subject` names a definition of the schema.
pub(super) fn check(pattern: &Value, subject: &str) -> Result<(), Mistake> {
    fits(pattern, &shapes(DEFINITIONS.get(subject)))
}

fn shapes(schemas: impl IntoIterator<Item = &'static Value>) -> Vec<Shape> {
    let mut found = Vec::new();
    schemas.into_iter().for_each(|schema| unfold(schema, Vec::new(), &mut found));
    found
}

fn unfold(
    schema: &'static Value,
    mut fields: Vec<(&'static str, &'static Value)>,
    out: &mut Vec<Shape>,
) {
    let own = schema["properties"].as_object().into_iter().flatten();
    fields.extend(own.map(|(key, schema)| (key.as_str(), schema)));
    let name = schema["$ref"].as_str().and_then(|path| path.rsplit('/').next());
    let item = name.filter(|name| *name == "Letter").map(|_| "Item");
    let defined = name.into_iter().chain(item).filter_map(|name| DEFINITIONS.get(name));
    let choices = ["oneOf", "anyOf"].into_iter().filter_map(|key| schema[key].as_array()).flatten();
    let inner: Vec<_> = defined.chain(choices).chain(schema.get("items")).collect();
    if inner.is_empty() {
        return out.push(Shape { schema, fields });
    }
    inner.into_iter().for_each(|schema| unfold(schema, fields.clone(), out));
}

fn fits(pattern: &Value, shapes: &[Shape]) -> Result<(), Mistake> {
    let may_be = |kind| shapes.iter().any(|shape| shape.is(kind));
    match pattern {
        Value::Array(list) if list.is_empty() => Err(mistake("the list of choices is empty")),
        Value::Array(list) => list.iter().try_for_each(|choice| fits(choice, shapes)),
        Value::Object(table) => table.iter().try_for_each(|(key, value)| match key.as_str() {
            NOT => fits(value, shapes).map_err(|mistake| mistake.inside(key)),
            _ if may_be("object") => field_fits(table, key, shapes),
            _ if may_be("integer") => comparison_fits(key, value),
            _ => Err(expected(shapes)),
        }),
        Value::String(text) if may_be("string") => text_fits(text, shapes),
        Value::Number(number) if number.is_i64() && may_be("integer") => Ok(()),
        Value::Bool(_) if may_be("boolean") => Ok(()),
        Value::Null if may_be("null") => Ok(()),
        _ => Err(expected(shapes)),
    }
}

fn field_fits(table: &Map<String, Value>, key: &str, shapes: &[Shape]) -> Result<(), Mistake> {
    let tag = table.get("type").filter(|_| key != "type");
    let is_tagged = |shape: &&Shape| shape.field("type").map(|tag| &tag["const"]) == tag;
    let mut variants: Vec<_> = shapes.iter().filter(|_| tag.is_some()).filter(is_tagged).collect();
    if variants.is_empty() {
        variants = shapes.iter().collect();
    }
    let inner = self::shapes(variants.iter().filter_map(|shape| shape.field(key)));
    if inner.is_empty() {
        let known = variants.iter().flat_map(|shape| &shape.fields).map(|(name, _)| *name);
        return Err(unknown("field", key, known));
    }
    fits(&table[key], &inner).map_err(|mistake| mistake.inside(key))
}

fn comparison_fits(key: &str, bound: &Value) -> Result<(), Mistake> {
    if !COMPARISONS.contains(&key) {
        return Err(unknown("comparison", key, COMPARISONS.into_iter()));
    }
    if bound.is_i64() { Ok(()) } else { Err(Mistake::new(key, "expected a whole number")) }
}

fn text_fits(text: &str, shapes: &[Shape]) -> Result<(), Mistake> {
    let is_free = |shape: &&Shape| shape.is("string") && shape.names().next().is_none();
    let mut names = shapes.iter().flat_map(Shape::names);
    match shapes.iter().find(is_free) {
        _ if names.any(|name| name == text) => Ok(()),
        Some(shape) if Some(shape.schema) == DEFINITIONS.get("Letter") => {
            let letter = text.parse::<char>().ok().and_then(|one| Letter::try_from(one).ok());
            let cause = "is not an inventory letter; for a kind, write { kind = \"…\" }";
            letter.map(drop).ok_or_else(|| mistake(format_args!("{text:?} {cause}")))
        }
        Some(_) => Ok(()),
        None => Err(unknown("value", text, shapes.iter().flat_map(Shape::names))),
    }
}

fn expected(shapes: &[Shape]) -> Mistake {
    let words = [
        ("object", "a table of fields"),
        ("integer", "a whole number"),
        ("string", "a name"),
        ("boolean", "true or false"),
    ];
    let fitting = words.into_iter().filter(|(kind, _)| shapes.iter().any(|shape| shape.is(kind)));
    let fitting: Vec<_> = fitting.map(|(_, words)| words).collect();
    mistake(format_args!("expected {}", fitting.join(" or ")))
}

fn unknown(noun: &str, written: &str, valid: impl Iterator<Item = &'static str>) -> Mistake {
    mistake(UnknownName::among(noun, written, BTreeSet::from_iter(valid).iter().copied()))
}

fn mistake(cause: impl std::fmt::Display) -> Mistake {
    Mistake::new("", cause)
}
