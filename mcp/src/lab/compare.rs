//! The tool `compare`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::checks::Checks;
use super::job::{Job, Report, command_line, with_game_choices};
use crate::tool::Arguments;

with_game_choices! {
    pub(crate) struct Compare {
        /// A folder from evaluate, or a bot as for evaluate.
        #[serde(skip_serializing)]
        old: String,
        /// The folder or the bot that the verdict is about.
        #[serde(skip_serializing)]
        new: String,
        /// The most that may be played, such as "0..500". Default: those of the folders, or 0..10000. It stops as soon as the verdict is sure.
        seeds: Option<String>,
        /// win_rate, depth, score, turns, level, deepest, progression, or a counter's name. Default: depth for dungeon, and otherwise win_rate.
        metric: Option<String>,
        #[serde(skip_deserializing)]
        #[schemars(skip)]
        html: String,
    }
}

#[derive(Deserialize, Serialize, JsonSchema)]
pub(crate) struct Compared {
    /// better, worse, no_difference or inconclusive.
    verdict: String,
    metric: String,
    /// The mean of new minus old.
    difference: f64,
    /// Its 95% interval.
    interval: [f64; 2],
    /// How many games each bot played.
    games: u64,
    better_seeds: u64,
    worse_seeds: u64,
    /// If inconclusive, about how many more seeds are likely to give a verdict.
    seeds_needed: Option<u64>,
    old: Side,
    new: Side,
    /// The page with the whole result.
    #[serde(default)]
    report: String,
}

#[derive(Deserialize, Serialize, JsonSchema)]
struct Side {
    bot: String,
    mean: f64,
    forfeited: u64,
}

impl Arguments for Compare {
    const NAME: &str = "compare";
    type Output = Compared;

    fn description() -> String {
        "Tells whether a new bot is really better than an old one, on the same seeds, and shows the seeds that changed most. Two folders from evaluate are compared without playing. Beside a folder, a bot plays that folder's scenario.".into()
    }
}

impl Job for Compare {
    fn prepare(&mut self, checks: &Checks) -> anyhow::Result<Vec<String>> {
        let (old, new) = (checks.entrant("old", &self.old)?, checks.entrant("new", &self.new)?);
        checks.scenario(&mut self.scenario)?;
        self.html = checks.folder.unused("compare", ".html")?.relative;
        Ok(command_line("compare", self, &[&old, &new]))
    }

    fn sum_up(self, report: Report) -> anyhow::Result<(String, Compared)> {
        Ok((report.short_text(), Compared { report: self.html, ..report.fields()? }))
    }
}
