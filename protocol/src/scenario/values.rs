//! The small value types of a scenario, most of which can be written in more than one way.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use quaff_catalog::Named;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

use super::ItemPhrase;
use crate::input::mistake::Mistake;
use crate::{HEIGHT, Pos, Squares};

/// Enough to list every kind several times, which is how one is made likelier.
const MOST_CHOICES: usize = 10_000;

fn read<T: DeserializeOwned>(value: Value) -> Result<T, String> {
    serde_path_to_error::deserialize(value).map_err(|error| Mistake::from(error).to_string())
}

/// A number, or `[least, most]` for one drawn by the seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Value")]
pub struct Span {
    /// The lowest that it can be.
    pub least: u32,
    /// The highest that it can be.
    pub most: u32,
}

impl Span {
    /// A number that leaves nothing to the dice.
    pub const fn exactly(value: u32) -> Self {
        Self { least: value, most: value }
    }

    pub(super) const fn one() -> Self {
        Self::exactly(1)
    }
}

impl TryFrom<Value> for Span {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        match value {
            Value::Array(ends) if ends.len() == 2 => {
                let [least, most] = read(ends.into())?;
                Ok(Self { least, most })
            }
            Value::Number(_) => read(value).map(Self::exactly),
            _ => Err(format!("expected a whole number or [least, most], not {value}")),
        }
    }
}

impl Serialize for Span {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self { least, most } if least == most => least.serialize(out),
            Self { least, most } => [least, most].serialize(out),
        }
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        serde_json::json!(self).fmt(f)
    }
}

impl JsonSchema for Span {
    fn schema_name() -> Cow<'static, str> {
        "Span".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [u32::json_schema(generator), <[u32; 2]>::json_schema(generator)] })
    }
}

/// An exact probability, written as a decimal (`0.4`) or a fraction (`"2/5"`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Value")]
pub struct Chance {
    numerator: u32,
    denominator: u32,
}

impl Chance {
    /// The numerator and the denominator, in lowest terms.
    pub fn fraction(self) -> (u32, u32) {
        (self.numerator, self.denominator)
    }

    fn parse(written: &str) -> Option<Self> {
        let (numerator, denominator): (u32, u32) = match written.split_once('/') {
            Some((above, below)) => (above.trim().parse().ok()?, below.trim().parse().ok()?),
            None => {
                let (whole, decimals) = written.split_once('.').unwrap_or((written, ""));
                let scale = 10_u32.checked_pow(decimals.len().try_into().ok()?)?;
                (format!("{whole}{decimals}").parse().ok()?, scale)
            }
        };
        let (mut divisor, mut rest) = (denominator, numerator);
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        (denominator > 0 && numerator <= denominator)
            .then(|| Self { numerator: numerator / divisor, denominator: denominator / divisor })
    }
}

/// Certainty.
impl Default for Chance {
    fn default() -> Self {
        Self { numerator: 1, denominator: 1 }
    }
}

impl TryFrom<Value> for Chance {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        // A float prints as the shortest decimal that reads back the same: the one that was written.
        let written = value.as_f64().map(|number| number.to_string());
        written.as_deref().or(value.as_str()).and_then(Self::parse).ok_or_else(|| {
            format!("{value} is not a chance: write 0 to 1 in up to 9 decimals, or \"1/3\"")
        })
    }
}

impl Serialize for Chance {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(&format_args!("{}/{}", self.numerator, self.denominator))
    }
}

impl JsonSchema for Chance {
    fn schema_name() -> Cow<'static, str> {
        "Chance".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [
            { "type": "number", "minimum": 0, "maximum": 1 },
            { "type": "string" },
        ] })
    }
}

/// A value, or a list from which the seed picks one.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Value", bound = "T: DeserializeOwned")]
pub struct OneOf<T>(Vec<T>);

impl<T> OneOf<T> {
    /// The values to pick from. There is at least one.
    pub fn options(&self) -> &[T] {
        &self.0
    }

    pub(super) fn options_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T: DeserializeOwned> TryFrom<Value> for OneOf<T> {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        match value {
            Value::Array(list) if list.is_empty() => Err("the list of choices is empty".into()),
            Value::Array(list) if list.len() > MOST_CHOICES => {
                Err(format!("the list has {} choices; the most is {MOST_CHOICES}", list.len()))
            }
            Value::Array(list) => list.into_iter().map(read).collect::<Result<_, _>>().map(Self),
            one => Ok(Self(vec![read(one)?])),
        }
    }
}

impl<T: Serialize> Serialize for OneOf<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.options() {
            [one] => one.serialize(out),
            many => many.serialize(out),
        }
    }
}

impl<T: JsonSchema> JsonSchema for OneOf<T> {
    fn schema_name() -> Cow<'static, str> {
        format!("OneOf{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [generator.subschema_for::<T>(), Vec::<T>::json_schema(generator)] })
    }
}

/// Conditions with their turns: `{ blind = 20 }`, or `["blind"]` for 100 turns each.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Value", bound = "T: Named + DeserializeOwned")]
pub struct Timers<T>(Vec<(T, u32)>);

impl<T: Named> Timers<T> {
    pub(super) const DEFAULT_TURNS: u32 = 100;

    /// Each condition with the number of turns that it lasts.
    pub fn iter(&self) -> impl Iterator<Item = (T, u32)> + '_ {
        self.0.iter().copied()
    }
}

impl<T> Default for Timers<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Named + DeserializeOwned> TryFrom<Value> for Timers<T> {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let mut timers: Vec<(T, u32)> = match value {
            Value::Object(table) => table
                .into_iter()
                .map(|(name, turns)| Ok((read(name.into())?, read(turns)?)))
                .collect::<Result<_, String>>()?,
            list => read::<Vec<T>>(list)?.into_iter().map(|c| (c, Self::DEFAULT_TURNS)).collect(),
        };
        timers.sort_by_key(|(condition, _)| condition.id());
        match timers.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(twice) => Err(format!("{} is given twice", twice[0].0.id())),
            None => Ok(Self(timers)),
        }
    }
}

impl<T: Named> Serialize for Timers<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.iter().map(|(condition, turns)| (condition.id(), turns)))
    }
}

impl<T: JsonSchema> JsonSchema for Timers<T> {
    fn schema_name() -> Cow<'static, str> {
        format!("{}Timers", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let table = BTreeMap::<String, u32>::json_schema(generator);
        json_schema!({ "anyOf": [Vec::<T>::json_schema(generator), table] })
    }
}

/// A rectangle, written as two opposite corners: `[[1, 1], [8, 5]]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Area(pub [Pos; 2]);

impl Area {
    /// Whether a square lies in it. Its edges count.
    pub fn contains(self, pos: Pos) -> bool {
        let Self([a, b]) = self;
        (a.x.min(b.x)..=a.x.max(b.x)).contains(&pos.x)
            && (a.y.min(b.y)..=a.y.max(b.y)).contains(&pos.y)
    }

    /// Those of its squares that are on the map.
    pub fn squares(self) -> Squares {
        let (Self([a, b]), mut squares) = (self, Squares::EMPTY);
        for y in a.y.min(b.y).max(0)..=a.y.max(b.y).min(HEIGHT - 1) {
            squares.insert_run(y, a.x.min(b.x), a.x.max(b.x));
        }
        squares
    }
}

/// An entry of an inventory: an item phrase, or a table that leaves something to the dice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
#[schemars(with = "PhraseOrTable")]
#[non_exhaustive]
pub struct Stock {
    /// What the items are.
    pub item: OneOf<ItemPhrase>,
    /// How many there are, in place of a count in the phrase.
    pub count: Option<Span>,
    /// The chance that the entry is carried at all.
    pub chance: Chance,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct StockTable {
    item: OneOf<ItemPhrase>,
    count: Option<Span>,
    #[serde(default)]
    chance: Chance,
}

impl TryFrom<Value> for Stock {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        if !value.is_object() {
            let item = OneOf(vec![read(value)?]);
            return Ok(Self { item, count: None, chance: Chance::default() });
        }
        let StockTable { item, count, chance } = read(value)?;
        Ok(Self { item, count, chance })
    }
}

/// The schema of a [`Stock`].
struct PhraseOrTable;

impl JsonSchema for PhraseOrTable {
    fn schema_name() -> Cow<'static, str> {
        "Stock".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let phrase = generator.subschema_for::<ItemPhrase>();
        json_schema!({ "anyOf": [phrase, StockTable::json_schema(generator)] })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_chance_is_an_exact_fraction() {
        let fraction = |value| Chance::try_from(value).map(Chance::fraction).ok();
        assert_eq!(fraction(json!(0.1)), Some((1, 10)));
        assert_eq!(fraction(json!(0.000_000_001)), Some((1, 1_000_000_000)));
        assert_eq!(fraction(json!("4 / 10")), Some((2, 5)));
        assert_eq!(fraction(json!(0)), Some((0, 1)));
        assert_eq!(fraction(json!(1)), Some((1, 1)));
        for bad in [json!(1.5), json!(-0.5), json!("1/0"), json!("0/0"), json!(1e-12), json!(true)]
        {
            assert_eq!(fraction(bad), None);
        }
    }
}
