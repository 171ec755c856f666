//! The result of an evaluation, as data and in words.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use quaff_protocol::scenario::SeedRange;
use serde::{Deserialize, Serialize};

use super::deaths::Deaths;
use super::plan::Shard;
use super::row::Row;
use crate::ceilings::ceiling_warning;
use crate::stats::Estimate;
use crate::text::{figure, percent, plural, printable, quoted};

/// How many entries of each list the text shows.
const SHOWN: usize = 5;

/// The result of an evaluation. Only `timing` depends on how and where it was run.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The bot's name.
    pub bot: String,
    /// The name of the scenario, or the path of its file.
    pub scenario: String,
    /// The seeds of the whole run.
    pub seeds: SeedRange,
    /// The share of them that was played, if the run is split.
    pub shard: Option<Shard>,
    /// How many games were played.
    pub games: u64,
    /// The accepted actions of all games together.
    pub steps: u64,
    /// The turns of all games together.
    pub turns: u64,
    /// The refused actions of all games together.
    pub refused: u64,
    /// The refused actions, by reason.
    pub refusals: BTreeMap<String, u64>,
    /// How many games were won.
    pub wins: u64,
    /// The share of games that were won, from 0 to 1.
    pub win_rate: f64,
    /// The 95% interval of the win rate: Wilson's, widened where wins or losses are very few.
    pub win_rate_interval: [f64; 2],
    /// The mean depth at the end of a game.
    pub mean_depth: f64,
    /// The mean score at the end of a game.
    pub mean_score: f64,
    /// The mean experience level at the end of a game. `None` if no row has one.
    pub mean_level: Option<f64>,
    /// The mean of BALROG's progression, from 0 to 1. `None` if no row has one.
    pub mean_progression: Option<f64>,
    /// How many games those two leave out, because the first release wrote their rows.
    pub games_without_level: u64,
    /// Depth, score and turns, each with its median and interval.
    pub estimates: Estimates,
    /// How many games ended in each way.
    pub outcomes: BTreeMap<String, u64>,
    /// How many games ended in death by each cause.
    pub causes_of_death: BTreeMap<String, u64>,
    /// The deaths, grouped by circumstance.
    pub deaths: Deaths,
    /// The bot's own figures, by name.
    pub counters: BTreeMap<String, Counter>,
    /// How many games were lost to a fault of the bot. They count in every other figure too.
    pub forfeited: u64,
    /// The first of those games.
    pub forfeits: Vec<Listed>,
    /// The ten lowest games: losses before wins, and then by depth, score and turns. The text and
    /// the report show only the losses among them.
    pub worst: Vec<Listed>,
    /// How long the games took. `summary.json` leaves it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timing: Option<Timing>,
    /// How many of the games were in the output folder already.
    #[serde(skip)]
    pub resumed: u64,
}

/// The figures of a game's end, over all games.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimates {
    /// The depth at the end.
    pub depth: Estimate,
    /// The score at the end.
    pub score: Estimate,
    /// The turn on which the game ended.
    pub turns: Estimate,
}

impl Estimates {
    pub(super) fn named(&self) -> [(&'static str, Estimate); 3] {
        [("depth", self.depth), ("score", self.score), ("turns", self.turns)]
    }

    /// What the reader of the intervals must know, a sentence at a time.
    pub(super) fn notes(&self) -> Vec<String> {
        let (points, turns) = (self.score.ceiling, self.turns.ceiling);
        let mut notes = vec![format!(
            "The intervals allow for rare games of up to {points} points and {turns} turns."
        )];
        for (estimate, unit, flag) in
            [(self.score, "points", "--score-ceiling"), (self.turns, "turns", "--turn-ceiling")]
        {
            if estimate.above_ceiling > 0 {
                notes.push(ceiling_warning(estimate.above_ceiling, estimate.ceiling, unit, flag));
            }
        }
        notes
    }
}

/// A figure of the bot's own, over the games that reported it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Counter {
    /// How many games reported it.
    pub games: u64,
    /// The sum of their last values, or the nearest number to it if it is beyond ±1.8e308.
    pub total: f64,
    /// The mean of their last values.
    pub mean: f64,
}

/// A game, with the command that plays it again.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Listed {
    /// The game's result.
    #[serde(flatten)]
    pub row: Row,
    /// A `quaff play` command for the same game.
    pub replay: String,
}

/// Wall-clock time in games, which covers the bot, the engine and the way between them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Timing {
    /// How many actions were accepted.
    pub moves: u64,
    /// The time of all games together.
    pub seconds: f64,
    /// `seconds` divided by `moves`.
    pub seconds_per_move: f64,
}

impl Timing {
    pub(super) fn add(&mut self, moves: u64, seconds: f64) {
        self.moves = self.moves.saturating_add(moves);
        self.seconds += seconds;
        self.seconds_per_move = self.seconds / self.moves.max(1) as f64;
    }
}

pub(super) fn commonest_first(counts: &BTreeMap<String, u64>) -> Vec<(&str, u64)> {
    let mut counts: Vec<_> = counts.iter().map(|(name, &count)| (name.as_str(), count)).collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}

fn listing(counts: &BTreeMap<String, u64>) -> String {
    let entries =
        commonest_first(counts).into_iter().map(|(name, count)| format!("{count} {name}"));
    entries.collect::<Vec<_>>().join(", ")
}

impl Summary {
    pub(super) fn scope(&self) -> String {
        let shard = self.shard.map(|shard| format!(", shard {shard}")).unwrap_or_default();
        format!("{}, seeds {}{shard}", plural(self.games, "game"), self.seeds)
    }

    pub(super) fn outcome_list(&self) -> String {
        listing(&self.outcomes)
    }

    pub(super) fn step_counts(&self) -> String {
        let (steps, refused) = (plural(self.steps, "step"), plural(self.refused, "refused action"));
        match self.refused {
            0 => format!("{steps}, {refused}"),
            _ => format!("{steps}, {refused} ({})", printable(&listing(&self.refusals))),
        }
    }

    /// What the reader of the figures must know, a sentence at a time.
    pub(super) fn notes(&self) -> Vec<String> {
        let mut notes = self.estimates.notes();
        if self.games_without_level > 0 {
            notes.push(format!(
                "Level and progression leave out {}, which an earlier release played. \
                 --fresh plays the run again.",
                plural(self.games_without_level, "game")
            ));
        }
        notes
    }

    fn figures(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [low, high] = self.win_rate_interval.map(percent);
        writeln!(f, "{:11}{:>9}{:>10}   95% interval", "", "mean", "median")?;
        writeln!(f, "{:11}{:>9}{:10}   {low} to {high}", "win rate", percent(self.win_rate), "")?;
        for (name, Estimate { mean, median, interval: [low, high], .. }) in self.estimates.named() {
            writeln!(f, "{name:11}{mean:>9.2}{median:>10}   {low:.2} to {high:.2}")?;
        }
        if let Some((level, progression)) = self.mean_level.zip(self.mean_progression) {
            writeln!(f, "{:11}{level:>9.2}", "level")?;
            writeln!(f, "{:11}{:>8.2}%", "progression", 100.0 * progression)?;
        }
        self.notes().iter().try_for_each(|note| writeln!(f, "{note}"))?;
        writeln!(f, "\nOutcomes: {}", self.outcome_list())?;
        writeln!(f, "Moves: {}", self.step_counts())?;
        let timing = self.timing.filter(|timing| timing.moves > 0);
        match timing.and_then(|timing| Duration::try_from_secs_f64(timing.seconds_per_move).ok()) {
            Some(time) => writeln!(f, "Time per move: {time:.1?}"),
            None => Ok(()),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} on {}: {}\n", self.bot, self.scenario, self.scope())?;
        if !self.deaths.findings.is_empty() {
            writeln!(f, "{}\n", self.deaths.findings.join("\n"))?;
        }
        self.figures(f)?;
        if !self.counters.is_empty() {
            writeln!(f, "\nCounters, mean per game:")?;
        }
        for (name, counter) in &self.counters {
            writeln!(f, "{:>10}  {}", figure(counter.mean), printable(name).replace('\n', " "))?;
        }
        if self.deaths != Deaths::default() {
            write!(f, "\nDeaths by circumstance:\n{}", self.deaths)?;
        }
        let causes = commonest_first(&self.causes_of_death);
        if !causes.is_empty() {
            writeln!(f, "\nCauses of death:")?;
        }
        let rest: u64 = causes.iter().skip(2 * SHOWN).map(|(_, count)| count).sum();
        let rest = (rest > 0).then_some(("other causes", rest));
        for (cause, count) in causes.into_iter().take(2 * SHOWN).chain(rest) {
            writeln!(f, "{count:>10}  {}", printable(cause))?;
        }
        if self.forfeited > 0 {
            let games = plural(self.forfeited, "game");
            writeln!(f, "\nThe bot failed in {games}, counted as lost. The first:")?;
        }
        for listed in self.forfeits.iter().take(SHOWN) {
            write!(f, "{listed}{}", quoted(listed.row.stderr.as_deref().unwrap_or_default()))?;
        }
        let mut losses = self.worst.iter().filter(|listed| !listed.row.is_won()).peekable();
        if losses.peek().is_some() {
            writeln!(f, "\nWorst seeds:")?;
        }
        losses.take(SHOWN).try_for_each(|listed| listed.fmt(f))
    }
}

impl fmt::Display for Listed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Row { seed, outcome, cause, depth, turns, .. } = &self.row;
        let cause = printable(cause);
        writeln!(f, "  seed {seed}: {outcome} on turn {turns}, depth {depth} ({cause})")?;
        writeln!(f, "      {}", self.replay)
    }
}
