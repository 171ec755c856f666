//! A session as a bot in this process holds it.

use quaff_protocol::player::{self, Decision, Error};
use quaff_protocol::{ErrorCode, ErrorReply, History, Observation, Start, Task};

use crate::session::Session;

/// The refusal of any fork, where a game is played without them.
pub fn forks_are_forbidden() -> ErrorReply {
    ErrorReply::new(ErrorCode::Sealed, "this game is played without forks")
}

/// A bot's handle on a game in this process: the server's own session, without the socket.
#[derive(Clone)]
pub struct LocalSession {
    session: Session,
    task: Task,
    may_fork: bool,
}

impl LocalSession {
    /// A request without a seed gets seed 0.
    pub fn start(request: &Start) -> Result<Self, Error> {
        Ok(Session::start(request, 0)?.into())
    }

    /// Refuses every fork, even with `resample`.
    #[must_use]
    pub fn without_forks(self) -> Self {
        Self { may_fork: false, ..self }
    }

    /// The session inside, which can show what a bot must not see.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// Takes the session back from the bot.
    pub fn into_session(self) -> Session {
        self.session
    }
}

impl From<Session> for LocalSession {
    fn from(session: Session) -> Self {
        Self { task: session.current().task(), session, may_fork: true }
    }
}

impl player::Session for LocalSession {
    fn observation(&self) -> &Observation {
        self.session.observation()
    }

    fn task(&self) -> &Task {
        &self.task
    }

    fn bot_seed(&self) -> u32 {
        self.session.current().bot_seed()
    }

    fn step(&self) -> u32 {
        self.session.steps()
    }

    fn history(&self) -> Option<&History> {
        self.session.opening_history()
    }

    fn act(&mut self, decision: &Decision) -> Result<(), Error> {
        let Decision { action, note, counters, marks, .. } = decision;
        Ok(self.session.act_with_marks(*action, note.as_deref(), counters.as_ref(), marks)?)
    }

    fn fork(&self, resample: Option<u64>) -> Result<Box<dyn player::Session>, Error> {
        if !self.may_fork {
            return Err(forks_are_forbidden().into());
        }
        Ok(Box::new(Self::from(self.session.fork(resample)?)))
    }

    fn reseed(&self, seed: u64) -> Result<Box<dyn player::Session>, Error> {
        if !self.may_fork {
            return Err(forks_are_forbidden().into());
        }
        Ok(Box::new(Self::from(self.session.reseed(seed)?)))
    }

    fn snapshot(&self) -> Result<String, Error> {
        Ok(self.session.snapshot()?)
    }

    fn recording_page(&mut self, from: u32) -> Result<(String, Option<u32>), Error> {
        Ok(self.session.recording_page(from)?)
    }
}
