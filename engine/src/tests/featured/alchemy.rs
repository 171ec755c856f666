//! Mixing potions.

use quaff_catalog::ItemKind::*;
use quaff_catalog::{Attribute, Beatitude, Recipe};
use quaff_protocol::MonsterCondition::Asleep;

use super::*;
use crate::state::Item;

const GAIN: &[ItemKind] = &[PotionOfGainLevel, PotionOfGainEnergy];
const HEALING: &[ItemKind] = &[PotionOfHealing, PotionOfExtraHealing, PotionOfFullHealing];
const BEFUDDLING: &[ItemKind] = &[PotionOfHallucination, PotionOfBlindness, PotionOfConfusion];

fn alchemist(inventory: &[&str]) -> Value {
    json!({"inventory": inventory, "max_hp": 500, "attributes": {"str": 18, "con": 18}})
}

fn bench(dipped: &str, into: &str) -> Stage {
    hall(json!({"hero": alchemist(&[dipped, into])}))
}

/// The one stack whose beatitude the hero does not know.
fn product(scene: &Scene) -> Option<Item> {
    scene.hero.pack.iter().map(|(_, item)| *item).find(|item| !item.known.beatitude)
}

/// What comes of the dips that do not blow up. `None` is that it evaporated.
fn products(stage: &Stage, runs: u64) -> Tally<Option<ItemKind>> {
    stage.sample(runs, |scene| {
        (!scene.dips().noticed(Notice::Blast)).then(|| product(scene).map(|item| item.kind))
    })
}

#[track_caller]
fn assert_make(these: &[ItemKind], those: &[ItemKind], result: ItemKind) {
    for (one, other) in these.iter().flat_map(|one| those.iter().map(move |other| (one, other))) {
        for (dipped, into) in [(one.name, other.name), (other.name, one.name)] {
            let made = products(&bench(dipped, into), 20).results();
            assert_eq!(made, [Some(result)], "{dipped} into {into}");
        }
    }
}

#[test]
fn alc_01_a_mix_takes_one_action_and_exactly_one_of_the_second_stack() {
    bench("2 potions of healing", "3 potions of gain energy").always(50, |scene| {
        assert_eq!((scene.dips().turn, scene.count_of(PotionOfGainEnergy)), (2, 2));
        assert_eq!(scene.count_of(PotionOfHealing), 0);
    });
}

#[test]
fn alc_01_nothing_mixes_with_its_own_kind_or_into_water_or_with_polymorph() {
    let pairs = [
        ("cursed potion of healing", "potion of healing"),
        ("cursed potion of healing", "potion of water"),
        ("cursed potion of healing", "potion of polymorph"),
        ("cursed potion of polymorph", "potion of healing"),
    ];
    for (dipped, into) in pairs {
        bench(dipped, into).always(10, |scene| assert!(!scene.dips().noticed(Notice::Blast)));
    }
    assert_eq!(bench(pairs[0].0, pairs[0].1).scene(0).dips().count_of(PotionOfHealing), 2);
    assert!(bench("unholy water", "potion of healing").scene(0).dips().noticed(Notice::Blast));
}

#[test]
fn alc_02_a_magical_mix_takes_three_to_eight_and_another_seven_or_more() {
    let cases = [
        // By the recipe's result.
        (PotionOfHealing, PotionOfSpeed, [(2, 2, 2), (3, 3, 3), (5, 3, 5), (12, 3, 8)]),
        (PotionOfHealing, PotionOfSickness, [(2, 2, 2), (7, 7, 7), (8, 7, 8), (12, 7, 12)]),
        // Without a recipe, by the ingredients.
        (PotionOfOil, PotionOfSpeed, [(1, 1, 1), (4, 3, 4), (8, 3, 8), (9, 3, 8)]),
        (PotionOfSpeed, PotionOfOil, [(1, 1, 1), (4, 3, 4), (8, 3, 8), (9, 3, 8)]),
        (PotionOfOil, PotionOfBooze, [(1, 1, 1), (4, 4, 4), (7, 7, 7), (10, 7, 10)]),
    ];
    for (dipped, into, sizes) in cases {
        for (size, least, most) in sizes {
            let stage = bench(&format!("{size} blessed {}", dipped.name), into.name);
            let mixed = stage.tally(if least == most { 20 } else { 300 }, |scene| {
                let rest = scene.dips().hero.pack.get(slot('a')).filter(Item::is_blessed);
                assert!(rest.is_none_or(|rest| rest.kind == dipped && !rest.diluted));
                let mixed = size - rest.map_or(0, |rest| rest.count);
                assert!(product(scene).is_none_or(|made| made.count == mixed));
                mixed as i32
            });
            assert_eq!(mixed.results(), Vec::from_iter(least..=most), "{size} {dipped}");
            mixed.assert_chance(least, 1.0 / f64::from(most - least + 1));
        }
    }
}

#[test]
fn alc_03_a_cursed_stack_or_acid_always_blows_up_and_any_other_one_time_in_ten() {
    let cases = [
        ("cursed potion of healing", "blessed potion of speed", 1.0),
        ("blessed potion of acid", "potion of speed", 1.0),
        ("blessed potion of healing", "potion of speed", 0.1),
        ("potion of healing", "cursed potion of speed", 0.1),
        ("potion of healing", "potion of acid", 0.1),
    ];
    for (dipped, into, chance) in cases {
        let blasts = bench(dipped, into).tally(1000, |scene| scene.dips().noticed(Notice::Blast));
        blasts.assert_chance(true, chance);
    }
}

#[test]
fn alc_03_a_blast_costs_the_mixed_potions_and_d9_more_hp_than_their_number() {
    let hero = alchemist(&["9 cursed potions of levitation", "potion of oil"]);
    let stage = hall(json!({"hero": with(hero, json!({"traits": ["half_physical_damage"]}))}));
    let beyond = stage.tally(600, |scene| {
        let lost = 9 - scene.dips().count_of(PotionOfLevitation);
        assert!((3..=8).contains(&lost) && scene.observation().inventory.len() == 1);
        500 - scene.hero.hp().now - lost
    });
    beyond.assert_uniform(1, 9);
    stage.tally(600, |scene| scene.dips().hero.exercise[Attribute::Str]).assert_chance(-1, 0.5);
}

#[test]
fn alc_03_a_blast_gives_the_dipped_potions_vapors_before_its_damage() {
    let hero = alchemist(&["cursed potion of extra healing", "potion of paralysis"]);
    hall(json!({"hero": hero})).always(20, |scene| {
        let damage = scene.dips().damage_from(Harm::Alchemy).unwrap();
        assert!(scene.saw(|event| matches!(event, EventKind::Healed { amount: Some(0), .. })));
        assert_eq!((scene.hero.hp().now, scene.turn), (500 - damage, 2));
    });
}

#[test]
fn alc_03_a_blast_wakes_sleepers_at_a_squared_distance_under_81() {
    let map = format!("@{0}\n{0}\n{0}\n{0}\n{0}", ".".repeat(10));
    let sleepers =
        [[8, 4], [9, 0]].map(|at| json!({"kind": "newt", "at": at, "conditions": ["asleep"]}));
    let hero = alchemist(&["potion of acid", "potion of oil"]);
    let mut scene = Stage::new(&map, json!({"hero": hero, "monsters": sleepers})).scene(0);
    let asleep = scene.dips().level.monsters.iter().map(|newt| newt.is(Asleep));
    assert_eq!(Vec::from_iter(asleep), [false, true]);
}

#[test]
fn alc_04_the_result_is_uncursed_unknown_and_diluted_unless_it_is_water() {
    for (into, kind) in [("speed", PotionOfExtraHealing), ("confusion", PotionOfWater)] {
        let stage = bench("2 blessed potions of healing", &format!("cursed potion of {into}"));
        let made = stage.sample(20, |scene| {
            let knew = scene.knows(kind);
            let made = product(scene.dips())?;
            assert_eq!((made.beatitude, scene.knows(kind)), (Beatitude::Uncursed, knew));
            assert_eq!(scene.observation().inventory[0].beatitude, None);
            Some((made.kind, made.count, made.diluted))
        });
        assert_eq!(made.results(), [(kind, 2, kind != PotionOfWater)]);
    }
}

#[test]
fn alc_04_the_result_joins_a_matching_stack_and_identifies_nothing() {
    let inventory = [
        "2 unidentified potions of healing",
        "2 unidentified potions of speed",
        "unidentified potion of healing",
    ];
    let stacks = hall(json!({"hero": alchemist(&inventory)})).sample(20, |scene| {
        for item in ['a', 'c'] {
            scene.act(Action::Dip { item: slot(item), into: Vessel::Potion(slot('b')) });
            if scene.noticed(Notice::Blast) {
                return None;
            }
        }
        assert!(!scene.knows(PotionOfHealing) && !scene.knows(PotionOfSpeed));
        Some(Vec::from_iter(scene.observation().inventory.iter().map(|it| (it.count, it.kind))))
    });
    assert_eq!(stacks.results(), [[(3, None)]]);
}

#[test]
fn alc_05_without_a_recipe_half_evaporates_and_the_rest_is_sickness_water_or_anything() {
    let made = products(&bench("potion of paralysis", "diluted potion of oil"), 6000);
    made.assert_chance(None, 0.5);
    made.assert_chance(Some(PotionOfSickness), (2.0 + 0.042) / 8.0);
    made.assert_chance(Some(PotionOfWater), (1.0 + 0.092) / 8.0);
    made.assert_chance(Some(PotionOfHealing), 0.057 / 8.0);
    assert!(made.results().len() > 20);
}

#[test]
fn alc_05_a_diluted_stack_without_a_recipe_turns_to_water() {
    let made = products(&bench("diluted potion of paralysis", "potion of oil"), 50);
    assert_eq!(made.results(), [Some(PotionOfWater)]);
}

#[test]
fn tab_03_each_recipe_works_in_both_directions_and_there_are_no_others() {
    assert_make(&[PotionOfFullHealing], GAIN, PotionOfGainAbility);
    assert_make(HEALING, &[PotionOfSickness], PotionOfFruitJuice);
    assert_make(HEALING, BEFUDDLING, PotionOfWater);
    assert_make(GAIN, &[PotionOfFruitJuice], PotionOfSeeInvisible);
    assert_make(GAIN, &[PotionOfBooze], PotionOfHallucination);
    assert_make(&[PotionOfFruitJuice], &[PotionOfSickness], PotionOfSickness);
    assert_make(&[PotionOfFruitJuice], &[PotionOfSpeed, PotionOfEnlightenment], PotionOfBooze);
    assert_make(&[PotionOfEnlightenment], &[PotionOfBooze], PotionOfConfusion);
    for gain in GAIN {
        let made = products(&bench("potion of confusion", gain.name), 600);
        assert_eq!(made.results().len(), 2);
        made.assert_chance(Some(PotionOfBooze), 2.0 / 3.0);
        made.assert_chance(Some(PotionOfEnlightenment), 1.0 / 3.0);
    }
    // These 24 pairs, and the 6 that other tests cover for extra healing and levitation.
    let kinds = || ItemKind::ALL.iter().copied();
    let recipes = kinds().flat_map(|one| kinds().filter_map(move |other| Recipe::of(one, other)));
    assert_eq!(recipes.count(), 2 * 30);
}

#[test]
fn xh_14_it_is_made_from_healing_with_speed_or_gain() {
    let catalysts = [PotionOfSpeed, PotionOfGainLevel, PotionOfGainEnergy];
    assert_make(&[PotionOfHealing], &catalysts, PotionOfExtraHealing);
}

#[test]
fn xh_15_it_makes_full_healing_fruit_juice_or_water_and_has_no_recipe_with_speed() {
    assert_make(&[PotionOfExtraHealing], GAIN, PotionOfFullHealing);
    assert_make(&[PotionOfExtraHealing], &[PotionOfSickness], PotionOfFruitJuice);
    assert_make(&[PotionOfExtraHealing], BEFUDDLING, PotionOfWater);
    products(&bench("potion of extra healing", "potion of speed"), 300).assert_chance(None, 0.5);
}

#[test]
fn xh_16_a_dip_gains_12_1_max_hp_over_drinking_the_stack_unmixed() {
    const RUNS: i32 = 2000;
    let stage = bench("8 blessed potions of extra healing", "potion of gain energy");
    let gain = |seed: i32| {
        let mut scene = stage.scene(seed as u64);
        scene.dips().hero.own_hp = Pool::full(500);
        scene.hero.pack.edit_all(|_, potion| potion.beatitude = Beatitude::Blessed);
        loop {
            let next = scene.hero.pack.iter().next().map(|(slot, _)| slot);
            let Some(slot) = next else { break };
            scene.act(Action::quaff(slot));
        }
        scene.hero.hp().max - 500 - 8 * 5
    };
    // One dip's gain has a standard deviation of 14.3, so this is four standard errors.
    let mean = f64::from((0..RUNS).map(gain).sum::<i32>()) / f64::from(RUNS);
    assert!((mean - 12.1).abs() < 1.28, "{mean}");
}

#[test]
fn lev_19_with_enlightenment_it_makes_gain_level_three_times_in_five() {
    let stage = bench("3 potions of levitation", "potion of enlightenment");
    let outcomes = stage.tally(4000, |scene| {
        let made = product(scene.dips());
        assert!(made.is_none_or(|made| made.count == 3 && made.beatitude == Beatitude::Uncursed));
        (scene.noticed(Notice::Blast), made.map(|made| (made.kind, made.diluted)))
    });
    // A botched mix is now and then gain level too.
    outcomes.assert_chance((false, Some((PotionOfGainLevel, true))), 0.6 + 0.3 * 0.02 / 8.0);
    outcomes.assert_chance((false, None), 0.3 / 2.0);
    outcomes.assert_chance((true, None), 0.1);
}
