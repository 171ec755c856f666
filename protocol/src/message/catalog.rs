//! The `catalog` reply: every public table, so that no bot has to retype one.

use std::ops::Deref;

use quaff_catalog::{
    Appearance, AppearanceSpec, Content, ItemKind, ItemSpec, Magic, MagicSpec, MonsterKind, Race,
    RaceSpec, Recipe, Role, RoleSpec, ShopKind, ShopSpec, Species, Spell, SpellSpec, Terrain,
    TerrainSpec, TrapKind, TrapSpec,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Rules;

/// The public tables as JSON. Rust programs have them typed, in `quaff_catalog`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Catalog {
    /// Every species of monster.
    #[schemars(with = "Vec<Row<MonsterKind, Species>>")]
    pub monsters: Value,
    /// Every kind of item.
    #[schemars(with = "Vec<Row<ItemKind, ItemSpec>>")]
    pub items: Value,
    /// The looks that an unidentified item can have, such as "milky".
    #[schemars(with = "Vec<Row<Appearance, AppearanceSpec>>")]
    pub appearances: Value,
    /// The characters of `map`.
    #[schemars(with = "Vec<Row<Terrain, TerrainSpec>>")]
    pub legend: Value,
    /// Every kind of trap.
    #[schemars(with = "Vec<Row<TrapKind, TrapSpec>>")]
    pub traps: Value,
    /// The roles that a hero can have.
    #[schemars(with = "Vec<Row<Role, RoleSpec>>")]
    pub roles: Value,
    /// The races that a hero can be of.
    #[schemars(with = "Vec<Row<Race, RaceSpec>>")]
    pub races: Value,
    /// What wands and spells do.
    #[schemars(with = "Vec<Row<Magic, MagicSpec>>")]
    pub magic: Value,
    /// The spells that a hero can learn.
    #[schemars(with = "Vec<Row<Spell, SpellSpec>>")]
    pub spells: Value,
    /// What comes of dipping one potion into another.
    #[schemars(with = "Vec<Recipe>")]
    pub recipes: Value,
    /// Every kind of shop.
    #[schemars(with = "Vec<Row<ShopKind, ShopSpec>>")]
    pub shops: Value,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "{K}Row")]
struct Row<K, R> {
    kind: K,
    #[serde(flatten)]
    row: R,
}

fn table<K: Serialize + Deref<Target: Serialize + Sized>>(kinds: &[K]) -> Value {
    kinds.iter().map(|kind| json!(Row { kind, row: &**kind })).collect()
}

impl Catalog {
    /// The tables of the default ruleset.
    pub fn current() -> Self {
        Self::of(Rules::Wiki.content())
    }

    /// The tables of a game with these kinds, such as those of [`Rules::content`].
    pub fn of(content: &Content) -> Self {
        let mut catalog = Self::with_small_game_values(content);
        if content.has_nethack_values {
            let row = |&kind: &ItemKind| json!(Row { kind, row: kind.in_nethack() });
            catalog.items = content.items.iter().map(row).collect();
            let row = |&kind: &MonsterKind| json!(Row { kind, row: kind.in_nethack() });
            catalog.monsters = content.monsters.iter().map(row).collect();
        }
        catalog
    }

    /// The tables of the real NetHack.
    pub fn of_nethack() -> Self {
        Self::of(&Content::NETHACK)
    }

    fn with_small_game_values(content: &Content) -> Self {
        Self {
            monsters: table(content.monsters),
            items: table(content.items),
            appearances: table(content.appearances),
            legend: table(content.terrain),
            traps: table(content.traps),
            roles: table(content.roles),
            races: table(content.races),
            magic: table(content.magic),
            spells: table(content.spells),
            recipes: json!(Recipe::ALL),
            shops: table(content.shops),
        }
    }
}

/// Asks for the public tables of one ruleset or engine.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CatalogQuery {
    /// Any value, which the reply echoes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Value>,
    /// The ruleset whose kinds are wanted. Default: `wiki`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<Rules>,
    /// The engine whose kinds are wanted. Default: `quaff`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub engine: Option<String>,
}
