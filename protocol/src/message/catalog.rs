//! The `catalog` reply: every public table, so that no bot has to retype one.

use std::ops::Deref;

use quaff_catalog::{
    Appearance, AppearanceSpec, ItemKind, ItemSpec, Magic, MagicSpec, MonsterKind, Named, Race,
    RaceSpec, Recipe, Role, RoleSpec, ShopKind, ShopSpec, Species, Spell, SpellSpec, Terrain,
    TerrainSpec, TrapKind, TrapSpec,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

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

fn table<K: Named + Serialize + Deref<Target: Serialize + Sized>>() -> Value {
    K::ALL.iter().map(|kind| json!(Row { kind, row: &**kind })).collect()
}

impl Catalog {
    /// The tables of this release.
    pub fn current() -> Self {
        Self {
            monsters: table::<MonsterKind>(),
            items: table::<ItemKind>(),
            appearances: table::<Appearance>(),
            legend: table::<Terrain>(),
            traps: table::<TrapKind>(),
            roles: table::<Role>(),
            races: table::<Race>(),
            magic: table::<Magic>(),
            spells: table::<Spell>(),
            recipes: json!(Recipe::ALL),
            shops: table::<ShopKind>(),
        }
    }
}
