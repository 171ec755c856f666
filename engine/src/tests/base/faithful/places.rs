use quaff_catalog::{Alignment, Artifact};
use quaff_protocol::Vessel;

use super::*;
use crate::state::{ACTION_COST, Fixture};

/// The hero stands on this terrain.
fn on(symbol: char, mut hero: Value) -> Stage {
    hero["at"] = json!([2, 2]);
    full(&YARD.replace('@', &symbol.to_string()), json!({ "hero": hero }))
}

/// The hero stands on a dagger in a shop, and has picked it up.
fn in_shop() -> Scene {
    let hero = json!({ "inventory": ["100 gold pieces"] });
    let mut scene = full("@..'..", json!({ "hero": hero, "level": { "kind": "shop" }, "objects": [{ "item": "dagger", "at": [0, 0] }] })).scene(0);
    let shop = scene.level.shop.as_mut().unwrap();
    (shop.area.0[1], shop.door) = (Pos::new(2, 0), Some(Pos::new(3, 0)));
    scene.act(Action::PickUp { object: None });
    scene
}

#[test]
fn rom_03_what_is_picked_up_is_owed_until_it_is_paid_or_put_back() {
    let (scene, price) = (in_shop(), in_shop().observation().inventory[0].price.unwrap());
    assert!(scene.observation().inventory[0].unpaid && scene.hero.fortunes.debt == price);
    assert_eq!(scene.clone().act(Action::Pay).hero.gold, 100 - price);
    assert_eq!(scene.clone().act(Action::drop(slot('a'))).hero.fortunes.debt, 0);
    let mut thief = scene;
    thief.place_hero(Pos::new(4, 0));
    thief.take_stock();
    assert!(
        thief.noticed(Notice::RobbedShop)
            && thief.foe().attitude == Attitude::Hostile
            && thief.count_of(MonsterKind::KeystoneKop) > 0
    );
}

#[test]
fn travel_goes_round_a_door_that_is_known_to_be_locked() {
    let mut scene = full("@X..\n.|..\n.|..\n....", json!({})).scene(0);
    scene.level.ground.clone().terrain().iter().for_each(|(pos, _)| scene.learn_terrain(pos));
    assert!(scene.act(travel_to(Pos::new(2, 0))).failed(Failure::Locked));
    assert_eq!(scene.act(travel_to(Pos::new(2, 0))).hero.pos, Pos::new(2, 0));
}

#[test]
fn fea_01_a_kick_breaks_a_door_by_vigor_and_a_wall_hurts() {
    let kick = Action::Kick { dir: Dir::E };
    full("@X.", json!({}))
        .tally(SOME, |scene| scene.act(kick).noticed(Notice::DoorBroken))
        .assert_chance(true, 10.0 / 35.0);
    full("@|.", json!({})).tally(SOME, |scene| scene.act(kick).hp_lost()).assert_uniform(1, 5);
}

#[test]
fn fea_02_a_fountain_dries_up_a_third_of_the_time_and_may_hold_snakes() {
    let fountain = on('{', json!({}));
    fountain
        .tally(SOME, |scene| scene.act(Action::Drink).noticed(Notice::FountainDried))
        .assert_chance(true, 1.0 / 3.0);
    assert!(
        ever(&fountain, |scene| scene.act(Action::Drink).count_of(MonsterKind::WaterMoccasin) >= 2)
    );
}

#[test]
fn fea_03_a_lawful_hero_of_the_fifth_level_may_get_excalibur() {
    let dips = |level, alignment| {
        let hero = json!({ "role": "valkyrie", "level": level, "alignment": alignment, "inventory": ["long sword"] });
        on('{', hero).tally(SOME, |scene| {
            scene
                .act(Action::Dip { item: slot('a'), into: Vessel::Here })
                .hero
                .pack
                .find(|it| it.artifact == Some(Artifact::Excalibur))
                .is_some()
        })
    };
    dips(5, "lawful").assert_chance(true, 1.0 / 6.0);
    assert_eq!([dips(4, "lawful").results(), dips(5, "neutral").results()], [[false]; 2]);
}

#[test]
fn fea_04_a_sink_has_one_ring() {
    let mut scene =
        full("@K....", json!({ "hero": { "max_hp": 100_000, "traits": ["slow_digestion"] } }))
            .scene(1);
    (0..500).for_each(|_| _ = scene.kick(Dir::E));
    assert_eq!(
        scene
            .level
            .objects
            .iter()
            .filter(|(pos, it)| pos.x == 1 && it.kind.class == quaff_catalog::ItemClass::Ring)
            .count(),
        1
    );
}

#[test]
fn fea_06_prayer_cures_lycanthropy_but_not_on_another_gods_altar() {
    let is_cured = |altar| {
        let mut scene =
            on('_', json!({ "prayer_timeout": 150, "alignment_record": 3, "luck": 2 })).scene(0);
        scene.level.add_fixture(Pos::new(2, 2), Fixture::Altar(altar));
        scene.infect(Some(MonsterKind::Wererat));
        scene.act(Action::Pray).hero.fortunes.lycanthropy.is_none()
    };
    assert!(is_cured(Alignment::Neutral) && !is_cured(Alignment::Chaotic));
}

#[test]
fn fea_07_each_prayer_that_comes_too_soon_is_punished_harder() {
    let stage = on('.', json!({ "prayer_timeout": 1000 }));
    let is_smitten = |scene: &mut Scene, prayers| {
        scene.until(prayers, Action::Pray, |it| it.died_of() == Some(Harm::Other))
    };
    assert!(
        !ever(&stage, |scene| is_smitten(scene, 1)) && ever(&stage, |scene| is_smitten(scene, 4))
    );
}

#[test]
fn a_fresh_sacrifice_shortens_the_wait_for_the_next_prayer() {
    let mut scene =
        on('_', json!({ "prayer_timeout": 100, "inventory": ["jackal corpse"] })).scene(0);
    scene.act(Action::Offer { item: Some(slot('a')), object: None });
    assert_eq!((scene.hero.faith.timeout, scene.hero.pack.iter().count()), (74, 0));
}

#[test]
fn a_ball_slows_the_steps_that_are_taken_and_no_others() {
    let lost = |is_punished, dir| {
        let mut scene = full("@..\n.'.", json!({})).scene(0);
        scene.hero.fortunes.is_punished = is_punished;
        scene.hero.points = 2 * ACTION_COST;
        scene.turn = 2;
        _ = scene.walk(dir);
        2 - scene.hero.points / ACTION_COST
    };
    assert_eq!([lost(false, Dir::E), lost(true, Dir::E), lost(true, Dir::Se)], [0, 1, 0]);
}
