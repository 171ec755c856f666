//! Every session of a server.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::io;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use quaff_protocol::{ErrorCode, ErrorReply};
use sha2::{Digest, Sha256};

use crate::metrics::{Gauges, Metrics};
use crate::screening::exceeded;
use crate::seat::{Owner, Seat, Slot};
use crate::sharing::{Place, Quota, aside, contained, lock};
use crate::store::{Identity, Journal, Recovered, Store};
use crate::{Config, Connection, Departure, Peer};

/// How many closed games stay for spectators, and how much memory they may take between them.
const RECENT_GAMES: usize = 256;
const RECENT_BYTES: usize = 64 << 20;
/// A fork with more steps than this takes a while to journal.
const LONG_HISTORY: u32 = 1000;
/// How often recordings that could not be written are tried again.
const RETRY_SECONDS: u64 = 10;

/// What connections share. It has no socket and no clock: the caller carries frames and tells the
/// time.
pub struct Hub {
    pub(crate) config: Config,
    pub(crate) store: Option<Store>,
    pub(crate) metrics: Metrics,
    /// Taken when a session comes, moves or goes, never for a step, and never before a seat's lock.
    registry: Mutex<Registry>,
    sessions: Quota,
    pub(crate) connections: Quota,
    serials: AtomicU64,
    seconds: AtomicU64,
    /// The sessions whose journals could not be used, and why.
    stranded: HashMap<String, String>,
}

#[derive(Default)]
struct Registry {
    live: HashMap<String, Arc<Slot>>,
    /// The sessions without a connection, by the second at which they lost it.
    abandoned: BTreeSet<(u64, String)>,
    /// Those of them whose games are over.
    spent: BTreeSet<(u64, String)>,
    /// Closed games, with their sizes.
    recent: VecDeque<(Arc<Slot>, usize)>,
    recent_bytes: usize,
    /// Sessions that have left, and whose recordings could not be written. They keep their
    /// places, so that there is a bound on them.
    unfiled: VecDeque<Arc<Slot>>,
}

impl Registry {
    fn unlist_abandoned(&mut self, name: &str, owner: Owner) {
        if let Owner::Nobody(since) = owner {
            let key = (since, name.to_owned());
            self.abandoned.remove(&key);
            self.spent.remove(&key);
        }
    }

    fn remember(&mut self, slot: Arc<Slot>, bytes: usize) {
        if bytes > RECENT_BYTES / 4 {
            return;
        }
        self.recent.push_back((slot, bytes));
        self.recent_bytes += bytes;
        while self.recent.len() > RECENT_GAMES || self.recent_bytes > RECENT_BYTES {
            self.recent_bytes -= self.recent.pop_front().map_or(0, |(_, bytes)| bytes);
        }
    }
}

/// Comparing these, and not the secrets, takes a time that tells nothing.
pub(crate) fn fingerprint(secret: &str) -> String {
    let digest: [u8; 32] = Sha256::digest(secret).into();
    let (halves, _) = digest.as_chunks::<16>();
    halves.iter().map(|half| format!("{:032x}", u128::from_be_bytes(*half))).collect()
}

/// A new session's name, token and spare seed. None tells anything of another.
pub(crate) struct Secrets {
    name: String,
    pub(crate) token: String,
    pub(crate) spare_seed: u64,
}

impl Secrets {
    pub(crate) fn draw() -> Result<Self, ErrorReply> {
        let mut words = [[0; 8]; 4];
        getrandom::fill(words.as_flattened_mut()).map_err(|cause| {
            ErrorReply::new(ErrorCode::Internal, format!("the server has no randomness: {cause}"))
        })?;
        let [name, spare_seed, high, low] = words.map(u64::from_le_bytes);
        Ok(Self {
            name: format!("{name:016x}"),
            token: format!("{high:016x}{low:016x}"),
            spare_seed,
        })
    }
}

impl Hub {
    /// With a data folder, this locks it and brings back its sessions.
    pub fn open(config: Config) -> io::Result<Arc<Self>> {
        config.check()?;
        let opened = config.data.as_ref().map(|folder| {
            let open =
                || Store::open(folder, &config).and_then(|store| Ok((store.recover()?, store)));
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
            stranded: HashMap::new(),
        };
        for (name, recovered) in journals.into_iter().flatten() {
            match recovered {
                Ok(recovered) => hub.readmit(name, recovered),
                Err(obstacle) => drop(hub.stranded.insert(name, obstacle)),
            }
        }
        if hub.store.is_some() {
            let (sessions, left_untouched) = (hub.sessions.taken(), hub.stranded.len());
            tracing::info!(sessions, left_untouched, "opened the data folder");
        }
        Ok(Arc::new(hub))
    }

    fn readmit(
        &self,
        name: String,
        Recovered { identity, session, journal, is_archived }: Recovered,
    ) {
        let seat = Seat::new(session, self.sessions.take(usize::MAX));
        let (is_concluded, brought_bytes) = (seat.session.is_over(), journal.bytes());
        let slot = self.register(
            name,
            identity,
            Seat { journal: Some(journal), is_concluded, is_archived, brought_bytes, ..seat },
        );
        let seat = &mut *slot.seat();
        if is_concluded {
            let _ = contained(|| self.archive(&slot, seat));
        }
        self.abandon(&slot, seat);
    }

    /// `query` is that of the client's URL, for a [`Runner`](crate::Runner) to see.
    pub fn connect(self: &Arc<Self>, query: &str) -> Connection {
        let peer = Peer { id: self.serials.fetch_add(1, Relaxed), query: query.to_owned() };
        Connection::new(self.clone(), peer)
    }

    /// Room for one more session. A finished game that no one holds gives way.
    pub(crate) fn find_place(&self) -> Result<Place, ErrorReply> {
        let limit = self.config.limits.sessions;
        loop {
            if let Some(place) = self.sessions.take(limit as usize) {
                return Ok(place);
            }
            let spent = lock(&self.registry).spent.pop_first();
            let (since, name) =
                spent.ok_or_else(|| exceeded("the server is full", "sessions", limit))?;
            self.expire(&name, since);
        }
    }

    /// Journals a new session and makes it known.
    pub(crate) fn admit(
        &self,
        secrets: &Secrets,
        is_fork: bool,
        mut seat: Seat,
    ) -> Result<Arc<Slot>, ErrorReply> {
        let identity = Identity { token_sha256: fingerprint(&secrets.token), is_fork };
        if let Some(store) = &self.store {
            let create = || Journal::create(store, &secrets.name, identity.clone(), &seat.session);
            let journal =
                if seat.session.game().steps() > LONG_HISTORY { aside(create) } else { create() };
            seat.journal =
                Some(journal.map_err(|error| self.storage_failed(&secrets.name, &error))?);
        }
        self.metrics.started.add(1);
        Ok(self.register(secrets.name.clone(), identity, seat))
    }

    fn register(&self, name: String, identity: Identity, seat: Seat) -> Arc<Slot> {
        // Without a parent, as a session outlives its connection.
        let span = tracing::debug_span!(parent: None, "session", session = name);
        let serial = self.serials.fetch_add(1, Relaxed);
        let slot =
            Arc::new(Slot { name: name.clone(), serial, identity, span, seat: Mutex::new(seat) });
        lock(&self.registry).live.insert(name, slot.clone());
        slot
    }

    pub(crate) fn find(&self, name: &str) -> Result<Arc<Slot>, ErrorReply> {
        lock(&self.registry).live.get(name).cloned().ok_or_else(|| {
            let message = match self.stranded.get(name) {
                Some(obstacle) => format!("session: it cannot be resumed, as {obstacle}"),
                None => {
                    "session: there is no such session; it was closed, or it expired".to_owned()
                }
            };
            ErrorReply::new(ErrorCode::UnknownSession, message)
        })
    }

    pub(crate) fn find_to_watch(&self, name: &str) -> Result<Arc<Slot>, ErrorReply> {
        self.find(name).or_else(|unknown| {
            let registry = lock(&self.registry);
            let found = registry.recent.iter().find(|(slot, _)| slot.name == name);
            found.map(|(slot, _)| slot.clone()).ok_or(unknown)
        })
    }

    /// The live and the recently closed sessions.
    pub(crate) fn slots(&self) -> Vec<Arc<Slot>> {
        let registry = lock(&self.registry);
        registry
            .live
            .values()
            .chain(registry.recent.iter().map(|(slot, _)| slot))
            .cloned()
            .collect()
    }

    pub(crate) fn hand_over(&self, slot: &Slot, seat: &mut Seat, connection: u64) {
        lock(&self.registry).unlist_abandoned(&slot.name, seat.owner);
        seat.owner = Owner::Connection(connection);
    }

    pub(crate) fn abandon(&self, slot: &Slot, seat: &mut Seat) {
        let since = self.seconds.load(Relaxed);
        seat.owner = Owner::Nobody(since);
        seat.journal.iter_mut().for_each(Journal::close_file);
        let mut registry = lock(&self.registry);
        registry.abandoned.insert((since, slot.name.clone()));
        if seat.session.is_over() {
            registry.spent.insert((since, slot.name.clone()));
        }
    }

    pub(crate) fn vacate(&self, slot: &Slot, seat: &mut Seat, why: Departure) {
        let mut registry = lock(&self.registry);
        registry.unlist_abandoned(&slot.name, seat.owner);
        let place = seat.place.take();
        if let Some(slot) = registry.live.remove(&slot.name) {
            if seat.journal.is_some() && why != Departure::Panicked {
                seat.place = place;
                registry.unfiled.push_back(slot.clone());
            }
            if !slot.identity.is_fork {
                registry.remember(slot, seat.session.past.history.bytes() + seat.brought_bytes);
            }
        }
        drop(registry);
        seat.owner = Owner::Gone;
        seat.journal.iter_mut().for_each(Journal::close_file);
        tracing::debug!(session = slot.name, ?why, "left");
        seat.dismiss_referee(why);
    }

    /// Ends a session, whoever holds it.
    pub fn dismiss(&self, name: &str) {
        let Ok(slot) = self.find(name) else { return };
        let seat = &mut *slot.seat();
        if seat.owner != Owner::Gone {
            self.evict(&slot, seat, Departure::Dismissed);
        }
    }

    fn expire(&self, name: &str, since: u64) {
        let Ok(slot) = self.find(name) else { return };
        let seat = &mut *slot.seat();
        if seat.owner == Owner::Nobody(since) {
            self.metrics.expired.add(1);
            self.evict(&slot, seat, Departure::Dismissed);
        }
    }

    /// Tells how long the hub has been open, and so lets abandoned sessions expire.
    pub fn tick(&self, open_for: Duration) {
        let before = self.seconds.fetch_max(open_for.as_secs(), Relaxed);
        let now = before.max(open_for.as_secs());
        if now / RETRY_SECONDS > before / RETRY_SECONDS {
            self.file_the_unfiled();
        }
        let deadline = now.saturating_sub(self.config.limits.abandoned_seconds.into());
        let due: Vec<_> =
            lock(&self.registry).abandoned.range(..(deadline, String::new())).cloned().collect();
        if !due.is_empty() {
            aside(|| due.iter().for_each(|(since, name)| self.expire(name, *since)));
        }
    }

    /// It stops at the first that fails, as the others would too. That one goes last next time.
    fn file_the_unfiled(&self) {
        let next = || lock(&self.registry).unfiled.pop_front();
        while let Some(slot) = next() {
            let filed = contained(|| self.file_away(&slot, &mut slot.seat(), Departure::Dismissed));
            if matches!(filed, Ok(Err(_))) {
                return lock(&self.registry).unfiled.push_back(slot);
            }
            slot.seat().place = None;
        }
    }

    /// Stops every session, and leaves each journal so that any later release can go on from it.
    pub fn shut_down(&self) -> io::Result<()> {
        self.file_the_unfiled();
        let registry = lock(&self.registry);
        let slots: Vec<_> = registry.live.values().chain(&registry.unfiled).cloned().collect();
        drop(registry);
        let mut failures = 0;
        for slot in slots {
            let seat = &mut *slot.seat();
            if let (Some(store), Some(journal)) = (&self.store, &mut seat.journal) {
                let rested = contained(|| journal.rest(store, &seat.session));
                if let Err(error) = rested.unwrap_or_else(|panic| Err(io::Error::other(panic))) {
                    self.storage_failed(&slot.name, &error);
                    failures += 1;
                }
            }
            self.vacate(&slot, seat, Departure::Dismissed);
        }
        // Their journals are for the next start.
        lock(&self.registry).unfiled.clear();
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
