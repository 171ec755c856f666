//! What a monster remembers and is about, in a game whose monsters are played in full.

use quaff_catalog::{MonsterKind, Race, Terrain, TrapKind};
use serde::{Deserialize, Serialize};

use super::{SmallSet, Spot, is_default};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Mind {
    /// The squares that it last stepped from, newest first.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) recent: [Spot; 4],
    /// Where it takes the hero to be.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) guess: Spot,
    /// Where a lost pet or a guard is going, or the altar that a priest stays by.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) errand: Spot,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) known_traps: SmallSet<TrapKind>,
    /// The turns until it can cast, breathe or swallow again, or until a guard loses patience.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) rest: u8,
    /// The actions that its meal will still take.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) eating: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) disguise: Option<Disguise>,
    /// How much a pet likes to carry things about.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) fetch: u8,
    /// The turn from which a pet is hungry. It is 0 for one that has not yet acted as a pet.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) fed_until: u32,
    /// The maximum HP that a starving pet has lost.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) wasted: u16,
    /// Whether it has attacked a monster in this turn.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) has_fought: bool,
    /// What a shape changer really is.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) true_form: Option<MonsterKind>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) was_born_peaceful: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) is_clone: bool,
    /// Whether the hero saw a known potion of paralysis take hold of it.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) is_known_frozen: bool,
    /// One that a scenario gave it, in place of its species'.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) race: Option<Race>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Disguise {
    /// On the ceiling, or under what lies on its square.
    Hidden,
    /// As the item on its square that is marked as mimicry.
    Object,
    Terrain(Terrain),
}
