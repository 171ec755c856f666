//! Sets the hero up.

use quaff_catalog::{Attribute, ItemKind, MonsterKind, Named, Rank, Skill, Spell, Trait};
use quaff_protocol::{Condition, Pos};

use crate::nle::hero::{INVOKED, LENT, OWN, TIMER, TIMERS, TRAITS, field, hp_field, property};
use crate::nle::kinds::{SKILLS, number_in, species_number, type_number};
use crate::nle::library::game;
use crate::nle::spells::SLOTS;
use crate::nle::turns::HELPLESS;

pub(crate) fn place(pos: Pos) {
    (game().u_on_newpos)(pos.x + 1, pos.y);
}

/// The game rolls the HP and the energy of each level.
pub(crate) fn raise_to_level(level: u32) {
    (1..level).for_each(|_| (game().pluslvl)(0));
}

/// Those of the present form.
pub(crate) fn set_health(hp: i32, max_hp: i32) {
    game().u.set(hp_field(), [hp, max_hp]);
}

pub(crate) fn set_energy(energy: i32) {
    game().u.set(field::ENERGY, [energy; 2]);
}

/// From 3 to 25.
pub(crate) fn set_attribute(attribute: Attribute, value: u8) {
    // The strengths 18/01 to 18/** come between 18 and 19.
    let value = if attribute == Attribute::Str && value > 18 { value + 100 } else { value };
    for first in [field::ATTRIBUTES, field::PEAK_ATTRIBUTES] {
        game().u.set(first + attribute.index(), value);
    }
}

/// The moon may have given some already.
pub(crate) fn add_luck(luck: i8) {
    game().u.set(field::LUCK, (game().u.get::<i8>(field::LUCK) + luck).clamp(-10, 10));
}

pub(crate) fn set_nutrition(nutrition: i32) {
    game().u.set(field::NUTRITION, nutrition);
}

pub(crate) fn set_alignment_record(record: i8) {
    game().u.set(field::ALIGNMENT_RECORD, i32::from(record));
}

pub(crate) fn set_prayer_timeout(turns: u32) {
    game().u.set(field::PRAYER_TIMEOUT, turns);
}

pub(crate) fn set_skill(skill: Skill, rank: Rank) {
    let entry = game().u.plus(field::SKILLS + 4 * number_in(&SKILLS, skill) as usize);
    // 0 is for a skill that the role cannot learn. The highest rank that it can reach comes next.
    let rank = rank.index() as u8 + 1;
    entry.set(0, [rank, entry.get::<u8>(1).max(rank)]);
}

pub(crate) fn set_spells(spells: &[Spell]) {
    const TURNS_REMEMBERED: i32 = 20_000;
    game().spl_book.set(0, [0_u64; SLOTS]);
    let known = Spell::IN_ANY_GAME.iter().filter(|spell| spells.contains(spell));
    let books = known.filter_map(|spell| {
        Some((ItemKind::parse(&format!("spellbook of {}", spell.name)).ok()?, spell.level))
    });
    for (slot, (book, level)) in books.enumerate() {
        let entry = game().spl_book.plus(8 * slot);
        entry.set(0, [type_number(book) as i16, level.into()]);
        entry.set(4, TURNS_REMEMBERED);
    }
}

pub(crate) fn polymorph(form: MonsterKind) {
    (game().polymon)(species_number(form) as i32);
}

/// Whether a trait can be had without the item that lends it.
pub(crate) fn can_give(wanted: Trait) -> bool {
    TRAITS.iter().any(|(it, _)| *it == wanted)
}

pub(crate) fn give_trait(wanted: Trait) {
    use Trait::*;
    const GAINED: i64 = 0x0400_0000;
    // The game looks for these only among what is lent.
    let is_lent = matches!(wanted, FreeAction | SustainAbility | Displacement | WaterWalking);
    let (offset, bit) = if is_lent { (LENT, INVOKED) } else { (OWN, GAINED) };
    for (_, number) in TRAITS.into_iter().filter(|(it, _)| *it == wanted) {
        property(number).set(offset, property(number).get::<i64>(offset) | bit);
    }
}

/// Helplessness begins with the next key.
pub(crate) fn afflict(condition: Condition, turns: u32) {
    const BOTH_LEGS: i64 = 0x6_0000;
    let timer = TIMERS.into_iter().find(|(it, _)| *it == condition).map(|(_, it)| property(it));
    match (condition, timer) {
        (Condition::FoodPoisoned, _) => {
            (game().make_sick)(turns.into(), c"bad food".as_ptr(), 0, 1)
        }
        (Condition::Sick, _) => (game().make_sick)(turns.into(), c"illness".as_ptr(), 0, 2),
        (Condition::WoundedLegs, _) => (game().set_wounded_legs)(BOTH_LEGS, turns as i32),
        (_, Some(timer)) => timer.set(OWN, timer.get::<i64>(OWN) & !TIMER | i64::from(turns)),
        _ => HELPLESS.set(Some((turns as i32, condition == Condition::Asleep))),
    }
}

pub(crate) fn allow_landing_at_will() {
    const CONTROLLED: i64 = 0x2000_0000;
    for (_, number) in TIMERS.into_iter().filter(|(it, _)| *it == Condition::Levitating) {
        property(number).set(OWN, property(number).get::<i64>(OWN) | CONTROLLED);
    }
}
