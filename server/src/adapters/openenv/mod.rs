//! OpenEnv's WebSocket convention, in which a client plays one episode at a time.

pub(crate) mod documents;
pub(crate) mod mcp;
mod messages;

use std::sync::Arc;

use quaff_protocol::{Act, Action, Answer, Ending, ErrorCode, ErrorReply, Request, Start};
use quaff_session::internal::append_json;
use serde_json::Value;

use self::messages::{Failure, FailureCode, Message, Observed, Opening, Response};
use super::{Adapter, binary_frame};
use crate::Hub;
use crate::handler::{Body, Handler, Reply};
use crate::limits::{self, LARGE_FRAME_BYTES};
use crate::threads::run_blocking_if;

/// One client.
pub(crate) struct Environment {
    hub: Arc<Hub>,
    handler: Handler,
    episode: Option<Episode>,
}

#[derive(Default)]
struct Episode {
    session: String,
    /// The client's name for it, or else the session's.
    id: Value,
    step: u32,
    is_done: bool,
    legal: Vec<Action>,
}

impl Adapter for Environment {
    fn answer_text(&mut self, frame: &str, out: &mut Vec<u8>) {
        self.handler.begin_message();
        let start = out.len();
        run_blocking_if(frame.len() > LARGE_FRAME_BYTES, || {
            if let Err(failure) = self.answer(frame, out) {
                out.truncate(start);
                self.refuse(failure, out);
            }
        });
    }

    fn answer_binary(&mut self, out: &mut Vec<u8>) {
        self.refuse(binary_frame().into(), out);
    }
}

impl Environment {
    pub(crate) fn new(hub: Arc<Hub>, query: &str) -> Self {
        Self { handler: Handler::new(hub.clone(), query), hub, episode: None }
    }

    fn answer(&mut self, frame: &str, out: &mut Vec<u8>) -> Result<(), Failure> {
        limits::check_frame(frame, &self.hub.config.limits)?;
        match Message::parse(frame)? {
            Message::Reset { start, episode_id } => self.reset(*start, episode_id, out)?,
            Message::Step(action) => self.step(action, out)?,
            Message::State => append_json(out, &self.state()),
            Message::Close => {}
        }
        Ok(())
    }

    fn refuse(&mut self, failure: Failure, out: &mut Vec<u8>) {
        let session = self.episode.as_ref().map(|episode| episode.session.as_str());
        self.handler.note_refusal(&failure.error, session);
        append_json(out, &Response::from(failure));
    }

    /// The episode before goes on if this fails, unless it had to give up its place.
    fn reset(&mut self, start: Start, id: Option<Value>, out: &mut Vec<u8>) -> Result<(), Failure> {
        if !self.handler.has_room_for_session() {
            self.end_episode();
        }
        let mut episode = Episode::default();
        self.handler.handle(&Request::Start(start), &mut |reply| {
            reply.session.unwrap_or_default().clone_into(&mut episode.session);
            episode.observe(reply, out);
        })?;
        episode.id = id.unwrap_or_else(|| episode.session.as_str().into());
        self.end_episode();
        self.episode = Some(episode);
        Ok(())
    }

    fn step(
        &mut self,
        action: Result<Action, ErrorReply>,
        out: &mut Vec<u8>,
    ) -> Result<(), Failure> {
        let episode = self.episode.as_mut().ok_or_else(|| {
            ErrorReply::new(ErrorCode::UnknownSession, "there is no episode; send reset first")
        })?;
        // The episode changes only once the step is saved.
        let mut next = Episode::default();
        let stepped = action.and_then(|action| {
            let request = Request::Act(Act::new(&episode.session, action));
            self.handler.handle(&request, &mut |reply| next.observe(reply, out))
        });
        stepped.map_err(|error| episode.advise(error))?;
        (episode.step, episode.is_done, episode.legal) = (next.step, next.is_done, next.legal);
        Ok(())
    }

    fn state(&self) -> Response<'_> {
        let episode = self.episode.as_ref();
        Response::State {
            episode_id: episode.map(|episode| &episode.id),
            step_count: episode.map_or(0, |episode| episode.step),
            done: episode.map(|episode| episode.is_done),
            session: episode.map(|episode| episode.session.as_str()),
        }
    }

    fn end_episode(&mut self) {
        let Some(Episode { session, .. }) = self.episode.take() else { return };
        let close = Request::Close { id: None, session: session.clone() };
        if self.handler.handle(&close, &mut |_| {}).is_err() {
            self.hub.dismiss(&session);
        }
    }
}

/// The convention has no way to resume.
impl Drop for Environment {
    fn drop(&mut self) {
        self.end_episode();
    }
}

impl Episode {
    /// Takes in the reply to a `start` or an `act`, and writes it as OpenEnv's observation.
    fn observe(&mut self, reply: &Reply<'_>, out: &mut Vec<u8>) {
        let (step, observation, text, opening) = match reply.body {
            Body::Started { answer: Answer::Started(started), .. } => {
                let opening = Opening { seed: started.seed, task: started.task };
                (started.step, &started.observation, &started.text, Some(opening))
            }
            Body::Answer(Answer::Stepped { step, observation: Some(whole), text, .. }) => {
                (*step, whole, text, None)
            }
            _ => unreachable!("an episode is in the text view, where observations are whole"),
        };
        let ending = observation.outcome.as_ref().map(|outcome| outcome.ending);
        (self.step, self.is_done) = (step, ending.is_some());
        self.legal = observation.legal_actions.clone().unwrap_or_default();
        let reward = match ending {
            Some(Ending::Won) => 1.0,
            Some(Ending::Died) => -1.0,
            _ => 0.0,
        };
        let commands = self.legal.iter().map(Action::command).collect();
        let observation = Observed { observation, text: text.as_deref(), step, commands, opening };
        append_json(out, &Response::Observation { observation, reward, done: self.is_done });
    }

    /// Adds what a model can do in place of the step that was refused.
    fn advise(&self, mut error: ErrorReply) -> Failure {
        if self.is_done {
            error.message += ". Send reset to play again";
        } else if matches!(
            error.code,
            ErrorCode::IllegalAction
                | ErrorCode::BadRequest
                | ErrorCode::LimitExceeded
                | ErrorCode::Unsupported
        ) {
            error.message += &format!(". You can: {}", Action::menu(&self.legal));
        }
        match error.code {
            // The action asked for too much. The server is not full.
            ErrorCode::LimitExceeded => Failure { code: FailureCode::ExecutionError, error },
            _ => error.into(),
        }
    }
}
