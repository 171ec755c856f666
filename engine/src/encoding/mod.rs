//! The canonical encoding of a game, which serves hashes and snapshots.
//!
//! It is JSON with named fields: kinds by name, maps as text, streams as positions. Caches and
//! what can be worked out again are left out, so it does not change with the memory layout.

mod kinds;
mod memory;
mod snapshot;
mod soundness;

use std::borrow::Cow;

use quaff_protocol::{Outcome, Rules, Seed, Task, recording};
use serde::{Deserialize, Serialize};

pub use snapshot::SnapshotError;
#[cfg(test)]
pub(crate) use snapshot::{pack, unpack, unpack_at_most};

use crate::Game;
use crate::calendar::Calendar;
use crate::dungeon::Dungeon;
use crate::generate::Census;
use crate::knowledge::{Appearances, StoredKnowledge};
use crate::state::{Hero, Level, is_default};

const ENCODING_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Canonical<'a> {
    version: u32,
    /// These four are all that play needs of the scenario once its dice are rolled.
    rules: Rules,
    task: Task,
    first_depth: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    horizon: Option<u32>,
    seed: Seed,
    steps: u32,
    turn: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    calendar: Calendar,
    play: u64,
    appearances: Cow<'a, Appearances>,
    census: Cow<'a, Census>,
    hero: Cow<'a, Hero>,
    level: Cow<'a, Level>,
    dungeon: Cow<'a, Dungeon>,
    knowledge: StoredKnowledge,
    outcome: Cow<'a, Option<Outcome>>,
}

impl Game {
    /// A fingerprint of the whole game, hidden facts included.
    pub fn state_hash(&self) -> String {
        let encoding = serde_json::to_vec(&self.canonical());
        recording::state_hash(&encoding.expect("every key in a game is a string"))
    }

    fn canonical(&self) -> Canonical<'_> {
        Canonical {
            version: ENCODING_VERSION,
            rules: self.setting.rules,
            task: self.task(),
            first_depth: self.setting.level.depth,
            horizon: self.setting.horizon,
            seed: Seed(self.seed),
            steps: self.steps,
            turn: self.turn,
            calendar: self.calendar,
            play: self.rng.position(),
            appearances: Cow::Borrowed(&self.appearances),
            census: Cow::Borrowed(&self.census),
            hero: Cow::Borrowed(&self.hero),
            level: Cow::Borrowed(&self.level),
            dungeon: Cow::Borrowed(&self.dungeon),
            knowledge: self.knowledge.store(),
            outcome: Cow::Borrowed(&self.observation().outcome),
        }
    }
}
