//! Which actions the small game accepts.

use quaff_catalog::{Flag, ItemClass, Terrain};
use quaff_protocol::{
    Action, Aim, Attitude, Condition, Dir, Encumbrance, MAX_COUNT, Observation, Pos, Reason,
};

use super::gear::{carried, eat, loose, take_off, wear, wield, within_reach};
use super::requirements::{
    Verdict, count_within, has_hands, has_strength_to_spare, is_trapped, unless,
};
use super::route::Route;
use super::uses;
use crate::knowledge::Walkable;

// `Action` is non-exhaustive, so it takes this lint to tell of one that is missing here.
#[deny(clippy::wildcard_enum_match_arm)]
#[inline(always)]
pub(super) fn check(view: &Observation, walkable: &Walkable, action: Action) -> Verdict {
    unless(view.outcome.is_some(), Reason::GameOver)?;
    let hero = &view.hero;
    let ahead = |dir| hero.pos().step(dir);
    match action {
        Action::Move { dir } => walk(view, dir),
        Action::Attack { .. } => has_strength_to_spare(view),
        Action::Wait { count } | Action::Search { count } => count_within(count, MAX_COUNT),
        Action::Travel { x, y } => {
            let first = Route::to(Pos::new(x, y)).next_move(hero.pos(), view, walkable);
            walk(view, first.ok_or(Reason::NoPath)?)
        }
        Action::Ascend => {
            stairs(view, Terrain::StairsUp)?;
            unless(hero.encumbrance >= Encumbrance::Stressed, Reason::Overburdened)
        }
        Action::Descend if hero.is(Condition::Levitating) => Ok(()),
        Action::Descend if view.trap_at(hero.pos()).is_some_and(|trap| trap.kind.shaft) => {
            unless(is_trapped(view), Reason::Trapped)
        }
        Action::Descend => stairs(view, Terrain::StairsDown),
        Action::Open { dir } => door(view, ahead(dir), Terrain::ClosedDoor),
        Action::Close { dir } => {
            door(view, ahead(dir), Terrain::OpenDoor)?;
            let clutter = view.objects_at(ahead(dir)).next().is_some();
            unless(clutter || view.monster_at(ahead(dir)).is_some(), Reason::Occupied)
        }
        Action::Kick { dir } => kick(view, dir),
        Action::PickUp { object } => within_reach(view, object).map(drop),
        Action::Drop { item, count } => count_within(count, loose(view, item)?.count),
        Action::Quaff { item, .. } => {
            unless(carried(view, item)?.class != ItemClass::Potion, Reason::NotAPotion.about(item))
        }
        Action::Throw { item, dir } => {
            loose(view, item)?;
            unless(dir == Aim::Oneself, Reason::BadDirection)?;
            has_hands(view).and(has_strength_to_spare(view))
        }
        Action::Wield { item } => wield(view, item),
        Action::Wear { item } => wear(view, item),
        Action::TakeOff { item } => take_off(view, item),
        Action::Eat { item, object, .. } => eat(view, item, object),
        Action::Chat { dir } => {
            unless(hero.is(Condition::Deaf), Reason::Deaf)?;
            has_hands(view)?;
            let no_one = view.monster_at(ahead(dir)).is_none() && !hero.is(Condition::Blind);
            unless(no_one, Reason::NoOneThere)
        }
        Action::Dip { item, into } => uses::dip(view, item, into),
        Action::Read { item, .. } => uses::read(view, item),
        Action::Zap { item, dir, .. } => uses::zap(view, item, dir),
        Action::Apply { item, dir, object, corpse } => {
            uses::apply(view, item, dir, (corpse, object))
        }
        Action::Cast { spell, dir } => uses::cast(view, spell, dir),
        Action::Pray => Ok(()),
        Action::Engrave { .. } => uses::engrave(view),
        Action::Ride { dir } => uses::ride(view, dir),
        Action::Buy { object, count } => uses::buy(view, object, count),
        Action::Sell { item, count } => {
            let stack = loose(view, item)?;
            unless(stack.price.is_none(), Reason::NoOffer.about(item))?;
            count_within(count, stack.count)
        }
        Action::Quit => Ok(()),
        // The small game lacks these.
        Action::Drink
        | Action::Pay
        | Action::Loot { .. }
        | Action::Stash { .. }
        | Action::Force
        | Action::Quiver { .. }
        | Action::Fire { .. }
        | Action::Offer { .. }
        | Action::Enhance { .. }
        | Action::Untrap { .. }
        | Action::Sit
        | Action::Rub { .. }
        | Action::Keys { .. }
        | _ => Err(Reason::Unsupported.into()),
    }
}

fn walk(view: &Observation, dir: Dir) -> Verdict {
    let hero = &view.hero;
    let to = hero.pos().step(dir);
    match view.monster_at(to).map(|monster| monster.attitude) {
        Some(Attitude::Hostile) => return has_strength_to_spare(view),
        Some(Attitude::Peaceful) => return Err(Reason::Occupied.into()),
        Some(Attitude::Tame) | None => {}
    }
    let spent = hero.encumbrance >= Encumbrance::Stressed && hero.hp < hero.max_hp.min(10);
    unless(spent || hero.encumbrance == Encumbrance::Overloaded, Reason::Overburdened)?;
    if hero.form.is_some_and(|form| form.has(Flag::PassesWalls)) {
        return unless(!to.on_map(), Reason::Blocked);
    }
    match view.map.at(to) {
        Terrain::ClosedDoor => has_hands(view)?,
        Terrain::Boulder => unless(!hero.reaches_floor, Reason::OutOfReach)?,
        terrain => unless(!terrain.passable && terrain != Terrain::Unexplored, Reason::Blocked)?,
    }
    unless(view.map.cuts_door(hero.pos(), dir), Reason::DiagonalDoor)
}

fn stairs(view: &Observation, needed: Terrain) -> Verdict {
    unless(view.map.at(view.hero.pos()) != needed, Reason::NoStairs)?;
    unless(is_trapped(view), Reason::Trapped)
}

fn door(view: &Observation, pos: Pos, needed: Terrain) -> Verdict {
    unless(view.map.at(pos) != needed, Reason::NoDoor)?;
    has_hands(view)
}

fn kick(view: &Observation, dir: Dir) -> Verdict {
    let hero = &view.hero;
    unless(hero.is(Condition::WoundedLegs), Reason::WoundedLegs)?;
    unless(hero.is(Condition::Riding), Reason::Riding)?;
    unless(is_trapped(view), Reason::Trapped)?;
    let behind = view.map.at(hero.pos().step(dir.reverse()));
    let braced = behind != Terrain::Unexplored && (!behind.passable || behind.door);
    unless(hero.is(Condition::Levitating) && !braced, Reason::NothingToBraceOn)?;
    has_strength_to_spare(view)
}
