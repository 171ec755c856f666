//! Staying up and coming down.

use quaff_protocol::Encumbrance;

use super::*;

// More columns of the strip.
const SHORE: i32 = 4;
const WATER: i32 = 5;
const LAVA: i32 = 7;

/// The hero is one step west of a hidden trap.
fn before_trap(trap: &str, beatitude: &str, hero: Value, rules: &str) -> Stage {
    let traps = json!([{"kind": trap, "at": [SHORE, 1]}]);
    on(DOWN, beatitude, hero, json!({"traps": traps, "rules": rules}))
}

fn sprang_trap(scene: &Scene) -> bool {
    scene.saw(|event| matches!(event, EventKind::TrapSprung { .. }))
}

#[test]
fn lev_09_with_control_the_hero_lands_in_one_action_and_takes_no_stairs() {
    on(DOWN, "blessed", json!({}), json!({})).always(10, |scene| {
        scene.quaffs().act(Action::Descend);
        assert!(!scene.observation().hero.is(Levitating) && !scene.hero.levitation_control);
        assert_eq!((scene.hero.timer(Levitating), scene.turn, scene.level.depth()), (0, 3, 1));
    });
}

#[test]
fn lev_09_a_ring_or_boots_keep_the_hero_up_but_the_timer_and_control_are_lost() {
    for gear in [RING, "levitation boots (worn)"] {
        let hero = json!({"inventory": [potion("blessed"), gear]});
        let mut scene = on(FLOOR, "blessed", hero, json!({})).scene(0);
        assert!(scene.quaffs().hero.levitation_control);
        scene.act(Action::Descend);
        assert!(scene.hero.aloft && !scene.hero.levitation_control);
        assert_eq!((scene.hero.timer(Levitating), scene.turn), (0, 2));
    }
}

#[test]
fn lev_09_without_control_descending_does_nothing_even_on_stairs() {
    let mut scene = on(DOWN, "uncursed", aloft(20), json!({})).scene(0);
    assert!(failed(scene.act(Action::Descend), Failure::NoControl));
    assert_eq!((scene.hero.timer(Levitating), scene.turn, scene.level.depth()), (20, 1, 1));
}

#[test]
fn lev_09_control_ends_with_the_timer() {
    let mut scene = on(FLOOR, "uncursed", aloft(2), json!({})).scene(0);
    scene.hero.levitation_control = true;
    assert!(failed(scene.waits(2).quaffs().act(Action::Descend), Failure::NoControl));
}

#[test]
fn lev_10_rock_walls_and_closed_doors_suspend_levitation_while_its_timer_runs() {
    for obstacle in [' ', '|', '+'] {
        let hero = with(aloft(50), json!({"form": "xorn"}));
        let map = format!("-----\n|@{obstacle}.|\n-----");
        let mut scene = Stage::new(&map, json!({"hero": hero})).scene(0);
        assert!(!scene.act(EAST).observation().hero.is(Levitating));
        assert!(scene.waits(3).act(EAST).observation().hero.is(Levitating));
        assert_eq!(scene.dose_of(Levitating), 50);
    }
}

#[test]
fn dif_15_only_the_wiki_gives_the_extra_turn_inside_rock() {
    for (rules, extra) in [(WIKI, 1), (V367, 0)] {
        let stage = in_rock(rules, "blessed");
        let turns = stage.tally(1500, |scene| scene.quaffs().dose_of(Levitating));
        turns.assert_uniform(250 + extra, 299 + extra);
    }
}

#[test]
fn lev_10_a_bear_trap_suspends_levitation_until_the_hero_pulls_free() {
    let turns = before_trap("bear_trap", "blessed", json!({}), V367).tally(1000, |scene| {
        let dose = scene.act(EAST).quaffs().hero.timer(Levitating) + 1;
        while scene.hero.is(Condition::InBearTrap) {
            assert!(!scene.hero.aloft);
            scene.act(Action::Move { dir: Dir::W });
        }
        assert!(scene.hero.aloft);
        assert_eq!(scene.hero.timer(Levitating), dose - (scene.turn - 2));
        dose as i32
    });
    turns.assert_uniform(251, 300);
}

#[test]
fn lev_11_lifting_off_frees_the_hero_from_a_pit() {
    before_trap("pit", "uncursed", json!({}), WIKI).always(20, |scene| {
        assert!(scene.act(EAST).hero.is(Condition::InPit));
        assert!(scene.quaffs().hero.aloft && !scene.hero.is(Condition::InPit));
    });
}

#[test]
fn lev_12_landing_does_no_damage_breaks_a_grip_and_picks_up_gold() {
    let rest = json!({
        "monsters": [{"kind": "lichen", "at": [UP, 1]}],
        "objects": [{"item": "7 gold pieces", "at": [FLOOR, 1]}],
    });
    on(FLOOR, "uncursed", aloft(1), rest).always(10, |scene| {
        scene.hero.held_by = Some(scene.foe().serial);
        let hero = scene.waits(1).observation().hero;
        assert_eq!((hero.hp, hero.gold), (100, 7));
        assert!(hero.conditions.is_empty());
    });
}

#[test]
fn lev_12_landing_in_water_means_a_swim_and_in_lava_death() {
    on(WATER, "uncursed", aloft(1), json!({})).always(20, |scene| {
        assert!([WATER - 1, WATER + 1].contains(&scene.waits(1).hero.pos.x));
        assert!(!scene.is_over() && scene.observation().inventory[0].diluted);
    });
    on(LAVA, "uncursed", aloft(1), json!({}))
        .always(5, |scene| assert_eq!(death(scene.waits(1)), Some(Harm::Lava)));
}

#[test]
fn lev_12_a_paralyzed_hero_who_lands_in_water_drowns() {
    let hero = with(aloft(5), json!({"inventory": ["potion of paralysis"]}));
    on(WATER, "uncursed", hero, json!({}))
        .always(20, |scene| assert_eq!(death(scene.quaffs()), Some(Harm::Drowning)));
}

#[test]
fn lev_12_on_landing_the_load_is_felt_before_the_trap() {
    let laden = json!({"inventory": ["30 potions of water"], "attributes": {"str": 10, "con": 10}});
    before_trap("pit", "uncursed", with(aloft(2), laden), WIKI).always(10, |scene| {
        assert_eq!(scene.act(EAST).observation().hero.encumbrance, Encumbrance::Unencumbered);
        let story = ["You are no longer aloft.", "You are burdened.", "You blunder into a pit!"];
        assert_eq!(scene.waits(1).texts()[..3], story);
    });
}

#[test]
fn lev_12_the_hero_lands_only_when_the_last_source_ends() {
    let mut scene = on(FLOOR, "", with(aloft(2), json!({"inventory": [RING]})), json!({})).scene(0);
    assert!(scene.waits(5).hero.aloft);
    assert!(!scene.act(Action::TakeOff { item: slot('a') }).hero.aloft);
}

#[test]
fn lev_13_warnings_come_at_five_and_three_unless_a_ring_is_worn() {
    let warns = |event| {
        let warnings = [Notice::LevitationWaning, Notice::LevitationFailing];
        matches!(event, EventKind::Notice { notice } if warnings.contains(&notice))
    };
    for (gear, expected) in [(json!([]), vec![5, 3]), (json!([RING]), vec![])] {
        let hero = with(aloft(9), json!({"inventory": gear}));
        let mut scene = on(FLOOR, "", hero, json!({})).scene(0);
        let warned = (0..9).rev().filter(|&left| {
            assert!(scene.hero.aloft);
            assert_eq!(scene.waits(1).hero.timer(Levitating), left);
            scene.saw(warns)
        });
        assert_eq!(Vec::from_iter(warned), expected);
    }
}

#[test]
fn lev_13_a_last_move_onto_a_trap_either_lasts_a_turn_more_or_lands_at_once() {
    let fates = before_trap("pit", "uncursed", aloft(1), WIKI).tally(1000, |scene| {
        let sprung = scene.act(EAST).turn_of(|it| matches!(it, EventKind::TrapSprung { .. }));
        (sprung, scene.hero.timer(Levitating))
    });
    assert_eq!(fates.results(), [(None, 1), (Some(1), 0)]);
    fates.assert_chance((None, 1), 0.5);
}

#[test]
fn lev_15_the_floor_is_out_of_reach_and_dropped_potions_break() {
    let objects = json!({"objects": [{"item": "apple", "at": [FLOOR, 1]}]});
    let broken = on(FLOOR, "uncursed", aloft(20), objects).tally(3000, |scene| {
        assert_eq!(scene.step(Action::PickUp { object: None }), Err(Reason::OutOfReach.into()));
        scene.act(Action::drop(slot('a'))).level.objects.len() == 1
    });
    broken.assert_chance(true, 0.99);
}

#[test]
fn lev_16_the_hero_crosses_water_and_lava_dry_and_unhurt() {
    on(SHORE, "uncursed", aloft(20), json!({})).always(10, |scene| {
        scene.act(EAST).act(EAST).act(EAST).act(EAST);
        assert_eq!((scene.hero.pos.x, scene.hero.hp().now), (LAVA + 1, 100));
        assert!(!scene.observation().inventory[0].diluted);
    });
}

#[test]
fn lev_16_the_hero_passes_over_pits_and_traps() {
    for trap in ["pit", "spiked_pit", "bear_trap", "trap_door"] {
        before_trap(trap, "uncursed", aloft(20), WIKI).always(20, |scene| {
            assert!(!sprang_trap(scene.act(EAST)) && !sprang_trap(scene.waits(1)));
            assert_eq!((scene.act(EAST).hero.pos.x, scene.hero.hp().now), (WATER, 100));
        });
    }
}

#[test]
fn lev_16_a_throw_pushes_the_hero_backward() {
    let mut scene = on(WATER, "uncursed", aloft(20), json!({})).scene(0);
    assert_eq!(scene.throws(Aim::E).hero.pos.x, WATER - 1);
}
