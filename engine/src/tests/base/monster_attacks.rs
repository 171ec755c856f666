//! Monsters' blows and their special effects.

use quaff_protocol::{Condition, MonsterCondition, Notice};

use super::*;

fn first_blow(scene: &mut Scene) -> Option<i32> {
    scene.times(2, WAIT).blows()[0]
}

/// A monster that never misses.
fn assault(hero: Value, kind: &str) -> Stage {
    duel(hero, json!({ "kind": kind, "level": 40 }))
}

fn started(scene: &Scene, condition: Condition) -> bool {
    scene.happened(|kind| *kind == EventKind::ConditionStarted { condition })
}

#[test]
fn cmb_10_a_monster_hits_if_ten_plus_its_level_and_the_armor_class_beats_a_d20() {
    let hits = |hero, monster| duel(hero, monster).tally(RUNS, |scene| first_blow(scene).is_some());
    let mailed = || json!({ "inventory": ["+1 plate mail (worn)"] });
    hits(mailed(), json!({ "kind": "jackal" })).assert_chance(true, 11.0 / 20.0);
    hits(mailed(), json!({ "kind": "wolf", "level": 5 })).assert_chance(true, 16.0 / 20.0);
    hits(mailed(), json!({ "kind": "jackal", "conditions": ["blind"] }))
        .assert_chance(true, 9.0 / 20.0);
    let armed = json!({ "kind": "woodland_elf", "level": 0, "inventory": ["+1 dagger (wielded)"] });
    hits(mailed(), armed).assert_chance(true, 14.0 / 20.0);
    // AC -5 counts as -3 on average.
    let warded = json!({ "inventory": ["+8 plate mail (worn)"] });
    hits(warded, json!({ "kind": "jackal" })).assert_chance(true, 6.0 / 20.0);
}

#[test]
fn cmb_10_a_helpless_hero_is_easier_to_hit_by_four() {
    let hero = json!({ "inventory": ["+1 plate mail (worn)"], "conditions": { "paralyzed": 2 } });
    let hits =
        duel(hero, json!({ "kind": "jackal" })).tally(RUNS, |scene| scene.blows()[0].is_some());
    hits.assert_chance(true, 15.0 / 20.0);
}

#[test]
fn cmb_10_the_third_attack_rolls_a_d22() {
    let stage = duel(json!({}), json!({ "kind": "tiger", "level": 0 }));
    stage
        .tally(RUNS, |scene| scene.times(2, WAIT).blows()[2].is_some())
        .assert_chance(true, 19.0 / 22.0);
}

#[test]
fn cmb_10_a_hug_follows_two_hits_and_holds_the_hero() {
    let stage = duel(
        json!({ "inventory": ["plate mail (worn)"] }),
        json!({ "kind": "owlbear", "level": 0 }),
    );
    let hugs = stage.tally(500, |scene| {
        let blows = scene.times(2, WAIT).blows();
        let both = blows[0].is_some() && blows[1].is_some();
        assert_eq!((blows.len() == 3, scene.hero.is(Condition::Held)), (both, both));
        both
    });
    assert_eq!(hugs.results(), [false, true]);
}

#[test]
fn cmb_11_a_blow_deals_its_dice_and_those_of_the_weapon() {
    tally_some(&assault(json!({}), "wolf"), RUNS, first_blow).assert_dice(2, 4, 0);
    let elf = json!({ "kind": "woodland_elf", "inventory": ["+2 dagger (wielded)"] });
    tally_some(&duel(json!({}), elf), RUNS, first_blow).assert_dice(3, 4, 2);
}

#[test]
fn cmb_11_negative_armor_class_and_half_physical_damage_soften_a_blow() {
    let damages = |hero| tally_some(&assault(hero, "wolf"), 500, first_blow).results();
    assert_eq!(damages(json!({ "inventory": ["+4 plate mail (worn)"] })), [1, 2, 3, 4, 5, 6, 7]);
    assert_eq!(damages(json!({ "inventory": ["+5 plate mail (worn)"] }))[0], 1);
    assert_eq!(damages(json!({ "traits": ["half_physical_damage"] })), [1, 2, 3, 4]);
}

#[test]
fn cmb_13_magic_cancellation_negates_three_tenths_of_special_effects_for_each_point() {
    let outfits: [(&[&str], _); 4] = [
        (&[], 0.0),
        (&["dwarvish cloak (worn)", "leather armor (worn)"], 0.3),
        (&["dwarvish cloak (worn)", "ring of protection (worn)"], 0.6),
        (&["cloak of protection (worn)", "ring of protection (worn)"], 0.9),
    ];
    for (inventory, chance) in outfits {
        let stage = assault(json!({ "inventory": inventory }), "grid_bug");
        stage.tally(1000, first_blow).assert_chance(Some(0), chance);
    }
}

#[test]
fn tab_08_one_poisoned_bite_in_eight_takes_effect() {
    let snake = json!({ "kind": "snake", "level": 40, "conditions": ["slowed"] });
    let poisoned = tally_some(&duel(json!({}), snake), RUNS, |scene| {
        let bitten = !scene.times(2, WAIT).blows().is_empty();
        bitten
            .then(|| scene.happened(|kind| *kind == EventKind::Notice { notice: Notice::Poisoned }))
    });
    poisoned.assert_chance(true, 1.0 / 8.0);
}

#[test]
fn cmb_16_poison_kills_weakens_or_wounds_unless_resisted() {
    let effect = |scene: &mut Scene| {
        scene.poison(30, None);
        match (scene.hero.own_hp.now, scene.hero.base.str) {
            (0, _) => "dead",
            (1000, 6..=8) => "weaker",
            (985..=994, 10) => "wounded",
            (1000, 10) => "unharmed",
            other => panic!("{other:?}"),
        }
    };
    let effects = alone(json!({})).tally(RUNS, effect);
    effects.assert_chance("dead", 1.0 / 30.0);
    effects.assert_chance("weaker", 5.0 / 30.0);
    effects.assert_chance("wounded", 24.0 / 30.0);
    assert_eq!(alone(json!({ "role": "healer" })).tally(100, effect).results(), ["unharmed"]);
}

#[test]
fn tab_08_a_homunculus_puts_the_hero_to_sleep_with_one_bite_in_five() {
    let sleeps = |hero| {
        assault(hero, "homunculus")
            .tally(1500, |scene| started(scene.times(2, WAIT), Condition::Asleep))
    };
    sleeps(json!({})).assert_chance(true, 0.2);
    sleeps(json!({ "traits": ["sleep_resistance"] })).assert_chance(true, 0.0);
}

#[test]
fn tab_08_a_cube_paralyzes_with_one_touch_in_three() {
    let frozen = |hero| {
        tally_some(&assault(hero, "gelatinous_cube"), RUNS, |scene| {
            let touched = !scene.times(2, WAIT).blows().is_empty();
            touched.then(|| started(scene, Condition::Paralyzed))
        })
    };
    frozen(json!({})).assert_chance(true, 1.0 / 3.0);
    frozen(json!({ "traits": ["free_action"] })).assert_chance(true, 0.0);
}

#[test]
fn tab_08_a_wraith_drains_a_level_with_one_touch_in_three_and_at_level_one_that_kills() {
    let drained = assault(json!({ "level": 5 }), "wraith")
        .tally(1500, |scene| scene.times(2, WAIT).hero.level);
    drained.assert_chance(4, 1.0 / 3.0);
    let killed = assault(json!({}), "wraith")
        .tally(1500, |scene| scene.times(2, WAIT).died_of() == Some(Harm::LevelDrain));
    killed.assert_chance(true, 1.0 / 3.0);
}

#[test]
fn tab_08_a_lichen_holds_the_hero_until_it_dies() {
    let hero = json!({ "inventory": ["+30 dagger (wielded)"], "nutrition": 1000 });
    let mut scene = duel(hero, json!({ "kind": "lichen", "level": 40, "max_hp": 1 })).scene(0);
    assert!(scene.act(Action::Wait { count: Some(500) }).hero.is(Condition::Held));
    assert!(!scene.act(STRIKE).hero.is(Condition::Held));
}

#[test]
fn tab_08_a_nymph_takes_an_item_and_flees_with_it() {
    let mut scene = assault(json!({ "inventory": ["plate mail (worn)"] }), "wood_nymph").scene(0);
    let view = scene.times(2, WAIT).observation();
    assert_eq!((view.inventory.len(), view.hero.ac), (0, 10));
    assert_eq!(scene.level.belongings(0).count(), 1);
    assert!(scene.foe().is(MonsterCondition::Fleeing));
}

#[test]
fn tab_08_the_gold_that_a_leprechaun_takes_is_in_its_pack() {
    let mut scene = assault(json!({ "inventory": ["500 gold"] }), "leprechaun").scene(0);
    let left = scene.times(2, WAIT).hero.gold;
    let taken: u32 = scene.level.belongings(0).map(|(_, gold)| gold.count).sum();
    assert!(taken > 0 && left + taken == 500);
}

#[test]
fn tab_08_a_yellow_light_dies_and_blinds_for_its_dice() {
    let blind_for = assault(json!({}), "yellow_light").tally(1500, |scene| {
        assert!(scene.times(2, WAIT).level.monsters.is_empty());
        scene.hero.timer(Condition::Blind) as i32 + 1
    });
    blind_for.assert_dice(10, 20, 0);
}

#[test]
fn sta_06_a_second_dose_of_illness_cuts_the_time_to_a_third() {
    // 20..29 turns, then a third of that plus 1, of which 1 has passed.
    let left = assault(json!({}), "pestilence")
        .tally(300, |scene| scene.times(2, WAIT).hero.timer(Condition::Sick));
    assert_eq!(left.results(), [6, 7, 8, 9]);
}

#[test]
fn sta_11_a_form_beaten_to_zero_gives_way_to_the_own_body() {
    let mut scene = assault(json!({ "form": "jackal", "max_hp": 1 }), "wolf").scene(0);
    let hero = scene.times(2, WAIT).observation().hero;
    assert_eq!((hero.form, hero.hp), (None, 10));
}

#[test]
fn a_hug_that_throws_the_hero_out_of_reach_does_not_hold() {
    let hero = json!({ "form": "xorn", "max_hp": 12, "level": 30, "at": [1, 0] });
    let rest =
        json!({ "hero": hero, "monsters": [{ "kind": "owlbear", "level": 40, "at": [0, 0] }] });
    let held = stage(".||.", rest).tally(200, |scene| {
        scene.times(2, WAIT);
        (scene.hero.pos.x, scene.hero.is(Condition::Held))
    });
    assert_eq!(held.results(), [(1, true), (3, false)]);
}
