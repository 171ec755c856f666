//! Plays actions out in games that agree with all that the hero knew.
//!
//! Where the engine can resample, they agree with nothing else. Otherwise only their dice are new.

use std::sync::Arc;

use quaff_protocol::scenario::Origin;
use quaff_protocol::{Action, Ending, Observation, Scenario};
use quaff_session::{AnyGame, Feature, Session};

use super::trial::Trial;
use crate::error::{Error, twice_if_engine_fails};
use crate::game::Played;
use crate::options::RunOptions;
use crate::player::Player;
use crate::pool;
use crate::source::PendingGame;

/// Far from the seeds that people play, so that no future is the game that was.
const FIRST_SEED: u64 = 0xa070_b5e5 << 32;

/// Whether the futures of this game keep the facts that were hidden from the hero.
pub(super) fn has_hindsight(game: &AnyGame) -> bool {
    !game.can(Feature::Resample)
}

/// The game without its hidden facts, if its engine can draw them again.
pub(super) fn without_secrets(game: &AnyGame) -> Result<AnyGame, Error> {
    Ok(if has_hindsight(game) { game.clone() } else { game.resample(0)? })
}

/// Hands out each future once.
pub(super) struct Futures<'a> {
    pub(super) follow_up: &'a Player,
    /// How many turns the hero must stay alive.
    pub(super) horizon: u32,
    options: &'a RunOptions,
    next_seed: u64,
    /// How many games have been played.
    pub(super) played: u64,
}

impl<'a> Futures<'a> {
    pub(super) fn new(follow_up: &'a Player, horizon: u32, options: &'a RunOptions) -> Self {
        Self { follow_up, horizon, options, next_seed: FIRST_SEED, played: 0 }
    }

    /// Adds `count` new futures to each trial. All trials meet the same ones.
    pub(super) fn play(
        &mut self,
        game: &AnyGame,
        trials: &mut [Trial],
        count: u64,
    ) -> Result<(), Error> {
        let (first, width) = (self.next_seed, trials.len() as u64);
        self.next_seed += count;
        self.played += count * width;
        let actions: Vec<_> = trials.iter().map(|trial| trial.action).collect();
        // Resampling is slow, so the trials share its work. Reseeding costs only the copy that each
        // needs anyway, and an engine may have no room for many games at once.
        let seeds = (first..self.next_seed).filter(|_| !has_hindsight(game));
        let worlds = seeds.map(|seed| game.resample(seed));
        let worlds = worlds.collect::<Result<Vec<_>, _>>().map_err(Error::Game)?;
        pool::play_all(
            self.follow_up,
            self.options,
            0..count * width,
            |key| {
                let (index, action) = (key / width, actions[(key % width) as usize]);
                let seed = first + index;
                twice_if_engine_fails(|| match worlds.get(index as usize) {
                    Some(world) => self.prepare(world.clone(), seed, action),
                    None => self.prepare(game.reseed(seed)?, seed, action),
                })
            },
            |key, played| Ok(((key % width) as usize, self.is_survived(&played)?)),
            |(trial, is_alive): (usize, bool)| {
                trials[trial].survived.push(is_alive);
                Ok(())
            },
        )
    }

    /// The same, but a future ends with the action itself, and is survived if it ends well.
    pub(super) fn play_one_step(
        &mut self,
        game: &AnyGame,
        trials: &mut [Trial],
        count: u64,
        is_well: &dyn Fn(&Observation) -> bool,
    ) -> Result<(), Error> {
        let seeds = self.next_seed..self.next_seed + count;
        self.next_seed = seeds.end;
        for seed in seeds {
            let world = twice_if_engine_fails(|| {
                Ok(if has_hindsight(game) { game.reseed(seed) } else { game.resample(seed) }?)
            })?;
            for trial in &mut *trials {
                trial.survived.push(twice_if_engine_fails(|| {
                    let mut game = world.clone();
                    game.step(trial.action).map_err(|refusal| Error::Game(refusal.into()))?;
                    let view = game.observation();
                    Ok(!is_lost(view.outcome.as_ref().map(|it| it.ending)) && is_well(view))
                })?);
            }
        }
        Ok(())
    }

    fn prepare(&self, mut game: AnyGame, seed: u64, action: Action) -> Result<PendingGame, Error> {
        let last_turn = game.observation().turn.saturating_add(self.horizon - 1);
        game.step(action).map_err(|refusal| Error::Game(refusal.into()))?;
        let (turn, is_over) = (game.observation().turn, game.observation().outcome.is_some());
        // A command plays until its game ends, so that game has to end at the horizon.
        if self.follow_up.command().is_some() && !is_over {
            let turns = last_turn.saturating_sub(turn) + 1;
            let scenario = to_survive(&game, turns, None)?;
            game = game.begin_here(scenario, seed)?;
        }
        Ok(PendingGame { session: Session::from(game).sealed(true), forks: true, last_turn })
    }

    fn is_survived(&self, played: &Played) -> Result<bool, Error> {
        // It is no rescue to keep the horizon from ever coming.
        if played.forfeit.is_some() && played.log.is_at_a_standstill() {
            return Ok(false);
        }
        if let Some(forfeit) = &played.forfeit {
            let (bot, stderr) = (self.follow_up.name(), crate::text::quoted(&forfeit.stderr));
            let cause = format!("the follow-up bot {bot} failed: {}\n{stderr}", forfeit.cause);
            return Err(Error::input(crate::text::printable(cause.trim_end())));
        }
        Ok(!is_lost(played.ending()))
    }
}

/// Leaving the dungeon loses the game, so it is no rescue.
fn is_lost(ending: Option<Ending>) -> bool {
    matches!(ending, Some(Ending::Died | Ending::Escaped | Ending::Quit))
}

/// A scenario that begins where the game stands, and is also won by living on for `turns`. It
/// keeps the goal, as a bot that is told to survive plays otherwise than it did.
pub(super) fn to_survive(
    game: &AnyGame,
    turns: u32,
    history: Option<quaff_protocol::History>,
) -> Result<Scenario, Error> {
    let mut scenario = Scenario::default();
    scenario.from = Some(Arc::new(Origin::new(game.snapshot().map_err(Error::Game)?, history)));
    scenario.engine.clone_from(&game.scenario().engine);
    scenario.horizon = Some(turns);
    // A bot that only does what takes no time must not play for long.
    scenario.max_steps = turns.saturating_mul(20).max(1000);
    Ok(scenario)
}
