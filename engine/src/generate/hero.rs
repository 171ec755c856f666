//! A new hero (ATT-01, TAB-04 to TAB-06), as far as the scenario leaves that to the dice.

use quaff_catalog::{Attribute, Beatitude, Handling, ItemClass, ItemKind, KitEntry, Named};
use quaff_protocol::scenario::{HeroSetup, Span};
use quaff_protocol::{Condition, Encumbrance};

use super::items::{food_lot, random_kind};
use super::staging::roll_stock;
use crate::rng::Stream;
use crate::rules::experience_for;
use crate::state::{Form, Helpless, Hero, Item, Known, Pool, Training};

const ATTRIBUTE_TOTAL: u8 = 75;

pub(crate) fn hero(setup: &HeroSetup, rng: &mut Stream) -> Hero {
    let (role, race) = (setup.role, setup.race);
    let mut hero = Hero::blank(role, race);
    (hero.luck, hero.nutrition) = (setup.luck.into(), setup.nutrition);
    hero.acquired = setup.traits.iter().copied().collect();
    roll_attributes(&mut hero, rng);
    match &setup.inventory {
        Some(stock) => roll_stock(stock, rng).into_iter().for_each(|item| carry(&mut hero, item)),
        None => {
            role.kit.iter().for_each(|entry| add_to_kit(&mut hero, entry, rng));
            strengthen_for_pack(&mut hero);
        }
    }
    for &attribute in Attribute::ALL {
        if let Some(span) = setup.attributes.get(attribute) {
            let value = rng.within(span) as u8;
            let above_percentiles = attribute == Attribute::Str && value > 18;
            hero.base.set_rank(attribute, if above_percentiles { value + 100 } else { value });
        }
    }
    hero.peak = hero.base;
    hero.own_hp = Pool::full(rng.roll_all(role.hp.start) + rng.roll_all(race.hp.start));
    hero.energy = Pool::full(rng.roll_all(role.energy.start) + rng.roll_all(race.energy.start));
    hero.update_innate_traits();
    (1..rng.within(setup.level)).for_each(|_| hero.grow(rng));
    hero.experience = experience_for(hero.level);
    (hero.starting_gold, hero.starting_experience) = (hero.gold, hero.experience);
    hero.form = setup.form.map(|kind| Form::roll(kind, hero.level, rng));
    override_hp(hero.hp_mut(), setup.hp, setup.max_hp, rng);
    for (condition, turns) in setup.conditions.iter() {
        if condition < Condition::Paralyzed {
            hero.set_timer(condition, turns);
        } else if hero.helpless.is_none_or(|other| other.turns < turns as i32) {
            hero.helpless = Some(Helpless { condition, turns: turns as i32, since: 1 });
        }
    }
    hero
}

/// Without `max_hp` the rolled maximum stands, unless `hp` is above it.
pub(super) fn override_hp(
    pool: &mut Pool,
    hp: Option<Span>,
    max_hp: Option<Span>,
    rng: &mut Stream,
) {
    if let Some(max_hp) = max_hp {
        *pool = Pool::full(rng.within(max_hp));
    }
    if let Some(hp) = hp {
        pool.now = rng.within(hp);
        pool.max = pool.max.max(pool.now);
    }
}

fn roll_attributes(hero: &mut Hero, rng: &mut Stream) {
    let (role, limits) = (hero.role, hero.race.limits);
    let mut total: u8 = Attribute::ALL.iter().map(|&attribute| hero.base.rank(attribute)).sum();
    while total < ATTRIBUTE_TOTAL {
        if let Some(attribute) = rng.weighted(Attribute::ALL, |a| role.weights[a.index()].into())
            && hero.base.rank(attribute) < limits.rank(attribute)
        {
            hero.base.set_rank(attribute, hero.base.rank(attribute) + 1);
            total += 1;
        }
    }
}

fn strengthen_for_pack(hero: &mut Hero) {
    for attribute in [Attribute::Str, Attribute::Con] {
        while hero.encumbrance() > Encumbrance::Unencumbered
            && hero.base.rank(attribute) < hero.race.limits.rank(attribute)
        {
            hero.base.set_rank(attribute, hero.base.rank(attribute) + 1);
        }
    }
}

fn add_to_kit(hero: &mut Hero, entry: &KitEntry, rng: &mut Stream) {
    let count = rng.between(entry.least.into(), entry.most.into()) as u32;
    let new = |kind, count| Item {
        enchantment: entry.enchantment,
        known: Known::FULLY,
        ..Item::new(kind, count)
    };
    match entry.kind {
        Some(kind) if !matches!(kind.class, ItemClass::Food | ItemClass::Potion) => {
            let mut item = new(kind, count);
            item.worn = kind.armor.map(|armor| armor.slot);
            let melee = matches!(item.handling(), Some(Handling::OneHanded | Handling::TwoHanded));
            item.wielded = melee && hero.pack.gear().wielded.is_none();
            carry(hero, item);
        }
        // These are made one by one, and so may end in several stacks (XH-02).
        _ => (0..count).for_each(|_| {
            let mut item = new(entry.kind.unwrap_or_else(|| random_kind(ItemClass::Food, rng)), 1);
            if item.kind.class == ItemClass::Food {
                item.count = food_lot(rng);
            } else if rng.one_in(8) {
                item.beatitude = Beatitude::Blessed;
            }
            hero.pack.add(item);
        }),
    }
}

/// Gives the item a slot of its own. The hero starts Basic in the weapons carried (CMB-03).
fn carry(hero: &mut Hero, mut item: Item) {
    if item.kind == ItemKind::GoldPiece {
        hero.gold += item.count;
        return;
    }
    if let Some(weapon) = item.kind.weapon
        && weapon.handling != Handling::Ammunition
    {
        hero.skills[weapon.skill] = Training::BASIC;
    }
    item.known.enchantment |= item.worn.is_some() && item.kind.armor.is_some();
    hero.pack.add_apart(item);
}
