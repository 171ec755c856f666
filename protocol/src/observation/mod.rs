//! All that the hero knows at one moment.

pub(crate) mod delta;
pub(crate) mod event;
pub(crate) mod goal;
pub(crate) mod hero;
pub(crate) mod history;
pub(crate) mod item;
pub(crate) mod level_kind;
pub(crate) mod map;
pub(crate) mod outcome;

use quaff_catalog::{BodySlot, MonsterKind, Set, TrapKind, named};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::level_kind::LevelKind;
use crate::input::lenient;
use crate::{Action, Event, Hero, Item, Letter, Map, Outcome, Pos, Squares};

/// All that the hero knows when it is time to act.
///
/// One that a later release sent can still be read. A monster, trap, terrain, role or item class
/// that this release lacks becomes `Unknown`, and an item of such a kind reads as unidentified.
/// Unknown conditions, traits, spells and legal actions are left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Observation {
    /// The current turn. The first is 1.
    pub turn: u32,
    /// How deep the hero's level lies. The top one is 1.
    pub depth: u8,
    /// What sort of level it is.
    #[serde(deserialize_with = "lenient::read")]
    pub level_kind: LevelKind,
    /// The score so far.
    pub score: u32,
    /// The hero's position and state.
    pub hero: Hero,
    /// Terrain as it was last seen.
    #[serde(deserialize_with = "lenient::read")]
    pub map: Map,
    /// The squares now in sight.
    pub visible: Squares,
    /// The traps that the hero knows of on this level.
    pub traps: Vec<Trap>,
    /// The monsters that the hero perceives now, in order of id.
    pub monsters: Vec<Monster>,
    /// What the hero carries, in order of slot.
    pub inventory: Vec<Item>,
    /// Floor items as they were last seen, in order of id.
    pub objects: Vec<Item>,
    /// All that the hero perceived since the last step, in order.
    pub events: Vec<Event>,
    /// The actions that would be accepted now. They are listed only if `start` asked for them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "lenient::read")]
    pub legal_actions: Option<Vec<Action>>,
    /// How the game ended. It is null until then.
    pub outcome: Option<Outcome>,
}

impl Observation {
    /// The carried item in a slot.
    pub fn item(&self, slot: Letter) -> Option<&Item> {
        self.inventory.iter().find(|item| item.slot == Some(slot))
    }

    /// The item in the hero's hands.
    pub fn wielded(&self) -> Option<&Item> {
        self.inventory.iter().find(|item| item.wielded)
    }

    /// The item that is worn on a part of the body.
    pub fn worn(&self, slot: BodySlot) -> Option<&Item> {
        self.inventory.iter().find(|item| item.worn == Some(slot))
    }

    /// The items that were last seen on a square.
    pub fn objects_at(&self, pos: Pos) -> impl Iterator<Item = &Item> {
        self.objects.iter().filter(move |item| item.pos() == Some(pos))
    }

    /// The monster that the hero perceives on a square.
    #[inline]
    pub fn monster_at(&self, pos: Pos) -> Option<&Monster> {
        self.monsters.iter().find(|monster| monster.pos() == pos)
    }

    /// The known trap on a square.
    pub fn trap_at(&self, pos: Pos) -> Option<&Trap> {
        self.traps.iter().find(|trap| trap.pos() == pos)
    }
}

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
        Self { id, kind, x, y, attitude, conditions: Set::EMPTY, hp: None, max_hp: None }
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

/// A trap that the hero knows of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Trap {
    /// What sort of trap it is.
    #[serde(deserialize_with = "lenient::read")]
    pub kind: TrapKind,
    /// Its column.
    pub x: i32,
    /// Its row.
    pub y: i32,
}

impl Trap {
    /// A trap on a square.
    pub fn new(kind: TrapKind, Pos { x, y }: Pos) -> Self {
        Self { kind, x, y }
    }

    /// Its square.
    #[inline]
    pub fn pos(&self) -> Pos {
        Pos::new(self.x, self.y)
    }
}
