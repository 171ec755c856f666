//! Recordings: a game as JSON Lines.
//!
//! A header comes first, then a line for each step, then an end line. The deltas make a recording
//! readable without an engine, and under its own revision it can be played again and compared.

mod crowded_step;
mod read;
mod sorting;

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub use read::{Damage, Reader};

use crate::message::engine_info::add_engine_field;
use crate::message::mark::add_marks_field;
use crate::{Action, Counters, Delta, Observation, Rules, Scenario, Seed};

/// The version of the file format.
pub const FORMAT_VERSION: u32 = 1;

/// Every step whose number is a multiple of this carries a hash of the whole game.
pub const HASH_INTERVAL: u32 = 100;

/// One line of a recording.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schemars(rename = "RecordingLine")]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "lines are handled one at a time")]
pub enum Line<'a> {
    /// Begins the file, or the segment in which a game goes on after an upgrade.
    #[schemars(transform = add_engine_field)]
    Header {
        /// The version of the file format.
        format: u32,
        /// The ruleset that the game is played by.
        rules: Rules,
        /// The revision of the rules that played the steps after this line.
        revision: u32,
        /// How many steps came before this line.
        #[serde(default, skip_serializing_if = "is_zero")]
        step: u32,
        /// The game's seed, unless it began from a snapshot.
        #[serde(skip_serializing_if = "Option::is_none")]
        seed: Option<Seed>,
        /// The saved game that it began from, if any.
        #[serde(skip_serializing_if = "Option::is_none")]
        snapshot: Option<String>,
        /// The game's set-up, with its defaults filled in and its dice not yet rolled.
        scenario: Scenario,
        /// The observation that the next step answers.
        observation: Cow<'a, Observation>,
        /// A checksum of `step`, the seed or snapshot, and `observation`.
        check: String,
    },
    /// One accepted action, and what came of it. The bot's `marks` are only in its JSON.
    #[schemars(transform = add_marks_field)]
    Step {
        /// Its number, which is one more than the line before has.
        step: u32,
        /// What the hero did.
        action: Action,
        /// The bot's reason, if it gave one.
        #[serde(skip_serializing_if = "Option::is_none")]
        note: Option<Cow<'a, str>>,
        /// The figures that the bot reported, if any.
        #[serde(skip_serializing_if = "Option::is_none")]
        counters: Option<Cow<'a, Counters>>,
        /// What changed in the observation.
        delta: Delta<'a>,
        /// A checksum of `step`, `action` and `delta`. It shows an edit that the game would not.
        check: String,
        /// A hash of the whole game, hidden facts included. Every 100th step has one.
        #[serde(skip_serializing_if = "Option::is_none")]
        hash: Option<String>,
    },
    /// Closes the file, whether or not the game had ended. Without it the file was cut off.
    End {
        /// The number of the last step.
        steps: u32,
        /// A hash of the whole game after that step.
        hash: String,
    },
}

fn is_zero(step: &u32) -> bool {
    *step == 0
}

/// The `check` of a line: the start of the SHA-256 of `[step, cause, effect]`, written without
/// spaces and with sorted keys. A step's cause is its action, and its effect the delta. A header's
/// are its seed or snapshot, and its observation.
pub fn checksum(step: u32, cause: &impl Serialize, effect: &impl Serialize) -> String {
    let mut meaning = Vec::with_capacity(1000);
    serde_json::to_writer(&mut meaning, &(step, cause, effect)).expect("every key is a string");
    checksum_of_written(&mut meaning)
}

/// The same from `[step, cause, effect]` as serde_json writes it. Other bytes may panic.
#[doc(hidden)]
pub fn checksum_of_written(meaning: &mut [u8]) -> String {
    sorting::sort_keys(meaning);
    hex(&Sha256::digest(meaning)[..4])
}

/// A state `hash`: the start of the SHA-256 of a game's canonical encoding.
pub fn state_hash(encoding: &[u8]) -> String {
    hex(&Sha256::digest(encoding)[..8])
}

fn hex(bytes: &[u8]) -> String {
    let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    let mut text = String::with_capacity(2 * bytes.len());
    text.extend(digits.filter_map(|digit| char::from_digit(digit.into(), 16)));
    text
}
