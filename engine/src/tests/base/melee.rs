//! The hero's blows, and the passive attacks that answer them.

use quaff_catalog::{ItemKind, Skill};
use quaff_protocol::{Attitude, Condition, MonsterCondition, Reason};

use super::*;

const SURE_AIM: &str = "+30 ring of increase accuracy (worn)";

/// The total must be above a d20.
#[track_caller]
fn assert_total(hero: Value, monster: Value, total: i32) {
    let hits = duel(hero, monster).tally(RUNS, |scene| scene.act(STRIKE).hero_hit());
    hits.assert_chance(true, f64::from(total - 1) / 20.0);
}

fn damage(strength: u8, item: &str, kind: &str) -> Tally<i32> {
    let hero = json!({ "attributes": { "str": strength }, "inventory": [item, SURE_AIM] });
    duel(hero, json!({ "kind": kind })).tally(1500, |scene| 1000 - scene.act(STRIKE).foe().hp.now)
}

#[test]
fn cmb_01_a_blow_counts_level_luck_armor_class_and_weapon() {
    let jackal = || json!({ "kind": "jackal" });
    // 1, XL 1, AC 7, 1 for being below XL 3, and 1 for bare hands.
    assert_total(json!({}), jackal(), 11);
    assert_total(json!({ "level": 5, "luck": -3 }), jackal(), 1 + 5 - 3 + 7 + 1);
    assert_total(json!({ "inventory": ["+3 dagger (wielded)"] }), jackal(), 10 + 3 + 2);
    assert_total(
        json!({}),
        json!({ "kind": "goblin", "inventory": ["+1 chain mail (worn)"] }),
        4 + 4,
    );
}

#[test]
fn cmb_02_strength_and_dexterity_help_or_hinder_a_blow() {
    for (str, dex, terms) in [(3, 3, -5), (7, 5, -3), (17, 18, 5), (25, 14, 3)] {
        let hero = json!({ "attributes": { "str": str, "dex": dex } });
        assert_total(hero, json!({ "kind": "jackal" }), 11 + terms);
    }
}

#[test]
fn cmb_03_a_weapon_picked_up_later_is_used_unskilled() {
    let hero = json!({ "inventory": ["+5 long sword (wielded)"] });
    let stage = duel(hero, json!({ "kind": "jackal" }));
    let blow = |scene: &mut Scene| {
        scene.hero.skills[Skill::LongSword] = Default::default();
        1000 - scene.act(STRIKE).foe().hp.now
    };
    stage
        .tally(RUNS, |scene| blow(scene) > 0)
        .assert_chance(true, f64::from(10 + 5 - 4 - 1) / 20.0);
    tally_some(&stage, RUNS, |scene| Some(blow(scene)).filter(|&dealt| dealt > 0)).assert_dice(
        1,
        8,
        5 - 2,
    );
}

#[test]
fn cmb_03_sixty_more_hits_and_two_slots_make_a_hero_skilled() {
    for (level, rank) in [(2, 1), (3, 2)] {
        let hero = json!({ "level": level, "inventory": ["+1 long sword (wielded)", SURE_AIM] });
        let mut scene = duel(hero, json!({ "kind": "newt" })).scene(0);
        assert_eq!(scene.times(59, STRIKE).hero.skills[Skill::LongSword].rank, 1);
        assert_eq!(scene.act(STRIKE).hero.skills[Skill::LongSword].rank, rank);
    }
}

#[test]
fn cmb_04_the_state_of_the_target_and_the_load_of_the_hero_count() {
    for (condition, term) in [("asleep", 2), ("stunned", 2), ("fleeing", 2), ("immobile", 4)] {
        assert_total(json!({}), json!({ "kind": "jackal", "conditions": [condition] }), 11 + term);
    }
    assert_total(json!({ "inventory": ["825 arrows"] }), json!({ "kind": "jackal" }), 11 - 3);
    let blessed = json!({ "inventory": ["blessed mace (wielded)"] });
    assert_total(blessed, json!({ "kind": "human_zombie" }), 3 + 8 + 2);
}

#[test]
fn cmb_05_a_weapon_deals_its_dice_for_the_size_with_enchantment_and_strength() {
    damage(10, "long sword (wielded)", "jackal").assert_dice(1, 8, 0);
    damage(10, "+2 long sword (wielded)", "rothe").assert_dice(1, 12, 2);
    damage(18, "two-handed sword (wielded)", "rothe").assert_dice(3, 6, 2);
    damage(25, "mace (wielded)", "jackal").assert_dice(1, 6, 1 + 6);
}

#[test]
fn cmb_05_hands_launchers_and_missiles_deal_d2_in_melee() {
    damage(10, "+3 ring of increase damage (worn)", "jackal").assert_dice(1, 2, 3);
    damage(10, "+5 bow (wielded)", "jackal").assert_dice(1, 2, 0);
    damage(10, "+5 dart (wielded)", "jackal").assert_dice(1, 2, 0);
}

#[test]
fn cmb_05_a_blessed_weapon_adds_d4_against_the_undead() {
    damage(10, "blessed dagger (wielded)", "human_zombie").assert_dice(2, 4, 0);
}

#[test]
fn cmb_05_a_hit_deals_at_least_one() {
    assert_eq!(damage(3, "-5 dagger (wielded)", "jackal").results(), [1]);
}

#[test]
fn cmb_17_the_slain_drop_their_items_and_leave_corpses_by_size_and_frequency() {
    for (kind, chance) in [
        ("rothe", 1.0),
        ("jackal", 0.5),
        ("newt", 1.0 / 3.0),
        ("sewer_rat", 0.25),
        ("grid_bug", 0.0),
    ] {
        let monster = json!({ "kind": kind, "max_hp": 1, "inventory": ["scalpel"] });
        let corpses = duel(json!({ "inventory": [SURE_AIM] }), monster).tally(1500, |scene| {
            let view = scene.act(EAST).observation();
            let lies = |kind| view.objects_at(Pos::new(2, 1)).any(|item| item.kind == Some(kind));
            assert!(view.monsters.is_empty() && lies(ItemKind::Scalpel));
            lies(ItemKind::Corpse)
        });
        corpses.assert_chance(true, chance);
    }
}

#[test]
fn fle_01_a_monster_left_with_less_than_half_its_hp_flees_one_time_in_25() {
    let hero = json!({ "inventory": ["-9 dagger (wielded)", SURE_AIM] });
    for (max_hp, chance) in [(9, 0.04), (8, 0.0)] {
        let stage = duel(hero.clone(), json!({ "kind": "jackal", "hp": 5, "max_hp": max_hp }));
        let flees =
            stage.tally(RUNS, |scene| scene.act(STRIKE).foe().is(MonsterCondition::Fleeing));
        flees.assert_chance(true, chance);
    }
}

#[test]
fn a_peaceful_monster_is_attacked_only_on_purpose() {
    let mut scene = duel(json!({}), json!({ "kind": "hobbit", "attitude": "peaceful" })).scene(0);
    assert_eq!(scene.refusal(EAST), Reason::Occupied);
    assert_eq!(scene.act(STRIKE).foe().attitude, Attitude::Hostile);
}

#[test]
fn tab_08_a_mold_answers_two_thirds_of_attempts_with_a_die_more_than_its_level() {
    let mold = || json!({ "kind": "brown_mold", "level": 1 });
    let stage = duel(json!({}), mold());
    stage.tally(RUNS, |scene| scene.act(STRIKE).hp_lost() > 0).assert_chance(true, 2.0 / 3.0);
    tally_some(&stage, RUNS, |scene| Some(scene.act(STRIKE).hp_lost()).filter(|&lost| lost > 0))
        .assert_dice(2, 6, 0);
    let valkyrie = duel(json!({ "role": "valkyrie" }), mold());
    assert_eq!(valkyrie.tally(100, |scene| scene.act(STRIKE).hp_lost()).results(), [0]);
}

#[test]
fn tab_08_an_acid_blob_splashes_on_half_of_the_hits() {
    let stage = duel(json!({ "inventory": [SURE_AIM] }), json!({ "kind": "acid_blob" }));
    stage.tally(RUNS, |scene| scene.act(STRIKE).hp_lost() > 0).assert_chance(true, 0.5);
}

#[test]
fn tab_08_a_floating_eye_freezes_only_a_hero_who_sees_it_and_lacks_free_action() {
    let frozen = |hero| {
        let condition = Condition::Paralyzed;
        duel(hero, json!({ "kind": "floating_eye" })).tally(600, |scene| {
            scene.act(STRIKE).happened(|kind| *kind == EventKind::ConditionStarted { condition })
        })
    };
    frozen(json!({})).assert_chance(true, 2.0 / 3.0);
    frozen(json!({ "conditions": ["hallucinating"] })).assert_chance(true, 2.0 / 3.0 / 4.0);
    frozen(json!({ "conditions": ["blind"] })).assert_chance(true, 0.0);
    frozen(json!({ "traits": ["free_action"] })).assert_chance(true, 0.0);
}

#[test]
fn lck_03_killing_a_pet_or_a_peaceful_monster_costs_luck() {
    let luck = |attitude| {
        let victim = json!({ "kind": "kitten", "attitude": attitude, "max_hp": 1 });
        duel(json!({ "inventory": [SURE_AIM] }), victim)
            .tally(500, |scene| scene.act(STRIKE).hero.luck)
    };
    luck("tame").assert_chance(-1, 1.0);
    luck("peaceful").assert_chance(-1, 0.5);
    luck("hostile").assert_chance(0, 1.0);
}
