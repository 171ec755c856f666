//! Thrown weapons and launchers, the hero's and the monsters'.

use quaff_protocol::Aim;

use super::*;

const SURE_AIM: &str = "+30 ring of increase accuracy (worn)";

fn throw(scene: &mut Scene) -> &mut Scene {
    scene.act(Action::Throw { item: slot('a'), dir: Aim::E })
}

/// The total must reach a d20.
#[track_caller]
fn assert_total(inventory: &[&str], kind: &str, distance: i32, total: i32) {
    let stage =
        duel(json!({ "inventory": inventory }), json!({ "kind": kind, "at": [1 + distance, 1] }));
    stage.tally(RUNS, |scene| throw(scene).hero_hit()).assert_chance(true, f64::from(total) / 20.0);
}

#[test]
fn cmb_07_a_throw_counts_distance_size_and_the_kind_of_weapon() {
    // At XL 1 the hero's own terms come to 0. A jackal has AC 7 and is small.
    assert_total(&["dagger"], "jackal", 1, 7 - 1 + 2 + 2 + 2);
    assert_total(&["dagger"], "jackal", 5, 7 - 1 - 2 + 2 + 2);
    assert_total(&["+1 mace"], "rothe", 3, 7 + 1 + 1 - 2);
    assert_total(&["arrow", "+2 bow (wielded)"], "jackal", 3, 7 - 1 + 2);
    assert_total(&["arrow"], "jackal", 2, 7 - 1 + 1 - 4);
}

#[test]
fn cmb_07_a_blessing_does_not_help_a_throw_to_hit() {
    assert_total(&["blessed dart"], "human_zombie", 3, 8 + 2);
}

#[test]
fn cmb_05_strength_adds_to_a_thrown_weapon_but_not_to_a_launched_one() {
    let damage = |missile, launcher| {
        let hero =
            json!({ "attributes": { "str": 18 }, "inventory": [missile, launcher, SURE_AIM] });
        let stage = duel(hero, json!({ "kind": "jackal", "at": [3, 1] }));
        stage.tally(1000, |scene| 1000 - throw(scene).foe().hp.now)
    };
    damage("+1 dagger", "bow").assert_dice(1, 4, 1 + 2);
    damage("arrow", "bow (wielded)").assert_dice(1, 6, 0);
    damage("arrow", "sling (wielded)").assert_dice(1, 2, 2);
}

#[test]
fn cmb_08_a_missile_that_hits_breaks_less_often_if_enchanted() {
    for (missile, chance) in [
        ("dart", 2.0 / 3.0),
        ("+1 dart", 0.5),
        ("+2 dart", 0.25),
        ("blessed dart", 0.5),
        ("dagger", 0.0),
    ] {
        let stage = duel(json!({ "inventory": [missile, SURE_AIM] }), json!({ "kind": "jackal" }));
        stage
            .tally(1500, |scene| throw(scene).level.objects.is_empty())
            .assert_chance(true, chance);
    }
}

#[test]
fn cmb_09_range_follows_strength_weight_and_launcher() {
    let range = |inventory: &[&str]| {
        let hero = json!({ "attributes": { "str": 16 }, "inventory": inventory });
        throw(&mut alone(hero).scene(0)).level.objects[0].0.x - 1
    };
    assert_eq!(range(&["dagger"]), 8);
    assert_eq!(range(&["battle-axe"]), 5);
    assert_eq!(range(&["plate mail"]), 1);
    assert_eq!(range(&["arrow", "bow (wielded)"]), 9);
    assert_eq!(range(&["arrow"]), 4);
}

#[test]
fn one_of_a_stack_is_thrown_and_it_stops_at_a_closed_door() {
    let mut scene = stage("@..+..", json!({ "hero": { "inventory": ["3 darts"] } })).scene(0);
    let view = throw(&mut scene).observation();
    assert_eq!((view.inventory[0].count, view.objects[0].count), (2, 1));
    assert_eq!(view.objects[0].pos(), Some(Pos::new(2, 0)));
}

#[test]
fn cmb_12_a_monster_missile_counts_armor_class_enchantment_and_distance() {
    let thrower = json!({ "kind": "woodland_elf", "at": [6, 1], "inventory": ["5 +1 darts"] });
    let stage = duel(json!({ "inventory": ["chain mail (worn)"] }), thrower);
    let blow = |scene: &mut Scene| scene.times(2, WAIT).blows()[0];
    stage
        .tally(RUNS, |scene| blow(scene).is_some())
        .assert_chance(true, f64::from(5 + 8 + 1 - 2 - 1) / 20.0);
    tally_some(&stage, RUNS, blow).assert_dice(1, 3, 1);
}
