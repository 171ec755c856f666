//! The potion of levitation.

mod aloft;
mod places;
mod sources;

use quaff_catalog::ItemKind::PotionOfLevitation;
use quaff_protocol::Condition::Levitating;
use quaff_protocol::{Dir, Failure, Reason};

use super::*;

const PECULIAR: &str = "You have a peculiar feeling for a moment, then it passes.";
const NORMAL: &str = "You have a normal feeling for a moment, then it passes.";
const BUMP: &str = "You hit your head on the ceiling.";
const RING: &str = "ring of levitation (worn)";
const EAST: Action = Action::Move { dir: Dir::E };

/// One square of each kind, to be picked by its column.
const STRIP: &str = "\
------------
|.<>.}.L.,#'
------------";
const FLOOR: i32 = 1;
const UP: i32 = 2;
const DOWN: i32 = 3;

fn potion(beatitude: &str) -> String {
    format!("unidentified {beatitude} potion of levitation")
}

/// A sturdy hero with one potion, in this column of the strip.
fn on(x: i32, beatitude: &str, hero: Value, rest: Value) -> Stage {
    let base = json!({"at": [x, 1], "max_hp": 100, "inventory": [potion(beatitude)]});
    Stage::new(STRIP, with(rest, json!({"hero": with(base, hero)})))
}

fn grounded(beatitude: &str) -> Stage {
    on(FLOOR, beatitude, json!({}), json!({}))
}

fn aloft(turns: u32) -> Value {
    json!({"conditions": {"levitating": turns}})
}

fn in_rock(rules: &str, beatitude: &str) -> Stage {
    on(0, beatitude, json!({"form": "xorn", "at": [2, 0]}), json!({"rules": rules}))
}

fn failed(scene: &Scene, reason: Failure) -> bool {
    scene.saw(|event| event == EventKind::ActionFailed { reason })
}

fn death(scene: &Scene) -> Option<Harm> {
    scene.observation().outcome.as_ref()?.harm
}

#[test]
fn lev_01_it_costs_200_and_is_42_in_1000_potions() {
    assert_is_a_shuffled_potion(PotionOfLevitation, 200, 42);
    assert_wizards_and_shops_have(PotionOfLevitation);
}

#[test]
fn lev_01_it_does_nothing_to_a_struck_monster_or_as_vapor() {
    let stage = target_practice(&potion("blessed"), json!({}), 1, json!({}));
    let effects = stage.after_hits(50, |scene| {
        (scene.hero.aloft, scene.knows(PotionOfLevitation), !scene.foe().conditions.is_empty())
    });
    assert_eq!(effects.results(), [(false, false, false)]);
}

#[test]
fn lev_01_monsters_never_use_it() {
    let troll = json!({"kind": "troll", "at": [7, 2], "hp": 1, "inventory": [potion("uncursed")]});
    hall(json!({"hero": {"max_hp": 500}, "monsters": [troll]}))
        .always(20, |scene| assert_eq!(scene.waits(8).level.carried.len(), 1));
}

#[test]
fn lev_02_any_potion_lifts_a_grounded_hero_and_is_identified() {
    let rose = EventKind::ConditionStarted { condition: Levitating };
    for rules in [WIKI, V367] {
        for beatitude in BEATITUDES {
            on(FLOOR, beatitude, json!({}), json!({"rules": rules})).always(10, |scene| {
                assert!(scene.quaffs().saw(|event| event == rose));
                assert!(scene.knows(PotionOfLevitation) && !scene.said(PECULIAR));
            });
        }
    }
}

#[test]
fn lev_03_an_uncursed_one_lasts_11_to_150_turns_from_the_ground() {
    let turns = grounded("uncursed").tally(3000, |scene| {
        assert!(!scene.quaffs().hero.levitation_control);
        scene.dose_of(Levitating)
    });
    turns.assert_uniform(11, 150);
}

#[test]
fn lev_03_aloft_it_adds_10_to_149_turns_and_keeps_control() {
    let added = on(FLOOR, "uncursed", aloft(20), json!({})).tally(3000, |scene| {
        scene.hero.levitation_control = true;
        assert!(scene.quaffs().hero.levitation_control);
        scene.dose_of(Levitating) - 20
    });
    added.assert_uniform(10, 149);
}

#[test]
fn lev_04_a_blessed_one_lasts_251_to_300_turns_and_gives_control() {
    let turns = grounded("blessed").tally(1500, |scene| {
        assert!(scene.quaffs().hero.levitation_control);
        scene.dose_of(Levitating)
    });
    turns.assert_uniform(251, 300);
}

#[test]
fn lev_04_four_blessed_ones_give_1001_to_1197_turns() {
    let turns = grounded("4 blessed")
        .tally(2000, |scene| scene.quaffs().quaffs().quaffs().quaffs().dose_of(Levitating));
    turns.assert_dice(4, 50, 1001 - 4);
}

#[test]
fn lev_05_a_cursed_one_lifts_the_hero_only_until_the_turn_changes() {
    grounded("cursed").always(30, |scene| assert_eq!(scene.quaffs().spell_of(Levitating), Some(1)));
}

#[test]
fn lev_05_aloft_a_cursed_one_adds_nothing_and_takes_control_away() {
    on(FLOOR, "cursed", aloft(20), json!({})).always(30, |scene| {
        scene.hero.levitation_control = true;
        assert_eq!(scene.quaffs().dose_of(Levitating), 20);
        assert!(!scene.hero.levitation_control);
    });
}

#[test]
fn lev_05_without_a_ceiling_there_is_nothing_to_hit() {
    on(FLOOR, "cursed", json!({}), json!({"level": {"kind": "no_ceiling"}})).always(10, |scene| {
        assert_eq!(scene.quaffs().hero.hp(), Pool::full(100));
        assert!(scene.knows(PotionOfLevitation) && !scene.said(PECULIAR));
    });
}

#[test]
fn dif_13_only_in_3_6_7_does_a_hero_already_aloft_hit_the_ceiling() {
    for (rules, bumps) in [(WIKI, false), (V367, true)] {
        on(FLOOR, "cursed", aloft(20), json!({"rules": rules})).always(10, |scene| {
            assert_eq!(scene.quaffs().said(BUMP), bumps);
            assert_eq!(scene.hero.hp().now < 100, bumps);
        });
    }
}

#[test]
fn lev_06_on_the_up_stairs_a_cursed_one_takes_the_hero_up_unhurt() {
    for hero in [json!({}), aloft(20)] {
        on(UP, "cursed", hero, json!({"level": {"depth": 3}})).always(10, |scene| {
            assert_eq!((scene.quaffs().level.depth(), scene.hero.hp().now), (2, 100));
            assert_eq!(scene.level.ground.stairs_down(), Some(scene.hero.pos));
            assert!(scene.knows(PotionOfLevitation) && !scene.said(PECULIAR));
        });
    }
}

#[test]
fn lev_06_on_the_first_level_a_hero_who_agrees_to_it_leaves_the_dungeon() {
    let mut scene = on(UP, "cursed", json!({}), json!({})).scene(0);
    scene.act(Action::Quaff { item: slot('a'), escape: true, form: None, wish: None });
    assert_eq!(scene.observation().outcome, Some(quaff_protocol::Outcome::escaped()));
}

#[test]
fn lev_06_a_hero_who_is_held_stressed_or_on_the_first_level_stays_and_is_unhurt() {
    let laden = json!({
        "inventory": [potion("cursed"), "75 potions of water"],
        "attributes": {"str": 18, "con": 18},
    });
    let cases = [
        (3, json!({}), Failure::Held),
        (3, laden, Failure::TooHeavy),
        (1, json!({}), Failure::StayedInDungeon),
    ];
    for (depth, hero, reason) in cases {
        let monsters = json!([{"kind": "lichen", "at": [FLOOR, 1]}]);
        let stage =
            on(UP, "cursed", hero, json!({"level": {"depth": depth}, "monsters": monsters}));
        stage.always(10, |scene| {
            scene.hero.held_by = (reason == Failure::Held).then_some(scene.foe().serial);
            assert!(failed(scene.quaffs(), reason));
            assert_eq!((scene.level.depth(), scene.hero.hp().now), (depth, 100));
            assert!(!scene.is_over());
        });
    }
}

#[test]
fn lev_07_the_ceiling_does_d10_or_d6_in_a_soft_helm_or_d3_in_a_metal_one() {
    let helms = [
        ("low boots", 10),
        ("fedora", 6),
        ("elven leather helm", 6),
        ("helmet", 3),
        ("orcish helm", 3),
        ("dwarvish iron helm", 3),
    ];
    for (armor, sides) in helms {
        let hero = json!({"inventory": [potion("cursed"), format!("{armor} (worn)")]});
        let stage = on(FLOOR, "cursed", hero, json!({}));
        stage.tally(400, |scene| 100 - scene.quaffs().hero.hp().now).assert_uniform(1, sides);
    }
}

#[test]
fn lev_07_half_physical_damage_halves_the_bump_rounding_up() {
    let stage = on(FLOOR, "cursed", json!({"traits": ["half_physical_damage"]}), json!({}));
    stage.tally(400, |scene| 100 - scene.quaffs().hero.hp().now).assert_uniform(1, 5);
}

#[test]
fn lev_07_the_bump_can_kill() {
    on(FLOOR, "cursed", json!({"hp": 1}), json!({}))
        .always(10, |scene| assert_eq!(death(scene.quaffs()), Some(Harm::Ceiling)));
}

#[test]
fn lev_07_a_corridor_has_a_rock_cavern_for_a_ceiling() {
    let cavern = "You hit your head on the rock cavern.";
    for (x, text) in [(FLOOR, BUMP), (DOWN, BUMP), (9, BUMP), (10, cavern), (11, BUMP)] {
        assert!(on(x, "cursed", json!({}), json!({})).scene(0).quaffs().said(text), "column {x}");
    }
}

#[test]
fn dif_14_which_quaffs_aloft_are_flat_depends_on_the_ruleset() {
    let cases = [
        (WIKI, "ordinary", [false, false, true]),
        (WIKI, "no_ceiling", [false, false, true]),
        (V367, "ordinary", [true, true, false]),
        (V367, "no_ceiling", [true, true, true]),
    ];
    for (rules, kind, flats) in cases {
        for (beatitude, flat) in BEATITUDES.into_iter().zip(flats) {
            let rest = json!({"rules": rules, "level": {"kind": kind}});
            let mut scene = on(FLOOR, beatitude, aloft(20), rest).scene(0);
            assert_eq!(scene.quaffs().said(PECULIAR), flat, "{rules} {kind} {beatitude}");
            assert_eq!(scene.knows(PotionOfLevitation), !flat);
        }
    }
}

#[test]
fn dif_14_only_in_3_6_7_is_every_quaff_flat_while_blocked() {
    for (rules, flat) in [(WIKI, false), (V367, true)] {
        for beatitude in BEATITUDES {
            let mut scene = in_rock(rules, beatitude).scene(0);
            assert_eq!(scene.quaffs().said(PECULIAR), flat);
            assert_eq!(scene.knows(PotionOfLevitation), !flat);
            assert_eq!((scene.hero.aloft, scene.hero.hp().now), (false, 100));
        }
    }
}

#[test]
fn lev_08_to_a_hallucinating_hero_the_feeling_is_normal() {
    let hero = json!({"conditions": ["levitating", "hallucinating"]});
    let mut scene = on(FLOOR, "cursed", hero, json!({})).scene(0);
    assert!(scene.quaffs().said(NORMAL) && !scene.said(PECULIAR));
}
