//! The protocol as a state machine: a request frame in, a reply frame out.

pub(crate) mod fast_reader;
mod replies;
mod requests;

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use quaff_protocol::{Act, ErrorCode, ErrorReply, Rejected, Request};
use rustc_hash::FxHashMap;
use serde_json::Value;

use self::fast_reader::{Skimmed, skim};
use crate::hub::hosted::{HostedSession, Owner};
use crate::limits::{self, LARGE_FRAME_BYTES, Outline, exceeded};
use crate::threads::run_blocking;
use crate::{Hub, Peer};

/// Effort is counted in game turns, of about a microsecond each. After this much, others get a go.
pub(crate) const FAIR_SHARE: u64 = 2000;

/// One client's view of a [`Hub`]. Dropping it leaves its sessions to be resumed, or to expire.
pub struct Connection {
    hub: Arc<Hub>,
    peer: Peer,
    /// Those that it started or resumed. Another connection may have taken one over since.
    /// The server draws their names, so no client can make them collide.
    sessions: FxHashMap<String, Arc<HostedSession>>,
    /// Replies that may be sent only once their steps are journalled.
    pending: Vec<PendingReply>,
    /// Steps that the metrics do not have yet.
    steps: u64,
    effort: u64,
}

type Parsed<'a> = Result<Request, Box<Rejected<'a>>>;

struct PendingReply {
    hosted: Arc<HostedSession>,
    id: Option<Value>,
    reply: Range<usize>,
    is_step: bool,
}

impl Hub {
    /// Opens a connection. `query` is that of the client's URL, for a [`Runner`](crate::Runner).
    pub fn connect(self: &Arc<Self>, query: &str) -> Connection {
        Connection::new(self.clone(), self.new_peer(query))
    }
}

impl Connection {
    pub(crate) fn new(hub: Arc<Hub>, peer: Peer) -> Self {
        hub.config.runner.iter().for_each(|runner| runner.connected(&peer));
        Self { hub, peer, sessions: FxHashMap::default(), pending: Vec::new(), steps: 0, effort: 0 }
    }

    /// Appends the one reply to a text frame to `out`, as UTF-8. All that the reply acknowledges is
    /// in the journal by then.
    pub fn handle_text(&mut self, frame: &str, out: &mut Vec<u8>) {
        self.effort = 1;
        if frame.len() > LARGE_FRAME_BYTES {
            run_blocking(|| self.answer(frame, out));
        } else {
            self.answer(frame, out);
        }
        self.effort += frame.len() as u64 / 64;
        self.hub.metrics.messages.add(1);
        self.hub.metrics.steps.add(std::mem::take(&mut self.steps));
    }

    /// Appends the reply to a binary frame to `out`.
    pub fn handle_binary(&mut self, out: &mut Vec<u8>) {
        self.refuse(binary_frame(), None, None, out);
    }

    /// How much work the last frame was.
    pub(crate) fn effort(&self) -> u64 {
        self.effort
    }

    fn answer(&mut self, frame: &str, out: &mut Vec<u8>) {
        let mut spare = None;
        match limits::may_read_fast(frame, &self.hub.config.limits).then(|| skim(frame)).flatten() {
            Some(Skimmed::Lone(act)) => {
                self.reply_to_act(act.into_act(&mut spare), None, out);
                self.write_journals_before_replying(out);
            }
            Some(Skimmed::Batch { id, acts }) => {
                self.batch(id, acts.into_iter(), out, |this, act, objection, out| {
                    this.reply_to_act(act.into_act(&mut spare), objection, out);
                });
            }
            None => self.answer_any(frame, out),
        }
    }

    #[inline(never)]
    fn answer_any(&mut self, frame: &str, out: &mut Vec<u8>) {
        if let Err(error) = limits::check_frame(frame, &self.hub.config.limits) {
            let (id, session) = Outline::of(frame).address();
            return self.refuse(error, id.as_ref(), session.as_deref(), out);
        }
        match Request::parse(frame) {
            Ok(Request::Batch { id, requests }) => {
                self.batch(id, requests.into_iter().map(Ok), out, Self::reply_to);
            }
            Err(rejected) if rejected.batch.is_some() => {
                let parts = rejected.batch.unwrap_or_default().into_iter().map(Request::parse);
                self.batch(rejected.id, parts, out, Self::reply_to);
            }
            lone => {
                self.reply_to(lone, None, out);
                self.write_journals_before_replying(out);
            }
        }
    }

    /// Each reply borrows from its session, so they are written one by one. `reply` is told of any
    /// objection to running its request.
    fn batch<R>(
        &mut self,
        id: Option<Value>,
        mut requests: impl ExactSizeIterator<Item = R>,
        out: &mut Vec<u8>,
        mut reply: impl FnMut(&mut Self, R, Option<ErrorReply>, &mut Vec<u8>),
    ) {
        if let Err(error) = limits::check_batch(requests.len(), &self.hub.config.limits) {
            return self.refuse(error, id.as_ref(), None, out);
        }
        out.extend_from_slice(br#"{"type":"batch","replies":["#);
        let (start, limit) = (out.len(), self.hub.config.limits.unsent_bytes);
        let mut add = |this: &mut Self, request: R| {
            if out.len() > start {
                out.push(b',');
            }
            let what = "this request was not run, as the batch's replies are too long";
            let is_full = out.len() - start > limit as usize;
            reply(this, request, is_full.then(|| exceeded(what, "unsent_bytes", limit)), out);
        };
        while self.effort < FAIR_SHARE
            && let Some(request) = requests.next()
        {
            add(self, request);
        }
        if requests.len() > 0 {
            run_blocking(|| requests.for_each(|request| add(self, request)));
        }
        self.write_journals_before_replying(out);
        out.push(b']');
        replies::finish(id.as_ref(), None, out);
    }

    fn reply_to(&mut self, request: Parsed<'_>, objection: Option<ErrorReply>, out: &mut Vec<u8>) {
        match request {
            Ok(Request::Act(act)) => self.reply_to_act(&act, objection, out),
            Ok(request) => {
                // It must not show or copy a step that may yet be taken back.
                self.write_journals_before_replying(out);
                let ((id, session), start) = (request.address(), out.len());
                if let Some(error) = objection.or_else(|| self.serve(&request, out).err()) {
                    out.truncate(start);
                    self.refuse(error, id, session, out);
                }
            }
            Err(rejected) => {
                self.effort += 20;
                self.refuse(rejected.error, rejected.id.as_ref(), rejected.session.as_deref(), out);
            }
        }
    }

    fn reply_to_act(&mut self, act: &Act, objection: Option<ErrorReply>, out: &mut Vec<u8>) {
        let (start, steps) = (out.len(), self.steps);
        if let Some(error) = objection.or_else(|| self.act(act, out).err()) {
            out.truncate(start);
            self.refuse(error, act.id.as_ref(), Some(&act.session), out);
        }
        if self.hub.store.is_some()
            && let Some(hosted) = self.sessions.get(&act.session)
        {
            let (reply, is_step) = (start..out.len(), self.steps > steps);
            self.pending.push(PendingReply {
                hosted: hosted.clone(),
                id: act.id.clone(),
                reply,
                is_step,
            });
        }
    }

    /// Writes each session's new steps at once. Where that fails, they are taken back, and the
    /// replies from the first of them on become errors.
    fn write_journals_before_replying(&mut self, out: &mut Vec<u8>) {
        if self.pending.is_empty() {
            return;
        }
        let (mut failures, mut broken) = (HashMap::new(), Vec::new());
        let mut last_saved = None;
        for pending in &self.pending {
            let hosted = &pending.hosted;
            if pending.is_step
                && last_saved != Some(hosted.serial)
                && !failures.contains_key(&hosted.serial)
            {
                last_saved = Some(hosted.serial);
                failures.extend(
                    self.save_or_undo_steps(hosted).err().map(|error| (hosted.serial, error)),
                );
            }
            broken.extend(failures.get(&hosted.serial).map(|error| (pending, error.clone())));
        }
        if let Some((first, _)) = broken.first() {
            let (base, mut copied) = (first.reply.start, 0);
            let replies = out.split_off(base);
            for (pending, error) in broken {
                out.extend_from_slice(&replies[copied..pending.reply.start - base]);
                self.refuse(error, pending.id.as_ref(), Some(&pending.hosted.name), out);
                copied = pending.reply.end - base;
                self.steps -= u64::from(pending.is_step);
            }
            out.extend_from_slice(&replies[copied..]);
        }
        self.pending.clear();
    }

    fn save_or_undo_steps(&self, hosted: &HostedSession) -> Result<(), ErrorReply> {
        let state = &mut *hosted.lock();
        match state.owner {
            Owner::Connection(id) if id == self.peer.id => {
                self.hub.end_game_on_panic(hosted, state, None, |state| {
                    self.hub.save_or_undo_steps(hosted, state)
                })
            }
            // If it went without a recording, it still has its journal.
            Owner::Closed => self
                .hub
                .end_game_on_panic(hosted, state, None, |state| self.hub.save_steps(hosted, state)),
            // Whoever took it over has saved it first.
            _ => Ok(()),
        }
    }

    fn refuse(
        &self,
        error: ErrorReply,
        id: Option<&Value>,
        session: Option<&str>,
        out: &mut Vec<u8>,
    ) {
        self.hub.metrics.error(error.code);
        if self.hub.config.runner.is_some()
            && let Some(hosted) = session.and_then(|name| self.sessions.get(name))
        {
            hosted.lock().tell_referee(|referee, _| referee.refused(&error));
        }
        replies::write_error(&error, id, session, out);
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        for hosted in self.sessions.values() {
            let state = &mut *hosted.lock();
            if state.owner == Owner::Connection(self.peer.id) {
                self.hub.abandon(hosted, state);
                state.tell_referee(|referee, _| referee.disconnected());
            }
        }
        self.hub.config.runner.iter().for_each(|runner| runner.disconnected(&self.peer));
    }
}

pub(crate) fn binary_frame() -> ErrorReply {
    let message = "this is a binary frame; send each request as JSON in a text frame";
    ErrorReply::new(ErrorCode::BadRequest, message)
}
