//! The real NetHack as a player at its terminal has it: the keys that go in, and what is shown.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Seed;

/// What the terminal shows, as the arrays of the NetHack Learning Environment (NLE).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Terminal {
    /// Each array under NLE's name for it: its little-endian bytes, row by row, in base64.
    pub arrays: BTreeMap<String, String>,
}

/// All that is needed to play a game again in plain NLE.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Keystrokes {
    /// Both the core seed and the display seed.
    pub seed: Seed,
    /// The hero, such as `val-hum-neu-fem`.
    pub character: String,
    /// The value for NetHack's variable `ubirthday`, to be set after the reset.
    pub birthday: i64,
    /// Every key that the game was sent.
    pub keys: Vec<u8>,
}

impl Keystrokes {
    /// The keys of one game.
    pub fn new(seed: u64, character: String, birthday: i64, keys: Vec<u8>) -> Self {
        Self { seed: Seed(seed), character, birthday, keys }
    }
}
