//! A whole scenario, and its defaults.

use std::collections::BTreeMap;
use std::sync::Arc;

use quaff_catalog::{Appearance, Content, ItemKind};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    DrawnMap, Expect, Goal, HeroSetup, ItemPhrase, LevelSetup, MonsterSetup, ObjectSetup, OneOf,
    Rules, TrapSetup, World, WorldSetup,
};
use crate::History;

/// The number of levels in the dungeon. The Amulet lies on the last.
pub const MAX_DEPTH: u8 = 20;

/// The name of the engine that is the real NetHack.
pub const NETHACK_ENGINE: &str = "nethack";

/// The set-up of a game. It is TOML in a file, and the same structure in JSON on the wire.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Scenario {
    /// What it is for, in a sentence or two. It has no effect on the game.
    pub description: String,
    /// The ruleset to play by.
    pub rules: Rules,
    /// The game is truncated after this many steps.
    pub max_steps: u32,
    /// The first level. Without it, that level is generated like the others.
    pub map: Option<DrawnMap>,
    /// The depth, kind and lighting of the first level.
    pub level: LevelSetup,
    /// Who the hero is, and what the hero carries.
    pub hero: HeroSetup,
    /// Monsters to put on the first level.
    pub monsters: Vec<MonsterSetup>,
    /// Items to put on its floor.
    pub objects: Vec<ObjectSetup>,
    /// Traps to put on it.
    pub traps: Vec<TrapSetup>,
    /// Kinds whose look is fixed. The others are shuffled among the looks that are left.
    pub appearances: BTreeMap<ItemKind, Appearance>,
    /// Switches that turn off parts of the rules.
    pub world: WorldSetup,
    /// What wins the game. Default: `amulet` without a map, and no goal with one.
    pub goal: Option<Goal>,
    /// The game is also won by being alive after this many turns. Bots are not told, so they play
    /// for the goal as they would without it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub horizon: Option<u32>,
    /// Begins mid-game. Of the other fields, only `description`, `max_steps`, `goal`, `horizon`
    /// and `expect` may then be given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<Arc<Origin>>,
    /// What `quaff test` demands of a bot.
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
    /// Whether its `engine` is the real NetHack.
    pub fn is_for_nethack(&self) -> bool {
        self.engine.as_deref() == Some(NETHACK_ENGINE)
    }

    /// The kinds that it may name, which depend on its engine and its ruleset.
    pub fn content(&self) -> &'static Content {
        if self.is_for_nethack() { &Content::NETHACK } else { self.rules.content() }
    }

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
    /// The game at that moment, as the `snapshot` request gives it.
    pub snapshot: String,
    /// The steps that led to it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub history: Option<History>,
}

impl Origin {
    /// A beginning from a snapshot and, if they are known, the steps that led to it.
    pub fn new(snapshot: String, history: Option<History>) -> Self {
        Self { snapshot, history }
    }
}
