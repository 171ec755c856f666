//! Counts deaths into groups as they come, in a fixed amount of memory.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use quaff_protocol::Seed;

use super::circumstance::CIRCUMSTANCES;
use super::groups::{DeathGroup, Deaths, one_line};

/// A bot's notes may all differ. A name that is common at all comes among the first this many, and
/// the count of every name that is kept is exact.
const MOST_COUNTED: usize = 1000;
const MOST_LISTED: usize = 50;
const MOST_SEEDS: usize = 20;
/// A finding takes one in this many of the deaths.
const FINDING_SHARE: u64 = 5;

#[derive(Default)]
pub(in crate::eval) struct DeathCount {
    games: u64,
    without_circumstances: u64,
    /// In the order of [`CIRCUMSTANCES`].
    counts: [GroupCount; CIRCUMSTANCES.len()],
}

#[derive(Default)]
struct GroupCount {
    games: u64,
    by_name: BTreeMap<String, DeathGroup>,
}

impl DeathCount {
    pub(in crate::eval) fn add(&mut self, seed: Seed, circumstances: &BTreeMap<String, String>) {
        *if circumstances.is_empty() {
            &mut self.without_circumstances
        } else {
            &mut self.games
        } += 1;
        for (circumstance, count) in CIRCUMSTANCES.iter().zip(&mut self.counts) {
            if let Some(name) = circumstances.get(circumstance.key) {
                count.add(seed, name);
            }
        }
    }

    pub(in crate::eval) fn deaths(&self) -> Deaths {
        let Self { games, without_circumstances, .. } = *self;
        let mut deaths = Deaths { games, without_circumstances, ..Deaths::default() };
        let counts = CIRCUMSTANCES.iter().zip(&self.counts).filter(|(_, count)| count.games > 0);
        for (circumstance, count) in counts {
            let groups = count.largest();
            let mut large =
                groups.iter().filter(|it| it.games > 1 && it.games * FINDING_SHARE >= games);
            deaths.findings.extend(large.find_map(|group| {
                let finding = (circumstance.finding)(&one_line(&group.name))?;
                Some(format!("{} of {games} deaths {finding}.", group.games))
            }));
            let unlisted = count.games - groups.iter().map(|group| group.games).sum::<u64>();
            deaths.unlisted.extend((unlisted > 0).then(|| (circumstance.key.into(), unlisted)));
            deaths.groups.insert(circumstance.key.into(), groups);
        }
        deaths
    }
}

impl GroupCount {
    fn add(&mut self, seed: Seed, name: &str) {
        self.games += 1;
        if let Some(group) = self.by_name.get_mut(name) {
            group.games += 1;
            group.seeds.extend((group.seeds.len() < MOST_SEEDS).then_some(seed));
        } else if self.by_name.len() < MOST_COUNTED {
            let group = DeathGroup { name: name.into(), games: 1, seeds: vec![seed] };
            self.by_name.insert(name.into(), group);
        }
    }

    fn largest(&self) -> Vec<DeathGroup> {
        let mut groups = Vec::from_iter(self.by_name.values());
        groups.sort_by_key(|group| Reverse(group.games));
        groups.into_iter().take(MOST_LISTED).cloned().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notes_that_all_differ_take_no_more_room_and_hide_no_common_one() {
        let mut count = DeathCount::default();
        for seed in 0..6000 {
            let note = if seed % 4 == 3 { "flee".into() } else { format!("thought {seed}") };
            count.add(Seed(seed), &[("last_note".into(), note)].into());
        }
        assert!(count.counts.iter().all(|count| count.by_name.len() <= MOST_COUNTED));
        let deaths = count.deaths();
        assert_eq!(deaths.findings, ["1500 of 6000 deaths followed the note \"flee\"."]);
        assert_eq!(deaths.groups["last_note"][0].seeds.len(), MOST_SEEDS);
        assert_eq!(deaths.unlisted["last_note"], 4500 - 49);
    }
}
