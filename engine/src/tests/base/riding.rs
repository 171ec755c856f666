//! Steeds and other tame monsters.

use quaff_catalog::MonsterKind;
use quaff_protocol::{Aim, Attitude, MonsterCondition, Reason};

use super::*;

const MOUNT: Action = Action::Ride { dir: Some(Aim::E) };

fn saddled_pony(tameness: u8) -> Value {
    json!({ "kind": "pony", "attitude": "tame", "tameness": tameness, "conditions": ["saddled"] })
}

#[test]
fn rid_01_saddling_counts_dexterity_charm_tameness_level_skill_and_curse() {
    let cases = [
        (json!({}), "saddle", 0.25),
        (json!({ "level": 3 }), "saddle", 0.65),
        (json!({ "level": 3 }), "cursed saddle", 0.15),
        (json!({ "skills": { "riding": "basic" } }), "saddle", 0.45),
        (json!({ "attributes": { "dex": 18, "cha": 25 } }), "saddle", 0.40),
        // A fifth of the tries go in a random direction.
        (json!({ "level": 3, "conditions": ["confused"] }), "saddle", 0.45 * (0.8 + 0.2 / 8.0)),
    ];
    for (mut hero, saddle, chance) in cases {
        hero["inventory"] = json!([saddle]);
        let pony = json!({ "kind": "pony", "attitude": "tame", "tameness": 5 });
        let saddled = duel(hero, pony).tally(1500, |scene| {
            scene.act(Action::apply(slot('a'), Some(Aim::E))).foe().is(MonsterCondition::Saddled)
        });
        saddled.assert_chance(true, chance);
    }
}

#[test]
fn rid_02_mounting_needs_a_tame_saddled_steed_and_a_fit_rider() {
    let refusal = |hero, steed| duel(hero, steed).scene(0).refusal(MOUNT);
    assert_eq!(refusal(json!({}), json!({ "kind": "pony", "attitude": "tame" })), Reason::NoSteed);
    assert_eq!(
        refusal(json!({}), json!({ "kind": "pony", "conditions": ["saddled"] })),
        Reason::NoSteed
    );
    for hero in [json!({ "conditions": ["wounded_legs"] }), json!({ "inventory": ["83 rocks"] })] {
        assert_eq!(refusal(hero, saddled_pony(10)), Reason::UnfitToRide);
    }
    duel(json!({ "inventory": ["82 rocks"] }), saddled_pony(10)).scene(0).act(MOUNT);
}

#[test]
fn rid_02_and_sta_03_a_hallucinating_hero_cannot_mount() {
    let mut scene = duel(json!({ "conditions": ["hallucinating"] }), saddled_pony(10)).scene(0);
    assert_eq!(scene.refusal(MOUNT), Reason::UnfitToRide);
}

#[test]
fn rid_02_a_try_costs_tameness_and_a_slip_deals_10_to_14() {
    let stable = duel(json!({ "level": 3 }), saddled_pony(6));
    stable
        .tally(RUNS, |scene| scene.act(MOUNT).hero.steed.is_some())
        .assert_chance(true, 8.0 / 20.0);
    let slips = tally_some(&stable, 500, |scene| {
        let slipped = scene.act(MOUNT).hero.steed.is_none();
        slipped.then(|| scene.hp_lost()).inspect(|_| assert_eq!(scene.foe().tameness, 5))
    });
    slips.assert_uniform(10, 14);
    let mut cursed = saddled_pony(20);
    cursed["inventory"] = json!(["cursed saddle (worn)"]);
    for (hero, steed) in
        [(json!({}), cursed), (json!({ "conditions": ["confused"] }), saddled_pony(20))]
    {
        assert_eq!(
            duel(hero, steed).tally(50, |scene| scene.act(MOUNT).hp_lost() >= 10).results(),
            [true]
        );
    }
    assert_eq!(
        duel(json!({}), saddled_pony(1)).scene(0).act(MOUNT).foe().attitude,
        Attitude::Peaceful
    );
}

#[test]
fn rid_02_an_unskilled_rider_reaches_the_floor_only_after_dismounting() {
    let rider = |rank: &str| {
        let hero = json!({ "steed": "pony", "skills": { "riding": rank } });
        stage(HALL, json!({ "hero": hero, "objects": [{ "item": "mace", "at": [1, 1] }] })).scene(0)
    };
    let (mut novice, take) = (rider("unskilled"), Action::PickUp { object: None });
    assert_eq!(novice.refusal(take), Reason::OutOfReach);
    assert_eq!(novice.act(Action::Ride { dir: None }).foe().kind, MonsterKind::Pony);
    for mut scene in [novice, rider("basic")] {
        assert_eq!(scene.act(take).observation().inventory.len(), 1);
    }
}

#[test]
fn tim_03_a_rider_who_moves_has_the_speed_of_the_steed() {
    let rider = alone(json!({ "steed": "warhorse" }));
    assert_eq!(rider.scene(0).times(11, EAST).observation().turn, 7);
    assert_eq!(rider.scene(0).times(11, WAIT).observation().turn, 12);
}

#[test]
fn cmb_04_a_rider_below_skilled_hits_less_often() {
    for (rank, chance) in [("unskilled", 0.40), ("basic", 0.45), ("skilled", 0.50)] {
        let hero = json!({ "steed": "pony", "skills": { "riding": rank } });
        let hits = duel(hero, json!({ "kind": "jackal" }))
            .tally(RUNS, |scene| scene.act(STRIKE).hero_hit());
        hits.assert_chance(true, chance);
    }
}

#[test]
fn enc_01_a_steed_raises_the_capacity_to_1000() {
    let load = |rocks: &str| {
        alone(json!({ "steed": "pony", "inventory": [rocks] })).scene(0).hero.encumbrance() as u8
    };
    assert_eq!(["100 rocks", "101 rocks"].map(load), [0, 1]);
}

#[test]
fn no_role_starts_with_a_pet() {
    for role in <quaff_catalog::Role as quaff_catalog::Named>::ALL {
        let game = start(&json!({ "hero": { "role": role } }), 0);
        assert!(game.level.living().all(|monster| monster.attitude != Attitude::Tame));
    }
}

#[test]
fn a_pet_follows_the_hero_and_fights() {
    let dog = json!({ "kind": "little dog", "attitude": "tame", "at": [14, 1] });
    let mold = json!({ "kind": "yellow mold", "at": [7, 1] });
    let mut scene = stage(HALL, json!({ "monsters": [dog, mold] })).scene(0);
    scene.times(60, WAIT);
    assert_eq!((scene.level.monsters.len(), scene.hp_lost()), (1, 0));
    assert!(scene.foe().pos.x <= 3);
}

#[test]
fn only_a_pet_that_is_adjacent_and_awake_comes_down_the_stairs() {
    let follows = |x: i32, conditions: Value| {
        let dog = json!({ "kind": "little dog", "attitude": "tame", "at": [x, 0], "conditions": conditions });
        let mut scene =
            stage(">...", json!({ "hero": { "at": [0, 0] }, "monsters": [dog] })).scene(0);
        let pet = scene
            .act(Action::Descend)
            .level
            .living()
            .find(|it| it.attitude == Attitude::Tame)
            .copied();
        pet.map(|pet| pet.pos.distance(scene.hero.pos))
    };
    assert_eq!(
        [follows(1, json!([])), follows(2, json!([])), follows(1, json!(["asleep"]))],
        [Some(1), None, None]
    );
}
