//! Which actions are accepted. Only the observation is consulted, so a refusal cannot leak.

use quaff_catalog::{BodySlot, Flag, ItemClass, Named, Terrain};
use quaff_protocol::{
    Action, Aim, Attitude, Condition, Dir, Encumbrance, Item, Letter, MAX_COUNT, Observation, Pos,
    Reason, Refusal, Route,
};

type Verdict = Result<(), Refusal>;

fn unless(refused: bool, why: impl Into<Refusal>) -> Verdict {
    if refused { Err(why.into()) } else { Ok(()) }
}

pub(crate) fn check(view: &Observation, action: Action) -> Verdict {
    unless(view.outcome.is_some(), Reason::GameOver)?;
    let hero = &view.hero;
    let ahead = |dir| hero.pos().step(dir);
    match action {
        Action::Move { dir } => walk(view, dir),
        Action::Attack { .. } => has_strength_to_spare(view),
        Action::Wait { count } | Action::Search { count } => count_within(count, MAX_COUNT),
        Action::Travel { x, y } => {
            let route = travel_route(view, Pos::new(x, y)).ok_or(Reason::NoPath)?;
            walk(view, route.first)
        }
        Action::Ascend => {
            stairs(view, Terrain::StairsUp)?;
            unless(hero.encumbrance >= Encumbrance::Stressed, Reason::Overburdened)
        }
        Action::Descend if hero.is(Condition::Levitating) => Ok(()),
        Action::Descend => stairs(view, Terrain::StairsDown),
        Action::Open { dir } => door(view, ahead(dir), Terrain::ClosedDoor),
        Action::Close { dir } => {
            door(view, ahead(dir), Terrain::OpenDoor)?;
            let clutter = view.objects_at(ahead(dir)).next().is_some();
            unless(clutter || view.monster_at(ahead(dir)).is_some(), Reason::Occupied)
        }
        Action::Kick { dir } => kick(view, dir),
        Action::PickUp { object } => underfoot(view, object).map(drop),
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
        Action::Eat { item, object } => eat(view, item, object),
        Action::Chat { dir } => {
            unless(hero.is(Condition::Deaf), Reason::Deaf)?;
            has_hands(view)?;
            let no_one = view.monster_at(ahead(dir)).is_none() && !hero.is(Condition::Blind);
            unless(no_one, Reason::NoOneThere)
        }
        Action::Quit => Ok(()),
        _ => Err(Reason::Unsupported.into()),
    }
}

/// Every accepted action but `travel` and `quit`, with free parameters at their defaults.
pub(crate) fn list(view: &Observation, legal: &mut Vec<Action>) {
    let mut offer = |action| {
        if check(view, action).is_ok() {
            legal.push(action);
        }
    };
    Dir::all().for_each(|dir| offer(Action::Move { dir }));
    let plain = [Action::WAIT, Action::SEARCH, Action::Ascend, Action::Descend];
    plain.into_iter().chain([Action::Wield { item: None }]).for_each(&mut offer);
    for dir in Dir::all() {
        offer(Action::Attack { dir });
        offer(Action::Open { dir });
        offer(Action::Close { dir });
        offer(Action::Kick { dir });
        offer(Action::Chat { dir });
    }
    for object in view.objects_at(view.hero.pos()) {
        offer(Action::pick_up(object.id));
        offer(Action::eat_from_floor(object.id));
    }
    for item in view.inventory.iter().filter_map(|item| item.slot) {
        offer(Action::quaff(item));
        offer(Action::eat(item));
        offer(Action::Wield { item: Some(item) });
        offer(Action::Wear { item });
        offer(Action::TakeOff { item });
        offer(Action::drop(item));
        Aim::ALL.iter().for_each(|&dir| offer(Action::Throw { item, dir }));
    }
}

/// The way that `travel` takes: over known land and through doors, around traps and monsters.
pub(crate) fn travel_route(view: &Observation, end: Pos) -> Option<Route> {
    let may_enter = |pos| {
        let terrain = view.map.at(pos);
        (terrain.is_land() || terrain == Terrain::ClosedDoor)
            && (pos == end || view.trap_at(pos).is_none())
            && view.monster_at(pos).is_none()
    };
    view.map.route(view.hero.pos(), may_enter, |pos| pos == end)
}

fn count_within(count: Option<u32>, most: u32) -> Verdict {
    unless(count.is_some_and(|count| !(1..=most).contains(&count)), Reason::BadCount)
}

fn has_strength_to_spare(view: &Observation) -> Verdict {
    unless(view.hero.encumbrance >= Encumbrance::Overtaxed, Reason::Overburdened)
}

fn has_hands(view: &Observation) -> Verdict {
    unless(!view.hero.has_hands(), Reason::WrongForm)
}

fn is_trapped(view: &Observation) -> bool {
    let bonds = [Condition::Held, Condition::InPit, Condition::InBearTrap, Condition::InLava];
    bonds.into_iter().any(|bond| view.hero.is(bond))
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
    unless(is_trapped(view), Reason::Trapped)?;
    let behind = view.map.at(hero.pos().step(dir.reverse()));
    let braced = behind != Terrain::Unexplored && (!behind.passable || behind.door);
    unless(hero.is(Condition::Levitating) && !braced, Reason::NothingToBraceOn)?;
    has_strength_to_spare(view)
}

fn carried(view: &Observation, slot: Letter) -> Result<&Item, Refusal> {
    view.item(slot).ok_or(Reason::NoSuchItem.about(slot))
}

/// The floor item that `object` names, or without it the first one here.
pub(crate) fn underfoot(view: &Observation, object: Option<u32>) -> Result<&Item, Refusal> {
    let mut here = view.objects_at(view.hero.pos());
    let item =
        here.find(|item| object.is_none_or(|id| id == item.id)).ok_or(Reason::NoSuchObject)?;
    unless(view.hero.is(Condition::Levitating), Reason::OutOfReach).map(|()| item)
}

fn is_weapon(item: &Item) -> bool {
    item.class == ItemClass::Weapon
}

/// A carried item that, for all the hero knows, can be let go of.
fn loose(view: &Observation, slot: Letter) -> Result<&Item, Refusal> {
    let item = carried(view, slot)?;
    unless(item.worn.is_some(), Reason::Worn.about(slot))?;
    unless(item.wielded && is_weapon(item) && item.is_known_cursed(), Reason::Cursed.about(slot))?;
    Ok(item)
}

fn wield(view: &Observation, slot: Option<Letter>) -> Verdict {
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
pub(crate) fn place_for(view: &Observation, item: &Item) -> Option<BodySlot> {
    match item.class {
        ItemClass::Ring if view.worn(BodySlot::LeftRing).is_none() => Some(BodySlot::LeftRing),
        ItemClass::Ring => Some(BodySlot::RightRing),
        _ => item.armor_slot(),
    }
}

fn wear(view: &Observation, slot: Letter) -> Verdict {
    let place = place_for(view, loose(view, slot)?).ok_or(Reason::NotWearable.about(slot))?;
    has_hands(view)?;
    unless(view.worn(place).is_some(), Reason::SlotTaken.about(slot))?;
    unless(
        place == BodySlot::Shield && view.wielded().is_some_and(Item::is_two_handed),
        Reason::HandsFull,
    )?;
    uncovered(view, place)
}

fn take_off(view: &Observation, slot: Letter) -> Verdict {
    let item = carried(view, slot)?;
    uncovered(view, item.worn.ok_or(Reason::NotWorn.about(slot))?)?;
    unless(item.is_known_cursed(), Reason::Cursed.about(slot))
}

fn eat(view: &Observation, slot: Option<Letter>, object: Option<u32>) -> Verdict {
    let (meal, not_food) = match (slot, object) {
        (Some(slot), None) => (carried(view, slot)?, Reason::NotFood.about(slot)),
        (None, Some(_)) => (underfoot(view, object)?, Reason::NotFood.into()),
        _ => return Err(Reason::ItemOrObject.into()),
    };
    unless(meal.class != ItemClass::Food, not_food)?;
    has_strength_to_spare(view)
}
