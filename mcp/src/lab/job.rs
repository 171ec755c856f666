//! What a tool of the lab has to say: which command it runs, and what it makes of the report.

use anyhow::Context;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::checks::Checks;
use crate::tool::{Arguments, shortened};

/// The most bytes of a command's own text that are passed on.
const LONGEST_TEXT: usize = 3500;
/// The most bytes of one text in the structured result, such as a bot's note.
const LONGEST_VALUE: usize = 300;

pub(crate) trait Job: Arguments + Send + 'static {
    /// Checks the arguments, and gives those of the `quaff` command.
    fn prepare(&mut self, checks: &Checks) -> anyhow::Result<Vec<String>>;

    /// Undoes what `prepare` did, after the command has failed.
    fn clean_up(&self) {}

    /// The text and the data of the answer.
    fn sum_up(self, report: Report) -> anyhow::Result<(String, Self::Output)>;
}

/// What a command has printed.
pub(crate) struct Report {
    pub(super) text: String,
    pub(super) json: Value,
}

impl Report {
    pub(super) fn short_text(&self) -> String {
        shortened(self.text.trim_end(), LONGEST_TEXT)
    }

    /// Those fields of the JSON that `T` has, with long texts cut.
    pub(super) fn fields<T: DeserializeOwned>(&self) -> anyhow::Result<T> {
        let mut json = self.json.clone();
        let mut unread = vec![&mut json];
        while let Some(value) = unread.pop() {
            match value {
                Value::String(text) => *text = shortened(text, LONGEST_VALUE),
                Value::Array(values) => unread.extend(values),
                Value::Object(fields) => unread.extend(fields.values_mut()),
                _ => {}
            }
        }
        serde_json::from_value(json).context("the lab's report makes no sense")
    }
}

/// A command with a flag for each field that is set. No value can pass for another flag.
pub(super) fn command_line(
    command: &str,
    fields: &impl Serialize,
    operands: &[&str],
) -> Vec<String> {
    let fields = json!(fields);
    let flags = fields.as_object().into_iter().flatten().filter_map(|(name, value)| {
        let flag = format!("--{}", name.replace('_', "-"));
        match value {
            Value::Null | Value::Bool(false) => None,
            Value::Bool(true) => Some(flag),
            Value::String(text) => Some(format!("{flag}={text}")),
            number => Some(format!("{flag}={number}")),
        }
    });
    let operands = ["--tell-parent", "--"].iter().chain(operands).map(|it| it.to_string());
    [command.to_owned()].into_iter().chain(flags).chain(operands).collect()
}

/// Defines the arguments of a tool that plays many games, with the fields that choose the game.
macro_rules! with_game_choices {
    (pub(crate) struct $name:ident { $($own:tt)* }) => {
        #[derive(serde::Deserialize, serde::Serialize, schemars::JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct $name {
            $($own)*
            /// A built-in name, as for start_game, or a file. Default: dungeon.
            scenario: Option<String>,
            /// "quaff" (the default), or "nethack" for the real game.
            engine: Option<String>,
            /// The ruleset of the engine quaff.
            rules: Option<quaff_protocol::Rules>,
            /// Such as "valkyrie" or "random".
            role: Option<String>,
            /// Each game ends after so many steps.
            max_steps: Option<u32>,
            /// The seconds that an exec: bot may take over a move. Default: 10.
            timeout: Option<f64>,
        }
    };
}

pub(super) use with_game_choices;
