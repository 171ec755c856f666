//! What each request does.

use std::sync::Arc;

use quaff_catalog::Named;
use quaff_protocol::scenario::BUILT_IN;
use quaff_protocol::{
    Act, Action, Answer, Catalog, ErrorCode, ErrorReply, Hello, PROTOCOL_VERSION, Request, Rules,
    Start,
};
use quaff_session::REVISION;
use quaff_session::internal::forks_are_forbidden;
use serde_json::{Value, json};

use super::Connection;
use super::replies::{write, write_stepped};
use crate::hub::hosted::{HostedSession, Owner, SessionState};
use crate::hub::quota::Permit;
use crate::hub::secrets::{Secrets, fingerprint};
use crate::limits::{self, exceeded};
use crate::store::Origin;
use crate::threads::{catch_panic, run_blocking};
use crate::{Assignment, Departure, Session};

const FEATURES: [&str; 14] = [
    "batch",
    "catalog",
    "delta",
    "fork",
    "legal_actions",
    "recording",
    "reference_rules",
    "resample",
    "resend",
    "resume",
    "sealed",
    "snapshot",
    "spectate",
    "text",
];
/// The effort of a request other than `act`, at a guess.
const ERRAND: u64 = 200;
/// A runner's bots need not close their games. Beyond so many, the finished ones go.
const KEPT_FOR_RUNNER: usize = 256;

type Served = Result<(), ErrorReply>;

fn not_ours() -> ErrorReply {
    let message = "session: this connection has no such session; it was closed, resumed elsewhere or never started";
    ErrorReply::new(ErrorCode::UnknownSession, message)
}

impl Connection {
    /// Writes the reply, unless it is an error.
    pub(super) fn serve(&mut self, request: &Request, out: &mut Vec<u8>) -> Served {
        self.effort += ERRAND;
        let (id, name) = request.address();
        let mut reply = |answer: Answer<'_>| write(&answer, id, name, out);
        match request {
            Request::Hello { .. } => reply(Answer::Hello(self.hello())),
            Request::Catalog { .. } => reply(Answer::Catalog(Catalog::current())),
            Request::Act(act) => self.act(act, out)?,
            Request::Start(start) => self.start(start, out)?,
            Request::Fork { session, resample, .. } => {
                self.fork(session, resample.map(|seed| seed.0), id, out)?;
            }
            Request::Observe { session, .. } => self.observe(session, id, out)?,
            Request::Resume { session, token, .. } => {
                self.resume(session, token)?;
                self.observe(session, id, out)?;
            }
            Request::Snapshot { session, .. } => {
                let snapshot =
                    self.with_session(session, None, |_, state| state.session.snapshot())?;
                reply(Answer::Snapshot { snapshot });
            }
            Request::Recording { session, from, .. } => {
                let page = |_: &HostedSession, state: &mut SessionState| {
                    state.session.recording_page(from.unwrap_or(0))
                };
                let (text, next) = run_blocking(|| self.with_session(session, None, page))?;
                reply(Answer::Recording { text, next });
            }
            Request::Close { session, .. } => {
                self.with_session(session, None, |hosted, state| self.hub.close(hosted, state))?;
                self.sessions.remove(session);
                reply(Answer::Closed);
            }
            Request::Batch { .. } => {
                return Err(ErrorReply::new(
                    ErrorCode::BadRequest,
                    "type: a batch cannot hold a batch",
                ));
            }
            _ => {
                let message = "type: this server does not have that request";
                return Err(ErrorReply::new(ErrorCode::BadRequest, message));
            }
        }
        Ok(())
    }

    fn with_session<T>(
        &self,
        name: &str,
        action: Option<Action>,
        work: impl FnOnce(&HostedSession, &mut SessionState) -> Result<T, ErrorReply>,
    ) -> Result<T, ErrorReply> {
        let hosted = self.sessions.get(name).ok_or_else(not_ours)?;
        let state = &mut *hosted.lock();
        if state.owner != Owner::Connection(self.peer.id) {
            return Err(not_ours());
        }
        self.hub.end_game_on_panic(hosted, state, action, |state| work(hosted, state))
    }

    pub(super) fn act(&mut self, act: &Act, out: &mut Vec<u8>) -> Served {
        let (hub, start) = (&*self.hub, out.len());
        let turns = self.with_session(&act.session, Some(act.action), |hosted, state| {
            let mut turns = None;
            if !state.session.is_resend(act)? {
                limits::check_act(act, &state.session, &hub.config.limits)?;
                let before = state.session.observation().turn;
                state.session.act(act.action, act.note.as_deref(), act.counters.as_ref())?;
                hub.config.faults.iter().for_each(|faults| faults.after_step(act.action));
                turns = Some(state.session.observation().turn.saturating_sub(before));
                state.tell_referee(|referee, session| referee.stepped(session, act));
                if state.journal.is_none() {
                    hub.save_steps(hosted, state)?;
                }
            }
            write_stepped(&state.session, act.id.as_ref(), &act.session, out);
            Ok(turns)
        })?;
        self.steps += u64::from(turns.is_some());
        self.effort += u64::from(turns.unwrap_or(0)) + (out.len() - start) as u64 / 256;
        Ok(())
    }

    fn observe(&self, name: &str, id: Option<&Value>, out: &mut Vec<u8>) -> Served {
        self.with_session(name, None, |_, state| {
            write(&state.session.observed(), id, Some(name), out);
            Ok(())
        })
    }

    fn start(&mut self, request: &Start, out: &mut Vec<u8>) -> Served {
        let (permit, secrets) = (self.reserve_session()?, Secrets::draw()?);
        let state = match &self.hub.config.runner {
            Some(runner) => {
                let Assignment { session, referee, may_fork } =
                    run_blocking(|| runner.assign(&self.peer)).ok_or_else(|| {
                        ErrorReply::new(ErrorCode::NoMoreGames, "every game has been played")
                    })?;
                let state = SessionState::new(session.viewed_as(request)?, Some(permit));
                SessionState { referee: Some(referee), may_fork, ..state }
            }
            None => {
                let begin = || {
                    let uploaded_bytes = limits::check_start(
                        request,
                        &self.hub.config.limits,
                        &self.hub.config.engines,
                    )?;
                    let state =
                        SessionState::new(self.begin(request, secrets.spare_seed)?, Some(permit));
                    Ok::<_, ErrorReply>(SessionState { uploaded_bytes, ..state })
                };
                // A short snapshot can unpack to a great deal.
                if limits::may_hold_snapshot(request) { run_blocking(begin) } else { begin() }?
            }
        };
        self.adopt(secrets, false, Origin::default(), state, request.id.as_ref(), out)
    }

    fn begin(&self, request: &Start, spare_seed: u64) -> Result<Session, ErrorReply> {
        catch_panic(|| Session::start_on(&self.hub.config.engines, request, spare_seed))
            .unwrap_or_else(|panic| {
                self.hub.metrics.panics.add(1);
                let reproduce = json!({ "start": request, "spare_seed": spare_seed.to_string() });
                tracing::error!(panic, revision = REVISION, %reproduce, "a game failed to start");
                let message =
                    "the server failed to start this game; its log tells how to repeat that";
                Err(ErrorReply::new(ErrorCode::Internal, message))
            })
    }

    fn fork(
        &mut self,
        name: &str,
        resample: Option<u64>,
        id: Option<&Value>,
        out: &mut Vec<u8>,
    ) -> Served {
        let (child, origin) = self.with_session(name, None, |hosted, state| {
            if !state.may_fork {
                return Err(forks_are_forbidden());
            }
            let child = state.session.fork(resample)?;
            match resample {
                Some(_) => Ok((child, Origin::default())),
                None => Ok((child, self.hub.share_journal(hosted, state)?)),
            }
        })?;
        let state = SessionState::new(child, Some(self.reserve_session()?));
        self.adopt(Secrets::draw()?, true, origin, state, id, out)?;
        if let Some(parent) = self.sessions.get(name) {
            parent.lock().tell_referee(|referee, _| referee.forked());
        }
        Ok(())
    }

    fn adopt(
        &mut self,
        secrets: Secrets,
        is_fork: bool,
        origin: Origin,
        state: SessionState,
        id: Option<&Value>,
        out: &mut Vec<u8>,
    ) -> Served {
        let owner = Owner::Connection(self.peer.id);
        let hosted =
            self.hub.add_session(&secrets, is_fork, origin, SessionState { owner, ..state })?;
        self.sessions.insert(hosted.name.clone(), hosted.clone());
        self.with_session(&hosted.name, None, |hosted, state| {
            tracing::debug!(is_fork, connection = self.peer.id, "started");
            state.tell_referee(|referee, session| referee.started(&hosted.name, session));
            // A game can be over before its first step.
            self.hub.save_steps(hosted, state)?;
            write(&state.session.started(secrets.token), id, Some(&hosted.name), out);
            Ok(())
        })
    }

    fn resume(&mut self, name: &str, token: &str) -> Served {
        let hosted = self.hub.find(name)?;
        if fingerprint(token) != hosted.identity.token_sha256 {
            return Err(ErrorReply::new(
                ErrorCode::Unauthorized,
                "token: it is not this session's",
            ));
        }
        if !self.sessions.contains_key(name) {
            self.make_room()?;
        }
        // Its last connection may be in the middle of something long.
        run_blocking(|| {
            let state = &mut *hosted.lock();
            if state.owner == Owner::Closed {
                return Err(not_ours());
            }
            self.hub.end_game_on_panic(&hosted, state, None, |state| {
                self.hub.save_steps(&hosted, state)?;
                self.hub.set_owner(&hosted, state, self.peer.id);
                tracing::debug!(connection = self.peer.id, "resumed");
                state.tell_referee(|referee, _| referee.resumed());
                Ok(())
            })
        })?;
        self.sessions.insert(name.to_owned(), Arc::clone(&hosted));
        Ok(())
    }

    fn reserve_session(&mut self) -> Result<Permit, ErrorReply> {
        self.make_room()?;
        self.hub.reserve_session()
    }

    fn make_room(&mut self) -> Served {
        let (hub, owner) = (&*self.hub, Owner::Connection(self.peer.id));
        let (limit, has_runner) =
            (hub.config.limits.sessions_per_connection, hub.config.runner.is_some());
        let held = self.sessions.len();
        if held >= limit as usize
            || (has_runner && held > 0 && held.is_multiple_of(KEPT_FOR_RUNNER))
        {
            self.effort += held as u64 / 16;
            self.sessions.retain(|_, hosted| {
                let state = &mut *hosted.lock();
                if has_runner
                    && state.owner == owner
                    && state.is_end_reported
                    && !hosted.identity.is_fork
                {
                    hub.force_close(hosted, state, Departure::Finished);
                }
                state.owner == owner
            });
        }
        if self.sessions.len() >= limit as usize {
            let what = "this connection has too many sessions, so close one first";
            return Err(exceeded(what, "sessions_per_connection", limit));
        }
        Ok(())
    }

    fn hello(&self) -> Hello {
        let journal = self.hub.store.is_some().then_some("journal");
        let mut hello = Hello::default();
        hello.server = concat!("quaff ", env!("CARGO_PKG_VERSION")).into();
        hello.protocol_versions = vec![PROTOCOL_VERSION];
        hello.revision = REVISION;
        hello.features = FEATURES.into_iter().chain(journal).map(String::from).collect();
        hello.rulesets = Rules::ALL.iter().map(ToString::to_string).collect();
        hello.scenarios = BUILT_IN.iter().map(|(name, _)| name.to_string()).collect();
        hello.engines = self.hub.config.engines.describe();
        hello.limits = self.hub.config.limits;
        hello
    }
}
