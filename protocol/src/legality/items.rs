//! What may be done with which item.

use crate::{Action, Aim, Condition, Item, Letter, Observation, Reason, Refusal, Vessel};
use quaff_catalog::{
    Aiming, Appearance, BodySlot, ItemClass, ItemKind, Magic, Skill, Spell, Terrain,
};

use super::requirements::{Verdict, count_within, has_hands, is_able, unless};

#[inline(always)]
pub(super) fn check(view: &Observation, action: Action) -> Verdict {
    let is_fit = || has_hands(view).and(is_able(view));
    let can_fly = |dir| unless(dir == Aim::Oneself, Reason::BadDirection).and_then(|()| is_fit());
    match action {
        Action::PickUp { object } => underfoot(view, object).map(drop),
        Action::Throw { item, dir } => loose(view, item).and_then(|_| can_fly(dir)),
        Action::Fire { dir } => {
            unless(!view.inventory.iter().any(|item| item.quivered), Reason::EmptyQuiver)?;
            can_fly(dir)
        }
        Action::Quiver { item: Some(slot) } => {
            let item = loose(view, slot)?;
            unless(item.quivered || item.wielded, Reason::AlreadyWielded)
        }
        Action::Quiver { item: None } => {
            unless(!view.inventory.iter().any(|item| item.quivered), Reason::EmptyQuiver)
        }
        Action::Wield { item } => wield(view, item),
        Action::Wear { item } => wear(view, item),
        Action::TakeOff { item: slot } => {
            let item = carried(view, slot)?;
            uncovered(view, item.worn.ok_or(Reason::NotWorn.about(slot))?)?;
            unless(item.is_known_cursed(), Reason::Cursed.about(slot))
        }
        Action::Eat { item, object, .. } => {
            let meal = either(view, item, object)?;
            // Some forms eat metal, or anything.
            let is_food = meal.class == ItemClass::Food || view.hero.form.is_some();
            unless(!is_food, item.map_or(Reason::NotFood.into(), |it| Reason::NotFood.about(it)))?;
            is_able(view)
        }
        Action::Offer { item, object } => {
            unless(view.map.at(view.hero.pos()) != Terrain::Altar, Reason::NoAltar)?;
            let gift = either(view, item, object)?;
            unless(
                !is_corpse(gift) && gift.appearance != Some(Appearance::AmuletOfYendor),
                Reason::NoCorpse,
            )
        }
        Action::Dip { item, into } => dip(view, item, into),
        Action::Read { item, .. } => read(view, item),
        Action::Zap { item: slot, dir, .. } => {
            let wand = carried(view, slot)?;
            unless(wand.class != ItemClass::Wand, Reason::NotAWand.about(slot))?;
            unless(dir.is_none() && may_be_aimed(wand), Reason::BadDirection)?;
            is_able(view)
        }
        Action::Apply { item, dir, object, corpse } => apply(view, item, dir, (corpse, object)),
        Action::Buy { object, count } => {
            let (item, price) = ware(view, object)?;
            count_within(count, item.count)?;
            let cost = price.checked_mul(count.unwrap_or(item.count));
            unless(cost.is_none_or(|cost| cost > view.hero.gold), Reason::NoGold)
        }
        Action::Sell { item, count } => {
            let stack = loose(view, item)?;
            unless(view.hero.shop.is_none() || stack.unpaid, Reason::NoOffer.about(item))?;
            count_within(count, stack.count)
        }
        Action::Loot { item, object } => container(view, item, object).and_then(|_| is_fit()),
        Action::Stash { item, into, object } => {
            container(view, into, object)?;
            unless(into == Some(item), Reason::SameItem)?;
            loose(view, item).and_then(|_| is_fit())
        }
        Action::Force => {
            unless(!view.objects_at(view.hero.pos()).any(is_box), Reason::NoContainer)?;
            unless(!view.hero.reaches_floor, Reason::OutOfReach)?;
            unless(view.wielded().is_none(), Reason::NoWeapon)
        }
        Action::Rub { item, on } => {
            let (slot, needed) =
                on.map_or((item, is_lamp as fn(&Item) -> bool), |on| (on, is_stone));
            carried(view, item)?;
            unless(!needed(carried(view, slot)?), Reason::NotRubbable.about(slot))?;
            unless(on == Some(item), Reason::SameItem).and_then(|()| is_fit())
        }
        _ => Err(Reason::Unsupported.into()),
    }
}

pub(super) fn carried(view: &Observation, slot: Letter) -> Result<&Item, Refusal> {
    view.item(slot).ok_or(Reason::NoSuchItem.about(slot))
}

/// The floor item that `object` names, or without it the first one here.
pub fn underfoot(view: &Observation, object: Option<u32>) -> Result<&Item, Refusal> {
    first_here(view, |item| object.is_none_or(|id| id == item.id), Reason::NoSuchObject)
}

fn first_here(
    view: &Observation,
    is_it: impl Fn(&Item) -> bool,
    why_not: Reason,
) -> Result<&Item, Refusal> {
    let item = view.objects_at(view.hero.pos()).find(|item| is_it(item)).ok_or(why_not)?;
    unless(!view.hero.reaches_floor, Reason::OutOfReach).map(|()| item)
}

fn either(view: &Observation, slot: Option<Letter>, object: Option<u32>) -> Result<&Item, Refusal> {
    match (slot, object) {
        (Some(slot), None) => carried(view, slot),
        (None, Some(_)) => underfoot(view, object),
        _ => Err(Reason::ItemOrObject.into()),
    }
}

/// A carried item that, for all the hero knows, can be let go of.
pub(super) fn loose(view: &Observation, slot: Letter) -> Result<&Item, Refusal> {
    let item = carried(view, slot)?;
    unless(item.worn.is_some(), Reason::Worn.about(slot))?;
    let welds = item.class == ItemClass::Weapon || item.kind.is_some_and(|kind| kind.is_weapon());
    unless(item.wielded && welds && item.is_known_cursed(), Reason::Cursed.about(slot))?;
    Ok(item)
}

fn wield(view: &Observation, slot: Option<Letter>) -> Verdict {
    let in_hand = view.wielded().and_then(|item| item.slot);
    unless(in_hand == slot, Reason::AlreadyWielded)?;
    if let Some(slot) = slot {
        let has_shield = view.worn(BodySlot::Shield).is_some();
        unless(loose(view, slot)?.is_two_handed() && has_shield, Reason::HandsFull)?;
        has_hands(view)?;
    }
    in_hand.map_or(Ok(()), |slot| loose(view, slot).map(drop))
}

fn uncovered(view: &Observation, place: BodySlot) -> Verdict {
    let outer = place.covered_by().iter().rev().find_map(|&outer| view.worn(outer)?.slot);
    outer.map_or(Ok(()), |slot| Err(Reason::Covered.about(slot)))
}

/// Where an item would be worn. A ring goes on the left hand unless that is taken.
pub fn place_for(view: &Observation, item: &Item) -> Option<BodySlot> {
    match item.class {
        ItemClass::Ring if view.worn(BodySlot::LeftRing).is_none() => Some(BodySlot::LeftRing),
        ItemClass::Ring => Some(BodySlot::RightRing),
        ItemClass::Amulet => Some(BodySlot::Neck),
        // Of armor, only a shield can be too little seen to be named.
        ItemClass::Armor => item.armor_slot().or(Some(BodySlot::Shield)),
        _ => item.kind.and_then(|kind| kind.worn_at).filter(|&place| place == BodySlot::Eyes),
    }
}

fn wear(view: &Observation, slot: Letter) -> Verdict {
    let place = place_for(view, loose(view, slot)?).ok_or(Reason::NotWearable.about(slot))?;
    has_hands(view)?;
    unless(view.worn(place).is_some(), Reason::SlotTaken.about(slot))?;
    let are_hands_full = view.wielded().is_some_and(Item::is_two_handed);
    unless(place == BodySlot::Shield && are_hands_full, Reason::HandsFull)?;
    uncovered(view, place)
}

fn dip(view: &Observation, slot: Letter, into: Vessel) -> Verdict {
    carried(view, slot)?;
    if let Vessel::Potion(bottle) = into {
        unless(
            carried(view, bottle)?.class != ItemClass::Potion,
            Reason::NotAPotion.about(bottle),
        )?;
        return unless(bottle == slot, Reason::SameItem);
    }
    let here = view.map.at(view.hero.pos());
    unless(!matches!(here, Terrain::Fountain | Terrain::Water), Reason::NoWater)?;
    unless(!view.hero.reaches_floor, Reason::OutOfReach)
}

fn read(view: &Observation, slot: Letter) -> Verdict {
    let text = carried(view, slot)?;
    let is_readable = matches!(text.class, ItemClass::Scroll | ItemClass::Spellbook);
    unless(!is_readable, Reason::NotReadable.about(slot))?;
    // A label that has been seen can be spoken from memory.
    let is_known_by_heart = text.class == ItemClass::Scroll && text.appearance.is_some();
    unless(view.hero.is(Condition::Blind) && !is_known_by_heart, Reason::Blind)?;
    is_able(view)
}

fn apply(
    view: &Observation,
    slot: Letter,
    dir: Option<Aim>,
    corpse: (Option<Letter>, Option<u32>),
) -> Verdict {
    let tool = carried(view, slot)?;
    let skill = tool.kind.and_then(|kind| kind.weapon).map(|weapon| weapon.skill);
    let is_tool = tool.class == ItemClass::Tool
        || matches!(tool.kind, Some(ItemKind::PotionOfOil | ItemKind::CreamPie))
        || matches!(skill, Some(Skill::PickAxe | Skill::Axe | Skill::Whip))
        || matches!(skill, Some(Skill::Polearm | Skill::Lance))
        // It may be a mattock or a polearm.
        || tool.class == ItemClass::Weapon && tool.kind.is_none();
    unless(!is_tool, Reason::NotATool.about(slot))?;
    unless(dir.is_none() && needs_aim(tool), Reason::BadDirection)?;
    if tool.kind == Some(ItemKind::TinningKit) {
        corpse_to_tin(view, corpse)?;
    }
    is_able(view)
}

/// Whether the game asks for a direction when it is applied.
pub(super) fn needs_aim(tool: &Item) -> bool {
    use ItemKind::*;
    let is_aimed = |kind| {
        matches!(kind, Key | LockPick | CreditCard | Camera | Mirror | Saddle | Leash | Stethoscope)
            || matches!(kind, PickAxe | Figurine | FrostHorn | FireHorn)
    };
    tool.class == ItemClass::Weapon
        || tool.kind.is_some_and(is_aimed)
        || matches!(tool.appearance, Some(Appearance::Key | Appearance::LookingGlass))
        || tool.kind.is_none() && tool.appearance == Some(Appearance::Horn)
}

pub(super) fn may_be_aimed(wand: &Item) -> bool {
    wand.kind.is_none_or(|kind| kind.aim != Some(Aiming::Undirected))
}

/// A spell that helps is aimed at the hero by default. Any other that is aimed needs a direction.
pub(super) fn must_be_aimed(spell: Spell) -> bool {
    let helps = matches!(spell.magic, Magic::Healing | Magic::ExtraHealing);
    spell.magic.range.is_some() && !helps && spell != Spell::StoneToFlesh
}

fn is_corpse(item: &Item) -> bool {
    item.kind == Some(ItemKind::Corpse)
}

pub(super) fn is_box(item: &Item) -> bool {
    matches!(item.kind, Some(ItemKind::LargeBox | ItemKind::Chest))
}

pub(super) fn is_container(item: &Item) -> bool {
    is_box(item) || item.kind == Some(ItemKind::IceBox) || item.appearance == Some(Appearance::Bag)
}

fn is_lamp(item: &Item) -> bool {
    item.appearance == Some(Appearance::Lamp) || item.kind == Some(ItemKind::BrassLantern)
}

pub(super) fn is_stone(item: &Item) -> bool {
    item.appearance == Some(Appearance::GrayStone)
}

/// The container in this slot or with this id, or without either, the first one here.
pub fn container(
    view: &Observation,
    slot: Option<Letter>,
    object: Option<u32>,
) -> Result<&Item, Refusal> {
    let item = match (slot, object) {
        (None, None) => first_here(view, is_container, Reason::NoContainer)?,
        _ => either(view, slot, object)?,
    };
    unless(!is_container(item), Reason::NoContainer).map(|()| item)
}

/// The corpse in this slot or with this id, or without either, the first here or else carried.
pub fn corpse_to_tin(
    view: &Observation,
    (slot, object): (Option<Letter>, Option<u32>),
) -> Result<&Item, Refusal> {
    let is_whole = |item: &Item| is_corpse(item) && !item.partly_eaten;
    let corpse = match (slot, object) {
        (None, None) => (first_here(view, is_whole, Reason::NoCorpse).ok())
            .or_else(|| view.inventory.iter().find(|item| is_whole(item))),
        _ => Some(either(view, slot, object)?),
    };
    corpse.filter(|item| is_whole(item)).ok_or(Reason::NoCorpse.into())
}

/// The ware that `object` names, or without it the first one here, and its price.
pub fn ware(view: &Observation, object: Option<u32>) -> Result<(&Item, u32), Refusal> {
    let first = view.objects_at(view.hero.pos()).find(|item| item.price.is_some());
    let item = underfoot(view, object.or(first.map(|item| item.id)))?;
    Ok((item, item.price.ok_or(Reason::NotForSale)?))
}
