//! Roles and races (TAB-04 to TAB-06).

use schemars::JsonSchema;
use serde::Serialize;

use crate::dice::d;
use crate::{Attribute, Attributes, Dice, ItemClass, ItemKind, Set, Trait};

named! {
    pub enum Alignment as "alignment" {
        Lawful "lawful",
        Neutral "neutral",
        Chaotic "chaotic",
    }
}

/// The part of HP or energy that a role or race gives.
#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Growth {
    /// Summed, at level 1.
    pub start: &'static [Dice],
    /// For each level left below the role's cutoff.
    pub early: Dice,
    pub late: Dice,
}

const fn fixed(amount: u8) -> Dice {
    d(amount, 1)
}

/// One line of a starting inventory.
#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct KitEntry {
    /// Null for random kinds of `class`.
    pub kind: Option<ItemKind>,
    pub class: Option<ItemClass>,
    pub enchantment: i8,
    pub blessed: bool,
    /// How many pieces, or for food and flint, lots of one or two.
    pub least: u16,
    pub most: u16,
    /// The hero has it one time in this many.
    pub one_in: u8,
    /// Whether it is left out when the entry before it was given.
    pub fallback: bool,
}

const fn kit(kind: ItemKind, enchantment: i8, least: u16, most: u16) -> KitEntry {
    let (kind, class) = (Some(kind), None);
    KitEntry { kind, class, enchantment, blessed: false, least, most, one_in: 1, fallback: false }
}

const fn one(kind: ItemKind) -> KitEntry {
    kit(kind, 0, 1, 1)
}

const fn blessed(entry: KitEntry) -> KitEntry {
    KitEntry { blessed: true, ..entry }
}

const fn perhaps(kind: ItemKind, one_in: u8) -> KitEntry {
    KitEntry { one_in, ..one(kind) }
}

const fn any(class: ItemClass, count: u16) -> KitEntry {
    KitEntry { kind: None, class: Some(class), ..kit(ItemKind::Rock, 0, count, count) }
}

/// A role's terms in the chance of a spell (SPL-01). All but `attribute` are penalties.
#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Casting {
    pub attribute: Attribute,
    pub base: i8,
    pub metal_suit: i8,
    pub shield: i8,
    pub healing: i8,
}

const fn casting(attribute: Attribute, [base, metal_suit, shield, healing]: [i8; 4]) -> Casting {
    Casting { attribute, base, metal_suit, shield, healing }
}

#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RoleSpec {
    pub name: &'static str,
    pub races: Set<Race>,
    pub alignments: Set<Alignment>,
    pub casting: Casting,
    pub minimums: Attributes,
    /// Percent of the remaining points that go to Str, Int, Wis, Dex, Con and Cha.
    pub weights: [u8; 6],
    pub hp: Growth,
    pub energy: Growth,
    /// Energy gained with a level is multiplied by this many quarters.
    pub energy_quarters: u8,
    pub cutoff_level: u8,
    pub alignment_record: i8,
    /// Each with the level from which the hero has it.
    pub traits: &'static [(u8, Trait)],
    pub kit: &'static [KitEntry],
    /// Kinds identified from the start, besides those in the kit.
    pub knows: &'static [ItemKind],
}

named! {
    #[non_exhaustive]
    pub enum Role as "role": RoleSpec {
        Valkyrie "valkyrie" => RoleSpec {
            name: "Valkyrie",
            races: set![Race: Human, Dwarf],
            alignments: set![Alignment: Lawful, Neutral],
            casting: casting(Attribute::Wis, [10, 9, 0, -2]),
            minimums: Attributes::from_ranks([10, 7, 7, 7, 10, 7]),
            weights: [30, 6, 7, 20, 30, 7],
            hp: Growth { start: &[fixed(14)], early: d(1, 8), late: fixed(2) },
            energy: Growth { start: &[fixed(1)], early: fixed(1), late: fixed(1) },
            energy_quarters: 3,
            cutoff_level: 10,
            alignment_record: 0,
            traits: &[(1, Trait::ColdResistance), (1, Trait::Stealth), (7, Trait::Fast)],
            kit: &[
                kit(ItemKind::LongSword, 1, 1, 1),
                kit(ItemKind::Dagger, 0, 1, 1),
                kit(ItemKind::SmallShield, 3, 1, 1),
                kit(ItemKind::FoodRation, 0, 1, 1),
                perhaps(ItemKind::OilLamp, 6),
            ],
            knows: &[],
        },
        Healer "healer" => RoleSpec {
            name: "Healer",
            races: set![Race: Human, Gnome],
            alignments: set![Alignment: Neutral],
            casting: casting(Attribute::Wis, [3, 10, 2, -3]),
            minimums: Attributes::from_ranks([7, 7, 13, 7, 11, 16]),
            weights: [15, 20, 20, 15, 25, 5],
            hp: Growth { start: &[fixed(11)], early: d(1, 8), late: fixed(1) },
            energy: Growth { start: &[fixed(1), d(1, 4)], early: fixed(1), late: fixed(2) },
            energy_quarters: 6,
            cutoff_level: 20,
            alignment_record: 10,
            traits: &[(1, Trait::PoisonResistance), (15, Trait::Warning)],
            kit: &[
                kit(ItemKind::Scalpel, 0, 1, 1),
                kit(ItemKind::LeatherGloves, 1, 1, 1),
                one(ItemKind::Stethoscope),
                kit(ItemKind::PotionOfHealing, 0, 4, 4),
                kit(ItemKind::PotionOfExtraHealing, 0, 4, 4),
                one(ItemKind::WandOfSleep),
                blessed(one(ItemKind::SpellbookOfHealing)),
                blessed(one(ItemKind::SpellbookOfExtraHealing)),
                kit(ItemKind::Apple, 0, 5, 5),
                kit(ItemKind::GoldPiece, 0, 1001, 2000),
                perhaps(ItemKind::OilLamp, 25),
            ],
            knows: &[ItemKind::PotionOfFullHealing],
        },
        Tourist "tourist" => RoleSpec {
            name: "Tourist",
            races: set![Race: Human],
            alignments: set![Alignment: Neutral],
            casting: casting(Attribute::Int, [5, 10, 2, 1]),
            minimums: Attributes::from_ranks([7, 10, 6, 7, 7, 10]),
            weights: [15, 10, 10, 15, 30, 20],
            hp: Growth { start: &[fixed(8)], early: d(1, 8), late: fixed(0) },
            energy: Growth { start: &[fixed(1)], early: fixed(1), late: fixed(1) },
            energy_quarters: 4,
            cutoff_level: 14,
            alignment_record: 0,
            traits: &[(10, Trait::Searching), (20, Trait::PoisonResistance)],
            kit: &[
                kit(ItemKind::Dart, 2, 21, 40),
                any(ItemClass::Food, 10),
                kit(ItemKind::PotionOfExtraHealing, 0, 2, 2),
                kit(ItemKind::ScrollOfMagicMapping, 0, 4, 4),
                kit(ItemKind::HawaiianShirt, 0, 1, 1),
                one(ItemKind::Camera),
                one(ItemKind::CreditCard),
                kit(ItemKind::GoldPiece, 0, 1, 1000),
                perhaps(ItemKind::TinOpener, 25),
                KitEntry { fallback: true, ..perhaps(ItemKind::Towel, 25) },
            ],
            knows: &[],
        },
        Caveman "caveman" => RoleSpec {
            name: "Caveman",
            races: set![Race: Human, Dwarf, Gnome],
            alignments: set![Alignment: Lawful, Neutral],
            casting: casting(Attribute::Int, [12, 8, 1, 0]),
            minimums: Attributes::from_ranks([10, 7, 7, 7, 8, 6]),
            weights: [30, 6, 7, 20, 30, 7],
            hp: Growth { start: &[fixed(14)], early: d(1, 8), late: fixed(2) },
            energy: Growth { start: &[fixed(1)], early: fixed(1), late: fixed(1) },
            energy_quarters: 4,
            cutoff_level: 10,
            alignment_record: 0,
            traits: &[(7, Trait::Fast), (15, Trait::Warning)],
            kit: &[
                kit(ItemKind::Club, 1, 1, 1),
                kit(ItemKind::Sling, 2, 1, 1),
                kit(ItemKind::Flint, 0, 10, 20),
                kit(ItemKind::Rock, 0, 18, 33),
                one(ItemKind::LeatherArmor),
            ],
            knows: &[],
        },
        Wizard "wizard" => RoleSpec {
            name: "Wizard",
            races: set![Race: Human, Elf, Gnome, Orc],
            alignments: set![Alignment: Neutral, Chaotic],
            casting: casting(Attribute::Int, [1, 10, 3, 0]),
            minimums: Attributes::from_ranks([7, 10, 7, 7, 7, 7]),
            weights: [10, 30, 10, 20, 20, 10],
            hp: Growth { start: &[fixed(10)], early: d(1, 8), late: fixed(1) },
            energy: Growth { start: &[fixed(4), d(1, 3)], early: fixed(2), late: fixed(3) },
            energy_quarters: 8,
            cutoff_level: 12,
            alignment_record: 0,
            traits: &[(15, Trait::Warning), (17, Trait::TeleportControl)],
            kit: &[
                blessed(kit(ItemKind::Quarterstaff, 1, 1, 1)),
                one(ItemKind::CloakOfMagicResistance),
                any(ItemClass::Wand, 1),
                any(ItemClass::Ring, 2),
                any(ItemClass::Potion, 3),
                any(ItemClass::Scroll, 3),
                blessed(one(ItemKind::SpellbookOfForceBolt)),
                any(ItemClass::Spellbook, 1),
                perhaps(ItemKind::Blindfold, 5),
            ],
            knows: &[],
        },
    }
}

#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RaceSpec {
    /// A human may also have any other that the role allows.
    pub alignment: Alignment,
    pub hp: Growth,
    pub energy: Growth,
    pub limits: Attributes,
    /// Each with the level from which the hero has it.
    pub traits: &'static [(u8, Trait)],
    /// Monsters of these races are created peaceful.
    pub liked_by: Set<Race>,
    /// Monsters of these races are created hostile.
    pub hated_by: Set<Race>,
}

named! {
    pub enum Race as "race": RaceSpec {
        Human "human" => RaceSpec {
            alignment: Alignment::Neutral,
            hp: Growth { start: &[fixed(2)], early: d(1, 2), late: fixed(1) },
            energy: Growth { start: &[fixed(1)], early: fixed(2), late: fixed(2) },
            limits: Attributes::from_ranks([118, 18, 18, 18, 18, 18]),
            traits: &[],
            liked_by: Set::EMPTY,
            hated_by: set![Race: Gnome, Orc],
        },
        Elf "elf" => RaceSpec {
            alignment: Alignment::Chaotic,
            hp: Growth { start: &[fixed(1)], early: fixed(1), late: fixed(1) },
            energy: Growth { start: &[fixed(2)], early: fixed(3), late: fixed(3) },
            limits: Attributes::from_ranks([18, 20, 20, 18, 16, 18]),
            traits: &[(1, Trait::Infravision), (4, Trait::SleepResistance)],
            liked_by: set![Race: Elf],
            hated_by: set![Race: Orc],
        },
        Dwarf "dwarf" => RaceSpec {
            alignment: Alignment::Lawful,
            hp: Growth { start: &[fixed(4)], early: d(1, 3), late: fixed(2) },
            energy: Growth { start: &[], early: fixed(0), late: fixed(0) },
            limits: Attributes::from_ranks([118, 16, 16, 20, 20, 16]),
            traits: &[(1, Trait::Infravision)],
            liked_by: set![Race: Dwarf, Gnome],
            hated_by: set![Race: Orc],
        },
        Gnome "gnome" => RaceSpec {
            alignment: Alignment::Neutral,
            hp: Growth { start: &[fixed(1)], early: fixed(1), late: fixed(0) },
            energy: Growth { start: &[fixed(2)], early: fixed(2), late: fixed(2) },
            limits: Attributes::from_ranks([68, 19, 18, 18, 18, 18]),
            traits: &[(1, Trait::Infravision)],
            liked_by: set![Race: Dwarf, Gnome],
            hated_by: set![Race: Human],
        },
        Orc "orc" => RaceSpec {
            alignment: Alignment::Chaotic,
            hp: Growth { start: &[fixed(1)], early: fixed(1), late: fixed(0) },
            energy: Growth { start: &[fixed(1)], early: fixed(1), late: fixed(1) },
            limits: Attributes::from_ranks([68, 16, 16, 18, 18, 16]),
            traits: &[(1, Trait::Infravision), (1, Trait::PoisonResistance)],
            liked_by: Set::EMPTY,
            hated_by: set![Race: Human, Elf, Dwarf],
        },
    }
}
