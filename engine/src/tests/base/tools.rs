//! Tools, food, boulders, ice and the lesser traps.

use quaff_catalog::Terrain;
use quaff_protocol::{Aim, Condition, MonsterCondition, Notice, Reason};

use super::*;

fn apply(aim: Option<Aim>) -> Action {
    Action::apply(slot('a'), aim)
}

fn carrying(map: &str, item: &str) -> Stage {
    stage(map, json!({ "hero": { "inventory": [item] } }))
}

#[test]
fn tab_15_a_stethoscope_tells_level_hp_armor_class_and_status() {
    let wolf = json!({ "kind": "wolf", "level": 6, "hp": 17, "conditions": ["hasted"] });
    let mut scene = duel(json!({ "inventory": ["stethoscope"] }), wolf).scene(0);
    assert!(scene.act(apply(Some(Aim::E))).happened(|kind| matches!(
        kind,
        EventKind::Examined { level: 6, hp: 17, max_hp: 1000, ac: 4, conditions, .. }
            if conditions.contains(MonsterCondition::Hasted)
    )));
}

#[test]
fn tab_15_and_sta_01_a_blindfold_blinds_beyond_any_cure_until_it_comes_off() {
    let mut scene = alone(json!({ "inventory": ["blindfold", "carrot"] })).scene(0);
    scene.act(Action::Wear { item: slot('a') }).act(Action::eat(slot('b')));
    assert!(scene.observation().visible.is_empty() && scene.hero.ac() == 10);
    assert!(!scene.act(Action::TakeOff { item: slot('a') }).observation().visible.is_empty());
}

#[test]
fn tab_15_a_unicorn_horn_may_end_an_ailment_and_a_cursed_one_causes_one() {
    use Condition::*;
    let ailments = [Blind, Hallucinating, Confused, Stunned, Sick, Vomiting];
    for (beatitude, chance) in [("uncursed", 1.0 / 3.0), ("blessed", 2.0 / 3.0)] {
        for ailment in ailments {
            let hero = json!({ "inventory": [format!("{beatitude} unicorn horn")], "conditions": [ailment] });
            alone(hero)
                .tally(200, |scene| scene.act(apply(None)).hero.is(ailment))
                .assert_chance(false, chance);
        }
    }
    let caused = carrying(HALL, "cursed unicorn horn")
        .tally(200, |scene| Vec::from_iter(scene.act(apply(None)).hero.conditions().iter()));
    assert_eq!(caused.results(), ailments.map(|ailment| vec![ailment]));
}

#[test]
fn tab_16_each_food_gives_its_nutrition_in_its_turns() {
    let foods = [
        ("food ration", 800, 5),
        ("cram ration", 600, 3),
        ("lembas wafer", 800, 2),
        ("tripe ration", 200, 2),
        ("slime mold", 250, 1),
        ("fortune cookie", 40, 1),
        ("apple", 50, 1),
        ("carrot", 50, 1),
    ];
    for (food, nutrition, turns) in foods {
        let hero = json!({ "nutrition": 200, "traits": ["slow_digestion"], "inventory": [food], "conditions": ["blind"] });
        let mut scene = alone(hero).scene(0);
        scene.act(Action::eat(slot('a')));
        assert_eq!((scene.hero.nutrition - 200, scene.turn - 1), (nutrition, turns), "{food}");
        assert_eq!(scene.hero.is(Condition::Blind), food != "carrot");
    }
}

#[test]
fn a_key_or_a_card_unlocks_a_door() {
    for tool in ["key", "credit card"] {
        let mut scene = carrying("@X.", tool).scene(0);
        assert!(scene.act(Action::Open { dir: Dir::E }).failed(Failure::Locked));
        assert!(
            !scene
                .act(apply(Some(Aim::E)))
                .act(Action::Open { dir: Dir::E })
                .failed(Failure::Locked)
        );
    }
}

#[test]
fn a_camera_blinds_a_monster_within_three_squares() {
    let is_blinded = |x: i32| {
        let mut scene =
            duel(json!({ "inventory": ["camera"] }), json!({ "kind": "wolf", "at": [x, 1] }))
                .scene(0);
        scene.act(apply(Some(Aim::E))).foe().is(MonsterCondition::Blind)
    };
    assert_eq!([4, 5].map(is_blinded), [true, false]);
}

#[test]
fn a_lamp_lights_three_squares_around() {
    let mut scene =
        stage(HALL, json!({ "level": { "lit": false }, "hero": { "inventory": ["oil lamp"] } }))
            .scene(0);
    let reach = |scene: &Scene| scene.observation().visible.iter().map(|pos| pos.x - 1).max();
    assert_eq!(reach(scene.act(apply(None))), Some(3));
    assert_eq!(reach(scene.act(apply(None))), Some(1));
}

#[test]
fn a_pick_axe_takes_five_turns_for_a_wall_and_ten_for_a_hole() {
    let mut scene = carrying("@|.", "pick-axe").scene(0);
    assert_eq!(
        (scene.act(apply(Some(Aim::E))).turn, scene.level.at(Pos::new(1, 0))),
        (6, Terrain::Doorway)
    );
    assert_eq!(scene.act(apply(Some(Aim::Down))).turn, 16);
    assert!(scene.level.depth() > 1);
}

fn row(scene: &Scene, length: i32) -> String {
    (0..length).map(|x| scene.level.at(Pos::new(x, 0)).symbol).collect()
}

#[test]
fn vis_01_a_boulder_blocks_sight_and_rolls_until_something_stops_it() {
    let mut scene = stage("@0#.|", json!({})).scene(0);
    assert!(!scene.observation().visible.contains(Pos::new(3, 0)));
    assert_eq!(row(scene.times(2, EAST), 5), "..#0|");
    assert!(scene.act(EAST).failed(Failure::Blocked));
}

#[test]
fn a_boulder_fills_water_lava_and_pits() {
    for map in ["@0}", "@0L"] {
        assert_eq!(row(stage(map, json!({})).scene(0).act(EAST), 3), "...");
    }
    let mut scene = stage("@0#", json!({ "traps": [{ "kind": "pit", "at": [2, 0] }] })).scene(0);
    assert_eq!(row(scene.act(EAST), 3), "..#");
    assert!(scene.level.traps.is_empty());
}

#[test]
fn a_quarter_of_the_steps_from_ice_are_lost() {
    let rink = stage("I.", json!({ "hero": { "at": [0, 0] } }));
    rink.tally(1000, |scene| scene.act(EAST).hero.pos.x).assert_chance(0, 0.25);
}

fn trapped(kind: &str, hero: Value) -> Stage {
    let sleeper = json!({ "kind": "red mold", "at": [14, 1], "conditions": ["asleep"] });
    stage(
        HALL,
        json!({ "hero": hero, "traps": [{ "kind": kind, "at": [2, 1] }], "monsters": [sleeper] }),
    )
}

#[test]
fn a_board_wakes_sleepers_a_web_holds_and_a_teleport_trap_sends_away() {
    assert!(
        !trapped("squeaky_board", json!({})).scene(0).act(EAST).foe().is(MonsterCondition::Asleep)
    );
    let tugs = trapped("web", json!({})).tally(300, |scene| {
        scene.act(EAST);
        (1..).find(|_| !scene.act(EAST).hero.is(Condition::InWeb)).unwrap()
    });
    tugs.assert_uniform(2, 7);
    let places = trapped("teleport_trap", json!({})).tally(300, |scene| scene.act(EAST).hero.pos.x);
    assert_eq!(places.results(), Vec::from_iter((1..14).filter(|&x| x != 2)));
}

#[test]
fn sta_02_a_deaf_hero_hears_nothing_and_cannot_chat() {
    let hears = |conditions| {
        trapped("squeaky_board", json!({ "conditions": conditions }))
            .scene(0)
            .act(EAST)
            .noticed(Notice::Squeak)
    };
    assert_eq!([json!([]), json!(["deaf"])].map(hears), [true, false]);
    let mut scene = duel(json!({ "conditions": ["deaf"] }), json!({ "kind": "nurse" })).scene(0);
    assert_eq!(scene.refusal(Action::Chat { dir: Dir::E }), Reason::Deaf);
}
