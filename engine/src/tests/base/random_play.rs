//! Seeded random play, with every invariant checked at every step.

use std::panic::{AssertUnwindSafe, catch_unwind};

use quaff_catalog::{
    Flag, ItemClass, ItemKind, MonsterKind, Named, Role, Terrain, Trait, TrapKind,
};
use quaff_protocol::scenario::{MAX_DEPTH, Rules};
use quaff_protocol::{
    Action, Aim, Condition, HEIGHT, Hunger, Letter, MonsterCondition, Observation, Pos, Reason,
    WIDTH,
};
use serde_json::{Value, json};

use super::{invariants, start};
use crate::Game;
use crate::rng::{Purpose, Stream};

const STEPS_PER_GAME: u32 = 400;

#[test]
fn random_play_in_the_dungeon_keeps_every_invariant() {
    play_many(0..60, dungeon);
}

#[test]
fn random_play_on_nasty_maps_keeps_every_invariant() {
    play_many(0..250, nasty);
}

#[test]
#[ignore = "millions of steps; run it with --release"]
fn long_random_play_in_the_dungeon_keeps_every_invariant() {
    play_many(1000..5000, dungeon);
}

#[test]
#[ignore = "millions of steps; run it with --release"]
fn long_random_play_on_nasty_maps_keeps_every_invariant() {
    play_many(1000..11_000, nasty);
}

/// Goes on after a failure, so that one run names every seed that fails.
fn play_many(seeds: std::ops::Range<u64>, scenario: fn(&mut Stream) -> Value) {
    let (mut steps, mut failures) = (0, Vec::new());
    for seed in seeds {
        let dice = &mut Stream::new(seed, Purpose::BotSeed);
        let (mut game, mut last) = (start(&scenario(dice), seed), Action::WAIT);
        if catch_unwind(AssertUnwindSafe(|| play(&mut game, &mut last, dice))).is_err() {
            println!("seed {seed}, step {}: {last:?}", game.steps());
            game.observation().events.iter().for_each(|event| println!("    {event}"));
            failures.push(seed);
        }
        steps += game.steps();
    }
    println!("{steps} steps");
    assert!(failures.is_empty(), "these seeds failed: {failures:?}");
}

fn play(game: &mut Game, action: &mut Action, dice: &mut Stream) {
    let mut twin = game.clone();
    game.list_legal_actions();
    let mut mirror = game.observation().clone();
    invariants::check(game, &mirror);
    while !game.is_over() && game.steps() < STEPS_PER_GAME {
        // Hashes and JSON cost more than all the rest.
        let thorough = dice.one_in(40);
        try_what_is_not_listed(game, dice, thorough);
        *action = choose(game.observation(), dice);
        if let Err(refusal) = game.step(*action) {
            assert!(matches!(action, Action::Travel { .. }), "listed but refused: {refusal}");
            continue;
        }
        invariants::check(game, &mirror);
        invariants::the_delta_holds_only_changes(game, &mirror);
        if thorough || dice.one_in(4) {
            let json = serde_json::to_string(&game.delta()).unwrap();
            mirror.apply(serde_json::from_str(&json).unwrap());
        } else {
            mirror.apply(game.delta());
        }
        assert!(&mirror == game.observation(), "the delta misses a change");
        twin.step(*action).unwrap();
        assert_eq!(twin.observation().events, game.observation().events);
        if thorough {
            assert_eq!(twin.state_hash(), game.state_hash());
            twin = game.clone();
        }
    }
    if game.is_over() {
        assert_eq!(game.observation().legal_actions, Some(Vec::new()));
        assert_eq!(game.step(Action::WAIT).unwrap_err().reason, Reason::GameOver);
    }
}

fn try_what_is_not_listed(game: &mut Game, dice: &mut Stream, thorough: bool) {
    let before = thorough.then(|| (game.state_hash(), game.observation().clone()));
    for _ in 0..if thorough { 100 } else { 3 } {
        let action = any_action(game.observation(), dice);
        if !game.observation().legal_actions.as_ref().unwrap().contains(&action) {
            assert!(game.step(action).is_err(), "{action:?} was accepted but not listed");
        }
    }
    if let Some((hash, view)) = before {
        assert!(hash == game.state_hash() && &view == game.observation(), "a refusal left a mark");
    }
}

/// Any action of a shape that can be listed, sensible or not.
fn any_action(view: &Observation, dice: &mut Stream) -> Action {
    let (dir, aim) = (dice.direction(), dice.pick_from(Aim::ALL));
    let item = Letter::all().nth(dice.below(Letter::COUNT as i32) as usize).unwrap();
    let object = dice.pick(view.objects.iter()).map_or(u32::MAX, |object| object.id);
    dice.pick_from(&[
        Action::Move { dir },
        Action::Attack { dir },
        Action::Open { dir },
        Action::Close { dir },
        Action::Kick { dir },
        Action::Chat { dir },
        Action::WAIT,
        Action::SEARCH,
        Action::Ascend,
        Action::Descend,
        Action::pick_up(object),
        Action::eat_from_floor(object),
        Action::quaff(item),
        Action::eat(item),
        Action::drop(item),
        Action::Throw { item, dir: aim },
        Action::Wield { item: Some(item) },
        Action::Wield { item: None },
        Action::Wear { item },
        Action::TakeOff { item },
    ])
}

fn choose(view: &Observation, dice: &mut Stream) -> Action {
    let legal = view.legal_actions.as_ref().unwrap();
    let count = Some(dice.die(30) as u32);
    match dice.below(40) {
        0 => Action::Wait { count },
        1 => Action::Search { count },
        2..=5 => {
            let known = view.map.iter().filter(|(_, terrain)| terrain.passable);
            let stairs = known.clone().find(|(_, terrain)| *terrain == Terrain::StairsDown);
            let end = stairs.filter(|_| dice.one_in(2)).or_else(|| dice.pick(known));
            let Pos { x, y } = end.map_or(Pos::new(i32::MIN, i32::MAX), |(pos, _)| pos);
            Action::Travel { x, y }
        }
        // Each item brings ten throws, which would crowd out all else.
        _ => {
            let is_perilous = |pos| view.map.at(pos) == Terrain::Lava;
            let weight = |action| match action {
                Action::Throw { .. } => 1,
                Action::Drop { .. } | Action::Wield { .. } => 2,
                Action::Ascend if view.depth == 1 => 0,
                Action::Ascend => 60,
                Action::Eat { .. } if view.hero.hunger == Hunger::Satiated => 1,
                Action::Move { dir } if is_perilous(view.hero.pos().step(dir)) => 4,
                Action::Move { .. } => 120,
                Action::PickUp { .. } | Action::Descend => 400,
                _ => 12,
            };
            dice.weighted(legal, weight).unwrap()
        }
    }
}

fn dungeon(dice: &mut Stream) -> Value {
    let role = dice.pick_from(Role::ALL);
    let mut scenario = json!({
        "rules": dice.pick_from(Rules::ALL),
        "level": { "depth": dice.die(MAX_DEPTH.into()) },
        "hero": { "role": role, "race": dice.pick(role.races.iter()) },
    });
    if !dice.one_in(5) {
        scenario["hero"]["max_hp"] = json!(5000);
        scenario["hero"]["level"] = json!(dice.die(30));
        if dice.chance(3, 4) {
            scenario["hero"]["traits"] = json!(["slow_digestion"]);
        }
        scenario["hero"]["nutrition"] = json!(dice.die(1200));
    }
    scenario
}

fn nasty(dice: &mut Stream) -> Value {
    let mut scenario = dungeon(dice);
    scenario["map"] = json!(nasty_map(dice, scenario["level"]["depth"] == MAX_DEPTH));
    scenario["level"]["lit"] = json!(dice.chance(2, 3));
    scenario["world"] = json!({ "spawning": dice.one_in(2), "teleport": dice.chance(3, 4) });
    scenario["monsters"] = some(10, dice, nasty_monster);
    scenario["objects"] = some(12, dice, |dice| json!({ "item": any_item(dice) }));
    scenario["traps"] =
        some(6, dice, |dice| json!({ "kind": TrapKind::ALL, "known": dice.one_in(2) }));
    let hero = &mut scenario["hero"];
    hero["inventory"] = some(52, dice, |dice| json!(any_item(dice)));
    if let Some(first) = hero["inventory"].get_mut(0) {
        let outfits = [
            "levitation boots",
            "ring of levitation",
            "ring of conflict",
            "ring of teleportation",
            "+9 plate mail",
        ];
        *first = json!(format!("{} (worn)", dice.pick_from(&outfits)));
    }
    hero["luck"] = json!(dice.between(-10, 10));
    hero["attributes"] =
        json!({ "str": [10, 25], "con": [10, 25], "dex": [3, 25], "wis": [3, 25] });
    let traits = Trait::ALL.iter().filter(|&&gift| {
        gift != Trait::Levitation && dice.one_in(if gift == Trait::FireResistance { 2 } else { 8 })
    });
    hero["traits"] = json!(traits.collect::<Vec<_>>());
    for &condition in Condition::ALL.iter().filter(|&&condition| condition < Condition::Held) {
        let deadly = matches!(condition, Condition::Sick | Condition::FoodPoisoned);
        if dice.one_in(if deadly { 30 } else { 6 }) {
            let longest = if condition < Condition::Paralyzed { 300 } else { 10 };
            hero["conditions"][condition.id()] = json!(dice.die(longest));
        }
    }
    if dice.one_in(3) {
        let allowed = |kind: &&MonsterKind| !kind.has(Flag::NoPolymorph) && kind.speed > 0;
        let odd = |kind: &&MonsterKind| kind.has(Flag::Flies) || kind.has(Flag::PassesWalls);
        let any = dice.one_in(2);
        let forms = MonsterKind::ALL.iter().filter(allowed).filter(|kind| any || odd(kind));
        hero["form"] = json!(dice.pick(forms));
        hero["max_hp"] = json!(dice.die(200));
        hero["level"] = json!(30);
    }
    scenario
}

fn some(most: i32, dice: &mut Stream, one: impl Fn(&mut Stream) -> Value) -> Value {
    (0..dice.between(0, most)).map(|_| one(dice)).collect()
}

/// A jumble of terrain with no wall around it, in a corner of the map or over all of it.
fn nasty_map(dice: &mut Stream, last_level: bool) -> String {
    let (width, height) =
        if dice.one_in(10) { (WIDTH, HEIGHT) } else { (dice.between(8, 14), dice.between(6, 9)) };
    let (left, top) = (dice.pick_from(&[0, WIDTH - width]), dice.pick_from(&[0, HEIGHT - height]));
    let hazards = dice.pick_from(&["}}}L+'|-#", "}}}}}}", "++''XSH,|- #", "}+'X,|- #"]).as_bytes();
    let mut rows = vec![vec![b' '; WIDTH as usize]; HEIGHT as usize];
    let mut squares = Vec::new();
    for (y, row) in rows.iter_mut().enumerate().skip(top as usize).take(height as usize) {
        for (x, square) in row.iter_mut().enumerate().skip(left as usize).take(width as usize) {
            *square = if dice.one_in(3) { dice.pick_from(hazards) } else { b'.' };
            squares.push((x, y));
        }
    }
    for symbol in if last_level { &b"@<"[..] } else { b"@<>" }.iter().copied() {
        let (x, y) = squares.swap_remove(dice.below(squares.len() as i32) as usize);
        rows[y][x] = symbol;
    }
    String::from_utf8(rows.join(&b'\n')).unwrap()
}

fn nasty_monster(dice: &mut Stream) -> Value {
    let mut monster = json!({
        "kind": dice.pick_from(MonsterKind::ALL),
        "attitude": dice.pick_from(&["hostile", "hostile", "hostile", "peaceful", "tame"]),
        "inventory": some(4, dice, |dice| json!(any_item(dice))),
        "random_gear": true,
    });
    if dice.one_in(3) {
        monster["conditions"] = json!([dice.pick_from(MonsterCondition::ALL)]);
    }
    if dice.one_in(3) {
        (monster["hp"], monster["max_hp"]) = (json!([1, 12]), json!(60));
    }
    monster
}

fn any_item(dice: &mut Stream) -> String {
    let class = dice.pick_from(&[
        Some(ItemClass::Potion),
        Some(ItemClass::Potion),
        Some(ItemClass::Ring),
        None,
        None,
    ]);
    let kinds = ItemKind::ALL.iter().filter(|kind| class.is_none_or(|class| kind.class == class));
    let kind = if dice.one_in(25) { ItemKind::Corpse } else { *dice.pick(kinds).unwrap() };
    let most = if dice.one_in(500) { 1_000_000 } else { 3 };
    let count = if kind.stacks { dice.die(most) } else { 1 };
    let known = dice.pick_from(&["", "unidentified"]);
    let beatitude = dice.pick_from(&["blessed", "uncursed", "cursed"]);
    let detail = match kind {
        ItemKind::Corpse => dice.pick_from(MonsterKind::ALL).id().to_owned(),
        _ if kind.enchantable => format!("{:+}", dice.between(-7, 7)),
        _ => String::new(),
    };
    format!("{count} {known} {beatitude} {detail} {}", kind.id())
}
