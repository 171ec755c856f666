//! The nurse.

mod dance;
mod meat;
mod tins;

use quaff_catalog::Attribute::{Con, Str};
use quaff_catalog::{MonsterKind, Size, Trait};
use quaff_protocol::MonsterCondition::Fleeing;
use quaff_protocol::{Dir, Intent, Reason};

use super::*;

const DOC: &str = "\"Doc, I can't help you unless you cooperate.\"";
const RELAX: &str = "\"Relax, this won't hurt a bit.\"";
const CHAT: Action = Action::Chat { dir: Dir::E };
const ARMOR: [&str; 7] = [
    "Hawaiian shirt (worn)",
    "leather armor (worn)",
    "dwarvish cloak (worn)",
    "fedora (worn)",
    "small shield (worn)",
    "leather gloves (worn)",
    "low boots (worn)",
];

/// A nurse next to a hero who, unless `hero` says otherwise, is naked and far from well.
fn ward(rules: &str, hero: Value, nurse: Value) -> Stage {
    let hero = with(json!({"hp": 100, "max_hp": 200}), hero);
    let nurse = with(json!({"kind": "nurse", "level": 11, "at": [3, 2]}), nurse);
    hall(json!({"rules": rules, "hero": hero, "monsters": [nurse]}))
}

fn visit(rules: &str, hero: Value) -> Stage {
    ward(rules, hero, json!({}))
}

/// Waits until the hero is hit, and returns what the hit was for.
fn next_hit(scene: &mut Scene) -> Intent {
    let hit = (0..100).find_map(|_| {
        scene.waits(1).observation().events.iter().find_map(|event| match event.kind {
            EventKind::Attack { target: Actor::Hero, hit: true, intent, .. } => Some(intent),
            _ => None,
        })
    });
    hit.expect("the nurse never hit")
}

fn treated(scene: &mut Scene) -> &mut Scene {
    assert_eq!(next_hit(scene), Intent::Heal);
    scene
}

fn has_vanished(scene: &Scene) -> bool {
    scene.level.monsters.is_empty()
}

#[track_caller]
fn assert_intent(stage: &Stage, intent: Intent) {
    stage.always(10, |scene| {
        assert_eq!(next_hit(scene), intent);
        let change = (scene.hero.hp().now - 100).signum();
        assert_eq!(change, i32::from(intent == Intent::Heal) - i32::from(intent == Intent::Harm));
    });
}

#[test]
fn nur_01_a_nurse_has_the_listed_figures() {
    let nurse = MonsterKind::Nurse;
    assert_eq!((nurse.symbol, nurse.level, nurse.speed, nurse.ac), ('@', 11, 6, 0));
    assert_eq!((nurse.magic_resistance, nurse.alignment), (0, 0));
    assert_eq!((nurse.difficulty, nurse.frequency), (13, 3));
    assert_eq!((nurse.weight, nurse.nutrition, nurse.size), (1450, 400, Size::Medium));
    assert!(nurse.resists.contains(Trait::PoisonResistance));
}

#[test]
fn nur_01_a_nurse_acts_on_half_of_all_turns_and_shows_to_infravision() {
    let hits = visit(WIKI, json!({})).tally(1000, |scene| scene.waits(2).hero.hp().now > 100);
    hits.assert_chance(true, 0.5);
    for (race, seen) in [("dwarf", 1), ("human", 0)] {
        let monsters = json!([{"kind": "nurse", "at": [9, 2]}]);
        let setup = json!({"level": {"lit": false}, "hero": {"race": race}, "monsters": monsters});
        assert_eq!(hall(setup).scene(0).observation().monsters.len(), seen);
    }
}

#[test]
fn nur_01_a_new_nurse_is_hostile_and_carries_only_things_for_its_own_use() {
    use ItemKind::*;
    let carried = hall(json!({})).sample(3000, |scene| {
        let who = scene.spawner().spawn(MonsterKind::Nurse, [9, 2].into());
        assert_eq!(scene.foe().attitude, quaff_protocol::Attitude::Hostile);
        scene.level.belongings(who).last().map(|(_, item)| item.kind.id())
    });
    let defensive = [
        PotionOfHealing,
        PotionOfExtraHealing,
        PotionOfFullHealing,
        WandOfDigging,
        WandOfTeleportation,
        WandOfCreateMonster,
        ScrollOfTeleportation,
        ScrollOfCreateMonster,
    ];
    let miscellaneous = [PotionOfSpeed, PotionOfInvisibility, PotionOfGainLevel];
    let expected: Tally<_> = defensive.iter().chain(&miscellaneous).map(|kind| kind.id()).collect();
    assert_eq!(carried.results(), expected.results());
    assert_stocked("nurse", 49, PotionOfParalysis, 0.0);
}

#[track_caller]
fn assert_kill_is_worth(rules: &str, level: u32, worth: u32) {
    ward(rules, json!({"level": 20}), json!({"level": level, "hp": 1})).always(10, |scene| {
        let before = scene.hero.experience;
        scene.act(Action::Attack { dir: Dir::E });
        assert_eq!((scene.hero.experience - before, scene.hero.luck), (worth, 0));
    });
}

#[test]
fn nur_02_a_kill_is_worth_more_with_the_nurses_level_and_is_no_murder() {
    for level in [9, 11, 14] {
        assert_kill_is_worth(V367, level, level * level + level + 58);
    }
}

#[test]
fn dif_07_a_kill_is_worth_245_by_the_wiki_and_190_in_the_game() {
    for (rules, worth) in [(WIKI, 245), (V367, 190), (V37, 190)] {
        assert_kill_is_worth(rules, 11, worth);
    }
}

#[test]
fn nur_03_the_touch_must_hit_like_any_attack() {
    let stage =
        ward(WIKI, json!({"inventory": ["+9 ring of protection (worn)"]}), json!({"level": 0}));
    let hits = stage.sample(4000, |scene| {
        let attacked = scene.waits(2).saw(|event| matches!(event, EventKind::Attack { .. }));
        attacked.then(|| scene.hero.hp().now > 100)
    });
    // 10 + L 0 + AC 1 must be above d20.
    hits.assert_chance(true, 0.5);
}

#[test]
fn nur_03_any_armor_or_wielded_thing_turns_the_touch_into_a_blow_except_for_a_healer() {
    for gear in ARMOR.into_iter().chain(["dagger (wielded)", "apple (wielded)"]) {
        for (role, intent) in [("tourist", Intent::Harm), ("healer", Intent::Spare)] {
            assert_intent(&visit(WIKI, json!({"role": role, "inventory": [gear]})), intent);
        }
    }
}

#[test]
fn nur_03_rings_eyewear_and_things_merely_carried_do_not_stand_in_the_way() {
    let gear = ["ring of stealth (worn)", "long sword", "leather armor", "blindfold (worn)"];
    for role in ["valkyrie", "healer"] {
        assert_intent(&visit(WIKI, json!({"role": role, "inventory": gear})), Intent::Heal);
    }
}

#[test]
fn nur_03_the_blow_is_2d6_and_a_cancelled_nurse_deals_it_even_to_a_naked_healer() {
    let dressed = visit(WIKI, json!({"inventory": [ARMOR[0]]}));
    let cancelled = ward(WIKI, json!({"role": "healer"}), json!({"conditions": ["cancelled"]}));
    for stage in [dressed, cancelled] {
        let damage = stage.tally(1000, |scene| {
            assert_eq!(next_hit(scene), Intent::Harm);
            100 - scene.hero.hp().now
        });
        damage.assert_dice(2, 6, 0);
    }
}

#[test]
fn nur_04_the_touch_is_told_of_and_heals_no_further_than_the_maximum() {
    let hp = visit(V367, json!({"hp": 197})).tally(700, |scene| {
        assert_eq!(treated(scene).texts()[0], "The nurse hits! (I hope you don't mind.)");
        scene.hero.hp().now
    });
    assert_eq!(hp.results(), [198, 199, 200]);
    hp.assert_chance(200, 5.0 / 7.0);
}

#[test]
fn dif_01_the_touch_heals_2d6_by_the_wiki_and_d7_in_the_game() {
    for (rules, count, sides) in [(WIKI, 2, 6), (V367, 1, 7), (V37, 1, 7)] {
        let healed =
            visit(rules, json!({})).tally(1500, |scene| treated(scene).hero.hp().now - 100);
        healed.assert_dice(count, sides, 0);
    }
}

#[test]
fn nur_05_one_hit_in_seven_raises_a_maximum_that_is_low_for_the_level() {
    // At 15, 2d10 must be above 10; at 48, 6d10 must be above 33.
    let cases =
        [(1, 6, 1.0), (1, 15, 0.55), (1, 25, 0.0), (3, 20, 1.0), (3, 48, 0.4724), (3, 75, 0.0)];
    for (level, max, chance) in cases {
        let stage = visit(WIKI, json!({"level": level, "hp": max, "max_hp": max}));
        let gains = stage.tally(4000, |scene| {
            assert_eq!(treated(scene).hero.hp().now, scene.hero.hp().max);
            scene.hero.hp().max - max
        });
        gains.assert_chance(1, chance / 7.0);
        gains.assert_chance(0, 1.0 - chance / 7.0);
    }
}

#[test]
fn nur_05_a_nurse_who_raises_the_maximum_vanishes_one_time_in_13_and_leaves_nothing() {
    let nurse = json!({"inventory": ["apple"]});
    let vanished = ward(WIKI, json!({"hp": 6, "max_hp": 6}), nurse).sample(20_000, |scene| {
        let grew = treated(scene).hero.hp().max > 6;
        assert!(grew || !has_vanished(scene));
        assert!(scene.level.objects.is_empty() && scene.hero.experience == 0);
        grew.then(|| has_vanished(scene))
    });
    vanished.assert_chance(true, 1.0 / 13.0);
}

#[test]
fn dif_03_only_in_3_6_7_does_a_nurse_vanish_without_having_raised_anything() {
    for (rules, runs, chance) in [(WIKI, 2000, 0.0), (V367, 15_000, 1.0 / 91.0)] {
        let vanished = visit(rules, json!({})).tally(runs, |scene| has_vanished(treated(scene)));
        vanished.assert_chance(true, chance);
    }
}

#[test]
fn nur_06_a_form_grows_without_limit_and_the_gain_goes_with_it() {
    let gains = visit(WIKI, json!({"form": "ogre"})).tally(2000, |scene| {
        scene.hero.own_hp = pool(2, 5);
        let form = treated(scene).hero.hp();
        scene.return_to_own_body();
        assert!(form.now > 100 && scene.hero.hp() == pool(2, 5));
        form.max - 200
    });
    gains.assert_chance(1, 1.0 / 7.0);
}

#[test]
fn dif_05_even_by_the_wiki_strength_and_constitution_are_exercised_by_separate_rolls() {
    // Being hungry keeps the diet from exercising anything.
    let hero = json!({"attributes": {"str": 3, "con": 3}, "nutrition": 140});
    let tallies = visit(WIKI, hero)
        .tally(4000, |scene| (treated(scene).hero.exercise[Str], scene.hero.exercise[Con]));
    let each = 15.0 / 19.0 / 3.0;
    tallies.assert_chance((1, 1), each * each);
    tallies.assert_chance((1, 0), each * (1.0 - each));
    tallies.assert_chance((0, 1), each * (1.0 - each));
}

#[test]
fn nur_07_strength_and_constitution_are_each_exercised_one_time_in_three() {
    let stage = visit(V367, json!({"attributes": {"str": 3, "con": 3}, "nutrition": 140}));
    for attribute in [Str, Con] {
        let tallies = stage.tally(2000, |scene| treated(scene).hero.exercise[attribute]);
        tallies.assert_chance(1, 15.0 / 19.0 / 3.0);
    }
}

#[test]
fn nur_07_sickness_is_cured_in_silence_and_the_rest_stays() {
    use Condition::*;
    let ills = [FoodPoisoned, Sick, Vomiting, Blind, Deaf, Confused, Stunned, Hallucinating];
    visit(WIKI, json!({"conditions": ills})).always(30, |scene| {
        assert_eq!(treated(scene).texts(), ["It hits! (I hope you don't mind.)"]);
        let left = ills.into_iter().filter(|&ill| scene.observation().hero.is(ill));
        assert_eq!(Vec::from_iter(left), ills[2..]);
    });
}

#[test]
fn dif_04_one_hit_in_33_sends_the_nurse_away_and_in_3_6_7_fleeing_too() {
    for (rules, flees) in [(WIKI, false), (V367, true)] {
        let left = visit(rules, json!({})).sample(8000, |scene| {
            let nurse = *treated(scene).level.monsters.first()?;
            let left = nurse.pos != [3, 2].into();
            assert_eq!(nurse.is(Fleeing), left && flees);
            Some(left)
        });
        left.assert_chance(true, 1.0 / 33.0);
    }
}

#[test]
fn nur_08_where_no_one_can_teleport_the_nurse_flees_for_3d6_turns() {
    for rules in [WIKI, V367] {
        let monsters = json!([{"kind": "nurse", "at": [3, 2]}]);
        let hero = json!({"max_hp": 200});
        let world = json!({"teleport": false});
        let stage =
            hall(json!({"rules": rules, "hero": hero, "monsters": monsters, "world": world}));
        let flights = stage.sample(10_000, |scene| {
            let nurse = *treated(scene).level.monsters.first()?;
            assert_eq!(nurse.pos, [3, 2].into());
            nurse.is(Fleeing).then(|| nurse.timer(Fleeing) + 1)
        });
        flights.assert_dice(3, 6, 0);
    }
}

#[test]
fn nur_08_a_flight_under_way_is_not_extended() {
    let cornered = json!([{"kind": "nurse", "conditions": {"fleeing": 100}}]);
    Stage::new(CLOSET, json!({"hero": {"max_hp": 200}, "monsters": cornered}))
        .always(500, |scene| {
            assert_eq!(treated(scene).foe().timer(Fleeing), 101 - scene.turn as i32)
        });
}

#[test]
fn dif_02_conflict_stops_the_healing_only_by_the_wiki() {
    let cases = [
        (WIKI, "tourist", Intent::Harm),
        (WIKI, "healer", Intent::Spare),
        (V367, "tourist", Intent::Heal),
    ];
    for (rules, role, intent) in cases {
        let hero = json!({"role": role, "inventory": ["ring of conflict (worn)"]});
        assert_intent(&visit(rules, hero), intent);
    }
}

#[test]
fn nur_09_under_conflict_a_nurse_claws_a_neighbor_for_2d6_instead() {
    let monsters = json!([
        {"kind": "yellow_mold", "at": [4, 2], "hp": 100},
        {"kind": "nurse", "at": [3, 2], "level": 12},
    ]);
    let hero = json!({"hp": 5, "max_hp": 50, "traits": ["conflict"]});
    let damage =
        hall(json!({"rules": V367, "hero": hero, "monsters": monsters})).sample(2000, |scene| {
            assert_eq!(scene.waits(2).hero.hp().now, 5);
            Some(100 - scene.foe().hp.now).filter(|&damage| damage != 0)
        });
    damage.assert_dice(2, 6, 0);
}

#[test]
fn nur_10_a_dressed_healer_who_can_hear_is_scolded_on_every_fifth_turn() {
    for (conditions, hears) in [(json!([]), true), (json!(["deaf"]), false)] {
        let hero = json!({"role": "healer", "inventory": [ARMOR[5]], "conditions": conditions});
        let mut scene = visit(WIKI, hero).scene(0);
        while scene.turn < 80 {
            assert_eq!(next_hit(&mut scene), Intent::Spare);
            let scolded = hears && (scene.turn - 1).is_multiple_of(5);
            assert_eq!(scene.texts(), Vec::from_iter(scolded.then_some(DOC)));
        }
    }
}

#[test]
fn dif_09_in_every_ruleset_doc_is_also_a_chat_reply_and_most_spared_hits_are_silent() {
    for rules in RULESETS {
        let mut scene = visit(rules, json!({"role": "healer", "inventory": [ARMOR[5]]})).scene(0);
        assert!(scene.act(CHAT).said(DOC));
        let scolded: Tally<_> = (0..200)
            .map(|_| (next_hit(&mut scene) == Intent::Spare).then(|| scene.said(DOC)))
            .collect();
        assert_eq!(scolded.results(), [Some(false), Some(true)]);
        scolded.assert_chance(Some(true), 0.2);
    }
}

#[test]
fn nur_11_a_chat_takes_a_turn_and_gets_the_first_reply_that_fits() {
    let weapon = "\"Put that weapon away before you hurt somebody!\"";
    let mut cases = vec![
        ("tourist", vec!["dagger (wielded)", ARMOR[1]], weapon),
        ("tourist", vec!["pick-axe (wielded)"], weapon),
        ("healer", vec!["scalpel (wielded)", ARMOR[5]], weapon),
        ("tourist", vec![ARMOR[0]], "\"Take off your shirt, please.\""),
        ("healer", vec![ARMOR[0]], "\"Take off your shirt, please.\""),
        ("healer", vec!["ring of stealth (worn)", "dagger"], RELAX),
    ];
    for piece in &ARMOR[1..] {
        cases.push(("healer", vec![ARMOR[0], piece], DOC));
        cases.push(("tourist", vec![ARMOR[0], piece], "\"Please undress so I can examine you.\""));
    }
    for (role, gear, reply) in cases {
        let hero = json!({"role": role, "inventory": gear});
        let mut scene = visit(WIKI, hero.clone()).scene(0);
        assert_eq!(scene.act(CHAT).texts(), [reply]);
        assert_eq!(scene.turn, 2);
        let mut scene = ward(WIKI, hero, json!({"conditions": ["cancelled"]})).scene(0);
        assert_eq!(scene.act(CHAT).texts(), ["\"I hate this job!\""]);
    }
}

#[test]
fn dif_06_in_3_6_7_the_weapon_might_hurt_someone() {
    for (rules, word) in [(WIKI, "somebody"), (V367, "someone")] {
        let mut scene = visit(rules, json!({"inventory": ["dagger (wielded)"]})).scene(0);
        assert!(scene.act(CHAT).said(&format!("\"Put that weapon away before you hurt {word}!\"")));
    }
}

#[test]
fn dif_08_in_3_6_7_a_hero_wielding_a_potion_is_told_to_relax_and_then_hurt() {
    let scolding = "\"Put that weapon away before you hurt somebody!\"";
    for (rules, reply) in [(WIKI, scolding), (V367, RELAX)] {
        let mut scene = visit(rules, json!({"inventory": ["potion of oil (wielded)"]})).scene(0);
        assert!(scene.act(CHAT).said(reply));
        assert_eq!(next_hit(&mut scene), Intent::Harm);
    }
}

#[test]
fn nur_11_a_chat_needs_a_hero_who_hears_and_speaks_and_a_nurse_who_is_alert() {
    let heroes = [
        (json!({"conditions": ["deaf"]}), Reason::Deaf),
        (json!({"form": "floating_eye"}), Reason::WrongForm),
    ];
    for (hero, reason) in heroes {
        assert_eq!(visit(WIKI, hero).scene(0).refusal(CHAT), reason);
    }
    for state in ["asleep", "immobile"] {
        let mut scene = ward(WIKI, json!({}), json!({"conditions": [state]})).scene(0);
        assert!(!scene.act(CHAT).saw(|event| matches!(event, EventKind::Said { .. })));
        assert_eq!(scene.turn, 1);
    }
}

#[test]
fn nur_12_a_nurse_throws_nothing_at_a_hero_who_is_unarmored_and_empty_handed() {
    let cases = [(json!([]), false), (json!([ARMOR[0]]), true), (json!(["apple (wielded)"]), true)];
    for rules in [WIKI, V367, V37] {
        for (gear, throws) in &cases {
            let nurse = json!({"at": [8, 2], "inventory": ["potion of acid"]});
            ward(rules, json!({"inventory": gear}), nurse).always(5, |scene| {
                while scene.foe().pos.x > 3 {
                    scene.waits(1);
                }
                assert_eq!(scene.level.carried.is_empty(), *throws, "{rules} {gear}");
            });
        }
    }
}

#[test]
fn nur_21_in_3_7_only_a_wielded_weapon_stops_the_healing() {
    let cases = [
        (V367, "apple (wielded)", Intent::Harm),
        (V37, "apple (wielded)", Intent::Heal),
        (V37, "dagger (wielded)", Intent::Harm),
        (V37, "pick-axe (wielded)", Intent::Harm),
        (V37, "unicorn horn (wielded)", Intent::Harm),
        (V37, "tin opener (wielded)", Intent::Heal),
        (WIKI, "tin opener (wielded)", Intent::Harm),
        (V37, ARMOR[0], Intent::Harm),
    ];
    for (rules, gear, intent) in cases {
        assert_intent(&visit(rules, json!({"inventory": [gear]})), intent);
    }
}
