//! The potion of paralysis.

use quaff_catalog::Attribute::Dex;
use quaff_catalog::ItemKind::PotionOfParalysis;
use quaff_protocol::Condition::Paralyzed;
use quaff_protocol::Dir;
use quaff_protocol::MonsterCondition::Immobile;

use super::*;

const UNKNOWN: &str = "unidentified potion of paralysis";
const HOLDS: &str = "Something seems to be holding you.";
const STIFFEN: &str = "You stiffen momentarily.";
const FREE_ACTION: &str = "ring of free action (worn)";

fn potion(beatitude: &str) -> String {
    format!("unidentified {beatitude} potion of paralysis")
}

fn holder(beatitude: &str, hero: Value) -> Stage {
    hall(json!({"hero": with(json!({"inventory": [potion(beatitude)], "max_hp": 100}), hero)}))
}

/// A troll five squares to the east of the hero, with one potion to throw.
fn ambush(hero: Value, troll: Value) -> Stage {
    let troll = with(json!({"kind": "troll", "at": [7, 2], "inventory": [UNKNOWN]}), troll);
    hall(json!({"hero": with(json!({"max_hp": 1000}), hero), "monsters": [troll]}))
}

fn threw(scene: &Scene) -> bool {
    scene.saw(|event| matches!(event, EventKind::Threw { who, .. } if who != Actor::Hero))
}

/// What the potion gave the monster, one turn of which has passed.
fn frozen_for(scene: &Scene) -> i32 {
    assert_eq!(scene.foe().is(Immobile), scene.foe().timer(Immobile) > 0);
    scene.foe().timer(Immobile) + 1
}

#[test]
fn par_01_it_costs_300_and_is_42_in_1000_potions() {
    assert_is_a_shuffled_potion(PotionOfParalysis, 300, 42);
    assert_wizards_and_shops_have(PotionOfParalysis);
}

#[test]
fn par_02_a_quaff_freezes_for_13_25_or_37_turns_and_up_to_nine_more() {
    for (beatitude, least) in BEATITUDES.into_iter().zip([13, 25, 37]) {
        let turns = holder(beatitude, json!({})).tally(500, |scene| {
            assert_eq!(scene.quaffs().spell_of(Paralyzed), Some(scene.turn as i32 - 1));
            scene.turn as i32 - 1
        });
        turns.assert_uniform(least, least + 9);
    }
}

#[test]
fn par_02_neither_speed_nor_wounds_shorten_it() {
    let hero = json!({"inventory": [UNKNOWN], "max_hp": 1000, "conditions": ["hasted"]});
    let stage = Stage::new(CLOSET, json!({"hero": hero, "monsters": [{"kind": "jackal"}]}));
    stage.tally(400, |scene| scene.quaffs().spell_of(Paralyzed).unwrap()).assert_uniform(25, 34);
}

#[test]
fn par_02_a_quaff_abuses_dexterity() {
    let stage = holder("blessed", json!({}));
    stage.tally(600, |scene| scene.quaffs().hero.exercise[Dex]).assert_chance(-1, 0.5);
}

#[test]
fn par_03_the_message_names_what_is_underfoot() {
    let floor = "Your feet are frozen to the floor!";
    let cases = [
        (1, json!([]), floor),
        (2, json!([]), floor),
        (3, json!([]), "Your feet are frozen to the ground!"),
        (3, json!(["levitating"]), "You are motionlessly suspended."),
    ];
    for (x, conditions, text) in cases {
        let hero = json!({"at": [x, 1], "inventory": [UNKNOWN], "conditions": conditions});
        assert!(Stage::new("---\n|.,#\n---", json!({"hero": hero})).scene(0).quaffs().said(text));
    }
}

#[test]
fn par_03_the_message_names_a_feature_a_plane_or_the_saddle() {
    let says = |symbol: char, hero: Value, kind: &str, text: &str| {
        let hero = with(json!({"at": [1, 1], "inventory": [UNKNOWN]}), hero);
        let setup = json!({"hero": hero, "level": {"kind": kind}});
        let mut scene = Stage::new(&format!("----\n|{symbol}.|\n----"), setup).scene(0);
        assert!(scene.quaffs().said(text), "{text} {:?}", scene.texts());
    };
    let features =
        [('I', "ice"), ('_', "altar"), ('{', "fountain"), ('B', "bridge"), ('G', "headstone")];
    for (symbol, name) in features {
        says(symbol, json!({}), "ordinary", &format!("Your feet are frozen to the {name}!"));
    }
    let (rider, suspended) = (json!({"steed": "pony"}), "You are motionlessly suspended.");
    says('I', rider.clone(), "ordinary", "You are frozen in place!");
    says('.', rider.clone(), "air", suspended);
    says('.', json!({}), "water", suspended);
    let afloat = json!({"conditions": ["levitating"], "levitation_control": true});
    says('.', with(rider, afloat), "ordinary", suspended);
}

#[test]
fn par_04_free_action_stops_potion_and_vapors_and_spares_dexterity() {
    let stage = holder("cursed", json!({"inventory": [UNKNOWN, FREE_ACTION]}));
    for action in [Action::quaff(slot('a')), Action::Throw { item: slot('a'), dir: Aim::Up }] {
        stage.always(30, |scene| {
            assert!(scene.act(action).said(STIFFEN) && !scene.said(HOLDS));
            assert!(!scene.saw(|event| matches!(event, EventKind::Frozen { .. })));
            assert_eq!((scene.spell_of(Paralyzed), scene.hero.exercise[Dex]), (None, 0));
        });
    }
}

#[test]
fn par_04_magic_resistance_and_sleep_resistance_do_not_help() {
    let stage = holder("uncursed", json!({"traits": ["magic_resistance", "sleep_resistance"]}));
    stage.always(20, |scene| assert!(scene.quaffs().spell_of(Paralyzed) >= Some(25)));
    stage.always(20, |scene| assert!(scene.throws(Aim::Up).spell_of(Paralyzed).is_some()));
}

#[test]
fn par_05_vapors_hold_for_d5_turns_at_any_beatitude_and_abuse_dexterity() {
    for beatitude in BEATITUDES {
        let stage = holder(beatitude, json!({}));
        let turns = stage.tally(400, |scene| {
            assert!(scene.throws(Aim::Up).said(HOLDS));
            scene.turn as i32 - 1
        });
        turns.assert_uniform(1, 5);
        stage.tally(400, |scene| scene.throws(Aim::Up).hero.exercise[Dex]).assert_chance(-1, 0.5);
    }
}

#[test]
fn par_05_the_longer_of_two_spells_stands() {
    let turns = holder("uncursed", json!({})).tally(1500, |scene| {
        let bottle = scene.hero.pack.get(slot('a')).unwrap();
        scene.make_helpless(Paralyzed, 3);
        scene.breathe_vapors(&bottle);
        scene.hero.helpless.unwrap().turns
    });
    assert_eq!(turns.results(), [3, 4, 5]);
    turns.assert_chance(3, 0.6);
}

#[test]
fn par_06_only_a_form_both_breathless_and_eyeless_ignores_the_vapors() {
    for (form, spared) in [("acid_blob", true), ("gelatinous_cube", false), ("ghoul", false)] {
        holder("uncursed", json!({"form": form})).always(20, |scene| {
            scene.hero.pack.edit(slot('a'), |bottle| bottle.known.appearance = true);
            // None of these has the hands to throw it.
            let bottle = scene.hero.pack.get(slot('a')).unwrap();
            scene.breathe_vapors(&bottle);
            assert_eq!(scene.texts().is_empty(), spared);
            assert_eq!(scene.hero.is(Paralyzed), !spared);
            assert_eq!(scene.knows(PotionOfParalysis), !spared);
        });
    }
    holder("uncursed", json!({"form": "acid_blob"}))
        .always(10, |scene| assert!(scene.quaffs().spell_of(Paralyzed) >= Some(25)));
}

#[test]
fn par_07_a_quaff_or_the_vapors_identify_a_bottle_that_was_seen_even_with_free_action() {
    let heroes = [
        (json!({}), true),
        (json!({"traits": ["free_action"]}), true),
        (json!({"conditions": ["blind"]}), false),
    ];
    for (hero, identified) in heroes {
        let stage = holder("uncursed", hero.clone());
        assert_eq!(stage.scene(0).quaffs().knows(PotionOfParalysis), identified);
        assert_eq!(stage.scene(0).throws(Aim::Up).knows(PotionOfParalysis), identified);
        assert_eq!(ambush(hero, json!({})).scene(0).waits(2).knows(PotionOfParalysis), identified);
    }
}

#[test]
fn par_07_seeing_it_strike_a_monster_does_not_identify_it() {
    let stage = target_practice(UNKNOWN, json!({}), 2, json!({}));
    assert_eq!(stage.after_hits(50, |scene| scene.knows(PotionOfParalysis)).results(), [false]);
}

#[test]
fn par_07_three_potions_cost_300() {
    use ItemKind::*;
    let surcharged = ItemKind::ALL.iter().filter(|kind| kind.potion.is_some() && kind.price == 300);
    assert!(surcharged.eq(&[PotionOfGainAbility, PotionOfParalysis, PotionOfGainLevel]));
}

#[test]
fn par_08_only_weapon_users_are_stocked_with_it_and_harder_ones_less_often() {
    let shares = [
        ("gnome", 1.0 / 8.0),
        ("hill_orc", 1.0 / 9.0),
        ("ogre", 1.0 / 13.0),
        ("troll", 34.0 / 35.0 / 13.0),
        ("wood_nymph", 0.0),
    ];
    for (kind, share) in shares {
        assert_stocked(kind, 49, PotionOfParalysis, 49.0 / 75.0 * share);
    }
}

#[test]
fn par_09_a_monster_throws_along_a_line_of_one_to_seven_squares() {
    // From nine squares even a step first is not enough.
    let cases = [([3, 2], true), ([3, 1], true), ([9, 2], true), ([11, 2], false)];
    for (at, throws) in cases {
        ambush(json!({}), json!({"at": at})).always(10, |scene| {
            assert_eq!(threw(scene.waits(2)), throws, "from {at:?}");
        });
    }
    let hero = json!({"traits": ["free_action"]});
    let mut scene = ambush(hero, json!({"at": [10, 2]})).scene(0);
    assert!(threw(scene.waits(2)), "it may throw right after a step");
    assert_eq!(scene.foe().pos, [9, 2].into());
}

#[test]
fn par_09_a_monster_needs_hands_ill_will_and_a_clear_line_to_throw() {
    for troll in [json!({"attitude": "peaceful"}), json!({"kind": "wolf"})] {
        ambush(json!({}), troll).always(10, |scene| assert!(!threw(scene.waits(2))));
    }
    let monsters = json!([{"kind": "troll", "at": [3, 1], "inventory": [UNKNOWN]}]);
    Stage::new("-----\n|@|.|\n-----", json!({"monsters": monsters}))
        .always(5, |scene| assert_eq!(scene.waits(5).level.carried.len(), 1));
}

#[test]
fn par_09_a_monster_saves_its_second_potion_while_the_hero_is_helpless() {
    ambush(json!({}), json!({"inventory": ["2 potions of paralysis"]})).always(100, |scene| {
        assert!(threw(scene.waits(2)));
        assert_eq!(scene.level.carried[0].1.count, 1);
    });
}

#[test]
fn par_09_a_monster_takes_no_account_of_free_action() {
    let troll = json!({"inventory": ["potion of sleeping", "2 potions of paralysis"]});
    ambush(json!({"inventory": [FREE_ACTION]}), troll).always(10, |scene| {
        assert!(scene.waits(2).said(STIFFEN) && scene.waits(1).said(STIFFEN));
    });
}

#[test]
fn par_10_a_monsters_potion_always_strikes_for_d2_and_d5_turns() {
    let stage = ambush(json!({"inventory": ["+20 plate mail (worn)"], "luck": 10}), json!({}));
    stage
        .tally(400, |scene| scene.waits(2).damage_from(Harm::Bottle).unwrap())
        .assert_uniform(1, 2);
    stage.tally(400, |scene| scene.waits(2).spell_of(Paralyzed).unwrap()).assert_uniform(1, 5);
}

#[test]
fn par_10_a_cursed_one_goes_astray_one_time_in_seven() {
    let troll = json!({"kind": "troll", "at": [7, 2], "inventory": [potion("cursed")]});
    let stage = hall(json!({"rules": V367, "hero": {"max_hp": 500}, "monsters": [troll]}));
    let fates = stage.tally(8000, |scene| {
        let landed = scene.waits(2).level.objects.first().map(|(pos, _)| *pos == [7, 2].into());
        assert_eq!(scene.said(HOLDS), landed.is_none());
        landed
    });
    // Of the nine ways for it to slip, one is still at the hero and one is straight down.
    fates.assert_chance(None, 6.0 / 7.0 + 1.0 / 63.0);
    fates.assert_chance(Some(true), 1.0 / 63.0);
}

#[test]
fn dif_17_only_by_the_wiki_does_a_stray_potion_break_and_paralyze() {
    let troll = json!({"kind": "troll", "inventory": [potion("cursed")]});
    for (rules, breaks) in [(WIKI, 0.99), (V367, 0.0)] {
        let setup = json!({"rules": rules, "hero": {"max_hp": 500}, "monsters": [troll]});
        let strays = Stage::new(CLOSET, setup).sample(4000, |scene| {
            let stray = scene.waits(2).damage_from(Harm::Bottle).is_none();
            stray.then(|| (scene.level.objects.is_empty(), scene.said(HOLDS)))
        });
        strays.assert_chance((true, true), breaks);
        strays.assert_chance((false, false), 1.0 - breaks);
    }
}

#[test]
fn par_10_a_monster_in_the_way_may_take_the_potion_instead() {
    // 5 + AC + size + asleep or immobile, in twentieths.
    let cases = [
        ("brown_mold", json!([]), 5 + 9 - 1),
        ("blue_jelly", json!(["asleep"]), 5 + 8 + 2),
        ("xorn", json!(["immobile"]), 5 - 2 + 4),
    ];
    for (kind, conditions, twentieths) in cases {
        let monsters = json!([
            {"kind": kind, "at": [5, 2], "conditions": conditions},
            {"kind": "troll", "at": [7, 2], "inventory": [UNKNOWN]},
        ]);
        let stage = hall(json!({"hero": {"max_hp": 500}, "monsters": monsters}));
        let struck = stage.tally(3000, |scene| {
            assert_ne!(scene.waits(2).splashed(), scene.said(HOLDS));
            scene.splashed()
        });
        struck.assert_chance(true, f64::from(twentieths) / 20.0);
    }
}

#[test]
fn par_11_a_struck_monster_is_frozen_for_d25_turns_whatever_its_resistance() {
    let targets = ["troll", "lord_surtur", "pestilence"];
    for (beatitude, kind) in BEATITUDES.into_iter().zip(targets) {
        let stage = target_practice(&potion(beatitude), json!({}), 3, json!({"kind": kind}));
        let turns = stage.after_hits(1000, |scene| {
            assert!(scene.texts().last().unwrap().contains("shatters"), "nothing tells of it");
            frozen_for(scene)
        });
        turns.assert_uniform(1, 25);
    }
}

#[test]
fn par_11_a_monster_already_frozen_gets_no_extension() {
    let stage = target_practice(UNKNOWN, json!({}), 3, json!({"conditions": {"immobile": 60}}));
    let turns = stage.after_hits(2000, |scene| frozen_for(scene));
    // The throw frees one in ten, who are then frozen anew.
    turns.assert_chance(60, 0.9);
    assert!(turns.results().iter().all(|&turns| turns == 60 || turns <= 25));
}

#[test]
fn par_12_a_frozen_monster_does_nothing_until_its_time_is_up() {
    let troll = json!({"at": [3, 2], "conditions": {"immobile": 10}, "inventory": []});
    ambush(json!({}), troll).always(20, |scene| {
        assert!((0..10).all(|_| scene.waits(1).observation().events.is_empty()));
        assert!(scene.waits(1).saw(|event| matches!(event, EventKind::Attack { .. })));
    });
}

#[test]
fn par_12_a_frozen_monsters_passive_attack_still_works() {
    let mold = json!({"kind": "red_mold", "hp": 500, "conditions": ["immobile"]});
    target_practice("apple", json!({}), 1, mold)
        .tally(600, |scene| scene.act(Action::Attack { dir: Dir::E }).hero.hp().now < 500)
        .assert_chance(true, 2.0 / 3.0);
}

#[test]
fn par_12_a_frozen_monster_is_four_easier_to_hit() {
    let hero = json!({"level": 3, "attributes": {"str": 10, "dex": 10}});
    for (conditions, bonus) in [(json!([]), 0), (json!(["immobile"]), 4)] {
        let troll = json!({"hp": 500, "conditions": conditions});
        let hits = target_practice("+0 dagger (wielded)", hero.clone(), 1, troll)
            .tally(4000, |scene| scene.act(Action::Attack { dir: Dir::E }).foe().hp.now < 500);
        // 1 + XL 3 + AC 4 + the dagger's 2 must be above d20.
        hits.assert_chance(true, f64::from(10 + bonus - 1) / 20.0);
    }
}

#[test]
fn par_12_each_blow_or_throw_frees_it_one_time_in_ten() {
    let throw = Action::Throw { item: slot('a'), dir: Aim::E };
    let attacks =
        [("apple", Action::Attack { dir: Dir::E }), ("dagger", throw), ("potion of oil", throw)];
    for (item, action) in attacks {
        target_practice(item, json!({}), 1, json!({"hp": 500, "conditions": ["immobile"]}))
            .tally(3000, |scene| scene.act(action).foe().is(Immobile))
            .assert_chance(false, 0.1);
    }
}

#[test]
fn par_13_thrown_at_a_neighbor_it_catches_the_hero_more_often_on_a_miss() {
    let hero = json!({"attributes": {"dex": 13}, "traits": ["free_action"]});
    let stage = target_practice(UNKNOWN, hero, 1, json!({}));
    for (hit, chance) in [(true, 0.8), (false, 0.99)] {
        let caught = stage.sample(4000, |scene| {
            (scene.throws(Aim::E).splashed() == hit).then(|| scene.said(STIFFEN))
        });
        caught.assert_chance(true, chance);
    }
}

#[test]
fn par_13_swung_it_catches_the_hero_four_times_in_five() {
    target_practice("potion of paralysis (wielded)", json!({"level": 10}), 1, json!({"hp": 99}))
        .tally(1500, |scene| scene.act(Action::Attack { dir: Dir::E }).said(HOLDS))
        .assert_chance(true, 0.8);
}

#[test]
fn par_13_at_two_squares_the_hero_is_safe() {
    target_practice(UNKNOWN, json!({"attributes": {"dex": 13}}), 2, json!({}))
        .always(200, |scene| assert!(!scene.throws(Aim::E).said(HOLDS)));
}
