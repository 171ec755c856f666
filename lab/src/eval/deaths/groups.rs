//! A run's deaths by circumstance, as data and in words.

use std::collections::BTreeMap;
use std::fmt;

use quaff_protocol::Seed;
use serde::Serialize;

use super::circumstance::{CIRCUMSTANCES, Circumstance};
use crate::text::{plural, printable};

/// How many groups of each circumstance the text shows, and how many seeds of each.
const GROUPS_IN_TEXT: usize = 5;
const SEEDS_IN_TEXT: usize = 5;
/// The longest name that the seeds are lined up after.
const NAME_WIDTH: usize = 44;

/// The deaths of a run, grouped by circumstance.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Deaths {
    /// How many deaths are grouped.
    pub games: u64,
    /// How many are not, because the first release wrote their rows.
    pub without_circumstances: u64,
    /// What many of the deaths have in common, a sentence at a time.
    pub findings: Vec<String>,
    /// The groups of each circumstance, such as `hunger` or `killer`, the largest first.
    pub groups: BTreeMap<String, Vec<DeathGroup>>,
    /// Where a circumstance has too many groups to list, the deaths in the others.
    pub unlisted: BTreeMap<String, u64>,
}

/// The deaths that are alike in one respect.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct DeathGroup {
    /// What they have in common, as in a row's `circumstances`.
    pub name: String,
    /// How many they are.
    pub games: u64,
    /// The seeds of the first twenty.
    pub seeds: Vec<Seed>,
}

/// The largest groups of one circumstance.
pub(in crate::eval) struct Listing<'a> {
    pub(in crate::eval) circumstance: &'static Circumstance,
    pub(in crate::eval) groups: &'a [DeathGroup],
    /// The deaths in the other groups.
    pub(in crate::eval) others: u64,
}

impl Deaths {
    /// For each circumstance that applies to any death, with at most so many groups.
    pub(in crate::eval) fn listings(&self, most: usize) -> impl Iterator<Item = Listing<'_>> {
        CIRCUMSTANCES.iter().filter_map(move |circumstance| {
            let all = self.groups.get(circumstance.key)?;
            let (groups, rest) = all.split_at(most.min(all.len()));
            let unlisted = self.unlisted.get(circumstance.key).copied().unwrap_or(0);
            let others = unlisted + rest.iter().map(|group| group.games).sum::<u64>();
            Some(Listing { circumstance, groups, others })
        })
    }

    /// Says so if some deaths are in no group.
    pub(in crate::eval) fn caveat(&self) -> Option<String> {
        (self.without_circumstances > 0).then(|| {
            let deaths = plural(self.without_circumstances, "death");
            format!("An earlier release kept no circumstances, so the groups leave out {deaths}.")
        })
    }
}

impl fmt::Display for Deaths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = self.listings(GROUPS_IN_TEXT).flat_map(|listing| listing.groups);
        let width =
            shown.map(|group| group.name.chars().count()).max().unwrap_or(0).min(NAME_WIDTH);
        for Listing { circumstance, groups, others } in self.listings(GROUPS_IN_TEXT) {
            writeln!(f, "  {}", circumstance.title)?;
            for DeathGroup { name, games, seeds } in groups {
                let first = Vec::from_iter(seeds.iter().take(SEEDS_IN_TEXT).map(Seed::to_string));
                let noun = if *games == 1 { "seed" } else { "seeds" };
                let more = if *games > first.len() as u64 { " …" } else { "" };
                let name = one_line(name);
                writeln!(f, "{games:>10}  {name:width$}  {noun} {}{more}", first.join(" "))?;
            }
            if others > 0 {
                writeln!(f, "{others:>10}  in other groups")?;
            }
        }
        self.caveat().map_or(Ok(()), |caveat| writeln!(f, "  {caveat}"))
    }
}

/// So that a note cannot pass for a line of the report.
pub(super) fn one_line(text: &str) -> String {
    printable(text).replace(['\n', '\t'], " ")
}
