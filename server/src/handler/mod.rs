//! Handles typed requests, and gives typed replies. Every protocol that plays games comes here.

mod hello;
mod reply;
mod sessions;
mod steps;
mod stopwatch;
mod unsaved;

use std::sync::Arc;
use std::time::Duration;

use quaff_protocol::{Answer, Catalog, CatalogQuery, ErrorCode, ErrorReply, Limits, Request};
use rustc_hash::FxHashMap;
use serde_json::Value;

use self::reply::Respond;
pub(crate) use self::reply::{Body, Reply};
use self::stopwatch::Stopwatch;
pub(crate) use self::unsaved::Retraction;
use self::unsaved::UnsavedAct;
use crate::hub::hosted::{HostedSession, Owner, SessionState};
use crate::threads::run_blocking_if;
use crate::{Hub, Peer};

/// Freeing a session that holds more than this is slow work.
const LARGE_SESSION_BYTES: usize = 1 << 20;
/// Letting go of more sessions than this is slow work.
const MANY_SESSIONS: usize = 64;

/// The requests of one client. Dropping it leaves its sessions to be resumed, or to expire.
pub(crate) struct Handler {
    hub: Arc<Hub>,
    peer: Peer,
    /// Those that it started or resumed. Another connection may have taken one over since.
    /// The server draws their names, so no client can make them collide.
    sessions: FxHashMap<String, Arc<HostedSession>>,
    unsaved: Vec<UnsavedAct>,
    /// Steps that the metrics do not have yet.
    uncounted_steps: u64,
    stopwatch: Stopwatch,
}

fn not_ours() -> ErrorReply {
    let message = "session: this connection has no such session; it was closed, resumed elsewhere or never started";
    ErrorReply::new(ErrorCode::UnknownSession, message)
}

impl Handler {
    pub(crate) fn new(hub: Arc<Hub>, query: &str) -> Self {
        let peer = hub.new_peer(query);
        hub.config.runner.iter().for_each(|runner| runner.connected(&peer));
        Self {
            hub,
            peer,
            sessions: FxHashMap::default(),
            unsaved: Vec::new(),
            uncounted_steps: 0,
            stopwatch: Stopwatch::start(),
        }
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.hub.config.limits
    }

    /// Call this for each message from the client, before the requests in it are handled.
    pub(crate) fn begin_message(&mut self) {
        self.hub.metrics.messages.add(1);
        self.stopwatch = Stopwatch::start();
    }

    /// How long the requests of this message have taken so far.
    pub(crate) fn time_on_message(&self) -> Duration {
        self.stopwatch.total()
    }

    /// Runs any request but a batch, and gives its reply to `respond`. If this returns an error,
    /// that is the reply, even though `respond` may have been called.
    pub(crate) fn handle(
        &mut self,
        request: &Request,
        respond: Respond<'_>,
    ) -> Result<(), ErrorReply> {
        if let Request::Act(act) = request {
            return self.act(act, respond);
        }
        let result = run_blocking_if(!self.is_quick(request), || self.dispatch(request, respond));
        self.stopwatch.lap();
        result
    }

    /// Call this for each error that the client is sent, with the session that it names.
    pub(crate) fn note_refusal(&mut self, error: &ErrorReply, session: Option<&str>) {
        self.hub.metrics.error(error.code);
        if self.hub.config.runner.is_some()
            && let Some(hosted) = session.and_then(|name| self.sessions.get(name))
        {
            hosted.lock().tell_referee(|referee, _| referee.refused(error));
        }
        self.stopwatch.lap();
    }

    /// A request that is not named here is slow work. Even `hello` asks each engine if it can run.
    fn is_quick(&self, request: &Request) -> bool {
        let is_light = |name: &str| {
            self.sessions.get(name).is_none_or(|hosted| {
                let state = hosted.lock();
                state.is_quick(None) && state.bytes() < LARGE_SESSION_BYTES
            })
        };
        match request {
            Request::Observe { session, .. } => is_light(session),
            // A search bot makes and drops forks by the thousand.
            Request::Fork { session, resample: None, .. } | Request::Close { session, .. } => {
                self.hub.store.is_none() && is_light(session)
            }
            _ => false,
        }
    }

    fn dispatch(&mut self, request: &Request, respond: Respond<'_>) -> Result<(), ErrorReply> {
        let (id, name) = request.address();
        let bad_request = |message| Err(ErrorReply::new(ErrorCode::BadRequest, message));
        let answer = match request {
            Request::Hello { .. } => Answer::Hello(hello::of(&self.hub)),
            Request::Catalog { .. } => Answer::Catalog(self.default_catalog()),
            Request::CatalogOf(query) => Answer::Catalog(self.hub.config.engines.catalog(query)?),
            Request::Start(start) => return self.start(start, respond),
            Request::Fork { session, resample, .. } => {
                return self.fork(session, *resample, None, id, respond);
            }
            Request::ForkWith(fork) => {
                return self.fork(&fork.session, fork.resample, fork.reseed, id, respond);
            }
            Request::Terminal { session, .. } => {
                Answer::Terminal(self.with_session(session, |_, state| state.session.terminal())?)
            }
            Request::Observe { session, .. } => return self.observe(session, id, respond),
            Request::Resume { session, token, .. } => {
                self.resume(session, token)?;
                return self.observe(session, id, respond);
            }
            Request::Snapshot { session, .. } => {
                let snapshot = self.with_session(session, |_, state| state.session.snapshot())?;
                Answer::Snapshot { snapshot }
            }
            Request::Recording { session, from, .. } => {
                let (text, next) = self.with_session(session, |_, state| {
                    state.session.recording_page(from.unwrap_or(0))
                })?;
                Answer::Recording { text, next }
            }
            Request::Close { session, .. } => {
                self.with_session(session, |hosted, state| self.hub.close(hosted, state))?;
                self.sessions.remove(session);
                Answer::Closed
            }
            Request::Batch { .. } => return bad_request("type: a batch cannot hold a batch"),
            _ => return bad_request("type: this server does not have that request"),
        };
        respond(&Reply::new(&answer, id, name));
        Ok(())
    }

    fn with_session<T>(
        &self,
        name: &str,
        work: impl FnOnce(&HostedSession, &mut SessionState) -> Result<T, ErrorReply>,
    ) -> Result<T, ErrorReply> {
        let hosted = self.sessions.get(name).ok_or_else(not_ours)?;
        let state = &mut *hosted.lock();
        if state.owner != Owner::Connection(self.peer.id) {
            return Err(not_ours());
        }
        hosted.while_busy(state, |state| {
            self.hub.end_game_on_panic(hosted, state, None, |state| work(hosted, state))
        })
    }

    fn observe(
        &self,
        name: &str,
        id: Option<&Value>,
        respond: Respond<'_>,
    ) -> Result<(), ErrorReply> {
        self.with_session(name, |_, state| {
            respond(&Reply::new(&state.session.observed(), id, Some(name)));
            Ok(())
        })
    }

    /// That of the default engine, if it has one.
    fn default_catalog(&self) -> Catalog {
        self.hub
            .config
            .engines
            .catalog(&CatalogQuery::default())
            .unwrap_or_else(|_| Catalog::current())
    }
}

impl Drop for Handler {
    fn drop(&mut self) {
        run_blocking_if(self.sessions.len() > MANY_SESSIONS, || {
            for (_, hosted) in self.sessions.drain() {
                let state = &mut *hosted.lock();
                if state.owner == Owner::Connection(self.peer.id) {
                    self.hub.abandon(&hosted, state);
                    state.tell_referee(|referee, _| referee.disconnected());
                }
            }
        });
        self.hub.config.runner.iter().for_each(|runner| runner.disconnected(&self.peer));
    }
}
