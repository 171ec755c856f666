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
    #[schemars(with = "Vec<Row<MonsterKind, Species>>")]
    pub monsters: Value,
    #[schemars(with = "Vec<Row<ItemKind, ItemSpec>>")]
    pub items: Value,
    #[schemars(with = "Vec<Row<Appearance, AppearanceSpec>>")]
    pub appearances: Value,
    /// The characters of `map`.
    #[schemars(with = "Vec<Row<Terrain, TerrainSpec>>")]
    pub legend: Value,
    #[schemars(with = "Vec<Row<TrapKind, TrapSpec>>")]
    pub traps: Value,
    #[schemars(with = "Vec<Row<Role, RoleSpec>>")]
    pub roles: Value,
    #[schemars(with = "Vec<Row<Race, RaceSpec>>")]
    pub races: Value,
    /// What wands and spells do.
    #[schemars(with = "Vec<Row<Magic, MagicSpec>>")]
    pub magic: Value,
    #[schemars(with = "Vec<Row<Spell, SpellSpec>>")]
    pub spells: Value,
    #[schemars(with = "Vec<Recipe>")]
    pub recipes: Value,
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
