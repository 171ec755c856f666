use super::*;
use crate::state::Spot;

fn in_yard(monster: Value) -> Stage {
    full(YARD, json!({ "monsters": [monster] }))
}

#[test]
fn mov_01_a_sleeper_that_wakes_acts_at_once_and_the_paralyzed_do_nothing() {
    let with =
        |conditions| in_yard(json!({ "kind": "jackal", "at": [6, 2], "conditions": conditions }));
    assert_eq!(with(json!(["asleep"])).scene(0).prod().foe().pos.x, 5);
    assert_eq!(with(json!({ "immobile": 9 })).scene(0).prod().foe().pos.x, 6);
}

#[test]
fn mov_02_one_that_cannot_see_the_hero_guesses_right_a_third_of_the_time_and_then_by_luck() {
    let stage = full(
        YARD,
        json!({ "hero": { "traits": ["invisibility"] }, "monsters": [{ "kind": "jackal", "at": [9, 2] }] }),
    );
    let is_right = |scene: &mut Scene| scene.prod().foe().mind.guess == Spot::of(scene.hero.pos);
    stage.tally(SOME, is_right).assert_chance(true, 1.0 / 3.0 + 2.0 / 27.0);
}

#[test]
fn mov_03_an_adjacent_hostile_strikes_and_one_that_has_stepped_does_not() {
    assert_eq!(beside("jackal").scene(0).prod().blows().len(), 1);
    let mut scene = in_yard(json!({ "kind": "jackal", "at": [4, 2] })).scene(0);
    assert!(scene.prod().blows().is_empty() && scene.foe().pos.x == 3);
}

#[test]
fn mov_04_out_of_sight_it_follows_the_trail_and_without_one_walks_into_the_wall() {
    let map = "-------\n|@|...|\n|.|...|\n|.....|\n-------";
    let stage = full(map, json!({ "monsters": [{ "kind": "jackal", "at": [4, 1] }] }));
    assert_eq!(stage.scene(0).prod().foe().pos, Pos::new(3, 1));
    let mut scene = stage.scene(0);
    scene.level.trail = vec![Spot::of(Pos::new(4, 2))];
    assert_eq!(scene.prod().foe().pos, Pos::new(4, 2));
}

#[test]
fn mov_05_it_takes_the_nearest_square_or_in_flight_the_farthest() {
    assert_eq!(
        in_yard(json!({ "kind": "jackal", "at": [8, 1] })).scene(0).prod().foe().pos,
        Pos::new(7, 2)
    );
    let fleeing =
        |x| in_yard(json!({ "kind": "jackal", "at": [x, 2], "conditions": { "fleeing": 50 } }));
    assert_eq!(fleeing(8).scene(0).prod().foe().pos, Pos::new(9, 3));
    assert_eq!(fleeing(6).scene(0).prod().foe().pos, Pos::new(5, 2));
}

#[test]
fn mov_06_the_peaceful_step_at_random() {
    let stage = in_yard(json!({ "kind": "jackal", "at": [8, 2], "attitude": "peaceful" }));
    stage.tally(SOME, |scene| scene.prod().foe().pos.x == 7).assert_chance(true, 3.0 / 8.0);
}

#[test]
fn mov_07_a_grid_bug_neither_moves_nor_bites_diagonally() {
    let mut scene = in_yard(json!({ "kind": "grid bug", "at": [3, 1] })).scene(0);
    assert!(scene.prod().blows().is_empty());
    assert_eq!(scene.foe().pos.distance_squared(scene.hero.pos), 1);
}

#[test]
fn mov_08_hands_open_a_door_and_go_in_but_not_a_locked_one() {
    let reaches = |door: char, kind| {
        let map = format!("-------\n|@.{door}.|\n-------");
        full(&map, json!({ "monsters": [{ "kind": kind, "at": [4, 1] }] }))
            .scene(0)
            .prod()
            .foe()
            .pos
            .x
            == 3
    };
    assert!(reaches('+', "gnome") && !reaches('+', "jackal") && !reaches('X', "gnome"));
}

#[test]
fn mov_09_a_dwarf_wields_its_pick_and_digs() {
    let dwarf = json!({ "kind": "dwarf", "at": [7, 1], "inventory": ["pick-axe"] });
    let mut scene =
        full("---------\n|@..|`|.|\n---------", json!({ "monsters": [dwarf] })).scene(0);
    assert_eq!(scene.prod().foe().pos.x, 7);
    assert_eq!((scene.prod().foe().pos.x, scene.level.at(Pos::new(6, 1))), (6, Terrain::Doorway));
}

#[test]
fn mov_10_and_tra_03_a_trap_holds_a_monster_which_then_keeps_off_its_kind() {
    let traps = [3, 4].map(|x| json!({ "kind": "pit", "at": [x, 1] }));
    let stage = full(
        HALL,
        json!({ "traps": traps, "monsters": [{ "kind": "jackal", "at": [5, 1], "max_hp": 99 }] }),
    );
    stage
        .tally(SOME, |scene| scene.prod().prod().foe().is(MonsterCondition::Trapped))
        .assert_chance(true, 39.0 / 40.0);
    assert!(always(&stage, |scene| (0..300).all(|_| scene.prod().foe().pos.x > 3)));
}

#[test]
fn mov_11_and_13_a_collector_goes_for_armor_and_puts_it_on() {
    let objects = [json!({ "item": "orcish helm", "at": [16, 1] })];
    let mut scene = full(
        YARD,
        json!({ "objects": objects, "monsters": [{ "kind": "hill orc", "at": [14, 1] }] }),
    )
    .scene(0);
    scene.prod().prod();
    assert!(scene.level.objects.is_empty() && scene.foe().ac() == 9);
}

#[test]
fn mov_11_a_collector_that_charges_at_the_hero_passes_over_what_it_likes() {
    let objects = [json!({ "item": "orcish helm", "at": [4, 2] })];
    let monsters = [json!({ "kind": "hill orc", "at": [5, 2] })];
    let mut scene = full(YARD, json!({ "objects": objects, "monsters": monsters })).scene(0);
    scene.prod().prod();
    assert_eq!((scene.foe().pos.x, scene.level.objects.len()), (3, 1));
}

#[test]
fn mov_03_a_covetous_monster_turns_up_beside_the_hero_and_strikes_at_once() {
    let monsters = [json!({ "kind": "Lord Surtur", "at": [18, 2] })];
    let stage = full(YARD, json!({ "hero": { "max_hp": 500 }, "monsters": monsters }));
    let mut arrivals = 0;
    for seed in 0..40 {
        let mut scene = stage.scene(seed);
        if scene.prod().did(Deed::Appeared) {
            assert!(!scene.blows().is_empty());
            arrivals += 1;
        } else {
            assert_eq!(scene.foe().pos.x, 18, "it does not walk");
        }
    }
    assert!(arrivals > 0);
}

#[test]
fn mov_03_a_covetous_monster_turns_up_even_in_flight() {
    let fleeing = json!({ "kind": "Lord Surtur", "at": [18, 2], "conditions": { "fleeing": 50 } });
    let stage = full(YARD, json!({ "hero": { "max_hp": 500 }, "monsters": [fleeing] }));
    assert!(ever(&stage, |scene| scene.prod().did(Deed::Appeared)));
}

#[test]
fn mov_03_a_covetous_monster_that_holds_the_hero_stays() {
    let mut scene = facing(json!({ "max_hp": 10_000 }), json!({ "kind": "Lord Surtur" })).scene(0);
    scene.hero.held_by = Some(scene.foe().serial);
    let pos = scene.foe().pos;
    assert!((0..40).all(|_| scene.prod().foe().pos == pos));
}

#[test]
fn mov_12_wielding_the_best_weapon_takes_an_action() {
    let mut scene =
        facing(json!({}), json!({ "kind": "hill orc", "inventory": ["dagger", "long sword"] }))
            .scene(0);
    assert!(scene.prod().did(Deed::Wielded) && scene.blows().is_empty());
    assert_eq!(scene.level.wielded_by(0).unwrap().kind, ItemKind::LongSword);
    assert_eq!(scene.prod().blows().len(), 1);
}

#[test]
fn mov_14_a_mimic_waits_in_disguise_and_holds_a_hero_who_walks_into_it() {
    assert!(always(&beside("large mimic"), |scene| {
        let is_hidden = scene.observation().monsters.is_empty() && scene.prod().blows().is_empty();
        is_hidden
            && scene.act(EAST).did(Deed::Emerged)
            && scene.hero.is(Condition::Held)
            && !scene.hero_hit()
    }));
}

#[test]
fn mov_15_a_snake_mostly_hides_under_what_it_steps_on() {
    let objects = [json!({ "item": "apple", "at": [5, 1] })];
    let stage = full(
        HALL,
        json!({ "objects": objects, "monsters": [{ "kind": "garter snake", "at": [6, 1] }] }),
    );
    stage
        .tally(SOME, |scene| scene.prod().observation().monsters.is_empty())
        .assert_chance(true, 0.8);
}

#[test]
fn mov_16_a_kick_wakes_those_nearby_despite_stealth() {
    let sleepers =
        [5, 7].map(|x| json!({ "kind": "jackal", "at": [x, 1], "conditions": ["asleep"] }));
    let mut scene =
        full(HALL, json!({ "hero": { "traits": ["stealth"] }, "monsters": sleepers })).scene(0);
    scene.act(Action::Kick { dir: Dir::E });
    assert_eq!(
        Vec::from_iter(scene.level.living().map(|it| it.is(MonsterCondition::Asleep))),
        [false, true]
    );
}

#[test]
fn mov_17_a_stalker_follows_on_the_stairs_and_the_others_heal_meanwhile() {
    let monsters = [("kobold zombie", 1), ("jackal", 3)]
        .map(|(kind, x)| json!({ "kind": kind, "at": [x, 1], "hp": 1, "max_hp": 50 }));
    let mut scene =
        full("-----\n|.>.|\n-----", json!({ "hero": { "at": [2, 1] }, "monsters": monsters }))
            .scene(0);
    scene.act(Action::Descend);
    assert!(scene.level.living().any(|it| it.hp.max == 50 && it.kind == MonsterKind::KoboldZombie));
    scene.turn += 200;
    scene.act(Action::Ascend);
    assert!(scene.level.living().any(|it| it.kind == MonsterKind::Jackal && it.hp.now == 11));
}

#[test]
fn what_a_follower_brought_to_the_hero_is_no_longer_remembered_where_it_lay() {
    let objects = [json!({ "item": "mirror", "at": [3, 1] })];
    let hero = json!({ "at": [2, 1], "inventory": ["blindfold"] });
    let mut scene =
        full("-----\n|.>.|\n-----", json!({ "hero": hero, "objects": objects })).scene(0);
    scene.act(Action::Descend);
    let (first, here) = (LevelId::main(1), scene.hero.pos);
    let mut above = scene.dungeon.take(first).unwrap();
    let (_, mirror) = above.level.objects.remove(0);
    scene.dungeon.store(above);
    scene.level.put_object(here, mirror);
    scene.act(Action::WAIT).act(Action::PickUp { object: Some(mirror.known.id) });
    // A blind hero cannot see that it is gone.
    scene.act(Action::Wear { item: slot('a') }).act(Action::Ascend);
    assert!(scene.hero.is(Condition::Blind));
    assert_eq!(scene.observation().objects, []);
}

#[test]
fn mov_18_peaceful_folk_take_the_side_of_one_who_is_attacked() {
    let folk = [("gnome", 2), ("dwarf", 5), ("pony", 7)].map(
        |(kind, x)| json!({ "kind": kind, "at": [x, 1], "max_hp": 99, "attitude": "peaceful" }),
    );
    let mut scene =
        full(HALL, json!({ "hero": { "alignment_record": 5 }, "monsters": folk })).scene(0);
    scene.act(STRIKE);
    assert_eq!(
        Vec::from_iter(scene.level.living().map(|it| it.attitude == Attitude::Hostile)),
        [true, true, false]
    );
    assert_eq!(scene.hero.faith.record, 3);
}

#[test]
fn mov_19_and_20_it_steps_and_throws_and_a_lord_may_throw_two() {
    let thrower =
        |kind| in_yard(json!({ "kind": kind, "at": [7, 2], "inventory": ["20 daggers"] }));
    assert_eq!(thrower("gnome").tally(40, |scene| scene.prod().blows().len()).results(), [1]);
    thrower("gnome lord").tally(SOME, |scene| scene.prod().blows().len()).assert_chance(2, 0.5);
}

#[test]
fn mov_21_and_22_spit_is_likelier_from_afar_and_breath_comes_two_times_in_three() {
    let at_five = |kind| in_yard(json!({ "kind": kind, "at": [8, 2] }));
    at_five("cobra")
        .tally(SOME, |scene| scene.prod().did(Deed::Spat))
        .assert_chance(true, 1.0 / 3.0);
    at_five("winter wolf cub")
        .tally(SOME, |scene| scene.prod().hp_lost() > 0)
        .assert_chance(true, 2.0 / 3.0);
}

#[test]
fn mov_23_a_gaze_works_four_times_in_five_unless_the_hero_is_blind() {
    beside("pyrolisk").tally(SOME, |scene| scene.prod().hp_lost() > 0).assert_chance(true, 0.8);
    let blind = facing(json!({ "conditions": { "blind": 99 } }), json!({ "kind": "pyrolisk" }));
    assert!(always(&blind, |scene| scene.prod().hp_lost() == 0));
}

#[test]
fn mov_24_a_caster_fumbles_by_its_level_and_then_rests() {
    let stage = facing(json!({}), json!({ "kind": "gnomish wizard", "level": 4 }));
    stage.tally(SOME, |scene| scene.prod().did(Deed::CastSpell)).assert_chance(true, 0.5);
    assert!(always(&stage, |scene| !scene.prod().prod().did(Deed::CastSpell)
        && scene.foe().mind.rest == 6));
}
