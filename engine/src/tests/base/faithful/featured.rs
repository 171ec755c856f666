//! What the four featured pages mention beyond the small game.

use quaff_catalog::Race;
use quaff_protocol::Ceiling;

use super::*;

#[test]
fn lev_05_cursed_levitation_lifts_the_hero_up_a_ladder_or_against_the_flames() {
    let hero = json!({ "at": [0, 0], "inventory": ["cursed potion of levitation"] });
    let mut scene = full("U..", json!({ "hero": hero, "level": { "depth": 2 } })).scene(0);
    assert!(
        scene.act(Action::quaff(slot('a'))).noticed(Notice::ClimbedLadder)
            && scene.level.depth() == 1
    );
    let mut scene = full("...", json!({ "hero": hero, "level": { "kind": "fire" } })).scene(0);
    assert!(
        scene
            .act(Action::quaff(slot('a')))
            .happened(|it| matches!(it, EventKind::HitHead { ceiling: Ceiling::Flames, .. }))
    );
}

#[test]
fn lev_20_a_blessed_potion_ends_an_uvuudaums_levitation() {
    let mut scene = facing(
        json!({ "max_hp": 100_000, "inventory": ["blessed potion of levitation"] }),
        json!({ "kind": "uvuudaum" }),
    )
    .scene(0);
    assert!(scene.until(99, WAIT, |it| it.hero.timer(Condition::Levitating) > 9));
    scene.vanish(0);
    assert!(scene.act(Action::Descend).failed(Failure::NoControl));
    assert!(!scene.act(Action::quaff(slot('a'))).act(Action::Descend).hero.aloft);
}

#[test]
fn a_potion_of_paralysis_freezes_a_demon_lord_whatever_its_magic_resistance() {
    let hero = json!({ "attributes": { "dex": 25 }, "traits": ["free_action"], "inventory": ["potion of paralysis"] });
    let stage = facing(hero, json!({ "kind": "Yeenoghu" }));
    let is_frozen = |scene: &mut Scene| {
        scene
            .act(Action::Throw { item: slot('a'), dir: Dir::E.into() })
            .foe()
            .is(MonsterCondition::Immobile)
    };
    stage.tally(SOME, is_frozen).assert_chance(true, 0.96 * 0.96);
}

#[test]
fn xh_19_a_chemistry_set_makes_extra_healing_for_three_charges() {
    let (mut scene, brew) = (carrying(&["chemistry set"]).scene(0), Action::apply(slot('a'), None));
    scene.hero.pack.edit_all(|_, set| set.charges = 5);
    assert_eq!(
        (scene.act(brew).item('a').charges, scene.item('b').kind),
        (2, ItemKind::PotionOfExtraHealing)
    );
    assert!(scene.act(brew).failed(Failure::NoCharges));
}

#[test]
fn nur_22_a_nurses_race_decides_for_whom_her_meat_is_cannibalism() {
    let is_cannibal = |own: Race| {
        let stage = facing(
            json!({ "role": "valkyrie", "race": own, "nutrition": 200 }),
            json!({ "kind": "nurse", "race": "dwarf" }),
        );
        let mut scenes = (0..).map(|seed| stage.scene(seed)).map(|mut scene| {
            scene.kill(0, crate::rules::Cause::NoOne);
            scene
        });
        let mut scene = scenes.find(|it| !it.level.objects.is_empty()).unwrap();
        scene.level.drop_departed();
        let id = scene.act(EAST).observation().objects[0].id;
        scene.act(Action::eat_from_floor(id)).noticed(Notice::Cannibalism)
    };
    assert!(is_cannibal(Race::Dwarf) && !is_cannibal(Race::Human));
}
