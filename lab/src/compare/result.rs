//! The result of a comparison, as data and in words.

use std::fmt;

use quaff_protocol::{Action, Seed};
use serde::Serialize;

use super::verdict::Verdict;
use crate::action_text;
use crate::ceilings::ceiling_warning;
use crate::eval::{Listed, Row};
use crate::metric::Metric;
use crate::text::{percent, plural, printable, quoted};

/// The result of a comparison. It does not depend on the number of jobs.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Compared {
    /// What is concluded about the new bot.
    pub verdict: Verdict,
    /// The name of the scenario, or the path of its file.
    pub scenario: String,
    /// What was compared.
    pub metric: Metric,
    /// The mean of new minus old.
    pub difference: f64,
    /// It holds the true difference with this `confidence`, whenever the test stopped.
    pub interval: [f64; 2],
    /// The chance that `interval` holds the true difference: 0.95.
    pub confidence: f64,
    /// The largest difference that counts as none.
    pub margin: f64,
    /// The highest value of the metric that a game is assumed to reach. It is fixed before any is
    /// played.
    pub ceiling: u32,
    /// How many games went higher. If any did, the interval may be too narrow.
    pub above_ceiling: u64,
    /// How many games each bot played.
    pub games: u64,
    /// About how many games each bot would need to be as sure, if they played different seeds.
    /// `None` if every pair differed by the same amount.
    pub unpaired_games: Option<u64>,
    /// `unpaired_games` minus `games`.
    pub games_saved: Option<i64>,
    /// How the old bot did.
    pub old: Side,
    /// How the new bot did.
    pub new: Side,
    /// The seeds that changed most.
    pub changes: Vec<Change>,
}

/// How one of the two bots did.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Side {
    /// Its name.
    pub bot: String,
    /// Its mean of the metric.
    pub mean: f64,
    /// How many games it lost to a fault. They count with the depth and score that they had
    /// reached.
    pub forfeited: u64,
    /// The first of those games.
    pub first_forfeit: Option<Listed>,
}

impl Side {
    pub(super) fn new(bot: &str) -> Self {
        Self { bot: bot.to_owned(), mean: 0.0, forfeited: 0, first_forfeit: None }
    }
}

/// A seed on which the two bots had different results.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// The seed that both played.
    pub seed: Seed,
    /// The new bot's value of the metric minus the old bot's.
    pub difference: i64,
    /// Where the two games parted.
    pub divergence: Divergence,
    /// The old bot's game.
    pub old: Listed,
    /// The new bot's game.
    pub new: Listed,
}

/// The first step at which the bots chose differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Divergence {
    /// The number of that step.
    pub step: u32,
    /// The old bot's action, or `None` if it failed there.
    pub old: Option<Action>,
    /// The new bot's action, or `None` if it failed there.
    pub new: Option<Action>,
}

impl Compared {
    fn ceiling_note(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { ceiling, above_ceiling, .. } = *self;
        match (self.metric, above_ceiling) {
            (Metric::Score, 0) => {
                writeln!(f, "The interval allows for rare games of up to {ceiling} points.")
            }
            (Metric::Score, games) => {
                writeln!(f, "{}", ceiling_warning(games, ceiling, "points", "--score-ceiling"))
            }
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Compared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { verdict, old, new, scenario, .. } = self;
        let (name, scale, digits, unit) = match self.metric {
            Metric::WinRate => ("win rate", 100.0, 1, " points"),
            Metric::Depth => ("mean depth", 1.0, 2, ""),
            _ => ("mean score", 1.0, 1, ""),
        };
        let [difference, low, high, margin] =
            [self.difference, self.interval[0], self.interval[1], self.margin].map(|x| x * scale);
        let relation = match verdict {
            Verdict::Better => "is better than".into(),
            Verdict::Worse => "is worse than".into(),
            Verdict::NoDifference => format!("is within {margin:.digits$}{unit} of"),
            Verdict::Inconclusive => "needs more seeds to be judged against".into(),
        };
        writeln!(f, "{verdict}: {} {relation} {} on {scenario}\n", new.bot, old.bot)?;
        let [was, is] = [old.mean, new.mean].map(|mean| match self.metric {
            Metric::WinRate => percent(mean),
            _ => format!("{mean:.digits$}"),
        });
        writeln!(f, "{name:12}{was} before, {is} now")?;
        write!(f, "{:12}{difference:+.digits$}{unit}, ", "difference")?;
        writeln!(f, "95% interval {low:+.digits$} to {high:+.digits$}, margin {margin:.digits$}")?;
        write!(f, "{:12}{} each; ", "games", self.games)?;
        match self.unpaired_games.zip(self.games_saved) {
            Some((unpaired, saved @ 1..)) => {
                writeln!(f, "pairing saved about {saved} of {unpaired}")?
            }
            Some(_) => writeln!(f, "pairing saved none")?,
            None => writeln!(f, "pairing took out all the noise")?,
        }
        self.ceiling_note(f)?;
        for side in [old, new] {
            if let Some(first) = &side.first_forfeit {
                let games = plural(side.forfeited, "game");
                write!(f, "\n{} failed in {games}. The first:\n{first}", side.bot)?;
                write!(f, "{}", quoted(first.row.stderr.as_deref().unwrap_or_default()))?;
            }
        }
        if !self.changes.is_empty() {
            writeln!(f, "\nSeeds that changed most:")?;
        }
        self.changes.iter().try_for_each(|change| change.fmt(f))
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Divergence { step, old, new } = self.divergence;
        writeln!(
            f,
            "  seed {} ({:+}): the bots first differ at step {step}",
            self.seed, self.difference
        )?;
        for (side, action, game) in [("old", old, &self.old), ("new", new, &self.new)] {
            let action =
                action.map_or("made no move".into(), |action| action_text::did(action, None));
            let Row { outcome, cause, depth, .. } = &game.row;
            writeln!(
                f,
                "      {side} {action}; {outcome} at depth {depth} ({})",
                printable(cause)
            )?;
        }
        Ok(())
    }
}
