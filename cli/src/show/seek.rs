//! Finds a step in a recording by its deltas alone, so that no engine is needed.
//!
//! The observation stays JSON, and so is exactly what was recorded, by whatever release.

use std::io::Read;

use anyhow::{Context, anyhow, bail, ensure};
use quaff_protocol::recording::{Damage, FORMAT_VERSION, Reader};
use serde::Deserialize;
use serde_json::{Value, json};

pub(super) struct Found {
    pub(super) step: u32,
    pub(super) observation: Value,
    pub(super) sequel: Sequel,
}

/// What the file has after an observation.
pub(super) enum Sequel {
    /// The line of the action that answered it.
    Step(Value),
    /// The end line.
    End(Value),
    CutOff,
}

/// Reads up to the answer to step `wanted`, or else to the last step. It holds one line at a time.
pub(super) fn seek(input: impl Read, wanted: Option<u32>) -> anyhow::Result<Found> {
    let mut reader = Reader::new(input)?;
    let (first, mut observation) = first_line(&mut reader).context("not a recording")?;
    let mut step = first;
    let sequel = loop {
        let damaged = || format!("damaged after step {step}");
        let mut line = match reader.next_line() {
            Ok(Some(line)) => line,
            Ok(None) | Err(Damage::CutOff { .. }) => break Sequel::CutOff,
            Err(damage) => return Err(anyhow!("{damage}").context(damaged())),
        };
        let (number, next) = (reader.line(), u64::from(step) + 1);
        match line["type"].as_str() {
            Some("end") if line["steps"] == step => break Sequel::End(line),
            // The game went on under another revision.
            Some("header") if line["step"].as_u64().unwrap_or(0) == u64::from(step) => {
                observation = header(line).with_context(damaged)?.1;
            }
            Some("step") if line["step"] == next && line["action"].is_object() => {
                if wanted == Some(step) {
                    break Sequel::Step(line);
                }
                apply(&mut observation, line["delta"].take())
                    .with_context(|| format!("{}: line {number} has a faulty delta", damaged()))?;
                step = u32::try_from(next).with_context(damaged)?;
            }
            _ => bail!("{}: line {number} is neither action {next} nor the end", damaged()),
        }
    };
    if let Some(wanted) = wanted.filter(|&wanted| wanted != step) {
        let cut = if matches!(sequel, Sequel::CutOff) { ", where it is cut off" } else { "" };
        bail!("there is no step {wanted}; the recording has steps {first} to {step}{cut}");
    }
    Ok(Found { step, observation, sequel })
}

fn first_line(reader: &mut Reader<'_>) -> anyhow::Result<(u32, Value)> {
    let line = reader.next_line().map_err(|damage| anyhow!("{damage}"))?;
    header(line.context("the file is empty")?)
}

/// Its step and its observation.
fn header(mut line: Value) -> anyhow::Result<(u32, Value)> {
    ensure!(line["type"] == "header", "its first line is not a header");
    let format = &line["format"];
    ensure!(
        *format == FORMAT_VERSION,
        "it has format {format}, and this release reads format {FORMAT_VERSION}"
    );
    ensure!(line["observation"].is_object(), "its header has no observation");
    let step = Option::deserialize(&line["step"]).context("its header's step is faulty")?;
    Ok((step.unwrap_or(0), line["observation"].take()))
}

/// `None` if the delta does not fit.
fn apply(observation: &mut Value, delta: Value) -> Option<()> {
    let (Value::Object(fields), Value::Object(changes)) = (observation, delta) else { return None };
    fields.insert("events".into(), json!([]));
    for (name, change) in changes {
        match (name.as_str(), change) {
            ("hero", Value::Object(hero)) => fields.get_mut("hero")?.as_object_mut()?.extend(hero),
            ("map", runs) => {
                for (x, y, run) in Vec::<(usize, usize, String)>::deserialize(runs).ok()? {
                    let Value::String(row) = fields.get_mut("map")?.get_mut(y)? else {
                        return None;
                    };
                    let mut squares = Vec::from_iter(row.chars());
                    let run = Vec::from_iter(run.chars());
                    squares.get_mut(x..x.checked_add(run.len())?)?.copy_from_slice(&run);
                    *row = String::from_iter(squares);
                }
            }
            (_, change) => _ = fields.insert(name, change),
        }
    }
    Some(())
}
