//! Monsters that chase, flee, sleep and fight each other.

use quaff_catalog::{MonsterKind, Terrain};
use quaff_protocol::Attitude;
use quaff_protocol::MonsterCondition::{Asleep, Fleeing};

use super::*;

#[test]
fn fle_02_a_hostile_monster_closes_in_and_then_attacks() {
    let mut scene = duel(json!({}), json!({ "kind": "jackal", "at": [6, 1] })).scene(0);
    assert_eq!(scene.times(5, WAIT).foe().pos, Pos::new(2, 1));
    assert!(scene.blows().is_empty());
    assert_eq!(scene.act(WAIT).blows().len(), 1);
}

#[test]
fn fle_02_a_fleeing_monster_runs_and_attacks_only_when_cornered() {
    let jackal = json!({ "kind": "jackal", "at": [1, 0], "conditions": ["fleeing"] });
    let mut scene = stage("@....", json!({ "monsters": [jackal] })).scene(0);
    assert_eq!(scene.times(4, WAIT).foe().pos, Pos::new(4, 0));
    assert_eq!(
        stage("@.", json!({ "monsters": [jackal] })).scene(0).times(2, WAIT).blows().len(),
        1
    );
}

#[test]
fn fle_02_a_wanderer_moves_instead_of_attacking_on_a_quarter_of_its_actions() {
    let kitten = json!({ "kind": "kitten", "at": [4, 2], "conditions": ["slowed"] });
    let stage = stage(ROOM, json!({ "monsters": [kitten] }));
    stage.tally(RUNS, |scene| scene.times(2, WAIT).blows().is_empty()).assert_chance(true, 0.25);
}

#[test]
fn sta_10_timed_flight_ends_on_time() {
    let jackal = json!({ "kind": "jackal", "conditions": { "fleeing": 3 } });
    let mut scene = duel(json!({}), jackal).scene(0);
    assert!(scene.times(2, WAIT).foe().is(Fleeing));
    assert!(!scene.act(WAIT).foe().is(Fleeing));
}

#[test]
fn sta_10_a_sleeper_wakes_by_its_class_the_distance_and_the_stealth_of_the_hero() {
    let wakes = |traits: &[&str], kind, x| {
        let sleeper = json!({ "kind": kind, "at": [x, 1], "conditions": ["asleep"] });
        duel(json!({ "traits": traits }), sleeper)
            .tally(1000, |scene| !scene.times(2, WAIT).foe().is(Asleep))
    };
    wakes(&[], "sewer_rat", 11).assert_chance(true, 1.0 / 7.0);
    wakes(&[], "jackal", 11).assert_chance(true, 1.0);
    wakes(&[], "jackal", 12).assert_chance(true, 0.0);
    wakes(&["stealth"], "jackal", 2).assert_chance(true, 0.0);
    wakes(&["aggravate_monster"], "sewer_rat", 5).assert_chance(true, 1.0);
    wakes(&["aggravate_monster"], "wood_nymph", 5).assert_chance(true, 1.0 / 50.0);
}

#[test]
fn only_the_right_monsters_get_past_doors_water_and_walls() {
    let passes = |map, kind| {
        let mut scene =
            stage(map, json!({ "monsters": [{ "kind": kind, "at": [4, 0] }] })).scene(0);
        (0..60).any(|_| !scene.act(WAIT).blows().is_empty())
    };
    assert!(passes("@.+..", "goblin") && !passes("@.+..", "jackal") && !passes("@.X..", "goblin"));
    assert!(passes("@.}..", "bat") && !passes("@.}..", "jackal") && !passes("@.L..", "jackal"));
    assert!(passes("@.|..", "xorn") && !passes("@.|..", "bat"));
}

#[test]
fn map_03_a_monster_goes_through_a_door_in_a_straight_line() {
    let map = "@.|..\n..'..\n..|..";
    let mut scene =
        stage(map, json!({ "monsters": [{ "kind": "jackal", "at": [3, 0] }] })).scene(0);
    let path = [(); 4].map(|()| scene.act(WAIT).foe().pos);
    assert_eq!(path, [[3, 0], [3, 1], [2, 1], [1, 1]].map(Pos::from));
    assert_eq!(scene.level.at(path[2]), Terrain::OpenDoor);
}

#[test]
fn cmb_15_under_conflict_a_monster_attacks_its_neighbor() {
    let monsters = json!([
        { "kind": "yellow_mold", "at": [5, 1], "max_hp": 1000 },
        { "kind": "wolf", "at": [4, 1], "level": 5 },
    ]);
    let hurt = |traits: &[&str]| {
        let stage = stage(HALL, json!({ "hero": { "traits": traits }, "monsters": monsters }));
        stage.tally(RUNS, |scene| !scene.times(2, WAIT).foe().hp.is_full())
    };
    hurt(&["conflict"]).assert_chance(true, f64::from(9 + 5 - 1) / 20.0);
    hurt(&[]).assert_chance(true, 0.0);
}

#[test]
fn gen_01_a_monster_appears_out_of_sight_on_one_turn_in_70() {
    let stage = stage("@.|..", json!({ "world": { "spawning": true } }));
    let appeared = stage.tally(10_000, |scene| {
        assert!(scene.act(WAIT).level.monsters.first().is_none_or(|first| first.pos.x > 2));
        !scene.level.monsters.is_empty()
    });
    appeared.assert_chance(true, 1.0 / 70.0);
}

#[test]
fn gen_03_and_04_level_follows_depth_and_hero_and_gives_a_d8_each() {
    let wolf = |depth, level| {
        stage(
            HALL,
            json!({ "level": { "depth": depth }, "hero": { "level": level }, "monsters": [{ "kind": "wolf" }] }),
        )
    };
    let levels = [(1, 1), (5, 1), (10, 1), (5, 9), (20, 30)]
        .map(|(depth, level)| wolf(depth, level).scene(0).foe().level);
    assert_eq!(levels, [4, 5, 6, 6, 7]);
    wolf(1, 1).tally(RUNS, |scene| scene.foe().hp.max).assert_dice(4, 8, 0);
}

#[test]
fn gen_06_attitude_follows_flags_then_race_then_alignment() {
    let peaceful = |role, race, kind| {
        alone(json!({ "role": role, "race": race })).tally(1000, |scene| {
            scene.spawner().spawn(kind, Pos::new(5, 1));
            scene.foe().attitude == Attitude::Peaceful
        })
    };
    peaceful("tourist", "human", MonsterKind::Jackal).assert_chance(true, 0.0);
    peaceful("tourist", "human", MonsterKind::Gnome).assert_chance(true, 0.0);
    peaceful("valkyrie", "dwarf", MonsterKind::Gnome).assert_chance(true, 1.0);
    peaceful("tourist", "human", MonsterKind::Hobbit).assert_chance(true, 0.0);
    peaceful("valkyrie", "dwarf", MonsterKind::Hobbit).assert_chance(true, 15.0 / 16.0 * 7.0 / 8.0);
    peaceful("tourist", "human", MonsterKind::Pony).assert_chance(true, 15.0 / 16.0 / 2.0);
}

#[test]
fn gen_05_jackals_come_in_groups_half_of_the_time_and_small_ones_at_first() {
    let sizes = |level| {
        tally_some(&alone(json!({ "level": level })), RUNS, |scene| {
            scene.spawner().spawn_wanderer(Pos::new(8, 1));
            (scene.foe().kind == MonsterKind::Jackal).then_some(scene.level.monsters.len())
        })
    };
    assert_eq!((sizes(1).results(), sizes(5).results()), (vec![1, 2], vec![1, 2, 3, 4]));
    sizes(1).assert_chance(1, 0.5);
}
