//! A session's place on the server: who may drive it, its journal, and how it leaves.

use std::io;
use std::sync::{Mutex, MutexGuard};

use quaff_engine::REVISION;
use quaff_protocol::{Action, ErrorCode, ErrorReply};
use serde_json::json;
use tracing::Span;

use crate::sharing::{Place, aside, contained, lock};
use crate::store::{Identity, Journal};
use crate::{Departure, Hub, Referee, Session};

/// Only a session's own connection takes its lock for each step, so a step never waits.
pub(crate) struct Slot {
    pub(crate) name: String,
    /// Sessions are numbered in the order of their coming.
    pub(crate) serial: u64,
    pub(crate) identity: Identity,
    pub(crate) span: Span,
    pub(crate) seat: Mutex<Seat>,
}

impl Slot {
    /// Whoever holds it may be playing the whole game again, so any waiting is done aside.
    pub(crate) fn seat(&self) -> MutexGuard<'_, Seat> {
        self.seat.try_lock().unwrap_or_else(|_| aside(|| lock(&self.seat)))
    }
}

pub(crate) struct Seat {
    pub(crate) session: Session,
    pub(crate) owner: Owner,
    pub(crate) journal: Option<Journal>,
    pub(crate) referee: Option<Box<dyn Referee>>,
    pub(crate) may_fork: bool,
    /// Whether the game's end has been counted and told.
    pub(crate) is_concluded: bool,
    pub(crate) is_archived: bool,
    /// The session as it was last saved, kept while the disk is failing.
    pub(crate) fallback: Option<Box<Session>>,
    pub(crate) place: Option<Place>,
    /// The size of the scenario and the snapshot that its client sent.
    pub(crate) brought_bytes: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Owner {
    Connection(u64),
    /// Since this second.
    Nobody(u64),
    /// The session was closed. Spectators may still see it.
    Gone,
}

impl Seat {
    pub(crate) fn new(session: Session, place: Option<Place>) -> Self {
        Self {
            session,
            owner: Owner::Gone,
            journal: None,
            referee: None,
            may_fork: true,
            is_concluded: false,
            is_archived: false,
            fallback: None,
            place,
            brought_bytes: 0,
        }
    }

    pub(crate) fn tell(&mut self, news: impl FnOnce(&mut dyn Referee, &Session)) {
        if let Some(referee) = &mut self.referee {
            news(&mut **referee, &self.session);
        }
    }

    pub(crate) fn dismiss_referee(&mut self, why: Departure) {
        if let Some(mut referee) = self.referee.take() {
            aside(|| referee.ended(self.session.clone().sealed(false), why));
        }
    }

    /// The steps that cannot be taken back.
    pub(crate) fn settled_steps(&self) -> u32 {
        self.journal.as_ref().map_or(self.session.game().steps(), Journal::saved)
    }
}

impl Hub {
    pub(crate) fn storage_failed(&self, name: &str, error: &io::Error) -> ErrorReply {
        self.metrics.storage_failures.add(1);
        tracing::error!(session = name, %error, "cannot write to the data folder");
        let message = format!(
            "the server cannot write to its data folder ({}); nothing was changed, so try again later",
            error.kind()
        );
        ErrorReply::new(ErrorCode::StorageFailed, message)
    }

    /// Journals the steps that are not saved yet, and concludes the game if they ended it.
    pub(crate) fn settle(&self, slot: &Slot, seat: &mut Seat) -> Result<(), ErrorReply> {
        if let (Some(store), Some(journal)) = (&self.store, &mut seat.journal) {
            journal
                .save(store, &seat.session)
                .map_err(|error| self.storage_failed(&slot.name, &error))?;
            seat.fallback = None;
        }
        if let Some(outcome) = &seat.session.game().observation().outcome
            && !std::mem::replace(&mut seat.is_concluded, true)
        {
            tracing::debug!(outcome = %outcome.ending, "finished");
            self.metrics.finished(outcome.ending);
            seat.journal.iter_mut().for_each(Journal::close_file);
            // The journal has the game, and stays until the recording is written.
            let _ = self.archive(slot, seat);
            seat.dismiss_referee(Departure::Finished);
        }
        Ok(())
    }

    /// Settles the new steps, or else takes them back.
    pub(crate) fn commit(&self, slot: &Slot, seat: &mut Seat) -> Result<(), ErrorReply> {
        let Err(error) = self.settle(slot, seat) else { return Ok(()) };
        let saved = match seat.fallback.take() {
            Some(saved) => saved,
            None => Box::new(aside(|| seat.session.rewound(seat.settled_steps()))?),
        };
        seat.session = Session::clone(&saved);
        seat.fallback = Some(saved);
        Err(error)
    }

    pub(crate) fn archive(&self, slot: &Slot, seat: &mut Seat) -> Result<(), ErrorReply> {
        let is_fork = slot.identity.is_fork;
        let is_wanted = !(is_fork && self.config.drops_forks);
        if let Some(store) = self.store.as_ref().filter(|_| is_wanted && !seat.is_archived) {
            let written = store.archive(&slot.name, is_fork, &seat.session);
            written.map_err(|error| self.storage_failed(&slot.name, &error))?;
            seat.is_archived = seat.session.is_over();
        }
        Ok(())
    }

    /// Trades a session's journal for its recording.
    pub(crate) fn file_away(
        &self,
        slot: &Slot,
        seat: &mut Seat,
        why: Departure,
    ) -> Result<(), ErrorReply> {
        // A search bot tries and drops forks by the thousand.
        let is_scratch =
            slot.identity.is_fork && why == Departure::Closed && !seat.session.is_over();
        if !is_scratch {
            self.archive(slot, seat)?;
        }
        if let Some(journal) = &mut seat.journal {
            journal.delete().map_err(|error| self.storage_failed(&slot.name, &error))?;
        }
        seat.journal = None;
        Ok(())
    }

    /// Ends a session at its client's wish. An error changes nothing.
    pub(crate) fn close(&self, slot: &Slot, seat: &mut Seat) -> Result<(), ErrorReply> {
        self.file_away(slot, seat, Departure::Closed)?;
        self.vacate(slot, seat, Departure::Closed);
        Ok(())
    }

    /// Ends a session come what may. If its recording cannot be written, its journal stays, and
    /// the hub tries again later.
    pub(crate) fn evict(&self, slot: &Slot, seat: &mut Seat, why: Departure) {
        if let Err(panic) = contained(|| self.file_away(slot, seat, why)) {
            tracing::error!(session = slot.name, panic, "a game cannot be recorded");
        }
        self.vacate(slot, seat, why);
    }

    /// Does work on a game. If that panics, this game ends and no other.
    pub(crate) fn guard<T>(
        &self,
        slot: &Slot,
        seat: &mut Seat,
        action: Option<Action>,
        work: impl FnOnce(&mut Seat) -> Result<T, ErrorReply>,
    ) -> Result<T, ErrorReply> {
        let (_entered, steps) = (slot.span.enter(), seat.session.game().steps());
        let panic = match contained(|| work(seat)) {
            Ok(result) => return result,
            Err(panic) => panic,
        };
        self.metrics.panics.add(1);
        aside(|| {
            let (past, history) = (&seat.session.past, &seat.session.past.history);
            let before =
                history.since(history.first()).take(steps.saturating_sub(history.first()) as usize);
            let actions: Vec<_> = before.map(|entry| entry.action).chain(action).collect();
            let reproduce = json!({ "start": contained(|| past.start()).ok(), "actions": actions });
            tracing::error!(session = slot.name, panic, revision = REVISION, %reproduce, "a game failed");
            match contained(|| seat.session.rewound(steps)) {
                Ok(Ok(sound)) => {
                    seat.session = sound;
                    self.evict(slot, seat, Departure::Panicked);
                }
                _ => self.vacate(slot, seat, Departure::Panicked),
            }
        });
        let message =
            "the server failed in this game, which has ended; its log tells how to repeat that";
        Err(ErrorReply::new(ErrorCode::Internal, message))
    }
}
