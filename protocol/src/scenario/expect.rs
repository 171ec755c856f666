//! What a scenario demands of a bot when it is run as a test.

mod pattern;
mod shape;

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use pattern::Pattern;

use super::Chance;
use crate::Seed;
use crate::input::mistake::Mistake;

/// In all patterns together. Each is checked against the schema, and then against every step.
const MOST_VALUES: usize = 20_000;

/// The `[expect]` table. It has no effect on the game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Expect {
    /// The seeds to play. Default: `0..20`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seeds: Option<SeedRange>,
    /// The least share of the games that must be won.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min_win_rate: Option<Chance>,
    /// What has to happen in every game.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub must: Vec<Occurrence>,
    /// What may happen in none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub never: Vec<Occurrence>,
}

/// A step at which all the given patterns match.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Occurrence {
    /// What to call it in a report.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Matches the observation that the step answers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub when: Option<Pattern>,
    /// Matches the action. Its `item` is a letter, or a pattern for the item in that slot.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action: Option<Pattern>,
    /// Matches one of the events that follow.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub event: Option<Pattern>,
    /// Only steps up to the first observation that matches this count. A game that has no such
    /// observation owes no `must`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<Pattern>,
}

impl Expect {
    /// The seeds, with their default filled in.
    pub fn seeds(&self) -> SeedRange {
        self.seeds.unwrap_or(SeedRange { start: 0, end: 20 })
    }

    pub(super) fn check(&self) -> Result<(), Mistake> {
        if self.min_win_rate.is_none() && self.must.is_empty() && self.never.is_empty() {
            return Err(Mistake::new("", "it expects nothing; give min_win_rate, must or never"));
        }
        let patterns = self.must.iter().chain(&self.never).flat_map(Occurrence::patterns);
        if patterns.map(|(_, pattern, _)| pattern.count_values()).sum::<usize>() > MOST_VALUES {
            let cause = format_args!("its patterns hold more than {MOST_VALUES} values");
            return Err(Mistake::new("", cause));
        }
        for (list, occurrences) in [("must", &self.must), ("never", &self.never)] {
            for (index, occurrence) in occurrences.iter().enumerate() {
                let place = |mistake: Mistake| mistake.inside(&format!("{list}[{index}]"));
                occurrence.check().map_err(place)?;
            }
        }
        Ok(())
    }
}

impl Occurrence {
    fn check(&self) -> Result<(), Mistake> {
        if self.when.is_none() && self.action.is_none() && self.event.is_none() {
            return Err(Mistake::new("", "give at least one of action, event and when"));
        }
        self.patterns().try_for_each(|(key, pattern, subject)| {
            shape::check(&pattern.0, subject).map_err(|mistake| mistake.inside(key))
        })
    }

    /// Each given pattern, between its field's name and the schema's name for what it matches.
    fn patterns(&self) -> impl Iterator<Item = (&'static str, &Pattern, &'static str)> {
        let parts = [
            ("when", &self.when, "Observation"),
            ("action", &self.action, "Action"),
            ("event", &self.event, "Event"),
            ("before", &self.before, "Observation"),
        ];
        parts.into_iter().filter_map(|(key, part, subject)| Some((key, part.as_ref()?, subject)))
    }
}

/// The seeds from `A` up to but not including `B`, written `A..B`. It is never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct SeedRange {
    start: u64,
    end: u64,
}

impl SeedRange {
    /// The seeds of a range. An empty one is refused with the reason.
    pub fn new(Range { start, end }: Range<u64>) -> Result<Self, String> {
        if start >= end {
            return Err(format!("{start}..{end} holds no seed, since its end is excluded"));
        }
        Ok(Self { start, end })
    }

    /// The seeds, to iterate over.
    pub fn range(self) -> Range<u64> {
        self.start..self.end
    }

    /// The number of seeds.
    pub fn count(self) -> u64 {
        self.end - self.start
    }
}

impl FromStr for SeedRange {
    type Err = String;

    fn from_str(written: &str) -> Result<Self, String> {
        let (start, end) = written.split_once("..").ok_or("write seeds as A..B, such as 0..100")?;
        Self::new(start.parse::<Seed>()?.0..end.parse::<Seed>()?.0)
    }
}

impl TryFrom<String> for SeedRange {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        written.parse()
    }
}

impl From<SeedRange> for String {
    fn from(seeds: SeedRange) -> Self {
        seeds.to_string()
    }
}

impl fmt::Display for SeedRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..{}", self.start, self.end)
    }
}
