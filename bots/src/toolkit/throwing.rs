//! Lining up a throw.

use quaff_catalog::{Handling, ItemClass};
use quaff_protocol::{Action, Condition, Dir, Encumbrance, Item, Observation, Pos};

/// The direction in which a throw from one square would reach another, at any range.
pub fn throw_line(view: &Observation, from: Pos, target: Pos) -> Option<Dir> {
    let dir = from.line_to(target)?;
    let path = std::iter::successors(Some(from.step(dir)), |pos| Some(pos.step(dir)));
    let is_clear = |pos| view.map.at(pos).passable && view.monster_at(pos).is_none();
    path.take_while(|&pos| pos != target).all(is_clear).then_some(dir)
}

/// How far an item flies; 0 for a hero who cannot throw.
pub fn throw_range(view: &Observation, item: &Item) -> i32 {
    let hero = &view.hero;
    if !hero.has_hands() || hero.encumbrance >= Encumbrance::Overtaxed {
        return 0;
    }
    // Aloft, the recoil takes at least a square off it.
    let recoil = i32::from(hero.is(Condition::Levitating));
    let range = hero.attributes.throw_range(super::pack::unit_weight(item)) - recoil;
    let is_arrow = item.class == ItemClass::Weapon && item.handling() == Some(Handling::Ammunition);
    (if is_arrow { range / 2 } else { range }).max(1)
}

/// Whether it is made for throwing, as a dagger or a dart is.
pub(crate) fn flies_well(item: &Item) -> bool {
    matches!(item.handling(), Some(Handling::Throwable | Handling::Missile))
}

/// Throws a spare weapon or a stone at a square, if one would reach it.
pub fn throw_weapon(view: &Observation, target: Pos) -> Option<Action> {
    let here = view.hero.pos();
    let dir = throw_line(view, here, target)?.into();
    let will_do = |item: &&Item| {
        (flies_well(item) || item.handling() == Some(Handling::Ammunition))
            && !item.wielded
            && throw_range(view, item) >= here.distance(target)
    };
    let item = view.inventory.iter().filter(will_do).max_by_key(|item| flies_well(item))?.slot?;
    Some(Action::Throw { item, dir })
}
