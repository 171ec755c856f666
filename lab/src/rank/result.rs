//! A ranking, as data and in words.

use std::fmt;

use serde::Serialize;

use super::pairs::RankedPair;
use crate::contest::Side;
use crate::metric::Measure;
use crate::text::plural;

/// With more pairs than this, text and pages list only neighbors.
const MOST_LISTED_PAIRS: usize = 15;

/// The result of a ranking. It does not depend on the number of jobs.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Ranked {
    /// The name of the scenario, or the path of its file.
    pub scenario: String,
    /// What the bots are ranked by.
    #[serde(rename = "metric")]
    pub measure: Measure,
    /// How many games each bot played.
    pub games: u64,
    /// The chance that none of the differences that are called real is luck: 0.95.
    pub confidence: f64,
    /// The bots, with the best first. Those with equal means keep the order they were given in.
    pub ranking: Vec<Place>,
    /// Every pair of them, in order of their places.
    pub pairs: Vec<RankedPair>,
    /// What the intervals rest on and which games were left out, in sentences.
    pub notes: Vec<String>,
}

/// One bot of a ranking.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Place {
    /// The bot's name, or the folder's path.
    pub name: String,
    /// The best has 1.
    pub place: usize,
    /// The 95% interval of its mean.
    pub interval: [f64; 2],
    /// The places of the bots that it is really ahead of.
    pub ahead_of: Vec<usize>,
    /// Its mean and its faults.
    #[serde(flatten)]
    pub side: Side,
}

impl Place {
    /// With neighbors joined, as in `2, 4-9`.
    pub(super) fn places_behind(&self) -> String {
        let stretches = self.ahead_of.chunk_by(|one, next| one + 1 == *next).map(|run| match run {
            [first, _, .., last] => format!("{first}-{last}"),
            _ => Vec::from_iter(run.iter().map(usize::to_string)).join(", "),
        });
        Vec::from_iter(stretches).join(", ")
    }
}

impl Ranked {
    pub(super) fn title(&self) -> String {
        let Self { measure, scenario, .. } = self;
        let seeds = plural(self.games, "seed");
        format!("Ranking by {}{} on {scenario}, {seeds}", measure.title(), measure.direction())
    }

    pub(super) fn conclusion(&self) -> String {
        let (best, others) = (&self.ranking[0], self.ranking.len() - 1);
        let rivals = self.ranking[1..].iter().filter(|it| !best.ahead_of.contains(&it.place));
        match &Vec::from_iter(rivals.map(|it| &*it.name))[..] {
            [] if others == 0 => format!("{} has no rival.", best.name),
            [] => format!("{} is the best: its lead over every other is real.", best.name),
            [_, _, ..] if best.ahead_of.is_empty() => {
                format!("{} comes first, but is not shown to be better than any other.", best.name)
            }
            rivals => {
                let rivals = rivals.join(" or ");
                format!("{} comes first, but is not shown to be better than {rivals}.", best.name)
            }
        }
    }

    pub(super) fn pairs_heading(&self) -> String {
        let pairs = plural(self.pairs.len() as u64, "comparison");
        let which = if self.pairs.len() > MOST_LISTED_PAIRS { " between neighbors" } else { "" };
        format!("Differences{which}, allowing for {pairs}")
    }

    pub(super) fn listed_pairs(&self) -> impl Iterator<Item = &RankedPair> + Clone {
        let has_room = self.pairs.len() <= MOST_LISTED_PAIRS;
        self.pairs.iter().filter(move |pair| has_room || pair.places[0] + 1 == pair.places[1])
    }

    /// The difference, and what is concluded from it.
    pub(super) fn judgment(&self, pair: &RankedPair) -> [String; 2] {
        let chance = match pair.adjusted_p_value {
            0.1.. => format!("p = {:.1}", pair.adjusted_p_value),
            ..0.001 => "p < 0.001".into(),
            p_value => format!("p = {p_value:.3}"),
        };
        let judgment = match pair.seeds_needed {
            _ if pair.real => format!("real ({chance})"),
            Some(more) => {
                format!("may be luck ({chance}); about {} needed", plural(more, "more seed"))
            }
            None => "no difference seen".into(),
        };
        [self.measure.show_difference(pair.difference) + self.measure.unit(), judgment]
    }
}

impl fmt::Display for Ranked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.title())?;
        let mut table = vec![["", "name", "mean", "95% interval", "ahead of"].map(String::from)];
        table.extend(self.ranking.iter().map(|it| {
            let interval = it.interval.map(|end| self.measure.show(end)).join(" to ");
            let mean = self.measure.show(it.side.mean);
            [it.place.to_string(), it.name.clone(), mean, interval, it.places_behind()]
        }));
        write_table(f, &table, &[0, 2])?;
        writeln!(f, "\n{}", self.conclusion())?;
        if !self.pairs.is_empty() {
            writeln!(f, "\n{}:", self.pairs_heading())?;
        }
        let pairs = self.listed_pairs().map(|pair| {
            let [difference, judgment] = self.judgment(pair);
            [String::new(), pair.names.join(" over "), difference, judgment]
        });
        write_table(f, &Vec::from_iter(pairs), &[2])?;
        if !self.notes.is_empty() {
            writeln!(f, "\n{}", self.notes.join("\n"))?;
        }
        self.ranking.iter().try_for_each(|place| place.side.write_faults(f))
    }
}

/// The columns in `numbers` are aligned on the right.
fn write_table<const N: usize>(
    f: &mut fmt::Formatter<'_>,
    rows: &[[String; N]],
    numbers: &[usize],
) -> fmt::Result {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    for row in rows {
        let cells = row.iter().enumerate().map(|(column, cell)| {
            let gap = " ".repeat(width(column).unwrap_or(0) - cell.chars().count());
            if numbers.contains(&column) { gap + cell } else { format!("{cell}{gap}") }
        });
        writeln!(f, "{}", Vec::from_iter(cells).join("  ").trim_end())?;
    }
    Ok(())
}
