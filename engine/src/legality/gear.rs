//! What may be picked up, let go of, worn, wielded and eaten.

use quaff_catalog::{BodySlot, ItemClass, Quality};
use quaff_protocol::{Item, Letter, Observation, Reason, Refusal};

use super::requirements::{Verdict, has_hands, has_strength_to_spare, unless};

pub(super) fn carried(view: &Observation, slot: Letter) -> Result<&Item, Refusal> {
    view.item(slot).ok_or(Reason::NoSuchItem.about(slot))
}

/// The floor item that `object` names, or without it the first one here.
pub(crate) fn underfoot(view: &Observation, object: Option<u32>) -> Result<&Item, Refusal> {
    let mut here = view.objects_at(view.hero.pos());
    let item =
        here.find(|item| object.is_none_or(|id| id == item.id)).ok_or(Reason::NoSuchObject)?;
    unless(!view.hero.reaches_floor, Reason::OutOfReach).map(|()| item)
}

/// A floor item that the hero is free to take.
pub(super) fn within_reach(view: &Observation, object: Option<u32>) -> Result<&Item, Refusal> {
    let item = underfoot(view, object)?;
    unless(item.price.is_some(), Reason::ForSale).map(|()| item)
}

/// A carried item that, for all the hero knows, can be let go of.
pub(super) fn loose(view: &Observation, slot: Letter) -> Result<&Item, Refusal> {
    let item = carried(view, slot)?;
    unless(item.worn.is_some(), Reason::Worn.about(slot))?;
    let welds = item.wielded && item.kind.is_some_and(|kind| kind.is_weapon());
    unless(welds && item.is_known_cursed(), Reason::Cursed.about(slot))?;
    Ok(item)
}

pub(super) fn wield(view: &Observation, slot: Option<Letter>) -> Verdict {
    let in_hand = view.wielded().and_then(|item| item.slot);
    unless(in_hand == slot, Reason::AlreadyWielded)?;
    if let Some(slot) = slot {
        let shielded = view.worn(BodySlot::Shield).is_some();
        unless(loose(view, slot)?.is_two_handed() && shielded, Reason::HandsFull)?;
        has_hands(view)?;
    }
    in_hand.map_or(Ok(()), |slot| loose(view, slot).map(drop))
}

fn uncovered(view: &Observation, place: BodySlot) -> Verdict {
    let outer = place.covered_by().iter().rev().find_map(|&outer| view.worn(outer)?.slot);
    outer.map_or(Ok(()), |slot| Err(Reason::Covered.about(slot)))
}

/// Where an item would be worn. A ring goes on the left hand unless that is taken.
pub(crate) fn body_slot_for(view: &Observation, item: &Item) -> Option<BodySlot> {
    match item.class {
        ItemClass::Ring if view.worn(BodySlot::LeftRing).is_none() => Some(BodySlot::LeftRing),
        ItemClass::Ring => Some(BodySlot::RightRing),
        ItemClass::Tool => item.kind?.worn_at.filter(|&place| place != BodySlot::Saddle),
        _ => item.armor_slot(),
    }
}

pub(super) fn wear(view: &Observation, slot: Letter) -> Verdict {
    let place = body_slot_for(view, loose(view, slot)?).ok_or(Reason::NotWearable.about(slot))?;
    has_hands(view)?;
    unless(view.worn(place).is_some(), Reason::SlotTaken.about(slot))?;
    unless(
        place == BodySlot::Shield && view.wielded().is_some_and(Item::is_two_handed),
        Reason::HandsFull,
    )?;
    uncovered(view, place)
}

pub(super) fn take_off(view: &Observation, slot: Letter) -> Verdict {
    let item = carried(view, slot)?;
    uncovered(view, item.worn.ok_or(Reason::NotWorn.about(slot))?)?;
    unless(item.is_known_cursed(), Reason::Cursed.about(slot))
}

pub(super) fn eat(view: &Observation, slot: Option<Letter>, object: Option<u32>) -> Verdict {
    let (meal, not_food) = match (slot, object) {
        (Some(slot), None) => (carried(view, slot)?, Reason::NotFood.about(slot)),
        (None, Some(_)) => (within_reach(view, object)?, Reason::NotFood.into()),
        _ => return Err(Reason::ItemOrObject.into()),
    };
    unless(meal.class != ItemClass::Food, not_food)?;
    unless(
        meal.kind.is_some_and(|kind| kind.has(Quality::Tinned)) && !view.hero.has_hands(),
        Reason::WrongForm,
    )?;
    has_strength_to_spare(view)
}
