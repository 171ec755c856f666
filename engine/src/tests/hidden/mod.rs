//! What the hero does not know: it never shows, resampling redraws it, and snapshots keep it.

mod leaks;
mod loading;
mod resampling;
mod scramble;
mod snapshots;
mod twins;

use quaff_protocol::Action;
use serde_json::Value;

use super::base;
use super::base::random_play::{choose, dungeon, faithful_dungeon, faithful_nasty, nasty};
use crate::Game;
use crate::rng::{Purpose, Stream};

fn start(scenario: &Value, seed: u64) -> Game {
    let mut game = base::start(scenario, seed);
    game.list_legal_actions();
    game
}

/// Returns the actions that were accepted.
fn play_on(game: &mut Game, steps: u32, dice: &mut Stream) -> Vec<Action> {
    let mut played = Vec::new();
    for _ in 0..steps {
        if !game.is_over() {
            let action = choose(game, dice);
            played.extend(game.step(action).ok().map(|()| action));
        }
    }
    played
}

/// Shows `visit` random games, in the dungeon and on drawn maps, after every `stride` steps.
/// `QUAFF_GAMES` multiplies their number.
fn random_moments(games: u64, steps: u32, stride: u32, mut visit: impl FnMut(&Game, &mut Stream)) {
    let times = std::env::var("QUAFF_GAMES").map_or(1, |times| times.parse().unwrap());
    for seed in 0..games * times * 3 / 2 {
        let dice = &mut Stream::new(seed, Purpose::BotSeed);
        let scenario = match (seed < games * times, seed % 3) {
            (true, 0) => dungeon(dice),
            (true, _) => nasty(dice),
            (false, 0) => faithful_nasty(dice),
            (false, _) => faithful_dungeon(dice),
        };
        let mut game = start(&scenario, seed);
        for _ in 0..steps / stride {
            if !game.is_over() {
                println!("seed {seed}, step {}", game.steps());
                visit(&game, dice);
                play_on(&mut game, stride, dice);
            }
        }
    }
}

/// Panics with the first field in which two observations differ.
#[track_caller]
fn assert_same_view(ours: &Game, theirs: &Game) {
    if ours.observation() != theirs.observation() {
        let [ours, theirs] = [ours, theirs].map(|game| serde_json::json!(game.observation()));
        for (field, value) in ours.as_object().unwrap() {
            for (index, entry) in value.as_array().into_iter().flatten().enumerate() {
                assert_eq!(entry.to_string(), theirs[field][index].to_string(), "in {field}");
            }
            assert_eq!(value.to_string(), theirs[field].to_string(), "in {field}");
        }
        panic!("the observations differ in something that is not sent");
    }
}
