//! Random items (OBJ-01 to OBJ-05).

use quaff_catalog::{Beatitude, Handling, ItemClass, ItemKind, Named};

use crate::rng::Stream;
use crate::state::Item;

pub(crate) fn random_item(rng: &mut Stream) -> Item {
    let class = rng.weighted(ItemClass::ALL, |class| class.odds().into());
    let kind = random_kind(class.unwrap_or(ItemClass::Food), rng);
    random_item_of(kind, rng)
}

pub(super) fn random_kind(class: ItemClass, rng: &mut Stream) -> ItemKind {
    let odds = |kind: ItemKind| if kind.class == class { kind.odds.into() } else { 0 };
    rng.weighted(ItemKind::ALL, odds).unwrap_or(ItemKind::Rock)
}

/// An item of a given kind, with its count, beatitude and enchantment left to the dice.
pub(crate) fn random_item_of(kind: ItemKind, rng: &mut Stream) -> Item {
    let mut item = Item::new(kind, 1);
    if matches!(item.handling(), Some(Handling::Missile | Handling::Ammunition)) {
        item.count = rng.between(6, 11) as u32;
    }
    match kind.class {
        ItemClass::Potion => item.beatitude = either_way(8, rng),
        ItemClass::Weapon if rng.one_in(11) => enchant(&mut item, rng),
        ItemClass::Weapon if rng.one_in(10) => curse(&mut item, rng),
        ItemClass::Armor if rng.chance(9, if kind.usually_cursed { 10 } else { 110 }) => {
            curse(&mut item, rng);
        }
        ItemClass::Armor if rng.one_in(10) => enchant(&mut item, rng),
        ItemClass::Weapon | ItemClass::Armor => item.beatitude = either_way(20, rng),
        ItemClass::Ring if kind.enchantable && rng.one_in(5) => curse(&mut item, rng),
        ItemClass::Ring if kind.enchantable => item.enchantment = rng.tail(3) as i8,
        ItemClass::Ring if rng.chance(if kind.usually_cursed { 9 } else { 1 }, 10) => {
            item.beatitude = Beatitude::Cursed;
        }
        ItemClass::Food => item.count = food_lot(rng),
        _ => {}
    }
    item
}

pub(super) fn food_lot(rng: &mut Stream) -> u32 {
    1 + u32::from(rng.one_in(6))
}

/// Blessed with chance 1/`odds`, and cursed with the same.
fn either_way(odds: i32, rng: &mut Stream) -> Beatitude {
    match rng.below(odds) {
        0 => Beatitude::Blessed,
        1 => Beatitude::Cursed,
        _ => Beatitude::Uncursed,
    }
}

fn enchant(item: &mut Item, rng: &mut Stream) {
    item.enchantment = rng.tail(3) as i8;
    if rng.one_in(2) {
        item.beatitude = Beatitude::Blessed;
    }
}

fn curse(item: &mut Item, rng: &mut Stream) {
    (item.beatitude, item.enchantment) = (Beatitude::Cursed, -rng.tail(3) as i8);
}
