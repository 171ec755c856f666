//! Traps, water and lava.

use quaff_catalog::ItemKind;
use quaff_protocol::Condition;

use super::*;

/// The trap lies to the east of the hero.
fn trap(kind: &str, known: bool, hero: Value) -> Stage {
    stage(ROOM, json!({ "hero": hero, "traps": [{ "kind": kind, "at": [4, 2], "known": known }] }))
}

fn tries_to_get_free(scene: &mut Scene, dir: Dir) -> i32 {
    (1..).find(|_| scene.act(Action::Move { dir }).hero.entrapment.is_none()).unwrap()
}

#[test]
fn trp_01_a_known_trap_is_avoided_one_time_in_five_and_any_by_levitation() {
    let avoided = |stage: Stage| stage.tally(1500, |scene| scene.act(EAST).hp_lost() == 0);
    avoided(trap("pit", true, json!({}))).assert_chance(true, 0.2);
    avoided(trap("pit", false, json!({}))).assert_chance(true, 0.0);
    avoided(trap("bear_trap", false, json!({ "conditions": ["levitating"] })))
        .assert_chance(true, 1.0);
}

#[test]
fn trp_02_a_pit_deals_d6_narrows_sight_and_takes_2_to_7_tries() {
    let pit = trap("pit", false, json!({}));
    pit.tally(1000, |scene| scene.act(EAST).hp_lost()).assert_uniform(1, 6);
    let tries = pit.tally(1000, |scene| {
        assert_eq!(scene.act(EAST).observation().visible.count(), 9);
        let tries = tries_to_get_free(scene, Dir::E);
        assert!(scene.observation().visible.count() > 9);
        tries
    });
    tries.assert_uniform(2, 7);
}

#[test]
fn trp_02_spikes_deal_d10_and_their_poison_kills_one_time_in_48() {
    trap("spiked_pit", false, json!({ "role": "healer" }))
        .tally(1000, |scene| scene.act(EAST).hp_lost())
        .assert_uniform(1, 10);
    let deaths =
        trap("spiked_pit", false, json!({})).tally(RUNS, |scene| scene.act(EAST).is_over());
    deaths.assert_chance(true, 1.0 / 48.0);
}

#[test]
fn trp_03_a_trap_door_drops_the_hero_a_level_or_now_and_then_more() {
    let depths = trap("trap_door", false, json!({}))
        .tally(1000, |scene| scene.act(EAST).observation().depth);
    depths.assert_chance(2, 0.75);
    depths.assert_chance(3, 0.25 * 0.75);
}

#[test]
fn trp_04_a_bear_trap_deals_2d4_wounds_a_leg_and_holds_for_4_to_7_pulls() {
    let jaws = trap("bear_trap", false, json!({}));
    jaws.tally(1000, |scene| scene.act(EAST).hp_lost()).assert_dice(2, 4, 0);
    jaws.tally(1000, |scene| scene.act(EAST).hero.timer(Condition::WoundedLegs) as i32 + 1)
        .assert_uniform(10, 19);
    jaws.tally(1000, |scene| tries_to_get_free(scene.act(EAST), Dir::Ne)).assert_uniform(4, 7);
    let pulled = jaws.tally(RUNS, |scene| {
        let caught = scene.act(EAST).hero.entrapment;
        scene.act(EAST).hero.entrapment != caught
    });
    pulled.assert_chance(true, 0.2);
}

#[test]
fn trp_05_water_wets_the_pack_and_the_hero_crawls_out() {
    let inventory = ["potion of speed", "diluted potion of speed", "potion of acid"];
    let banks = stage("@}.", json!({ "hero": { "inventory": inventory } })).tally(1000, |scene| {
        let pack = scene.act(EAST).hero.pack.iter().map(|(_, item)| (item.kind, item.diluted));
        assert!(pack.eq([(ItemKind::PotionOfSpeed, true), (ItemKind::PotionOfWater, false)]));
        scene.hero.pos.x
    });
    assert_eq!(banks.results(), [0, 2]);
    banks.assert_chance(0, 0.5);
}

#[test]
fn trp_05_the_hero_drowns_far_from_land_or_while_paralyzed() {
    let fate = |map, conditions| {
        stage(map, json!({ "hero": { "at": [1, 0], "conditions": conditions } })).scene(0).died_of()
    };
    assert_eq!(fate("}}}.", json!([])), Some(Harm::Drowning));
    assert_eq!(fate("}}.", json!(["paralyzed"])), Some(Harm::Drowning));
    assert_eq!(fate("}}.", json!(["asleep"])), None);
}

#[test]
fn trp_06_lava_kills_at_once_or_with_fire_resistance_slowly() {
    assert_eq!(stage("@L", json!({})).scene(0).act(EAST).died_of(), Some(Harm::Lava));
    let hero = json!({ "traits": ["fire_resistance"], "inventory": ["apple"] });
    let lasted = stage("@L", json!({ "hero": hero })).tally(500, |scene| {
        assert!(scene.act(EAST).observation().inventory.is_empty());
        assert_eq!(scene.act(Action::Wait { count: Some(50) }).died_of(), Some(Harm::Lava));
        scene.turn as i32 - 1
    });
    lasted.assert_uniform(12, 15);
}

#[test]
fn a_monster_that_falls_through_a_trap_door_is_met_on_the_level_below() {
    let wolf = json!({ "kind": "wolf", "at": [4, 0], "inventory": ["scalpel"] });
    let rest = json!({ "monsters": [wolf], "traps": [{ "kind": "trap_door", "at": [3, 0] }] });
    let mut scene = stage("@>...", rest).scene(0);
    assert!(scene.act(EAST).act(WAIT).level.monsters.is_empty());
    assert_eq!(scene.observation().traps.len(), 1);
    let below = &scene.act(Action::Descend).level;
    assert!(below.carried.iter().any(|(_, item)| item.kind == ItemKind::Scalpel));
}

#[test]
fn a_hero_who_returns_to_a_level_without_land_is_over_its_water() {
    let hero = json!({ "at": [0, 0], "conditions": ["levitating"] });
    let mut scene = stage("}", json!({ "hero": hero })).scene(0);
    scene.change_level(crate::level_id::LevelId::main(2), |level| level.ground.stairs_up());
    scene.publish();
    assert_eq!(scene.act(Action::Ascend).hero.pos, Pos::new(0, 0));
}
