//! Works out the values in a case: references to what came before, and a few operators.

use serde_json::{Map, Value, json};

use super::breach::{Breach, brief};

pub(super) const OPERATORS: [&str; 8] =
    ["$add", "$apply", "$checksum", "$join", "$lines", "$pick", "$repeat", "$slice"];

/// Sizes come from the server's `hello`, which must not be able to exhaust memory.
const LONGEST_TEXT: u64 = 256 << 20;
pub(super) const LONGEST_LIST: u64 = 1 << 20;

/// What the names in a case stand for.
#[derive(Clone)]
pub(super) struct Scope(pub(super) Map<String, Value>);

impl Scope {
    /// `path` is such as `game.observation.monsters.0`.
    pub(super) fn find(&self, path: &str) -> Option<&Value> {
        let mut parts = path.split('.');
        let root = self.0.get(parts.next()?)?;
        parts.try_fold(root, |value, part| match value {
            Value::Array(list) if part == "last" => list.last(),
            Value::Array(list) => list.get(part.parse::<usize>().ok()?),
            _ => value.get(part),
        })
    }

    pub(super) fn evaluate(&self, written: &Value) -> Result<Value, Breach> {
        if let Some(path) = reference(written) {
            let missing = || Breach::new(format_args!("a value at {path}"), "nothing");
            return self.find(path).cloned().ok_or_else(missing);
        }
        if let Some((operator, operands)) = operation(written) {
            let operands = self.evaluate(operands)?;
            return operate(operator, &operands).ok_or_else(|| {
                Breach::new(format_args!("values that {operator} can work on"), brief(&operands))
            });
        }
        match written {
            Value::String(text) => Ok(text.strip_prefix('$').unwrap_or(text).into()),
            Value::Array(list) => list.iter().map(|item| self.evaluate(item)).collect(),
            Value::Object(fields) => {
                let field = |(key, value): (&String, _)| Ok((key.clone(), self.evaluate(value)?));
                fields.iter().map(field).collect::<Result<_, _>>().map(Value::Object)
            }
            _ => Ok(written.clone()),
        }
    }
}

pub(super) fn reference(written: &Value) -> Option<&str> {
    written.as_str()?.strip_prefix('$').filter(|path| !path.starts_with('$'))
}

pub(super) fn operation(written: &Value) -> Option<(&str, &Value)> {
    let (key, operands) = written.as_object().filter(|fields| fields.len() == 1)?.iter().next()?;
    OPERATORS.contains(&key.as_str()).then_some((key, operands))
}

fn operate(operator: &str, operands: &Value) -> Option<Value> {
    Some(match (operator, operands.as_array()?.as_slice()) {
        ("$add", [left, right]) => left.as_i64()?.checked_add(right.as_i64()?)?.into(),
        ("$apply", [observation, delta]) => apply(observation.as_object()?.clone(), delta)?,
        ("$checksum", [step, cause, effect]) => {
            let step = step.as_u64()?.try_into().ok()?;
            quaff_protocol::recording::checksum(step, cause, effect).into()
        }
        ("$join", parts @ [Value::String(_), ..]) => {
            parts.iter().map(Value::as_str).collect::<Option<String>>()?.into()
        }
        ("$join", parts) => {
            let lists = parts.iter().map(Value::as_array).collect::<Option<Vec<_>>>()?;
            lists.into_iter().flatten().cloned().collect()
        }
        ("$lines", [Value::String(text)]) => {
            let lines = text.lines().filter(|line| !line.trim().is_empty());
            lines.map(|line| serde_json::from_str::<Value>(line).ok()).collect::<Option<_>>()?
        }
        ("$pick", [Value::Array(list), index]) => {
            list[index.as_u64()?.checked_rem(list.len() as u64)? as usize].clone()
        }
        ("$repeat", [Value::String(text), times]) => {
            let fits = |times: &u64| times.saturating_mul(text.len() as u64) <= LONGEST_TEXT;
            text.repeat(times.as_u64().filter(fits)? as usize).into()
        }
        ("$repeat", [item, times]) => {
            vec![item.clone(); times.as_u64().filter(|&times| times <= LONGEST_LIST)? as usize]
                .into()
        }
        ("$slice", [Value::String(text), from, to]) => {
            let [from, to] = [from.as_u64()? as usize, to.as_u64()? as usize];
            text.chars().take(to).skip(from).collect::<String>().into()
        }
        _ => return None,
    })
}

/// By the protocol's words and on plain JSON, so that it does not share a fault with the server.
fn apply(mut observation: Map<String, Value>, delta: &Value) -> Option<Value> {
    observation.insert("events".into(), json!([]));
    for (field, new) in delta.as_object()? {
        match field.as_str() {
            "hero" => {
                observation.get_mut("hero")?.as_object_mut()?.extend(new.as_object()?.clone())
            }
            "map" => {
                for run in new.as_array()? {
                    let (x, y) = (run[0].as_u64()? as usize, run[1].as_u64()? as usize);
                    let (row, text) = (observation.get_mut("map")?.get_mut(y)?, run[2].as_str()?);
                    let old = row.as_str()?;
                    *row = [old.get(..x)?, text, old.get(x + text.len()..)?].concat().into();
                }
            }
            _ => _ = observation.insert(field.clone(), new.clone()),
        }
    }
    Some(observation.into())
}
