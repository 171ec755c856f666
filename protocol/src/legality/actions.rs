//! Whether an action is accepted. Those that name an item are in `items.rs`.

use crate::{
    Action, Aim, Attitude, Condition, Dir, Encumbrance, Letter, MAX_COUNT, MonsterCondition,
    Observation, Pos, Reason, Squares,
};
use quaff_catalog::{Feature, Flag, ItemClass, Terrain};

use super::items::{self, carried, loose};
use super::requirements::{Verdict, count_within, has_hands, is_able, is_trapped, unless};
use super::route::route;

/// Whether an action is accepted, and if not, why.
pub fn check(view: &Observation, action: Action) -> Verdict {
    check_inline(view, action)
}

#[inline(always)]
pub(super) fn check_inline(view: &Observation, action: Action) -> Verdict {
    unless(view.outcome.is_some(), Reason::GameOver)?;
    let (hero, here) = (&view.hero, view.map.at(view.hero.pos()));
    match action {
        Action::Move { dir } => walk(view, dir),
        Action::Attack { .. } => is_able(view),
        Action::Wait { count } | Action::Search { count } => count_within(count, MAX_COUNT),
        Action::Travel { x, y } => {
            let first = route(view, Pos::new(x, y), &Squares::EMPTY).and_then(|mut it| it.pop());
            walk(view, first.ok_or(Reason::NoPath)?)
        }
        Action::Ascend => {
            stairs(view, here.leads_up())?;
            unless(hero.encumbrance >= Encumbrance::Stressed, Reason::Overburdened)
        }
        Action::Descend if hero.is(Condition::Levitating) => Ok(()),
        Action::Descend if view.trap_at(hero.pos()).is_some_and(|trap| trap.kind.shaft) => {
            unless(is_trapped(view), Reason::Trapped)
        }
        Action::Descend => stairs(view, here.leads_down()),
        Action::Open { dir } => door(view, dir, Terrain::ClosedDoor),
        Action::Close { dir } => {
            let door_square = hero.pos().step(dir);
            door(view, dir, Terrain::OpenDoor)?;
            let is_cluttered = view.objects_at(door_square).next().is_some();
            unless(is_cluttered || view.monster_at(door_square).is_some(), Reason::Occupied)
        }
        Action::Kick { dir } => kick(view, dir),
        Action::Chat { dir } => {
            unless(hero.is(Condition::Deaf), Reason::Deaf)?;
            let is_empty = view.monster_at(hero.pos().step(dir)).is_none();
            unless(is_empty && !hero.is(Condition::Blind), Reason::NoOneThere)
        }
        Action::Engrave { .. } => {
            use Terrain::*;
            unless(!hero.reaches_floor, Reason::OutOfReach)?;
            let is_hard = matches!(here, Fountain | Altar | Headstone | Water | Lava | Air | Cloud);
            unless(is_hard, Reason::NoDust)?;
            has_hands(view).and(is_able(view))
        }
        Action::Cast { spell, dir } => {
            unless(hero.spells.chance(spell).is_none(), Reason::NoSuchSpell)?;
            unless(dir.is_none() && items::must_be_aimed(spell), Reason::BadDirection)?;
            unless(hero.energy < spell.energy.into(), Reason::NoEnergy)?;
            is_able(view)
        }
        Action::Ride { dir } => ride(view, dir),
        Action::Drink => {
            unless(!matches!(here, Terrain::Fountain | Terrain::Sink), Reason::NoWater)?;
            unless(!hero.reaches_floor, Reason::OutOfReach)
        }
        Action::Pay => {
            let keeps_shop = view.monsters.iter().any(|it| it.kind.has_feature(Feature::KeepsShop));
            let owes = view.inventory.iter().any(|item| item.unpaid);
            unless(!keeps_shop && !owes && hero.shop.is_none(), Reason::NothingOwed)
        }
        Action::Enhance { skill } => {
            unless(!view.can_enhance.iter().flatten().any(|&it| it == skill), Reason::NotReady)
        }
        Action::Untrap { dir } => untrap(view, dir),
        Action::Sit => unless(!hero.reaches_floor, Reason::OutOfReach),
        Action::Quaff { item, .. } => {
            unless(carried(view, item)?.class != ItemClass::Potion, Reason::NotAPotion.about(item))
        }
        Action::Drop { item: Letter::GOLD, count } => {
            unless(hero.gold == 0, Reason::NoSuchItem.about(Letter::GOLD))?;
            count_within(count, hero.gold)
        }
        Action::Drop { item, count } => count_within(count, loose(view, item)?.count),
        Action::Pray | Action::Quit | Action::Keys { .. } => Ok(()),
        _ => items::check(view, action),
    }
}

fn walk(view: &Observation, dir: Dir) -> Verdict {
    let hero = &view.hero;
    let to = hero.pos().step(dir);
    match view.monster_at(to).map(|monster| monster.attitude) {
        _ if hero.is(Condition::Engulfed) => return is_able(view),
        Some(Attitude::Hostile) => return is_able(view),
        Some(Attitude::Peaceful) => return Err(Reason::Occupied.into()),
        Some(Attitude::Tame) | None => {}
    }
    let is_spent = hero.encumbrance >= Encumbrance::Stressed && hero.hp < hero.max_hp.min(10);
    unless(is_spent || hero.encumbrance == Encumbrance::Overloaded, Reason::Overburdened)?;
    unless(!to.on_map(), Reason::Blocked)?;
    let is_in_form = |test: fn(quaff_catalog::MonsterKind) -> bool| hero.form.is_some_and(test);
    if is_in_form(|form| form.has(Flag::PassesWalls) || form.has_feature(Feature::Tunnels)) {
        return Ok(());
    }
    match view.map.at(to) {
        Terrain::ClosedDoor if is_in_form(|form| form.has_feature(Feature::Amorphous)) => {}
        Terrain::ClosedDoor => has_hands(view)?,
        Terrain::Boulder => unless(hero.is(Condition::Levitating), Reason::OutOfReach)?,
        terrain => unless(!terrain.passable && terrain != Terrain::Unexplored, Reason::Blocked)?,
    }
    unless(view.map.cuts_door(hero.pos(), dir), Reason::DiagonalDoor)
}

fn stairs(view: &Observation, are_here: bool) -> Verdict {
    unless(!are_here, Reason::NoStairs)?;
    unless(is_trapped(view), Reason::Trapped)
}

fn door(view: &Observation, dir: Dir, needed: Terrain) -> Verdict {
    unless(view.map.at(view.hero.pos().step(dir)) != needed, Reason::NoDoor)?;
    has_hands(view)
}

fn kick(view: &Observation, dir: Dir) -> Verdict {
    let hero = &view.hero;
    unless(hero.is(Condition::WoundedLegs), Reason::WoundedLegs)?;
    unless(hero.is(Condition::Riding), Reason::Riding)?;
    unless(is_trapped(view) && !hero.is(Condition::Held), Reason::Trapped)?;
    let behind = view.map.at(hero.pos().step(dir.reverse()));
    let is_braced = !behind.passable || behind.door;
    unless(hero.is(Condition::Levitating) && !is_braced, Reason::NothingToBraceOn)?;
    unless(hero.encumbrance > Encumbrance::Burdened, Reason::Overburdened)
}

fn ride(view: &Observation, dir: Option<Aim>) -> Verdict {
    let hero = &view.hero;
    if hero.steed.is_some() {
        return Ok(());
    }
    unless(is_trapped(view), Reason::Trapped)?;
    let is_unfit = hero.is(Condition::Hallucinating)
        || hero.is(Condition::WoundedLegs)
        || hero.encumbrance > Encumbrance::Burdened;
    unless(is_unfit, Reason::UnfitToRide)?;
    let beast = dir.and_then(Aim::dir).and_then(|dir| view.monster_at(hero.pos().step(dir)));
    let steed =
        beast.filter(|it| it.attitude == Attitude::Tame && it.is(MonsterCondition::Saddled));
    unless(steed.is_none(), Reason::NoSteed)
}

fn untrap(view: &Observation, aim: Aim) -> Verdict {
    unless(matches!(aim, Aim::Up | Aim::Down), Reason::BadDirection)?;
    let square = aim.dir().map_or(view.hero.pos(), |dir| view.hero.pos().step(dir));
    let has_box = aim == Aim::Oneself && view.objects_at(square).any(items::is_box);
    let has_door = view.map.at(square) == Terrain::ClosedDoor;
    unless(view.trap_at(square).is_none() && !has_box && !has_door, Reason::NoTrap)?;
    has_hands(view).and(is_able(view))
}
