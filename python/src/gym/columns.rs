//! The columns of the arrays: their names, and what goes in them.

use pyo3::prelude::*;
use quaff_protocol::{Item, Monster, Observation, Presence};
use serde_json::{Map, Value, json};

use super::numbering::{Numbering, Version};
use crate::error::Result;

pub(super) const HEIGHT: usize = quaff_protocol::HEIGHT as usize;
pub(super) const WIDTH: usize = quaff_protocol::WIDTH as usize;
/// How many monsters, objects and presences have a row.
pub(super) const NEAREST: usize = 32;
/// From v1 on, `hero` ends in spare columns, so that a new trait does not change its shape.
const ROOMY_HERO: usize = 256;

/// Defines the names of a row's columns and the function that fills them, from one list.
macro_rules! columns {
    (
        $names:ident, fn $row:ident($codes:ident, $of:ident: $type:ty) -> $number:ty {
            $($name:literal: $value:expr,)*
        }
    ) => {
        pub(super) const $names: &[&str] = &[$($name),*];

        pub(super) fn $row($codes: &Numbering, $of: $type) -> [$number; $names.len()] {
            [$(i64::from($value).clamp(<$number>::MIN.into(), <$number>::MAX.into()) as $number),*]
        }
    };
}

columns!(HERO, fn hero_row(codes, view: &Observation) -> i32 {
    "x": view.hero.x,
    "y": view.hero.y,
    "hp": view.hero.hp,
    "max_hp": view.hero.max_hp,
    "ac": view.hero.ac,
    "level": view.hero.level,
    "experience": view.hero.experience,
    "energy": view.hero.energy,
    "max_energy": view.hero.max_energy,
    "gold": view.hero.gold,
    "turn": view.turn,
    "depth": view.depth,
    "score": view.score,
    "str": view.hero.attributes.str,
    "str_percent": view.hero.attributes.str_percent,
    "dex": view.hero.attributes.dex,
    "con": view.hero.attributes.con,
    "int": view.hero.attributes.int,
    "wis": view.hero.attributes.wis,
    "cha": view.hero.attributes.cha,
    "role": codes.role.code(view.hero.role),
    "race": codes.race.code(view.hero.race),
    "alignment": codes.alignment.code(view.hero.alignment),
    "hunger": codes.hunger.code(view.hero.hunger),
    "encumbrance": codes.encumbrance.code(view.hero.encumbrance),
    "form": codes.monster.code(view.hero.form),
    "steed": codes.monster.code(view.hero.steed),
    "shop": codes.shop.code(view.hero.shop),
    "level_kind": codes.level_kind.code(view.level_kind),
    "reaches_floor": view.hero.reaches_floor,
    "on_engraving": view.hero.engraving.is_some(),
});

columns!(MONSTER, fn monster_row(codes, monster: &Monster) -> i16 {
    "kind": codes.monster.code(monster.kind),
    "x": monster.x,
    "y": monster.y,
    "attitude": codes.attitude.code(monster.attitude),
    "conditions": condition_bits(codes, monster),
});

columns!(ITEM, fn item_row(codes, item: &Item) -> i16 {
    "class": codes.class.code(item.class),
    "kind": codes.item.code(item.kind),
    "appearance": codes.appearance.code(item.appearance),
    "count": item.count,
    "beatitude": codes.beatitude.code(item.beatitude),
    "enchantment": item.enchantment.unwrap_or(0),
    "knows_enchantment": item.enchantment.is_some(),
    "charges": item.charges.map_or(-1, i16::from),
    "diluted": item.diluted,
    "species": codes.monster.code(item.species),
    "price": item.price.unwrap_or(0),
    "worn": codes.worn.code(item.worn),
    "wielded": item.wielded,
    "x": item.x.unwrap_or(0),
    "y": item.y.unwrap_or(0),
});

// These follow the columns of `ITEM`, from v1 on.
columns!(ITEM_DETAILS, fn item_details(codes, item: &Item) -> i16 {
    "partly_eaten": item.partly_eaten,
    "poisoned": item.poisoned,
    "lit": item.lit,
    "erosion": item.erosion,
    "tin": codes.tin.code(item.tin),
    "unpaid": item.unpaid,
    "quivered": item.quivered,
    "artifact": codes.artifact.code(item.artifact),
});

const PRESENCE_KINDS: [&str; 7] =
    ["unseen", "warning_0", "warning_1", "warning_2", "warning_3", "warning_4", "warning_5"];

columns!(PRESENCE, fn presence_row(_codes, presence: &Presence) -> i16 {
    "kind": presence.warning.map_or(1, |level| 2 + level.min(5)),
    "x": presence.x,
    "y": presence.y,
});

fn condition_bits(codes: &Numbering, monster: &Monster) -> u32 {
    let bits = monster.conditions.iter().filter_map(|it| codes.monster_condition.place(it));
    bits.map(|bit| 1 << bit).sum()
}

/// How many columns the arrays have that differ between versions.
#[derive(Clone, Copy)]
pub(super) struct Widths {
    pub(super) hero: usize,
    pub(super) item: usize,
    /// 0 if there is no such array.
    pub(super) presence: usize,
}

impl Widths {
    pub(super) fn of(codes: &Numbering) -> Self {
        match codes.version {
            Version::V0 => {
                Self { hero: HERO.len() + codes.lists["hero"].len(), item: ITEM.len(), presence: 0 }
            }
            Version::V1 => Self {
                hero: ROOMY_HERO,
                item: ITEM.len() + ITEM_DETAILS.len(),
                presence: PRESENCE.len(),
            },
        }
    }
}

/// The names of a version's columns, and of the codes in them.
#[pyfunction]
pub(crate) fn layout(version: usize) -> Result<String> {
    let numbering = Numbering::of(version)?;
    let (lists, widths) = (&numbering.lists, Widths::of(numbering));
    let after_nothing = |names: Vec<&str>| {
        [Value::Null].into_iter().chain(names.into_iter().map(Value::from)).collect()
    };
    let names = |list: &str| Vec::from_iter(lists[list].iter().map(String::as_str));
    let mut codes = Map::new();
    for list in lists.keys() {
        match list.as_str() {
            "hero" | "spell" | "skill" => None,
            "map" | "monster_condition" => codes.insert(list.clone(), names(list).into()),
            _ => codes.insert(list.clone(), after_nothing(names(list))),
        };
    }
    if widths.presence > 0 {
        codes.insert("presence".into(), after_nothing(PRESENCE_KINDS.into()));
    }
    let (hero, item) = ([HERO, &names("hero")].concat(), [ITEM, ITEM_DETAILS].concat());
    let layout = json!({
        "nearest": NEAREST,
        "map_shape": [HEIGHT, WIDTH],
        "highest_map_code": match numbering.version {
            Version::V0 => lists["map"].len() - 1,
            Version::V1 => u8::MAX.into(),
        },
        "hero_width": widths.hero,
        "hero": hero,
        "monster": MONSTER,
        "item": item[..widths.item],
        "presence": PRESENCE[..widths.presence],
        "codes": codes,
    });
    Ok(layout.to_string())
}
