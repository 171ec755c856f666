//! What the hero sees, senses and remembers.

use std::cmp::Ordering;

use quaff_catalog::{MonsterKind, Terrain};
use quaff_protocol::{HEIGHT, Squares, WIDTH};

use super::*;
use crate::perception::line_of_sight;
use crate::rng::{Purpose, Stream};

/// Walks a ray toward every corner of every square. Any bundle of rays is bounded by two of these.
fn plain_line_of_sight(eye: Pos, transparent: &Squares) -> Squares {
    let mut reached = Squares::from_iter([eye]);
    for (x, y) in (0..=WIDTH).flat_map(|x| (0..=HEIGHT).map(move |y| (x, y))) {
        let (dx, dy) = (2 * (x - eye.x) - 1, 2 * (y - eye.y) - 1);
        let square = |across: i32, down: i32| {
            Pos::new(eye.x + across * dx.signum(), eye.y + down * dy.signum())
        };
        let (mut across, mut down) = (0, 0);
        while (across, down) == (0, 0) || transparent.contains(square(across, down)) {
            match ((2 * across + 1) * dy.abs()).cmp(&((2 * down + 1) * dx.abs())) {
                Ordering::Less => across += 1,
                Ordering::Greater => down += 1,
                Ordering::Equal => {
                    reached.insert(square(across + 1, down));
                    reached.insert(square(across, down + 1));
                    (across, down) = (across + 1, down + 1);
                }
            }
            reached.insert(square(across, down));
        }
    }
    reached
}

#[test]
fn vis_01_line_of_sight_agrees_with_plain_rays_on_random_maps() {
    for seed in 0..1000 {
        let dice = &mut Stream::new(seed, Purpose::BotSeed);
        let percent_opaque = dice.pick_from(&[0, 2, 10, 25, 50]);
        let transparent: Squares =
            Squares::ALL.iter().filter(|_| !dice.chance(percent_opaque, 100)).collect();
        let eye = Pos::new(dice.between(-9, WIDTH + 9).clamp(0, WIDTH - 1), dice.below(HEIGHT));
        let mut fast = Squares::EMPTY;
        line_of_sight(eye, &transparent, &mut fast);
        let plain = plain_line_of_sight(eye, &transparent);
        let differences: Vec<Pos> =
            Squares::ALL.iter().filter(|&pos| fast.contains(pos) != plain.contains(pos)).collect();
        assert_eq!(differences, [], "seed {seed}, from {eye}");
    }
}

fn perceived(scene: &Scene) -> Vec<MonsterKind> {
    scene.observation().monsters.iter().map(|monster| monster.kind).collect()
}

#[test]
fn vis_01_a_lit_room_is_seen_whole_and_a_dark_one_only_nearby() {
    let visible = |lit| {
        stage(ROOM, json!({ "level": { "lit": lit } })).scene(0).observation().visible.count()
    };
    assert_eq!([true, false].map(visible), [9 * 5, 9]);
}

#[test]
fn vis_01_walls_and_closed_doors_block_sight_but_water_and_open_doors_do_not() {
    for (map, seen) in
        [("@.+..", false), ("@.|..", false), ("@. ..", false), ("@.'..", true), ("@.}..", true)]
    {
        let scene = stage(map, json!({})).scene(0);
        assert_eq!(
            scene.observation().map.at(Pos::new(4, 0)) != Terrain::Unexplored,
            seen,
            "{map}"
        );
    }
}

#[test]
fn vis_01_terrain_and_objects_are_remembered_as_last_seen_but_monsters_are_not() {
    let rest = json!({
        "level": { "lit": false },
        "objects": [{ "item": "mace", "at": [0, 0] }],
        "monsters": [{ "kind": "red_mold", "at": [0, 0] }],
    });
    let mut scene = stage("'@###", rest).scene(0);
    assert_eq!(perceived(&scene), [MonsterKind::RedMold]);
    scene.act(EAST).level.take_object(0, 1);
    scene.level.reshape(Pos::new(0, 0), Terrain::Doorway, None);
    let memory = |view: &quaff_protocol::Observation| {
        (view.map.at(Pos::new(0, 0)), view.objects.len(), view.monsters.len())
    };
    assert_eq!(memory(scene.act(WAIT).observation()), (Terrain::OpenDoor, 1, 0));
    assert_eq!(memory(scene.act(WEST).observation()), (Terrain::Doorway, 0, 1));
}

/// A warm monster, a cold one and a mindless one in sight, and a warm one behind a wall.
fn menagerie(hero: Value, lit: bool) -> Scene {
    let monsters = [("jackal", 3), ("newt", 4), ("lichen", 5), ("wolf", 7)]
        .map(|(kind, x)| json!({ "kind": kind, "at": [x, 0] }));
    stage("@.....|.", json!({ "hero": hero, "monsters": monsters, "level": { "lit": lit } }))
        .scene(0)
}

#[test]
fn vis_02_infravision_shows_warm_monsters_in_line_of_sight_unless_blind() {
    assert_eq!(perceived(&menagerie(json!({}), false)), []);
    assert_eq!(
        perceived(&menagerie(json!({ "role": "healer", "race": "gnome" }), false)),
        [MonsterKind::Jackal]
    );
    assert_eq!(
        perceived(&menagerie(json!({ "traits": ["infravision"], "conditions": ["blind"] }), false)),
        []
    );
}

#[test]
fn vis_02_telepathy_shows_all_minds_but_only_to_the_blind() {
    use MonsterKind::*;
    assert_eq!(
        perceived(&menagerie(json!({ "traits": ["telepathy"] }), true)),
        [Jackal, Newt, Lichen]
    );
    let blind = json!({ "traits": ["telepathy"], "conditions": ["blind"] });
    assert_eq!(perceived(&menagerie(blind, true)), [Jackal, Newt, Wolf]);
}

#[test]
fn sta_01_a_blind_hero_learns_walls_by_bumping_and_sees_again_afterwards() {
    let mut scene = alone(json!({ "conditions": { "blind": 2 } })).scene(0);
    assert!(scene.observation().visible.is_empty());
    assert!(scene.act(WEST).failed(Failure::Blocked));
    assert_eq!(scene.observation().map.at(Pos::new(0, 1)), Terrain::VerticalWall);
    assert!(scene.times(2, WAIT).sees_square(Pos::new(14, 1)));
}

#[test]
fn an_invisible_monster_shows_only_to_one_who_sees_invisible() {
    let seen = |traits: &[&str]| {
        perceived(
            &duel(
                json!({ "traits": traits }),
                json!({ "kind": "jackal", "conditions": ["invisible"] }),
            )
            .scene(0),
        )
        .len()
    };
    assert_eq!([seen(&[]), seen(&["infravision"]), seen(&["see_invisible"])], [0, 0, 1]);
}

#[test]
fn sta_03_a_hallucinating_hero_sees_monsters_and_objects_at_random() {
    let rest = json!({
        "hero": { "conditions": { "hallucinating": 30 } },
        "monsters": [{ "kind": "red_mold", "at": [9, 1] }],
        "objects": [{ "item": "mace", "at": [5, 1] }],
    });
    let mut scene = stage(HALL, rest).scene(0);
    let mut look = || {
        let view = scene.act(WAIT).observation();
        (view.monsters[0].kind.name, view.objects[0].noun())
    };
    let (monsters, objects): (Vec<_>, Vec<_>) = (0..29).map(|_| look()).unzip();
    assert!(
        Tally::from_iter(monsters).results().len() > 10
            && Tally::from_iter(objects).results().len() > 10
    );
    assert_eq!(look(), ("red mold", "mace".to_owned()));
}

#[test]
fn sta_03_objects_seen_before_the_hallucination_began_change_too() {
    let hero = json!({ "inventory": ["potion of hallucination"] });
    let rest = json!({ "hero": hero, "objects": [{ "item": "mace", "at": [5, 1] }] });
    let seen = stage(HALL, rest)
        .tally(30, |scene| scene.act(Action::quaff(slot('a'))).observation().objects[0].noun());
    assert!(seen.results().len() > 10);
}
