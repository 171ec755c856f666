//! The `catalog` reply: every public table, so that no bot has to retype one.

use std::ops::Deref;

use quaff_catalog::{
    Appearance, AppearanceSpec, Content, ItemKind, ItemSpec, Magic, MagicSpec, MonsterKind, Named,
    Race, RaceSpec, Recipe, Role, RoleSpec, ShopKind, ShopSpec, Species, Spell, SpellSpec, Terrain,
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
        Self::with_terrain(content, Terrain::ALL)
    }

    /// The tables of the real NetHack.
    pub fn of_nethack() -> Self {
        let row = |&kind: &ItemKind| json!(Row { kind, row: kind.in_nethack() });
        let items = Content::NETHACK.items.iter().map(row).collect();
        let row = |&kind: &MonsterKind| json!(Row { kind, row: kind.in_nethack() });
        let monsters = Content::NETHACK.monsters.iter().map(row).collect();
        Self { items, monsters, ..Self::with_terrain(&Content::NETHACK, Terrain::IN_ANY_GAME) }
    }

    fn with_terrain(content: &Content, terrain: &[Terrain]) -> Self {
        Self {
            monsters: table(content.monsters),
            items: table(content.items),
            appearances: table(content.appearances),
            legend: table(terrain),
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Request;
    use crate::recording::state_hash;

    /// The hash is that of the tables in the first release's reply.
    #[test]
    fn the_released_rulesets_have_the_released_tables_byte_for_byte() {
        let rulesets = [Rules::Wiki, Rules::NetHack367, Rules::NetHack37];
        let tables = rulesets.map(|rules| Catalog::of(rules.content()));
        for catalog in tables.iter().chain([&Catalog::current()]) {
            assert_eq!(state_hash(&serde_json::to_vec(catalog).unwrap()), "2918036c3a6966b5");
        }
    }

    #[test]
    fn a_request_is_read_as_the_plain_variant_unless_it_names_a_game() {
        let id = Some(json!(4));
        let query = CatalogQuery { id: id.clone(), rules: None, engine: None };
        let of_rules = CatalogQuery { rules: Some(Rules::NetHack37), ..query.clone() };
        let of_engine = CatalogQuery { engine: Some("quaff".into()), ..query };
        for (frame, request) in [
            (r#"{"type":"catalog","id":4}"#, Request::Catalog { id }),
            (r#"{"type":"catalog","id":4,"rules":"nethack-3.7"}"#, Request::CatalogOf(of_rules)),
            (r#"{"type":"catalog","id":4,"engine":"quaff"}"#, Request::CatalogOf(of_engine)),
        ] {
            assert_eq!(Request::parse(frame).unwrap(), request);
            assert_eq!(serde_json::to_string(&request).unwrap(), frame);
        }
    }
}
