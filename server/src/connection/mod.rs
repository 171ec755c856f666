//! The protocol as a state machine: a request frame in, a reply frame out.

mod replies;
mod requests;

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use quaff_protocol::{Act, ErrorCode, ErrorReply, Rejected, Request};
use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::screening::{self, LARGE_FRAME_BYTES, Outline, exceeded};
use crate::seat::{Owner, Slot};
use crate::sharing::aside;
use crate::skimming::{Skimmed, skim};
use crate::{Hub, Peer};

/// Effort is counted in game turns, of about a microsecond each. After this much, others get a go.
pub(crate) const FAIR_SHARE: u64 = 2000;

/// One client's view of a [`Hub`]. Dropping it leaves its sessions to be resumed, or to expire.
pub struct Connection {
    hub: Arc<Hub>,
    peer: Peer,
    /// Those that it started or resumed. Another connection may have taken one over since.
    /// The server draws their names, so no client can make them collide.
    sessions: FxHashMap<String, Arc<Slot>>,
    /// Replies that may be sent only once their steps are journalled.
    promises: Vec<Promise>,
    /// Steps that the metrics do not have yet.
    steps: u64,
    effort: u64,
}

type Parsed<'a> = Result<Request, Box<Rejected<'a>>>;

struct Promise {
    slot: Arc<Slot>,
    id: Option<Value>,
    reply: Range<usize>,
    is_step: bool,
}

impl Connection {
    pub(crate) fn new(hub: Arc<Hub>, peer: Peer) -> Self {
        hub.config.runner.iter().for_each(|runner| runner.connected(&peer));
        Self {
            hub,
            peer,
            sessions: FxHashMap::default(),
            promises: Vec::new(),
            steps: 0,
            effort: 0,
        }
    }

    /// Appends the one reply to a text frame to `out`, as UTF-8. All that the reply acknowledges is
    /// in the journal by then.
    pub fn handle_text(&mut self, frame: &str, out: &mut Vec<u8>) {
        self.effort = 1;
        if frame.len() > LARGE_FRAME_BYTES {
            aside(|| self.answer(frame, out));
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
        match screening::may_skim(frame, &self.hub.config.limits).then(|| skim(frame)).flatten() {
            Some(Skimmed::Lone(act)) => {
                self.reply_to_act(act.into_act(&mut spare), None, out);
                self.keep_promises(out);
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
        if let Err(error) = screening::frame(frame, &self.hub.config.limits) {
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
                self.keep_promises(out);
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
        if let Err(error) = screening::batch(requests.len(), &self.hub.config.limits) {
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
            aside(|| requests.for_each(|request| add(self, request)));
        }
        self.keep_promises(out);
        out.push(b']');
        replies::finish(id.as_ref(), None, out);
    }

    fn reply_to(&mut self, request: Parsed<'_>, objection: Option<ErrorReply>, out: &mut Vec<u8>) {
        match request {
            Ok(Request::Act(act)) => self.reply_to_act(&act, objection, out),
            Ok(request) => {
                // It must not show or copy a step that may yet be taken back.
                self.keep_promises(out);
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
            && let Some(slot) = self.sessions.get(&act.session)
        {
            let (reply, is_step) = (start..out.len(), self.steps > steps);
            self.promises.push(Promise { slot: slot.clone(), id: act.id.clone(), reply, is_step });
        }
    }

    /// Writes each session's new steps at once. Where that fails, they are taken back, and the
    /// replies from the first of them on become errors.
    fn keep_promises(&mut self, out: &mut Vec<u8>) {
        if self.promises.is_empty() {
            return;
        }
        let (mut failures, mut broken) = (HashMap::new(), Vec::new());
        let mut last_saved = None;
        for promise in &self.promises {
            let slot = &promise.slot;
            if promise.is_step
                && last_saved != Some(slot.serial)
                && !failures.contains_key(&slot.serial)
            {
                last_saved = Some(slot.serial);
                failures.extend(self.commit(slot).err().map(|error| (slot.serial, error)));
            }
            broken.extend(failures.get(&slot.serial).map(|error| (promise, error.clone())));
        }
        if let Some((first, _)) = broken.first() {
            let (base, mut copied) = (first.reply.start, 0);
            let promised = out.split_off(base);
            for (promise, error) in broken {
                out.extend_from_slice(&promised[copied..promise.reply.start - base]);
                self.refuse(error, promise.id.as_ref(), Some(&promise.slot.name), out);
                copied = promise.reply.end - base;
                self.steps -= u64::from(promise.is_step);
            }
            out.extend_from_slice(&promised[copied..]);
        }
        self.promises.clear();
    }

    fn commit(&self, slot: &Slot) -> Result<(), ErrorReply> {
        let seat = &mut *slot.seat();
        match seat.owner {
            Owner::Connection(id) if id == self.peer.id => {
                self.hub.guard(slot, seat, None, |seat| self.hub.commit(slot, seat))
            }
            // If it went without a recording, it still has its journal.
            Owner::Gone => self.hub.guard(slot, seat, None, |seat| self.hub.settle(slot, seat)),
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
            && let Some(slot) = session.and_then(|name| self.sessions.get(name))
        {
            slot.seat().tell(|referee, _| referee.refused(&error));
        }
        replies::write_error(&error, id, session, out);
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        for slot in self.sessions.values() {
            let seat = &mut *slot.seat();
            if seat.owner == Owner::Connection(self.peer.id) {
                self.hub.abandon(slot, seat);
                seat.tell(|referee, _| referee.disconnected());
            }
        }
        self.hub.config.runner.iter().for_each(|runner| runner.disconnected(&self.peer));
    }
}

pub(crate) fn binary_frame() -> ErrorReply {
    let message = "this is a binary frame; send each request as JSON in a text frame";
    ErrorReply::new(ErrorCode::BadRequest, message)
}
