//! OpenEnv's WebSocket convention, in which a client plays one episode at a time.

pub(crate) mod documents;
mod episode;
pub(crate) mod mcp;
mod messages;

use std::sync::Arc;

use quaff_protocol::{ErrorCode, ErrorReply, Request, Start};
use quaff_session::internal::append_json;
use serde_json::Value;

use self::episode::Episode;
use self::messages::{Failure, Message, Move, Response};
use super::{Adapter, binary_frame};
use crate::Hub;
use crate::handler::Handler;
use crate::limits::{self, LARGE_FRAME_BYTES};
use crate::threads::run_blocking_if;

/// One client.
pub(crate) struct Environment {
    hub: Arc<Hub>,
    handler: Handler,
    episode: Option<Episode>,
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
            Message::Step(asked) => self.step(asked, out)?,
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
        let episode = Episode::start(&mut self.handler, start, id, out)?;
        self.end_episode();
        self.episode = Some(episode);
        Ok(())
    }

    fn step(&mut self, asked: Result<Move, ErrorReply>, out: &mut Vec<u8>) -> Result<(), Failure> {
        let episode = self.episode.as_mut().ok_or_else(|| {
            ErrorReply::new(ErrorCode::UnknownSession, "there is no episode; send reset first")
        })?;
        episode.play(&mut self.handler, asked, out)
    }

    fn state(&self) -> Response<'_> {
        let episode = self.episode.as_ref();
        Response::State {
            episode_id: episode.map(|episode| &episode.id),
            step_count: episode.map_or(0, |episode| episode.step),
            done: episode.map(Episode::is_done),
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
