//! Lining up a throw.

use quaff_catalog::Handling;
use quaff_protocol::{Action, Condition, Dir, Item, Observation, Pos};

/// The direction in which a throw from one square would reach another, at any range.
pub fn throw_line(view: &Observation, from: Pos, target: Pos) -> Option<Dir> {
    let dir = from.line_to(target)?;
    let path = std::iter::successors(Some(from.step(dir)), |pos| Some(pos.step(dir)));
    let is_clear = |pos| view.map.at(pos).passable && view.monster_at(pos).is_none();
    path.take_while(|&pos| pos != target).all(is_clear).then_some(dir)
}

/// How far an item of a known kind flies (CMB-09); 0 for a form that cannot throw.
pub fn throw_range(view: &Observation, item: &Item) -> i32 {
    let hero = &view.hero;
    let kind = item.kind.filter(|_| hero.has_hands());
    // Aloft, the recoil takes at least a square off it.
    let recoil = i32::from(hero.is(Condition::Levitating));
    kind.map_or(0, |kind| (hero.attributes.throw_range(kind.weight.into()) - recoil).max(1))
}

/// Throws a spare dagger, spear or dart at a square, if one would reach it.
pub fn throw_weapon(view: &Observation, target: Pos) -> Option<Action> {
    let here = view.hero.pos();
    let will_do = |item: &&Item| {
        matches!(item.handling(), Some(Handling::Throwable | Handling::Missile))
            && !item.wielded
            && throw_range(view, item) >= here.distance(target)
    };
    let item = view.inventory.iter().find(will_do)?.slot?;
    Some(Action::Throw { item, dir: throw_line(view, here, target)?.into() })
}
