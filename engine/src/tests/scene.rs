//! A game set up from a few lines, and ways to look at what happened in it.

use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use quaff_protocol::{Action, Letter, Reason, Scenario};
use serde_json::{Value, json};

use crate::Game;

/// A scenario, from which scenes are played under any seed.
pub(super) struct Stage(Arc<Scenario>);

impl Stage {
    /// `rest` is the scenario without its map. Unless it says otherwise, the hero carries nothing,
    /// nobody regenerates and bottles hold only potions.
    pub(super) fn new(map: &str, mut rest: Value) -> Self {
        rest["map"] = json!(map);
        let defaults = [
            ("hero", "inventory", json!([])),
            ("world", "regeneration", json!(false)),
            ("world", "bottle_occupants", json!(false)),
        ];
        for (table, key, default) in defaults {
            if rest[table].get(key).is_none() {
                rest[table][key] = default;
            }
        }
        Self(Arc::new(Scenario::from_json(&rest).unwrap_or_else(|mistake| panic!("{mistake}"))))
    }

    pub(super) fn scene(&self, seed: u64) -> Scene {
        Scene(Game::new(self.0.clone(), seed).unwrap())
    }

    /// Plays a story under the seeds 0..runs, and counts how often it gives each result.
    pub(super) fn tally<T: Ord>(
        &self,
        runs: u64,
        mut story: impl FnMut(&mut Scene) -> T,
    ) -> Tally<T> {
        (0..runs).map(|seed| story(&mut self.scene(seed))).collect()
    }
}

#[derive(Clone)]
pub(super) struct Scene(Game);

impl Scene {
    #[track_caller]
    pub(super) fn act(&mut self, action: Action) -> &mut Self {
        self.0.step(action).unwrap_or_else(|refusal| panic!("{action:?} was refused: {refusal}"));
        self
    }

    /// Why the action is refused. The game must be left as it was.
    #[track_caller]
    pub(super) fn refusal(&mut self, action: Action) -> Reason {
        let before = self.state_hash();
        let refusal = self.0.step(action).expect_err("the action was accepted");
        assert_eq!(self.state_hash(), before);
        refusal.reason
    }

    /// The texts of the last step's events, without the empty ones.
    pub(super) fn texts(&self) -> Vec<String> {
        let texts = self.observation().events.iter().map(ToString::to_string);
        texts.filter(|text| !text.is_empty()).collect()
    }

    /// Whether the last step had an event with exactly this text.
    pub(super) fn said(&self, text: &str) -> bool {
        self.texts().iter().any(|said| said == text)
    }
}

impl Deref for Scene {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.0
    }
}

impl DerefMut for Scene {
    fn deref_mut(&mut self) -> &mut Game {
        &mut self.0
    }
}

pub(super) fn slot(letter: char) -> Letter {
    letter.try_into().unwrap()
}

/// How often each result came up.
#[derive(Debug)]
pub(super) struct Tally<T>(BTreeMap<T, u32>);

impl<T: Ord> FromIterator<T> for Tally<T> {
    fn from_iter<I: IntoIterator<Item = T>>(results: I) -> Self {
        let mut counts = BTreeMap::new();
        results.into_iter().for_each(|result| *counts.entry(result).or_default() += 1);
        Self(counts)
    }
}

impl<T: Ord + Clone + std::fmt::Debug> Tally<T> {
    /// The results that came up, in order.
    pub(super) fn results(&self) -> Vec<T> {
        self.0.keys().cloned().collect()
    }

    fn runs(&self) -> f64 {
        self.0.values().sum::<u32>().into()
    }

    /// The result's share must be within four standard errors of `chance`.
    #[track_caller]
    pub(super) fn assert_chance(&self, result: T, chance: f64) {
        let share = f64::from(self.0.get(&result).copied().unwrap_or(0)) / self.runs();
        let tolerance = 4.0 * (chance * (1.0 - chance) / self.runs()).sqrt();
        assert!(
            (share - chance).abs() <= tolerance,
            "{result:?}: {share}, not {chance}, in {self:?}"
        );
    }
}

impl Tally<i32> {
    /// The results must be those of `count` dice of `sides` sides, plus `bonus`: none impossible,
    /// and their frequencies passing a chi-square test at about one in ten thousand.
    #[track_caller]
    pub(super) fn assert_dice(&self, count: u32, sides: i32, bonus: i32) {
        let mut odds = BTreeMap::from([(bonus, 1.0)]);
        for _ in 0..count {
            let mut next = BTreeMap::new();
            for ((sum, share), face) in
                odds.iter().flat_map(|entry| (1..=sides).map(move |face| (entry, face)))
            {
                *next.entry(sum + face).or_insert(0.0) += share / f64::from(sides);
            }
            odds = next;
        }
        assert!(
            self.0.keys().all(|result| odds.contains_key(result)),
            "impossible roll in {self:?}"
        );
        // Rare results are pooled until at least five are expected.
        let (mut chi_square, mut bins, mut expected, mut seen) = (0.0, 0.0_f64, 0.0, 0.0);
        for (result, share) in odds {
            expected += share * self.runs();
            seen += f64::from(self.0.get(&result).copied().unwrap_or(0));
            if expected >= 5.0 {
                chi_square += (seen - expected).powi(2) / expected;
                (bins, expected, seen) = (bins + 1.0, 0.0, 0.0);
            }
        }
        // The Wilson-Hilferty approximation of the quantile.
        let spread = 2.0 / (9.0 * (bins - 1.0));
        let limit = (bins - 1.0) * (1.0 - spread + 3.72 * spread.sqrt()).powi(3);
        assert!(
            chi_square < limit,
            "not {count}d{sides}+{bonus}: chi-square {chi_square} in {self:?}"
        );
    }

    /// Each result from `least` to `most` must come up, and equally often.
    #[track_caller]
    pub(super) fn assert_uniform(&self, least: i32, most: i32) {
        assert_eq!(self.results(), Vec::from_iter(least..=most));
        self.assert_dice(1, most - least + 1, least - 1);
    }
}
