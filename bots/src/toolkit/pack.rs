//! Small questions about what the hero carries.

use quaff_catalog::{BodySlot, Dice, ItemClass, ItemKind, Spell, Terrain};
use quaff_protocol::{Action, Condition, Encumbrance, Hunger, Item, Observation};

pub(crate) fn mean(dice: Dice) -> f32 {
    (dice.max() + i32::from(dice.count)) as f32 / 2.0
}

pub(crate) fn carried(view: &Observation, kind: ItemKind) -> Option<&Item> {
    view.inventory.iter().find(|item| item.kind == Some(kind) && item.charges != Some(0))
}

/// Whether the hero can zap, apply, cast and write.
pub(crate) fn is_handy(view: &Observation) -> bool {
    view.hero.has_hands() && view.hero.encumbrance < Encumbrance::Overtaxed
}

/// Of one piece. For an unknown kind it is the most that its class weighs.
pub(crate) fn unit_weight(item: &Item) -> i32 {
    match (item.kind, item.species, item.class) {
        (Some(ItemKind::Corpse), Some(species), _) => species.weight.into(),
        (Some(kind), ..) => kind.weight.into(),
        (None, _, ItemClass::Ring | ItemClass::Scroll | ItemClass::Wand) => 7,
        (None, _, ItemClass::Spellbook) => 50,
        _ => 20,
    }
}

pub(crate) fn weight(item: &Item) -> i32 {
    match item.class {
        ItemClass::Gold => item.count.div_ceil(100) as i32,
        _ => unit_weight(item).saturating_mul(item.count as i32),
    }
}

/// What more can be carried without burden.
pub(crate) fn spare_capacity(view: &Observation) -> i32 {
    let gold = view.hero.gold.div_ceil(100) as i32;
    view.hero.attributes.capacity()
        - view.inventory.iter().map(weight).fold(gold, i32::saturating_add)
}

/// The next action that frees a place on the body: outer layers go first. `None` if it is free
/// already, or if something cursed is in the way.
pub(crate) fn uncover(view: &Observation, place: BodySlot) -> Option<Action> {
    let layers = place.covered_by().iter().rev().chain([&place]).filter_map(|&at| view.worn(at));
    let is_stuck = layers.clone().any(Item::is_known_cursed);
    Some(Action::TakeOff { item: layers.clone().next().filter(|_| !is_stuck)?.slot? })
}

/// The next action toward wearing a ring or a piece of armor, making room for it if need be.
pub(crate) fn put_on(view: &Observation, item: &Item) -> Option<Action> {
    if item.worn.is_some() || !view.hero.has_hands() {
        return None;
    }
    let hands = [BodySlot::LeftRing, BodySlot::RightRing];
    let places = match item.armor_slot() {
        Some(place) => [place; 2],
        None => hands,
    };
    let is_free = |place: &BodySlot| {
        place.covered_by().iter().chain([place]).all(|&at| view.worn(at).is_none())
    };
    if places.iter().any(is_free) {
        Some(Action::Wear { item: item.slot? })
    } else {
        places.into_iter().rev().find_map(|place| uncover(view, place))
    }
}

/// Whether there is dust within reach, and a fair chance of spelling the word.
pub(crate) fn can_engrave(view: &Observation) -> bool {
    use Terrain::*;
    let hero = &view.hero;
    let is_dusty = matches!(
        view.map.at(hero.pos()),
        Floor | Corridor | Doorway | OpenDoor | StairsUp | StairsDown | Ice | Bridge
    );
    let is_shaky = hero.is(Condition::Stunned) || hero.is(Condition::Hallucinating);
    is_dusty && !is_shaky && !hero.is(Condition::Engulfed) && hero.reaches_floor && is_handy(view)
}

/// Whether the spell can be cast now, with at least this chance of success.
pub(crate) fn can_cast(view: &Observation, spell: Spell, least_percent: u8) -> bool {
    view.hero.spells.chance(spell).is_some_and(|percent| percent >= least_percent)
        && view.hero.energy >= spell.energy.into()
        && view.hero.hunger < Hunger::Weak
        && !view.hero.is(Condition::Confused)
        && !view.hero.is(Condition::Stunned)
        && is_handy(view)
}

/// Like [`can_engrave`], but it also minds a cursed weapon that leaves no hand free.
pub(crate) fn can_write(view: &Observation) -> bool {
    let is_shield_stuck = || view.worn(BodySlot::Shield).is_some_and(Item::is_known_cursed);
    let is_handless = view
        .wielded()
        .is_some_and(|held| held.is_known_cursed() && (held.is_two_handed() || is_shield_stuck()));
    can_engrave(view) && !is_handless
}
