//! A session as the server holds it: with its name, its owner and its journal.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

use quaff_protocol::Action;
use quaff_protocol::spectator::Details;
use tracing::Span;

use super::audience::{Audience, Progress};
use super::quota::Permit;
use super::step_times::StepTimes;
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
    /// Made when the first spectator follows it.
    pub(crate) audience: OnceLock<Arc<Audience>>,
    /// What a list of games shows while slow work has the state locked.
    pub(super) details_while_busy: Mutex<Option<Box<Details>>>,
}

impl HostedSession {
    /// Whoever holds it may be playing the whole game again, so waiting for it is slow work.
    pub(crate) fn lock(&self) -> MutexGuard<'_, SessionState> {
        self.state.try_lock().unwrap_or_else(|_| run_blocking(|| lock(&self.state)))
    }

    /// Tells the spectators, if there are any, how far the game has come.
    pub(crate) fn announce(&self, state: &SessionState) {
        if let Some(audience) = self.audience.get() {
            audience.announce(state.progress());
        }
    }
}

pub(crate) struct SessionState {
    pub(crate) session: Session,
    pub(crate) owner: Owner,
    pub(crate) journal: Option<Journal>,
    pub(crate) referee: Option<Box<dyn Referee>>,
    pub(crate) may_fork: bool,
    /// What spectators call the client that started it.
    pub(crate) client: Option<String>,
    /// Whether the game's end has been counted and told.
    pub(crate) is_end_reported: bool,
    pub(crate) is_archived: bool,
    /// The session as it was last saved, kept while the disk is failing.
    pub(crate) last_saved: Option<Box<Session>>,
    pub(crate) permit: Option<Permit>,
    /// The size of the scenario and the snapshot that its client sent.
    pub(crate) uploaded_bytes: usize,
    pub(crate) step_times: StepTimes,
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
            client: None,
            is_end_reported: false,
            is_archived: false,
            last_saved: None,
            permit,
            uploaded_bytes: 0,
            step_times: StepTimes::UNKNOWN,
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

    /// Whether this action is known to be quick. With `None`, whether showing or copying the game is.
    pub(crate) fn is_quick(&self, action: Option<Action>) -> bool {
        // Another engine may block at any time, whatever it did before.
        self.session.current().own_game().is_some() && self.step_times.is_quick(action)
    }

    /// About how much memory the session takes beyond that of any game.
    pub(crate) fn bytes(&self) -> usize {
        self.session.timeline().log.bytes() + self.uploaded_bytes
    }

    pub(crate) fn progress(&self) -> Progress {
        let is_final = self.is_end_reported || self.owner == Owner::Closed;
        Progress { saved_steps: self.saved_steps(), is_final }
    }

    /// The steps that cannot be taken back.
    pub(crate) fn saved_steps(&self) -> u32 {
        self.journal.as_ref().map_or(self.session.steps(), Journal::saved)
    }
}
