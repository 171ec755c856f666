//! Plays a recording again, to have the games and the history that it held.

use std::collections::VecDeque;

use quaff_protocol::{Action, Ending, History, PastStep};
use quaff_session::AnyGame;
use quaff_session::Replay;
use serde::Deserialize;

use crate::error::Error;

/// A game, and the action with which the bot answered it.
pub(super) struct Moment {
    pub(super) game: AnyGame,
    pub(super) action: Action,
}

/// The end of a game in which the hero died.
pub(super) struct Death {
    earlier: VecDeque<Moment>,
    pub(super) last: Moment,
    pub(super) cause: String,
    pub(super) game_hash: String,
}

impl Death {
    /// Keeps the last `back` steps.
    pub(super) fn read(recording: &[u8], back: usize) -> Result<Self, Error> {
        let mut replay = Replay::open(recording).map_err(Error::input)?;
        let mut moments = VecDeque::new();
        loop {
            let game = replay.current().cloned();
            if replay.advance().map_err(Error::input)?.is_none() {
                break;
            }
            if moments.len() == back {
                moments.pop_front();
            }
            moments.extend(game.zip(replay.action()).map(|(game, action)| Moment { game, action }));
        }
        let game = replay.current().ok_or_else(of_another_revision)?;
        let Some(outcome) = &game.observation().outcome else {
            return Err(Error::input("the recording stops before the game's end"));
        };
        let (ending, cause) = (outcome.ending, outcome.cause.clone());
        if ending != Ending::Died {
            return Err(Error::input(format_args!("the hero did not die: {ending} ({cause})")));
        }
        let last = moments
            .pop_back()
            .ok_or_else(|| Error::input("the hero died before the first step"))?;
        Ok(Self { earlier: moments, last, cause, game_hash: game.state_hash() })
    }

    pub(super) fn backwards(&self) -> impl Iterator<Item = &Moment> {
        [&self.last].into_iter().chain(self.earlier.iter().rev())
    }
}

fn of_another_revision() -> Error {
    Error::input("the game was played under another revision of the rules, and cannot be forked")
}

/// The game at a step, and all that the hero saw on the way there.
pub(super) fn up_to(recording: &[u8], step: u32) -> Result<(AnyGame, History), Error> {
    let mut replay = Replay::open(recording).map_err(Error::input)?;
    let mut history = None;
    loop {
        if let Some(game) = replay.current() {
            let history = history.get_or_insert_with(|| beginning(game));
            if game.steps() == step {
                return Ok((game.clone(), std::mem::take(history)));
            }
        }
        let line = replay.advance().map_err(Error::input)?;
        let line =
            line.ok_or_else(|| Error::input(format_args!("the recording has no step {step}")))?;
        if let Some(history) = &mut history {
            history.steps.push(PastStep::deserialize(line).map_err(Error::input)?);
        }
    }
}

/// A game that itself began midway brings its history along.
fn beginning(game: &AnyGame) -> History {
    let origin = game.scenario().from.as_ref().filter(|_| game.steps() == 0);
    let inherited = origin.and_then(|origin| origin.history.clone());
    inherited
        .unwrap_or_else(|| History { observation: game.observation().clone(), steps: Vec::new() })
}
