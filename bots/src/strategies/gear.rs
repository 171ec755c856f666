//! Choosing what to wear and to wield.

use quaff_catalog::{AppearanceSet, BodySlot, Handling, ItemClass, ItemKind, Role, Spell, Trait};
use quaff_protocol::{Action, Condition, Item, Observation};

use super::Cross;
use crate::toolkit::Threat;
use crate::toolkit::pack::{mean, put_on, unit_weight};
use crate::toolkit::timers::lifts;
use crate::{Decision, Situation, Strategy};

/// What a piece of armor is worth, in tenths of a point of AC. `None` if it should not be worn.
fn protection(view: &Observation, item: &Item) -> Option<i32> {
    let Some((kind, armor)) = item.kind.and_then(|kind| Some((kind, kind.armor?))) else {
        // Unknown boots may well be cursed levitation, but every unknown cloak is a good one.
        return (item.appearance?.looks == AppearanceSet::Cloak).then_some(20);
    };
    let needs_both_hands =
        armor.slot == BodySlot::Shield && view.wielded().is_some_and(Item::is_two_handed);
    let hinders_spells = armor.material.is_metal()
        && matches!(armor.slot, BodySlot::Suit | BodySlot::Shield)
        && view.hero.spells.chance(Spell::ForceBolt).is_some();
    let hinders_monk =
        view.hero.role == Role::Monk && matches!(armor.slot, BodySlot::Suit | BodySlot::Shield);
    let is_risky =
        item.worn.is_none() && (item.is_known_cursed() || hinders_spells || hinders_monk);
    if needs_both_hands || is_risky || lifts(item) {
        return None;
    }
    let ac =
        i32::from(armor.ac.saturating_sub(item.erosion)) + i32::from(item.enchantment.unwrap_or(0));
    let magic = 3 * i32::from(armor.magic_cancellation) + 20 * i32::from(kind.grants.is_some());
    Some(10 * ac + magic - unit_weight(item) / 25)
}

/// Whether it is armor that beats all else that the hero has for its place.
pub(super) fn is_best_armor(view: &Observation, item: &Item) -> bool {
    let Some((place, worth)) = item.armor_slot().zip(protection(view, item)) else { return false };
    let mut rivals =
        view.inventory.iter().filter(|own| own.id != item.id && own.armor_slot() == Some(place));
    let is_beaten = |rival: &Item| {
        let is_stuck = rival.worn.is_some() && (rival.is_known_cursed() || lifts(rival));
        let wins_ties = rival.worn.is_some()
            || item.slot.is_none()
            || (item.worn.is_none() && rival.id < item.id);
        !is_stuck
            && protection(view, rival)
                .is_none_or(|other| worth > other || (worth == other && !wins_ties))
    };
    let is_sealed = |outer: &BodySlot| view.worn(*outer).is_some_and(Item::is_known_cursed);
    worth > 0 && rivals.all(is_beaten) && !place.covered_by().iter().any(is_sealed)
}

/// Whether a place is kept free for levitation gear of this class, which the level may call for.
fn is_reserved(situation: &Situation<'_>, class: ItemClass) -> bool {
    let mut spare = situation.view.inventory.iter().filter(|item| item.worn.is_none());
    spare.any(|item| item.class == class && lifts(item) && Cross::has_use_for(situation, item))
}

/// Wears the best armor that it carries, inner layers first, and takes off a blindfold.
pub struct Dress;

impl Strategy for Dress {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let view = situation.view;
        if let Some(cloth) = view.worn(BodySlot::Eyes).filter(|item| !item.is_known_cursed()) {
            return Some(Decision::new(Action::TakeOff { item: cloth.slot? }, "seeing is better"));
        }
        let spare = view
            .inventory
            .iter()
            .filter(|item| item.class == ItemClass::Armor && item.worn.is_none());
        let piece = spare
            .filter(|item| is_best_armor(view, item))
            .filter(|item| {
                item.armor_slot() != Some(BodySlot::Boots)
                    || !is_reserved(situation, ItemClass::Armor)
            })
            .min_by_key(|item| item.armor_slot())?;
        // A change of suits takes up to ten turns.
        let has_time = Threat::within(view, 10).worst == 0 && !situation.memory.is_pursued(view);
        put_on(view, piece).filter(|_| has_time).map(|action| Decision::new(action, "dressing"))
    }
}

/// What a weapon is worth in the hand, in tenths of a point of damage.
fn power(situation: &Situation<'_>, item: &Item) -> Option<i32> {
    let weapon = item.kind?.weapon.filter(|_| item.wielded || !item.is_known_cursed())?;
    let usable = matches!(weapon.handling, Handling::OneHanded | Handling::Throwable)
        || (item.is_two_handed() && situation.view.worn(BodySlot::Shield).is_none());
    let dice: f32 = weapon.small.iter().chain(weapon.large).copied().map(mean).sum();
    let plus = i32::from(item.enchantment.unwrap_or(0)) - i32::from(item.erosion);
    // Without the skill, a weapon has −4 to hit and −2 damage.
    let clumsiness = if situation.memory.skills.contains(weapon.skill) { 0 } else { 28 };
    // A monk's hands are better than any weapon.
    (usable && situation.view.hero.role != Role::Monk)
        .then_some((5.0 * dice) as i32 + 13 * plus - clumsiness)
}

/// Whether it beats every weapon that the hero carries.
pub(super) fn is_best_weapon(situation: &Situation<'_>, item: &Item) -> bool {
    power(situation, item).is_some_and(|new| {
        situation
            .view
            .inventory
            .iter()
            .all(|own| power(situation, own).is_none_or(|old| new > old + 5))
    })
}

/// Keeps its best weapon in hand.
pub struct Rearm;

impl Strategy for Rearm {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let (view, held) = (situation.view, situation.view.wielded());
        let is_welded =
            held.is_some_and(|item| item.is_known_cursed() && item.handling().is_some());
        // Changing back from a pick would only hold up the digging.
        let is_digging =
            view.branch.is_some() && view.hero.is(Condition::InPit) && situation.is_calm();
        if is_welded || is_digging || !view.hero.has_hands() {
            return None;
        }
        let weapons =
            view.inventory.iter().filter_map(|item| Some((power(situation, item)?, item)));
        let best = weapons.max_by_key(|(power, item)| (*power, item.wielded)).map(|(_, item)| item);
        let note = if best.is_some() { "taking up a weapon" } else { "fists are better than this" };
        let item = best.and_then(|best| best.slot);
        (item != held.and_then(|held| held.slot))
            .then(|| Decision::new(Action::Wield { item }, note))
    }
}

/// Puts on the rings that it knows to be good, and takes off those that it knows to be bad.
pub struct WearRings;

/// Below 0 for a ring that does harm.
pub(super) fn ring_worth(ring: &Item) -> i32 {
    let Some(kind) = ring.kind else { return 0 };
    match kind.grants {
        Some(Trait::FreeAction) => 9,
        Some(Trait::PoisonResistance | Trait::SlowDigestion) => 7,
        Some(Trait::FireResistance | Trait::Stealth) => 2,
        Some(Trait::Regeneration) => 5,
        Some(
            Trait::Hunger | Trait::AggravateMonster | Trait::Teleportation | Trait::Polymorphing,
        ) => -1,
        _ if kind == ItemKind::RingOfProtection => 1 + 2 * i32::from(ring.enchantment.unwrap_or(0)),
        _ => 2 * i32::from(ring.enchantment.unwrap_or(0)),
    }
}

impl Strategy for WearRings {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let view = situation.view;
        let rings = view.inventory.iter().filter(|item| item.class == ItemClass::Ring);
        let loose = rings.clone().filter(|ring| !ring.is_known_cursed() && !lifts(ring));
        let worst =
            loose.clone().filter(|ring| ring.worn.is_some()).min_by_key(|ring| ring_worth(ring));
        let best = loose.filter(|ring| ring.worn.is_none()).max_by_key(|ring| ring_worth(ring));
        let gain = best.map_or(0, ring_worth);
        let hands = 2 - usize::from(is_reserved(situation, ItemClass::Ring));
        let has_free_hand = rings.filter(|ring| ring.worn.is_some()).count() < hands;
        let action = match worst {
            _ if gain > 0 && has_free_hand && view.hero.has_hands() => {
                Action::Wear { item: best?.slot? }
            }
            Some(worn) if ring_worth(worn) < 0 || (!has_free_hand && ring_worth(worn) < gain) => {
                Action::TakeOff { item: worn.slot? }
            }
            _ => return None,
        };
        let is_urgent = best.is_some_and(|ring| ring.kind == Some(ItemKind::RingOfFreeAction));
        (is_urgent || Threat::before_next_move(view).worst == 0)
            .then(|| Decision::new(action, "changing rings"))
    }
}
