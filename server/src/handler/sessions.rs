//! Brings sessions to a connection: by starting, forking and resuming them.

use quaff_protocol::{ErrorCode, ErrorReply, Seed, Start};
use quaff_session::REVISION;
use quaff_session::internal::forks_are_forbidden;
use serde_json::{Value, json};

use super::reply::{Body, Reply, Respond};
use super::{Handler, not_ours};
use crate::hub::hosted::{Owner, SessionState};
use crate::hub::quota::Permit;
use crate::hub::secrets::{Secrets, fingerprint};
use crate::limits::{self, exceeded};
use crate::store::Origin;
use crate::threads::catch_panic;
use crate::{Assignment, Departure, Session};

/// A runner's bots need not close their games. Beyond so many, the finished ones go.
const KEPT_FOR_RUNNER: usize = 256;

impl Handler {
    /// Whether the limits on sessions would let one more begin now.
    pub(crate) fn has_room_for_session(&mut self) -> bool {
        self.reserve_session().is_ok()
    }

    pub(super) fn start(
        &mut self,
        request: &Start,
        respond: Respond<'_>,
    ) -> Result<(), ErrorReply> {
        let (permit, secrets) = (self.reserve_session()?, Secrets::draw()?);
        let state = match &self.hub.config.runner {
            Some(runner) => {
                let Assignment { session, referee, may_fork } =
                    runner.assign(&self.peer).ok_or_else(|| {
                        ErrorReply::new(ErrorCode::NoMoreGames, "every game has been played")
                    })?;
                let state = SessionState::new(session.viewed_as(request)?, Some(permit));
                SessionState { referee: Some(referee), may_fork, ..state }
            }
            None => {
                let engines = &self.hub.config.engines;
                let uploaded_bytes = limits::check_start(request, self.limits(), engines)?;
                let session = self.begin(request, secrets.spare_seed)?;
                SessionState { uploaded_bytes, ..SessionState::new(session, Some(permit)) }
            }
        };
        self.adopt(secrets, false, Origin::default(), state, request.id.as_ref(), respond)
    }

    fn begin(&self, request: &Start, spare_seed: u64) -> Result<Session, ErrorReply> {
        let start = || Session::start_on(&self.hub.config.engines, request, spare_seed);
        catch_panic(start).unwrap_or_else(|panic| {
            self.hub.metrics.panics.add(1);
            let reproduce = json!({ "start": request, "spare_seed": spare_seed.to_string() });
            tracing::error!(panic, revision = REVISION, %reproduce, "a game failed to start");
            let message = "the server failed to start this game; its log tells how to repeat that";
            Err(ErrorReply::new(ErrorCode::Internal, message))
        })
    }

    pub(super) fn fork(
        &mut self,
        name: &str,
        resample: Option<Seed>,
        reseed: Option<Seed>,
        id: Option<&Value>,
        respond: Respond<'_>,
    ) -> Result<(), ErrorReply> {
        let (child, origin, step_times) = self.with_session(name, |hosted, state| {
            if !state.may_fork {
                return Err(forks_are_forbidden());
            }
            let (child, origin) = match (resample, reseed) {
                (None, None) => (state.session.fork(None)?, self.hub.share_journal(hosted, state)?),
                (Some(seed), None) => (state.session.fork(Some(seed.0))?, Origin::default()),
                (None, Some(seed)) => (state.session.reseed(seed.0)?, Origin::default()),
                (Some(_), Some(_)) => {
                    let message = "reseed: give resample or reseed, not both";
                    return Err(ErrorReply::new(ErrorCode::BadRequest, message));
                }
            };
            Ok((child, origin, state.step_times))
        })?;
        let state = SessionState::new(child, Some(self.reserve_session()?));
        self.adopt(
            Secrets::draw()?,
            true,
            origin,
            SessionState { step_times, ..state },
            id,
            respond,
        )?;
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
        respond: Respond<'_>,
    ) -> Result<(), ErrorReply> {
        let owner = Owner::Connection(self.peer.id);
        let hosted =
            self.hub.add_session(&secrets, is_fork, origin, SessionState { owner, ..state })?;
        self.sessions.insert(hosted.name.clone(), hosted.clone());
        self.with_session(&hosted.name, |hosted, state| {
            tracing::debug!(is_fork, connection = self.peer.id, "started");
            state.client = (!is_fork).then(|| self.hub.name_client(&hosted.name, &self.peer));
            state.tell_referee(|referee, session| referee.started(&hosted.name, session));
            // A game can be over before its first step.
            self.hub.save_steps(hosted, state)?;
            let answer = &state.session.started(secrets.token);
            let body = Body::Started { answer, engine: state.session.current().engine().name() };
            respond(&Reply { body, id, session: Some(&hosted.name) });
            Ok(())
        })
    }

    pub(super) fn resume(&mut self, name: &str, token: &str) -> Result<(), ErrorReply> {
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
        let mut state = hosted.lock();
        if state.owner == Owner::Closed {
            return Err(not_ours());
        }
        self.hub.end_game_on_panic(&hosted, &mut state, None, |state| {
            self.hub.save_steps(&hosted, state)?;
            self.hub.set_owner(&hosted, state, self.peer.id);
            tracing::debug!(connection = self.peer.id, "resumed");
            state.tell_referee(|referee, _| referee.resumed());
            Ok(())
        })?;
        drop(state);
        self.sessions.insert(name.to_owned(), hosted);
        Ok(())
    }

    fn reserve_session(&mut self) -> Result<Permit, ErrorReply> {
        self.make_room()?;
        self.hub.reserve_session()
    }

    fn make_room(&mut self) -> Result<(), ErrorReply> {
        let (hub, owner) = (&*self.hub, Owner::Connection(self.peer.id));
        let (limit, has_runner) =
            (hub.config.limits.sessions_per_connection, hub.config.runner.is_some());
        let held = self.sessions.len();
        if held >= limit as usize
            || (has_runner && held > 0 && held.is_multiple_of(KEPT_FOR_RUNNER))
        {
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
}
