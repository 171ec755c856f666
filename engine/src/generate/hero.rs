//! A new hero, as far as the scenario leaves that to the dice.

use quaff_catalog::{
    Attribute, Beatitude, Content, Handling, ItemClass, ItemKind, KitEntry, Magic, Named, Potion,
    Quality, Rank, Role, Trait,
};
use quaff_protocol::scenario::HeroSetup;
use quaff_protocol::{Condition, Encumbrance};

use super::items::{filled, food_lot, random_kind};
use super::kit;
use super::staging::{override_hp, roll_stock};
use crate::rng::Stream;
use crate::ruleset::Ruleset;
use crate::state::{Form, Helpless, Hero, Item, Known, Pool, Training, experience_for};

const ATTRIBUTE_TOTAL: u8 = 75;

pub(crate) fn hero(setup: &HeroSetup, rules: &Ruleset, rng: &mut Stream) -> Hero {
    let (role, race) = (setup.role, setup.race);
    let mut hero = Hero::blank(role, race);
    (hero.luck, hero.nutrition) = (setup.luck.into(), setup.nutrition);
    hero.acquired = setup.traits.iter().copied().collect();
    hero.faith.alignment = setup.alignment_or_default();
    hero.faith.record = setup.alignment_record.unwrap_or(role.alignment_record).into();
    (hero.faith.timeout, hero.levitation_control) =
        (setup.prayer_timeout as i32, setup.levitation_control);
    roll_attributes(&mut hero, rng);
    if rules.hero.is_full() {
        kit::vary_attributes(&mut hero, rng);
    }
    match &setup.inventory {
        Some(stock) => roll_stock(stock, rng).into_iter().for_each(|item| carry(&mut hero, item)),
        None => {
            pack_kit(rules, &mut hero, rng);
            strengthen_for_pack(&mut hero);
        }
    }
    educate(&mut hero, setup, rules);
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
    hero.energy = setup.energy.map_or(hero.energy, |span| Pool::full(rng.within(span)));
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

/// The hero has read the books of the kit, and is Basic in the schools of the role's own.
fn educate(hero: &mut Hero, setup: &HeroSetup, rules: &Ruleset) {
    let of_role = kit_of(hero.role, rules).iter().filter_map(|entry| entry.kind?.spell);
    if rules.hero.is_full() {
        kit::train(hero);
    } else {
        of_role.clone().for_each(|spell| hero.skills[spell.school] = Training::at(Rank::Basic));
    }
    let of_kit = hero.pack.iter().filter_map(|(_, item)| item.kind.spell);
    hero.spells = match (&setup.spells, &setup.inventory) {
        (Some(spells), _) => spells.iter().copied().collect(),
        (None, Some(_)) => of_role.collect(),
        (None, None) => of_kit.collect(),
    };
    setup.skills.iter().for_each(|(&skill, &rank)| hero.skills[skill] = Training::at(rank));
}

fn kit_of(role: Role, rules: &Ruleset) -> &'static [KitEntry] {
    if rules.hero.is_full() { role.in_nethack().kit } else { role.row().kit }
}

fn pack_kit(rules: &Ruleset, hero: &mut Hero, rng: &mut Stream) {
    // Whether the last entry was given, and whether it or any of its alternatives was.
    let (mut given, mut is_settled) = (false, false);
    for entry in kit_of(hero.role, rules) {
        if !entry.with_previous {
            let is_needless =
                entry.fallback && if rules.hero.is_full() { is_settled } else { given };
            given = !is_needless && rng.one_in(entry.one_in.into());
            is_settled = given || is_needless;
        }
        if given {
            add_to_kit(rules, hero, entry, rng);
        }
    }
    if rules.hero.is_full() {
        kit::finish(rules.content, hero, rng);
    }
}

fn add_to_kit(rules: &Ruleset, hero: &mut Hero, entry: &KitEntry, rng: &mut Stream) {
    let content = rules.content;
    let count = rng.between(entry.least.into(), entry.most.into()) as u32;
    let class = entry.class.or(entry.kind.map(|kind| kind.class)).unwrap_or(ItemClass::Food);
    // These are made one by one, and so may end in several stacks.
    let singly = entry.kind.is_none_or(|kind| kind.has(Quality::GivenInLots))
        || matches!(class, ItemClass::Food | ItemClass::Potion | ItemClass::Scroll);
    for _ in 0..if singly { count } else { 1 } {
        let mut kind = entry.kind.unwrap_or_else(|| kit_kind(content, (class, entry), hero, rng));
        if rules.hero.is_full() {
            kind = kit::for_race(kind, hero.race);
        }
        let mut item = Item {
            enchantment: entry.enchantment,
            known: Known::FULLY,
            ..filled(content, kind, rng)
        };
        match class {
            _ if !singly => item.count = count,
            ItemClass::Food | ItemClass::Gem => item.count = food_lot(rng),
            ItemClass::Potion | ItemClass::Scroll if rng.one_in(8) => {
                item.beatitude = Beatitude::Blessed
            }
            ItemClass::Ring if kind.enchantable => item.enchantment = rng.tail(3, hero.level) as i8,
            _ => {}
        }
        if entry.blessed {
            item.beatitude = Beatitude::Blessed;
        }
        item.worn = kind.armor.map(|armor| armor.slot);
        let melee = matches!(item.handling(), Some(Handling::OneHanded | Handling::TwoHanded));
        item.wielded = melee && hero.pack.gear().wielded.is_none();
        if singly {
            hero.pack.add(item);
        } else {
            carry(hero, item);
        }
    }
}

/// A random kind, but no hard spell, no second copy of a ring or book, and not both a source of
/// polymorph and control over it.
fn kit_kind(
    content: &Content,
    (class, entry): (ItemClass, &KitEntry),
    hero: &Hero,
    rng: &mut Stream,
) -> ItemKind {
    let carries =
        |test: &dyn Fn(ItemKind) -> bool| hero.pack.iter().any(|(_, item)| test(item.kind));
    let controls = |kind: ItemKind| kind.grants == Some(Trait::PolymorphControl);
    let polymorphs = |kind: ItemKind| {
        kind.magic == Some(Magic::Polymorph)
            || kind.potion == Some(Potion::Polymorph)
            || kind.grants == Some(Trait::Polymorphing)
    };
    loop {
        let kind = random_kind(content, class, rng);
        let ruled_out = kind.has(Quality::NeverInKits)
            || (controls(kind) && carries(&polymorphs))
            || (polymorphs(kind) && carries(&controls))
            || kind.spell.is_some_and(|spell| spell.level > 3)
            || (content.has_nethack_values && !kit::suits(kind, entry, hero))
            || (!kind.stacks && carries(&|other| other == kind));
        if !ruled_out {
            return kind;
        }
    }
}

/// Gives the item a slot of its own. The hero starts Basic in the weapons carried.
fn carry(hero: &mut Hero, mut item: Item) {
    if item.kind.class == ItemClass::Gold {
        hero.gold += item.count;
        return;
    }
    if let Some(weapon) = item.kind.weapon
        && weapon.handling != Handling::Ammunition
    {
        hero.skills[weapon.skill] = Training::at(Rank::Basic);
    }
    item.known.details |= item.worn.is_some() && item.kind.armor.is_some();
    hero.pack.add_apart(item);
}
