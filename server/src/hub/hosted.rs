//! A session as the server holds it: with its name, its owner and its journal.

use std::sync::{Mutex, MutexGuard};

use tracing::Span;

use super::quota::Permit;
use crate::Session;
use crate::setup::runner::{Departure, Referee};
use crate::store::{Identity, Journal};
use crate::threads::{lock, run_blocking};

/// Only a session's own connection takes its lock for each step, so a step never waits.
pub(crate) struct HostedSession {
    pub(crate) name: String,
    /// Sessions are numbered in the order of their coming.
    pub(crate) serial: u64,
    pub(crate) identity: Identity,
    pub(crate) span: Span,
    pub(crate) state: Mutex<SessionState>,
}

impl HostedSession {
    /// Whoever holds it may be playing the whole game again, so any waiting is done aside.
    pub(crate) fn lock(&self) -> MutexGuard<'_, SessionState> {
        self.state.try_lock().unwrap_or_else(|_| run_blocking(|| lock(&self.state)))
    }
}

pub(crate) struct SessionState {
    pub(crate) session: Session,
    pub(crate) owner: Owner,
    pub(crate) journal: Option<Journal>,
    pub(crate) referee: Option<Box<dyn Referee>>,
    pub(crate) may_fork: bool,
    /// Whether the game's end has been counted and told.
    pub(crate) is_end_reported: bool,
    pub(crate) is_archived: bool,
    /// The session as it was last saved, kept while the disk is failing.
    pub(crate) last_saved: Option<Box<Session>>,
    pub(crate) permit: Option<Permit>,
    /// The size of the scenario and the snapshot that its client sent.
    pub(crate) uploaded_bytes: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Owner {
    Connection(u64),
    /// Since this second.
    Nobody(u64),
    /// The session was closed. Spectators may still see it.
    Closed,
}

impl SessionState {
    pub(crate) fn new(session: Session, permit: Option<Permit>) -> Self {
        Self {
            session,
            owner: Owner::Closed,
            journal: None,
            referee: None,
            may_fork: true,
            is_end_reported: false,
            is_archived: false,
            last_saved: None,
            permit,
            uploaded_bytes: 0,
        }
    }

    pub(crate) fn tell_referee(&mut self, news: impl FnOnce(&mut dyn Referee, &Session)) {
        if let Some(referee) = &mut self.referee {
            news(&mut **referee, &self.session);
        }
    }

    pub(crate) fn dismiss_referee(&mut self, why: Departure) {
        if let Some(mut referee) = self.referee.take() {
            run_blocking(|| referee.ended(self.session.clone().sealed(false), why));
        }
    }

    /// The steps that cannot be taken back.
    pub(crate) fn saved_steps(&self) -> u32 {
        self.journal.as_ref().map_or(self.session.steps(), Journal::saved)
    }
}
