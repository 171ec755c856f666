//! Every session of a server.

pub(crate) mod audience;
mod client_names;
pub(crate) mod hosted;
mod lifecycle;
mod listing;
mod metrics;
pub(crate) mod quota;
pub(crate) mod secrets;
mod step_times;

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::io;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use quaff_protocol::{ErrorCode, ErrorReply};

use self::hosted::{HostedSession, Owner, SessionState};
use self::metrics::{Gauges, Metrics};
use self::quota::{Permit, Quota};
use self::secrets::{Secrets, fingerprint};
use crate::limits::exceeded;
use crate::setup::config::Config;
use crate::setup::runner::{Departure, Peer};
use crate::store::{Identity, Journal, Origin, Recovered, Store};
use crate::threads::{catch_panic, lock, run_blocking};

/// How many closed games stay for spectators, and how much memory they may take between them.
const RECENT_GAMES: usize = 256;
const RECENT_BYTES: usize = 64 << 20;
/// How often recordings that could not be written are tried again.
const RETRY_SECONDS: u64 = 10;

/// What connections share. It has no socket and no clock: the caller carries frames and tells the
/// time.
pub struct Hub {
    pub(crate) config: Config,
    pub(crate) store: Option<Store>,
    pub(crate) metrics: Metrics,
    /// Taken when a session comes, moves or goes, never for a step, and never before a session's lock.
    registry: Mutex<Registry>,
    sessions: Quota,
    pub(crate) connections: Quota,
    serials: AtomicU64,
    seconds: AtomicU64,
    /// The sessions whose journals could not be used, and why.
    unrecoverable: HashMap<String, String>,
}

#[derive(Default)]
struct Registry {
    live: HashMap<String, Arc<HostedSession>>,
    /// The sessions without a connection, by the second at which they lost it.
    abandoned: BTreeSet<(u64, String)>,
    /// Those of them whose games are over.
    abandoned_and_finished: BTreeSet<(u64, String)>,
    /// Closed games, with their sizes.
    recent: VecDeque<(Arc<HostedSession>, usize)>,
    recent_bytes: usize,
    /// Sessions that have left, and whose recordings could not be written. They keep their
    /// places, so that there is a bound on them.
    unrecorded: VecDeque<Arc<HostedSession>>,
}

impl Registry {
    fn unlist_abandoned(&mut self, name: &str, owner: Owner) {
        if let Owner::Nobody(since) = owner {
            let key = (since, name.to_owned());
            self.abandoned.remove(&key);
            self.abandoned_and_finished.remove(&key);
        }
    }

    fn remember(&mut self, hosted: Arc<HostedSession>, bytes: usize) {
        if bytes > RECENT_BYTES / 4 {
            return;
        }
        self.recent.push_back((hosted, bytes));
        self.recent_bytes += bytes;
        while self.recent.len() > RECENT_GAMES || self.recent_bytes > RECENT_BYTES {
            self.recent_bytes -= self.recent.pop_front().map_or(0, |(_, bytes)| bytes);
        }
    }
}

impl Hub {
    /// With a data folder, this locks it and brings back its sessions.
    pub fn open(config: Config) -> io::Result<Arc<Self>> {
        config.check()?;
        let opened = config.data.as_ref().map(|folder| {
            let open = || {
                Store::open(folder, &config)
                    .and_then(|store| Ok((store.recover(&config.engines)?, store)))
            };
            open().map_err(|error| {
                let message = format!("cannot use the data folder {}: {error}", folder.display());
                io::Error::new(error.kind(), message)
            })
        });
        let (journals, store) = opened.transpose()?.unzip();
        let mut hub = Self {
            config,
            store,
            metrics: Metrics::default(),
            registry: Mutex::default(),
            sessions: Quota::default(),
            connections: Quota::default(),
            serials: AtomicU64::new(0),
            seconds: AtomicU64::new(0),
            unrecoverable: HashMap::new(),
        };
        for (name, recovered) in journals.into_iter().flatten() {
            match recovered {
                Ok(recovered) => hub.add_recovered(name, recovered),
                Err(obstacle) => drop(hub.unrecoverable.insert(name, obstacle)),
            }
        }
        if hub.store.is_some() {
            let (sessions, left_untouched) = (hub.sessions.taken(), hub.unrecoverable.len());
            tracing::info!(sessions, left_untouched, "opened the data folder");
        }
        Ok(Arc::new(hub))
    }

    fn add_recovered(
        &self,
        name: String,
        Recovered { identity, session, journal, is_archived }: Recovered,
    ) {
        let mut state = SessionState::new(session, self.sessions.take(usize::MAX));
        state.client = self.stored_client(&name);
        let (is_end_reported, uploaded_bytes) = (state.session.is_over(), journal.bytes());
        let hosted = self.register(
            name,
            identity,
            SessionState {
                journal: Some(journal),
                is_end_reported,
                is_archived,
                uploaded_bytes,
                ..state
            },
        );
        let state = &mut *hosted.lock();
        if is_end_reported {
            let _ = catch_panic(|| self.archive(&hosted, state));
        }
        self.abandon(&hosted, state);
    }

    pub(crate) fn new_peer(&self, query: &str) -> Peer {
        Peer { id: self.serials.fetch_add(1, Relaxed), query: query.to_owned() }
    }

    /// Room for one more session. A finished game that no one holds gives way.
    pub(crate) fn reserve_session(&self) -> Result<Permit, ErrorReply> {
        let limit = self.config.limits.sessions;
        loop {
            if let Some(permit) = self.sessions.take(limit as usize) {
                return Ok(permit);
            }
            let abandoned_and_finished = lock(&self.registry).abandoned_and_finished.pop_first();
            let (since, name) = abandoned_and_finished
                .ok_or_else(|| exceeded("the server is full", "sessions", limit))?;
            self.expire(&name, since);
        }
    }

    /// Journals a new session and makes it known. `origin` is what its journal need not repeat.
    pub(crate) fn add_session(
        &self,
        secrets: &Secrets,
        is_fork: bool,
        origin: Origin,
        mut state: SessionState,
    ) -> Result<Arc<HostedSession>, ErrorReply> {
        let identity = Identity { token_sha256: fingerprint(&secrets.token), is_fork };
        if let Some(store) = &self.store {
            let journal =
                Journal::create(store, &secrets.name, identity.clone(), origin, &state.session);
            state.journal =
                Some(journal.map_err(|error| self.storage_failed(&secrets.name, &error))?);
        }
        self.metrics.started.add(1);
        Ok(self.register(secrets.name.clone(), identity, state))
    }

    fn register(
        &self,
        name: String,
        identity: Identity,
        state: SessionState,
    ) -> Arc<HostedSession> {
        // Without a parent, as a session outlives its connection.
        let span = tracing::debug_span!(parent: None, "session", session = name);
        let serial = self.serials.fetch_add(1, Relaxed);
        let hosted = Arc::new(HostedSession {
            name: name.clone(),
            serial,
            identity,
            span,
            state: Mutex::new(state),
            audience: OnceLock::new(),
            details_while_busy: Mutex::default(),
        });
        lock(&self.registry).live.insert(name, hosted.clone());
        hosted
    }

    pub(crate) fn find(&self, name: &str) -> Result<Arc<HostedSession>, ErrorReply> {
        lock(&self.registry).live.get(name).cloned().ok_or_else(|| {
            let message = match self.unrecoverable.get(name) {
                Some(obstacle) => format!("session: it cannot be resumed, as {obstacle}"),
                None => {
                    "session: there is no such session; it was closed, or it expired".to_owned()
                }
            };
            ErrorReply::new(ErrorCode::UnknownSession, message)
        })
    }

    pub(crate) fn find_to_watch(&self, name: &str) -> Result<Arc<HostedSession>, ErrorReply> {
        self.find(name).or_else(|unknown| {
            let registry = lock(&self.registry);
            let found = registry.recent.iter().find(|(hosted, _)| hosted.name == name);
            found.map(|(hosted, _)| hosted.clone()).ok_or(unknown)
        })
    }

    /// The live and the recently closed sessions.
    pub(crate) fn all_sessions(&self) -> Vec<Arc<HostedSession>> {
        let registry = lock(&self.registry);
        registry
            .live
            .values()
            .chain(registry.recent.iter().map(|(hosted, _)| hosted))
            .cloned()
            .collect()
    }

    pub(crate) fn set_owner(
        &self,
        hosted: &HostedSession,
        state: &mut SessionState,
        connection: u64,
    ) {
        lock(&self.registry).unlist_abandoned(&hosted.name, state.owner);
        state.owner = Owner::Connection(connection);
    }

    pub(crate) fn abandon(&self, hosted: &HostedSession, state: &mut SessionState) {
        let since = self.seconds.load(Relaxed);
        state.owner = Owner::Nobody(since);
        // Clients that vanish must not use up the engine's room for games.
        state.session.make_dormant();
        state.journal.iter_mut().for_each(Journal::close_file);
        let mut registry = lock(&self.registry);
        registry.abandoned.insert((since, hosted.name.clone()));
        if state.session.is_over() {
            registry.abandoned_and_finished.insert((since, hosted.name.clone()));
        }
    }

    pub(crate) fn remove(&self, hosted: &HostedSession, state: &mut SessionState, why: Departure) {
        let mut registry = lock(&self.registry);
        registry.unlist_abandoned(&hosted.name, state.owner);
        let permit = state.permit.take();
        if let Some(hosted) = registry.live.remove(&hosted.name) {
            if state.journal.is_some() && why != Departure::Panicked {
                state.permit = permit;
                registry.unrecorded.push_back(hosted.clone());
            }
            if !hosted.identity.is_fork {
                registry.remember(hosted, state.bytes());
            }
        }
        drop(registry);
        state.owner = Owner::Closed;
        state.session.make_dormant();
        hosted.announce(state);
        state.journal.iter_mut().for_each(Journal::close_file);
        tracing::debug!(session = hosted.name, ?why, "left");
        state.dismiss_referee(why);
    }

    /// Ends a session, whoever holds it.
    pub fn dismiss(&self, name: &str) {
        let Ok(hosted) = self.find(name) else { return };
        let state = &mut *hosted.lock();
        if state.owner != Owner::Closed {
            self.force_close(&hosted, state, Departure::Dismissed);
        }
    }

    fn expire(&self, name: &str, since: u64) {
        let Ok(hosted) = self.find(name) else { return };
        let state = &mut *hosted.lock();
        if state.owner == Owner::Nobody(since) {
            self.metrics.expired.add(1);
            self.force_close(&hosted, state, Departure::Dismissed);
        }
    }

    /// Tells how long the hub has been open, and so lets abandoned sessions expire.
    pub fn tick(&self, open_for: Duration) {
        let before = self.seconds.fetch_max(open_for.as_secs(), Relaxed);
        let now = before.max(open_for.as_secs());
        if now / RETRY_SECONDS > before / RETRY_SECONDS {
            self.retry_recordings();
        }
        let deadline = now.saturating_sub(self.config.limits.abandoned_seconds.into());
        let due: Vec<_> =
            lock(&self.registry).abandoned.range(..(deadline, String::new())).cloned().collect();
        if !due.is_empty() {
            run_blocking(|| due.iter().for_each(|(since, name)| self.expire(name, *since)));
        }
    }

    /// It stops at the first that fails, as the others would too. That one goes last next time.
    fn retry_recordings(&self) {
        let next = || lock(&self.registry).unrecorded.pop_front();
        while let Some(hosted) = next() {
            let filed = catch_panic(|| {
                self.replace_journal_with_recording(
                    &hosted,
                    &mut hosted.lock(),
                    Departure::Dismissed,
                )
            });
            if matches!(filed, Ok(Err(_))) {
                return lock(&self.registry).unrecorded.push_back(hosted);
            }
            hosted.lock().permit = None;
        }
    }

    /// Stops every session, and leaves each journal so that any later release can go on from it.
    pub fn shut_down(&self) -> io::Result<()> {
        self.retry_recordings();
        let registry = lock(&self.registry);
        let all_sessions: Vec<_> =
            registry.live.values().chain(&registry.unrecorded).cloned().collect();
        drop(registry);
        let mut failures = 0;
        for hosted in all_sessions {
            let state = &mut *hosted.lock();
            // Its recording is made by a replay, for which the engine needs room.
            state.session.make_dormant();
            if let (Some(store), Some(journal)) = (&self.store, &mut state.journal) {
                let rested = catch_panic(|| journal.rest(store, &state.session));
                if let Err(error) = rested.unwrap_or_else(|panic| Err(io::Error::other(panic))) {
                    self.storage_failed(&hosted.name, &error);
                    failures += 1;
                }
            }
            self.remove(&hosted, state, Departure::Dismissed);
        }
        // Their journals are for the next start.
        lock(&self.registry).unrecorded.clear();
        if failures > 0 {
            return Err(io::Error::other(format!(
                "{failures} journals could not be completed; they lose no step, but only this revision can resume them"
            )));
        }
        Ok(())
    }

    /// In Prometheus's text format.
    pub fn metrics(&self) -> String {
        self.metrics.render(&Gauges {
            connections: self.connections.taken(),
            sessions: self.sessions.taken(),
            abandoned: lock(&self.registry).abandoned.len(),
        })
    }
}
