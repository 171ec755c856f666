use quaff_protocol::Aim;

use super::*;

/// A little dog stands at [5, 2].
fn with_dog(mut rest: Value) -> Stage {
    let mut monsters = vec![
        json!({ "kind": "little dog", "at": [5, 2], "attitude": "tame", "level": 2, "max_hp": 16 }),
    ];
    monsters.extend(rest["monsters"].as_array().cloned().unwrap_or_default());
    rest["monsters"] = json!(monsters);
    full(YARD, rest)
}

fn near(item: &str, x: i32) -> Stage {
    with_dog(json!({ "objects": [{ "item": item, "at": [x, 2] }] }))
}

#[test]
fn pet_01_each_role_starts_beside_its_pet() {
    for (role, kind) in [
        ("samurai", MonsterKind::LittleDog),
        ("wizard", MonsterKind::Kitten),
        ("knight", MonsterKind::Pony),
    ] {
        let game = whole_game(role, 1);
        let pet = game.level.living().find(|it| it.attitude == Attitude::Tame).unwrap();
        assert_eq!((pet.kind, pet.tameness, pet.pos.distance(game.hero.pos)), (kind, 10, 1));
    }
}

#[test]
fn pet_02_and_03_a_dog_eats_meat_underfoot_but_no_poison_and_no_apple() {
    let eats = |item| near(item, 5).scene(0).prod().did(Deed::Ate);
    assert!(
        eats("tripe ration")
            && eats("newt corpse")
            && !eats("kobold corpse")
            && !eats("apple")
            && !eats("food ration")
    );
}

#[test]
fn pet_04_it_fetches_what_is_not_cursed() {
    let fetches = |item| near(item, 5).tally(SOME, |scene| scene.prod().did(Deed::PickedUp));
    fetches("dagger").assert_chance(true, 13.0 / 20.0 * 0.9);
    assert_eq!(fetches("cursed dagger").results(), [false]);
}

#[test]
fn pet_05_it_goes_for_a_treat_and_otherwise_for_a_hero_who_is_far() {
    let goes_east =
        |stage: Stage| (0..100).filter(|&seed| stage.scene(seed).prod().foe().pos.x == 6).count();
    assert!(goes_east(near("tripe ration", 9)) > 85 && goes_east(with_dog(json!({}))) < 40);
}

#[test]
fn pet_06_it_seldom_steps_on_a_cursed_item() {
    let steps_on = |item| {
        (0..200)
            .filter(|&seed| near(item, 4).scene(seed).prod().foe().pos == Pos::new(4, 2))
            .count()
    };
    assert!(steps_on("cursed chain mail") < 8 && steps_on("chain mail") > 80);
}

#[test]
fn pet_07_to_09_it_fights_the_weak_who_strike_back_and_it_grows_by_its_kills() {
    let facing = |kind, hp| {
        with_dog(
            json!({ "monsters": [{ "kind": kind, "at": [6, 2], "max_hp": hp, "conditions": [] }] }),
        )
    };
    let attacks = |scene: &Scene| {
        scene
            .observation()
            .events
            .iter()
            .filter(|it| matches!(it.kind, EventKind::Attack { .. }))
            .count()
    };
    assert_eq!(facing("jackal", 99).tally(100, |scene| attacks(scene.prod())).results(), [1, 2]);
    assert!(always(&facing("owlbear", 99), |scene| attacks(scene.prod()) == 0));
    assert!(ever(&facing("newt", 1), |scene| scene.prod().foe().level == 3
        && scene.hero.experience == 0));
}

#[test]
fn pet_10_a_meal_feeds_it_and_hunger_weakens_and_kills_it() {
    let mut scene = near("tripe ration", 5).scene(0);
    assert_eq!((scene.prod().foe().mind.fed_until, scene.foe().tameness), (1001 + 6 * 200, 11));
    scene.level.monsters[0].mind.eating = 0;
    scene.turn = 2702;
    assert_eq!(scene.prod().foe().hp.max, 5);
    scene.turn = 2952;
    assert!(scene.prod().foe().gone);
}

#[test]
fn pet_11_it_changes_places_six_times_in_seven() {
    let stage = facing(json!({}), json!({ "kind": "kitten", "attitude": "tame" }));
    stage.tally(SOME, |scene| scene.act(EAST).hero.pos.x).assert_chance(2, 6.0 / 7.0);
}

#[test]
fn pet_12_left_behind_it_forgets_the_hero() {
    let after = |turns| {
        let mut pet = with_dog(json!({})).scene(0).prod().foe();
        pet.catch_up(turns, turns);
        (pet.attitude, pet.tameness)
    };
    assert_eq!(
        [300, 1500, 1800].map(after),
        [(Attitude::Tame, 8), (Attitude::Peaceful, 0), (Attitude::Hostile, 0)]
    );
}

#[test]
fn pet_13_thrown_food_tames_a_dog_that_eats_it_and_calms_one_that_does_not() {
    let after = |food| {
        let mut scene = facing(json!({ "inventory": [food] }), json!({ "kind": "dog" })).scene(0);
        scene.act(Action::Throw { item: slot('a'), dir: Aim::E }).foe().attitude
    };
    assert_eq!(["food ration", "apple"].map(after), [Attitude::Tame, Attitude::Peaceful]);
}
