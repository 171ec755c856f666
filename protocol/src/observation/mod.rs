//! All that the hero knows at one moment.

pub(crate) mod delta;
pub(crate) mod event;
pub(crate) mod hero;
pub(crate) mod history;
pub(crate) mod item;
pub(crate) mod map;
pub(crate) mod outcome;

use quaff_catalog::{BodySlot, MonsterKind, Set, TrapKind, named};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::scenario::LevelKind;
use crate::{Action, Event, Hero, Item, Letter, Map, Outcome, Pos, Squares};

/// All that the hero knows when it is time to act.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Observation {
    /// The first turn is 1.
    pub turn: u32,
    pub depth: u8,
    pub level_kind: LevelKind,
    pub score: u32,
    pub hero: Hero,
    /// Terrain as it was last seen.
    pub map: Map,
    /// The squares now in sight.
    pub visible: Squares,
    pub traps: Vec<Trap>,
    /// Those perceived now, in order of id.
    pub monsters: Vec<Monster>,
    /// In order of slot.
    pub inventory: Vec<Item>,
    /// Floor items as they were last seen, in order of id.
    pub objects: Vec<Item>,
    /// All that the hero perceived since the last step, in order.
    pub events: Vec<Event>,
    /// Only if `start` asked for them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub legal_actions: Option<Vec<Action>>,
    pub outcome: Option<Outcome>,
}

impl Observation {
    pub fn item(&self, slot: Letter) -> Option<&Item> {
        self.inventory.iter().find(|item| item.slot == Some(slot))
    }

    pub fn wielded(&self) -> Option<&Item> {
        self.inventory.iter().find(|item| item.wielded)
    }

    pub fn worn(&self, slot: BodySlot) -> Option<&Item> {
        self.inventory.iter().find(|item| item.worn == Some(slot))
    }

    pub fn objects_at(&self, pos: Pos) -> impl Iterator<Item = &Item> {
        self.objects.iter().filter(move |item| item.pos() == Some(pos))
    }

    #[inline]
    pub fn monster_at(&self, pos: Pos) -> Option<&Monster> {
        self.monsters.iter().find(|monster| monster.pos() == pos)
    }

    pub fn trap_at(&self, pos: Pos) -> Option<&Trap> {
        self.traps.iter().find(|trap| trap.pos() == pos)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Monster {
    /// Given at first sight.
    pub id: u32,
    pub kind: MonsterKind,
    pub x: i32,
    pub y: i32,
    pub attitude: Attitude,
    pub conditions: Set<MonsterCondition>,
    /// Only where a finished game is shown with its hidden facts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hp: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_hp: Option<i32>,
}

impl Monster {
    pub fn new(id: u32, kind: MonsterKind, Pos { x, y }: Pos, attitude: Attitude) -> Self {
        Self { id, kind, x, y, attitude, conditions: Set::EMPTY, hp: None, max_hp: None }
    }

    #[inline]
    pub fn pos(&self) -> Pos {
        Pos::new(self.x, self.y)
    }

    pub fn is(&self, condition: MonsterCondition) -> bool {
        self.conditions.contains(condition)
    }
}

named! {
    pub enum Attitude as "attitude" {
        Hostile "hostile",
        Peaceful "peaceful",
        Tame "tame",
    }
}

named! {
    /// A passing state of a monster. Observations show `asleep`, `immobile`, `fleeing`, `trapped`,
    /// `invisible` and `saddled`; the others cannot be seen.
    #[non_exhaustive]
    pub enum MonsterCondition as "monster condition" {
        Asleep "asleep",
        /// Paralyzed, or in a magical sleep.
        Immobile "immobile",
        Fleeing "fleeing",
        Trapped "trapped",
        Invisible "invisible",
        Blind "blind",
        Confused "confused",
        Stunned "stunned",
        Cancelled "cancelled",
        Hasted "hasted",
        Slowed "slowed",
        Saddled "saddled",
    }
}

impl MonsterCondition {
    /// Those that end when a timer runs out.
    pub const TIMED: &[Self] = &[Self::Immobile, Self::Blind, Self::Fleeing];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Trap {
    pub kind: TrapKind,
    pub x: i32,
    pub y: i32,
}

impl Trap {
    pub fn new(kind: TrapKind, Pos { x, y }: Pos) -> Self {
        Self { kind, x, y }
    }

    #[inline]
    pub fn pos(&self) -> Pos {
        Pos::new(self.x, self.y)
    }
}
