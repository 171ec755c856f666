//! Races and alignments. The rows of races are in `data/races.toml`.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{Attributes, Dice, ItemKind, Set, Trait};

include!(concat!(env!("OUT_DIR"), "/races.rs"));

/// What a hero gets from a race.
#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RaceSpec {
    /// The hero's alignment. A human may also have any other that the role allows.
    pub alignment: Alignment,
    /// The race's part of the hero's hit points.
    pub hp: Growth,
    /// The race's part of the hero's energy.
    pub energy: Growth,
    /// The highest that each attribute can rise to.
    pub limits: Attributes,
    /// The race's traits, each with the level from which the hero has it.
    pub traits: &'static [(u8, Trait)],
    /// Monsters of these races are created peaceful.
    pub liked_by: Set<Race>,
    /// Monsters of these races are created hostile.
    pub hated_by: Set<Race>,
    /// The kinds that a hero of this race knows from the start in NetHack.
    #[serde(skip)]
    pub knows: &'static [ItemKind],
    /// Kinds in a role's kit, each with the kind that NetHack gives this race in its place.
    #[serde(skip)]
    pub substitutes: &'static [(ItemKind, ItemKind)],
    /// The letter of the class of monsters whose genocide kills the hero.
    #[serde(skip)]
    pub symbol: char,
    /// The race that the hero hits more easily.
    #[serde(skip)]
    pub foe: Option<Race>,
    /// Whether the hero is not punished for cannibalism.
    #[serde(skip)]
    pub eats_own_race: bool,
    /// Whether it is murder to kill a monster of this race that is peaceful by nature.
    #[serde(skip)]
    pub protected_by_law: bool,
}

/// The part of HP or energy that a role or race gives.
#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Growth {
    /// Summed, what the hero has at level 1.
    pub start: &'static [Dice],
    /// What is gained on leaving a level below the role's cutoff.
    pub early: Dice,
    /// What is gained on leaving any later level.
    pub late: Dice,
}

named! {
    /// Which god the hero serves. Monsters of the hero's alignment may be peaceful.
    pub enum Alignment as "alignment" {
        /// The side of order.
        Lawful "lawful",
        /// The side of balance.
        Neutral "neutral",
        /// The side of disorder.
        Chaotic "chaotic",
    }
}

named! {
    /// The hero's gender. It matters only in the real NetHack.
    #[non_exhaustive]
    pub enum Gender as "gender" {
        /// A man.
        Male "male",
        /// A woman.
        Female "female",
    }
}
