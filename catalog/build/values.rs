//! Writes a value of a data file as a Rust expression.
//!
//! Only the form of a value is checked here. The compiler checks its range, and that a name exists.

use toml::Value;

use crate::fields::{Record, Shape};

pub(crate) type Outcome<T> = Result<T, String>;

/// A struct literal.
pub(crate) fn record(record: &Record, given: &toml::Table) -> Outcome<String> {
    let is_unknown = |key: &&String| record.fields.iter().all(|(name, _)| name != key);
    if let Some(key) = given.keys().find(is_unknown) {
        return Err(format!("{} has no field {key}", record.name));
    }
    let field = |(name, shape): &(&str, Shape)| {
        let code = given.get(*name).map_or_else(|| absent(shape), |value| present(shape, value));
        Ok(format!("{name}: {}", code.map_err(|fault| format!("{name}: {fault}"))?))
    };
    let fields = record.fields.iter().map(field).collect::<Outcome<Vec<_>>>()?;
    Ok(format!("crate::{} {{ {} }}", record.name, fields.join(", ")))
}

fn absent(shape: &Shape) -> Outcome<String> {
    match shape {
        Shape::Default(code) => Ok((*code).into()),
        Shape::Optional(_) => Ok("None".into()),
        Shape::List(_) => Ok("&[]".into()),
        Shape::Set(_) => Ok("crate::Set::EMPTY".into()),
        _ => Err("it is missing".into()),
    }
}

fn present(shape: &Shape, value: &Value) -> Outcome<String> {
    let each = |shape: &Shape| -> Outcome<String> {
        let values = value.as_array().ok_or(format!("{value} is not a list"))?;
        let codes = values.iter().map(|value| present(shape, value));
        Ok(codes.collect::<Outcome<Vec<_>>>()?.join(", "))
    };
    Ok(match (shape, value) {
        (Shape::Optional(_), Value::Boolean(false)) => "None".into(),
        (Shape::Optional(inner), _) => format!("Some({})", present(inner, value)?),
        (Shape::Plain | Shape::Default(_), Value::Integer(number)) => number.to_string(),
        (Shape::Plain | Shape::Default(_), Value::Boolean(truth)) => truth.to_string(),
        (Shape::Plain, Value::String(text)) => format!("{text:?}"),
        (Shape::Plain, Value::Array(_)) => format!("[{}]", each(&Shape::Plain)?),
        (Shape::Symbol, Value::String(text)) => {
            format!("{:?}", text.parse::<char>().map_err(|why| why.to_string())?)
        }
        (Shape::Name(of), Value::String(id)) => variant(of, id),
        (Shape::Dice, Value::String(text)) => dice(text)?,
        (Shape::Attack, Value::String(text)) => attack(text)?,
        (Shape::Attributes, _) => {
            format!("crate::Attributes::from_ranks([{}])", each(&Shape::Plain)?)
        }
        (Shape::List(inner), _) => format!("&[{}]", each(inner)?),
        (Shape::Set(of), Value::Array(ids)) => {
            let id = |id: &Value| id.as_str().map(camel_case).ok_or(format!("{id} is not a name"));
            let members = ids.iter().map(id).collect::<Outcome<Vec<_>>>()?;
            format!("set![crate::{of}: {}]", members.join(", "))
        }
        (Shape::Pair(first, second), Value::Array(pair)) if pair.len() == 2 => {
            format!("({}, {})", present(first, &pair[0])?, present(second, &pair[1])?)
        }
        (Shape::Record(inner), Value::Table(fields)) => record(inner, fields)?,
        _ => return Err(format!("{value} has the wrong form")),
    })
}

/// Reads "2d6", or a fixed amount such as "14".
fn dice(text: &str) -> Outcome<String> {
    let (count, sides) = text.split_once('d').unwrap_or((text, "1"));
    match (count.parse::<u8>(), sides.parse::<u8>()) {
        (Ok(count), Ok(sides)) => Ok(format!("crate::Dice::new({count}, {sides})")),
        _ => Err(format!("{text:?} is not dice such as \"2d6\"")),
    }
}

fn attack(text: &str) -> Outcome<String> {
    let [method, damage, effect] = *Vec::from_iter(text.split_whitespace()) else {
        return Err(format!("{text:?} is not an attack such as \"bite 1d4 poison\""));
    };
    Ok(format!(
        "crate::Attack {{ method: {}, dice: {}, effect: {} }}",
        variant("AttackMethod", method),
        dice(damage)?,
        variant("AttackEffect", effect)
    ))
}

fn variant(of: &str, id: &str) -> String {
    format!("crate::{of}::{}", camel_case(id))
}

pub(crate) fn camel_case(id: &str) -> String {
    let capitalized = |word: &str| {
        let mut letters = word.chars();
        let first = letters.next().map(|first| first.to_ascii_uppercase());
        String::from_iter(first.into_iter().chain(letters))
    };
    id.split('_').map(capitalized).collect()
}
