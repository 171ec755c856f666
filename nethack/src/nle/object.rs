//! The game's objects, read into plain values.

use quaff_catalog::{Appearance, Artifact, Beatitude, BodySlot, ItemClass, ItemKind, MonsterKind};

use super::address::{Address, Bits};
use super::glyph::Shape;
use super::kinds::{OBJECT_TYPES, kinds, object_type, species, species_number, type_number};
use super::library::game;

/// The fields of `struct obj`.
pub(super) mod field {
    use super::Bits;

    pub(in crate::nle) const NEXT: usize = 0;
    pub(in crate::nle) const NEXT_HERE: usize = 8;
    pub(in crate::nle) const ID: usize = 24;
    pub(in crate::nle) const TYPE: usize = 30;
    pub(in crate::nle) const WEIGHT: usize = 32;
    pub(in crate::nle) const COUNT: usize = 40;
    pub(in crate::nle) const SPECIAL: usize = 48;
    pub(in crate::nle) const LETTER: usize = 50;
    pub(in crate::nle) const ARTIFACT: usize = 51;
    pub(in crate::nle) const CURSED: Bits = Bits(54, 0, 1);
    pub(in crate::nle) const BLESSED: Bits = Bits(54, 1, 1);
    pub(in crate::nle) const UNPAID: Bits = Bits(54, 2, 1);
    pub(in crate::nle) const KNOWN: Bits = Bits(54, 4, 1);
    pub(in crate::nle) const SEEN: Bits = Bits(54, 5, 1);
    pub(in crate::nle) const BEATITUDE_KNOWN: Bits = Bits(54, 6, 1);
    /// For a potion, whether it is diluted.
    pub(in crate::nle) const ERODED: Bits = Bits(55, 0, 2);
    pub(in crate::nle) const CORRODED: Bits = Bits(55, 2, 2);
    /// Whether it is proof against erosion, locked, and broken.
    pub(in crate::nle) const PROOF_AND_LOCK: Bits = Bits(55, 4, 3);
    /// For a box, whether it is trapped.
    pub(in crate::nle) const POISONED: Bits = Bits(55, 7, 1);
    pub(in crate::nle) const LIT: Bits = Bits(56, 3, 1);
    pub(in crate::nle) const NEVER_MERGES: Bits = Bits(56, 6, 1);
    pub(in crate::nle) const CONTENTS_KNOWN: Bits = Bits(57, 2, 1);
    pub(in crate::nle) const SPECIES: usize = 60;
    pub(in crate::nle) const EATEN: usize = 68;
    pub(in crate::nle) const IN_USE_AS: usize = 80;
}

/// The fields of `struct objclass`.
pub(super) const LOOK: usize = 2;
pub(super) const DISCOVERED: Bits = Bits(16, 0, 1);
const CHARGED: Bits = Bits(16, 5, 1);

/// The bits that say how an object is in use.
pub(super) const WIELDED: i64 = 0x100;
const QUIVERED: i64 = 0x200;
pub(super) const PLACES: [(BodySlot, i64); 12] = [
    (BodySlot::Suit, 0x1),
    (BodySlot::Cloak, 0x2),
    (BodySlot::Helm, 0x4),
    (BodySlot::Shield, 0x8),
    (BodySlot::Gloves, 0x10),
    (BodySlot::Boots, 0x20),
    (BodySlot::Shirt, 0x40),
    (BodySlot::Neck, 0x1_0000),
    (BodySlot::LeftRing, 0x2_0000),
    (BodySlot::RightRing, 0x4_0000),
    (BodySlot::Eyes, 0x8_0000),
    (BodySlot::Saddle, 0x10_0000),
];

/// The `special` of a homemade tin.
pub(super) const HOMEMADE: i8 = -2;

/// One stack as it truly is, with the game's own notes of what the hero knows about it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Object {
    /// The game's id. It is 0 for an object that is only drawn, such as a mimic's disguise.
    pub(crate) key: u32,
    pub(crate) kind: Option<ItemKind>,
    pub(crate) class: ItemClass,
    pub(crate) count: u32,
    /// Its enchantment, its charges, or what is in a tin.
    pub(crate) special: i8,
    pub(crate) beatitude: Beatitude,
    pub(crate) species: Option<MonsterKind>,
    pub(crate) artifact: Option<Artifact>,
    pub(crate) letter: char,
    pub(crate) erosion: u8,
    pub(crate) is_poisoned: bool,
    pub(crate) is_lit: bool,
    pub(crate) is_partly_eaten: bool,
    /// Whether the hero knows its `special`, and the species of a tin or an egg.
    pub(crate) is_special_known: bool,
    pub(crate) is_beatitude_known: bool,
    pub(crate) are_contents_known: bool,
    /// Whether the hero has seen it from near.
    pub(crate) is_seen: bool,
    number: usize,
    in_use_as: i64,
}

impl Object {
    pub(super) fn at(object: Address) -> Self {
        let number = object.get::<i16>(field::TYPE) as usize;
        let artifact = usize::from(object.get::<u8>(field::ARTIFACT)).checked_sub(1);
        Self {
            key: object.get(field::ID),
            count: object.get::<i64>(field::COUNT).try_into().unwrap_or(u32::MAX),
            special: object.get(field::SPECIAL),
            beatitude: match (object.has(field::BLESSED), object.has(field::CURSED)) {
                (true, _) => Beatitude::Blessed,
                (_, true) => Beatitude::Cursed,
                _ => Beatitude::Uncursed,
            },
            species: species(object.get(field::SPECIES)),
            artifact: artifact.and_then(|index| kinds().artifacts.get(index).copied()),
            letter: object.get::<u8>(field::LETTER).into(),
            erosion: object.bits(field::ERODED).max(object.bits(field::CORRODED)),
            is_poisoned: object.has(field::POISONED),
            is_lit: object.has(field::LIT),
            is_partly_eaten: object.get::<u32>(field::EATEN) != 0,
            is_special_known: object.has(field::KNOWN),
            is_beatitude_known: object.has(field::BEATITUDE_KNOWN),
            are_contents_known: object.has(field::CONTENTS_KNOWN),
            is_seen: object.has(field::SEEN),
            in_use_as: object.get(field::IN_USE_AS),
            ..Self::drawn_as(Shape::Plain(number))
        }
    }

    /// What a glyph alone says of an object.
    pub(crate) fn drawn_as(shape: Shape) -> Self {
        let (number, species) = match shape {
            Shape::Plain(number) => (number, None),
            Shape::Corpse(species) => (type_number(ItemKind::Corpse), Some(species)),
            Shape::Statue(species) => (type_number(ItemKind::Statue), Some(species)),
        };
        let (kind, class) = (kinds().items[number], kinds().classes[number]);
        Self {
            key: 0,
            kind,
            class,
            count: if class == ItemClass::Gold { 2 } else { 1 },
            special: 0,
            beatitude: Beatitude::Uncursed,
            species,
            artifact: None,
            letter: ' ',
            erosion: 0,
            is_poisoned: false,
            is_lit: false,
            is_partly_eaten: false,
            is_special_known: false,
            is_beatitude_known: false,
            are_contents_known: false,
            is_seen: false,
            number,
            in_use_as: 0,
        }
    }

    pub(crate) fn shape(&self) -> Shape {
        match (self.kind, self.species) {
            (Some(ItemKind::Corpse), Some(species)) => Shape::Corpse(species),
            (Some(ItemKind::Statue), Some(species)) => Shape::Statue(species),
            _ => Shape::Plain(self.number),
        }
    }

    /// How its kind looks in this game. Kinds that are known at sight have no look.
    pub(crate) fn appearance(&self) -> Option<Appearance> {
        look_of(self.number)
    }

    /// Whether the hero knows which kind has its look.
    pub(crate) fn is_kind_discovered(&self) -> bool {
        object_type(self.number).has(DISCOVERED)
    }

    /// Whether the game shows its `special` once that is known.
    pub(crate) fn shows_special(&self) -> bool {
        object_type(self.number).has(CHARGED)
    }

    pub(crate) fn is_homemade(&self) -> bool {
        self.special == HOMEMADE
    }

    pub(crate) fn worn_at(&self) -> Option<BodySlot> {
        PLACES.iter().find(|(_, bit)| self.in_use_as & bit != 0).map(|(place, _)| *place)
    }

    pub(crate) fn is_wielded(&self) -> bool {
        self.in_use_as & WIELDED != 0
    }

    pub(crate) fn is_quivered(&self) -> bool {
        self.in_use_as & QUIVERED != 0
    }
}

pub(super) fn look_of(number: usize) -> Option<Appearance> {
    kinds().looks[object_type(number).get::<i16>(LOOK) as usize]
}

/// What the hero carries, each stack with what is owed for it, if anything.
pub(crate) fn carried() -> impl Iterator<Item = (Object, Option<u32>)> {
    game().invent.list(0, field::NEXT).map(|object| {
        let owed = object.has(field::UNPAID).then(|| (game().unpaid_cost)(object, 0));
        (Object::at(object), owed.and_then(|owed| owed.try_into().ok()))
    })
}

/// The kinds with a look that the hero has identified, always in the same order.
pub(crate) fn discoveries() -> impl Iterator<Item = (ItemKind, Appearance)> {
    let known = (0..OBJECT_TYPES).filter(|&number| object_type(number).has(DISCOVERED));
    known.filter_map(|number| kinds().items[number].zip(look_of(number)))
}

/// Whether the hero would recognize an egg of this species.
pub(crate) fn knows_egg_of(kind: MonsterKind) -> bool {
    const KNOWS_EGG: Bits = Bits(2, 3, 1);
    game().mvitals.plus(3 * species_number(kind)).has(KNOWS_EGG)
}

/// The first type that looks just as this one did before the looks were shuffled.
pub(super) fn first_lookalike(number: usize) -> usize {
    let looks = &kinds().looks;
    looks[number]
        .and_then(|_| looks.iter().position(|look| *look == looks[number]))
        .unwrap_or(number)
}
