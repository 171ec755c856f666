//! Takes steps, and saves them before their replies are sent.

use std::collections::HashMap;

use quaff_protocol::{Act, ErrorReply, View};

use super::reply::{Body, Reply, Respond};
use super::stopwatch::Stopwatch;
use super::unsaved::{Retraction, UnsavedAct};
use super::{Handler, not_ours};
use crate::hub::hosted::{HostedSession, Owner, SessionState};
use crate::threads::{run_blocking, run_blocking_if};
use crate::{Hub, Session, limits};

/// Saving the steps of more acts than this is slow work.
const MANY_ACTS: usize = 256;

impl Handler {
    /// As [`Handler::handle`], for an act.
    pub(crate) fn act(&mut self, act: &Act, respond: Respond<'_>) -> Result<(), ErrorReply> {
        let result = self.act_without_saving(act, 0, respond);
        self.save_steps().pop().map_or(result, |retraction| Err(retraction.error))
    }

    /// Takes a step whose reply may be sent only after [`Handler::save_steps`]. Should that fail,
    /// `number` tells which reply to take back.
    pub(crate) fn act_without_saving(
        &mut self,
        act: &Act,
        number: usize,
        respond: Respond<'_>,
    ) -> Result<(), ErrorReply> {
        let (hub, stopwatch) = (&*self.hub, &mut self.stopwatch);
        let hosted = self.sessions.get(&act.session).ok_or_else(not_ours)?;
        let state = &mut *hosted.lock();
        if state.owner != Owner::Connection(self.peer.id) {
            return Err(not_ours());
        }
        let play = |state: &mut SessionState, stopwatch: &mut Stopwatch, respond: Respond<'_>| {
            hub.end_game_on_panic(hosted, state, Some(act.action), |state| {
                let turns = step(hub, hosted, state, act)?;
                respond_stepped(&state.session, act, respond);
                let took = stopwatch.lap();
                Ok(turns.map(|turns| state.step_times.record(took, turns)).is_some())
            })
        };
        let stepped = if state.is_quick(Some(act.action)) {
            play(state, stopwatch, respond)
        } else {
            hosted.while_busy(state, |state| {
                run_blocking(|| {
                    // Changing threads is no part of the step's time.
                    stopwatch.lap();
                    play(state, stopwatch, respond)
                })
            })
        };
        let is_step = matches!(stepped, Ok(true));
        self.uncounted_steps += u64::from(is_step);
        if hub.store.is_some() {
            let (hosted, id) = (hosted.clone(), act.id.clone());
            self.unsaved.push(UnsavedAct { hosted, number, id, is_step });
        }
        stepped.map(drop)
    }

    /// Writes each session's new steps at once. Where that fails, they are taken back, and so is
    /// every reply about that session from the first of them on.
    pub(crate) fn save_steps(&mut self) -> Vec<Retraction> {
        let retractions = if self.unsaved.is_empty() { Vec::new() } else { self.write_journals() };
        self.hub.metrics.steps.add(std::mem::take(&mut self.uncounted_steps));
        retractions
    }

    fn write_journals(&mut self) -> Vec<Retraction> {
        let (mut failures, mut retractions, mut last_saved) = (HashMap::new(), Vec::new(), None);
        // Each write is quick, but those of a wide batch add up.
        let is_slow = self.unsaved.len() > MANY_ACTS;
        run_blocking_if(is_slow, || {
            for UnsavedAct { hosted, number, id, is_step } in self.unsaved.drain(..) {
                let serial = hosted.serial;
                if is_step && last_saved != Some(serial) && !failures.contains_key(&serial) {
                    last_saved = Some(serial);
                    let saved = save_or_undo(&self.hub, &hosted, self.peer.id);
                    failures.extend(saved.err().map(|error| (serial, error)));
                }
                if let Some(error) = failures.get(&serial).cloned() {
                    self.uncounted_steps -= u64::from(is_step);
                    retractions.push(Retraction {
                        number,
                        id,
                        session: hosted.name.clone(),
                        error,
                    });
                }
            }
        });
        self.stopwatch.lap();
        retractions
    }
}

/// Gives the turns that the step took, or `None` if the act only repeats the last one.
fn step(
    hub: &Hub,
    hosted: &HostedSession,
    state: &mut SessionState,
    act: &Act,
) -> Result<Option<u32>, ErrorReply> {
    if state.session.is_resend(act)? {
        return Ok(None);
    }
    limits::check_act(act, &state.session, &hub.config.limits)?;
    let before = state.session.observation().turn;
    state.tell_referee(|referee, _| referee.stepping());
    let marks = act.marks.as_deref().unwrap_or_default();
    state.session.act_with_marks(act.action, act.note.as_deref(), act.counters.as_ref(), marks)?;
    hub.config.faults.iter().for_each(|faults| faults.after_step(act.action));
    state.tell_referee(|referee, session| referee.stepped(session, act));
    if state.journal.is_none() {
        hub.save_steps(hosted, state)?;
    }
    Ok(Some(state.session.observation().turn.saturating_sub(before)))
}

fn respond_stepped(session: &Session, act: &Act, respond: Respond<'_>) {
    if session.view() != View::Delta || session.timeline().earlier.is_some() {
        return respond_in_any_view(session, act, respond);
    }
    let body = Body::Delta { step: session.steps(), delta: &session.delta() };
    respond(&Reply { body, id: act.id.as_ref(), session: Some(&act.session) });
}

/// Not inlined, so that the common case does without its large stack frame.
#[inline(never)]
fn respond_in_any_view(session: &Session, act: &Act, respond: Respond<'_>) {
    respond(&Reply::new(&session.stepped(), act.id.as_ref(), Some(&act.session)));
}

fn save_or_undo(hub: &Hub, hosted: &HostedSession, connection: u64) -> Result<(), ErrorReply> {
    let state = &mut *hosted.lock();
    let save = match state.owner {
        Owner::Connection(id) if id == connection => Hub::save_or_undo_steps,
        // If it went without a recording, it still has its journal.
        Owner::Closed => Hub::save_steps,
        // Whoever took it over has saved it first.
        Owner::Connection(_) | Owner::Nobody(_) => return Ok(()),
    };
    let is_quick = state.is_quick(None);
    let save = |state: &mut SessionState| {
        hub.end_game_on_panic(hosted, state, None, |state| save(hub, hosted, state))
    };
    if is_quick {
        save(state)
    } else {
        hosted.while_busy(state, |state| run_blocking(|| save(state)))
    }
}
