//! What a bot answered an observation with, in words.

use std::io::{self, Write};

use quaff_protocol::{Action, Letter, Observation};
use serde::Deserialize;
use serde_json::Value;

use super::seek::Sequel;

pub(super) fn tell(sequel: &Sequel, seen: &Observation, out: &mut dyn Write) -> io::Result<()> {
    let line = match sequel {
        Sequel::Step(line) => line,
        Sequel::CutOff => return writeln!(out, "No action: the recording is cut off here."),
        Sequel::End(end) => {
            writeln!(out, "No action: this is the last step.")?;
            let forfeit = &end["forfeit"];
            let Some((fault, cause)) = forfeit["fault"].as_str().zip(forfeit["cause"].as_str())
            else {
                return Ok(());
            };
            return field("Forfeit", &format!("{fault} ({cause})"), out);
        }
    };
    field("Action", &action(&line["action"], seen), out)?;
    if let Some(note) = line["note"].as_str() {
        field("Note", note, out)?;
    }
    if let Some(counters) = line["counters"].as_object().filter(|all| !all.is_empty()) {
        let counters = counters.iter().map(|(name, value)| format!("{name} {value}"));
        field("Counters", &counters.collect::<Vec<_>>().join(", "), out)?;
    }
    match line["marks"].as_array().filter(|all| !all.is_empty()) {
        Some(all) => writeln!(out, "Marks:\n  {}", marks(all).join("\n  ")),
        None => Ok(()),
    }
}

/// A line for each run of one color. A label stands behind its square.
fn marks(all: &[Value]) -> Vec<String> {
    let square = |mark: &Value| match &mark["label"] {
        Value::Null => format!("({}, {})", mark["x"], mark["y"]),
        label => format!("({}, {}) {label}", mark["x"], mark["y"]),
    };
    let line = |run: &[Value]| {
        let squares = run.iter().map(square).collect::<Vec<_>>().join(" ");
        match run[0]["color"].as_str() {
            Some(color) => format!("{}: {squares}", color.escape_debug()),
            None => squares,
        }
    };
    all.chunk_by(|one, next| one["color"] == next["color"]).map(line).collect()
}

/// Further lines are indented, so that a bot's text cannot pass for another field.
fn field(name: &str, text: &str, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{name}: {}", text.replace('\n', "\n  "))
}

/// As a text command, with the item that it names. An action of a later release stays JSON.
fn action(recorded: &Value, seen: &Observation) -> String {
    let Ok(action) = Action::deserialize(recorded) else { return recorded.to_string() };
    let told = action.command();
    match Letter::deserialize(&recorded["item"]).ok().and_then(|slot| seen.item(slot)) {
        Some(item) => format!("{told} ({item})"),
        None => told,
    }
}
