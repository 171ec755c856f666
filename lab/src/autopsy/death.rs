//! Plays a recording again, to have the games and the history that it held.

use std::ops::Range;

use quaff_protocol::recording::Reader;
use quaff_protocol::{Action, Ending, ErrorReply, History, PastStep};
use quaff_session::{AnyGame, Replay, VerifyError};
use serde::Deserialize;

use super::decision::{Decision, State};
use crate::error::Error;

/// An engine may allow only so many games at once. The moments between these are played again.
pub(super) const MOST_KEPT_GAMES: usize = 24;

/// A game, and the action with which the bot answered it.
pub(super) struct Moment {
    pub(super) game: AnyGame,
    pub(super) action: Action,
    pub(super) note: Option<String>,
}

/// A game in which the hero died.
pub(super) struct Death {
    /// In order. There is at least one.
    pub(super) decisions: Vec<Decision>,
    /// The indices of the last decisions, which are looked at one by one.
    pub(super) recent: Range<usize>,
    /// The game before the first decision and before some of the recent ones, in order.
    games: Vec<AnyGame>,
    pub(super) last_state: State,
    pub(super) step: u32,
    pub(super) cause: String,
    pub(super) game_hash: String,
}

impl Death {
    /// The last `back` steps are the recent ones.
    pub(super) fn read(recording: &[u8], back: usize) -> Result<Self, Error> {
        let mut replay = Replay::open(recording).map_err(unplayable)?;
        let last = last_step(recording);
        let back = back.min(last.saturating_sub(replay.steps()) as usize);
        let limit = replay.current().and_then(|game| game.engine().most_games());
        let room = limit.map_or(usize::MAX, |limit| limit as usize / 4).clamp(1, MOST_KEPT_GAMES);
        let (first_recent, stride) = (last - back as u32, back.div_ceil(room).max(1) as u32);
        let is_kept = |step: u32| {
            (first_recent..last).contains(&step) && (step - first_recent).is_multiple_of(stride)
        };
        let (mut decisions, mut games) = (Vec::new(), Vec::new());
        loop {
            let before = replay.current();
            let kept = match before {
                Some(game) if is_kept(game.steps()) => Some(game.clone()),
                Some(game) if decisions.is_empty() => Some(game.dormant()),
                _ => None,
            };
            let view = before.map(|game| game.observation().clone());
            let Some(line) = replay.advance().map_err(unplayable)? else { break };
            if let Some((view, action)) = view.zip(replay.action()) {
                let note = line["note"].as_str().map(String::from);
                decisions.push(Decision::new(&view, action, note));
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
        Ok(Self {
            recent: decisions.len().saturating_sub(back.max(1))..decisions.len(),
            decisions,
            games,
            last_state: State::of(game.observation()),
            step: game.steps(),
            cause,
            game_hash: game.state_hash(),
        })
    }

    /// The index of the last decision.
    pub(super) fn last(&self) -> usize {
        self.decisions.len() - 1
    }

    /// The step of the observation that a decision answered.
    pub(super) fn step_of(&self, index: usize) -> u32 {
        self.games[0].steps() + index as u32
    }

    /// What came of a decision.
    pub(super) fn state_after(&self, index: usize) -> State {
        self.decisions.get(index + 1).map_or(self.last_state, |next| next.state)
    }

    pub(super) fn moment(&self, index: usize) -> Result<Moment, Error> {
        let kept = self.games.partition_point(|game| game.steps() <= self.step_of(index));
        let mut game = self.games[kept.saturating_sub(1)].clone();
        let reached = (game.steps() - self.step_of(0)) as usize;
        for decision in &self.decisions[reached..index] {
            game.step(decision.action).map_err(ErrorReply::from)?;
        }
        let Decision { action, note, .. } = &self.decisions[index];
        Ok(Moment { game, action: *action, note: note.clone() })
    }
}

/// An engine that is missing says nothing about the file.
fn unplayable(error: VerifyError) -> Error {
    match &error {
        VerifyError::Engine(reply) => ErrorReply::new(reply.code, error.to_string()).into(),
        _ => Error::input(error),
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
