//! Every action, attack, tool, scroll, wand, spell, trap and sort of tin has a rule.
//!
//! Their enums are `#[non_exhaustive]` in other crates, so the compiler cannot tell when one is
//! forgotten. These tests try each in turn, and `rules::no_rule_for` fails if it is reached.

use quaff_catalog::{
    Beatitude, Content, ItemClass, ItemKind, MonsterKind, Named, Spell, Terrain, Tin, TrapKind,
};
use quaff_protocol::{Action, Aim, Decline, Dir, EventKind, Reason, Rules};
use serde_json::{Value, json};

use super::base::random_play::SMALL_GAMES;
use super::scene::{Scene, Stage, slot};
use crate::generate::filled;
use crate::state::Item;

const HALL: &str = "\
-------
|@....|
-------";

/// A hero who can take any blow, in each ruleset of the small game.
fn scenes(mut setup: Value) -> Vec<Scene> {
    setup["hero"]["max_hp"] = json!(1_000_000);
    let in_ruleset = |rules: &Rules| {
        setup["rules"] = json!(rules);
        let mut scene = Stage::new(HALL, setup.clone()).scene(0);
        scene.list_legal_actions();
        scene
    };
    SMALL_GAMES.iter().map(in_ruleset).collect()
}

/// Tries each legal action on a copy of its own, and returns those actions.
fn try_everything(scene: &Scene) -> Vec<Action> {
    let legal = scene.observation().legal_actions.clone().unwrap();
    legal.iter().for_each(|&action| _ = scene.clone().act(action));
    legal
}

#[test]
fn every_type_of_action_is_supported_but_those_of_the_real_game() {
    const REAL_GAME: &str =
        "drink pay loot stash force quiver fire offer enhance untrap sit rub keys";
    let schema = quaff_protocol::schema();
    let variants = schema["$defs"]["Action"]["oneOf"].as_array().unwrap();
    let samples = json!({
        "dir": "e", "item": "a", "into": "b", "spell": "healing", "x": 2, "y": 1,
        "skill": "dagger", "keys": "s",
    });
    assert!(!variants.is_empty());
    for variant in variants {
        let mut action = json!({ "type": variant["properties"]["type"]["const"] });
        let required = variant["required"].as_array().unwrap().iter().filter_map(Value::as_str);
        required
            .filter(|&field| field != "type")
            .for_each(|field| action[field] = samples[field].clone());
        let is_foreign = REAL_GAME.split(' ').any(|name| action["type"] == name);
        let action: Action = serde_json::from_value(action).unwrap();
        let refusal = scenes(json!({}))[0].step(action).err();
        let is_unsupported = refusal.is_some_and(|refusal| refusal.reason == Reason::Unsupported);
        assert_eq!(is_unsupported, is_foreign, "{action:?}");
    }
}

#[test]
fn every_attack_of_every_monster_has_a_rule() {
    for &kind in MonsterKind::ALL {
        let monster =
            json!({ "kind": kind, "at": [2, 1], "max_hp": 1_000_000, "attitude": "hostile" });
        for scene in scenes(json!({ "monsters": [monster] })) {
            // A fresh copy for each round, as a monster may explode, flee or kill the hero.
            for round in 0..20 {
                let mut game = scene.resample(round);
                (0..4).for_each(|_| _ = game.step(Action::Attack { dir: Dir::E }));
                assert!(game.steps() > 0);
            }
        }
    }
}

#[test]
fn every_item_can_be_used_in_every_legal_way() {
    let monsters = json!([{ "kind": "troll", "at": [2, 1] }]);
    for mut scene in scenes(json!({ "monsters": monsters })) {
        scene.reshape([1, 0].into(), Terrain::ClosedDoor, None);
        for &kind in ItemKind::ALL {
            let mut holder = scene.clone();
            let item = filled(&Content::SMALL_GAME, kind, &mut holder.rng);
            holder.hero.pack.add(item);
            holder.publish();
            let legal = try_everything(&holder);
            let is_applied = legal.iter().any(|action| matches!(action, Action::Apply { .. }));
            // These need a corpse to tin, or a tin to open.
            let needs_more = matches!(kind, ItemKind::TinningKit | ItemKind::TinOpener);
            let has_use = is_applied || kind.worn_at.is_some() || needs_more;
            assert!(kind.class != ItemClass::Tool || has_use, "{kind:?} cannot be used");
        }
    }
}

#[test]
fn every_spell_can_be_cast_at_the_hero_and_at_a_monster() {
    let hero = json!({ "role": "wizard", "level": 30, "energy": 9999, "spells": Spell::ALL });
    let monsters = json!([{ "kind": "lichen", "at": [2, 1], "max_hp": 9999 }]);
    for scene in scenes(json!({ "hero": hero, "monsters": monsters })) {
        for (&spell, aim) in
            Spell::ALL.iter().flat_map(|spell| [(spell, Aim::Oneself), (spell, Aim::E)])
        {
            let cast = EventKind::Cast { spell, success: true };
            let succeeds = |seed| {
                let mut game = scene.resample(seed);
                game.step(Action::Cast { spell, dir: Some(aim) }).unwrap();
                game.observation().events[0].kind == cast
            };
            assert!((0..100).any(succeeds), "{spell:?}");
        }
    }
}

#[test]
fn every_trap_has_a_rule_for_the_hero_and_for_a_monster() {
    for &kind in TrapKind::ALL {
        let traps = [2, 4].map(|x| json!({ "kind": kind, "at": [x, 1] }));
        let monsters = json!([{ "kind": "wolf", "at": [5, 1] }]);
        for mut scene in scenes(json!({ "traps": traps, "monsters": monsters })) {
            scene.act(Action::WAIT).act(Action::WAIT);
            assert!(scene.observation().trap_at([4, 1].into()).is_some(), "{kind:?}");
            scene.level.traps.iter_mut().for_each(|trap| trap.exposed = false);
            scene.forget_trap([2, 1].into());
            scene.place_hero([2, 1].into());
            scene.arrive();
        }
    }
}

#[test]
fn every_sort_of_tin_can_be_eaten_or_declined() {
    for (&sort, &answer) in
        Tin::ALL.iter().flat_map(|sort| Decline::ALL.iter().map(move |answer| (sort, answer)))
    {
        let scene = &mut scenes(json!({}))[0];
        let beatitude = Beatitude::Blessed;
        scene.hero.pack.add(Item { tin: Some(sort), beatitude, ..Item::new(ItemKind::Tin, 1) });
        scene.publish();
        scene.act(Action::Eat { item: Some(slot('a')), object: None, decline: Some(answer) });
        assert!(scene.observation().inventory.is_empty());
    }
}
