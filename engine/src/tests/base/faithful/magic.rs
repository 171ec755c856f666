use quaff_catalog::{Content, Spell};
use quaff_protocol::Aim;

use super::*;

fn read() -> Action {
    Action::read(slot('a'))
}

fn zap(aim: Aim) -> Action {
    Action::zap(slot('a'), Some(aim))
}

fn aiming(wand: &str, kind: &str) -> Stage {
    full(
        YARD,
        json!({ "hero": { "inventory": [wand] }, "monsters": [{ "kind": kind, "at": [4, 2], "max_hp": 1000 }] }),
    )
}

#[test]
fn every_spell_can_be_cast() {
    let hero = json!({ "role": "wizard", "level": 30, "energy": 9999, "spells": Content::FAITHFUL.spells, "attributes": { "int": 25 } });
    let mut scene = facing(hero, json!({ "kind": "lichen" })).scene(0);
    for (&spell, aim) in
        Content::FAITHFUL.spells.iter().flat_map(|spell| [(spell, Aim::Oneself), (spell, Aim::E)])
    {
        scene.hero.skills[spell.school].rank = 3;
        assert!(
            scene.clone().until(99, Action::Cast { spell, dir: Some(aim) }, |it| it
                .happened(|kind| *kind == EventKind::Cast { spell, success: true })),
            "{spell:?}"
        );
    }
}

#[test]
fn scr_01_a_blank_scroll_is_not_used_up() {
    assert_eq!(
        carrying(&["scroll of blank paper"]).scene(0).act(read()).hero.pack.iter().count(),
        1
    );
    let mut scene = carrying(&["unidentified scroll of light"]).scene(0);
    assert_eq!((scene.act(read()).hero.pack.iter().count(), scene.observation().score), (0, 10));
}

#[test]
fn scr_02_the_scrolls() {
    let plus = |scroll, mail| {
        carrying(&[scroll, mail])
            .tally(100, |scene| scene.act(read()).hero.pack.get(slot('b')).map(|it| it.enchantment))
            .results()
    };
    assert_eq!(
        plus("blessed scroll of enchant armor", "ring mail (worn)"),
        [Some(1), Some(2), Some(3)]
    );
    assert_eq!(plus("scroll of enchant armor", "+4 ring mail (worn)"), [None, Some(5)]);
    assert_eq!(plus("cursed scroll of enchant weapon", "dagger (wielded)"), [Some(-1)]);
    assert_eq!(plus("scroll of destroy armor", "ring mail (worn)"), [None]);
    assert!(carrying(&["scroll of punishment"]).scene(0).act(read()).hero.is(Condition::Punished));
    assert_eq!(
        count_terrain(
            &carrying(&["blessed scroll of earth"]).scene(0).act(read()).level,
            Terrain::Boulder
        ),
        8
    );
    assert_eq!(
        carrying(&["scroll of fire"]).tally(100, |scene| scene.act(read()).hp_lost()).results(),
        [2, 3]
    );
    assert_eq!(
        facing(json!({ "inventory": ["scroll of taming"] }), json!({ "kind": "wolf" }))
            .scene(0)
            .act(read())
            .foe()
            .attitude,
        Attitude::Tame
    );
    let warded = full(
        HALL,
        json!({ "objects": [{ "item": "scroll of scare monster", "at": [1, 1] }], "monsters": [{ "kind": "soldier", "at": [2, 1] }] }),
    );
    assert!(always(&warded, |scene| scene.prod().blows().is_empty()));
}

#[test]
fn scr_03_cursed_create_monster_brings_thirteen() {
    let mut scene = carrying(&["cursed scroll of create monster"]).scene(0);
    assert_eq!(scene.act(read()).census.total, 13);
}

#[test]
fn scr_04_a_book_teaches_by_int_and_level() {
    let learns = |book| {
        carrying(&[book])
            .tally(SOME, |scene| scene.act(read()).hero.spells.contains(Spell::MagicMissile))
    };
    learns("spellbook of magic missile").assert_chance(true, 0.5);
    assert_eq!(learns("blessed spellbook of magic missile").results(), [true]);
}

#[test]
fn wnd_01_a_last_charge_can_be_wrested() {
    let mut scene = carrying(&["wand of light"]).scene(0);
    scene.hero.pack.edit_all(|_, wand| wand.charges = 0);
    scene.hero.acquired.insert(Trait::SlowDigestion);
    assert!(
        scene.until(2000, Action::zap(slot('a'), None), |it| it.noticed(Notice::LightSpread))
            && scene.hero.pack.iter().count() == 0
    );
}

#[test]
fn wnd_02_a_ray_rolls_to_hit() {
    // A soldier ant has AC 3, so only the lowest roll can miss, and it mostly does.
    let is_hit = |scene: &mut Scene| scene.act(zap(Aim::E)).foe().hp.now < 1000;
    aiming("wand of cold", "soldier ant").tally(SOME, is_hit).assert_chance(true, 0.96);
    aiming("wand of striking", "soldier ant").tally(SOME, is_hit).assert_chance(true, 0.6);
}

#[test]
fn wnd_03_a_straight_ray_comes_back_and_a_slanting_one_glances_off() {
    let hurts = |aim| {
        carrying(&["wand of magic missile"]).tally(SOME, |scene| scene.act(zap(aim)).hp_lost() > 0)
    };
    hurts(Aim::N).assert_chance(true, 0.997);
    hurts(Aim::Ne).assert_chance(true, 0.015);
}

#[test]
fn wnd_04_cold_may_shatter_potions() {
    let stage = carrying(&["wand of cold", "potion of speed"]);
    stage
        .tally(SOME, |scene| scene.act(zap(Aim::Oneself)).hero.pack.iter().count())
        .assert_chance(1, 1.0 / 9.0);
}

#[test]
fn wnd_05_the_other_wands() {
    assert!(aiming("wand of death", "jackal").scene(0).act(zap(Aim::E)).level.monsters.is_empty());
    assert!(
        !aiming("wand of death", "gnome zombie")
            .scene(0)
            .act(zap(Aim::E))
            .level
            .monsters
            .is_empty()
    );
    assert!(
        aiming("wand of slow monster", "jackal")
            .scene(0)
            .act(zap(Aim::E))
            .foe()
            .is(MonsterCondition::Slowed)
    );
    assert!(
        aiming("wand of speed monster", "jackal")
            .scene(0)
            .act(zap(Aim::Oneself))
            .hero
            .has(Trait::Fast)
    );
    let mut scene =
        full("@.S.", json!({ "hero": { "inventory": ["wand of secret door detection"] } }))
            .scene(0);
    assert!(scene.act(Action::zap(slot('a'), None)).noticed(Notice::FoundDoor));
}
