//! The result of a comparison, as data and in words.

use std::fmt;

use serde::Serialize;

use super::changes::Change;
use crate::contest::{Method, Side, Verdict};
use crate::metric::{Measure, Metric};
use crate::text::plural;

/// The result of a comparison. It does not depend on the number of jobs.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Compared {
    /// What is concluded about the new bot.
    pub verdict: Verdict,
    /// The name of the scenario, or the path of its file.
    pub scenario: String,
    /// The figure that was compared.
    #[serde(skip)]
    pub metric: Metric,
    /// The same, with the name of a counter and whether less is better.
    #[serde(rename = "metric")]
    pub measure: Measure,
    /// How the interval was worked out.
    pub method: Method,
    /// The mean of new minus old.
    pub difference: f64,
    /// It holds the true difference with this `confidence`, whenever the test stopped.
    pub interval: [f64; 2],
    /// The chance that `interval` holds the true difference: 0.95.
    pub confidence: f64,
    /// The largest difference that counts as none.
    pub margin: f64,
    /// The highest value of the metric that a game is assumed to reach. It is fixed before any is
    /// played, except for a counter that was given none.
    pub ceiling: u32,
    /// How many games went higher. If any did, the interval may be too narrow.
    pub above_ceiling: u64,
    /// How many games each bot played.
    pub games: u64,
    /// On how many seeds the new bot did better than the old.
    pub better_seeds: u64,
    /// On how many it did worse.
    pub worse_seeds: u64,
    /// If the verdict is inconclusive, about how many more seeds are likely to give another.
    /// `None` also if a billion would not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seeds_needed: Option<u64>,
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
    /// What the interval rests on and which games were left out, in sentences.
    pub notes: Vec<String>,
}

impl Compared {
    pub(super) fn headline(&self) -> String {
        let Self { verdict, old, new, scenario, measure, .. } = self;
        let relation = match verdict {
            Verdict::Better => "is better than".into(),
            Verdict::Worse => "is worse than".into(),
            Verdict::NoDifference => {
                format!("is within {}{} of", measure.show_amount(self.margin), measure.unit())
            }
            Verdict::Inconclusive => "needs more seeds to be judged against".into(),
        };
        format!("{verdict}: {} {relation} {} on {scenario}", new.name(), old.name())
    }

    pub(super) fn seed_counts(&self) -> String {
        let Self { games, better_seeds, worse_seeds, .. } = self;
        let same = games - better_seeds - worse_seeds;
        format!("better on {better_seeds}, worse on {worse_seeds}, the same on {same}")
    }

    /// `None` if there is a verdict.
    pub(super) fn outlook(&self) -> Option<String> {
        (self.verdict == Verdict::Inconclusive).then(|| match self.seeds_needed {
            Some(more) => format!(
                "about {}, {} in all, if these games are typical",
                plural(more, "more seed"),
                self.games + more
            ),
            None => "a wider --margin, since no number of seeds is likely to settle this".into(),
        })
    }
}

impl fmt::Display for Compared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { old, new, measure, .. } = self;
        writeln!(f, "{}\n", self.headline())?;
        let [was, is] = [old.mean, new.mean].map(|mean| measure.show(mean));
        writeln!(f, "{:11} {was} before, {is} now{}", measure.title(), measure.direction())?;
        let [difference, low, high] = [self.difference, self.interval[0], self.interval[1]]
            .map(|difference| measure.show_difference(difference));
        write!(f, "{:12}{difference}{}, ", "difference", measure.unit())?;
        writeln!(f, "95% interval {low} to {high}, margin {}", measure.show_amount(self.margin))?;
        write!(f, "{:12}{} each; ", "games", self.games)?;
        match self.unpaired_games.zip(self.games_saved) {
            Some((unpaired, saved @ 1..)) => {
                writeln!(f, "pairing saved about {saved} of {unpaired}")?
            }
            Some(_) => writeln!(f, "pairing saved none")?,
            None => writeln!(f, "pairing took out all the noise")?,
        }
        writeln!(f, "{:12}{}", "seeds", self.seed_counts())?;
        if let Some(outlook) = self.outlook() {
            writeln!(f, "{:12}{outlook}", "needed")?;
        }
        self.notes.iter().try_for_each(|note| writeln!(f, "{note}"))?;
        [old, new].iter().try_for_each(|side| side.write_faults(f))?;
        if !self.changes.is_empty() {
            writeln!(f, "\nSeeds that changed most:")?;
        }
        self.changes.iter().try_for_each(|change| change.fmt(f))
    }
}
