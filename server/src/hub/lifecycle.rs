//! Saves a session's steps, and ends the session: by request, by force or after a panic.

use std::io;

use quaff_protocol::{Action, ErrorCode, ErrorReply};
use serde_json::json;

use super::Hub;
use super::hosted::{HostedSession, SessionState};
use crate::Session;
use crate::setup::runner::Departure;
use crate::store::{Journal, Origin};
use crate::threads::{catch_panic, run_blocking};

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
    pub(crate) fn save_steps(
        &self,
        hosted: &HostedSession,
        state: &mut SessionState,
    ) -> Result<(), ErrorReply> {
        if let (Some(store), Some(journal)) = (&self.store, &mut state.journal) {
            journal
                .save(store, &state.session)
                .map_err(|error| self.storage_failed(&hosted.name, &error))?;
            state.last_saved = None;
        }
        if let Some(outcome) = &state.session.observation().outcome
            && !std::mem::replace(&mut state.is_end_reported, true)
        {
            tracing::debug!(outcome = %outcome.ending, "finished");
            self.metrics.finished(outcome.ending);
            state.journal.iter_mut().for_each(Journal::close_file);
            // The journal has the game, and stays until the recording is written.
            let _ = self.archive(hosted, state);
            state.dismiss_referee(Departure::Finished);
        }
        hosted.announce(state);
        Ok(())
    }

    /// Settles the new steps, or else takes them back.
    pub(crate) fn save_or_undo_steps(
        &self,
        hosted: &HostedSession,
        state: &mut SessionState,
    ) -> Result<(), ErrorReply> {
        let Err(error) = self.save_steps(hosted, state) else { return Ok(()) };
        let mut saved = match state.last_saved.take() {
            Some(saved) => saved,
            None => Box::new(run_blocking(|| state.session.rewound(state.saved_steps()))?),
        };
        state.session = Session::clone(&saved);
        saved.make_dormant();
        state.last_saved = Some(saved);
        Err(error)
    }

    /// Lets the journal of a plain fork refer to this session's steps, and not copy them.
    pub(crate) fn share_journal(
        &self,
        hosted: &HostedSession,
        state: &mut SessionState,
    ) -> Result<Origin, ErrorReply> {
        let (Some(store), Some(journal)) = (&self.store, &mut state.journal) else {
            return Ok(Origin::default());
        };
        let origin = journal.share(store, &hosted.identity, &state.session);
        origin.map_err(|error| self.storage_failed(&hosted.name, &error))
    }

    pub(crate) fn archive(
        &self,
        hosted: &HostedSession,
        state: &mut SessionState,
    ) -> Result<(), ErrorReply> {
        let is_fork = hosted.identity.is_fork;
        let is_wanted = !(is_fork && self.config.drops_forks);
        if let Some(store) = self.store.as_ref().filter(|_| is_wanted && !state.is_archived) {
            // The recording is made by a replay, for which the engine needs room.
            state.session.make_dormant();
            let written = store.archive(&hosted.name, is_fork, &state.session);
            written.map_err(|error| self.storage_failed(&hosted.name, &error))?;
            state.is_archived = state.session.is_over();
        }
        Ok(())
    }

    /// Trades a session's journal for its recording.
    pub(crate) fn replace_journal_with_recording(
        &self,
        hosted: &HostedSession,
        state: &mut SessionState,
        why: Departure,
    ) -> Result<(), ErrorReply> {
        // A search bot tries and drops forks by the thousand.
        let is_scratch =
            hosted.identity.is_fork && why == Departure::Closed && !state.session.is_over();
        if !is_scratch {
            self.archive(hosted, state)?;
        }
        if let (Some(store), Some(journal)) = (&self.store, &mut state.journal) {
            journal.delete(store).map_err(|error| self.storage_failed(&hosted.name, &error))?;
        }
        state.journal = None;
        Ok(())
    }

    /// Ends a session at its client's wish. An error changes nothing.
    pub(crate) fn close(
        &self,
        hosted: &HostedSession,
        state: &mut SessionState,
    ) -> Result<(), ErrorReply> {
        self.replace_journal_with_recording(hosted, state, Departure::Closed)?;
        self.remove(hosted, state, Departure::Closed);
        Ok(())
    }

    /// Ends a session come what may. If its recording cannot be written, its journal stays, and
    /// the hub tries again later.
    pub(crate) fn force_close(
        &self,
        hosted: &HostedSession,
        state: &mut SessionState,
        why: Departure,
    ) {
        if let Err(panic) = catch_panic(|| self.replace_journal_with_recording(hosted, state, why))
        {
            tracing::error!(session = hosted.name, panic, "a game cannot be recorded");
        }
        self.remove(hosted, state, why);
    }

    /// Does work on a game. If that panics, this game ends and no other.
    pub(crate) fn end_game_on_panic<T>(
        &self,
        hosted: &HostedSession,
        state: &mut SessionState,
        action: Option<Action>,
        work: impl FnOnce(&mut SessionState) -> Result<T, ErrorReply>,
    ) -> Result<T, ErrorReply> {
        let (_entered, steps) = (hosted.span.enter(), state.session.steps());
        let panic = match catch_panic(|| work(state)) {
            Ok(result) => return result,
            Err(panic) => panic,
        };
        self.metrics.panics.add(1);
        run_blocking(|| {
            let (timeline, history) = (state.session.timeline(), &state.session.timeline().log);
            let before =
                history.since(history.first()).take(steps.saturating_sub(history.first()) as usize);
            let actions: Vec<_> = before.map(|entry| entry.action).chain(action).collect();
            let reproduce =
                json!({ "start": catch_panic(|| timeline.start().ok()).ok(), "actions": actions });
            tracing::error!(session = hosted.name, panic, revision = state.session.current().revision(), %reproduce, "a game failed");
            match catch_panic(|| state.session.rewound(steps)) {
                Ok(Ok(sound)) => {
                    state.session = sound;
                    self.force_close(hosted, state, Departure::Panicked);
                }
                _ => self.remove(hosted, state, Departure::Panicked),
            }
        });
        let message =
            "the server failed in this game, which has ended; its log tells how to repeat that";
        Err(ErrorReply::new(ErrorCode::Internal, message))
    }
}
