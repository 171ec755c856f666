//! Plays actions out in games that agree with all that the hero knew, and with nothing else.

use std::sync::Arc;

use quaff_protocol::scenario::Origin;
use quaff_protocol::{Action, Ending, Scenario};
use quaff_session::AnyGame;
use quaff_session::Session;

use crate::error::Error;
use crate::game::Played;
use crate::options::RunOptions;
use crate::player::Player;
use crate::pool;
use crate::source::PendingGame;

/// An action, and whether the hero lived through each future after it.
pub(super) struct Trial {
    pub(super) action: Action,
    pub(super) survived: Vec<bool>,
}

impl Trial {
    pub(super) fn of(action: Action) -> Self {
        Self { action, survived: Vec::new() }
    }

    pub(super) fn survival(&self) -> f64 {
        let lives = self.survived.iter().filter(|&&alive| alive).count();
        lives as f64 / self.survived.len().max(1) as f64
    }
}

/// Hands out each future once.
pub(super) struct Futures<'a> {
    follow_up: &'a Player,
    horizon: u32,
    options: &'a RunOptions,
    used: u64,
}

impl<'a> Futures<'a> {
    pub(super) fn new(follow_up: &'a Player, horizon: u32, options: &'a RunOptions) -> Self {
        // Far from the seeds that people play, so that no future is the game that was.
        Self { follow_up, horizon, options, used: 0xa070_b5e5 << 32 }
    }

    /// Adds `count` new futures to each trial. All trials meet the same ones.
    pub(super) fn play(
        &mut self,
        game: &AnyGame,
        trials: &mut [Trial],
        count: u64,
    ) -> Result<(), Error> {
        let (first, width) = (self.used, trials.len() as u64);
        self.used += count;
        let actions: Vec<_> = trials.iter().map(|trial| trial.action).collect();
        let worlds = (first..self.used).map(|seed| game.resample(seed));
        let worlds = worlds.collect::<Result<Vec<_>, _>>().map_err(Error::Game)?;
        pool::play_all(
            self.follow_up,
            self.options,
            0..count * width,
            |key| {
                self.prepare(
                    worlds[(key / width) as usize].clone(),
                    actions[(key % width) as usize],
                )
            },
            |key, played| Ok(((key % width) as usize, self.is_survived(&played)?)),
            |(trial, is_alive): (usize, bool)| {
                trials[trial].survived.push(is_alive);
                Ok(())
            },
        )
    }

    fn prepare(&self, mut game: AnyGame, action: Action) -> Result<PendingGame, Error> {
        let last_turn = game.observation().turn.saturating_add(self.horizon - 1);
        game.step(action).map_err(|refusal| Error::Game(refusal.into()))?;
        let (turn, is_over) = (game.observation().turn, game.observation().outcome.is_some());
        // A command plays until its game ends, so that game has to end at the horizon.
        if self.follow_up.command().is_some() && !is_over {
            let turns = last_turn.saturating_sub(turn) + 1;
            let scenario = to_survive(&game, turns, None)?;
            game = AnyGame::start(game.engine(), scenario, game.seed()).map_err(Error::Game)?;
        }
        Ok(PendingGame { session: Session::from(game).sealed(true), forks: true, last_turn })
    }

    /// Leaving the dungeon loses the game, so it is no rescue.
    fn is_survived(&self, played: &Played) -> Result<bool, Error> {
        // Nor is it one to keep the horizon from ever coming.
        if played.forfeit.is_some() && played.log.is_at_a_standstill() {
            return Ok(false);
        }
        if let Some(forfeit) = &played.forfeit {
            let (bot, stderr) = (self.follow_up.name(), crate::text::quoted(&forfeit.stderr));
            let cause = format!("the follow-up bot {bot} failed: {}\n{stderr}", forfeit.cause);
            return Err(Error::input(crate::text::printable(cause.trim_end())));
        }
        Ok(!matches!(played.ending(), Some(Ending::Died | Ending::Escaped | Ending::Quit)))
    }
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
