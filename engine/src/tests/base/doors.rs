//! Doors and searching.

use quaff_catalog::Terrain;
use quaff_protocol::Reason;

use super::*;

const DOOR: Pos = Pos::new(1, 0);

fn shows(scene: &Scene, terrain: Terrain) -> bool {
    scene.observation().map.at(DOOR) == terrain
}

#[test]
fn map_03_a_door_opens_by_the_mean_of_strength_dexterity_and_constitution() {
    let stage =
        stage("@+.", json!({ "hero": { "attributes": { "str": 18, "dex": 12, "con": 14 } } }));
    for action in [EAST, Action::Open { dir: Dir::E }] {
        let opened = stage.tally(RUNS, |scene| {
            assert_eq!((scene.act(action).turn, scene.hero.pos.x), (2, 0));
            shows(scene, Terrain::OpenDoor)
        });
        opened.assert_chance(true, 14.0 / 20.0);
    }
}

#[test]
fn map_03_no_diagonal_move_enters_or_leaves_a_door_but_a_doorway_is_free() {
    let mut scene = stage(".'.\n@|.", json!({})).scene(0);
    assert_eq!(scene.refusal(Action::Move { dir: Dir::Ne }), Reason::DiagonalDoor);
    scene.act(Action::Move { dir: Dir::N }).act(EAST);
    assert_eq!(scene.refusal(Action::Move { dir: Dir::Se }), Reason::DiagonalDoor);
    let mut scene = stage(".,.\n@|.", json!({})).scene(0);
    scene.act(Action::Move { dir: Dir::Ne }).act(Action::Move { dir: Dir::Se });
    assert_eq!(scene.hero.pos, Pos::new(2, 1));
}

#[test]
fn a_locked_door_yields_only_to_kicks() {
    let mut scene = stage("@X.", json!({})).scene(0);
    assert!(scene.act(EAST).failed(Failure::Locked));
    assert!((0..100).any(|_| shows(scene.act(Action::Kick { dir: Dir::E }), Terrain::Doorway)));
    assert_eq!(scene.act(EAST).hero.pos, DOOR);
}

#[test]
fn a_door_closes_unless_something_lies_in_it() {
    let close = Action::Close { dir: Dir::E };
    let mut scene = stage("@'..", json!({})).scene(0);
    assert!((0..100).any(|_| shows(scene.act(close), Terrain::ClosedDoor)));
    assert!(!scene.sees_square(Pos::new(3, 0)));
    let mut scene =
        stage("@'..", json!({ "objects": [{ "item": "rock", "at": [1, 0] }] })).scene(0);
    assert_eq!(scene.refusal(close), Reason::Occupied);
}

#[test]
fn map_03_a_search_finds_a_secret_one_time_in_seven_and_a_trap_one_in_eight() {
    for (map, found) in [("@S.", Terrain::ClosedDoor), ("@H#", Terrain::Corridor)] {
        let finds =
            stage(map, json!({})).tally(RUNS, |scene| shows(scene.act(Action::SEARCH), found));
        finds.assert_chance(true, 1.0 / 7.0);
    }
    let traps = json!([{ "kind": "pit", "at": [1, 0] }, { "kind": "pit", "at": [2, 0] }]);
    let found = stage("@..", json!({ "traps": traps }))
        .tally(RUNS, |scene| scene.act(Action::SEARCH).observation().traps.len());
    assert_eq!(found.results(), [0, 1]);
    found.assert_chance(1, 1.0 / 8.0);
}

#[test]
fn rnd_03_luck_helps_a_search() {
    // Luck 5 takes 2 off the roll, but for one time in 39.
    let stage = stage("@S.", json!({ "hero": { "luck": 5 } }));
    let finds = stage.tally(RUNS, |scene| shows(scene.act(Action::SEARCH), Terrain::ClosedDoor));
    finds.assert_chance(true, (38.0 * 3.0 + 1.0) / 39.0 / 7.0);
}

#[test]
fn a_door_closed_and_opened_again_within_a_step_is_not_in_the_delta() {
    let soldier = json!({ "kind": "soldier", "at": [3, 0] });
    let reopened = stage("@'..", json!({ "monsters": [soldier] })).tally(200, |scene| {
        scene.level.monsters[0].points = 24;
        scene.act(Action::Close { dir: Dir::E });
        let reopened = scene.said("The door swings open.");
        assert!(!reopened || scene.delta().map.is_empty());
        reopened
    });
    assert!(reopened.results().contains(&true));
}
