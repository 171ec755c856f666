//! Prayer, Luck and Elbereth.

use quaff_catalog::Beatitude;
use quaff_protocol::{Aim, Condition, Inscription, MonsterCondition, Notice};

use super::*;

fn is_heard(mut hero: Value, timeout: u32) -> bool {
    hero["prayer_timeout"] = json!(timeout);
    alone(hero).scene(0).act(Action::Pray).noticed(Notice::GodPleased)
}

#[test]
fn pry_01_the_worse_the_trouble_the_sooner_a_prayer_is_heard() {
    assert_eq!(alone(json!({})).scene(0).hero.faith.timeout, 300);
    for (hero, limit) in
        [(json!({}), 0), (json!({ "nutrition": 100 }), 100), (json!({ "hp": 5 }), 200)]
    {
        assert_eq!(
            [limit, limit + 1].map(|timeout| is_heard(hero.clone(), timeout)),
            [true, false]
        );
    }
    assert!(!is_heard(json!({ "luck": -1 }), 0));
    assert!(!is_heard(json!({ "alignment_record": -1 }), 0));
}

#[test]
fn pry_01_a_prayer_takes_three_turns_and_shields_only_one_who_is_heard() {
    let wounds = |timeout: u32| {
        duel(json!({ "prayer_timeout": timeout }), json!({ "kind": "tiger" })).tally(200, |scene| {
            assert_eq!(scene.act(WAIT).act(Action::Pray).observation().turn, 5);
            scene.blows().iter().any(Option::is_some)
        })
    };
    assert_eq!((wounds(0).results(), wounds(300).results()), (vec![false], vec![true]));
}

#[test]
fn pry_01_and_rnd_02_the_new_timeout_is_350_times_or_over_a_factor() {
    let bands = alone(json!({ "prayer_timeout": 0 })).tally(RUNS, |scene| {
        match scene.act(Action::Pray).hero.faith.timeout {
            35..175 => "over more than 2",
            175..350 => "over 1 to 2",
            350..700 => "times 1 to 2",
            700..3500 => "times more than 2",
            other => panic!("{other}"),
        }
    });
    bands.assert_chance("over more than 2", 1.0 / 8.0);
    bands.assert_chance("over 1 to 2", 3.0 / 8.0);
    bands.assert_chance("times 1 to 2", 3.0 / 8.0);
}

#[test]
fn pry_02_troubles_are_major_or_minor() {
    let gravity = |hero: Value| [200, 100].map(|timeout| is_heard(hero.clone(), timeout));
    let suffering = |condition: &str| json!({ "conditions": { condition: 50 } });
    let wearing = |item: &str| json!({ "inventory": [format!("cursed {item} (worn)")] });
    for hero in [suffering("sick"), json!({ "nutrition": 50 }), wearing("ring of levitation")] {
        assert_eq!(gravity(hero), [true, true]);
    }
    let ailing = ["blind", "stunned", "confused", "hallucinating"].map(suffering);
    for hero in ailing.into_iter().chain([json!({ "nutrition": 51 }), wearing("helmet")]) {
        assert_eq!(gravity(hero), [false, true]);
    }
    assert_eq!(gravity(suffering("deaf")), [false, false]);
}

#[test]
fn pry_02_low_hp_is_a_share_of_the_maximum_that_shrinks_with_level() {
    let limits = [
        (1, 999, 5),
        (5, 999, 15),
        (6, 999, 15),
        (13, 60, 10),
        (14, 70, 10),
        (22, 80, 10),
        (29, 999, 54),
        (30, 999, 50),
    ];
    for (level, max_hp, limit) in limits {
        let is_low = |hp| is_heard(json!({ "level": level, "max_hp": max_hp, "hp": hp }), 200);
        assert_eq!([limit, limit + 1].map(is_low), [true, false], "level {level}");
    }
}

#[test]
fn pry_03_luck_and_the_record_decide_how_many_troubles_are_fixed() {
    let fixed = |record: i32, luck: i32, hp: i32| {
        let conditions =
            if hp <= 5 { json!({ "sick": 99, "blind": 99 }) } else { json!({ "blind": 99 }) };
        let hero = json!({ "prayer_timeout": 0, "alignment_record": record, "luck": luck, "hp": hp, "conditions": conditions });
        alone(hero).tally(1000, |scene| {
            let hero = &scene.act(Action::Pray).hero;
            [!hero.is(Condition::Sick), hero.hp().now > 5, !hero.is(Condition::Blind)]
        })
    };
    fixed(0, 0, 5).assert_chance([false; 3], 0.5);
    assert_eq!(fixed(3, 2, 5).results(), [[true, false, false]]);
    let favored = fixed(4, 2, 5);
    favored.assert_chance([true, false, false], 1.0 / 4.0);
    favored.assert_chance([true, true, false], 3.0 / 4.0);
    fixed(4, 2, 50).assert_chance([true; 3], 2.0 / 4.0);
}

#[test]
fn pry_03_healing_adds_d5_to_a_maximum_below_eleven_and_five_a_level() {
    let healed = |max_hp: i32| {
        let hero = json!({ "prayer_timeout": 0, "alignment_record": 1, "hp": 1, "max_hp": max_hp });
        alone(hero).tally(300, |scene| scene.act(Action::Pray).hero.hp().now)
    };
    healed(15).assert_uniform(16, 20);
    assert_eq!(healed(16).results(), [16]);
}

#[test]
fn pry_04_praying_too_soon_costs_luck_and_time_and_angers_the_god() {
    let outcomes = alone(json!({ "level": 5, "prayer_timeout": 303 })).tally(1000, |scene| {
        let hero = scene.act(Action::Pray).hero.clone();
        assert_eq!(hero.luck, -3);
        (scene.hero.faith.timeout, scene.hero.luck) = (0, 0);
        assert!(!scene.act(Action::Pray).noticed(Notice::GodPleased));
        ((300 + 250..300 + 500).contains(&hero.faith.timeout), hero.level, hero.base.wis)
    });
    outcomes.assert_chance((true, 5, 10), 3.0 / 16.0);
    outcomes.assert_chance((true, 4, 9), 3.0 / 16.0);
}

#[test]
fn an_altar_shows_the_beatitude_of_what_is_dropped_on_it() {
    let hero = json!({ "inventory": ["unidentified cursed mace", "unidentified blessed axe"] });
    let mut scene = stage("@_", json!({ "hero": hero })).scene(0);
    scene.act(Action::drop(slot('a'))).act(EAST).act(Action::drop(slot('b')));
    let known = scene.observation().objects.iter().map(|item| item.beatitude);
    assert_eq!(Vec::from_iter(known), [None, Some(Beatitude::Blessed)]);
}

#[test]
fn lck_01_a_luckstone_adds_three_and_base_luck_stops_at_minus_ten() {
    for (stone, luck) in [("blessed", 13), ("uncursed", 13), ("cursed", 7)] {
        let hero = json!({ "luck": 10, "inventory": [format!("{stone} luckstone")] });
        assert_eq!(alone(hero).scene(0).hero.total_luck(), luck);
    }
    assert_eq!(alone(json!({})).scene(0).hero.total_luck(), 0);
    assert_eq!(alone(json!({ "luck": -9 })).scene(0).act(Action::Pray).hero.luck, -10);
}

#[test]
fn lck_02_a_luckstone_holds_luck_and_an_angry_god_hastens_it() {
    let after = |item: &str, luck: i32, turn: u32, angry: bool| {
        let mut scene = alone(json!({ "luck": luck, "inventory": [item] })).scene(0);
        (scene.turn, scene.hero.faith.god_is_angry) = (turn - 1, angry);
        scene.act(WAIT).hero.luck
    };
    for (stone, ends) in [("blessed", [2, -1]), ("uncursed", [2, -2]), ("cursed", [1, -2])] {
        assert_eq!(
            [2, -2].map(|luck| after(&format!("{stone} luckstone"), luck, 600, false)),
            ends
        );
    }
    assert_eq!([false, true].map(|angry| after("rock", 2, 300, angry)), [2, 1]);
}

/// Puts a flawless text under the hero.
fn inscribe<'a>(scene: &'a mut Scene, text: &str) -> &'a mut Scene {
    let pos = scene.hero.pos;
    scene.level.engravings.push((pos, text.parse().unwrap()));
    scene
}

/// The scuffs that "Elbereth" at [1, 1] has taken.
fn scuffs(scene: &Scene) -> i32 {
    let text = scene.level.engraving_at(Pos::new(1, 1)).unwrap();
    text.as_str()
        .bytes()
        .map(|letter| i32::from(letter == b'?') + 2 * i32::from(letter == b' '))
        .sum()
}

#[test]
fn elb_01_the_word_alone_scares_all_but_humans_minotaurs_riders_and_the_blind() {
    let is_scared = |text: &str, monster: Value| {
        let mut scene = duel(json!({}), monster).scene(0);
        scene.level.monsters[0].points = 12;
        let struck = !inscribe(&mut scene, text).act(WAIT).blows().is_empty();
        assert_ne!(struck, scene.foe().pos.x == 3);
        !struck
    };
    assert!(is_scared("Elbereth", json!({ "kind": "tiger" })));
    assert!(!is_scared("Elbereth Elbereth", json!({ "kind": "tiger" })));
    assert!(!is_scared("Elbereth", json!({ "kind": "tiger", "conditions": ["blind"] })));
    for kind in ["soldier", "minotaur", "pestilence"] {
        assert!(!is_scared("Elbereth", json!({ "kind": kind })), "{kind}");
    }
}

#[test]
fn elb_01_the_scared_flee_for_d10_turns_or_one_time_in_seven_d100() {
    let long = duel(json!({}), json!({ "kind": "jackal" })).tally(RUNS, |scene| {
        scene.level.monsters[0].points = 12;
        inscribe(scene, "Elbereth").act(WAIT).foe().timer(MonsterCondition::Fleeing) >= 10
    });
    long.assert_chance(true, 0.9 / 7.0);
}

#[test]
fn elb_02_each_letter_may_come_out_wrong_and_more_so_for_the_impaired() {
    let hazards = [
        ("deaf", 0.0),
        ("blind", 1.0 / 11.0),
        ("confused", 1.0 / 7.0),
        ("stunned", 0.25),
        ("hallucinating", 0.5),
    ];
    for (condition, further) in hazards {
        let mut scene = alone(json!({ "conditions": [condition] })).scene(0);
        let letters = (0..1000).flat_map(|_| {
            let _ = scene.engrave(Inscription::ELBERETH);
            let text = scene.level.engravings[0].1;
            Vec::from_iter(
                text.as_str().bytes().zip("Elbereth".bytes()).map(|(is, ought)| is == ought),
            )
        });
        letters.collect::<Tally<_>>().assert_chance(true, 24.0 / 25.0 * (1.0 - further));
    }
    let read = alone(json!({})).tally(500, |scene| {
        scene.act(Action::ELBERETH).observation().hero.engraving == Some(Inscription::ELBERETH)
    });
    read.assert_chance(true, 0.96_f64.powi(8) * 69.0 / 70.0);
}

#[test]
fn elb_02_fighting_stepping_and_time_scuff_letters() {
    let soldier = duel(json!({ "inventory": ["dart"] }), json!({ "kind": "soldier" }));
    let after =
        |action| soldier.tally(RUNS, |scene| scuffs(inscribe(scene, "Elbereth").act(action)));
    after(WAIT).assert_chance(0, 69.0 / 70.0);
    after(STRIKE).assert_chance(3, 69.0 / 70.0);
    after(Action::Kick { dir: Dir::E }).assert_chance(2, 69.0 / 70.0);
    after(Action::Throw { item: slot('a'), dir: Aim::E }).assert_chance(2, 69.0 / 70.0);
    alone(json!({}))
        .tally(500, |scene| scuffs(inscribe(scene, "Elbereth").act(EAST)))
        .assert_uniform(1, 5);
    let mut scene =
        stage("---\n|.@", json!({ "monsters": [{ "kind": "jackal", "at": [1, 1] }] })).scene(0);
    scene.level.engravings.push((Pos::new(1, 1), Inscription::ELBERETH));
    assert_eq!(scuffs(scene.times(3, WAIT)), 2);
}

#[test]
fn elb_02_attacking_from_the_word_erases_it_and_costs_alignment() {
    for action in [STRIKE, Action::zap(slot('a'), Some(Aim::E))] {
        let loss = |record: i32| {
            let hero = json!({ "alignment_record": record, "inventory": ["wand of striking"] });
            duel(hero, json!({ "kind": "jackal" })).tally(200, |scene| {
                assert!(inscribe(scene, "Elbereth").act(action).level.engravings.is_empty());
                record - scene.hero.faith.record
            })
        };
        assert_eq!(loss(6).results(), [5]);
        loss(5).assert_uniform(1, 5);
    }
}
