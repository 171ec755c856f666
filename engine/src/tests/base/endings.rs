//! Goals, death and the other ways in which a game ends.

use quaff_catalog::MonsterKind;
use quaff_protocol::{Ending, Reason};

use super::*;

fn ending(scene: &Scene) -> Option<Ending> {
    scene.observation().outcome.as_ref().map(|outcome| outcome.ending)
}

#[test]
fn surviving_wins_as_soon_as_the_turns_have_passed() {
    let mut scene = stage(HALL, json!({ "goal": { "type": "survive", "turns": 10 } })).scene(0);
    assert_eq!(ending(scene.times(9, WAIT)), None);
    assert_eq!(ending(scene.act(Action::Wait { count: Some(50) })), Some(Ending::Won));
    assert_eq!(scene.turn, 11);
}

#[test]
fn killing_all_spares_the_peaceful() {
    let monsters = json!([{ "kind": "newt", "at": [2, 1] }, { "kind": "hobbit", "at": [9, 1], "attitude": "peaceful" }]);
    let hero = json!({ "inventory": ["+30 dagger (wielded)"] });
    let mut scene =
        stage(HALL, json!({ "hero": hero, "monsters": monsters, "goal": { "type": "kill_all" } }))
            .scene(0);
    assert_eq!(ending(&scene), None);
    assert_eq!(ending(scene.act(EAST)), Some(Ending::Won));
}

#[test]
fn leaving_a_hostile_monster_behind_is_not_killing_it() {
    let rest = json!({ "monsters": [{ "kind": "red_mold", "at": [2, 0] }], "goal": { "type": "kill_all" } });
    let endings = stage("@>.", rest)
        .tally(50, |scene| ending(scene.act(EAST).act(Action::Descend)).is_some());
    assert_eq!(endings.results(), [false]);
}

#[test]
fn reaching_a_depth_or_a_maximum_of_hp_wins() {
    let mut scene = stage("@>", json!({ "goal": { "type": "reach_depth", "depth": 2 } })).scene(0);
    assert_eq!(ending(scene.act(EAST).act(Action::Descend)), Some(Ending::Won));
    let hero = json!({ "inventory": ["potion of gain level"] });
    let mut scene =
        stage(HALL, json!({ "hero": hero, "goal": { "type": "max_hp", "at_least": 1001 } }))
            .scene(0);
    assert_eq!(ending(scene.act(Action::quaff(slot('a')))), Some(Ending::Won));
}

#[test]
fn a_death_names_its_cause_and_is_the_last_event() {
    let hero = json!({ "max_hp": 3, "conditions": ["paralyzed"] });
    let mut scene = duel(hero, json!({ "kind": "jackal" })).scene(0);
    let view = scene.observation();
    let outcome = view.outcome.as_ref().unwrap();
    assert_eq!(outcome.cause, "killed by a jackal, while paralyzed");
    assert_eq!((outcome.killer, view.hero.hp), (Some(MonsterKind::Jackal), 0));
    assert!(matches!(
        view.events.last().unwrap().kind,
        EventKind::Killed { victim: Actor::Hero, .. }
    ));
    assert_eq!(scene.refusal(WAIT), Reason::GameOver);
}

#[test]
fn a_game_also_ends_by_escape_by_quitting_and_at_its_step_limit() {
    let stage = stage("@<", json!({ "max_steps": 2 }));
    assert_eq!(ending(stage.scene(0).act(EAST).act(Action::Ascend)), Some(Ending::Escaped));
    assert_eq!(ending(stage.scene(0).act(Action::Quit)), Some(Ending::Quit));
    assert_eq!(ending(stage.scene(0).times(2, WAIT)), Some(Ending::Truncated));
}

#[test]
fn a_game_that_ends_before_its_first_step_keeps_no_dead_monster() {
    let rest = json!({
        "hero": { "max_hp": 1, "conditions": ["paralyzed"] },
        "monsters": [{ "kind": "wolf", "at": [2, 1], "level": 40 }, { "kind": "jackal", "at": [5, 1], "max_hp": 1 }],
        "traps": [{ "kind": "pit", "at": [4, 1] }],
    });
    let scene = stage(HALL, rest).scene(0);
    assert_eq!((ending(&scene), scene.level.monsters.len()), (Some(Ending::Died), 1));
}
