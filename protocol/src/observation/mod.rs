//! All that the hero knows at one moment.

pub(crate) mod branch;
pub(crate) mod delta;
pub(crate) mod event;
pub(crate) mod goal;
pub(crate) mod hero;
pub(crate) mod history;
pub(crate) mod item;
pub(crate) mod level_kind;
pub(crate) mod map;
pub(crate) mod monster;
pub(crate) mod outcome;
pub(crate) mod presence;

use quaff_catalog::{BodySlot, Skill, TrapKind};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::branch::Branch;
use self::level_kind::LevelKind;
use self::presence::Presence;
use crate::input::lenient;
use crate::{Action, Event, Hero, Item, Letter, Map, Monster, Outcome, Pos, Squares};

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
    /// The part of the dungeon that it is in. A game without branches leaves this out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "lenient::read")]
    pub branch: Option<Branch>,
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
    /// Monsters that the hero cannot make out. The small game leaves this out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub presences: Option<Vec<Presence>>,
    /// The skills that `enhance` can raise now. The small game leaves this out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "lenient::read")]
    pub can_enhance: Option<Vec<Skill>>,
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
