//! An ordinary step must not allocate.

use std::hint::black_box;

use quaff_engine::Game;
use quaff_protocol::{Action, Dir, Scenario};

const SCENARIO: &str = r#"
map = """
------------
|@.........|
|..........|
------------
"""
hero = { max_hp = 10000 }
monsters = [{ kind = "jackal", at = [9, 2] }, { kind = "hobbit", at = [8, 2], attitude = "peaceful" }]
objects = [{ item = "mace", at = [2, 1] }]
"#;

/// Paces to and fro and waits, while the jackal follows and bites.
fn play(game: &mut Game, rounds: u32) {
    for _ in 0..rounds {
        for dir in [Dir::E, Dir::W] {
            let is_free =
                game.observation().monster_at(game.observation().hero.pos().step(dir)).is_none();
            let step = if is_free { Action::Move { dir } } else { Action::SEARCH };
            for action in [step, Action::WAIT] {
                // A walk into the wall is refused, which must be free as well.
                black_box(game.step(action).is_ok());
                black_box(game.delta());
            }
        }
    }
}

#[test]
fn walking_and_waiting_allocate_nothing_once_the_buffers_are_warm() {
    ["wiki", "faithful"].into_iter().for_each(walk_and_wait_without_allocating);
}

fn walk_and_wait_without_allocating(rules: &str) {
    let scenario = Scenario::from_toml(&format!("rules = '{rules}'\n{SCENARIO}")).unwrap();
    let mut game = Game::new(scenario, 0).unwrap();
    game.list_legal_actions();
    play(&mut game, 50);
    let (steps, hp) = (game.steps(), game.observation().hero.hp);
    let allocations = allocation_counter::measure(|| play(&mut game, 100));
    assert!(game.steps() >= steps + 200 && game.observation().hero.hp < hp);
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn nor_do_exploring_and_travelling() {
    let corridor = format!("map = '@{}'\nlevel = {{ lit = false }}", "#".repeat(70));
    let mut game = Game::new(Scenario::from_toml(&corridor).unwrap(), 0).unwrap();
    let mut runs = 0;
    let allocations = allocation_counter::measure(|| {
        for _ in 0..60 {
            game.step(Action::Move { dir: Dir::E }).unwrap();
            runs += game.delta().map.iter().count();
        }
        game.step(Action::Travel { x: 0, y: 0 }).unwrap();
    });
    assert!(runs >= 60 && game.observation().hero.x == 0);
    assert_eq!(allocations.count_total, 0);
}
