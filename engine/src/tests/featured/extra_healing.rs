//! The potion of extra healing.

use quaff_catalog::Attribute::{Con, Str};
use quaff_catalog::ItemKind::PotionOfExtraHealing;
use quaff_protocol::{Attitude, Dir, MonsterCondition};

use super::*;

const UNKNOWN: &str = "unidentified potion of extra healing";
const HALE: &str = "The troll looks sound and hale again.";

fn potion(beatitude: &str) -> String {
    format!("{beatitude} potion of extra healing")
}

fn patient(rules: &str, beatitude: &str, hero: Value) -> Stage {
    hall(json!({"rules": rules, "hero": with(json!({"inventory": [potion(beatitude)]}), hero)}))
}

/// A troll three squares away that carries the potion.
fn troll_with(item: &str, hero: Value, troll: Value) -> Stage {
    let base = json!({"kind": "troll", "at": [5, 2], "inventory": [item]});
    hall(json!({"hero": hero, "monsters": [with(base, troll)]}))
}

/// Breaks the first item at the hero's feet, and tallies the runs in which it did break.
fn after_vapors<T: Ord>(stage: &Stage, runs: u64, look: impl Fn(&Scene) -> T) -> Tally<T> {
    let broke = |event| matches!(event, EventKind::PotionBroke { .. });
    stage.sample(runs, |scene| scene.throws(Aim::Down).saw(broke).then(|| look(scene)))
}

#[test]
fn xh_01_it_costs_100_and_is_47_in_1000_potions() {
    assert_is_a_shuffled_potion(PotionOfExtraHealing, 100, 47);
}

#[test]
fn xh_02_healers_start_with_four_and_tourists_with_two_and_one_in_eight_is_blessed() {
    for (role, count) in [("healer", 4), ("tourist", 2)] {
        let stage = hall(json!({"hero": {"role": role, "inventory": null}}));
        let blessed = stage.tally(3000, |scene| {
            assert!(scene.knows(PotionOfExtraHealing));
            let items = scene.hero.pack.iter().map(|(_, item)| item);
            let potions = items.filter(|item| item.kind == PotionOfExtraHealing);
            assert_eq!(potions.clone().map(|item| item.count).sum::<u32>(), count);
            assert!(!potions.clone().any(|item| item.is_cursed()));
            potions.filter(|item| item.is_blessed()).map(|item| item.count).sum::<u32>()
        });
        let (count, plain) = (count as i32, 7.0_f64 / 8.0);
        blessed.assert_chance(0, plain.powi(count));
        blessed.assert_chance(1, f64::from(count) / 8.0 * plain.powi(count - 1));
    }
}

#[test]
fn xh_03_it_is_a_smaller_share_of_the_defensive_items_of_harder_monsters() {
    let by_difficulty = [("gnome", 8.0), ("hill_orc", 9.0), ("ogre", 10.0), ("troll", 11.0)];
    for (kind, slots) in by_difficulty {
        assert_stocked(kind, 49, PotionOfExtraHealing, 49.0 / 50.0 / slots);
    }
    assert_stocked("gnome", 10, PotionOfExtraHealing, 10.0 / 50.0 / 8.0);
}

#[test]
fn xh_03_a_monster_needs_a_mind_to_be_stocked_but_no_hands() {
    assert_stocked("floating_eye", 49, PotionOfExtraHealing, 49.0 / 50.0 / 8.0);
    for kind in ["jackal", "ghoul", "ghost"] {
        assert_stocked(kind, 49, PotionOfExtraHealing, 0.0);
    }
}

#[test]
fn xh_04_half_of_all_shopkeepers_carry_one() {
    assert_stocked("shopkeeper", 0, PotionOfExtraHealing, 0.5);
}

#[test]
fn xh_04_a_shopkeeper_has_a_key_and_one_of_four_kits() {
    use ItemKind::*;
    // At level 0 nothing else is rolled.
    let keeper = json!({"kind": "shopkeeper", "level": 0, "random_gear": true});
    let kit = [Key, WandOfStriking, PotionOfHealing, PotionOfExtraHealing, WandOfMagicMissile];
    let sizes = hall(json!({"monsters": [keeper]})).tally(400, |scene| {
        let carried = Vec::from_iter(scene.level.belongings(0).map(|(_, item)| item.kind));
        assert!(kit.starts_with(&carried));
        carried.len() as i32
    });
    sizes.assert_uniform(2, 5);
}

#[test]
fn xh_05_it_heals_eight_six_or_four_d8() {
    for rules in [WIKI, V367] {
        for (beatitude, dice) in BEATITUDES.into_iter().zip([8, 6, 4]) {
            let stage = patient(rules, beatitude, json!({"hp": 1, "max_hp": 100}));
            stage.tally(1500, |scene| scene.quaffs().hero.hp().now).assert_dice(dice, 8, 1);
        }
    }
}

#[test]
fn xh_05_a_quaff_takes_one_turn_and_one_potion_and_dilution_changes_nothing() {
    let stage = patient(WIKI, "3 diluted", json!({"hp": 1, "max_hp": 100}));
    let healed = stage.tally(1500, |scene| {
        assert!(scene.quaffs().said("You feel much better."));
        assert_eq!((scene.turn, scene.observation().inventory[0].count), (2, 2));
        scene.observation().hero.hp
    });
    healed.assert_dice(6, 8, 1);
}

#[test]
fn xh_06_overflow_raises_the_maximum_by_five_two_or_nothing_without_a_cap() {
    for (beatitude, gain) in BEATITUDES.into_iter().zip([5, 2, 0]) {
        for max in [10, 100_000] {
            patient(WIKI, beatitude, json!({"hp": max - 3, "max_hp": max}))
                .always(50, |scene| assert_eq!(scene.quaffs().hero.hp(), Pool::full(max + gain)));
        }
    }
}

#[test]
fn xh_06_the_event_tells_how_much_hp_and_the_maximum_rose() {
    patient(WIKI, "blessed", json!({"hp": 17, "max_hp": 20})).always(20, |scene| {
        assert!(scene.quaffs().saw(|event| {
            matches!(event, EventKind::Healed { amount: Some(8), max_hp_gain: Some(5), .. })
        }));
    });
}

#[test]
fn xh_06_landing_exactly_on_the_maximum_gains_nothing() {
    patient(WIKI, "uncursed", json!({"hp": 1, "max_hp": 100})).always(50, |scene| {
        let start = (**scene).clone();
        let reached = scene.quaffs().hero.hp().now;
        for (max, after) in [(reached, reached), (reached - 1, reached + 1)] {
            **scene = start.clone();
            scene.hero.own_hp.max = max;
            assert_eq!(scene.quaffs().hero.hp(), Pool::full(after));
        }
    });
}

#[test]
fn xh_06_a_polymorphed_hero_heals_only_the_form() {
    patient(WIKI, "blessed", json!({"form": "troll", "hp": 20, "max_hp": 22})).always(
        50,
        |scene| {
            scene.hero.own_hp = pool(3, 12);
            scene.quaffs();
            assert_eq!((scene.hero.hp(), scene.hero.own_hp), (Pool::full(27), pool(3, 12)));
        },
    );
}

#[test]
fn xh_07_the_cures_come_in_order_and_a_cursed_one_leaves_sickness() {
    use Condition::*;
    let all = [Blind, Deaf, Vomiting, FoodPoisoned, Sick, Hallucinating];
    let ills = json!({"conditions": ([&all[..], &[Confused, Stunned]].concat())});
    let cures = [&all[..], &all, &[Blind, Deaf, Hallucinating]];
    for (beatitude, cured) in BEATITUDES.into_iter().zip(cures) {
        patient(WIKI, beatitude, ills.clone()).always(20, |scene| {
            let mut events = scene.quaffs().observation().events.iter();
            assert!(events.any(|event| event.to_string() == "You feel much better."));
            let ended = events.filter_map(|event| match event.kind {
                EventKind::ConditionEnded { condition, .. } => Some(condition),
                _ => None,
            });
            assert_eq!(Vec::from_iter(ended), cured);
            assert!(all.iter().all(|ill| scene.hero.is(*ill) != cured.contains(ill)));
            assert!(scene.hero.is(Confused) && scene.hero.is(Stunned));
        });
    }
}

#[test]
fn xh_07_an_eyeless_form_stays_blind() {
    patient(WIKI, "blessed", json!({"form": "acid_blob"}))
        .always(5, |scene| assert!(scene.quaffs().observation().hero.is(Condition::Blind)));
}

#[test]
fn xh_08_it_exercises_constitution_and_strength() {
    let stage = patient(WIKI, "cursed", json!({"attributes": {"con": 6, "str": 12}}));
    for (attribute, chance) in [(Con, 12.0 / 19.0), (Str, 6.0 / 19.0)] {
        stage.tally(1500, |scene| scene.quaffs().hero.exercise[attribute]).assert_chance(1, chance);
    }
}

#[test]
fn xh_08_a_quaff_identifies_it_if_the_bottle_has_been_seen() {
    for (conditions, identified) in [(json!([]), true), (json!(["blind"]), false)] {
        let stage = hall(json!({"hero": {"inventory": [UNKNOWN], "conditions": conditions}}));
        stage.always(10, |scene| {
            assert!(!scene.knows(PotionOfExtraHealing));
            assert_eq!(scene.quaffs().knows(PotionOfExtraHealing), identified);
        });
    }
}

#[test]
fn xh_09_a_monster_heals_by_the_same_dice_even_in_3_7() {
    for rules in [WIKI, V37] {
        for (beatitude, dice) in BEATITUDES.into_iter().zip([8, 6, 4]) {
            let troll = json!({
                "kind": "troll", "at": [5, 2], "hp": 1, "max_hp": 100,
                "inventory": [potion(beatitude)],
            });
            let stage = hall(json!({"rules": rules, "monsters": [troll]}));
            stage.tally(1000, |scene| scene.waits(2).foe().hp.now).assert_dice(dice, 8, 1);
        }
    }
}

#[test]
fn xh_09_a_monster_gains_two_max_hp_even_from_a_cursed_one_and_sees_again() {
    for (beatitude, gain) in BEATITUDES.into_iter().zip([5, 2, 2]) {
        let blind = json!({"max_hp": 40, "conditions": ["blind"]});
        troll_with(&potion(beatitude), json!({}), blind).always(30, |scene| {
            assert_eq!(scene.waits(2).foe().hp, Pool::full(40 + gain));
            assert!(!scene.foe().is(MonsterCondition::Blind));
        });
    }
}

#[test]
fn xh_09_only_a_hero_who_watches_a_monster_drink_learns_the_potion() {
    for (conditions, watched) in [(json!([]), true), (json!(["blind"]), false)] {
        let hero = json!({"conditions": conditions});
        troll_with(UNKNOWN, hero, json!({"hp": 5, "max_hp": 90})).always(20, |scene| {
            assert_eq!(scene.waits(2).said("The troll looks much better."), watched);
            assert_eq!(scene.knows(PotionOfExtraHealing), watched);
            assert_eq!(scene.observation().events.is_empty(), !watched);
            assert!(scene.level.carried.is_empty());
            assert_eq!(scene.foe().pos, [5, 2].into(), "drinking took its action");
        });
    }
}

#[test]
fn xh_09_a_monster_drinks_when_badly_hurt_and_near_the_hero() {
    // The hero's level, then the troll's HP, max HP and distance.
    let cases = [
        (1, 9, 10, 3, true),
        (1, 9, 9, 3, false),
        (1, 10, 11, 3, false),
        (9, 19, 100, 3, true),
        (9, 20, 100, 3, false),
        (10, 24, 100, 3, true),
        (13, 25, 100, 3, false),
        (14, 33, 100, 3, true),
        (14, 34, 100, 3, false),
        (1, 1, 100, 5, true),
        (1, 1, 100, 6, false),
    ];
    for case @ (level, hp, max_hp, distance, drinks) in cases {
        let troll = json!({"hp": hp, "max_hp": max_hp, "at": [2 + distance, 2]});
        troll_with(UNKNOWN, json!({"level": level}), troll).always(5, |scene| {
            assert_eq!(scene.waits(2).level.carried.is_empty(), drinks, "{case:?}");
        });
    }
}

#[test]
fn xh_09_pestilence_never_drinks_it() {
    let rider = json!({"kind": "pestilence", "hp": 1, "max_hp": 80, "conditions": ["blind"]});
    troll_with(UNKNOWN, json!({}), rider)
        .always(20, |scene| assert_eq!(scene.waits(3).level.carried.len(), 1));
}

#[test]
fn xh_10_a_struck_monster_is_healed_to_full_and_neither_angered_nor_enlarged() {
    // No resistance roll stands in the way, even at MR 50.
    let giant = json!({"kind": "lord_surtur", "hp": 1, "max_hp": 300, "attitude": "peaceful"});
    let results = target_practice(UNKNOWN, json!({}), 3, giant).after_hits(200, |scene| {
        assert_eq!((scene.foe().hp, scene.foe().attitude), (Pool::full(300), Attitude::Peaceful));
        scene.knows(PotionOfExtraHealing)
    });
    assert_eq!(results.results(), [false]);
}

#[test]
fn xh_10_the_message_needs_a_wound_and_a_witness() {
    let blind = json!({"conditions": ["blind"]});
    for (hero, hp, chance) in [(json!({}), 5, 1.0), (json!({}), 50, 0.8), (blind, 5, 0.0)] {
        target_practice(UNKNOWN, hero, 3, json!({"hp": hp, "max_hp": 50}))
            .after_hits(1500, |scene| scene.said(HALE))
            .assert_chance(true, chance);
    }
}

#[test]
fn xh_10_only_a_cursed_one_leaves_a_struck_monster_blind() {
    for (beatitude, blind) in BEATITUDES.into_iter().zip([false, false, true]) {
        let stage =
            target_practice(&potion(beatitude), json!({}), 3, json!({"conditions": ["blind"]}));
        let results = stage.after_hits(30, |scene| scene.foe().is(MonsterCondition::Blind));
        assert_eq!(results.results(), [blind]);
    }
}

#[test]
fn xh_10_swinging_it_heals_and_angers() {
    let troll = json!({"hp": 5, "max_hp": 50, "attitude": "peaceful"});
    let stage =
        target_practice("potion of extra healing (wielded)", json!({"level": 10}), 1, troll);
    stage.always(50, |scene| {
        assert!(scene.act(Action::Attack { dir: Dir::E }).said(HALE));
        assert_eq!((scene.foe().hp.now, scene.foe().attitude), (49, Attitude::Hostile));
    });
}

#[test]
fn xh_11_pestilence_looks_ill_and_is_angered_but_resists_from_level_six() {
    for grade in ["healing", "extra healing", "full healing"] {
        let rider = json!({
            "kind": "pestilence", "level": 6, "hp": 60, "max_hp": 80, "attitude": "peaceful",
        });
        let stage = target_practice(&format!("potion of {grade}"), json!({}), 3, rider);
        let hp = stage.after_hits(600, |scene| {
            assert!(scene.said("Pestilence looks ill."));
            assert_eq!((scene.foe().hp.max, scene.foe().attitude), (80, Attitude::Hostile));
            scene.foe().hp.now
        });
        assert_eq!(hp.results(), [59, 60]);
    }
}

#[test]
fn xh_11_each_halving_of_a_weak_pestilence_has_its_own_roll() {
    let rider = json!({"kind": "pestilence", "level": 1, "hp": 21, "max_hp": 80});
    let halved = target_practice(UNKNOWN, json!({}), 3, rider)
        .after_hits(10_000, |scene| (scene.foe().hp.now == 10, scene.foe().hp.max == 40));
    let works = 5.0 / 105.0;
    halved.assert_chance((true, false), works * (1.0 - works));
    halved.assert_chance((false, true), works * (1.0 - works));
    halved.assert_chance((true, true), works * works);
}

#[test]
fn xh_12_vapors_heal_two_hp_up_to_the_maximum() {
    for beatitude in BEATITUDES {
        for (before, after) in [(5, 7), (19, 20), (20, 20)] {
            let stage = patient(WIKI, beatitude, json!({"hp": before, "max_hp": 20}));
            let hp = after_vapors(&stage, 20, |scene| (scene.hero.hp().now, scene.hero.hp().max));
            assert_eq!(hp.results(), [(after, 20)]);
        }
    }
}

#[test]
fn xh_12_vapors_heal_both_the_form_and_the_body() {
    let stage = patient(WIKI, "uncursed", json!({"form": "ogre", "hp": 5, "max_hp": 20}));
    let hp = stage.tally(20, |scene| {
        scene.hero.own_hp = pool(3, 12);
        let cut = scene.throws(Aim::Up).damage_from(Harm::Bottle).unwrap();
        (scene.hero.hp().now + cut, scene.hero.own_hp.now)
    });
    assert_eq!(hp.results(), [(7, 5)]);
}

#[test]
fn xh_12_vapors_end_blindness_and_deafness_unless_cursed_and_cure_nothing_else() {
    use Condition::*;
    let ills = [Blind, Deaf, Sick, Hallucinating];
    for (beatitude, stays) in BEATITUDES.into_iter().zip([false, false, true]) {
        let stage = patient(WIKI, beatitude, json!({"conditions": ills}));
        let left = after_vapors(&stage, 20, |scene| ills.map(|ill| scene.hero.is(ill)));
        assert_eq!(left.results(), [[stays, stays, true, true]]);
    }
}

#[test]
fn xh_12_vapors_exercise_constitution_and_tell_nothing() {
    let hero = json!({"hp": 1, "attributes": {"con": 6, "str": 6}});
    let exercised = after_vapors(&patient(WIKI, "unidentified", hero), 1000, |scene| {
        assert_eq!(scene.texts().len(), 2, "only the throw and the crash: {:?}", scene.texts());
        assert!(!scene.knows(PotionOfExtraHealing));
        (scene.hero.exercise[Con], scene.hero.exercise[Str])
    });
    exercised.assert_chance((1, 0), 12.0 / 19.0);
}

#[test]
fn xh_18_in_3_7_it_heals_sixteen_and_fewer_dice() {
    for (beatitude, dice) in BEATITUDES.into_iter().zip([6, 4, 2]) {
        let stage = patient(V37, beatitude, json!({"hp": 1, "max_hp": 100}));
        stage.tally(1500, |scene| scene.quaffs().hero.hp().now - 1).assert_dice(dice, 8, 16);
    }
}

#[test]
fn xh_18_only_in_3_7_does_a_blessed_one_mend_legs() {
    for rules in [WIKI, V367, V37] {
        for beatitude in BEATITUDES {
            let mut scene =
                patient(rules, beatitude, json!({"conditions": ["wounded_legs"]})).scene(0);
            let mended = !scene.quaffs().hero.is(Condition::WoundedLegs);
            assert_eq!(mended, (rules, beatitude) == (V37, "blessed"));
        }
    }
}

#[test]
fn xh_18_a_riders_legs_are_not_mended() {
    let hero = json!({
        "inventory": ["blessed potion of extra healing"],
        "conditions": ["wounded_legs"], "steed": "pony",
    });
    let mut scene = hall(json!({"rules": V37, "hero": hero})).scene(0);
    assert!(scene.quaffs().hero.is(Condition::WoundedLegs));
}
