//! An observation as arrays of numbers, kept up to date by its deltas.

use pyo3::prelude::*;
use quaff_catalog::{
    Alignment, Appearance, Beatitude, BodySlot, ItemClass, ItemKind, MonsterKind, Race, Role,
    ShopKind, Spell, Terrain, Trait, TrapKind,
};
use quaff_protocol::scenario::LevelKind;
use quaff_protocol::{
    Attitude, Condition, Delta, Encumbrance, Hunger, Item, Monster, MonsterCondition, Observation,
    Pos,
};
use serde_json::json;

use super::actions::place_of;
use super::numbering::Numbered;

pub(super) const HEIGHT: usize = quaff_protocol::HEIGHT as usize;
pub(super) const WIDTH: usize = quaff_protocol::WIDTH as usize;
/// How many monsters, and how many objects, have a row.
pub(super) const NEAREST: usize = 32;

/// Defines the names of a row's columns and the function that fills them, from one list.
macro_rules! columns {
    ($names:ident, fn $row:ident($of:ident: $type:ty) -> $number:ty { $($name:literal: $value:expr,)* }) => {
        const $names: &[&str] = &[$($name),*];

        fn $row($of: $type) -> [$number; $names.len()] {
            [$(i64::from($value).clamp(<$number>::MIN.into(), <$number>::MAX.into()) as $number),*]
        }
    };
}

/// 0 stands for nothing, or for what is not known.
fn code<T: Numbered>(value: impl Into<Option<T>>) -> u16 {
    value.into().and_then(T::number).map_or(0, |number| number as u16 + 1)
}

/// Terrain that has no number is shown as unexplored.
fn terrain_code(terrain: Terrain) -> u8 {
    terrain.number().unwrap_or(0) as u8
}

columns!(HERO, fn hero_row(view: &Observation) -> i32 {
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
    "role": code::<Role>(view.hero.role),
    "race": code::<Race>(view.hero.race),
    "alignment": code::<Alignment>(view.hero.alignment),
    "hunger": code::<Hunger>(view.hero.hunger),
    "encumbrance": code::<Encumbrance>(view.hero.encumbrance),
    "form": code::<MonsterKind>(view.hero.form),
    "steed": code::<MonsterKind>(view.hero.steed),
    "shop": code::<ShopKind>(view.hero.shop),
    "level_kind": code::<LevelKind>(view.level_kind),
    "reaches_floor": view.hero.reaches_floor,
    "on_engraving": view.hero.engraving.is_some(),
});

columns!(MONSTER, fn monster_row(monster: &Monster) -> i16 {
    "kind": code::<MonsterKind>(monster.kind),
    "x": monster.x,
    "y": monster.y,
    "attitude": code::<Attitude>(monster.attitude),
    "conditions": monster.conditions.iter().filter_map(Numbered::number).map(|bit| 1 << bit).sum::<u32>(),
});

columns!(ITEM, fn item_row(item: &Item) -> i16 {
    "class": code::<ItemClass>(item.class),
    "kind": code::<ItemKind>(item.kind),
    "appearance": code::<Appearance>(item.appearance),
    "count": item.count,
    "beatitude": code::<Beatitude>(item.beatitude),
    "enchantment": item.enchantment.unwrap_or(0),
    "knows_enchantment": item.enchantment.is_some(),
    "charges": item.charges.map_or(-1, i16::from),
    "diluted": item.diluted,
    "species": code::<MonsterKind>(item.species),
    "price": item.price.unwrap_or(0),
    "worn": code::<BodySlot>(item.worn),
    "wielded": item.wielded,
    "x": item.x.unwrap_or(0),
    "y": item.y.unwrap_or(0),
});

const CONDITIONS_AT: usize = HERO.len();
const TRAITS_AT: usize = CONDITIONS_AT + Condition::LISTED.len();
const SPELLS_AT: usize = TRAITS_AT + Trait::LISTED.len();
pub(super) const HERO_COLUMNS: usize = SPELLS_AT + Spell::LISTED.len();
pub(super) const MONSTER_COLUMNS: usize = MONSTER.len();
pub(super) const ITEM_COLUMNS: usize = ITEM.len();

#[derive(Clone)]
pub(super) struct Arrays {
    pub(super) map: [[u8; WIDTH]; HEIGHT],
    pub(super) hero: [i32; HERO_COLUMNS],
    pub(super) monsters: [[i16; MONSTER_COLUMNS]; NEAREST],
    pub(super) objects: [[i16; ITEM_COLUMNS]; NEAREST],
    pub(super) inventory: Vec<[i16; ITEM_COLUMNS]>,
    /// For sorting without an allocation: distances, each with its place in a list.
    order: Vec<(i32, u32)>,
}

impl Arrays {
    pub(super) fn new(view: &Observation, slots: usize) -> Self {
        let mut arrays = Self {
            map: [[0; WIDTH]; HEIGHT],
            hero: [0; HERO_COLUMNS],
            monsters: [[0; MONSTER_COLUMNS]; NEAREST],
            objects: [[0; ITEM_COLUMNS]; NEAREST],
            inventory: vec![[0; ITEM_COLUMNS]; slots],
            order: Vec::new(),
        };
        arrays.fill_map(view);
        arrays.fill_hero(view);
        arrays.fill_monsters(view);
        arrays.fill_objects(view);
        arrays.fill_inventory(view);
        arrays
    }

    /// `view` is the observation that `delta` led to.
    pub(super) fn update(&mut self, view: &Observation, delta: &Delta<'_>) {
        if delta.traps.is_some() {
            self.fill_map(view);
        } else if !delta.map.is_empty() {
            for run in delta.map.iter() {
                let squares = &mut self.map[run.start.y as usize][run.start.x as usize..];
                for (square, terrain) in squares.iter_mut().zip(run.terrain.iter()) {
                    *square = terrain_code(*terrain);
                }
            }
            self.mark_traps(view);
        }
        self.fill_hero(view);
        let has_moved = delta.hero.x.is_some() || delta.hero.y.is_some();
        if has_moved || delta.monsters.is_some() {
            self.fill_monsters(view);
        }
        if has_moved || delta.objects.is_some() {
            self.fill_objects(view);
        }
        if delta.inventory.is_some() {
            self.fill_inventory(view);
        }
    }

    fn fill_map(&mut self, view: &Observation) {
        for (y, row) in (0..).zip(&mut self.map) {
            *row = view.map.row(y).map(terrain_code);
        }
        self.mark_traps(view);
    }

    fn mark_traps(&mut self, view: &Observation) {
        for trap in view.traps.iter().filter(|trap| trap.pos().on_map()) {
            if let Some(number) = trap.kind.number() {
                self.map[trap.y as usize][trap.x as usize] = (Terrain::LISTED.len() + number) as u8;
            }
        }
    }

    fn fill_hero(&mut self, view: &Observation) {
        let (hero, row) = (&view.hero, &mut self.hero);
        row[..CONDITIONS_AT].copy_from_slice(&hero_row(view));
        row[CONDITIONS_AT..].fill(0);
        for number in hero.conditions.iter().filter_map(Numbered::number) {
            row[CONDITIONS_AT + number] = 1;
        }
        for number in hero.traits.iter().filter_map(Numbered::number) {
            row[TRAITS_AT + number] = 1;
        }
        for (spell, chance) in hero.spells.iter() {
            if let Some(number) = spell.number() {
                row[SPELLS_AT + number] = chance.into();
            }
        }
    }

    fn fill_monsters(&mut self, view: &Observation) {
        sort_by_distance(view, view.monsters.iter().map(Monster::pos), &mut self.order);
        fill(&mut self.monsters, &self.order, |place| monster_row(&view.monsters[place]));
    }

    fn fill_objects(&mut self, view: &Observation) {
        let squares = view.objects.iter().map(|item| item.pos().unwrap_or(view.hero.pos()));
        sort_by_distance(view, squares, &mut self.order);
        fill(&mut self.objects, &self.order, |place| item_row(&view.objects[place]));
    }

    fn fill_inventory(&mut self, view: &Observation) {
        self.inventory.fill([0; ITEM_COLUMNS]);
        for item in &view.inventory {
            if let Some(row) = item.slot.and_then(|slot| self.inventory.get_mut(place_of(slot))) {
                *row = item_row(item);
            }
        }
    }
}

fn sort_by_distance(
    view: &Observation,
    squares: impl Iterator<Item = Pos>,
    order: &mut Vec<(i32, u32)>,
) {
    order.clear();
    order.extend(squares.map(|pos| pos.distance(view.hero.pos())).zip(0..));
    order.sort_unstable();
}

fn fill<const N: usize>(
    rows: &mut [[i16; N]],
    order: &[(i32, u32)],
    row: impl Fn(usize) -> [i16; N],
) {
    let (used, rest) = rows.split_at_mut(order.len().min(NEAREST));
    used.iter_mut().zip(order).for_each(|(used, &(_, place))| *used = row(place as usize));
    // The rows that were in use come first, and none of them is all zeros.
    rest.iter_mut().take_while(|stale| **stale != [0; N]).for_each(|stale| *stale = [0; N]);
}

fn names<T: Numbered>() -> impl Iterator<Item = &'static str> {
    T::LISTED.iter().map(|value| value.id())
}

fn codes<T: Numbered>() -> Vec<Option<&'static str>> {
    [None].into_iter().chain(names::<T>().map(Some)).collect()
}

/// The names of the columns, and of the codes in them.
#[pyfunction]
pub(crate) fn layout() -> String {
    let hero: Vec<_> = (HERO.iter().map(|&name| name.to_owned()))
        .chain(names::<Condition>().map(|name| format!("is_{name}")))
        .chain(names::<Trait>().map(|name| format!("has_{name}")))
        .chain(names::<Spell>().map(|name| format!("casts_{name}")))
        .collect();
    let layout = json!({
        "nearest": NEAREST,
        "map_shape": [HEIGHT, WIDTH],
        "hero": hero,
        "monster": MONSTER,
        "item": ITEM,
        "codes": {
            "map": names::<Terrain>().chain(names::<TrapKind>()).collect::<Vec<_>>(),
            "monster_condition": names::<MonsterCondition>().collect::<Vec<_>>(),
            "monster": codes::<MonsterKind>(),
            "attitude": codes::<Attitude>(),
            "item": codes::<ItemKind>(),
            "class": codes::<ItemClass>(),
            "appearance": codes::<Appearance>(),
            "beatitude": codes::<Beatitude>(),
            "worn": codes::<BodySlot>(),
            "role": codes::<Role>(),
            "race": codes::<Race>(),
            "alignment": codes::<Alignment>(),
            "hunger": codes::<Hunger>(),
            "encumbrance": codes::<Encumbrance>(),
            "shop": codes::<ShopKind>(),
            "level_kind": codes::<LevelKind>(),
        },
    });
    layout.to_string()
}
