//! What the hero knows of one object: no more than the name that the game would give it.

use quaff_catalog::{Appearance, BodySlot, ItemClass, ItemKind, Tin};
use quaff_protocol::Item;

use crate::nle::object::{Object, knows_egg_of};

pub(in crate::worker) fn describe(object: &Object, id: u32) -> Item {
    use ItemClass::*;
    let Object { kind, class, is_seen, is_special_known, .. } = *object;
    let mut item = Item::new(id, class, object.count);
    // From afar, or to the blind, these are only "a potion", "a gem" or "a shield".
    let is_vague = match class {
        Potion | Scroll | Spellbook | Wand | Ring | Amulet | Gem => true,
        _ => object.appearance().is_some_and(|look| look.armor_slot == Some(BodySlot::Shield)),
    };
    if is_seen || !is_vague {
        item.appearance = object.appearance();
        let is_identified = match item.appearance {
            // Each Amulet has to be told from the fakes by itself.
            Some(Appearance::AmuletOfYendor) => is_special_known,
            Some(_) => is_seen && object.is_kind_discovered(),
            None => true,
        };
        item.kind = kind.filter(|_| is_identified);
    }
    item.artifact = object.artifact.filter(|_| is_seen);
    item.beatitude = Some(object.beatitude).filter(|_| object.is_beatitude_known && class != Gold);

    let is_gear = matches!(class, Weapon | Armor) || kind.is_some_and(|kind| kind.is_weapon());
    match class {
        _ if !is_special_known => {}
        _ if is_gear => item.enchantment = Some(object.special),
        Ring if object.shows_special() => item.enchantment = Some(object.special),
        Wand | Tool if object.shows_special() => item.charges = Some(object.special.max(0) as u8),
        _ => {}
    }
    item.erosion = if is_gear { object.erosion } else { 0 };
    item.diluted = class == Potion && is_seen && object.erosion > 0;
    item.poisoned = class == Weapon && object.is_poisoned;
    item.partly_eaten = class == Food && object.is_partly_eaten;
    item.lit = object.is_lit && !is_gear;
    (item.worn, item.wielded) = (object.worn_at(), object.is_wielded());
    item.quivered = object.is_quivered();
    match kind {
        Some(ItemKind::Corpse | ItemKind::Statue | ItemKind::Figurine) => {
            item.species = object.species
        }
        Some(ItemKind::Egg) => {
            item.species = object.species.filter(|&it| is_special_known || knows_egg_of(it));
        }
        Some(ItemKind::Tin) if is_special_known && object.special > 0 => {
            item.tin = Some(Tin::Spinach)
        }
        Some(ItemKind::Tin) if is_special_known => {
            let is_homemade = object.are_contents_known && object.is_homemade();
            item.species = object.species;
            item.tin = Some(if is_homemade { Tin::Homemade } else { Tin::Preserved });
        }
        _ => {}
    }
    item
}
