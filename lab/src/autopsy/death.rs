//! Plays a recording again, to have the games and the history that it held.

use quaff_protocol::recording::Reader;
use quaff_protocol::{Action, Ending, ErrorReply, History, PastStep};
use quaff_session::AnyGame;
use quaff_session::Replay;
use serde::Deserialize;

use crate::error::Error;

/// An engine may allow only so many games at once. The moments between these are played again.
const MOST_KEPT_GAMES: usize = 32;

/// A game, and the action with which the bot answered it.
pub(super) struct Moment {
    pub(super) game: AnyGame,
    pub(super) action: Action,
    pub(super) note: Option<String>,
}

/// The end of a game in which the hero died.
pub(super) struct Death {
    /// The last actions with their notes, the oldest first. There is at least one.
    decisions: Vec<(Action, Option<String>)>,
    /// The game before the first of them, and before every `stride`th after it.
    games: Vec<AnyGame>,
    stride: usize,
    pub(super) step: u32,
    pub(super) cause: String,
    pub(super) game_hash: String,
}

impl Death {
    /// Keeps the last `back` steps.
    pub(super) fn read(recording: &[u8], back: usize) -> Result<Self, Error> {
        let mut replay = Replay::open(recording).map_err(Error::input)?;
        let last = last_step(recording);
        let back = back.min(last.saturating_sub(replay.steps()) as usize);
        let limit = replay.current().and_then(|game| game.engine().most_games());
        let room = limit.map_or(usize::MAX, |limit| limit as usize / 4).clamp(1, MOST_KEPT_GAMES);
        let (first, stride) = (last - back as u32, back.div_ceil(room).max(1));
        let (mut decisions, mut games) = (Vec::new(), Vec::new());
        loop {
            let before = replay.current().filter(|game| game.steps() >= first);
            let is_wanted = before.is_some();
            let kept = before.filter(|_| decisions.len().is_multiple_of(stride)).cloned();
            let Some(line) = replay.advance().map_err(Error::input)? else { break };
            if let Some(action) = replay.action().filter(|_| is_wanted) {
                decisions.push((action, line["note"].as_str().map(String::from)));
                games.extend(kept);
            } else {
                decisions.clear();
                games.clear();
            }
        }
        let game = replay.current().ok_or_else(of_another_revision)?;
        let Some(outcome) = &game.observation().outcome else {
            return Err(Error::input("the recording stops before the game's end"));
        };
        let (ending, cause) = (outcome.ending, outcome.cause.clone());
        if ending != Ending::Died {
            return Err(Error::input(format_args!("the hero did not die: {ending} ({cause})")));
        }
        if decisions.is_empty() {
            return Err(Error::input("the hero died before the first step"));
        }
        let (step, game_hash) = (game.steps(), game.state_hash());
        Ok(Self { decisions, games, stride, step, cause, game_hash })
    }

    /// How many moments there are.
    pub(super) fn length(&self) -> usize {
        self.decisions.len()
    }

    /// The moment that is `back` steps before the last one.
    pub(super) fn moment(&self, back: usize) -> Result<Moment, Error> {
        let index = self.length() - 1 - back;
        let mut game = self.games[index / self.stride].clone();
        for (action, _) in &self.decisions[index - index % self.stride..index] {
            game.step(*action).map_err(ErrorReply::from)?;
        }
        let (action, note) = self.decisions[index].clone();
        Ok(Moment { game, action, note })
    }
}

/// Found without playing the game. Whatever is wrong with the file shows when it is played.
fn last_step(recording: &[u8]) -> u32 {
    let mut reader = Reader::new(recording).ok();
    let lines = std::iter::from_fn(|| reader.as_mut()?.next_line().ok()?);
    let steps = lines.filter_map(|line| u32::deserialize(&line["step"]).ok());
    steps.last().unwrap_or(0)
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
