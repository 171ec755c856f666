//! Makes objects, and puts them in their places.

use quaff_catalog::{Appearance, Beatitude, BodySlot, ItemKind, Tin};
use quaff_protocol::scenario::ItemPhrase;
use quaff_protocol::{Letter, Pos};

use crate::nle::address::Address;
use crate::nle::kinds::{OBJECT_TYPES, object_type, species_number, type_number};
use crate::nle::library::game;
use crate::nle::object::{self, DISCOVERED, HOMEMADE, LOOK, PLACES, field, look_of};

pub(super) fn make(phrase: &ItemPhrase) -> Address {
    let (game, kind) = (game(), phrase.kind);
    // The game rolls the details, such as a lamp's fuel. The phrase then overrules those it has.
    let object = (game.mksobj)(type_number(kind) as i32, 1, 0);
    (game.delete_contents)(object);
    object.set(field::COUNT, i64::from(phrase.count));
    object.set_bits(field::BLESSED, phrase.beatitude == Beatitude::Blessed);
    object.set_bits(field::CURSED, phrase.beatitude == Beatitude::Cursed);
    object.set_bits(field::ERODED, phrase.erosion.max(phrase.diluted.into()));
    object.set_bits(field::CORRODED, 0);
    object.set_bits(field::PROOF_AND_LOCK, 0);
    object.set_bits(field::POISONED, phrase.poisoned);
    let most_charges = kind.in_nethack().charges.map(|[_, most]| most);
    let special = match (phrase.tin, phrase.charges.or(most_charges)) {
        (Some(Tin::Spinach), _) => Some(1),
        (Some(Tin::Homemade), _) => Some(HOMEMADE),
        (Some(_), _) => Some(0),
        (_, Some(charges)) => Some(charges.try_into().unwrap_or(i8::MAX)),
        _ => kind.enchantable.then_some(phrase.enchantment),
    };
    special.inspect(|&special| object.set(field::SPECIAL, special));
    if phrase.species.is_some() || phrase.tin.is_some() {
        (game.set_corpsenm)(object, phrase.species.map_or(-1, |it| species_number(it) as i32));
    }
    object.set(field::WEIGHT, (game.weight)(object));
    if !phrase.unidentified {
        let facts = [field::KNOWN, field::SEEN, field::BEATITUDE_KNOWN, field::CONTENTS_KNOWN];
        facts.into_iter().for_each(|fact| object.set_bits(fact, true));
        (game.discover_object)(type_number(kind) as i32, 1, 0);
    }
    object
}

fn light(object: Address, phrase: &ItemPhrase) {
    if phrase.lit {
        (game().begin_burn)(object, 0);
    }
}

pub(crate) fn put_on_floor(phrase: &ItemPhrase, pos: Pos) {
    let object = make(phrase);
    (game().place_object)(object, pos.x + 1, pos.y);
    light(object, phrase);
}

pub(crate) fn empty_pack() {
    (game().setuwep)(None);
    for object in Vec::from_iter(game().invent.list(0, field::NEXT)) {
        (game().setnotworn)(object);
        (game().useupall)(object);
    }
}

/// Each stack gets its own slot, even beside an equal one.
pub(crate) fn give_to_hero(stacks: impl Iterator<Item = (ItemPhrase, Option<Letter>)>) {
    let game = game();
    for (phrase, slot) in stacks {
        let object = make(&phrase);
        slot.inspect(|&slot| object.set(field::LETTER, char::from(slot) as u8));
        object.set_bits(field::NEVER_MERGES, slot.is_some());
        let object = (game.addinv)(object);
        object.set_bits(field::NEVER_MERGES, false);
        light(object, &phrase);
        if phrase.wielded {
            (game.setuwep)(Some(object));
        }
        let is_taken = |place| object::carried().any(|(it, _)| it.worn_at() == Some(place));
        let hand =
            if is_taken(BodySlot::LeftRing) { BodySlot::RightRing } else { BodySlot::LeftRing };
        let place = phrase.worn.then(|| phrase.kind.body_slot().unwrap_or(hand));
        if let Some(&(_, bit)) = PLACES.iter().find(|(it, _)| Some(*it) == place) {
            (game.setworn)(object, bit);
        }
    }
    (game.set_wear)(None);
}

/// Makes the hero forget which kind has this one's look, if it has one.
pub(crate) fn forget(kind: ItemKind) {
    let number = type_number(kind);
    if look_of(number).is_some() && object_type(number).has(DISCOVERED) {
        object_type(number).set_bits(DISCOVERED, false);
        (game().undiscover_object)(number as i32);
    }
}

/// The kind trades looks with the one that has this look now.
pub(crate) fn give_look(kind: ItemKind, look: Appearance) {
    // The color and the material go with the look.
    const WITH_LOOK: [usize; 4] = [LOOK, LOOK + 1, 17, 23];
    const MATERIAL_AND_HARDNESS: u8 = 0b1111_0010;
    let Some(other) = (0..OBJECT_TYPES).find(|&it| look_of(it) == Some(look)) else { return };
    let (one, other) = (object_type(type_number(kind)), object_type(other));
    for offset in WITH_LOOK {
        let mask = if offset == 17 { MATERIAL_AND_HARDNESS } else { u8::MAX };
        let difference = (one.get::<u8>(offset) ^ other.get::<u8>(offset)) & mask;
        [one, other].into_iter().for_each(|it| it.set(offset, it.get::<u8>(offset) ^ difference));
    }
}
