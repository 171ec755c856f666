//! Recordings: a game as JSON Lines.
//!
//! A header comes first, then a line for each step, then an end line. The deltas make a recording
//! readable without an engine, and under its own revision it can be played again and compared.

mod read;

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

pub use read::{Damage, Reader};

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
    Header {
        format: u32,
        rules: Rules,
        revision: u32,
        seed: Seed,
        /// With its defaults filled in and its dice not yet rolled.
        scenario: Scenario,
        observation: Cow<'a, Observation>,
    },
    Step {
        /// The first is 1.
        step: u32,
        action: Action,
        #[serde(skip_serializing_if = "Option::is_none")]
        note: Option<Cow<'a, str>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        counters: Option<Cow<'a, Counters>>,
        delta: Delta<'a>,
        /// A checksum of `step`, `action` and `delta`. It shows an edit that the game would not.
        check: String,
        /// Of the whole game, hidden facts included.
        #[serde(skip_serializing_if = "Option::is_none")]
        hash: Option<String>,
    },
    /// Closes the file, whether or not the game had ended. Without it the file was cut off.
    End { steps: u32, hash: String },
}

/// The `check` of a step line: the start of the SHA-256 of `[step, action, delta]`, written
/// without spaces and with sorted keys.
pub fn checksum(step: u32, action: &Value, delta: &Value) -> String {
    let mut meaning = serde_json::json!([step, action, delta]);
    meaning.sort_all_objects();
    hex(&Sha256::digest(meaning.to_string())[..4])
}

/// A state `hash`: the start of the SHA-256 of a game's canonical encoding.
pub fn state_hash(encoding: &[u8]) -> String {
    hex(&Sha256::digest(encoding)[..8])
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
