//! Holds a value against a pattern, and names the first field that does not fit.

use serde_json::Value;

use super::breach::{Breach, brief};
use super::value::{Scope, operation, reference};

pub(super) const OPERATORS: [&str; 11] = [
    "$all",
    "$any",
    "$contains",
    "$equals",
    "$every",
    "$length",
    "$max",
    "$mentions",
    "$min",
    "$not",
    "$type",
];

/// The outer error is a pattern that cannot be worked out, which `$not` must not turn into a fit.
type Fit = Result<Option<Breach>, Breach>;

fn shown(actual: Option<&Value>) -> String {
    actual.map_or("nothing".into(), brief)
}

/// `None` if it fits. `actual` is `None` for a field that is absent.
pub(super) fn mismatch(pattern: &Value, actual: Option<&Value>, scope: &Scope) -> Fit {
    if reference(pattern).is_some() || operation(pattern).is_some() {
        return Ok(difference(Some(&scope.evaluate(pattern)?), actual));
    }
    match (pattern, actual) {
        (Value::Object(fields), _) => {
            // A wrong `type` says more than any other field.
            let (first, rest): (Vec<_>, Vec<_>) =
                fields.iter().partition(|(key, _)| *key == "type");
            first_of(first.into_iter().chain(rest).map(|(key, inner)| match actual {
                _ if key.starts_with('$') => test(key, inner, actual, scope),
                Some(Value::Object(found)) => inside(key, mismatch(inner, found.get(key), scope)),
                _ => Ok(Some(Breach::new("an object", shown(actual)))),
            }))
        }
        (Value::Array(list), Some(Value::Array(found))) if list.len() == found.len() => {
            let pairs = list.iter().zip(found).enumerate();
            first_of(
                pairs.map(|(at, (inner, item))| inside(at, mismatch(inner, Some(item), scope))),
            )
        }
        (Value::Array(list), Some(Value::Array(found))) => {
            let got = format!("a list of {}: {}", found.len(), shown(actual));
            Ok(Some(Breach::new(format_args!("a list of {}", list.len()), got)))
        }
        (Value::Array(_), _) => Ok(Some(Breach::new("a list", shown(actual)))),
        _ => Ok(difference(Some(&scope.evaluate(pattern)?), actual)),
    }
}

fn first_of(mut fits: impl Iterator<Item = Fit>) -> Fit {
    fits.find(|fit| !matches!(fit, Ok(None))).unwrap_or(Ok(None))
}

fn inside(field: impl ToString, fit: Fit) -> Fit {
    Ok(fit?.map(|breach| breach.inside(field)))
}

fn difference(expected: Option<&Value>, actual: Option<&Value>) -> Option<Breach> {
    match (expected, actual) {
        _ if expected == actual => None,
        (Some(Value::Object(ours)), Some(Value::Object(theirs))) => (ours.keys())
            .chain(theirs.keys())
            .find_map(|key| Some(difference(ours.get(key), theirs.get(key))?.inside(key))),
        (Some(Value::Array(ours)), Some(Value::Array(theirs))) => (0..ours.len().max(theirs.len()))
            .find_map(|at| Some(difference(ours.get(at), theirs.get(at))?.inside(at))),
        _ => Some(Breach::new(shown(expected), shown(actual))),
    }
}

fn type_of(actual: Option<&Value>) -> &'static str {
    match actual {
        None => "absent",
        Some(Value::Null) => "null",
        Some(Value::Bool(_)) => "boolean",
        Some(Value::Number(_)) => "number",
        Some(Value::String(_)) => "string",
        Some(Value::Array(_)) => "list",
        Some(Value::Object(_)) => "object",
    }
}

fn test(operator: &str, operand: &Value, actual: Option<&Value>, scope: &Scope) -> Fit {
    let fits = |pattern, actual| mismatch(pattern, actual, scope).map(|breach| breach.is_none());
    let (items, options) = (actual.and_then(Value::as_array), operand.as_array());
    let number = actual.and_then(Value::as_f64);
    let holds = match (operator, items, options) {
        ("$all", _, Some(all)) => {
            return first_of(all.iter().map(|it| mismatch(it, actual, scope)));
        }
        ("$equals", ..) => return Ok(difference(Some(&scope.evaluate(operand)?), actual)),
        ("$every", Some(items), _) => {
            let fit = |(at, item)| inside(at, mismatch(operand, Some(item), scope));
            return first_of(items.iter().enumerate().map(fit));
        }
        ("$length", ..) => {
            let letters = || actual?.as_str().map(|text| text.chars().count());
            let length = items.map(Vec::len).or_else(letters).map(Value::from);
            return inside("(length)", mismatch(operand, length.as_ref(), scope));
        }
        ("$any", _, Some(any)) => any_of(any.iter().map(|pattern| fits(pattern, actual)))?,
        ("$contains", Some(items), _) => any_of(items.iter().map(|it| fits(operand, Some(it))))?,
        ("$not", ..) => !fits(operand, actual)?,
        ("$type", ..) => operand == type_of(actual),
        ("$min", ..) => number.zip(scope.evaluate(operand)?.as_f64()).is_some_and(|(n, m)| n >= m),
        ("$max", ..) => number.zip(scope.evaluate(operand)?.as_f64()).is_some_and(|(n, m)| n <= m),
        ("$mentions", ..) => {
            let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), Into::into);
            let word = text(&scope.evaluate(operand)?);
            actual.is_some_and(|actual| text(actual).contains(&word))
        }
        _ => false,
    };
    Ok((!holds).then(|| Breach::new(describe(operator, operand, scope), shown(actual))))
}

fn any_of(mut fits: impl Iterator<Item = Result<bool, Breach>>) -> Result<bool, Breach> {
    fits.find(|fit| !matches!(fit, Ok(false))).unwrap_or(Ok(false))
}

fn describe(operator: &str, operand: &Value, scope: &Scope) -> String {
    let text = brief(&scope.evaluate(operand).unwrap_or_else(|_| operand.clone()));
    match (operator, operand.as_str()) {
        ("$type", Some("absent")) => "nothing".into(),
        ("$type", Some(name)) => format!("a value of type {name}"),
        ("$any", _) => format!("one of {text}"),
        ("$contains", _) => format!("a list that holds {text}"),
        ("$every", _) => "a list".into(),
        ("$not", _) => format!("anything but {text}"),
        ("$min", _) => format!("at least {text}"),
        ("$max", _) => format!("at most {text}"),
        ("$mentions", _) => format!("a mention of {text}"),
        _ => format!("{operator} {text}"),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn scope() -> Scope {
        Scope([("old".to_owned(), json!({ "hp": [3, 4] }))].into_iter().collect())
    }

    #[test]
    fn each_operator_takes_one_value_and_refuses_another() {
        let rows = json!([
            [{ "a": 1 }, { "a": 1, "b": 2 }, { "b": 1 }],
            [{ "a": null }, { "a": null }, {}],
            [[1, 2], [1, 2], [1, 2, 3]],
            ["$old", { "hp": [3, 4] }, { "hp": [3, 4], "more": 1 }],
            ["$$old", "$old", "old"],
            [{ "$add": ["$old.hp.last", 1] }, 5, 4],
            [{ "$all": [{ "$min": 1 }, { "$max": 2 }] }, 2, 3],
            [{ "$min": 1 }, 1, "1"],
            [{ "$any": [1, 2] }, 2, 3],
            [{ "$contains": { "a": 1 } }, [0, { "a": 1 }], []],
            [{ "$equals": { "a": 1 } }, { "a": 1 }, { "a": 1, "b": 2 }],
            [{ "$every": 1 }, [1, 1], [1, 2]],
            [{ "$length": 2 }, "éa", [1]],
            [{ "$mentions": "x" }, { "a": "axe" }, "sword"],
            [{ "$not": 1 }, 2, 1],
            [{ "a": { "$type": "absent" } }, {}, { "a": null }],
        ]);
        for row in rows.as_array().unwrap() {
            let fits = |actual| mismatch(&row[0], Some(actual), &scope()).unwrap().is_none();
            assert!(fits(&row[1]) && !fits(&row[2]), "{row}");
        }
    }

    #[test]
    fn a_mismatch_names_its_field_and_a_missing_reference_never_fits() {
        let actual = json!({ "hero": { "hp": [3, 5] } });
        let breach =
            mismatch(&json!({ "hero": "$old" }), Some(&actual), &scope()).unwrap().unwrap();
        assert_eq!([breach.field, breach.expected, breach.got], ["hero.hp.1", "4", "5"]);
        assert!(mismatch(&json!({ "$not": "$new" }), Some(&actual), &scope()).is_err());
    }
}
