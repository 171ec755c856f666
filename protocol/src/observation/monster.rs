//! A monster as the hero perceives it, with its attitude and conditions.

use quaff_catalog::{MonsterKind, Race, Set, named};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Pos;
use crate::input::lenient;

/// A monster as the hero perceives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Monster {
    /// A number that is given at first sight, and stays the same.
    pub id: u32,
    /// Its species, as it looks to the hero.
    #[serde(deserialize_with = "lenient::read")]
    pub kind: MonsterKind,
    /// Its column.
    pub x: i32,
    /// Its row.
    pub y: i32,
    /// Whether it will attack the hero.
    #[serde(deserialize_with = "lenient::read")]
    pub attitude: Attitude,
    /// Those of its conditions that can be seen.
    pub conditions: Set<MonsterCondition>,
    /// The people that it belongs to, if a scenario has given it one of its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub race: Option<Race>,
    /// Its hit points. They are given only where a finished game is shown with its hidden facts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hp: Option<i32>,
    /// Its hit points when fully healed. They are given only with `hp`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_hp: Option<i32>,
}

impl Monster {
    /// A monster with no conditions.
    pub fn new(id: u32, kind: MonsterKind, Pos { x, y }: Pos, attitude: Attitude) -> Self {
        Self {
            id,
            kind,
            x,
            y,
            attitude,
            conditions: Set::EMPTY,
            race: None,
            hp: None,
            max_hp: None,
        }
    }

    /// Its square.
    #[inline]
    pub fn pos(&self) -> Pos {
        Pos::new(self.x, self.y)
    }

    /// Whether it is seen to have a condition.
    pub fn is(&self, condition: MonsterCondition) -> bool {
        self.conditions.contains(condition)
    }
}

named! {
    /// How a monster treats the hero.
    pub enum Attitude as "attitude" {
        /// It attacks the hero.
        Hostile "hostile",
        /// It leaves the hero alone unless it is angered.
        Peaceful "peaceful",
        /// It is the hero's pet.
        Tame "tame",
    }
}

unknown_is!(Attitude::Hostile);

named! {
    /// A passing state of a monster. Observations show `asleep`, `immobile`, `fleeing`, `trapped`,
    /// `invisible` and `saddled`; the others cannot be seen.
    #[non_exhaustive]
    pub enum MonsterCondition as "monster condition" {
        /// It sleeps until something wakes it.
        Asleep "asleep",
        /// Paralyzed, or in a magical sleep.
        Immobile "immobile",
        /// It is running from the hero.
        Fleeing "fleeing",
        /// It is stuck in a trap.
        Trapped "trapped",
        /// It is seen only by those who see invisible.
        Invisible "invisible",
        /// It cannot see.
        Blind "blind",
        /// It moves at random now and then.
        Confused "confused",
        /// It is reeling from a blow or a potion.
        Stunned "stunned",
        /// It has lost its magical powers.
        Cancelled "cancelled",
        /// It is faster than its species.
        Hasted "hasted",
        /// It is slower than its species.
        Slowed "slowed",
        /// It wears a saddle.
        Saddled "saddled",
    }
}

impl MonsterCondition {
    /// Those that end when a timer runs out.
    pub const TIMED: &[Self] = &[Self::Immobile, Self::Blind, Self::Fleeing];
}
