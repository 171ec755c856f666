//! Hunger and eating.

use quaff_catalog::Trait;
use quaff_protocol::{Condition, Hunger, Notice};

use super::*;

fn eat(scene: &mut Scene) -> &mut Scene {
    scene.act(Action::eat(slot('a')))
}

fn larder(food: &str, nutrition: i32) -> Stage {
    alone(json!({ "inventory": [food], "nutrition": nutrition }))
}

fn noticed(scene: &Scene, notice: Notice) -> bool {
    scene.happened(|kind| *kind == EventKind::Notice { notice })
}

#[test]
fn hun_01_each_state_begins_at_its_threshold_and_weakness_costs_strength() {
    use Hunger::*;
    for (nutrition, before, after, str) in
        [(1001, Satiated, NotHungry, 10), (151, NotHungry, Hungry, 10), (51, Hungry, Weak, 9)]
    {
        let mut scene = larder("apple", nutrition).scene(0);
        assert_eq!(scene.observation().hero.hunger, before);
        assert!(
            scene.act(WAIT).happened(|kind| *kind == EventKind::HungerChanged { hunger: after })
        );
        assert_eq!(scene.observation().hero.attributes.str, str);
    }
}

#[test]
fn hun_01_the_hero_starves_below_a_limit_set_by_constitution() {
    let mut scene = larder("apple", 10).scene(0);
    while !scene.is_over() {
        scene.act(WAIT);
    }
    assert_eq!((scene.died_of(), scene.hero.nutrition), (Some(Harm::Starvation), -201));
}

#[test]
fn hun_02_rings_add_to_the_nutrition_used() {
    let rings = [
        ("+0 ring of protection", 40),
        ("+1 ring of protection", 42),
        ("ring of slow digestion", 2),
    ];
    let greedy =
        ["ring of hunger", "ring of conflict", "ring of regeneration"].map(|ring| (ring, 62));
    for (ring, used) in rings.into_iter().chain(greedy) {
        let mut scene = larder(&format!("{ring} (worn)"), 900).scene(0);
        assert_eq!(900 - scene.times(40, WAIT).hero.nutrition, used, "{ring}");
    }
}

#[test]
fn hun_02_a_melee_attack_costs_double() {
    assert_eq!(
        duel(json!({}), json!({ "kind": "newt" })).scene(0).times(10, STRIKE).hero.nutrition,
        880
    );
}

#[test]
fn hun_02_sleep_saves_nine_tenths_and_paralysis_nothing() {
    let used = |conditions| {
        alone(json!({ "conditions": conditions })).tally(RUNS, |scene| 900 - scene.hero.nutrition)
    };
    used(json!({ "asleep": 1 })).assert_chance(1, 0.1);
    used(json!({ "paralyzed": 1 })).assert_chance(1, 1.0);
}

#[test]
fn hun_03_the_hero_faints_on_running_out_and_then_by_chance() {
    assert_eq!(larder("apple", 1).tally(20, |scene| scene.act(WAIT).turn).results(), [11]);
    let turns = larder("apple", -49).tally(RUNS, |scene| scene.act(WAIT).turn);
    assert_eq!(turns.results(), [2, 16]);
    turns.assert_chance(16, 6.0 / 25.0);
}

#[test]
fn hun_04_a_food_ration_gives_800_over_five_turns() {
    let mut scene = larder("2 food rations", 100).scene(0);
    assert_eq!((eat(&mut scene).turn, scene.hero.nutrition), (6, 100 + 800 - 5));
    assert_eq!(scene.observation().inventory[0].count, 1);
}

#[test]
fn hun_04_an_interrupted_meal_keeps_its_slot_and_can_be_resumed() {
    let hero =
        json!({ "inventory": ["fedora", "food ration", "+30 dagger (wielded)"], "nutrition": 100 });
    let mut scene = duel(hero, json!({ "kind": "wolf", "level": 40, "max_hp": 1 })).scene(0);
    scene.act(Action::drop(slot('a'))).act(Action::eat(slot('b')));
    assert!(scene.observation().item(slot('b')).unwrap().partly_eaten);
    assert_eq!(scene.hero.nutrition, 100 + 160 - 2);
    scene.act(STRIKE).act(Action::eat(slot('b')));
    assert_eq!((scene.turn, scene.hero.nutrition), (8, 100 + 800 - 8));
}

#[test]
fn hun_04_a_meal_stops_with_a_warning_at_1500() {
    let mut scene = larder("food ration", 1400).scene(0);
    assert!(noticed(eat(&mut scene), Notice::Stuffed));
    assert_eq!(scene.hero.nutrition, 1400 + 160 - 1);
}

#[test]
fn hun_04_eating_on_to_2000_chokes_nineteen_times_in_twenty() {
    let choked = larder("food ration", 1600)
        .tally(RUNS, |scene| eat(scene).died_of() == Some(Harm::Choking));
    choked.assert_chance(true, 0.95);
}

#[test]
fn hun_05_a_corpse_takes_time_by_its_weight_and_a_lichen_never_rots() {
    let meals = larder("lichen corpse", 500).tally(100, |scene| {
        scene.times(300, WAIT);
        (eat(scene).turn, scene.hero.nutrition)
    });
    assert_eq!(meals.results(), [(304, 500 - 303 + 200)]);
    let jackal = tally_some(&larder("jackal corpse", 500), 100, |scene| {
        (!noticed(eat(scene), Notice::BadFood)).then(|| (scene.turn, scene.hero.nutrition))
    });
    assert_eq!(jackal.results(), [(1 + 7, 500 + 250 - 7)]);
}

#[test]
fn hun_05_one_fresh_corpse_in_seven_is_bad() {
    let bad = larder("newt corpse", 500).tally(RUNS, |scene| noticed(eat(scene), Notice::BadFood));
    bad.assert_chance(true, 1.0 / 7.0);
}

#[test]
fn hun_05_an_old_corpse_is_tainted_and_kills_in_10_to_19_turns() {
    let lasted = larder("jackal corpse", 500).tally(1000, |scene| {
        scene.turn = 200;
        assert!(
            eat(scene).hero.is(Condition::FoodPoisoned) && scene.observation().inventory.is_empty()
        );
        scene.act(Action::Wait { count: Some(100) });
        assert_eq!(scene.died_of(), Some(Harm::FoodPoisoning));
        scene.turn as i32 - 200
    });
    lasted.assert_uniform(10, 19);
}

#[test]
fn hun_05_acidic_and_poisonous_corpses_hurt() {
    larder("acid blob corpse", 500).tally(1500, |scene| eat(scene).hp_lost()).assert_uniform(1, 15);
    larder("kobold corpse", 500)
        .tally(1500, |scene| eat(scene).hero.base.str < 10)
        .assert_chance(true, 0.8);
}

#[test]
fn hun_05_a_corpse_rots_away_at_about_age_250() {
    let rest =
        json!({ "hero": { "inventory": ["newt corpse"] }, "objects": [{ "item": "newt corpse" }] });
    let mut scene = stage(HALL, rest).scene(0);
    let left =
        |scene: &Scene| scene.observation().inventory.len() + scene.observation().objects.len();
    assert_eq!(left(scene.times(240, WAIT)), 2);
    assert_eq!(left(scene.times(20, WAIT)), 0);
}

#[test]
fn hun_07_a_finished_corpse_conveys_a_trait_by_its_level() {
    let gains = |corpse, gift| {
        tally_some(&larder(corpse, 500), 1500, |scene| {
            eat(scene)
                .observation()
                .inventory
                .is_empty()
                .then(|| scene.observation().hero.traits.contains(gift))
        })
    };
    gains("floating eye corpse", Trait::Telepathy).assert_chance(true, 1.0);
    gains("fire ant corpse", Trait::FireResistance).assert_chance(true, 3.0 / 15.0);
    gains("blue jelly corpse", Trait::ColdResistance).assert_chance(true, 4.0 / 15.0 / 2.0);
}
