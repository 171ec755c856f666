//! Scenarios: the set-up of a game, with its dice not yet rolled.

mod check;
mod crowding;
mod drawn_map;
mod expect;
mod file;
mod library;
mod lines;
mod load;
mod phrase;
mod secrets;
mod spelling;
mod values;

use std::collections::BTreeMap;
use std::sync::Arc;

use quaff_catalog::{
    Alignment, Appearance, Attribute, ItemKind, MonsterKind, Race, Rank, Role, ShopKind, Skill,
    Spell, Trait, TrapKind, named,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use drawn_map::{DrawnMap, Tile};
pub use expect::*;
pub use library::BUILT_IN;
pub use load::ScenarioError;
pub use phrase::ItemPhrase;
pub use values::{Area, Chance, OneOf, Span, Timers};

use crate::{Attitude, Condition, History, MonsterCondition, Pos, Text};

/// The number of levels in the dungeon. The Amulet lies on the last.
pub const MAX_DEPTH: u8 = 20;

named! {
    /// The name of a ruleset.
    #[non_exhaustive]
    pub enum Rules as "ruleset": Text {
        Wiki "wiki" => Text("As the NetHack wiki describes the game."),
        NetHack367 "nethack-3.6.7" => Text("As the released game behaves."),
        NetHack37 "nethack-3.7" => Text("3.6.7, with 3.7's changes to extra healing and the nurse."),
    }
}

/// The set-up of a game. It is TOML in a file, and the same structure in JSON on the wire.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Scenario {
    pub description: String,
    pub rules: Rules,
    /// The game is truncated after this many steps.
    pub max_steps: u32,
    /// The first level. Without it, that level is generated like the others.
    pub map: Option<DrawnMap>,
    pub level: LevelSetup,
    pub hero: HeroSetup,
    pub monsters: Vec<MonsterSetup>,
    pub objects: Vec<ObjectSetup>,
    pub traps: Vec<TrapSetup>,
    /// Kinds whose look is fixed. The others are shuffled among the looks that are left.
    pub appearances: BTreeMap<ItemKind, Appearance>,
    pub world: WorldSetup,
    /// Default: `amulet` without a map, and no goal with one.
    pub goal: Option<Goal>,
    /// The game is also won by being alive after this many turns. Bots are not told, so they play
    /// for the goal as they would without it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub horizon: Option<u32>,
    /// Begins mid-game. Of the other fields, only `description`, `max_steps`, `goal`, `horizon`
    /// and `expect` may then be given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<Arc<Origin>>,
    /// For `quaff test`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expect: Option<Expect>,
    /// The engine that plays it. Default: `quaff`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub engine: Option<String>,
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            description: String::new(),
            rules: Rules::Wiki,
            max_steps: 100_000,
            map: None,
            level: LevelSetup::default(),
            hero: HeroSetup::default(),
            monsters: Vec::new(),
            objects: Vec::new(),
            traps: Vec::new(),
            appearances: BTreeMap::new(),
            world: WorldSetup::default(),
            goal: None,
            horizon: None,
            from: None,
            expect: None,
            engine: None,
        }
    }
}

impl Scenario {
    /// The goal, with its default filled in.
    pub fn goal(&self) -> Option<Goal> {
        self.goal.or(self.map.is_none().then_some(Goal::Amulet))
    }

    /// The switches, with their defaults filled in.
    pub fn world(&self) -> World {
        World {
            spawning: self.world.spawning.unwrap_or(self.map.is_none()),
            regeneration: self.world.regeneration,
            bottle_occupants: self.world.bottle_occupants,
            teleport: self.world.teleport,
        }
    }

    /// The same scenario, with the defaults that depend on other fields written out.
    pub fn with_defaults_filled(&self) -> Self {
        if self.from.is_some() {
            // Its snapshot has them.
            return self.clone();
        }
        let world = WorldSetup { spawning: Some(self.world().spawning), ..self.world };
        Self { goal: self.goal(), world, ..self.clone() }
    }

    /// Every item phrase, wherever it stands.
    pub fn phrases(&self) -> impl Iterator<Item = &ItemPhrase> {
        let of_monsters = self.monsters.iter().flat_map(|monster| &monster.inventory);
        let carried = self.hero.inventory.iter().flatten().chain(of_monsters);
        let choices = carried.map(|stock| &stock.item).chain(self.objects.iter().map(|o| &o.item));
        choices.flat_map(OneOf::options)
    }
}

/// A moment of another game. Each seed redraws what the hero did not know then.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Origin {
    /// As the `snapshot` request gives it.
    pub snapshot: String,
    /// The steps that led to it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub history: Option<History>,
}

impl Origin {
    pub fn new(snapshot: String, history: Option<History>) -> Self {
        Self { snapshot, history }
    }
}

/// Facts about the first level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct LevelSetup {
    pub depth: u8,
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

named! {
    #[derive(Default)]
    #[non_exhaustive]
    pub enum LevelKind as "level kind" {
        #[default]
        Ordinary "ordinary",
        NoCeiling "no_ceiling",
        /// The Plane of Air. Its drawn floor is open air.
        Air "air",
        /// The Plane of Water. Its drawn floor is the air of the bubbles.
        Water "water",
        /// The whole level is one shop, and all that lies in it is for sale.
        Shop "shop",
        Temple "temple",
        Vault "vault",
    }
}

impl LevelKind {
    pub fn is_plane(self) -> bool {
        matches!(self, Self::Air | Self::Water)
    }

    pub fn has_ceiling(self) -> bool {
        !self.is_plane() && self != Self::NoCeiling
    }
}

/// What is null is rolled, as for a new character.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct HeroSetup {
    pub role: Role,
    pub race: Race,
    /// Default: the race's.
    pub alignment: Option<Alignment>,
    /// The square to start on, in place of the map's `@`.
    pub at: Option<Pos>,
    pub level: Span,
    pub hp: Option<Span>,
    pub max_hp: Option<Span>,
    pub attributes: AttributeSetup,
    pub luck: i8,
    pub nutrition: i32,
    /// Both the current energy and its maximum.
    pub energy: Option<Span>,
    /// Default: the role's.
    pub alignment_record: Option<i8>,
    pub prayer_timeout: u32,
    /// Default: those of the books in the role's kit.
    pub spells: Option<Vec<Spell>>,
    pub skills: BTreeMap<Skill, Rank>,
    /// A tame, saddled steed that the hero is riding.
    pub steed: Option<MonsterKind>,
    /// Whether the hero can land at will from the condition `levitating`.
    pub levitation_control: bool,
    /// What the hero is polymorphed into. `hp` and `max_hp` are then the form's.
    pub form: Option<MonsterKind>,
    pub conditions: Timers<Condition>,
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct AttributeSetup {
    pub str: Option<Span>,
    pub int: Option<Span>,
    pub wis: Option<Span>,
    pub dex: Option<Span>,
    pub con: Option<Span>,
    pub cha: Option<Span>,
}

impl AttributeSetup {
    pub fn get(&self, attribute: Attribute) -> Option<Span> {
        [self.str, self.int, self.wis, self.dex, self.con, self.cha][attribute as usize]
    }
}

/// An entry of an inventory: an item phrase, or a table that leaves something to the dice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "serde_json::Value")]
#[schemars(with = "values::PhraseOrTable")]
#[non_exhaustive]
pub struct Stock {
    pub item: OneOf<ItemPhrase>,
    /// In place of a count in the phrase.
    pub count: Option<Span>,
    pub chance: Chance,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct MonsterSetup {
    pub kind: OneOf<MonsterKind>,
    /// Without it, each takes a random free square.
    pub at: Option<Pos>,
    /// Bounds the random square.
    pub within: Option<Area>,
    #[serde(default = "Span::one")]
    pub count: Span,
    #[serde(default)]
    pub chance: Chance,
    pub level: Option<Span>,
    pub hp: Option<Span>,
    pub max_hp: Option<Span>,
    /// Default: hostile, unless the species is always peaceful.
    pub attitude: Option<Attitude>,
    /// For a tame one, 1 to 20. Default: 10.
    pub tameness: Option<u8>,
    #[serde(default)]
    pub conditions: Timers<MonsterCondition>,
    #[serde(default)]
    pub inventory: Vec<Stock>,
    /// Whether it also gets the random gear of a generated monster.
    #[serde(default)]
    pub random_gear: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ObjectSetup {
    pub item: OneOf<ItemPhrase>,
    /// Without it, a random square of dry land.
    pub at: Option<Pos>,
    /// Bounds the random square.
    pub within: Option<Area>,
    /// In place of a count in the phrase.
    pub count: Option<Span>,
    #[serde(default)]
    pub chance: Chance,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TrapSetup {
    pub kind: OneOf<TrapKind>,
    /// Without it, a random free square.
    pub at: Option<Pos>,
    /// Bounds the random square.
    pub within: Option<Area>,
    #[serde(default)]
    pub chance: Chance,
    /// Whether it shows as soon as its square is seen.
    #[serde(default)]
    pub known: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct WorldSetup {
    /// Default: on without a map, off with one.
    pub spawning: Option<bool>,
    pub regeneration: bool,
    pub bottle_occupants: bool,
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

tagged! {
    /// Reaching it wins the game.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Goal {
        /// Be alive when this many turns have passed.
        Survive { turns: u32 },
        /// Leave no hostile monster on any level visited.
        KillAll,
        ReachDepth { depth: u8 },
        MaxHp { at_least: u32 },
        /// Pick up the Amulet of Yendor.
        Amulet,
    }
}
