//! The tool `autopsy`.

use std::path::PathBuf;

use anyhow::ensure;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::checks::Checks;
use super::job::{Job, Report, command_line};
use crate::tool::Arguments;

/// How many of a run's notes the structured result has, and how many cases of each.
const NOTES: usize = 5;
const CASES: usize = 2;

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Autopsy {
    /// The recording of a death, or a folder from evaluate for all its losses.
    #[serde(skip_serializing)]
    path: String,
    /// How many futures each figure rests on, from 10 to 10000. Fewer are faster, and prove less. Default: 200.
    futures: Option<u32>,
    /// How many steps before the death to examine. Default: 100.
    back: Option<u32>,
    /// The bot that plays on after each action that is tried. Default: survivor.
    bot: Option<String>,
    /// Write the proven blunders as tests for run_tests: a new .toml file for a recording, or a folder for a folder.
    export: Option<String>,
    #[serde(skip)]
    absolute: PathBuf,
}

/// The first fields are for one recording, and `games` and `by_note` for a folder.
#[derive(Deserialize, Serialize, JsonSchema)]
pub(crate) struct Finding {
    #[serde(skip_serializing_if = "Option::is_none")]
    verdict: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<String>,
    /// The step of the decision, for show_step.
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<u32>,
    /// The bot's note at that step.
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    /// What it did, and the share of futures in which that survives.
    #[serde(skip_serializing_if = "Option::is_none")]
    played: Option<Map<String, Value>>,
    /// What is proven to do better.
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<Map<String, Value>>,
    /// How many losses were examined.
    #[serde(skip_serializing_if = "Option::is_none")]
    games: Option<u64>,
    /// The notes of the bot's mistakes, the costliest first.
    #[serde(skip_serializing_if = "Option::is_none")]
    by_note: Option<Vec<NoteCost>>,
    /// Whether the futures kept facts that the hero did not know.
    hindsight: bool,
}

#[derive(Deserialize, Serialize, JsonSchema)]
struct NoteCost {
    note: Option<String>,
    games: u64,
    /// The survival that these mistakes lost, in games.
    cost: f64,
    /// The kind of action that was most often better.
    advice: String,
    /// The costliest cases.
    worst: Vec<Case>,
}

#[derive(Deserialize, Serialize, JsonSchema)]
struct Case {
    seed: String,
    /// With `step`, for show_step. It is null if the run kept none.
    recording: Option<String>,
    step: u32,
}

impl Arguments for Autopsy {
    const NAME: &str = "autopsy";
    type Output = Finding;

    fn description() -> String {
        "Finds the decision that lost a game, by trying other actions at each of its last steps, and tells what would have saved the hero. Given a folder from evaluate, it examines every loss, and ranks the bot's notes by the games that they cost. That can take minutes.".into()
    }
}

impl Job for Autopsy {
    fn prepare(&mut self, checks: &Checks) -> anyhow::Result<Vec<String>> {
        self.bot.iter().try_for_each(|bot| checks.bot("bot", bot))?;
        let path = checks.folder.existing("path", &self.path)?;
        checks.run_folder("path", &path)?;
        if let Some(export) = &mut self.export {
            let target = checks.folder.resolve("export", export)?;
            ensure!(
                !target.absolute.is_file(),
                "export: {} exists already; choose another name",
                target.relative
            );
            checks.folder.check_links("export", &target, |_| true)?;
            *export = target.relative;
        }
        (self.path, self.absolute) = (path.relative, path.absolute);
        Ok(command_line("autopsy", self, &[&self.path]))
    }

    fn sum_up(self, mut report: Report) -> anyhow::Result<(String, Finding)> {
        // In the report of a run, this name is that of a count.
        if report.json["played"].is_number() {
            report.json["played"].take();
        }
        let (mut finding, mut text): (Finding, _) = (report.fields()?, report.short_text());
        finding.by_note.iter_mut().for_each(|notes| notes.truncate(NOTES));
        for note in finding.by_note.iter_mut().flatten() {
            note.worst.truncate(CASES);
            for case in &mut note.worst {
                let file = format!("recordings/{}.jsonl.gz", case.seed);
                case.recording =
                    self.absolute.join(&file).is_file().then(|| format!("{}/{file}", self.path));
            }
        }
        let costliest = finding.by_note.iter().flatten().find_map(|note| note.worst.first());
        let case = costliest.and_then(|case| Some((case.recording.as_deref()?, case.step)));
        if let Some((path, step)) = case.or(finding.step.map(|step| (self.path.as_str(), step))) {
            text += &format!(
                "\nTo see what the bot saw, call show_step with path {path} and step {step}."
            );
        }
        Ok((text, finding))
    }
}
