//! What has befallen the hero, in a game that is played in full.

use quaff_catalog::{Alignment, MonsterKind};
use serde::{Deserialize, Serialize};

use super::Spot;

/// The hero was told of most of this, and resampling keeps that part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Fortunes {
    /// For experience and discoveries. Losing a level takes none of it back.
    pub(crate) score: u32,
    /// What the hero owes the shop that has the square `shop`.
    pub(crate) debt: u32,
    pub(crate) shop: Spot,
    /// What a spell takes off AC, and the turn on which that next weakens.
    pub(crate) ward: i8,
    pub(crate) ward_until: u32,
    /// How many more blows will confuse.
    pub(crate) confusing_blows: u8,
    pub(crate) is_punished: bool,
    /// The animal that the hero keeps turning into.
    pub(crate) lycanthropy: Option<MonsterKind>,
    /// How many prayers came too soon.
    pub(crate) anger: u8,
    pub(crate) has_had_excalibur: bool,
    /// The alignment that a helm has overturned.
    pub(crate) true_alignment: Option<Alignment>,
    /// The turns that the hero has spent in a vault, without leaving it.
    pub(crate) turns_in_vault: u8,
}
