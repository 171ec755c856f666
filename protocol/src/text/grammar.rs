//! Actions as short text, such as "quaff f" and "move ne".
//!
//! The grammar is read from the schema of [`Action`], so each action has a command: its type, then
//! the values of its fields. A value may have its field's name in front, as in "dip a into b".

use std::sync::LazyLock;

use quaff_catalog::UnknownName;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::Action;

pub(super) const LONGEST_COMMAND: usize = 400;
/// The most words in a value that is not the last.
const LONGEST_NAME: usize = 3;
/// Optional fields are tried in this order, and after them the others by name.
const USUAL_ORDER: [&str; 4] = ["item", "object", "dir", "count"];
pub(super) const COMPASS: [(&str, &str); 8] = [
    ("north", "n"),
    ("northeast", "ne"),
    ("east", "e"),
    ("southeast", "se"),
    ("south", "s"),
    ("southwest", "sw"),
    ("west", "w"),
    ("northwest", "nw"),
];

struct Verb {
    name: String,
    /// In the order in which they are written.
    fields: Vec<String>,
    /// How many of the first fields must be given.
    required: usize,
}

static VERBS: LazyLock<Vec<Verb>> = LazyLock::new(|| {
    let schema = schemars::schema_for!(Action);
    schema.as_value()["oneOf"].as_array().into_iter().flatten().map(Verb::from_schema).collect()
});

impl Verb {
    fn from_schema(variant: &Value) -> Self {
        let required = variant["required"].as_array().into_iter().flatten().flat_map(Value::as_str);
        let mut fields: Vec<_> =
            required.filter(|&name| name != "type").map(String::from).collect();
        let all = variant["properties"].as_object().into_iter().flat_map(Map::keys);
        let mut optional: Vec<_> =
            all.filter(|name| *name != "type" && !fields.contains(name)).cloned().collect();
        optional.sort_by_key(|name| {
            (USUAL_ORDER.iter().position(|usual| usual == name).unwrap_or(usize::MAX), name.clone())
        });
        let required = fields.len();
        fields.append(&mut optional);
        let name = variant["properties"]["type"]["const"].as_str().unwrap_or_default().to_owned();
        Self { name, fields, required }
    }

    fn usage(&self) -> String {
        let fields = self.fields.iter().enumerate().map(|(index, field)| {
            let field = field.to_uppercase();
            if index < self.required { format!(" {field}") } else { format!(" [{field}]") }
        });
        self.name.clone() + &fields.collect::<String>()
    }

    /// The first way of giving `words` to the fields from `next` on that makes an action.
    fn fill(&self, next: usize, words: &[&str], so_far: &Value) -> Option<Action> {
        let Some(field) = self.fields.get(next).filter(|_| !words.is_empty()) else {
            return words.is_empty().then(|| Action::deserialize(so_far).ok())?;
        };
        let with = |value: Value, rest: &[&str]| {
            let mut action = so_far.clone();
            action[field] = value;
            self.fill(next + 1, rest, &action)
        };
        let given = |words: &[&str]| {
            let mut lengths = (1..=words.len()).filter(|&n| n <= LONGEST_NAME || n == words.len());
            lengths.find_map(|length| {
                let (value, rest) = words.split_at(length);
                meanings(value).into_iter().find_map(|value| with(value, rest))
            })
        };
        let named = || {
            let rest = words[0].eq_ignore_ascii_case(field).then_some(&words[1..])?;
            given(rest).or_else(|| with(json!(true), rest))
        };
        let skipped = || (next >= self.required).then(|| self.fill(next + 1, words, so_far))?;
        named().or_else(|| given(words)).or_else(skipped)
    }
}

/// The types of all actions.
pub(super) fn verbs() -> impl Iterator<Item = &'static str> + Clone {
    VERBS.iter().map(|verb| verb.name.as_str())
}

/// How the action of this type is written.
pub(super) fn usage(verb: &str) -> Option<String> {
    VERBS.iter().find(|known| known.name == verb).map(Verb::usage)
}

/// The JSON values that some words may stand for.
fn meanings(words: &[&str]) -> Vec<Value> {
    let text = words.join(" ");
    let lower = text.to_lowercase();
    let point = COMPASS.iter().find(|(long, _)| *long == lower.replace(['-', ' '], ""));
    let nothing = ["nothing", "none", "null", "-"].contains(&lower.as_str());
    let numbers: Option<Vec<i64>> = words.iter().map(|word| word.parse().ok()).collect();
    let values = [
        numbers.map(|numbers| if let [one] = numbers[..] { json!(one) } else { json!(numbers) }),
        lower.parse::<bool>().ok().map(Value::from),
        Some(json!(text.trim_matches('"'))),
        point.map(|(_, short)| json!(short)),
        nothing.then_some(Value::Null),
    ];
    values.into_iter().flatten().collect()
}

/// The words for a value. A square is two numbers, and a list of letters is one word.
fn spelled(value: &Value) -> String {
    match value {
        Value::Null => "nothing".to_owned(),
        Value::String(text) => text.clone(),
        Value::Array(parts) => {
            let gap = if parts.iter().all(Value::is_string) { "" } else { " " };
            parts.iter().map(spelled).collect::<Vec<_>>().join(gap)
        }
        _ => value.to_string(),
    }
}

impl Action {
    /// Reads a command such as "throw c ne". A failure says how the command is written.
    pub fn from_command(command: &str) -> Result<Self, String> {
        if command.len() > LONGEST_COMMAND {
            return Err(format!("a command has at most {LONGEST_COMMAND} bytes"));
        }
        let words: Vec<_> = command.split_whitespace().collect();
        let found = [2, 1].into_iter().find_map(|length| {
            let (name, rest) = words.split_at_checked(length)?;
            let name = name.join("_").to_lowercase();
            Some((VERBS.iter().find(|verb| verb.name == name)?, rest))
        });
        let Some((verb, rest)) = found else {
            let first = words.first().unwrap_or(&"");
            return Err(UnknownName::among("command", first, verbs()).to_string());
        };
        verb.fill(0, rest, &json!({ "type": verb.name }))
            .ok_or_else(|| format!("cannot read {command:?}; write it as \"{}\"", verb.usage()))
    }

    /// The shortest command that [`Action::from_command`] reads as this action.
    pub fn command(&self) -> String {
        let action = json!(self);
        let verb = VERBS.iter().find(|verb| action["type"] == verb.name);
        let written = |with_names: bool| {
            let mut command = verb.map_or_else(String::new, |verb| verb.name.clone());
            for field in verb.into_iter().flat_map(|verb| &verb.fields) {
                let name = if with_names { format!(" {field}") } else { String::new() };
                command += &match action.get(field) {
                    None => continue,
                    Some(Value::Bool(true)) => format!(" {field}"),
                    Some(value) => format!("{name} {}", spelled(value)),
                };
            }
            command
        };
        let short = written(false);
        let mut optional = verb.into_iter().flat_map(|verb| &verb.fields[verb.required..]);
        let is_plain = !optional.any(|field| action.get(field).is_some());
        if is_plain || Self::from_command(&short) == Ok(*self) { short } else { written(true) }
    }

    /// Legal actions as one line of commands. Those that differ only in a second value share an
    /// entry, such as "throw a n|ne|e".
    pub fn menu(legal: &[Self]) -> String {
        let (mut menu, mut last_stem) = (String::new(), String::new());
        for command in legal.iter().map(Self::command) {
            let (stem, value) = command.rsplit_once(' ').unwrap_or_default();
            if stem.contains(' ') && stem == last_stem {
                menu.insert_str(menu.len() - ", ".len(), &format!("|{value}"));
            } else {
                menu += &format!("{command}, ");
            }
            stem.clone_into(&mut last_stem);
        }
        menu + "travel X Y"
    }

    /// The form of each command, such as "drop ITEM \[COUNT\]".
    pub fn command_forms() -> impl Iterator<Item = String> {
        VERBS.iter().map(Verb::usage)
    }
}
