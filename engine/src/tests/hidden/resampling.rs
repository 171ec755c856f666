//! A resampled game fits all that the hero knows, and owes nothing to what the hero does not.

use quaff_catalog::{ItemKind, MonsterKind, Terrain};
use quaff_protocol::{Action, Condition, Dir, FloodFill, Scenario, Squares};
use serde_json::{Value, json};

use super::scramble::scrambled;
use super::{assert_same_view, play_on, random_moments, start};
use crate::Game;
use crate::rng::{Purpose, Stream};
use crate::tests::scene::{Tally, slot};

const HALLS: &str = "\
-----------
|@...|....|
-----------";

fn futures<T: Ord>(game: &Game, look: impl Fn(&Game) -> T) -> Tally<T> {
    (0..600).map(|seed| look(&game.resample(seed))).collect()
}

#[test]
fn parents_with_equal_knowledge_have_the_same_child() {
    random_moments(60, 200, 25, |game, dice| {
        let (mut child, mut twin) = (game.resample(7), scrambled(game, dice).resample(7));
        assert_same_view(&child, game);
        assert!(child.snapshot() == twin.snapshot(), "a hidden fact reached the child");
        let mut restored = Game::restore(&child.snapshot()).unwrap();
        restored.list_legal_actions();
        assert_same_view(&restored, &child);
        let mut mirror = child.observation().clone();
        for action in play_on(&mut child, 8, dice) {
            twin.step(action).unwrap();
            restored.step(action).unwrap();
            mirror.apply(twin.delta());
        }
        assert!(mirror == *child.observation(), "the child's deltas do not add up");
        assert_eq!(
            [twin.state_hash(), restored.state_hash()],
            [(); 2].map(|()| child.state_hash())
        );
    });
}

#[test]
fn scenarios_that_differ_only_in_what_is_unidentified_have_the_same_child() {
    let child = |kind: &str, beatitude: &str, seed| {
        let scenario = json!({
            "map": HALLS,
            "appearances": { kind: "pink" },
            "hero": {
                "attributes": { "str": 12, "int": 12, "wis": 12, "dex": 12, "con": 12, "cha": 12 },
                "inventory": [format!("unidentified {beatitude} {kind}")],
            },
            "monsters": [{ "kind": "newt", "hp": [1, 4], "chance": 0.5, "at": [8, 1] }],
        });
        start(&scenario, seed).resample(9).snapshot()
    };
    let healing = child("potion_of_healing", "blessed", 1);
    assert!((2..20).all(|seed| child("potion_of_paralysis", "cursed", seed) == healing));
}

#[test]
fn what_a_scenario_fixes_stays_and_what_it_leaves_to_dice_is_redrawn() {
    let scenario = json!({
        "map": HALLS,
        "monsters": [
            { "kind": "wolf", "at": [4, 1], "hp": 7, "max_hp": 7 },
            { "kind": "troll", "at": [3, 1], "max_hp": [20, 23] },
            { "kind": "nurse", "at": [8, 1], "chance": "2/5" },
            { "kind": "newt", "at": [9, 1] },
        ],
        "objects": [{ "item": "apple", "within": [[6, 1], [9, 1]] }, { "item": "carrot", "at": [2, 1] }],
        "traps": [{ "kind": "pit", "at": [2, 1] }],
    });
    let game = start(&scenario, 3);
    let hp_of =
        |game: &Game, kind| game.level.living().find(|one| one.kind == kind).map(|one| one.hp.now);
    assert_eq!(futures(&game, |child| hp_of(child, MonsterKind::Wolf)).results(), [Some(7)]);
    futures(&game, |child| hp_of(child, MonsterKind::Troll).unwrap()).assert_uniform(20, 23);
    futures(&game, |child| hp_of(child, MonsterKind::Nurse).is_some()).assert_chance(true, 0.4);
    let fixed = |child: &Game| {
        (
            hp_of(child, MonsterKind::Newt).is_some(),
            child.level.objects.len(),
            child.level.traps[0].pos.x,
        )
    };
    assert_eq!(futures(&game, fixed).results(), [(true, 2, 2)]);
    futures(&game, |child| {
        child.level.objects.iter().find(|(_, item)| item.kind == ItemKind::Apple).unwrap().0.x
    })
    .assert_uniform(6, 9);
}

#[test]
fn an_unidentified_potion_can_be_any_kind_that_is_not_known_and_fits_its_price() {
    let kinds = |level: Value| {
        let hero = json!({
            "attributes": { "cha": 12 },
            "inventory": ["unidentified potion of paralysis", "potion of gain ability"],
        });
        let game = start(&json!({ "map": HALLS, "level": level, "hero": hero }), 5);
        futures(&game, |child| child.hero.pack.get(slot('a')).unwrap().kind).results()
    };
    let anywhere = kinds(json!({}));
    assert!(
        anywhere.len() >= 22 && !anywhere.contains(&ItemKind::PotionOfGainAbility),
        "{anywhere:?}"
    );
    assert_eq!(
        kinds(json!({ "kind": "shop" })),
        [ItemKind::PotionOfParalysis, ItemKind::PotionOfGainLevel]
    );
}

#[test]
fn a_timer_is_redrawn_within_what_the_hero_has_felt() {
    let scenario = json!({
        "map": HALLS,
        "world": { "bottle_occupants": false },
        "hero": { "inventory": ["blessed potion of levitation"] },
    });
    let mut game = start(&scenario, 2);
    game.step(Action::quaff(slot('a'))).unwrap();
    game.step(Action::Wait { count: Some(99) }).unwrap();
    let left = |child: &Game| child.hero.timer(Condition::Levitating) as i32;
    futures(&game, left).assert_uniform(151, 200);
    assert!(game.resample(0).hero.levitation_control);
    game.step(Action::Wait { count: Some(999) }).unwrap();
    assert_eq!(futures(&game, left).results(), [5]);
}

#[test]
fn an_illness_is_as_much_shorter_as_the_touches_since_have_made_it() {
    let scenario = json!({
        "map": "@.",
        "hero": { "max_hp": 5000 },
        "monsters": [{ "kind": "Pestilence" }],
    });
    let left = |game: &Game| game.hero.timer(Condition::Sick);
    let mut nearly_dead = 0;
    for seed in 0..10 {
        let mut game = start(&scenario, seed);
        while game.step(Action::WAIT).is_ok() && !game.is_over() {
            let drawn: Vec<_> = (0..100).map(|seed| left(&game.resample(seed))).collect();
            assert!(drawn.contains(&left(&game)), "{} is not among {drawn:?}", left(&game));
            if (1..3).contains(&left(&game)) {
                assert!(drawn.iter().all(|&turns| turns < 8), "{drawn:?}");
                nearly_dead += 1;
            }
        }
    }
    assert!(nearly_dead > 0);
}

#[test]
fn a_fainting_hero_is_about_as_near_to_starving_as_in_truth() {
    for seed in 0..5 {
        let mut game = start(&json!({ "map": "@.", "hero": { "nutrition": 20 } }), seed);
        let mut least = 0;
        while game.step(Action::WAIT).is_ok() && !game.is_over() {
            let (truth, drawn) = (game.hero.nutrition, game.resample(0).hero.nutrition);
            assert!((truth - drawn).abs() < 50, "{drawn} for {truth}");
            least = truth;
        }
        assert!(least < -200, "{least}");
    }
}

#[test]
fn a_wounded_monster_stays_wounded() {
    let scenario = json!({
        "map": "@.",
        "hero": { "level": 30, "max_hp": 900 },
        "monsters": [{ "kind": "lizard", "max_hp": 500 }],
    });
    let mut game = start(&scenario, 0);
    (0..10).for_each(|_| game.step(Action::Attack { dir: Dir::E }).unwrap());
    let hp = futures(&game, |child| child.level.monsters[0].hp.now).results();
    assert!(hp.len() > 20 && hp.iter().all(|hp| (380..=480).contains(hp)), "{hp:?}");
}

#[test]
fn the_unexplored_part_of_a_level_is_redrawn_with_a_way_to_the_stairs() {
    let mut ways_down = Squares::EMPTY;
    for seed in 0..60 {
        let mut game = Game::new(Scenario::built_in("dungeon").unwrap(), seed / 2).unwrap();
        game.list_legal_actions();
        play_on(&mut game, 40 * (seed as u32 % 4), &mut Stream::new(seed, Purpose::BotSeed));
        let child = game.resample(seed);
        let (ground, map) = (&child.level.ground, &game.observation().map);
        assert!(
            map.iter().all(|(pos, seen)| seen == Terrain::Unexplored || seen == ground.at(pos))
        );
        let stairs = ground.stairs_down().unwrap();
        let may_enter =
            |pos| ground.at(pos).passable || ground.at(pos).door || ground.secret(pos).is_some();
        let open = Squares::ALL.iter().filter(|&pos| may_enter(pos)).collect();
        let mut fill = FloodFill::new(Squares::from_iter([child.hero.pos]), &open, ground.doors());
        while fill.advance() {}
        assert!(fill.has_reached(stairs), "seed {seed}: {:?}", ground.terrain());
        ways_down.insert(stairs);
    }
    assert!(ways_down.count() > 45);
}

#[test]
fn a_level_left_behind_is_as_the_hero_remembers_it() {
    let scenario = json!({
        "map": "-------\n|>...+|\n-------",
        "hero": { "at": [1, 1], "max_hp": 900 },
        "monsters": [{ "kind": "brown mold", "at": [4, 1], "max_hp": [50, 53] }],
        "objects": [{ "item": "unidentified potion of speed", "at": [3, 1] }],
    });
    let mut game = start(&scenario, 4);
    let before = game.observation().clone();
    game.step(Action::Descend).unwrap();
    let back = |child: &Game| {
        let mut child = Game::restore(&child.resample(child.seed()).snapshot()).unwrap();
        child.step(Action::Ascend).unwrap();
        let view = child.observation();
        assert_eq!(
            (&view.map, &view.objects, &view.monsters),
            (&before.map, &before.objects, &before.monsters)
        );
        child.level.monsters[0].hp.max
    };
    let hp: Tally<_> = (0..40).map(|seed| back(&game.resample(seed))).collect();
    assert_eq!(hp.results(), [50, 51, 52, 53]);
}

#[test]
fn a_scenario_can_begin_from_a_snapshot() {
    let mut game = start(&json!({ "map": HALLS, "rules": "nethack-3.7" }), 1);
    game.step(Action::Wait { count: Some(30) }).unwrap();
    let from = json!({ "snapshot": game.snapshot() });
    let mut later = start(&json!({ "from": from, "goal": { "type": "survive", "turns": 5 } }), 8);
    assert_same_view(&later, &game);
    assert_eq!((later.steps(), later.scenario().rules), (0, game.scenario().rules));
    later.step(Action::Wait { count: Some(30) }).unwrap();
    assert!(later.is_over() && later.turn == 36);
    let refusal = Scenario::from_json(&json!({ "from": from, "map": "@" })).unwrap_err();
    assert_eq!(refusal.to_string(), "map: the snapshot in from settles this");
}

#[test]
fn a_horizon_wins_a_game_and_leaves_its_goal_as_it_was() {
    let scenario =
        json!({ "map": HALLS, "goal": { "type": "reach_depth", "depth": 5 }, "horizon": 99 });
    let mut game = start(&scenario, 1);
    game.step(Action::Wait { count: Some(30) }).unwrap();
    let later = start(&json!({ "from": { "snapshot": game.snapshot() }, "horizon": 5 }), 8);
    assert_eq!(later.task().goal, game.task().goal);
    let restored = Game::restore(&later.snapshot()).unwrap();
    for (mut game, last_turn) in [(later.resample(1), 36), (restored, 36), (game, 100)] {
        game.step(Action::Wait { count: Some(999) }).unwrap();
        let ending = game.observation().outcome.as_ref().map(|outcome| outcome.ending);
        assert_eq!((ending, game.turn), (Some(quaff_protocol::Ending::Won), last_turn));
    }
}
