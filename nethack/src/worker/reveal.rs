//! The truth, in the shape of an observation. It is for people who watch, never for bots.

use quaff_catalog::ItemKind;
use quaff_protocol::{Monster, Observation, Squares};

use super::sight::{Sight, describe};
use crate::nle::level;
use crate::nle::object::{self, Object};

/// The whole level with its secrets and traps, every monster with its HP, and every item's true
/// kind. What was never seen has id 0.
pub(super) fn reveal(sight: &Sight) -> Observation {
    let mut view = sight.view.clone();
    let squares = || Squares::ALL.iter().filter(|&pos| level::has_square(pos));
    squares().for_each(|pos| view.map.set(pos, level::true_terrain(pos)));
    (view.traps, view.presences) = (level::traps().collect(), Some(Vec::new()));
    let monsters = level::creatures().filter(|it| it.pos() != view.hero.pos()).map(|truth| {
        let id = sight.monster_id(truth.key());
        let mut monster = Monster::new(id, truth.kind(), truth.pos(), truth.attitude());
        (monster.hp, monster.max_hp) = (Some(truth.hp()), Some(truth.max_hp()));
        monster.conditions = truth.conditions();
        monster
    });
    view.monsters = monsters.collect();
    let whole = |mut object: Object| {
        (object.is_special_known, object.is_beatitude_known) = (true, true);
        (object.is_seen, object.are_contents_known) = (true, true);
        let mut item = describe(&object, sight.item_id(object.key));
        item.kind = object.kind;
        item
    };
    let carried = object::carried().filter_map(|(object, _)| {
        let mut item = whole(object);
        item.slot = Some(object.letter.try_into().ok()?);
        Some(item)
    });
    view.inventory = carried.collect();
    let lying = squares().flat_map(|pos| level::pile(pos).map(move |object| (pos, object)));
    let lying = lying.filter(|(_, object)| object.kind != Some(ItemKind::Boulder));
    let placed = lying.map(|(pos, object)| {
        let mut item = whole(object);
        (item.x, item.y) = (Some(pos.x), Some(pos.y));
        item
    });
    view.objects = placed.collect();
    view
}
