//! The tool `show_step`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::checks::Checks;
use super::job::{Job, Report, command_line};
use crate::tool::{Arguments, shortened};

/// A whole level with its lists is longer than the other tools' texts.
const LONGEST_TEXT: usize = 6000;

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ShowStep {
    /// A recording, such as "quaff-out/eval-1/recordings/7.jsonl.gz".
    #[serde(skip_serializing)]
    path: String,
    /// The moment after so many actions, as autopsy names it. Default: the last.
    step: Option<u32>,
}

#[derive(Deserialize, Serialize, JsonSchema)]
pub(crate) struct Shown {
    step: u32,
    /// What the bot answered. It is null at the last step.
    action: Option<Map<String, Value>>,
    /// The reason that the bot gave.
    note: Option<String>,
    /// What the bot saw.
    #[serde(default)]
    text: String,
}

impl Arguments for ShowStep {
    const NAME: &str = "show_step";
    const IS_READ_ONLY: bool = true;
    type Output = Shown;

    fn description() -> String {
        "Shows one moment of a recording: the map and all else that the hero knew, and the action and the note with which the bot answered.".into()
    }
}

impl Job for ShowStep {
    fn prepare(&mut self, checks: &Checks) -> anyhow::Result<Vec<String>> {
        Ok(command_line("show", self, &[&checks.folder.existing("path", &self.path)?.relative]))
    }

    fn sum_up(self, report: Report) -> anyhow::Result<(String, Shown)> {
        let text = shortened(report.text.trim_end(), LONGEST_TEXT);
        Ok((text.clone(), Shown { text, ..report.fields()? }))
    }
}
