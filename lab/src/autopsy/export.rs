//! Turns a finding into a regression test.

use quaff_protocol::scenario::{Expect, SeedRange};
use quaff_protocol::{History, Scenario};
use serde_json::{Value, json};

use super::death;
use super::finding::Finding;
use super::futures::{to_survive, without_secrets};
use super::trial::Choice;
use crate::error::Error;

/// A bot gets the history in one frame, and common WebSocket clients give up at 1 MiB.
const HISTORY_BYTES: usize = 600 << 10;

/// What a test needs to know of a proven blunder.
pub(super) struct Blunder {
    pub(super) description: String,
    pub(super) step: u32,
    pub(super) horizon: u32,
    pub(super) played: Choice,
    pub(super) best: Choice,
}

impl Finding {
    /// The moment, with its history, as a scenario that is won by living through the horizon. It
    /// expects a win rate halfway between those of the played action and the best one.
    pub fn to_scenario(&self, recording: &[u8]) -> Result<Scenario, Error> {
        self.blunder()?.to_scenario(recording)
    }

    /// That scenario as a file: TOML if it is asked for and can hold the history, or else JSON.
    /// What people may want to edit comes first.
    pub fn export(&self, recording: &[u8], as_toml: bool) -> Result<String, Error> {
        self.blunder()?.export(recording, as_toml)
    }

    fn blunder(&self) -> Result<Blunder, Error> {
        let best = self.best.ok_or_else(|| {
            Error::input("no action is proven to be better, so no test could tell bots apart")
        })?;
        let Self { step, horizon, played, .. } = *self;
        Ok(Blunder { description: self.headline(), step, horizon, played, best })
    }
}

impl Blunder {
    fn to_scenario(&self, recording: &[u8]) -> Result<Scenario, Error> {
        let (game, history) = death::up_to(recording, self.step)?;
        let game = without_secrets(&game)?;
        let mut scenario = to_survive(&game, self.horizon, Some(recent(history)))?;
        scenario.description.clone_from(&self.description);
        let gain = self.best.survival - self.played.survival;
        let bar = (f64::midpoint(self.best.survival, self.played.survival) * 100.0).round() / 100.0;
        // Enough games to put either rate three standard errors from the bar.
        let games = ((3.0 / gain).powi(2) as u64).next_multiple_of(50).clamp(50, 2000);
        let mut expect = Expect::default();
        expect.seeds = Some(SeedRange::new(0..games).map_err(Error::Input)?);
        expect.min_win_rate = Some(json!(bar).try_into().map_err(Error::Input)?);
        scenario.expect = Some(expect);
        Ok(scenario)
    }

    pub(super) fn export(&self, recording: &[u8], as_toml: bool) -> Result<String, Error> {
        let scenario = self.to_scenario(recording)?;
        let mut whole = json!(scenario);
        if let Some((above, below)) =
            scenario.expect.as_ref().and_then(|expect| Some(expect.min_win_rate?.fraction()))
        {
            whole["expect"]["min_win_rate"] = json!(f64::from(above) / f64::from(below));
        }
        let keys = ["description", "engine", "max_steps", "horizon", "expect", "from"];
        let fields =
            Vec::from_iter(keys.into_iter().filter_map(|key| Some((key, whole.get(key)?))));
        let is_faithful =
            |text: &String| Scenario::from_toml(text).is_ok_and(|read| read == scenario);
        if let Some(text) = as_toml.then(|| toml_text(&fields)).flatten().filter(is_faithful) {
            return Ok(text);
        }
        let lines =
            Vec::from_iter(fields.iter().map(|(key, value)| format!("  \"{key}\": {value}")));
        Ok(format!("{{\n{}\n}}\n", lines.join(",\n")))
    }
}

/// The steps that do not fit are folded into the first observation.
fn recent(mut history: History) -> History {
    let sizes = history.steps.iter().rev().scan(0, |total, step| {
        *total += json!(step).to_string().len();
        Some(*total)
    });
    let folded = history.steps.len() - sizes.take_while(|&total| total <= HISTORY_BYTES).count();
    history.steps.drain(..folded).for_each(|step| history.observation.apply(step.delta));
    history
}

/// Each value of a table goes on one line.
fn toml_text(fields: &[(&str, &Value)]) -> Option<String> {
    let line = |key: &str, value: &Value| {
        Some(format!("{key} = {}\n", toml::Value::try_from(without_nulls(value)).ok()?))
    };
    let mut text = String::new();
    for (key, value) in fields {
        let Some(table) = value.as_object() else {
            text += &line(key, value)?;
            continue;
        };
        text += &format!("\n[{key}]\n");
        for (key, value) in table {
            text += &line(key, value)?;
        }
    }
    Some(text)
}

/// TOML has no null. Nearly everywhere, leaving the key out means the same.
fn without_nulls(value: &Value) -> Value {
    match value {
        Value::Array(entries) => entries.iter().map(without_nulls).collect(),
        Value::Object(fields) => {
            let given = fields.iter().filter(|(_, value)| !value.is_null());
            given.map(|(key, value)| (key.clone(), without_nulls(value))).collect()
        }
        other => other.clone(),
    }
}

#[cfg(test)]
mod tests {
    use quaff_protocol::{Action, Observation, PastStep};

    use super::*;

    #[test]
    fn a_long_history_keeps_its_end_and_still_leads_to_the_same_moment() {
        let step = |turn| PastStep {
            action: Action::WAIT,
            delta: serde_json::from_value(json!({ "turn": turn })).unwrap(),
        };
        let steps = (1..=20_000).map(step).collect();
        let history = recent(History { observation: Observation::default(), steps });
        assert!((10_000..20_000).contains(&history.steps.len()));
        assert_eq!(history.observation.turn as usize + history.steps.len(), 20_000);
    }
}
