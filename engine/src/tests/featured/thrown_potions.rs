//! Potions that are thrown, swung or boiled.

use quaff_catalog::Attribute::Str;
use quaff_protocol::Attitude::Hostile;
use quaff_protocol::Dir;
use quaff_protocol::MonsterCondition::Asleep;

use super::*;

/// Its vapors show, it does nothing to a monster, and it costs no turns.
const TRACER: &str = "potion of hallucination";
const SWING: Action = Action::Attack { dir: Dir::E };

fn breathed(scene: &Scene) -> bool {
    scene.said("Colors swim before you for an instant.")
}

fn broke_at(scene: &Scene) -> Option<i32> {
    scene.observation().events.iter().find_map(|event| match event.kind {
        EventKind::PotionBroke { x, .. } => Some(x),
        _ => None,
    })
}

#[test]
fn pot_05_only_dexterity_decides_whether_a_thrown_potion_hits() {
    let cases = [
        (3, 10, 30, 1, "brown_mold"),
        (14, 10, 30, 1, "brown_mold"),
        (14, -10, 1, 6, "pestilence"),
        (25, -10, 1, 6, "pestilence"),
    ];
    for (dex, luck, level, distance, kind) in cases {
        let hero = json!({"attributes": {"dex": dex, "str": 14}, "luck": luck, "level": level});
        target_practice(TRACER, hero, distance, json!({"kind": kind}))
            .tally(3000, |scene| scene.throws(Aim::E).splashed())
            .assert_chance(true, f64::from(dex - 1) / 25.0);
    }
}

#[test]
fn pot_05_it_stops_at_the_first_monster_hit_or_miss() {
    let hero = json!({"inventory": ["potion of paralysis"], "attributes": {"dex": 13, "str": 14}});
    let monsters = json!([{"kind": "troll", "at": [7, 2]}, {"kind": "troll", "at": [5, 2]}]);
    hall(json!({"hero": hero, "monsters": monsters})).always(200, |scene| {
        assert!(scene.throws(Aim::E).foe().conditions.is_empty());
        if !scene.splashed() {
            assert!(broke_at(scene).is_none_or(|x| x == 5));
            assert!(scene.level.monsters[1].conditions.is_empty(), "a miss has no effect on it");
        }
    });
}

#[test]
fn pot_05_it_flies_half_the_heros_strength() {
    for (strength, range) in [(3, 1), (9, 4), (18, 9)] {
        let stage = hall(json!({"hero": {"inventory": [TRACER], "attributes": {"str": strength}}}));
        assert_eq!(stage.sample(10, |scene| broke_at(scene.throws(Aim::E))).results(), [2 + range]);
    }
}

#[test]
fn pot_05_a_miss_wakes_a_sleeper_and_angers_it_one_time_in_three() {
    let clumsy = json!({"attributes": {"dex": 3, "str": 14}});
    let troll = json!({"conditions": ["asleep"], "attitude": "peaceful"});
    let angered = target_practice(TRACER, clumsy, 3, troll).sample(2000, |scene| {
        assert!(!scene.throws(Aim::E).foe().is(Asleep));
        (!scene.splashed()).then(|| scene.foe().attitude == Hostile)
    });
    angered.assert_chance(true, 1.0 / 3.0);
}

#[test]
fn pot_06_one_potion_in_a_hundred_survives_its_landing() {
    let survived = hall(json!({"hero": {"inventory": [TRACER]}})).tally(10_000, |scene| {
        assert_eq!(broke_at(scene.throws(Aim::E)).is_some(), scene.level.objects.is_empty());
        !scene.level.objects.is_empty()
    });
    survived.assert_chance(true, 0.01);
}

#[test]
fn pot_06_one_that_breaks_on_or_next_to_the_heros_square_always_gives_its_vapors() {
    let stage = Stage::new("------\n|.@..|\n------", json!({"hero": {"inventory": [TRACER]}}));
    for (dir, near) in [(Aim::N, true), (Aim::Down, true), (Aim::W, true), (Aim::E, false)] {
        stage.always(100, |scene| {
            assert_eq!(breathed(scene.throws(dir)), near && broke_at(scene).is_some());
        });
    }
}

#[test]
fn pot_06_it_never_breaks_over_water() {
    Stage::new("----\n|@}|\n----", json!({"hero": {"inventory": [TRACER]}}))
        .always(50, |scene| assert!(broke_at(scene.throws(Aim::E)).is_none() && !breathed(scene)));
}

#[test]
fn pot_07_a_swung_potion_has_no_skill_term_and_only_a_hit_breaks_one() {
    let hero = json!({"level": 3, "attributes": {"str": 10, "dex": 10}});
    let stage = target_practice("2 potions of oil (wielded)", hero, 1, json!({"hp": 99}));
    let hits = stage.tally(5000, |scene| {
        let hit = scene.act(SWING).splashed();
        assert_eq!(scene.hero.pack.wielded().unwrap().count, 2 - u32::from(hit));
        hit
    });
    // 1 + XL 3 + AC 4 must be above d20.
    hits.assert_chance(true, 7.0 / 20.0);
}

#[test]
fn pot_07_a_hit_deals_one_plus_the_strength_and_ring_bonuses_and_at_least_one() {
    for (strength, ring, damage) in [(10, 0, 1), (18, 3, 6), (3, -3, 1)] {
        let gear = ["potion of oil (wielded)", &format!("{ring:+} ring of increase damage (worn)")];
        let hero = json!({"level": 20, "attributes": {"str": strength}, "inventory": gear});
        let lost = target_practice("", hero, 1, json!({"hp": 99}))
            .tally(100, |scene| 99 - scene.act(SWING).foe().hp.now);
        assert_eq!(lost.results(), [damage, damage + 1], "the shards may take one more");
    }
}

#[test]
fn pot_08_the_shards_take_one_hp_four_times_in_five_but_never_the_last() {
    for (hp, chance) in [(2, 0.8), (1, 0.0)] {
        target_practice(TRACER, json!({}), 3, json!({"hp": hp}))
            .after_hits(2000, |scene| hp - scene.foe().hp.now)
            .assert_chance(1, chance);
    }
}

#[test]
fn pot_08_a_potion_that_another_monster_threw_wakes_but_does_not_anger() {
    let monsters = json!([
        {"kind": "brown_mold", "at": [5, 2], "attitude": "peaceful", "conditions": ["asleep"]},
        {"kind": "troll", "at": [7, 2], "inventory": ["potion of blindness"]},
    ]);
    let moods = hall(json!({"monsters": monsters})).sample(50, |scene| {
        let struck = scene.waits(2).splashed();
        struck.then(|| (scene.foe().is(Asleep), scene.foe().attitude == Hostile))
    });
    assert_eq!(moods.results(), [(false, false)]);
}

#[test]
fn pot_08_a_hero_next_to_the_target_gets_the_vapors_four_times_in_five() {
    for (distance, chance) in [(1, 0.8), (2, 0.0)] {
        let stage = target_practice(TRACER, json!({}), distance, json!({}));
        stage.after_hits(2000, |scene| breathed(scene)).assert_chance(true, chance);
    }
}

#[test]
fn pot_09_a_potion_that_strikes_the_hero_does_d2_physical_damage_and_then_gives_its_vapors() {
    for (traits, damage) in [(json!([]), vec![1, 2]), (json!(["half_physical_damage"]), vec![1])] {
        let stage = hall(json!({"hero": {"inventory": [TRACER], "max_hp": 10, "traits": traits}}));
        let lost = stage.tally(100, |scene| {
            assert!(breathed(scene.throws(Aim::Up)));
            10 - scene.hero.hp().now
        });
        assert_eq!(lost.results(), damage);
    }
    hall(json!({"hero": {"inventory": ["potion of full healing"], "hp": 1}}))
        .always(10, |scene| assert!(scene.throws(Aim::Up).is_over(), "the vapors come too late"));
}

#[test]
fn pot_10_blindness_is_no_protection_from_vapors() {
    hall(json!({"hero": {"inventory": ["potion of paralysis"], "conditions": ["blind"]}}))
        .always(10, |scene| {
            assert!(scene.throws(Aim::Up).spell_of(Condition::Paralyzed).is_some())
        });
}

#[test]
fn pot_11_fire_boils_each_potion_one_time_in_three_whatever_the_heros_resistance() {
    let hero = json!({
        "inventory": ["3 potions of hallucination"], "max_hp": 100, "traits": ["fire_resistance"],
    });
    // At level 20 its bites always hit, and the fire always reaches the pack. Slowed, it acts once.
    let ant = json!({"kind": "fire_ant", "level": 20, "conditions": ["slowed"]});
    let stage = Stage::new(CLOSET, json!({"hero": hero, "monsters": [ant]}));
    let left = stage.tally(2000, |scene| {
        let left = scene.waits(2).hero.pack.get(slot('a')).map_or(0, |stack| stack.count);
        let whiffs = scene.texts().iter().filter(|text| text.starts_with("Colors swim")).count();
        assert_eq!(whiffs, usize::from(left < 3));
        left
    });
    for (count, ways) in [(3, 8.0), (2, 12.0), (1, 6.0), (0, 1.0)] {
        left.assert_chance(count, ways / 27.0);
    }
    stage.sample(600, |scene| scene.waits(2).damage_from(Harm::BurstPotion)).assert_uniform(1, 6);
    let strength = stage.tally(600, |scene| scene.waits(2).hero.exercise[Str]);
    strength.assert_chance(-1, 19.0 / 27.0 / 2.0);
}

#[test]
fn pot_11_cold_shatters_all_but_oil_for_d4_and_without_vapors() {
    let inventory =
        ["wand of cold", "3 potions of hallucination", "9 potions of oil", "9 tins of spinach"];
    let stage = hall(
        json!({"hero": {"inventory": inventory, "max_hp": 100, "traits": ["cold_resistance"]}}),
    );
    let zap = Action::zap(slot('a'), Some(Aim::Oneself));
    let damage = stage.tally(1000, |scene| {
        let left = scene.act(zap).count_of(ItemKind::PotionOfHallucination);
        assert_eq!([ItemKind::PotionOfOil, ItemKind::Tin].map(|it| scene.count_of(it)), [9, 9]);
        assert!(!scene.noticed(Notice::Vision));
        assert_eq!(scene.hero.hp().now < 100, left < 3);
        100 - scene.hero.hp().now
    });
    assert_eq!(damage.results(), [0, 1, 2, 3, 4]);
    damage.assert_chance(0, 8.0 / 27.0);
}

#[test]
fn pot_11_lava_boils_potions_like_any_fire_and_spares_tins() {
    let hero = json!({
        "inventory": ["potion of hallucination", "9 tins of spinach"], "traits": ["fire_resistance"],
    });
    let boiled = Stage::new("----\n|@L|\n----", json!({"hero": hero})).tally(600, |scene| {
        scene.act(Action::Move { dir: quaff_protocol::Dir::E });
        let boiled = scene.count_of(ItemKind::PotionOfHallucination) == 0;
        assert_eq!((scene.count_of(ItemKind::Tin), scene.noticed(Notice::Vision)), (9, boiled));
        boiled
    });
    boiled.assert_chance(true, 1.0 / 3.0);
}

#[test]
fn pot_06_it_never_breaks_in_air_or_cloud() {
    for square in ['A', 'C'] {
        let setup = json!({"hero": {"inventory": ["potion of paralysis"]}});
        Stage::new(&format!("----\n|@{square}|\n----"), setup).always(20, |scene| {
            assert_eq!(scene.throws(Aim::E).level.objects.len(), 1);
            assert_eq!(scene.turn, 2);
        });
    }
}

#[test]
fn pot_08_one_time_in_ten_a_saddle_takes_the_splash_and_its_wearer_feels_nothing() {
    let pony = json!({"kind": "pony", "hp": 50, "attitude": "peaceful", "conditions": ["saddled"]});
    let spared =
        target_practice("potion of confusion", json!({}), 3, pony).after_hits(1500, |scene| {
            let (pony, spared) = (scene.foe(), scene.noticed(Notice::SaddleSplashed));
            assert_eq!(pony.is(quaff_protocol::MonsterCondition::Confused), !spared);
            assert_eq!(pony.attitude == quaff_protocol::Attitude::Peaceful, spared);
            assert!(!spared || pony.hp.now == 50);
            spared
        });
    spared.assert_chance(true, 0.1);
}

#[test]
fn pot_10_a_blindfold_is_no_protection_from_vapors() {
    let hero = json!({"inventory": ["potion of paralysis", "blindfold (worn)"]});
    hall(json!({"hero": hero}))
        .always(10, |scene| assert!(scene.throws(Aim::Up).noticed(Notice::SomethingHolds)));
}
