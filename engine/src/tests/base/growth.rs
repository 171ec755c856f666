//! Experience, regeneration and exercise.

use quaff_catalog::{Attribute, Trait};

use super::*;

fn slay(hero_level: u8, kind: &str, level: u8) -> Scene {
    let hero = json!({ "level": hero_level, "inventory": ["+50 dagger (wielded)"], "traits": ["acid_resistance"] });
    let mut scene = duel(hero, json!({ "kind": kind, "level": level, "max_hp": 1 })).scene(0);
    scene.act(STRIKE);
    scene
}

#[test]
fn exp_02_a_kill_is_worth_its_level_squared_and_its_features() {
    let values = [
        ("jackal", 0, 1),
        ("goblin", 0, 1 + 5),
        ("bat", 0, 1 + 5),
        ("killer_bee", 1, 2 + 16 + 3 + 3 + 2),
        ("wraith", 6, 37 + 3 + 50),
        ("owlbear", 5, 26 + 3 + 35),
        ("floating_eye", 2, 5 + 2),
        ("minotaur", 15, 226 + 3 + 2 * 15 + 7 * 15 + 50),
    ];
    for (kind, level, value) in values {
        assert_eq!(slay(10, kind, level).hero.experience, 5120 + value, "{kind}");
    }
}

#[test]
fn exp_01_the_thresholds_double_and_then_grow_by_ten_million() {
    let points = [1, 2, 3, 10, 11, 20, 21, 30]
        .map(|level| alone(json!({ "level": level })).scene(0).hero.experience);
    assert_eq!(points, [0, 20, 40, 5120, 10_000, 5_120_000, 10_000_000, 100_000_000]);
}

#[test]
fn exp_01_one_kill_gives_at_most_one_level() {
    let hero = slay(1, "minotaur", 15).observation().hero;
    assert_eq!((hero.level, hero.experience), (2, 39));
}

#[test]
fn exp_03_a_level_gives_hp_by_role_race_and_constitution() {
    let gain = |role, race, level, con| {
        alone(json!({ "role": role, "race": race, "level": level, "attributes": { "con": con } }))
            .tally(1000, |scene| {
                scene.gain_level();
                assert!(scene.hero.own_hp.is_full());
                scene.hero.own_hp.max - 1000
            })
    };
    gain("healer", "gnome", 1, 18).assert_dice(1, 8, 1 + 3);
    assert_eq!(gain("valkyrie", "human", 9, 10).results(), Vec::from_iter(2..=10));
    assert_eq!(gain("valkyrie", "human", 10, 17).results(), [2 + 1 + 2]);
    assert_eq!(gain("tourist", "human", 14, 3).results(), [1]);
}

#[test]
fn exp_04_a_level_gives_energy_by_wisdom() {
    let gains = alone(json!({})).tally(1000, |scene| {
        scene.gain_level();
        scene.hero.energy.max - 2
    });
    gains.assert_dice(1, 5 + 1, 2 - 1);
}

#[test]
fn exp_05_losing_a_level_takes_back_all_that_it_gave() {
    let mut scene = alone(json!({ "role": "valkyrie", "level": 6 })).scene(0);
    let before = (scene.hero.own_hp, scene.hero.energy);
    scene.gain_level();
    assert!(scene.hero.has(Trait::Fast));
    scene.lose_level(None);
    assert_eq!((scene.hero.own_hp, scene.hero.energy), before);
    assert!(scene.hero.experience == 639 && !scene.hero.has(Trait::Fast));
}

fn convalescent(mut hero: Value) -> Stage {
    hero["hp"] = json!(1);
    stage(HALL, json!({ "hero": hero, "world": { "regeneration": true } }))
}

#[test]
fn reg_01_a_hit_point_returns_with_a_period_that_shortens_with_level() {
    for (level, period) in (1..).zip([15, 11, 9, 8, 7, 6, 5, 5, 4, 3]) {
        let mut scene = convalescent(json!({ "level": level })).scene(0);
        for turn in 2..50 {
            assert_eq!(scene.act(WAIT).hero.own_hp.now, 1 + turn / period, "XL {level}");
        }
    }
}

#[test]
fn reg_01_from_level_ten_a_good_constitution_heals_by_its_die() {
    let healed = |level| {
        convalescent(json!({ "level": level, "attributes": { "con": 13 } }))
            .tally(1000, |scene| scene.times(2, WAIT).hero.own_hp.now - 1)
    };
    healed(30).assert_uniform(1, 13);
    assert_eq!(healed(12).results(), [1, 2, 3]);
}

#[test]
fn reg_01_regeneration_gives_a_hit_point_every_turn() {
    let mut scene = convalescent(json!({ "traits": ["regeneration"] })).scene(0);
    assert_eq!(scene.times(20, WAIT).hero.own_hp.now, 21);
}

#[test]
fn reg_02_energy_returns_every_24th_turn_at_level_one() {
    let mut scene = alone(json!({ "attributes": { "wis": 5, "int": 5 } })).scene(0);
    scene.hero.energy.now = 0;
    assert_eq!(scene.times(22, WAIT).hero.energy.now, 0);
    assert_eq!(scene.act(WAIT).hero.energy.now, 1);
}

#[test]
fn reg_03_monsters_heal_every_20th_turn_and_trolls_every_turn() {
    for (kind, healed) in [("jackal", 2), ("troll", 45)] {
        let monster = json!({ "kind": kind, "at": [2, 0], "hp": 100, "max_hp": 200 });
        let stage =
            stage("@|.", json!({ "monsters": [monster], "world": { "regeneration": true } }));
        assert_eq!(stage.scene(0).times(45, WAIT).foe().hp.now, 100 + healed);
    }
}

#[test]
fn with_regeneration_switched_off_no_one_heals() {
    let troll = json!({ "kind": "troll", "at": [2, 0], "hp": 100, "max_hp": 200 });
    let hero = json!({ "hp": 100, "max_hp": 200, "traits": ["regeneration"] });
    let mut scene = stage("@|.", json!({ "hero": hero, "monsters": [troll] })).scene(0);
    scene.times(45, WAIT);
    assert_eq!([scene.foe().hp.now, scene.hero.hp().now], [100; 2]);
}

#[test]
fn att_03_every_tenth_turn_a_good_diet_exercises_con_and_a_full_stomach_abuses_dex() {
    let tally = |nutrition, attribute| {
        alone(json!({ "nutrition": nutrition }))
            .tally(1500, |scene| scene.times(9, WAIT).hero.exercise[attribute])
    };
    tally(900, Attribute::Con).assert_chance(1, 8.0 / 19.0);
    tally(1400, Attribute::Dex).assert_chance(-1, 0.5);
}

#[test]
fn att_04_the_review_at_turn_600_raises_an_attribute_by_its_tally() {
    let reviewed = alone(json!({})).tally(RUNS, |scene| {
        (scene.turn, scene.hero.exercise[Attribute::Str]) = (599, 30);
        (scene.act(WAIT).hero.base.str, scene.hero.exercise[Attribute::Str])
    });
    assert_eq!(reviewed.results(), [(10, 15), (11, 0)]);
    reviewed.assert_chance((11, 0), 21.0 / 50.0);
}
