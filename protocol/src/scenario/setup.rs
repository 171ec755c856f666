//! The tables of a scenario: its level, hero, monsters, objects, traps and world.

use std::collections::BTreeMap;

use quaff_catalog::{
    Alignment, Attribute, Gender, MonsterKind, Race, Rank, Role, ShopKind, Skill, Spell, Trait,
    TrapKind,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Area, Chance, ItemPhrase, LevelKind, OneOf, RoleChoice, Span, Stock, Timers};
use crate::{Attitude, Condition, MonsterCondition, Pos};

/// Facts about the first level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct LevelSetup {
    /// How deep it lies, which decides how hard its random monsters are.
    pub depth: u8,
    /// What sort of level it is.
    pub kind: LevelKind,
    /// Whether a drawn map is lit.
    pub lit: bool,
    /// For the kind `shop`. Default: `general`.
    pub shop: Option<ShopKind>,
    /// For the kind `shop`, how many random wares it has besides the `objects`.
    pub stock: Option<Span>,
}

impl Default for LevelSetup {
    fn default() -> Self {
        Self { depth: 1, kind: LevelKind::Ordinary, lit: true, shop: None, stock: None }
    }
}

/// The hero at the start. What is null is rolled, as for a new character.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct HeroSetup {
    /// The hero's profession. With `random`, the seed picks one that fits the race and alignment.
    #[serde(serialize_with = "RoleChoice::write", deserialize_with = "RoleChoice::read")]
    #[schemars(with = "RoleChoice")]
    pub role: Role,
    /// The hero's race, which the role must allow.
    pub race: Race,
    /// Lawful, neutral or chaotic. Default: the race's if the role allows it, and else the role's.
    pub alignment: Option<Alignment>,
    /// It matters only in the real NetHack. Default: female for a Valkyrie, and otherwise male.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gender: Option<Gender>,
    /// The square to start on, in place of the map's `@`.
    pub at: Option<Pos>,
    /// The experience level.
    pub level: Span,
    /// The hit points at the start.
    pub hp: Option<Span>,
    /// The hit points when fully healed.
    pub max_hp: Option<Span>,
    /// Strength, dexterity and the other four.
    pub attributes: AttributeSetup,
    /// The hero's luck, from -10 to 10.
    pub luck: i8,
    /// How well fed the hero is. It falls by about 1 each turn.
    pub nutrition: i32,
    /// Both the current energy and its maximum.
    pub energy: Option<Span>,
    /// How well the hero stands with their god. Default: the role's.
    pub alignment_record: Option<i8>,
    /// The turns until the god has wholly forgotten the last prayer.
    pub prayer_timeout: u32,
    /// The spells that the hero knows. Default: those of the books in the role's kit.
    pub spells: Option<Vec<Spell>>,
    /// The hero's rank in each skill that is named.
    pub skills: BTreeMap<Skill, Rank>,
    /// A tame, saddled steed that the hero is riding.
    pub steed: Option<MonsterKind>,
    /// Whether the hero can land at will from the condition `levitating`.
    pub levitation_control: bool,
    /// What the hero is polymorphed into. `hp` and `max_hp` are then the form's.
    pub form: Option<MonsterKind>,
    /// The passing states that the hero starts in.
    pub conditions: Timers<Condition>,
    /// Lasting abilities, besides those of the role and race.
    pub traits: Vec<Trait>,
    /// Replaces the role's kit, and takes the slots a, b, … in order.
    pub inventory: Option<Vec<Stock>>,
}

impl Default for HeroSetup {
    fn default() -> Self {
        Self {
            role: Role::Valkyrie,
            race: Race::Human,
            at: None,
            level: Span::exactly(1),
            hp: None,
            max_hp: None,
            attributes: AttributeSetup::default(),
            luck: 0,
            nutrition: 900,
            alignment: None,
            gender: None,
            energy: None,
            alignment_record: None,
            prayer_timeout: 300,
            spells: None,
            skills: BTreeMap::new(),
            steed: None,
            levitation_control: false,
            form: None,
            conditions: Timers::default(),
            traits: Vec::new(),
            inventory: None,
        }
    }
}

/// The hero's attributes, each from 3 to 25. One that is null is rolled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct AttributeSetup {
    /// Strength.
    pub str: Option<Span>,
    /// Intelligence.
    pub int: Option<Span>,
    /// Wisdom.
    pub wis: Option<Span>,
    /// Dexterity.
    pub dex: Option<Span>,
    /// Constitution.
    pub con: Option<Span>,
    /// Charisma.
    pub cha: Option<Span>,
}

impl AttributeSetup {
    /// What is set for an attribute, if anything.
    pub fn get(&self, attribute: Attribute) -> Option<Span> {
        [self.str, self.int, self.wis, self.dex, self.con, self.cha][attribute as usize]
    }
}

/// One entry of `monsters`: a monster, or several alike.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct MonsterSetup {
    /// The species.
    pub kind: OneOf<MonsterKind>,
    /// Its square. Without it, each takes a random free square.
    pub at: Option<Pos>,
    /// The rectangle that the random square is drawn from.
    pub within: Option<Area>,
    /// How many there are.
    #[serde(default = "Span::one")]
    pub count: Span,
    /// The chance that this entry is placed at all.
    #[serde(default)]
    pub chance: Chance,
    /// Its experience level. Default: as for a generated monster.
    pub level: Option<Span>,
    /// Its hit points at the start.
    pub hp: Option<Span>,
    /// Its hit points when fully healed.
    pub max_hp: Option<Span>,
    /// How it treats the hero. Default: hostile, unless the species is always peaceful.
    pub attitude: Option<Attitude>,
    /// How loyal a tame one is, from 1 to 20. Default: 10.
    pub tameness: Option<u8>,
    /// The people that it belongs to, in place of its species'. That decides for whom its meat is
    /// cannibalism. Only the ruleset `faithful` has this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub race: Option<Race>,
    /// The passing states that it starts in.
    #[serde(default)]
    pub conditions: Timers<MonsterCondition>,
    /// What it carries.
    #[serde(default)]
    pub inventory: Vec<Stock>,
    /// Whether it also gets the random gear of a generated monster.
    #[serde(default)]
    pub random_gear: bool,
}

/// One entry of `objects`: a stack of items on the floor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ObjectSetup {
    /// What the items are.
    pub item: OneOf<ItemPhrase>,
    /// Its square. Without it, a random square of dry land.
    pub at: Option<Pos>,
    /// The rectangle that the random square is drawn from.
    pub within: Option<Area>,
    /// How many there are, in place of a count in the phrase.
    pub count: Option<Span>,
    /// The chance that this entry is placed at all.
    #[serde(default)]
    pub chance: Chance,
}

/// One entry of `traps`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TrapSetup {
    /// What sort of trap it is.
    pub kind: OneOf<TrapKind>,
    /// Its square. Without it, a random free square.
    pub at: Option<Pos>,
    /// The rectangle that the random square is drawn from.
    pub within: Option<Area>,
    /// The chance that this entry is placed at all.
    #[serde(default)]
    pub chance: Chance,
    /// Whether it shows as soon as its square is seen.
    #[serde(default)]
    pub known: bool,
}

/// Switches that turn off parts of the rules. [`World`] has them with the defaults filled in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct WorldSetup {
    /// Whether random monsters keep appearing. Default: on without a map, off with one.
    pub spawning: Option<bool>,
    /// Whether the hero and the monsters regain HP with time.
    pub regeneration: bool,
    /// Whether milky and smoky potions may hold a ghost or a djinni.
    pub bottle_occupants: bool,
    /// Whether anyone can teleport.
    pub teleport: bool,
}

impl Default for WorldSetup {
    fn default() -> Self {
        Self { spawning: None, regeneration: true, bottle_occupants: true, teleport: true }
    }
}

/// The switches that a game runs under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct World {
    /// Whether random monsters keep appearing.
    pub spawning: bool,
    /// Whether the hero and the monsters regain HP with time.
    pub regeneration: bool,
    /// Whether milky and smoky potions may hold a ghost or a djinni.
    pub bottle_occupants: bool,
    /// Whether anyone can teleport.
    pub teleport: bool,
}
