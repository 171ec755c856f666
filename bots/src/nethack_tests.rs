//! What the survivor does about things that only the real NetHack has, on hand-made observations.

use quaff_catalog::{ItemClass, ItemKind, MonsterKind, Skill, Terrain};
use quaff_protocol::{
    Action, Actor, Attitude, Branch, Condition, Dir, Event, EventKind, Failure, Item, Letter, Map,
    Monster, Observation, Pos, Scenario, Squares, Task,
};

use crate::{Strategist, samples};

const START: Pos = Pos { x: 1, y: 1 };

/// A level that is all known. The hero stands on the first square of the first row.
fn level(rows: &[&str]) -> Observation {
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

fn act(bot: &mut Strategist, view: &Observation) -> Action {
    let action = bot.consult(view, &Task::from(&Scenario::built_in("dungeon").unwrap())).action;
    bot.commit(view, action);
    action
}

fn first_action(view: &Observation) -> Action {
    act(&mut samples::survivor(), view)
}

fn failed(mut view: Observation, reason: Failure) -> Observation {
    view.events.push(Event::new(view.turn, EventKind::ActionFailed { reason }));
    view
}

fn with_neighbor(mut view: Observation, kind: MonsterKind, attitude: Attitude) -> Observation {
    view.monsters.push(Monster::new(1, kind, START.step(Dir::E), attitude));
    view
}

fn corpse(species: MonsterKind) -> Item {
    let mut corpse = Item::new(1, ItemClass::Food, 1);
    (corpse.kind, corpse.species) = (Some(ItemKind::Corpse), Some(species));
    corpse
}

#[test]
fn it_leaves_the_mines_and_takes_the_other_stairs() {
    let (mut bot, main, mut mines) = (samples::survivor(), level(&[">...>"]), level(&["<.>"]));
    (mines.depth, mines.branch) = (4, Some(Branch::Mines));
    assert_eq!(act(&mut bot, &main), Action::Descend);
    assert_eq!(act(&mut bot, &mines), Action::Ascend);
    assert_eq!(act(&mut bot, &main), Action::Travel { x: 5, y: 1 });
}

#[test]
fn it_travels_past_its_pet() {
    let view = with_neighbor(level(&["....>"]), MonsterKind::Kitten, Attitude::Tame);
    assert_eq!(first_action(&view), Action::Travel { x: 5, y: 1 });
}

#[test]
fn it_never_strikes_what_is_peaceful_or_would_kill_it() {
    let in_the_way = |kind, attitude| with_neighbor(level(&["###>"]), kind, attitude);
    let mut deluded = in_the_way(MonsterKind::Newt, Attitude::Hostile);
    deluded.hero.conditions.insert(Condition::Hallucinating);
    let peaceful = in_the_way(MonsterKind::Gnome, Attitude::Peaceful);
    for mut view in [peaceful, deluded, in_the_way(MonsterKind::Chickatrice, Attitude::Hostile)] {
        let mut bot = samples::survivor();
        for _ in 0..100 {
            let action = act(&mut bot, &view);
            assert!(matches!(action, Action::Wait { .. } | Action::Search { .. }), "{action:?}");
            view.turn += 20;
        }
    }
}

#[test]
fn it_goes_round_a_gap_that_is_too_narrow() {
    let (mut bot, view) = (samples::survivor(), level(&["#`", "#>"]));
    assert_eq!(act(&mut bot, &view), Action::Move { dir: Dir::Se });
    let mut later = failed(view, Failure::Narrow);
    later.turn += 1;
    assert_eq!(act(&mut bot, &later), Action::Travel { x: 2, y: 2 });
    assert_eq!(act(&mut bot, &failed(later, Failure::Narrow)), Action::Move { dir: Dir::S });
}

#[test]
fn it_kicks_a_locked_door_unless_it_is_a_shops() {
    let mut view = failed(level(&["#+>"]), Failure::Locked);
    assert_eq!(first_action(&view), Action::Kick { dir: Dir::E });
    view.hero.engraving = "Clo?ed for inventory".parse().ok();
    assert!(matches!(first_action(&view), Action::Search { .. }));
}

#[test]
fn it_gives_a_guard_its_gold_and_leaves_it_lying() {
    let mut view = with_neighbor(level(&["..>"]), MonsterKind::Guard, Attitude::Peaceful);
    let (mut bot, mut gold) = (samples::survivor(), Item::new(1, ItemClass::Gold, 100));
    view.hero.gold = gold.count;
    assert!(matches!(act(&mut bot, &view), Action::Keys { .. }));
    (view.hero.gold, gold.x, gold.y) = (0, Some(START.x), Some(START.y));
    (view.turn, view.monsters, view.objects) = (view.turn + 5, Vec::new(), vec![gold]);
    assert_eq!(act(&mut bot, &view), Action::Travel { x: 3, y: 1 });
}

#[test]
fn it_eats_only_safe_meat() {
    let eats = |kind| {
        let (mut view, mut meat) = (level(&["..>"]), corpse(kind));
        (meat.x, meat.y) = (Some(START.x), Some(START.y));
        view.objects.push(meat);
        let killed = EventKind::Killed { victim: Actor::Monster { id: 1, kind }, by: None };
        view.events.push(Event::new(view.turn, killed));
        matches!(first_action(&view), Action::Eat { .. })
    };
    assert!(eats(MonsterKind::Jackal));
    assert!(![MonsterKind::Chickatrice, MonsterKind::Kitten].into_iter().any(eats));
}

#[test]
fn it_eats_a_lizard_or_prays_when_it_turns_to_stone() {
    let (mut view, slot) = (level(&["..>"]), Letter::try_from('a').unwrap());
    view.hero.conditions.insert(Condition::Stoning);
    assert_eq!(first_action(&view), Action::Pray);
    let mut lizard = corpse(MonsterKind::Lizard);
    lizard.slot = Some(slot);
    view.inventory.push(lizard);
    assert_eq!(first_action(&view), Action::eat(slot));
}

#[test]
fn it_takes_a_monster_that_never_moves_to_be_asleep() {
    let (mut bot, mut view) = (samples::survivor(), level(&[">.."]));
    view.monsters.push(Monster::new(1, MonsterKind::Troll, Pos::new(3, 1), Attitude::Hostile));
    view.hero.hp = 15;
    assert_eq!(act(&mut bot, &view), Action::WAIT);
    view.turn += 3;
    assert_eq!(act(&mut bot, &view), Action::Descend);
}

#[test]
fn it_raises_a_skill_that_is_ready() {
    let mut view = level(&["..>"]);
    view.can_enhance = Some(vec![Skill::Dagger]);
    assert_eq!(first_action(&view), Action::Enhance { skill: Skill::Dagger });
}
