//! Hand-made observations.

use quaff_catalog::{ItemClass, ItemKind, MonsterKind, Terrain};
use quaff_protocol::{
    Action, Attitude, Branch, Dir, Event, EventKind, Failure, Item, Map, Monster, Observation, Pos,
    Scenario, Squares, Task,
};

use crate::Strategist;

pub(super) const START: Pos = Pos { x: 1, y: 1 };

/// A level that is all known. The hero stands on the first square of the first row.
pub(super) fn level(rows: &[&str]) -> Observation {
    let mut view = Observation::default();
    (view.turn, view.depth, view.branch) = (200, 3, Some(Branch::Main));
    (view.map, view.visible) = (Map::filled(Terrain::Rock), Squares::ALL);
    for (y, row) in (START.y..).zip(rows) {
        for (x, symbol) in (START.x..).zip(row.chars()) {
            view.map.set(Pos::new(x, y), Terrain::from_symbol(symbol).unwrap());
        }
    }
    (view.hero.x, view.hero.y, view.hero.hp, view.hero.max_hp) = (START.x, START.y, 20, 20);
    view
}

pub(super) fn whole_game() -> Task {
    Task::from(&Scenario::built_in("dungeon").unwrap())
}

pub(super) fn act(bot: &mut Strategist, view: &Observation) -> Action {
    let action = bot.consult(view, &whole_game()).action;
    bot.commit(view, action);
    action
}

pub(super) fn failed(mut view: Observation, reason: Failure) -> Observation {
    view.events.push(Event::new(view.turn, EventKind::ActionFailed { reason }));
    view
}

pub(super) fn with_neighbor(
    mut view: Observation,
    kind: MonsterKind,
    attitude: Attitude,
) -> Observation {
    view.monsters.push(Monster::new(1, kind, START.step(Dir::E), attitude));
    view
}

pub(super) fn corpse(species: MonsterKind) -> Item {
    let mut corpse = Item::new(1, ItemClass::Food, 1);
    (corpse.kind, corpse.species) = (Some(ItemKind::Corpse), Some(species));
    corpse
}
