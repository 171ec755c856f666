//! What each request does.

use std::sync::Arc;

use quaff_catalog::Named;
use quaff_engine::REVISION;
use quaff_protocol::scenario::BUILT_IN;
use quaff_protocol::{
    Act, Action, Answer, Catalog, ErrorCode, ErrorReply, Hello, PROTOCOL_VERSION, Request, Rules,
    Start,
};
use serde_json::{Value, json};

use super::Connection;
use super::replies::{write, write_stepped};
use crate::hub::{Secrets, fingerprint};
use crate::runner::forks_are_forbidden;
use crate::screening::{self, exceeded};
use crate::seat::{Owner, Seat, Slot};
use crate::sharing::{Place, aside, contained};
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
                let snapshot = self.on_seat(session, None, |_, seat| seat.session.snapshot())?;
                reply(Answer::Snapshot { snapshot });
            }
            Request::Recording { session, from, .. } => {
                let page =
                    |_: &Slot, seat: &mut Seat| seat.session.recording_page(from.unwrap_or(0));
                let (text, next) = aside(|| self.on_seat(session, None, page))?;
                reply(Answer::Recording { text, next });
            }
            Request::Close { session, .. } => {
                self.on_seat(session, None, |slot, seat| self.hub.close(slot, seat))?;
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

    fn on_seat<T>(
        &self,
        name: &str,
        action: Option<Action>,
        work: impl FnOnce(&Slot, &mut Seat) -> Result<T, ErrorReply>,
    ) -> Result<T, ErrorReply> {
        let slot = self.sessions.get(name).ok_or_else(not_ours)?;
        let seat = &mut *slot.seat();
        if seat.owner != Owner::Connection(self.peer.id) {
            return Err(not_ours());
        }
        self.hub.guard(slot, seat, action, |seat| work(slot, seat))
    }

    pub(super) fn act(&mut self, act: &Act, out: &mut Vec<u8>) -> Served {
        let (hub, start) = (&*self.hub, out.len());
        let turns = self.on_seat(&act.session, Some(act.action), |slot, seat| {
            let mut turns = None;
            if !seat.session.is_resend(act)? {
                screening::act(act, &seat.session, &hub.config.limits)?;
                let before = seat.session.game().observation().turn;
                seat.session.act(act.action, act.note.as_deref(), act.counters.as_ref())?;
                hub.config.faults.iter().for_each(|faults| faults.after_step(act.action));
                turns = Some(seat.session.game().observation().turn.saturating_sub(before));
                seat.tell(|referee, session| referee.stepped(session, act));
                if seat.journal.is_none() {
                    hub.settle(slot, seat)?;
                }
            }
            write_stepped(&seat.session, act.id.as_ref(), &act.session, out);
            Ok(turns)
        })?;
        self.steps += u64::from(turns.is_some());
        self.effort += u64::from(turns.unwrap_or(0)) + (out.len() - start) as u64 / 256;
        Ok(())
    }

    fn observe(&self, name: &str, id: Option<&Value>, out: &mut Vec<u8>) -> Served {
        self.on_seat(name, None, |_, seat| {
            write(&seat.session.observed(), id, Some(name), out);
            Ok(())
        })
    }

    fn start(&mut self, request: &Start, out: &mut Vec<u8>) -> Served {
        let (place, secrets) = (self.find_place()?, Secrets::draw()?);
        let seat = match &self.hub.config.runner {
            Some(runner) => {
                let Assignment { session, referee, may_fork } = aside(|| runner.assign(&self.peer))
                    .ok_or_else(|| {
                        ErrorReply::new(ErrorCode::NoMoreGames, "every game has been played")
                    })?;
                let seat = Seat::new(session.viewed_as(request), Some(place));
                Seat { referee: Some(referee), may_fork, ..seat }
            }
            None => {
                let begin = || {
                    let brought_bytes = screening::start(request, &self.hub.config.limits)?;
                    let seat = Seat::new(self.begin(request, secrets.spare_seed)?, Some(place));
                    Ok::<_, ErrorReply>(Seat { brought_bytes, ..seat })
                };
                // A short snapshot can unpack to a great deal.
                if screening::may_hold_snapshot(request) { aside(begin) } else { begin() }?
            }
        };
        self.adopt(secrets, false, seat, request.id.as_ref(), out)
    }

    fn begin(&self, request: &Start, spare_seed: u64) -> Result<Session, ErrorReply> {
        contained(|| Session::start(request, spare_seed)).unwrap_or_else(|panic| {
            self.hub.metrics.panics.add(1);
            let reproduce = json!({ "start": request, "spare_seed": spare_seed.to_string() });
            tracing::error!(panic, revision = REVISION, %reproduce, "a game failed to start");
            let message = "the server failed to start this game; its log tells how to repeat that";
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
        let child = self.on_seat(name, None, |_, seat| match seat.may_fork {
            true => seat.session.fork(resample),
            false => Err(forks_are_forbidden()),
        })?;
        let seat = Seat::new(child, Some(self.find_place()?));
        self.adopt(Secrets::draw()?, true, seat, id, out)?;
        if let Some(parent) = self.sessions.get(name) {
            parent.seat().tell(|referee, _| referee.forked());
        }
        Ok(())
    }

    fn adopt(
        &mut self,
        secrets: Secrets,
        is_fork: bool,
        seat: Seat,
        id: Option<&Value>,
        out: &mut Vec<u8>,
    ) -> Served {
        let owner = Owner::Connection(self.peer.id);
        let slot = self.hub.admit(&secrets, is_fork, Seat { owner, ..seat })?;
        self.sessions.insert(slot.name.clone(), slot.clone());
        self.on_seat(&slot.name, None, |slot, seat| {
            tracing::debug!(is_fork, connection = self.peer.id, "started");
            seat.tell(|referee, session| referee.started(&slot.name, session));
            // A game can be over before its first step.
            self.hub.settle(slot, seat)?;
            write(&seat.session.started(secrets.token), id, Some(&slot.name), out);
            Ok(())
        })
    }

    fn resume(&mut self, name: &str, token: &str) -> Served {
        let slot = self.hub.find(name)?;
        if fingerprint(token) != slot.identity.token_sha256 {
            return Err(ErrorReply::new(
                ErrorCode::Unauthorized,
                "token: it is not this session's",
            ));
        }
        if !self.sessions.contains_key(name) {
            self.make_room()?;
        }
        // Its last connection may be in the middle of something long.
        aside(|| {
            let seat = &mut *slot.seat();
            if seat.owner == Owner::Gone {
                return Err(not_ours());
            }
            self.hub.guard(&slot, seat, None, |seat| {
                self.hub.settle(&slot, seat)?;
                self.hub.hand_over(&slot, seat, self.peer.id);
                tracing::debug!(connection = self.peer.id, "resumed");
                seat.tell(|referee, _| referee.resumed());
                Ok(())
            })
        })?;
        self.sessions.insert(name.to_owned(), Arc::clone(&slot));
        Ok(())
    }

    fn find_place(&mut self) -> Result<Place, ErrorReply> {
        self.make_room()?;
        self.hub.find_place()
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
            self.sessions.retain(|_, slot| {
                let seat = &mut *slot.seat();
                if has_runner && seat.owner == owner && seat.is_concluded && !slot.identity.is_fork
                {
                    hub.evict(slot, seat, Departure::Finished);
                }
                seat.owner == owner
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
        hello.limits = self.hub.config.limits;
        hello
    }
}
