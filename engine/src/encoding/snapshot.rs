//! A whole game as one line of text: `quaff1.`, then gzipped JSON in base64.

use std::fmt::{self, Display};
use std::io::{Read, Write};
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use quaff_protocol::{Rules, Scenario};
use serde::{Deserialize, Serialize};

use super::{Canonical, ENCODING_VERSION, kinds, memory, soundness};
use crate::Game;
use crate::knowledge::{Clues, Knowledge, LastShown};
use crate::rng::{Purpose, Stream};
use crate::ruleset::Ruleset;
use crate::state::is_default;

const PREFIX: &str = "quaff";
/// A bound on what a small string can unpack to. The largest scenario file takes half of it.
const LARGEST_JSON: u64 = 64 << 20;

/// The scenario is borrowed for writing, and owned after reading.
#[derive(Serialize, Deserialize)]
struct Snapshot<'a, S> {
    /// The revision that wrote it. Any later one can go on from it.
    revision: u32,
    scenario: S,
    game: Canonical<'a>,
    #[serde(rename = "moment")]
    shown: LastShown,
    #[serde(default, skip_serializing_if = "is_default")]
    clues: Clues,
}

/// Why a string is not a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SnapshotError(String);

impl Display for SnapshotError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for SnapshotError {}

fn damaged(cause: impl Display) -> SnapshotError {
    SnapshotError(format!("the snapshot is damaged: {cause}"))
}

fn too_large(cause: impl Display) -> SnapshotError {
    SnapshotError(format!("the snapshot is too large: {cause}"))
}

pub(crate) fn pack(json: &[u8]) -> String {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    let packed = gzip.write_all(json).and_then(|()| gzip.finish());
    format!("{PREFIX}{ENCODING_VERSION}.{}", BASE64.encode(packed.expect("memory takes any write")))
}

pub(crate) fn unpack(text: &str) -> Result<Vec<u8>, SnapshotError> {
    unpack_at_most(text, LARGEST_JSON)
}

pub(crate) fn unpack_at_most(text: &str, most: u64) -> Result<Vec<u8>, SnapshotError> {
    let parts = text.trim().strip_prefix(PREFIX).and_then(|rest| rest.split_once('.'));
    let (version, body) = parts
        .and_then(|(version, body)| Some((version.parse::<u32>().ok()?, body)))
        .ok_or_else(|| SnapshotError("this is not a quaff snapshot".into()))?;
    if version != ENCODING_VERSION {
        return Err(SnapshotError(format!(
            "the snapshot has format {version}, and this release reads format {ENCODING_VERSION}"
        )));
    }
    let (packed, mut json) = (BASE64.decode(body).map_err(damaged)?, Vec::new());
    GzDecoder::new(packed.as_slice()).take(most + 1).read_to_end(&mut json).map_err(damaged)?;
    if json.len() as u64 > most {
        let mebibytes = most >> 20;
        return Err(too_large(format_args!(
            "it unpacks to more than the limit of {mebibytes} MiB"
        )));
    }
    Ok(json)
}

impl Game {
    /// The whole game, hidden facts and scenario included, as an opaque and versioned string.
    pub fn snapshot(&self) -> String {
        let snapshot = Snapshot {
            revision: self.revision(),
            scenario: &*self.setting,
            game: self.canonical(),
            shown: self.knowledge.last_shown(),
            clues: self.knowledge.notes.clues.clone(),
        };
        pack(&serde_json::to_vec(&snapshot).expect("every key in a game is a string"))
    }

    /// The game that a snapshot was taken of. It does not list legal actions until asked to.
    pub fn restore(snapshot: &str) -> Result<Self, SnapshotError> {
        Self::from_json(&unpack(snapshot)?, Ruleset::named)
    }

    /// How many bytes a snapshot unpacks to, or 0 if it does not.
    #[doc(hidden)]
    pub fn unpacked_length(snapshot: &str) -> usize {
        unpack(snapshot).map_or(0, |json| json.len())
    }

    /// Holds `other` in place of the game's own copy of its scenario, if the two are equal.
    #[doc(hidden)]
    pub fn share_scenario(&mut self, other: &Arc<Scenario>) {
        for own in [&mut self.scenario, &mut self.setting] {
            if own == other {
                *own = Arc::clone(other);
            }
        }
    }

    pub(crate) fn from_json(
        json: &[u8],
        ruleset_named: impl Fn(Rules) -> Option<&'static Ruleset>,
    ) -> Result<Self, SnapshotError> {
        memory::check(json).map_err(too_large)?;
        let Snapshot { mut scenario, game: stored, shown, clues, .. } =
            serde_json::from_slice::<Snapshot<'_, Scenario>>(json).map_err(damaged)?;
        let rules =
            ruleset_named(scenario.rules).ok_or_else(|| damaged("its ruleset is unknown"))?;
        soundness::check_scenario(&mut scenario, rules.content).map_err(damaged)?;
        let scenario = Arc::new(scenario);
        kinds::check(rules.content, &stored, &shown).map_err(damaged)?;
        soundness::check(&scenario, rules, &stored, &shown).map_err(damaged)?;
        let (seed, mut hero) = (stored.seed.0, stored.hero.into_owned());
        hero.rebuild_caches();
        let mut game = Self {
            rules,
            world: scenario.world(),
            goal: scenario.goal(),
            seed,
            steps: stored.steps,
            turn: stored.turn,
            calendar: stored.calendar,
            rng: Stream::new(seed, Purpose::Play).at(stored.play),
            appearances: stored.appearances.into_owned(),
            census: stored.census.into_owned(),
            knowledge: Knowledge::load(stored.knowledge, &shown, rules, &hero, seed),
            hero,
            level: stored.level.into_owned(),
            dungeon: stored.dungeon.into_owned(),
            setting: scenario.clone(),
            scenario,
        };
        game.level.rebuild_caches();
        game.dungeon.visited_mut().for_each(|visited| visited.level.rebuild_caches());
        game.knowledge.view.outcome = stored.outcome.into_owned();
        game.knowledge.notes.clues = clues;
        game.look_again(&shown);
        Ok(game)
    }
}
