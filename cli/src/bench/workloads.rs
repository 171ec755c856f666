//! The work that is timed. Only accepted actions count.

use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use quaff_bots::{Client, Session as _, play_watched, samples};
use quaff_catalog::Named;
use quaff_engine::Game;
use quaff_protocol::{Action, Dir, Scenario, Start};
use quaff_server::Server;
use quaff_session::{LocalSession, Session};

/// A random walk is given up after this many tries, and a new game begun.
const WALK_LENGTH: usize = 1000;
/// Ten levels below the first.
const DEEP: u8 = 11;
const FORKS_OF_A_GAME: u32 = 10_000;

/// Adds up work, and the time of that work alone.
#[derive(Default)]
pub(super) struct Meter {
    spent: Duration,
    count: u64,
    turns: u64,
}

impl Meter {
    /// Does a round for each seed, until the timed parts add up to `budget`.
    fn fill(budget: Duration, mut round: impl FnMut(&mut Self, u64) -> Result<()>) -> Result<Self> {
        let (mut meter, mut seed) = (Self::default(), 0);
        while meter.spent < budget {
            round(&mut meter, seed)?;
            seed += 1;
        }
        Ok(meter)
    }

    fn time(&mut self, work: impl FnOnce() -> Result<u32>) -> Result<()> {
        let start = Instant::now();
        self.count += u64::from(work()?);
        self.spent += start.elapsed();
        Ok(())
    }

    /// Refused actions take their share of the time.
    fn time_game(&mut self, mut game: Game, actions: &[Action]) -> Result<()> {
        self.time(|| {
            for &action in actions {
                if game.step(action).is_ok() {
                    let delta = game.delta();
                    // Its runs of terrain are found only when they are read.
                    delta.map.iter().for_each(|run| drop(black_box(run)));
                    if black_box(&delta).outcome.is_some() {
                        break;
                    }
                }
            }
            Ok(game.steps())
        })?;
        self.turns += u64::from(game.observation().turn - 1);
        Ok(())
    }

    pub(super) fn rate(&self) -> u64 {
        (self.count as f64 / self.spent.as_secs_f64()) as u64
    }

    pub(super) fn turn_rate(&self) -> u64 {
        (self.turns as f64 / self.spent.as_secs_f64()) as u64
    }
}

/// The moves of a random walk: the top bits of a linear congruential generator.
fn walk(seed: u64) -> Vec<Action> {
    let next = |state: &u64| Some(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
    let states = std::iter::successors(Some(seed), next).skip(1).take(WALK_LENGTH);
    states.map(|state| Action::Move { dir: Dir::ALL[(state >> 61) as usize] }).collect()
}

/// The actions of `survivor`, if it gets deep on this seed.
fn deep_game(scenario: &Arc<Scenario>, seed: u64) -> Result<Option<Vec<Action>>> {
    let mut session = LocalSession::from(Session::new(scenario.clone(), seed)?);
    let (mut actions, mut is_deep) = (Vec::new(), false);
    play_watched(&mut samples::survivor(), &mut session, |decision, view| {
        actions.push(decision.action);
        is_deep |= view.depth >= DEEP;
    })?;
    Ok(is_deep.then_some(actions))
}

pub(super) fn walks(scenario: &Arc<Scenario>, budget: Duration) -> Result<Meter> {
    Meter::fill(budget, |meter, seed| {
        meter.time_game(Game::new(scenario.clone(), seed)?, &walk(seed))
    })
}

pub(super) fn replays(scenario: &Arc<Scenario>, budget: Duration) -> Result<Meter> {
    Meter::fill(budget, |meter, seed| match deep_game(scenario, seed)? {
        Some(actions) => meter.time_game(Game::new(scenario.clone(), seed)?, &actions),
        None => Ok(()),
    })
}

pub(super) fn resets(scenario: &Arc<Scenario>, budget: Duration) -> Result<Meter> {
    Meter::fill(budget, |meter, seed| {
        meter.time(|| Ok(black_box(Game::new(scenario.clone(), seed)).map(|_| 1)?))
    })
}

/// Each fork has its history, and is dropped again.
pub(super) fn forks(scenario: &Arc<Scenario>, budget: Duration, resamples: bool) -> Result<Meter> {
    let count = if resamples { FORKS_OF_A_GAME / 50 } else { FORKS_OF_A_GAME };
    Meter::fill(budget, |meter, seed| {
        let Some(actions) = deep_game(scenario, seed)? else { return Ok(()) };
        let mut session = Session::new(scenario.clone(), seed)?;
        for action in actions {
            if session.observation().depth < DEEP {
                session.act(action, None, None)?;
            }
        }
        meter.time(|| {
            let seeds = (0..count.into()).map(|seed| resamples.then_some(seed));
            seeds.into_iter().try_for_each(|seed| black_box(session.fork(seed)).map(drop))?;
            Ok(count)
        })
    })
}

/// The refused moves are found first, off the clock, and left out.
pub(super) fn round_trips(scenario: &Arc<Scenario>, budget: Duration) -> Result<Meter> {
    let server = Server::start("127.0.0.1:0").context("cannot start the embedded server")?;
    let client = Client::connect(&server.url())?;
    Meter::fill(budget, |meter, seed| {
        let (mut rehearsal, mut moves) = (Game::new(scenario.clone(), seed)?, walk(seed));
        moves.retain(|&action| rehearsal.step(action).is_ok());
        let mut session = client.start(Start::new(&**scenario, seed))?;
        meter.time(|| {
            moves.into_iter().try_for_each(|action| session.act(&action.into()))?;
            Ok(session.step())
        })?;
        Ok(session.close()?)
    })
}
