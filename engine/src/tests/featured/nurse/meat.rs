//! A nurse's corpse.

use super::*;

fn diner(hero: Value) -> Stage {
    let base = json!({"hp": 3, "max_hp": 50, "nutrition": 400, "inventory": ["nurse corpse"]});
    hall(json!({"hero": with(base, hero)}))
}

/// Eats the first item, and tallies the runs in which one sitting finished it.
fn after_meals<T: Ord>(stage: &Stage, runs: u64, look: impl Fn(&Scene) -> T) -> Tally<T> {
    let finished = |event| matches!(event, EventKind::Ate { finished: true, .. });
    stage.sample(runs, |scene| scene.act(Action::eat(slot('a'))).saw(finished).then(|| look(scene)))
}

#[test]
fn nur_13_half_of_all_kills_leave_a_corpse() {
    let corpses = ward(WIKI, json!({"level": 20}), json!({"hp": 1})).tally(1000, |scene| {
        let mut left = scene.act(Action::Attack { dir: Dir::E }).level.objects.iter();
        left.any(|(_, item)| item.species == Some(MonsterKind::Nurse))
    });
    corpses.assert_chance(true, 0.5);
}

#[test]
fn nur_13_the_meal_takes_25_turns_heals_fully_ends_blindness_and_may_give_resistance() {
    let meals = after_meals(&diner(json!({"conditions": ["blind"]})), 2000, |scene| {
        assert_eq!((scene.turn, scene.hero.hp()), (26, Pool::full(50)));
        assert!(!scene.hero.is(Condition::Blind));
        scene.hero.has(Trait::PoisonResistance)
    });
    meals.assert_chance(true, 11.0 / 15.0);
}

#[test]
fn nur_13_a_polymorphed_hero_heals_the_form() {
    let meals =
        after_meals(&diner(json!({"form": "wolf", "level": 5})), 20, |scene| scene.hero.hp().now);
    assert_eq!(meals.results(), [50]);
}

#[test]
fn nur_13_a_tainted_corpse_gives_nothing() {
    diner(json!({})).always(30, |scene| {
        scene.hero.pack.edit(slot('a'), |corpse| corpse.died_on = -200);
        assert!(scene.act(Action::eat(slot('a'))).hero.is(Condition::FoodPoisoned));
        assert!(scene.hero.hp().now == 3 && !scene.hero.has(Trait::PoisonResistance));
    });
}

#[test]
fn nur_14_only_a_human_is_a_cannibal_for_eating_a_nurse() {
    let luck_lost = diner(json!({})).tally(400, |scene| {
        assert!(scene.act(Action::eat(slot('a'))).hero.has(Trait::AggravateMonster));
        -scene.hero.luck
    });
    luck_lost.assert_uniform(2, 5);
    diner(json!({"race": "dwarf"})).always(10, |scene| {
        assert!(!scene.act(Action::eat(slot('a'))).hero.has(Trait::AggravateMonster));
        assert_eq!(scene.hero.luck, 0);
    });
}

#[test]
fn nur_13_a_meal_is_not_broken_off_at_the_edge_of_being_satiated() {
    for nutrition in 900..916 {
        let stage = diner(json!({"nutrition": nutrition}));
        let whole = stage.sample(10, |scene| {
            let fresh = !scene.act(Action::eat(slot('a'))).noticed(Notice::BadFood);
            fresh.then_some(scene.turn)
        });
        assert_eq!(whole.results(), [26], "from {nutrition}");
    }
}

#[test]
fn nur_13_an_unfinished_meal_heals_nothing() {
    let setup = json!({
        "hero": {"hp": 400, "max_hp": 500, "inventory": ["nurse corpse"]},
        "monsters": [{"kind": "jackal", "level": 20}],
    });
    Stage::new(CLOSET, setup).always(20, |scene| {
        assert!(scene.act(Action::eat(slot('a'))).hero.hp().now < 400);
        assert!(!scene.hero.has(Trait::PoisonResistance) && scene.hero.luck < 0);
    });
}

#[test]
fn nur_14_it_is_ones_own_race_or_form_in_a_corpse_or_a_tin_but_not_for_cavemen_or_orcs() {
    let cases = [
        (json!({}), "nurse", true),
        (json!({"role": "caveman"}), "nurse", false),
        (json!({"race": "dwarf"}), "dwarf", true),
        (json!({}), "dwarf", false),
        (json!({"role": "wizard", "race": "elf"}), "Woodland-elf", true),
        (json!({"role": "wizard", "race": "orc"}), "hill orc", false),
        (json!({"form": "hobbit"}), "hobbit", true),
        (json!({}), "hobbit", false),
    ];
    for (hero, species, cannibal) in cases {
        for meal in [format!("{species} corpse"), format!("blessed tin of {species} meat")] {
            let mut scene = diner(with(hero.clone(), json!({"inventory": [meal]}))).scene(0);
            let aggravates = scene.act(Action::eat(slot('a'))).hero.has(Trait::AggravateMonster);
            assert_eq!((aggravates, scene.hero.luck < 0), (cannibal, cannibal), "{hero} {meal}");
        }
    }
}
