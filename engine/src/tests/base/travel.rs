//! Travel and counted waits, and what stops them.

use quaff_catalog::Terrain;
use quaff_protocol::{Attitude, Reason};

use super::*;

const LONG_WAIT: Action = Action::Wait { count: Some(100) };
const FAR_END: Pos = Pos::new(14, 1);

#[test]
fn travel_takes_a_shortest_way_around_water_and_known_traps() {
    let trap = json!({ "kind": "pit", "at": [2, 1], "known": true });
    let mut scene = stage("@.}..\n.....\n.....", json!({ "traps": [trap] })).scene(0);
    scene.act(travel_to(Pos::new(4, 0)));
    assert_eq!((scene.hero.pos, scene.turn, scene.hp_lost()), (Pos::new(4, 0), 5, 0));
}

#[test]
fn travel_needs_a_known_way() {
    let mut scene = stage("@.}.+..", json!({})).scene(0);
    for end in [[0, 0], [3, 0], [6, 0], [-1, 0], [i32::MAX, i32::MIN]] {
        assert_eq!(scene.refusal(travel_to(end.into())), Reason::NoPath);
    }
}

#[test]
fn travel_opens_a_door_but_stops_at_a_locked_one() {
    let door = Pos::new(3, 0);
    assert_eq!(stage("@..+.", json!({})).scene(0).act(travel_to(door)).hero.pos, door);
    let mut scene = stage("@..X.", json!({})).scene(0);
    assert!(scene.act(travel_to(door)).failed(Failure::Locked));
    assert_eq!(scene.hero.pos.x, 2);
}

#[test]
fn travel_stops_at_a_newly_seen_monster_and_at_a_hidden_trap() {
    let mold = json!({ "kind": "yellow_mold", "at": [4, 2] });
    let mut scene = stage("@.......\n    #\n    #", json!({ "monsters": [mold] })).scene(0);
    assert!(scene.observation().monsters.is_empty());
    assert!(scene.act(travel_to(Pos::new(7, 0))).hero.pos.x <= 4);
    assert_eq!(scene.observation().monsters.len(), 1);
    let mut scene = stage(HALL, json!({ "traps": [{ "kind": "pit", "at": [5, 1] }] })).scene(0);
    assert_eq!(scene.act(travel_to(FAR_END)).hero.pos.x, 5);
}

#[test]
fn travel_never_attacks_a_monster_that_has_stepped_into_the_way() {
    let elf = json!({ "kind": "woodland_elf", "at": [4, 1], "attitude": "peaceful" });
    let stage = stage("@.......\n    #", json!({ "monsters": [elf] }));
    let attitudes = stage.tally(200, |scene| {
        scene.act(travel_to(Pos::new(7, 0))).foe().attitude == Attitude::Peaceful
    });
    assert_eq!(attitudes.results(), [true]);
}

#[test]
fn travel_stops_before_a_trap_that_comes_to_light_on_the_way() {
    let rest = json!({ "hero": { "traits": ["searching"], "luck": 10 }, "traps": [{ "kind": "pit", "at": [5, 1] }] });
    let stops = stage(HALL, rest)
        .tally(100, |scene| (scene.act(travel_to(FAR_END)).hero.pos.x, scene.hp_lost() > 0));
    assert_eq!(stops.results(), [(4, false), (5, true)]);
}

#[test]
fn a_counted_wait_lasts_its_count_which_is_from_1_to_1000() {
    let mut scene = alone(json!({})).scene(0);
    assert_eq!((scene.act(LONG_WAIT).turn, scene.steps()), (101, 1));
    for count in [0, 1001].map(Some) {
        assert_eq!(scene.refusal(Action::Wait { count }), Reason::BadCount);
    }
}

#[test]
fn a_counted_wait_stops_on_damage_and_on_a_changed_condition() {
    let wolf = json!({ "kind": "wolf", "level": 40, "at": [5, 1] });
    assert_eq!(duel(json!({}), wolf).scene(0).act(LONG_WAIT).turn, 6);
    assert_eq!(alone(json!({ "conditions": { "deaf": 7 } })).scene(0).act(LONG_WAIT).turn, 8);
    assert_eq!(alone(json!({ "nutrition": 160 })).scene(0).act(LONG_WAIT).turn, 11);
}

#[test]
fn a_counted_wait_stops_when_a_monster_comes_into_view() {
    let rest =
        json!({ "level": { "lit": false }, "monsters": [{ "kind": "jackal", "at": [6, 1] }] });
    let mut scene = stage(HALL, rest).scene(0);
    assert_eq!((scene.act(LONG_WAIT).turn, scene.hp_lost()), (6, 0));
}

#[test]
fn a_counted_search_stops_at_what_it_finds() {
    let mut scene = stage("@S.", json!({})).scene(0);
    let view = scene.act(Action::Search { count: Some(500) }).observation();
    assert_eq!(view.map.at(Pos::new(1, 0)), Terrain::ClosedDoor);
    assert_eq!(view.events[0].turn + 1, view.turn);
}

#[test]
fn a_shops_offers_end_when_the_hero_travels_out_of_it() {
    let mut scene =
        stage(HALL, json!({ "level": { "kind": "shop" }, "hero": { "inventory": ["apple"] } }))
            .scene(0);
    scene.level.shop.as_mut().unwrap().area.0[1] = Pos::new(3, 2);
    assert_eq!(scene.act(WAIT).observation().inventory[0].price, Some(2));
    assert_eq!(scene.act(Action::Travel { x: 9, y: 1 }).observation().inventory[0].price, None);
}

#[test]
fn travel_keeps_choosing_a_door_that_was_found_locked_and_takes_no_time() {
    let mut scene = stage("-------\n|@X..|\n|.|..|\n|.|..|\n|....|\n------", json!({})).scene(0);
    for (x, y) in [(1, 3), (1, 4), (3, 4), (3, 1), (3, 4), (1, 1)] {
        scene.act(Action::Travel { x, y });
    }
    let turn = scene.turn;
    for _ in 0..3 {
        assert!(scene.act(Action::Travel { x: 3, y: 1 }).failed(Failure::Locked));
    }
    assert_eq!((scene.turn, scene.hero.pos), (turn, Pos::new(1, 1)));
    scene.act(Action::Travel { x: 3, y: 4 }).act(Action::Travel { x: 3, y: 1 });
    assert_eq!(scene.hero.pos, Pos::new(3, 1));
}

#[test]
fn a_heavy_load_is_no_reason_for_a_detour() {
    let hero = json!({ "attributes": { "str": 18, "con": 18 }, "inventory": ["plate mail", "plate mail"] });
    let mut scene = stage(".....\n.@|..\n.|...\n.....", json!({ "hero": hero })).scene(0);
    scene.level.ground.clone().terrain().iter().for_each(|(pos, _)| scene.learn_terrain(pos));
    assert_eq!(scene.act(travel_to(Pos::new(2, 2))).turn, 2);
}
