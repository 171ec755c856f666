//! Which games a run consists of.

use std::fmt;
use std::str::FromStr;

use quaff_protocol::scenario::SeedRange;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::fingerprint::Fingerprint;
use crate::ceilings::Ceilings;
use crate::stored_setup::{StoredSetup, Timeouts};

/// The version of an output folder's layout.
pub(super) const FORMAT: u32 = 1;
/// The fields that a run may change when it is continued, and in which its parts may differ.
/// Fingerprints have a check of their own.
const FREE_FIELDS: [&str; 3] = ["ceilings", "timeouts", "fingerprint"];

/// The content of `run.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Plan {
    pub(super) format: u32,
    pub(super) revision: u32,
    pub(super) bot: String,
    #[serde(flatten)]
    pub(super) setup: StoredSetup,
    pub(super) seeds: SeedRange,
    pub(super) shard: Option<Shard>,
    pub(super) record: Keep,
    /// The first release wrote none of these.
    pub(super) ceilings: Option<Ceilings>,
    pub(super) timeouts: Option<Timeouts>,
    pub(super) fingerprint: Option<Fingerprint>,
}

impl Plan {
    /// The seeds to be played, in order.
    pub(super) fn games(&self) -> impl Iterator<Item = u64> + Send + use<> {
        self.games_until(self.seeds.range().end)
    }

    /// The same, if the range had another end.
    pub(super) fn games_until(&self, end: u64) -> impl Iterator<Item = u64> + Send + use<> {
        let (first, stride) = self.first_and_stride();
        (first..end).step_by(stride as usize)
    }

    pub(super) fn ceilings(&self) -> Ceilings {
        self.ceilings.unwrap_or_else(|| self.setup.likely_ceilings())
    }

    pub(super) fn count(&self) -> u64 {
        let (first, stride) = self.first_and_stride();
        self.seeds.range().end.saturating_sub(first).div_ceil(stride)
    }

    pub(super) fn shares_a_seed_with(&self, other: &Self) -> bool {
        let (range, (first, stride)) = (other.seeds.range(), other.first_and_stride());
        let (own_first, own_stride) = self.first_and_stride();
        let skipped = first.saturating_sub(own_first).div_ceil(own_stride);
        // The remainders repeat after `stride` seeds at the latest.
        let seeds = self.games().skip(skipped as usize).take(stride as usize);
        seeds.take_while(|seed| range.contains(seed)).any(|seed| seed % stride == first % stride)
    }

    fn first_and_stride(&self) -> (u64, u64) {
        let start = self.seeds.range().start;
        let Some(Shard { index, count }) = self.shard else { return (start, 1) };
        let (index, count) = (u64::from(index), u64::from(count));
        (start.saturating_add((index + count - start % count) % count), count)
    }

    /// The first field, apart from those named, in which the other plan differs.
    pub(super) fn difference(&self, other: &Self, apart_from: &[&str]) -> Option<String> {
        let (own, other) = (json!(self), json!(other));
        let counts = |key: &str| !apart_from.contains(&key) && !FREE_FIELDS.contains(&key);
        // Either may lack an optional field.
        let keys = [&own, &other].into_iter().filter_map(Value::as_object).flat_map(|it| it.keys());
        let differing = keys.filter(|key| counts(key) && other[key] != own[key]);
        let key = differing.min_by_key(|key| *key != "engine")?;
        Some(match key.strip_suffix("_hash") {
            _ if key == "engine" => "its engine differs".to_owned(),
            Some(subject) => format!("its {subject} differs"),
            None => format!("its {key} is {}, not {}", own[key], other[key]),
        })
    }

    /// How the bot's files differ in a later plan, if both plans know them.
    pub(super) fn bot_changes(&self, later: &Self) -> Option<String> {
        self.fingerprint.as_ref()?.changes(later.fingerprint.as_ref()?)
    }

    pub(super) fn replay(&self, game_seed: u64) -> String {
        self.setup.replay(&self.bot, game_seed, self.timeouts)
    }
}

/// One share of a run's seeds, written `K/N`. It has the seeds that leave the same remainder as `K`
/// when divided by `N`, so shards may be counted from 0 or from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    index: u32,
    count: u32,
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(written: &str) -> Result<Self, String> {
        let parts = written.split_once('/');
        match parts.and_then(|(index, count)| index.parse().ok().zip(count.parse().ok())) {
            Some((index, count @ 1..)) if index <= count => Ok(Self { index, count }),
            _ => Err("write a shard as K/N, with K from 1 to N (or from 0 to N-1)".into()),
        }
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        written.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

/// Which games' recordings are kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Keep {
    /// Every game that was not won.
    #[default]
    Losses,
    /// Every game.
    All,
    /// No game.
    None,
}

impl FromStr for Keep {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        serde_json::from_value(name.into()).map_err(|_| "choose from losses, all, none".into())
    }
}
