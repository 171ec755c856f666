//! The survivor, among the things that only the real NetHack has.

use quaff_catalog::{ItemClass, MonsterKind, Skill};
use quaff_protocol::{
    Action, Actor, Attitude, Branch, Condition, Dir, Event, EventKind, Failure, Item, Letter,
    Monster, Observation, Pos,
};

use super::scenes::{START, act, corpse, failed, level, with_neighbor};
use crate::samples;

fn first_action(view: &Observation) -> Action {
    act(&mut samples::survivor(), view)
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
