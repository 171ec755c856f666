//! Random items: their kinds, counts, beatitudes and enchantments.

use quaff_catalog::{
    Beatitude, Content, Flag, Handling, ItemClass, ItemKind, MonsterKind, Quality, Set, Tin,
};

use crate::rng::Stream;
use crate::state::{Item, Provenance};

/// In place of the hero's level, for floor items, which must be the same for every hero.
pub(crate) const ANY_HERO: u8 = 1;

pub(crate) fn random_item(content: &Content, hero_level: u8, rng: &mut Stream) -> Item {
    random_item_among(content, content.item_classes.iter().copied().collect(), hero_level, rng)
}

pub(super) fn random_item_among(
    content: &Content,
    classes: Set<ItemClass>,
    hero_level: u8,
    rng: &mut Stream,
) -> Item {
    let odds = |class: ItemClass| if classes.contains(class) { class.odds().into() } else { 0 };
    let class = rng.weighted(content.item_classes, odds).unwrap_or(ItemClass::Food);
    random_item_of(content, random_kind(content, class, rng), hero_level, rng)
}

pub(crate) fn random_kind(content: &Content, class: ItemClass, rng: &mut Stream) -> ItemKind {
    let odds =
        |kind: ItemKind| if kind.class == class { content.item(kind).odds.into() } else { 0 };
    rng.weighted(content.items, odds).unwrap_or(ItemKind::Rock)
}

/// An item of a given kind, with its count, beatitude and enchantment left to the dice.
pub(crate) fn random_item_of(
    content: &Content,
    kind: ItemKind,
    hero_level: u8,
    rng: &mut Stream,
) -> Item {
    let mut item = filled(content, kind, rng);
    if matches!(item.handling(), Some(Handling::Missile | Handling::Ammunition)) {
        item.count = rng.between(6, 11) as u32;
        item.poisoned = kind.poisonable && rng.one_in(100);
    }
    match kind.class {
        ItemClass::Potion | ItemClass::Scroll => item.beatitude = either_way(8, rng),
        ItemClass::Wand | ItemClass::Spellbook => item.beatitude = either_way(34, rng),
        _ if kind.has(Quality::VariesInBeatitude) => item.beatitude = either_way(20, rng),
        ItemClass::Weapon if rng.one_in(11) => enchant(&mut item, hero_level, rng),
        ItemClass::Weapon if rng.one_in(10) => curse(&mut item, hero_level, rng),
        ItemClass::Armor if rng.chance(9, if kind.usually_cursed { 10 } else { 110 }) => {
            curse(&mut item, hero_level, rng);
        }
        ItemClass::Armor if rng.one_in(10) => enchant(&mut item, hero_level, rng),
        ItemClass::Weapon | ItemClass::Armor => item.beatitude = either_way(20, rng),
        ItemClass::Ring if kind.enchantable && rng.one_in(5) => curse(&mut item, hero_level, rng),
        ItemClass::Ring if kind.enchantable => item.enchantment = rng.tail(3, hero_level) as i8,
        ItemClass::Ring if rng.chance(if kind.usually_cursed { 9 } else { 1 }, 10) => {
            item.beatitude = Beatitude::Cursed;
        }
        ItemClass::Food => item.count = food_lot(rng),
        _ => {}
    }
    item.known.provenance = Provenance::of_random(kind);
    item
}

/// One plain item, with the charges or the contents that its kind needs.
pub(crate) fn filled(content: &Content, kind: ItemKind, rng: &mut Stream) -> Item {
    let mut item = Item::new(kind, 1);
    if let Some([least, most]) = kind.charges {
        item.charges = rng.between(least.into(), most.into()) as u8;
    } else if kind.has(Quality::Tinned) && rng.one_in(6) {
        item.tin = Some(Tin::Spinach);
    } else if kind.has(Quality::Tinned) {
        let is_meat = |kind: &MonsterKind| {
            kind.frequency > 0 && kind.nutrition > 0 && !kind.has(Flag::NoCorpse)
        };
        item.species = rng.pick(content.monsters.iter().copied().filter(is_meat));
        item.tin = Some(Tin::Preserved);
    }
    item
}

pub(super) fn food_lot(rng: &mut Stream) -> u32 {
    1 + u32::from(rng.one_in(6))
}

/// Blessed with chance 1/`odds`, and cursed with the same.
pub(super) fn either_way(odds: i32, rng: &mut Stream) -> Beatitude {
    match rng.below(odds) {
        0 => Beatitude::Blessed,
        1 => Beatitude::Cursed,
        _ => Beatitude::Uncursed,
    }
}

fn enchant(item: &mut Item, hero_level: u8, rng: &mut Stream) {
    item.enchantment = rng.tail(3, hero_level) as i8;
    if rng.one_in(2) {
        item.beatitude = Beatitude::Blessed;
    }
}

fn curse(item: &mut Item, hero_level: u8, rng: &mut Stream) {
    (item.beatitude, item.enchantment) = (Beatitude::Cursed, -rng.tail(3, hero_level) as i8);
}
