//! One game, with its history.

use std::borrow::Cow;
use std::fmt::Display;

use quaff_engine::Game;
use quaff_protocol::recording::Line;
use quaff_protocol::{Act, Action, Answer, Counters, ErrorCode, ErrorReply, Start, View};

use crate::history::{Entry, History};
use crate::recorder;

/// A page of a recording ends with the first line that passes this size. Escaped, it stays well
/// under the 1 MiB at which common WebSocket clients give up.
const PAGE_BYTES: usize = 256 << 10;

/// A game in progress. Its recording is not kept, but made on demand by playing the game again.
#[derive(Clone)]
pub struct Session {
    game: Game,
    view: View,
    history: History,
    /// The replay, where the last page left it, so that paging takes linear time.
    bookmark: Option<Box<Game>>,
}

fn internal(cause: impl Display) -> ErrorReply {
    ErrorReply::new(ErrorCode::Internal, format!("the recording could not be made: {cause}"))
}

impl Session {
    /// `spare_seed` is used if the request has none.
    pub fn start(request: &Start, spare_seed: u64) -> Result<Self, ErrorReply> {
        let seed = request.seed.map_or(spare_seed, |seed| seed.0);
        let mut game = Game::new(request.resolve_scenario()?, seed)?;
        if request.legal_actions == Some(true) {
            game.list_legal_actions();
        }
        let view = request.view.unwrap_or(View::Full);
        Ok(Self { game, view, history: History::default(), bookmark: None })
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Takes one step. An error changes nothing.
    pub fn act(
        &mut self,
        action: Action,
        note: Option<&str>,
        counters: Option<&Counters>,
    ) -> Result<(), ErrorReply> {
        self.game.step(action)?;
        self.history.push(Entry { action, note, counters });
        Ok(())
    }

    /// Answers an `act` request. Resending the last one gives the same answer without acting.
    pub(crate) fn answer(&mut self, act: &Act) -> Result<Answer<'_>, ErrorReply> {
        let step = self.game.steps();
        let is_resend = |answered: u32| {
            Some(answered) == step.checked_sub(1)
                && self.history.get(answered).is_some_and(|entry| entry.action == act.action)
        };
        match act.step {
            Some(answered) if is_resend(answered) => {}
            Some(answered) if answered != step => {
                let message =
                    format!("step: this answers step {answered}, but the game is at {step}");
                return Err(ErrorReply::new(ErrorCode::StaleStep, message));
            }
            _ => self.act(act.action, act.note.as_deref(), act.counters.as_ref())?,
        }
        let as_delta = self.view == View::Delta;
        Ok(Answer::Stepped {
            step: self.game.steps(),
            observation: (!as_delta).then(|| Cow::Borrowed(self.game.observation())),
            delta: as_delta.then(|| self.game.delta()),
        })
    }

    /// Whole lines of the recording, from the line of step `from` (0 is the header), and the step
    /// with which the next page begins, if there is one.
    pub fn recording_page(&mut self, from: u32) -> Result<(String, Option<u32>), ErrorReply> {
        let steps = self.game.steps();
        if from > steps {
            let message = format!("from: the game has only {steps} steps");
            return Err(ErrorReply::new(ErrorCode::BadRequest, message));
        }
        let mut replay = match self.bookmark.take().filter(|replay| replay.steps() < from) {
            Some(replay) => replay,
            None => Box::new(Game::new(self.game.scenario().clone(), self.game.seed())?),
        };
        let mut text = String::new();
        if from == 0 {
            append(&mut text, &recorder::header(&replay))?;
        }
        while let Some(entry) = self.history.get(replay.steps()) {
            if text.len() >= PAGE_BYTES {
                let next = replay.steps() + 1;
                self.bookmark = Some(replay);
                return Ok((text, Some(next)));
            }
            replay.step(entry.action).map_err(internal)?;
            if replay.steps() >= from {
                append(&mut text, &recorder::step(&replay, &entry))?;
            }
        }
        // The hash of the game that was really played, so that a faulty replay cannot pass.
        append(&mut text, &recorder::end(&self.game))?;
        Ok((text, None))
    }
}

fn append(text: &mut String, line: &Line<'_>) -> Result<(), ErrorReply> {
    text.push_str(&serde_json::to_string(line).map_err(internal)?);
    text.push('\n');
    Ok(())
}
