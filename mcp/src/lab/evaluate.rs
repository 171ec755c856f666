//! The tool `evaluate`.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::checks::Checks;
use super::job::{Job, Report, command_line, with_game_choices};
use crate::tool::{Arguments, shortened};

/// How many entries each list of the answer has.
const CAUSES: usize = 8;
const GAMES: usize = 3;
const LONGEST_STDERR: usize = 600;

with_game_choices! {
    pub(crate) struct Evaluate {
        /// A built-in bot, such as "explorer", "medic" or "survivor", or a shell command behind "exec:", such as "exec:python bot.py".
        bot: String,
        /// "0..100" (the default) means the seeds 0 to 99, one game each.
        seeds: Option<String>,
        /// The folder for the results. A run that is there already is continued. Default: a new folder in quaff-out.
        out: Option<String>,
        /// Replace the run in `out`.
        fresh: Option<bool>,
        #[serde(skip)]
        made: Option<PathBuf>,
    }
}

#[derive(Deserialize, Serialize, JsonSchema)]
pub(crate) struct Summary {
    /// The folder, for autopsy and compare. Its summary.json, games.jsonl and report.html have all the figures.
    #[serde(default)]
    out: String,
    bot: String,
    scenario: String,
    games: u64,
    wins: u64,
    win_rate: f64,
    /// Its 95% interval.
    win_rate_interval: [f64; 2],
    mean_depth: f64,
    mean_score: f64,
    mean_level: Option<f64>,
    mean_progression: Option<f64>,
    /// The number of games for each ending.
    outcomes: BTreeMap<String, u64>,
    /// The commonest ones.
    causes_of_death: BTreeMap<String, u64>,
    /// What many of the deaths share.
    #[serde(default)]
    findings: Vec<String>,
    /// How many actions the game refused.
    refused: u64,
    /// How many games the bot lost by its own failure, such as a crash.
    forfeited: u64,
    /// The first of those.
    forfeits: Vec<Game>,
    worst: Vec<Game>,
}

#[derive(Deserialize, Serialize, JsonSchema)]
struct Game {
    seed: String,
    outcome: String,
    cause: String,
    depth: u32,
    steps: u32,
    /// The file, for autopsy and show_step.
    recording: Option<String>,
}

impl Arguments for Evaluate {
    const NAME: &str = "evaluate";
    type Output = Summary;

    fn description() -> String {
        "Lets a bot play many games, and tells how well it does and what kills it. The rows, a report and the recordings of the losses go into a folder, which autopsy and compare take. After a change to the bot, evaluate it into a new folder and compare the two. An exec: bot connects to the WebSocket in QUAFF_URL; quaff://docs/tutorial.md shows how to write one.".into()
    }
}

impl Job for Evaluate {
    fn prepare(&mut self, checks: &Checks) -> anyhow::Result<Vec<String>> {
        checks.bot("bot", &self.bot)?;
        checks.scenario(&mut self.scenario)?;
        let out = match &self.out {
            Some(out) => checks.folder.resolve("out", out)?,
            None => {
                let out = checks.folder.unused("eval", "")?;
                fs::create_dir(&out.absolute)
                    .with_context(|| format!("cannot make {}", out.relative))?;
                self.made = Some(out.absolute.clone());
                out
            }
        };
        ensure!(!out.absolute.is_file(), "out: {} is a file, not a folder", out.relative);
        checks.run_folder("out", &out)?;
        self.out = Some(out.relative);
        Ok(command_line("eval", self, &[]))
    }

    fn clean_up(&self) {
        // This removes only an empty folder.
        let _ = self.made.as_ref().map(fs::remove_dir);
    }

    fn sum_up(self, report: Report) -> anyhow::Result<(String, Summary)> {
        let mut summary: Summary = report.fields()?;
        summary.out = self.out.unwrap_or_default();
        let findings = report.json["deaths"]["findings"].as_array().into_iter().flatten();
        summary.findings = findings.filter_map(|it| it.as_str().map(String::from)).collect();
        summary.causes_of_death = commonest(&summary.causes_of_death).take(CAUSES).collect();
        summary.worst.retain(|game| {
            game.outcome != "won" && !summary.forfeits.iter().any(|it| it.seed == game.seed)
        });
        for games in [&mut summary.worst, &mut summary.forfeits] {
            games.truncate(GAMES);
            for game in games {
                game.recording =
                    game.recording.take().map(|file| format!("{}/{file}", summary.out));
            }
        }
        let stderr = report.json["forfeits"][0]["stderr"].as_str().filter(|it| !it.is_empty());
        if let Some((game, stderr)) = summary.forfeits.first_mut().zip(stderr) {
            // A traceback ends with its cause.
            let end = stderr.ceil_char_boundary(stderr.len().saturating_sub(LONGEST_STDERR));
            game.cause += &format!("; its standard error ends with:\n{}", &stderr[end..]);
        }
        Ok((summary.text(), summary))
    }
}

fn commonest(counts: &BTreeMap<String, u64>) -> impl Iterator<Item = (String, u64)> + use<> {
    let mut counts =
        Vec::from_iter(counts.iter().map(|(name, &count)| (shortened(name, 100), count)));
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts.into_iter()
}

impl Summary {
    fn text(&self) -> String {
        let Self { bot, scenario, games, wins, mean_depth, mean_score, refused, out, .. } = self;
        let [rate, low, high] =
            [self.win_rate, self.win_rate_interval[0], self.win_rate_interval[1]]
                .map(|it| 100.0 * it);
        let counted = |counts| {
            Vec::from_iter(commonest(counts).map(|(name, n)| format!("{n} {name}"))).join("; ")
        };
        let mut lines = vec![
            format!(
                "{bot} on {scenario}: won {wins} of {games} games, a win rate of {rate:.1}% (95% interval {low:.1} to {high:.1})"
            ),
            format!(
                "Mean depth {mean_depth:.2}, mean score {mean_score:.0}. Refused actions: {refused}"
            ),
            format!("Outcomes: {}", counted(&self.outcomes)),
        ];
        lines.extend(self.findings.iter().cloned());
        if !self.causes_of_death.is_empty() {
            lines.push(format!("Causes of death: {}", counted(&self.causes_of_death)));
        }
        for (title, games) in [("Forfeited", &self.forfeits), ("Worst", &self.worst)] {
            lines.extend(games.iter().map(|Game { seed, outcome, cause, depth, steps, recording }| {
                let file = recording.as_deref().unwrap_or("no recording");
                format!("{title}: seed {seed}, {file}: {outcome} at step {steps} on depth {depth} ({cause})")
            }));
        }
        lines.push(format!(
            "The folder {out} has summary.json, games.jsonl, report.html and recordings/."
        ));
        if !self.causes_of_death.is_empty() {
            lines.push("Give autopsy that folder or one recording, to find the decisions that lost the games.".into());
        }
        lines.join("\n")
    }
}
