//! Rings, boots and the spell, and levitating with a steed.

use quaff_catalog::Spell;

use super::*;

#[test]
fn lev_14_a_ring_or_boots_lift_for_as_long_as_they_are_worn_and_give_no_control() {
    let (wear, take_off) = (Action::Wear { item: slot('a') }, Action::TakeOff { item: slot('a') });
    for (gear, weight) in [("ring of levitation", 3), ("levitation boots", 15)] {
        let mut scene = hall(json!({"hero": {"inventory": [gear]}})).scene(0);
        assert_eq!((scene.hero.aloft, scene.hero.pack.gear().weight), (false, weight));
        assert!(scene.act(wear).waits(320).hero.aloft);
        assert!(failed(scene.act(Action::Descend), Failure::NoControl));
        assert!(!scene.act(take_off).hero.aloft);

        let hero = json!({"inventory": [format!("unidentified cursed {gear}")]});
        let mut scene = hall(json!({"hero": hero})).scene(0);
        assert!(failed(scene.act(wear).act(take_off), Failure::Cursed) && scene.hero.aloft);
    }
}

#[test]
fn lev_14_the_spell_costs_20_energy_and_is_a_blessed_potion_from_skilled_on() {
    let ranks = [("basic", 11, 150), ("skilled", 251, 300), ("expert", 251, 300)];
    for (rank, least, most) in ranks {
        let hero = json!({
            "role": "wizard", "level": 20, "attributes": {"int": 25}, "energy": 50,
            "spells": ["levitation"], "skills": {"escape_spells": rank},
        });
        let turns = hall(json!({"hero": hero})).tally(2000, |scene| {
            scene.act(Action::Cast { spell: Spell::Levitation, dir: None });
            assert_eq!((scene.hero.energy.now, scene.hero.levitation_control), (30, least > 150));
            scene.dose_of(Levitating)
        });
        turns.assert_uniform(least, most);
    }
    assert_eq!(Spell::Levitation.level, 4);
}

#[test]
fn lev_14_shock_or_theft_can_take_the_ring_but_not_a_running_timer() {
    for kind in ["grid_bug", "wood_nymph"] {
        for (timer, stays_up) in [(json!({}), false), (aloft(500), true)] {
            let hero = with(json!({"inventory": [RING], "max_hp": 500}), timer);
            let setup = json!({"hero": hero, "monsters": [{"kind": kind, "level": 20}]});
            Stage::new(CLOSET, setup).always(5, |scene| {
                assert!((0..100).any(|_| scene.waits(1).observation().inventory.is_empty()));
                assert_eq!(scene.hero.aloft, stays_up);
            });
        }
    }
}

#[test]
fn lev_11_even_a_blessed_potion_unseats_a_rider() {
    for beatitude in BEATITUDES {
        let hero = json!({"steed": "pony", "inventory": [potion(beatitude)], "max_hp": 100});
        hall(json!({"hero": hero})).always(5, |scene| {
            assert!(scene.quaffs().hero.steed.is_none());
            assert_eq!(scene.foe().pos.distance(scene.hero.pos), 1);
        });
    }
}

#[test]
fn lev_11_only_a_hero_with_control_can_mount_and_the_steed_then_floats_too() {
    let pony = json!({
        "kind": "pony", "at": [2, 1], "attitude": "tame", "tameness": 20, "conditions": ["saddled"],
    });
    for control in [false, true] {
        let hero = with(aloft(50), json!({"levitation_control": control}));
        let setup = json!({"hero": hero, "monsters": [pony]});
        let mut scene = Stage::new("-----\n|@.L|\n-----", setup).scene(0);
        assert_eq!(scene.act(Action::Ride { dir: Some(Aim::E) }).hero.steed.is_some(), control);
        if control {
            assert_eq!((scene.act(EAST).hero.pos.x, death(&scene)), (3, None));
            assert!(scene.hero.aloft && scene.hero.steed.is_some());
        }
    }
}

#[test]
fn lev_11_levitation_overrides_flying() {
    let setup = json!({"objects": [{"item": "apple", "at": [FLOOR, 1]}]});
    let mut scene = on(FLOOR, "uncursed", json!({"form": "homunculus"}), setup).scene(0);
    assert!(scene.observation().hero.reaches_floor);
    assert_eq!(scene.quaffs().refusal(Action::PickUp { object: None }), Reason::OutOfReach);
}
