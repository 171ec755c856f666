//! What a hero of the full game starts with, beyond the list of the role's kit.

use quaff_catalog::{
    Attribute, BodySlot, Content, Handling, ItemClass, ItemKind, KitEntry, Named, Peculiarity,
    Race, Rank, Skill,
};

use super::items::{filled, food_lot, random_kind};
use crate::rng::Stream;
use crate::state::{Hero, Item, Known, Training};

/// Each attribute changes by -2 to 4, one time in twenty.
pub(super) fn vary_attributes(hero: &mut Hero, rng: &mut Stream) {
    for &attribute in Attribute::ALL {
        if rng.one_in(20) {
            let rank = i32::from(hero.base.rank(attribute)) + rng.between(-2, 4);
            let limit = hero.race.limits.rank(attribute).into();
            hero.base.set_rank(attribute, rank.clamp(3, limit) as u8);
        }
    }
}

pub(super) fn for_race(kind: ItemKind, race: Race) -> ItemKind {
    race.substitutes.iter().find(|(usual, _)| *usual == kind).map_or(kind, |&(_, own)| own)
}

/// A random book has a spell, and it is of a school that the entry and the role allow.
pub(super) fn suits(kind: ItemKind, entry: &KitEntry, hero: &Hero) -> bool {
    kind.class != ItemClass::Spellbook
        || kind.spell.is_some_and(|spell| {
            (entry.schools.is_empty() || entry.schools.contains(&spell.school))
                && hero.role.highest_rank(spell.school) > Rank::Unskilled
        })
}

/// Adds an orc's extra food, and readies the first weapon and the first missiles.
pub(super) fn finish(content: &Content, hero: &mut Hero, rng: &mut Stream) {
    if hero.race == Race::Orc && !hero.role.has(Peculiarity::CastsWithEase) {
        for _ in 0..2 {
            let kind = for_race(random_kind(content, ItemClass::Food, rng), hero.race);
            let count = food_lot(rng);
            hero.pack.add(Item { count, known: Known::FULLY, ..filled(content, kind, rng) });
        }
    }
    let flies =
        |item: &Item| matches!(item.handling(), Some(Handling::Missile | Handling::Ammunition));
    let weapon = hero.pack.find(|item| item.kind.is_weapon() && !flies(item)).map(|it| it.0);
    let missiles = hero.pack.find(flies).map(|(slot, _)| slot);
    hero.pack.edit_all(|slot, item| {
        (item.wielded, item.quivered) = (Some(slot) == weapon, Some(slot) == missiles);
        item.proof = item.worn == Some(BodySlot::Suit) && item.kind == ItemKind::SplintMail;
    });
}

/// The role's own skills start at basic, and so do the first schools of those who cast for a living.
pub(super) fn train(hero: &mut Hero) {
    let schools: &[Skill] = match hero.role {
        role if role.has(Peculiarity::CastsWithEase) => {
            &[Skill::AttackSpells, Skill::EnchantmentSpells]
        }
        role if role.has(Peculiarity::MedicalTraining) => &[Skill::HealingSpells],
        _ => &[],
    };
    for &skill in hero.role.skills.iter().chain(schools) {
        hero.skills[skill] = Training::at(Rank::Basic);
    }
}
