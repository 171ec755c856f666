//! The canonical encoding of a game, from which its hash is taken.
//!
//! It is JSON with named fields: kinds by name, maps as text, streams as positions. Caches and
//! what can be worked out again are left out, so it does not change with the memory layout.

use quaff_protocol::{Outcome, Rules, Seed, Task, recording};
use serde::Serialize;

use crate::Game;
use crate::generate::Census;
use crate::knowledge::{Appearances, Knowledge};
use crate::rng::Stream;
use crate::state::{Dungeon, Hero, Level};

const ENCODING_VERSION: u32 = 1;

#[derive(Serialize)]
struct Canonical<'a> {
    version: u32,
    /// These three are all that still matters of the scenario once its dice are rolled.
    rules: Rules,
    task: Task,
    first_depth: u8,
    seed: Seed,
    steps: u32,
    turn: u32,
    play: &'a Stream,
    appearances: &'a Appearances,
    census: &'a Census,
    hero: &'a Hero,
    level: &'a Level,
    dungeon: &'a Dungeon,
    knowledge: &'a Knowledge,
    outcome: &'a Option<Outcome>,
}

/// Leaves a field out while it has its default, so that adding one changes no earlier hash.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Game {
    /// A fingerprint of the whole game, hidden facts included.
    pub fn state_hash(&self) -> String {
        let canonical = Canonical {
            version: ENCODING_VERSION,
            rules: self.scenario.rules,
            task: self.task(),
            first_depth: self.scenario.level.depth,
            seed: Seed(self.seed),
            steps: self.steps,
            turn: self.turn,
            play: &self.rng,
            appearances: &self.appearances,
            census: &self.census,
            hero: &self.hero,
            level: &self.level,
            dungeon: &self.dungeon,
            knowledge: &self.knowledge,
            outcome: &self.observation().outcome,
        };
        let encoding = serde_json::to_vec(&canonical).expect("every key in a game is a string");
        recording::state_hash(&encoding)
    }
}
