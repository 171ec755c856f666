//! Speed, time and the load that slows the hero.

use quaff_protocol::{Condition, Encumbrance, Reason};

use super::*;

/// How many times the monster attacks in one turn.
fn actions_in_a_turn(monster: Value) -> Tally<usize> {
    duel(json!({}), monster).tally(RUNS, |scene| scene.times(2, WAIT).blows().len())
}

#[test]
fn tim_01_a_speed_12_monster_acts_once_a_turn() {
    assert_eq!(actions_in_a_turn(json!({ "kind": "jackal" })).results(), [1]);
}

#[test]
fn tim_01_the_newest_monster_acts_first() {
    let monsters = json!([{ "kind": "jackal", "at": [2, 2] }, { "kind": "wolf", "at": [4, 2] }]);
    let texts = stage(ROOM, json!({ "monsters": monsters })).scene(0).times(2, WAIT).texts();
    assert!(texts[0].contains("wolf") && texts[1].contains("jackal"), "{texts:?}");
}

#[test]
fn tim_02_a_speed_6_monster_acts_on_half_of_the_turns() {
    let actions = actions_in_a_turn(json!({ "kind": "newt" }));
    assert_eq!(actions.results(), [0, 1]);
    actions.assert_chance(1, 0.5);
}

#[test]
fn tim_02_a_speed_18_monster_acts_twice_on_half_of_the_turns() {
    let actions = actions_in_a_turn(json!({ "kind": "giant_ant" }));
    assert_eq!(actions.results(), [1, 2]);
    actions.assert_chance(2, 0.5);
}

#[test]
fn tim_02_speed_12_becomes_8_when_slowed_and_16_when_hasted() {
    let jackal =
        |condition| actions_in_a_turn(json!({ "kind": "jackal", "conditions": [condition] }));
    jackal("slowed").assert_chance(1, 8.0 / 12.0);
    jackal("hasted").assert_chance(2, 4.0 / 12.0);
}

#[test]
fn tim_03_a_fast_hero_gains_an_action_on_a_third_of_turns_and_a_very_fast_one_on_two_thirds() {
    let gains = |hero| alone(hero).tally(RUNS, |scene| scene.times(2, WAIT).turn == 2);
    gains(json!({})).assert_chance(true, 0.0);
    gains(json!({ "traits": ["fast"] })).assert_chance(true, 1.0 / 3.0);
    gains(json!({ "inventory": ["speed boots (worn)"] })).assert_chance(true, 2.0 / 3.0);
    gains(json!({ "traits": ["fast"], "conditions": ["hasted"] })).assert_chance(true, 2.0 / 3.0);
}

#[test]
fn tim_03_a_polymorphed_hero_has_the_speed_of_the_form() {
    assert_eq!(alone(json!({ "form": "newt" })).scene(0).times(10, WAIT).turn, 21);
}

#[test]
fn tim_05_a_refusal_takes_no_time() {
    let mut scene = alone(json!({})).scene(0);
    assert_eq!(scene.refusal(WEST), Reason::Blocked);
    assert_eq!((scene.turn, scene.steps()), (1, 0));
}

#[test]
fn sta_08_paralysis_is_one_step_that_speed_does_not_shorten() {
    let stage = alone(json!({ "conditions": { "paralyzed": 30 }, "traits": ["very_fast"] }));
    assert_eq!(stage.tally(50, |scene| (scene.turn, scene.steps())).results(), [(31, 0)]);
}

#[test]
fn a_condition_ends_when_its_timer_runs_out() {
    let mut scene = alone(json!({ "conditions": { "deaf": 3 } })).scene(0);
    assert!(scene.times(2, WAIT).observation().hero.is(Condition::Deaf));
    assert!(!scene.act(WAIT).observation().hero.is(Condition::Deaf));
}

#[test]
fn sta_04_and_05_confusion_sends_a_fifth_of_moves_at_random_and_stun_all() {
    for (condition, astray) in [("confused", 0.2), ("stunned", 1.0)] {
        let stage = stage(ROOM, json!({ "hero": { "conditions": [condition] } }));
        let on_course = stage.tally(RUNS, |scene| scene.act(EAST).hero.pos == Pos::new(4, 2));
        on_course.assert_chance(false, astray * 7.0 / 8.0);
    }
}

/// Str 10 and Con 10 carry 550. An arrow weighs 1.
fn laden(weight: u32, mut hero: Value) -> Scene {
    hero["inventory"] = json!([format!("{weight} arrows")]);
    stage("@<..", json!({ "hero": hero, "level": { "depth": 2 } })).scene(0)
}

#[test]
fn enc_02_each_half_of_the_capacity_over_it_is_one_level_more() {
    use Encumbrance::*;
    let levels =
        [(550, Unencumbered), (551, Burdened), (824, Burdened), (825, Stressed), (1099, Stressed)];
    let more = [(1100, Strained), (1375, Overtaxed), (1649, Overtaxed), (1650, Overloaded)];
    for (weight, level) in levels.into_iter().chain(more) {
        assert_eq!(laden(weight, json!({})).observation().hero.encumbrance, level, "{weight}");
    }
}

#[test]
fn enc_01_a_wounded_leg_lowers_the_capacity_and_levitation_raises_it() {
    let burdened = |weight, condition| {
        laden(weight, json!({ "conditions": [condition] })).hero.encumbrance()
            > Encumbrance::Unencumbered
    };
    assert_eq!([450, 451].map(|weight| burdened(weight, "wounded_legs")), [false, true]);
    assert_eq!([1000, 1001].map(|weight| burdened(weight, "levitating")), [false, true]);
}

#[test]
fn enc_01_gold_weighs_one_per_hundred_rounded_to_nearest() {
    let load =
        |gold| alone(json!({ "inventory": ["550 arrows", gold] })).scene(0).hero.encumbrance();
    assert_eq!(
        ["49 gold", "50 gold"].map(load),
        [Encumbrance::Unencumbered, Encumbrance::Burdened]
    );
}

#[test]
fn enc_02_a_load_takes_its_share_of_the_movement_points() {
    // 9, 6, 3 and 2 points a turn.
    for (weight, turns) in [(551, 4), (825, 6), (1100, 12), (1375, 18)] {
        assert_eq!(laden(weight, json!({})).times(3, WAIT).turn, 1 + turns);
    }
}

#[test]
fn enc_02_and_03_a_heavy_load_forbids_climbing_then_fighting_then_moving() {
    assert_eq!(laden(824, json!({})).act(EAST).act(Action::Ascend).level.depth(), 1);
    assert_eq!(laden(825, json!({})).act(EAST).refusal(Action::Ascend), Reason::Overburdened);
    assert_eq!(laden(825, json!({ "hp": 9 })).refusal(EAST), Reason::Overburdened);
    assert_eq!(laden(1375, json!({})).act(EAST).refusal(STRIKE), Reason::Overburdened);
    assert_eq!(laden(1650, json!({})).refusal(EAST), Reason::Overburdened);
}

#[test]
fn enc_03_moving_while_strained_costs_a_hit_point_every_30th_turn() {
    let mut scene = laden(1100, json!({}));
    for _ in 0..8 {
        scene.act(EAST).act(WEST);
    }
    assert_eq!((scene.turn, scene.hp_lost()), (65, 2));
}

#[test]
fn lck_02_luck_moves_toward_zero_every_600_turns() {
    for luck in [-3, 3] {
        let mut scene = alone(json!({ "luck": luck })).scene(0);
        assert_eq!(scene.times(598, WAIT).hero.luck, luck);
        assert_eq!(scene.act(WAIT).hero.luck, luck * 2 / 3);
    }
}

#[test]
fn enc_03_exertion_at_one_hit_point_knocks_the_hero_out() {
    let hero = json!({ "hp": 1, "inventory": ["1100 arrows"] });
    let mut scene = duel(hero, json!({ "kind": "red_mold" })).scene(0);
    assert!(scene.act(STRIKE).turn > 10 && scene.hero.own_hp.now == 1 && !scene.hero_hit());
}

#[test]
fn sta_07_nausea_confuses_then_stuns_and_ends_by_curing_food_poisoning() {
    let mut scene =
        alone(json!({ "conditions": { "vomiting": 10, "food_poisoned": 50 } })).scene(0);
    assert!(scene.act(WAIT).hero.is(Condition::Confused));
    assert!(!scene.times(2, WAIT).hero.is(Condition::Stunned));
    assert!(scene.act(WAIT).hero.is(Condition::Stunned));
    assert!(!scene.times(6, WAIT).hero.is(Condition::FoodPoisoned));
    assert_eq!(scene.hero.nutrition, 900 - 20 - (scene.turn as i32 - 1));
}

#[test]
fn tim_04_teleportitis_strikes_on_one_turn_in_85_if_the_world_allows() {
    for (teleport, chance) in [(true, 1.0 / 85.0), (false, 0.0)] {
        let rest =
            json!({ "hero": { "traits": ["teleportation"] }, "world": { "teleport": teleport } });
        let mut scene = stage(HALL, rest).scene(0);
        let moves = (0..10_000).map(|_| {
            scene.hero.nutrition = 900;
            let before = scene.hero.pos;
            scene.act(WAIT).hero.pos != before
        });
        moves.collect::<Tally<_>>().assert_chance(true, chance);
    }
}

#[test]
fn gold_that_would_be_a_burden_is_left_lying() {
    for (amount, taken) in [(500, 500), (1_000_000, 0)] {
        let objects = json!([{ "item": format!("{amount} gold pieces"), "at": [1, 0] }]);
        let mut scene = stage("@.", json!({ "objects": objects })).scene(0);
        assert_eq!(scene.act(EAST).hero.gold, taken);
    }
}
