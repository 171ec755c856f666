//! Tins.

use quaff_catalog::Tin;
use quaff_protocol::{Decline, Failure};

use super::*;

const MEAT: &str = "tin of nurse meat";

/// A hurt dwarf, to whom nurse meat is only food.
fn diner(inventory: &[&str], hero: Value) -> Value {
    let base = json!({
        "race": "dwarf", "hp": 50, "max_hp": 100, "nutrition": 400, "inventory": inventory,
        "attributes": {"str": 12, "dex": 13},
    });
    json!({"hero": with(base, hero)})
}

fn eats(scene: &mut Scene) -> &mut Scene {
    scene.act(Action::eat(slot('a')))
}

fn delay(scene: &mut Scene) -> i32 {
    eats(scene).turn as i32 - 2
}

/// What the meal has added, now that each turn has cost 1.
fn nutrition(scene: &Scene) -> i32 {
    scene.hero.nutrition - 401 + scene.turn as i32
}

#[test]
fn nur_15_one_action_and_one_charge_make_a_homemade_tin_of_a_corpse_of_any_age() {
    for beatitude in BEATITUDES {
        let setup = with(
            diner(&[&format!("{beatitude} tinning kit (30)")], json!({})),
            json!({"objects": [{"item": "nurse corpse", "at": [2, 2]}]}),
        );
        let mut scene = hall(setup).scene(0);
        scene.level.objects[0].1.died_on = -200;
        scene.act(Action::apply(slot('a'), None));
        let [kit, tin] = ['a', 'b'].map(|letter| scene.hero.pack.get(slot(letter)).unwrap());
        assert_eq!((scene.turn, kit.charges, scene.level.objects.len()), (2, 29, 0));
        assert_eq!((tin.tin, tin.species), (Some(Tin::Homemade), Some(MonsterKind::Nurse)));
        assert_eq!((tin.beatitude.id(), tin.weight()), (beatitude, 10));
    }
}

#[test]
fn nur_15_the_tins_of_one_kit_stack_and_tell_no_more_of_its_beatitude() {
    let inventory = ["unidentified cursed tinning kit", "newt corpse", "newt corpse"];
    let mut scene = hall(diner(&inventory, json!({}))).scene(0);
    let tin = Action::apply(slot('a'), None);
    let tins = scene.act(tin).act(tin).observation().inventory[1];
    assert_eq!((tins.kind, tins.count, tins.beatitude), (Some(ItemKind::Tin), 2, None));
}

#[test]
fn nur_15_it_needs_a_charge_and_an_uneaten_corpse() {
    let tin = Action::apply(slot('a'), None);
    let mut scene =
        hall(diner(&["tinning kit (1)", "newt corpse", "jackal corpse"], json!({}))).scene(0);
    assert_eq!(scene.act(tin).count_of(ItemKind::Tin), 1);
    assert_eq!(scene.refusal(tin), Reason::NoCharges);
    let mut scene = hall(diner(&["tinning kit", "newt corpse"], json!({}))).scene(0);
    scene.hero.pack.edit(slot('b'), |corpse| corpse.bites = 1);
    assert_eq!(scene.waits(1).refusal(tin), Reason::NoCorpse);
}

#[test]
fn nur_16_the_delay_depends_on_the_tin_and_on_what_is_wielded() {
    let by_hand = (10, 10 + 500 / 25);
    let cases = [
        ("blessed", "blessed tin opener (wielded)", (0, 0)),
        ("blessed", "cursed tin opener (wielded)", (0, 1)),
        ("blessed", "dagger (wielded)", (0, 1)),
        ("blessed", "apple", (0, 1)),
        ("uncursed", "blessed tin opener (wielded)", (0, 0)),
        ("uncursed", "tin opener (wielded)", (0, 1)),
        ("uncursed", "cursed tin opener (wielded)", (0, 2)),
        ("uncursed", "dagger (wielded)", (3, 3)),
        ("cursed", "elven dagger (wielded)", (3, 3)),
        ("uncursed", "knife (wielded)", (3, 3)),
        ("uncursed", "axe (wielded)", (6, 6)),
        ("uncursed", "pick-axe (wielded)", (6, 6)),
        ("uncursed", "battle-axe (wielded)", by_hand),
        ("uncursed", "scalpel (wielded)", by_hand),
        ("uncursed", "tin opener", by_hand),
    ];
    for (beatitude, tool, (least, most)) in cases {
        let delays =
            hall(diner(&[&format!("{beatitude} {MEAT}"), tool], json!({}))).tally(300, delay);
        assert_eq!(delays.results(), Vec::from_iter(least..=most), "{beatitude}, {tool}");
        delays.assert_chance(least, 1.0 / f64::from(most - least + 1));
    }
}

#[test]
fn nur_16_a_delay_above_50_is_abandoned_and_the_tin_kept() {
    let stage = hall(diner(&[MEAT], json!({"attributes": {"str": 3, "dex": 3}})));
    let abandoned = stage.tally(600, |scene| {
        assert!(delay(scene) <= 50);
        let gave_up = scene.saw(|it| it == EventKind::ActionFailed { reason: Failure::TinResists });
        assert_eq!(
            (scene.count_of(ItemKind::Tin) == 1, scene.hero.hp().now == 50),
            (gave_up, gave_up)
        );
        gave_up
    });
    // The delay is 10 to 93.
    abandoned.assert_chance(true, 43.0 / 84.0);
}

#[test]
fn nur_16_an_interrupted_attempt_starts_afresh() {
    let jackal = json!({"monsters": [{"kind": "jackal", "level": 20}]});
    Stage::new(CLOSET, with(diner(&[MEAT, "axe (wielded)"], json!({})), jackal)).always(
        10,
        |scene| {
            assert_eq!((eats(scene).turn, scene.count_of(ItemKind::Tin)), (3, 1));
            scene.vanish(0);
            assert_eq!((eats(scene).turn, scene.count_of(ItemKind::Tin)), (3 + 7, 0));
        },
    );
}

#[test]
fn nur_16_the_hero_is_told_the_contents_and_may_decline_which_wastes_the_tin() {
    let cases = [
        ("dwarf", Decline::Always, false),
        ("dwarf", Decline::Cannibalism, true),
        ("human", Decline::Cannibalism, false),
        ("human", Decline::Never, true),
    ];
    for (race, decline, eaten) in cases {
        let tin = format!("unidentified blessed {MEAT}");
        let mut scene = hall(diner(&[&tin], json!({"race": race}))).scene(0);
        assert_eq!(scene.observation().inventory[0].species, None);
        scene.act(Action::Eat { item: Some(slot('a')), object: None, decline: Some(decline) });
        let nurse = Some(MonsterKind::Nurse);
        assert!(
            scene.saw(|it| matches!(it, EventKind::TinOpened { item } if item.species == nurse))
        );
        assert_eq!((scene.count_of(ItemKind::Tin), scene.hero.hp().now == 100), (0, eaten));
        assert_eq!(scene.hero.luck < 0, eaten && race == "human");
    }
}

#[test]
fn nur_17_one_cursed_tin_in_eight_explodes_harder_with_depth_and_stuns_for_as_long() {
    for (depth, sides) in [(1, 6), (4, 9), (5, 9), (13, 13)] {
        let setup = diner(&[&format!("cursed {MEAT}"), "blessed tin opener (wielded)"], json!({}));
        let stage = hall(with(setup, json!({"level": {"depth": depth}})));
        let blasts = stage.sample(2000, |scene| {
            let damage = eats(scene).damage_from(Harm::Tin)?;
            assert_eq!((scene.hero.hp().now, scene.count_of(ItemKind::Tin)), (50 - damage, 0));
            assert_eq!(scene.dose_of(Condition::Stunned), damage);
            Some(damage)
        });
        blasts.assert_uniform(1, sides);
        if depth == 1 {
            stage
                .tally(2000, |scene| eats(scene).noticed(Notice::RottenTin))
                .assert_chance(true, 7.0 / 8.0);
        }
    }
}

#[test]
fn nur_17_a_rotten_tin_feeds_nothing_and_sickens_but_still_heals() {
    let cases = [("blessed", 0.0), ("uncursed", 1.0 / 7.0)];
    for (beatitude, chance) in cases {
        let tin = format!("{beatitude} homemade {MEAT}");
        let hero = json!({"conditions": ["blind"]});
        let stage = hall(diner(&[&tin, "blessed tin opener (wielded)"], hero));
        let rotten = stage.tally(1500, |scene| {
            let rotten = eats(scene).hero.is(Condition::Vomiting);
            assert_eq!(nutrition(scene), if rotten { 0 } else { 50 });
            assert!(scene.hero.hp() == Pool::full(100) && !scene.hero.is(Condition::Blind));
            rotten
        });
        rotten.assert_chance(true, chance);
    }
    let stage =
        hall(diner(&[&format!("cursed {MEAT}"), "blessed tin opener (wielded)"], json!({})));
    let of_rotten = |look: fn(&Scene) -> i32| {
        stage.sample(600, |scene| eats(scene).noticed(Notice::RottenTin).then(|| look(scene)))
    };
    of_rotten(|scene| scene.dose_of(Condition::Vomiting)).assert_uniform(10, 24);
    of_rotten(|scene| scene.hero.has(Trait::PoisonResistance).into()).assert_chance(1, 11.0 / 15.0);
}

#[test]
fn nur_18_full_healing_heals_400_in_one_action_and_unlike_the_meat_raises_the_maximum() {
    for (beatitude, gain) in BEATITUDES.into_iter().zip([8, 4, 0]) {
        let potion = format!("{beatitude} potion of full healing");
        for (max, after) in [(100, Pool::full(100 + gain)), (900, pool(450, 900))] {
            let mut scene = hall(diner(&[&potion], json!({"max_hp": max}))).scene(0);
            assert_eq!((scene.quaffs().hero.hp(), scene.turn), (after, 2));
        }
    }
    let mut scene = hall(diner(&[MEAT], json!({"max_hp": 900}))).scene(0);
    assert_eq!(eats(&mut scene).hero.hp(), Pool::full(900));
}
