//! The hero's state.

use quaff_catalog::{Alignment, Attributes, MonsterKind, Named, Set, ShopKind, Skill, Trait};
use quaff_protocol::{Condition, Encumbrance, Hero, Hunger, Pos};

use super::address::{Address, Bits};
use super::creature::{Creature, square};
use super::kinds::{SHOPS, SKILLS, number_in, species};
use super::library::game;

/// The fields of `struct you`.
pub(super) mod field {
    use super::Bits;

    pub(in crate::nle) const SQUARE: usize = 0;
    pub(in crate::nle) const LEVEL: usize = 24;
    pub(in crate::nle) const TURNS_TRAPPED: usize = 32;
    pub(in crate::nle) const TRAPPED_BY: usize = 36;
    pub(in crate::nle) const ROOMS: usize = 40;
    pub(in crate::nle) const SHOP: usize = 55;
    pub(in crate::nle) const NUTRITION: usize = 76;
    pub(in crate::nle) const HUNGER: usize = 80;
    pub(in crate::nle) const PROPERTIES: usize = 88;
    pub(in crate::nle) const FOOD_POISONED: Bits = Bits(1724, 0, 1);
    pub(in crate::nle) const ILL: Bits = Bits(1724, 1, 1);
    pub(in crate::nle) const OWN_SPECIES: usize = 1752;
    pub(in crate::nle) const SPECIES: usize = 1756;
    /// It is followed by the maximum, as `HP` and `ENERGY` are.
    pub(in crate::nle) const FORM_HP: usize = 1760;
    pub(in crate::nle) const ENGULFED: Bits = Bits(1796, 0, 1);
    pub(in crate::nle) const UNDERWATER: Bits = Bits(1796, 1, 1);
    pub(in crate::nle) const HAS_AMULET: Bits = Bits(1812, 0, 1);
    pub(in crate::nle) const ATTRIBUTES: usize = 1920;
    pub(in crate::nle) const PEAK_ATTRIBUTES: usize = 1938;
    pub(in crate::nle) const ALIGNMENT: usize = 1956;
    pub(in crate::nle) const ALIGNMENT_RECORD: usize = 1960;
    pub(in crate::nle) const LUCK: usize = 1966;
    pub(in crate::nle) const AC: usize = 1970;
    pub(in crate::nle) const HP: usize = 1976;
    pub(in crate::nle) const ENERGY: usize = 1984;
    pub(in crate::nle) const PRAYER_TIMEOUT: usize = 2064;
    pub(in crate::nle) const EXPERIENCE: usize = 2088;
    pub(in crate::nle) const HOLDER: usize = 2128;
    pub(in crate::nle) const STEED: usize = 2136;
    pub(in crate::nle) const SKILLS: usize = 2232;
}

/// The fields of `struct prop`, and the bits of `OWN`.
pub(super) const LENT: usize = 0;
pub(super) const OWN: usize = 16;
pub(super) const TIMER: i64 = 0x00ff_ffff;
const LASTING: i64 = 0x0700_0000;
/// The bit of `LENT` for an artifact that the hero has invoked.
pub(super) const INVOKED: i64 = 0x2000;

/// The game's number for each trait.
pub(super) const TRAITS: [(Trait, usize); 39] = {
    use Trait::*;
    [
        (FireResistance, 1),
        (ColdResistance, 2),
        (SleepResistance, 3),
        (DisintegrationResistance, 4),
        (ShockResistance, 5),
        (PoisonResistance, 6),
        (AcidResistance, 7),
        (StoningResistance, 8),
        (MagicResistance, 12),
        (Hunger, 28),
        (SeeInvisible, 29),
        (Telepathy, 30),
        (Warning, 31),
        (Searching, 34),
        (Clairvoyance, 35),
        (Infravision, 36),
        (Invisibility, 39),
        (Displacement, 40),
        (Stealth, 41),
        (AggravateMonster, 42),
        (Conflict, 43),
        (Jumping, 44),
        (Teleportation, 45),
        (TeleportControl, 46),
        (WaterWalking, 49),
        (MagicalBreathing, 51),
        (SlowDigestion, 53),
        (HalfPhysicalDamage, 55),
        (Regeneration, 56),
        (Protection, 58),
        (ProtectionFromShapeChangers, 59),
        (Polymorphing, 60),
        (PolymorphControl, 61),
        (Unchanging, 62),
        (Fast, 63),
        (Reflection, 64),
        (FreeAction, 65),
        (SustainAbility, 66),
        (Levitation, 47),
    ]
};

/// The game's number for each condition that is only a timer.
pub(super) const TIMERS: [(Condition, usize); 14] = {
    use Condition::*;
    [
        (Stunned, 13),
        (Confused, 14),
        (Blind, 15),
        (Deaf, 16),
        (Stoning, 18),
        (Strangled, 19),
        (Vomiting, 20),
        (Sliming, 22),
        (Hallucinating, 23),
        (WoundedLegs, 26),
        (DetectingMonsters, 37),
        (Invisible, 39),
        (Levitating, 47),
        (Hasted, 63),
    ]
};

pub(super) fn property(number: usize) -> Address {
    game().u.plus(field::PROPERTIES + 24 * number)
}

/// The hit points on the status line, which are the form's while the hero is polymorphed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Health {
    pub(crate) hp: i32,
    pub(crate) max_hp: i32,
    pub(crate) form: Option<MonsterKind>,
}

fn form() -> Option<MonsterKind> {
    let now: i32 = game().u.get(field::SPECIES);
    species(now).filter(|_| now != game().u.get::<i32>(field::OWN_SPECIES))
}

pub(super) fn hp_field() -> usize {
    if form().is_some() { field::FORM_HP } else { field::HP }
}

pub(crate) fn health() -> Health {
    let [hp, max_hp] = game().u.get(hp_field());
    Health { hp, max_hp, form: form() }
}

/// That of the hero's own body, whatever the form.
pub(crate) fn own_max_hp() -> i32 {
    game().u.get::<[i32; 2]>(field::HP)[1]
}

pub(crate) fn pos() -> Pos {
    square(game().u.get(field::SQUARE))
}

pub(crate) fn turn() -> u32 {
    game().moves.get::<i64>(0).try_into().unwrap_or(u32::MAX)
}

pub(crate) fn score() -> u32 {
    (game().botl_score)().clamp(0, u32::MAX.into()) as u32
}

pub(crate) fn has_amulet() -> bool {
    game().u.has(field::HAS_AMULET)
}

pub(crate) fn is_underwater() -> bool {
    game().u.has(field::UNDERWATER)
}

pub(crate) fn engulfer() -> Option<Creature> {
    game().u.follow(field::HOLDER).filter(|_| game().u.has(field::ENGULFED)).map(Creature)
}

/// Fills in the figures of the status line, and what the hero rides, stands in and can reach.
pub(crate) fn read_status(hero: &mut Hero) {
    let (game, u) = (game(), game().u);
    Pos { x: hero.x, y: hero.y } = pos();
    Health { hp: hero.hp, max_hp: hero.max_hp, form: hero.form } = health();
    [hero.energy, hero.max_energy] = u.get(field::ENERGY);
    hero.ac = u.get::<i8>(field::AC).into();
    hero.level = u.get::<i32>(field::LEVEL) as u8;
    hero.experience = u.get::<i64>(field::EXPERIENCE).try_into().unwrap_or(u32::MAX);
    hero.alignment = match u.get::<i8>(field::ALIGNMENT) {
        1.. => Alignment::Lawful,
        0 => Alignment::Neutral,
        _ => Alignment::Chaotic,
    };
    hero.attributes =
        Attributes::from_ranks(std::array::from_fn(|it| (game.acurr)(it as i32) as u8));
    let hunger = Hunger::ALL.get(u.get::<u32>(field::HUNGER) as usize);
    hero.hunger = hunger.copied().unwrap_or(Hunger::Fainting);
    hero.encumbrance = Encumbrance::ALL[(game.near_capacity)() as usize];
    hero.gold = (game.money_cnt)(game.invent.follow(0)).try_into().unwrap_or(u32::MAX);
    hero.steed = u.follow(field::STEED).map(|steed| Creature(steed).kind());
    hero.reaches_floor = (game.can_reach_floor)(1) != 0;
    hero.shop = shop();
}

fn shop() -> Option<ShopKind> {
    const FIRST_ROOM: u8 = 3;
    const FIRST_SHOP: u8 = 14;
    let room: u8 = game().u.get(field::SHOP);
    let index = usize::from(room.checked_sub(FIRST_ROOM)?);
    (game().shop_keeper)(room.into())?;
    SHOPS
        .get(usize::from(game().rooms.get::<u8>(216 * index + 4).checked_sub(FIRST_SHOP)?))
        .copied()
}

/// The conditions that only the hero's own body tells of. The status line shows the others.
pub(crate) fn bodily_conditions() -> Set<Condition> {
    use Condition::*;
    let (u, mut conditions) = (game().u, Set::EMPTY);
    for (condition, number) in TIMERS {
        let is_timed = property(number).get::<i64>(OWN) & TIMER != 0;
        let is_felt = matches!(condition, Vomiting | WoundedLegs | DetectingMonsters | Hasted);
        conditions.insert_if(condition, is_timed && is_felt);
    }
    let [lent, blocked, own] = property(39).get::<[i64; 3]>(LENT);
    conditions.insert_if(Invisible, lent | own != 0 && blocked == 0);
    if u.get::<u32>(field::TURNS_TRAPPED) != 0 {
        let traps = [InBearTrap, InPit, InWeb, InLava];
        conditions
            .insert(traps.get(u.get::<u32>(field::TRAPPED_BY) as usize).map_or(Held, |it| *it));
    }
    conditions.insert_if(Held, u.follow(field::HOLDER).is_some());
    conditions.insert_if(Engulfed, u.has(field::ENGULFED));
    conditions.insert_if(Punished, game().uball.follow(0).is_some());
    conditions.insert_if(FoodPoisoned, u.has(field::FOOD_POISONED));
    conditions.insert_if(Sick, u.has(field::ILL));
    conditions
}

/// The traits of the hero's role and race, and those gained since, each of which the game announces.
/// What an item lends is not among them, since the hero may not know the item.
pub(crate) fn own_traits(given: Set<Trait>) -> Set<Trait> {
    const FROM_OUTSIDE: i64 = 0x0400_0000;
    let has = |it: Trait, number| {
        // A blessed potion gives these for good, and does not say so.
        let is_untold =
            matches!(it, Trait::SeeInvisible | Trait::Invisibility) && !given.contains(it);
        let own = if is_untold { LASTING & !FROM_OUTSIDE } else { LASTING };
        property(number).get::<i64>(OWN) & own | property(number).get::<i64>(LENT) & INVOKED != 0
    };
    TRAITS.into_iter().filter_map(|(it, number)| has(it, number).then_some(it)).collect()
}

/// The skills that the hero could raise now.
pub(crate) fn skills_to_enhance() -> impl Iterator<Item = Skill> {
    (1..).zip(SKILLS).filter(|&(number, _)| (game().can_advance)(number, 0) != 0).map(|it| it.1)
}

/// What the game's menu calls a skill.
pub(crate) fn skill_name(skill: Skill) -> String {
    (game().skill_name)(number_in(&SKILLS, skill)).text()
}

/// The hero's rank in each skill, by the game's numbers.
pub(crate) fn skill_ranks() -> impl Iterator<Item = i32> {
    (1..=SKILLS.len()).map(|number| game().u.get::<u8>(field::SKILLS + 4 * number).into())
}
