//! The events that follow from what has changed since the last look, and from the order given.

use quaff_catalog::{Attribute, ItemClass, ItemKind, Named};
use quaff_protocol::{Action, Actor, EventKind, Hero, Inscription, Item, Observation, Vessel};

use super::before::Before;
use crate::worker::orders::Order;

fn one(mut item: Item) -> Item {
    item.count = 1;
    item
}

/// What an order that has taken time has done, before any of its effects.
pub(super) fn opening(order: &Order, before: &Before) -> Option<EventKind> {
    let (who, item) = (Actor::Hero, order.subject);
    Some(match order.action {
        Action::Quaff { .. } => EventKind::Quaffed { who, item: one(item?) },
        Action::Read { .. } => EventKind::Read { who, item: one(item?) },
        Action::Zap { .. } => EventKind::Zapped { who, item: item? },
        Action::Apply { .. } => EventKind::Applied { item: item? },
        Action::Throw { .. } | Action::Fire { .. } => EventKind::Threw { who, item: one(item?) },
        Action::Cast { spell, .. } => EventKind::Cast { spell, success: true },
        Action::Engrave { text } => {
            EventKind::Engraved { inscription: text.unwrap_or(Inscription::ELBERETH) }
        }
        Action::Dip { into, .. } => {
            let is_vessel = |it: &&Item| it.slot.is_some_and(|slot| into == Vessel::Potion(slot));
            let into = before.inventory.iter().find(is_vessel).copied().map(one);
            EventKind::Dipped { item: item?, into }
        }
        _ => return None,
    })
}

pub(super) fn of_hero(before: &Hero, hero: &Hero, found: &mut Vec<EventKind>) {
    if hero.form != before.form {
        found.push(EventKind::Polymorphed { form: hero.form });
    } else if hero.attributes != before.attributes {
        for &attribute in Attribute::ALL {
            let (old, new) = (before.attributes.rank(attribute), hero.attributes.rank(attribute));
            found.extend(
                (old != new)
                    .then_some(EventKind::AttributeChanged { attribute, gained: new > old }),
            );
        }
    }
    let Hero { level, hunger, encumbrance, .. } = *hero;
    let gained = level > before.level;
    found.extend((level != before.level).then_some(EventKind::LevelChanged { level, gained }));
    found.extend((hunger != before.hunger).then_some(EventKind::HungerChanged { hunger }));
    if encumbrance != before.encumbrance {
        found.push(EventKind::EncumbranceChanged { encumbrance });
    }
}

fn with_id(items: &[Item], id: u32) -> Option<&Item> {
    items.iter().find(|item| item.id == id)
}

fn count_of(items: &[Item], id: u32) -> u32 {
    with_id(items, id).map_or(0, |item| item.count)
}

pub(super) fn of_pack(before: &Before, view: &Observation, found: &mut Vec<EventKind>) {
    for &item in &view.inventory {
        let Some(old) = with_id(&before.inventory, item.id) else { continue };
        match (old.worn, item.worn) {
            (None, Some(_)) => found.push(EventKind::Wore { item }),
            (Some(_), None) => found.push(EventKind::TookOff { item }),
            _ if old.beatitude.is_none() && item.beatitude.is_some() => {
                found.push(EventKind::ItemRevealed { item });
            }
            _ => {}
        }
    }
    let item = view.wielded().copied();
    let old = before.inventory.iter().find(|item| item.wielded);
    let is_used_up =
        old.is_some_and(|old| item.is_none() && count_of(&view.inventory, old.id) == 0);
    if old.map(|it| it.id) != item.map(|it| it.id) && !is_used_up {
        found.push(EventKind::Wielded { item });
    }
}

/// What has come of the item that an order is about.
pub(super) fn of_subject(order: &Order, before: &Before, view: &Observation) -> Option<EventKind> {
    let mut item = order.subject?;
    let gold = view.hero.gold.abs_diff(before.hero.gold);
    let lost = item.count.saturating_sub(count_of(&view.inventory, item.id));
    let mut gained =
        view.inventory.iter().filter(|it| it.count > count_of(&before.inventory, it.id));
    let mut here = view.objects_at(view.hero.pos());
    match order.action {
        Action::PickUp { .. } | Action::Buy { .. } if item.class == ItemClass::Gold => {
            (gold > 0).then_some(EventKind::PickedUp { item })
        }
        Action::PickUp { .. } | Action::Buy { .. } => {
            let mut item = *gained.next()?;
            item.count -= count_of(&before.inventory, item.id);
            Some(EventKind::PickedUp { item })
        }
        Action::Drop { .. } if item.class == ItemClass::Gold => {
            let lying = here.find(|it| it.class == ItemClass::Gold);
            (item.id, item.slot, item.count) = (lying.map_or(0, |it| it.id), None, gold);
            (gold > 0).then_some(EventKind::Dropped { item })
        }
        Action::Drop { .. } | Action::Sell { .. } if lost > 0 => {
            // A part of a stack gets a new id, and so does one that joins another on the floor.
            let lying = here.filter(|it| (it.kind, it.appearance) == (item.kind, item.appearance));
            let lying = lying.min_by_key(|it| (it.id != item.id, u32::MAX - it.id));
            (item.id, item.count) = (lying.map_or(item.id, |it| it.id), lost);
            let is_sold = view.hero.gold > before.hero.gold;
            Some(if is_sold { EventKind::Sold { item, gold } } else { EventKind::Dropped { item } })
        }
        Action::Eat { .. } => {
            let is_rest = |it: &Item| {
                let was_there = it.id != item.id && with_id(&before.inventory, it.id).is_some();
                it.partly_eaten && (it.kind, it.species) == (item.kind, item.species) && !was_there
            };
            let is_untouched = item.slot.is_some() && lost == 0;
            let finished =
                !is_untouched && !view.inventory.iter().any(is_rest) && !here.any(is_rest);
            Some(EventKind::Ate { item: one(item), finished })
        }
        Action::Dip { .. } => {
            let after = *gained.next().or(with_id(&view.inventory, item.id))?;
            let state = |it: &Item| (it.kind, it.appearance, it.diluted, it.poisoned, it.erosion);
            (state(&after) != state(&item))
                .then_some(EventKind::ItemChanged { before: item, after })
        }
        Action::Apply { .. } if item.kind == Some(ItemKind::TinningKit) => {
            let after = *gained.find(|it| it.kind == Some(ItemKind::Tin))?;
            let corpse = order.lying.or_else(|| {
                let is_gone = |it: &&Item| count_of(&view.inventory, it.id) < it.count;
                before.inventory.iter().find(is_gone).copied()
            });
            Some(EventKind::ItemChanged { before: corpse?, after })
        }
        _ => None,
    }
}

/// The items that have been paid for.
pub(super) fn of_bill(before: &Before, view: &Observation, found: &mut Vec<EventKind>) {
    for old in before.inventory.iter().filter(|old| old.unpaid) {
        let paid = with_id(&view.inventory, old.id).filter(|item| !item.unpaid);
        let gold = old.price.unwrap_or(0) * old.count;
        found.extend(paid.map(|&item| EventKind::Bought { item, gold }));
    }
}
