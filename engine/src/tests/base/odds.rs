//! The lesser dice: of random items, exercise, poison, bad food and sleep.

use quaff_catalog::{Attribute, Beatitude, Content, ItemClass, ItemKind, Tin};
use quaff_protocol::{Aim, Condition, Notice};

use super::*;
use crate::generate::{random_item, random_item_of};
use crate::rng::{Purpose, Stream};
use crate::state::Item;

fn many<T: Ord>(mut roll: impl FnMut(&mut Stream) -> T) -> Tally<T> {
    let dice = &mut Stream::new(0, Purpose::Objects);
    (0..20_000).map(|_| roll(dice)).collect()
}

fn of_kind<T: Ord>(kind: ItemKind, fact: fn(Item) -> T) -> Tally<T> {
    many(|dice| fact(random_item_of(&Content::SMALL_GAME, kind, 1, dice)))
}

#[test]
fn rnd_01_a_tail_grows_by_its_chance_up_to_five_or_a_third_of_the_level() {
    let thirds = many(|dice| dice.tail(3, 1));
    for (length, chance) in [(1, 2.0 / 3.0), (2, 2.0 / 9.0), (4, 2.0 / 81.0), (5, 1.0 / 81.0)] {
        thirds.assert_chance(length, chance);
    }
    let dice = &mut Stream::new(0, Purpose::Objects);
    assert_eq!([1, 17, 18, 30].map(|level| dice.tail(1, level)), [5, 5, 6, 10]);
}

#[test]
fn rnd_03_luck_pulls_a_roll_down_by_a_third_of_itself_or_on_a_large_die_by_all() {
    many(|dice| dice.lucky(15, 5)).assert_chance(0, (3.0 * 38.0 + 1.0) / 39.0 / 15.0);
    many(|dice| dice.lucky(16, 5)).assert_chance(0, (6.0 * 41.0 + 1.0) / 42.0 / 16.0);
    many(|dice| dice.lucky(16, -5)).assert_chance(0, 1.0 / 42.0 / 16.0);
}

#[test]
fn obj_01_classes_and_kinds_come_by_their_odds_among_those_that_exist() {
    use ItemClass::*;
    let classes = many(|dice| random_item(&Content::SMALL_GAME, 1, dice).kind.class);
    let odds = [
        (Food, 20),
        (Potion, 16),
        (Scroll, 16),
        (Weapon, 10),
        (Armor, 10),
        (Tool, 8),
        (Gem, 8),
        (Spellbook, 4),
        (Wand, 4),
        (Ring, 3),
    ];
    // The only amulet is never random.
    odds.into_iter()
        .for_each(|(class, share)| classes.assert_chance(class, f64::from(share) / 99.0));
    many(|dice| random_item(&Content::SMALL_GAME, 1, dice).kind)
        .assert_chance(ItemKind::ScrollOfIdentify, 16.0 / 99.0 * 180.0 / 405.0);
}

#[test]
fn obj_03_and_04_weapons_and_armor_are_enchanted_by_their_odds() {
    let quality = |item: Item| (item.beatitude, item.enchantment.signum());
    let maces = of_kind(ItemKind::Mace, quality);
    maces.assert_chance((Beatitude::Blessed, 1), 1.0 / 22.0);
    maces.assert_chance((Beatitude::Cursed, -1), 1.0 / 11.0);
    maces.assert_chance((Beatitude::Blessed, 0), 9.0 / 11.0 / 20.0);
    of_kind(ItemKind::Helmet, quality)
        .assert_chance((Beatitude::Uncursed, 1), 101.0 / 110.0 / 20.0);
    of_kind(ItemKind::LevitationBoots, quality).assert_chance((Beatitude::Cursed, -1), 0.9);
    of_kind(ItemKind::Arrow, |item| item.count as i32).assert_uniform(6, 11);
    of_kind(ItemKind::Dart, |item| item.poisoned).assert_chance(true, 0.01);
}

#[test]
fn obj_05_rings_are_cursed_and_wands_charged_by_their_kind() {
    use ItemKind::*;
    let rings = [
        (RingOfStealth, 0.1),
        (RingOfTeleportation, 0.9),
        (RingOfPolymorph, 0.9),
        (RingOfHunger, 0.9),
        (RingOfAggravateMonster, 0.9),
    ];
    for (ring, chance) in rings {
        let beatitudes = of_kind(ring, |item| item.beatitude);
        beatitudes.assert_chance(Beatitude::Cursed, chance);
        beatitudes.assert_chance(Beatitude::Blessed, 0.0);
    }
    for (kind, least, most) in
        [(WandOfFire, 4, 8), (WandOfCreateMonster, 11, 15), (TinningKit, 30, 99)]
    {
        of_kind(kind, |item| i32::from(item.charges)).assert_uniform(least, most);
    }
}

#[test]
fn tab_16_one_random_tin_in_six_holds_spinach() {
    of_kind(ItemKind::Tin, |item| item.tin).assert_chance(Some(Tin::Spinach), 1.0 / 6.0);
}

#[test]
fn att_02_exercise_counts_less_for_the_strong_and_abuse_half_of_the_time() {
    let moved = |hero: Value, attribute: Attribute, from: i8, train: fn(&mut Game, Attribute)| {
        let mut scene = alone(hero).scene(0);
        let once = |_| {
            scene.hero.exercise[attribute] = from;
            train(&mut scene, attribute);
            scene.hero.exercise[attribute] - from
        };
        (0..5000).map(once).collect::<Tally<_>>()
    };
    for (dex, chance) in [(3, 15.0 / 19.0), (17, 1.0 / 19.0), (18, 0.0)] {
        moved(json!({ "attributes": { "dex": dex } }), Attribute::Dex, 0, Game::exercise)
            .assert_chance(1, chance);
    }
    moved(json!({}), Attribute::Dex, -49, Game::abuse).assert_chance(-1, 0.5);
    assert_eq!(moved(json!({}), Attribute::Dex, -50, Game::abuse).results(), [0]);
    assert_eq!(moved(json!({}), Attribute::Dex, 50, Game::exercise).results(), [0]);
    assert_eq!(moved(json!({ "form": "wolf" }), Attribute::Dex, 0, Game::abuse).results(), [0]);
    moved(json!({ "form": "wolf" }), Attribute::Wis, 0, Game::abuse).assert_chance(-1, 0.5);
}

#[test]
fn cmb_06_a_poisoned_missile_adds_d6_or_kills_unless_resisted_and_may_lose_its_poison() {
    // The enchantment takes the dart's own damage down to 1, and the ring makes up for it.
    let hero = json!({ "inventory": ["poisoned -3 dart", "+30 ring of increase accuracy (worn)"] });
    let throw = Action::Throw { item: slot('a'), dir: Aim::E };
    let jackal = duel(hero.clone(), json!({ "kind": "jackal" }));
    jackal.tally(RUNS, |scene| scene.act(throw).level.monsters.is_empty()).assert_chance(true, 0.1);
    let wounds = |stage| {
        tally_some(stage, 500, |scene| Some(1000 - scene.act(throw).level.monsters.first()?.hp.now))
    };
    wounds(&jackal).assert_uniform(2, 7);
    assert_eq!(wounds(&duel(hero, json!({ "kind": "snake" }))).results(), [1]);
    let hero = json!({ "inventory": ["poisoned +30 dart"] });
    let darts = tally_some(&duel(hero, json!({ "kind": "snake" })), RUNS, |scene| {
        Some(scene.act(throw).level.objects.first()?.1.poisoned)
    });
    darts.assert_chance(false, 0.1);
}

#[test]
fn cmb_05_and_13_erosion_takes_from_damage_and_from_armor_class() {
    let hero =
        json!({ "luck": 10, "level": 9, "inventory": ["very rusty +2 long sword (wielded)"] });
    duel(hero, json!({ "kind": "jackal" }))
        .tally(500, |scene| 1000 - scene.act(STRIKE).foe().hp.now)
        .assert_uniform(1, 8);
    let ac = |piece: &str| {
        alone(json!({ "inventory": [format!("very rusty {piece} (worn)")] })).scene(0).hero.ac()
    };
    assert_eq!(["plate mail", "+1 helmet"].map(ac), [5, 9]);
}

#[test]
fn hun_06_bad_food_confuses_blinds_or_knocks_out_and_feeds_a_quarter() {
    let diner = alone(
        json!({ "nutrition": 200, "traits": ["slow_digestion"], "inventory": ["newt corpse"] }),
    );
    let effects = tally_some(&diner, 7000, |scene| {
        scene.act(Action::eat(slot('a')));
        let began =
            |condition| scene.happened(|kind| *kind == EventKind::ConditionStarted { condition });
        let effect = [Condition::Confused, Condition::Blind, Condition::Unconscious]
            .into_iter()
            .find(|&it| began(it));
        let finished = scene.observation().inventory.is_empty();
        scene
            .noticed(Notice::BadFood)
            .then_some((effect, finished.then_some(scene.hero.nutrition - 200)))
    });
    effects.assert_chance((Some(Condition::Confused), Some(5)), 1.0 / 4.0);
    effects.assert_chance((Some(Condition::Blind), Some(5)), 3.0 / 16.0);
    effects.assert_chance((Some(Condition::Unconscious), None), 3.0 / 16.0);
    effects.assert_chance((None, Some(5)), 3.0 / 8.0);
}

#[test]
fn sta_09_each_hit_wakes_a_sleeper_one_time_in_ten() {
    // It never misses, and its first bite comes on turn 2.
    let jackal = json!({ "kind": "jackal", "level": 20 });
    let woke = duel(json!({ "conditions": { "asleep": 4 } }), jackal.clone())
        .tally(RUNS, |scene| scene.turn);
    woke.assert_chance(3, 0.1);
    woke.assert_chance(5, 0.81);
    let paralyzed = duel(json!({ "conditions": { "paralyzed": 4 } }), jackal);
    assert_eq!(paralyzed.tally(100, |scene| scene.turn).results(), [5]);
}

#[test]
fn sta_11_polymorph_may_shock_or_remake_and_otherwise_gives_a_form_for_a_time() {
    let zapper = alone(json!({ "level": 30, "inventory": ["wand of polymorph"] }));
    let change =
        |scene: &mut Scene| scene.act(Action::zap(slot('a'), Some(Aim::Oneself))).hero.form;
    let results = zapper.tally(RUNS, |scene| match change(scene) {
        Some(form) => {
            let level = i32::from(form.kind.level);
            assert!((level.max(1)..=(8 * level).max(4)).contains(&form.hp.max) && form.turns < 999);
            assert_eq!(scene.hero.ac(), i32::from(form.kind.ac));
            "form"
        }
        None if scene.noticed(Notice::Remade) => "remade",
        None => "shock",
    });
    results.assert_chance("shock", 9.0 / 20.0);
    results.assert_chance("remade", 11.0 / 20.0 / 5.0);
    let turns = alone(json!({ "level": 1, "form": "tiger" }))
        .tally(1500, |scene| scene.hero.form.unwrap().turns);
    assert_eq!(turns.results(), Vec::from_iter(500 / 6..=999 / 6));
}
