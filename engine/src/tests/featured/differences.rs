//! The rows of DIF in which every ruleset sides with the game. The rows in which the rulesets
//! differ are tested beside their rules.

use quaff_protocol::{Dir, MonsterCondition};

use super::*;

fn under_each_ruleset(setup: Value) -> [Stage; 3] {
    RULESETS.map(|rules| hall(with(setup.clone(), json!({"rules": rules}))))
}

fn ambush(hero: Value) -> [Stage; 3] {
    let inventory = ["unidentified potion of paralysis"];
    let troll = json!({"kind": "troll", "at": [8, 2], "inventory": inventory});
    under_each_ruleset(json!({"hero": with(json!({"max_hp": 500}), hero), "monsters": [troll]}))
}

#[test]
fn dif_10_the_dice_of_extra_healing_are_hp_and_the_maximum_gains_only_five_or_two() {
    for (beatitude, gain) in [("blessed", 5), ("uncursed", 2)] {
        let hero =
            json!({"inventory": [format!("{beatitude} potion of extra healing")], "max_hp": 50});
        for stage in under_each_ruleset(json!({"hero": hero})) {
            stage.always(10, |scene| assert_eq!(scene.quaffs().hero.hp(), Pool::full(50 + gain)));
        }
    }
}

#[test]
fn dif_11_cursed_extra_healing_gives_a_monster_two_max_hp_and_the_hero_none() {
    let patient = json!({"hp": 8, "max_hp": 9, "inventory": ["cursed potion of extra healing"]});
    let troll = with(patient.clone(), json!({"kind": "troll", "at": [6, 2]}));
    for stage in under_each_ruleset(json!({"hero": patient, "monsters": [troll]})) {
        stage.always(10, |scene| {
            scene.quaffs().waits(1);
            assert_eq!((scene.hero.hp(), scene.foe().hp), (Pool::full(9), Pool::full(11)));
        });
    }
}

#[test]
fn dif_12_full_healing_raises_any_maximum_from_which_fewer_than_400_hp_are_missing() {
    for (hp, after) in [(601, Pool::full(1004)), (600, Pool::full(1000)), (599, pool(999, 1000))] {
        let hero = json!({"hp": hp, "max_hp": 1000, "inventory": ["potion of full healing"]});
        for stage in under_each_ruleset(json!({"hero": hero})) {
            assert_eq!(stage.scene(0).quaffs().hero.hp(), after);
        }
    }
}

#[test]
fn dif_16_trying_to_land_in_a_ring_wipes_the_timer() {
    let hero = json!({
        "inventory": ["ring of levitation (worn)"],
        "conditions": {"levitating": 200}, "levitation_control": true,
    });
    for stage in under_each_ruleset(json!({"hero": hero})) {
        let mut scene = stage.scene(0);
        assert!(scene.act(Action::Descend).hero.aloft);
        assert!(!scene.act(Action::TakeOff { item: slot('a') }).hero.aloft);
    }
}

#[test]
fn dif_18_a_monsters_potion_does_d2_damage_besides_its_vapors() {
    for stage in ambush(json!({})) {
        let damage = stage.tally(100, |scene| {
            assert!(scene.waits(2).noticed(Notice::SomethingHolds));
            scene.damage_from(Harm::Bottle).unwrap()
        });
        damage.assert_uniform(1, 2);
    }
}

#[test]
fn dif_19_vapors_identify_paralysis_to_a_hero_with_free_action() {
    for stage in ambush(json!({"traits": ["free_action"]})) {
        let mut scene = stage.scene(0);
        assert!(scene.waits(2).noticed(Notice::Stiffened));
        assert!(scene.knows(ItemKind::PotionOfParalysis));
    }
}

#[test]
fn dif_20_a_blow_frees_a_paralyzed_monster_one_time_in_ten() {
    let troll = json!({"kind": "troll", "at": [3, 2], "hp": 99, "conditions": {"immobile": 25}});
    for stage in under_each_ruleset(json!({"monsters": [troll]})) {
        let frozen = stage.tally(800, |scene| {
            scene.act(Action::Attack { dir: Dir::E }).foe().is(MonsterCondition::Immobile)
        });
        frozen.assert_chance(false, 0.1);
    }
}
