//! Levitating among sinks, webs, lava, boulders and special rooms, and on the Planes.

use quaff_catalog::Attribute::Dex;
use quaff_protocol::Encumbrance;

use super::*;

/// A sturdy hero on the first square of a walled row.
fn row(squares: &str, hero: Value, rest: Value) -> Stage {
    let hero = with(json!({"at": [1, 1], "max_hp": 100}), hero);
    let wall = "-".repeat(squares.len() + 2);
    Stage::new(&format!("{wall}\n|{squares}|\n{wall}"), with(rest, json!({"hero": hero})))
}

fn plane(kind: &str) -> Value {
    json!({"level": {"kind": kind}})
}

fn holding(beatitude: &str) -> Value {
    json!({"inventory": [potion(beatitude)]})
}

#[test]
fn lev_05_the_planes_have_no_ceiling() {
    for kind in ["air", "water"] {
        assert_eq!(row("..", holding("cursed"), plane(kind)).scene(0).quaffs().hero.hp().now, 100);
    }
}

#[test]
fn lev_07_shops_temples_and_vaults_have_ceilings_of_their_own() {
    for kind in ["shop", "temple", "vault"] {
        let mut scene = row("...", holding("cursed"), plane(kind)).scene(0);
        assert!(scene.quaffs().said(&format!("You hit your head on the {kind}'s ceiling.")));
    }
}

#[test]
fn dif_14_only_by_the_wiki_is_a_cursed_quaff_flat_in_a_bubble_of_the_plane_of_water() {
    for (rules, kind, flat) in [(WIKI, "water", true), (V367, "water", false), (WIKI, "air", false)]
    {
        let rest = with(plane(kind), json!({"rules": rules}));
        let mut scene = row("..", holding("cursed"), rest).scene(0);
        assert_eq!((scene.quaffs().said(PECULIAR), scene.knows(PotionOfLevitation)), (flat, !flat));
    }
}

#[test]
fn dif_15_only_the_wiki_gives_the_extra_turn_in_the_water_of_the_plane() {
    for (rules, extra) in [(WIKI, 1), (V367, 0)] {
        let hero = with(holding("blessed"), json!({"form": "wraith"}));
        let turns =
            row("}.", hero, with(plane("water"), json!({"rules": rules}))).tally(800, |scene| {
                assert!(!scene.quaffs().hero.aloft && scene.act(EAST).hero.aloft);
                scene.dose_of(Levitating)
            });
        turns.assert_uniform(250 + extra, 299 + extra);
    }
}

#[test]
fn lev_10_a_web_catches_a_levitating_hero_who_rises_again_when_free() {
    let web = json!({"traps": [{"kind": "web", "at": [2, 1]}]});
    row("...", aloft(50), web).always(10, |scene| {
        assert!(scene.act(EAST).hero.is(Condition::InWeb));
        while scene.hero.is(Condition::InWeb) {
            assert!(!scene.hero.aloft);
            scene.act(EAST);
        }
        assert!(scene.hero.aloft && scene.dose_of(Levitating) == 50);
    });
}

#[test]
fn lev_10_a_potion_does_not_lift_the_hero_out_of_lava() {
    let hero = json!({"inventory": [potion("20 blessed")], "traits": ["fire_resistance"]});
    row(".L.", hero, json!({"rules": V367})).always(10, |scene| {
        assert!(scene.act(EAST).quaffs().said(PECULIAR) && scene.hero.timer(Levitating) >= 250);
        assert!(scene.hero.is(Condition::InLava) && !scene.hero.aloft);
    });
}

#[test]
fn lev_15_nothing_on_the_ground_can_be_eaten_tinned_written_on_dipped_into_or_pushed() {
    let corpse = json!({"objects": [{"item": "newt corpse", "at": [1, 1]}]});
    let kit = json!({"inventory": ["tinning kit"]});
    let (up, down) = (with(kit.clone(), aloft(20)), kit);
    let id = row("..", down.clone(), corpse.clone()).scene(0).observation().objects[0].id;
    let tin = Action::Apply { item: slot('a'), dir: None, object: Some(id), corpse: None };
    let dip = Action::Dip { item: slot('a'), into: Vessel::Here };
    let cases = [
        ("..", Action::eat_from_floor(id)),
        ("..", tin),
        ("..", Action::ELBERETH),
        ("{.", dip),
        (".}", dip),
        (".0.", EAST),
    ];
    for (squares, action) in cases {
        row(squares, down.clone(), corpse.clone()).scene(0).act(action);
        let mut scene = row(squares, up.clone(), corpse.clone()).scene(0);
        assert_eq!(scene.refusal(action), Reason::OutOfReach, "{action:?}");
    }
}

#[test]
fn lev_15_a_kick_needs_a_wall_or_a_door_behind_the_hero() {
    let kick = Action::Kick { dir: Dir::E };
    let behind = |square: char| {
        row(&format!("{square}.+"), with(aloft(20), json!({"at": [2, 1]})), json!({})).scene(0)
    };
    assert_eq!(behind('.').refusal(kick), Reason::NothingToBraceOn);
    for square in ['|', ' ', '+', '\''] {
        assert_eq!(behind(square).act(kick).turn, 2);
    }
}

#[test]
fn lev_16_ice_holes_and_boards_do_nothing_but_a_teleport_trap_works() {
    for (trap, works) in [("hole", false), ("squeaky_board", false), ("teleport_trap", true)] {
        let traps = json!({"traps": [{"kind": trap, "at": [2, 1]}]});
        row("I....", aloft(20), traps).always(20, |scene| {
            let sprung = scene.act(EAST).saw(|event| matches!(event, EventKind::TrapSprung { .. }));
            assert_eq!((sprung, scene.hero.pos.x != 2), (works, works));
        });
    }
}

#[test]
fn lev_16_the_hero_can_carry_1000_and_go_up_stairs() {
    for (count, load) in [(50, Encumbrance::Unencumbered), (51, Encumbrance::Burdened)] {
        let weakling = json!({
            "inventory": [format!("{count} potions of oil")], "attributes": {"str": 3, "con": 3},
        });
        let mut scene =
            row("<.", with(weakling, aloft(20)), json!({"level": {"depth": 2}})).scene(0);
        assert_eq!(scene.observation().hero.encumbrance, load);
        assert_eq!(scene.act(Action::Ascend).level.depth(), 1);
    }
}

#[test]
fn lev_17_floating_onto_a_sink_is_a_crash_that_ends_the_timer_and_control() {
    let hero = with(aloft(200), json!({"attributes": {"con": 15}, "levitation_control": true}));
    let stage = row(".K", hero.clone(), json!({}));
    let damage = stage.tally(400, |scene| {
        assert!(!scene.act(EAST).hero.aloft && !scene.hero.levitation_control);
        assert_eq!(scene.hero.timer(Levitating), 0);
        100 - scene.hero.hp().now
    });
    damage.assert_uniform(10, 17);
    stage.tally(400, |scene| scene.act(EAST).hero.exercise[Dex]).assert_chance(-1, 0.5);
    let padded = row(".K", with(hero, json!({"traits": ["half_physical_damage"]})), json!({}));
    assert_eq!(
        padded.tally(100, |scene| 100 - scene.act(EAST).hero.hp().now).results(),
        [5, 6, 7, 8, 9]
    );
}

#[test]
fn lev_17_each_stack_of_weapons_in_the_sink_adds_d3() {
    let objects =
        ["9 darts", "long sword", "apple"].map(|item| json!({"item": item, "at": [2, 1]}));
    let cuts = row(".K", aloft(20), json!({"objects": objects})).tally(400, |scene| {
        let crash = scene.act(EAST).damage_from(Harm::Sink).unwrap();
        100 - scene.hero.hp().now - crash
    });
    cuts.assert_dice(2, 3, 0);
}

#[test]
fn lev_17_even_cursed_gear_comes_off_and_lifting_off_on_a_sink_is_a_crash_too() {
    let gear = [
        "cursed ring of levitation (worn)",
        "cursed levitation boots (worn)",
        "ring of stealth (worn)",
    ];
    let mut scene = row(".K", json!({"inventory": gear}), json!({})).scene(0);
    let worn = scene.act(EAST).observation().inventory.iter().map(|item| item.worn.is_some());
    assert_eq!(Vec::from_iter(worn), [false, false, true]);
    assert!(!scene.hero.aloft);

    let mut scene = row("K.", holding("blessed"), json!({})).scene(0);
    assert!(scene.quaffs().damage_from(Harm::Sink).is_some() && !scene.hero.aloft);
    let mut scene = row(".K", json!({}), json!({})).scene(0);
    assert_eq!(scene.act(EAST).hero.hp().now, 100);
}

#[test]
fn lev_18_on_air_three_moves_in_four_are_lost_without_levitation_or_flight() {
    let cases = [
        ("air", json!({}), 0.25),
        ("air", aloft(20), 1.0),
        ("air", json!({"form": "homunculus"}), 1.0),
        ("water", json!({}), 1.0),
    ];
    for (kind, hero, chance) in cases {
        let moved = row("..", hero, plane(kind)).tally(500, |scene| {
            assert_eq!(scene.act(EAST).turn, 2);
            scene.hero.pos.x == 2
        });
        moved.assert_chance(true, chance);
    }
}

#[test]
fn lev_18_on_the_planes_a_levitating_hero_reaches_items() {
    for kind in ["air", "water"] {
        let rest = with(plane(kind), json!({"objects": [{"item": "apple", "at": [1, 1]}]}));
        let mut scene = row("..", aloft(20), rest).scene(0);
        assert_eq!(scene.act(Action::PickUp { object: None }).count_of(ItemKind::Apple), 1);
    }
}

#[test]
fn lev_18_a_throw_on_air_does_not_push_the_hero_out_of_a_web() {
    let mut scene =
        row("...", with(holding("uncursed"), json!({"at": [2, 1]})), plane("air")).scene(0);
    scene.hero.entrapment = Some(crate::state::Entrapment { condition: Condition::InWeb, left: 5 });
    assert!(scene.throws(Aim::E).hero.is(Condition::InWeb));
}
