//! Plays many games at once, and hands their results on in a fixed order.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use quaff_server::Session;

use crate::{Error, Played, Player, Watcher, lock};

/// How games are run. Short of a timeout, none of it changes a result.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Conduct {
    /// How many games are played at once. Default: one for each core.
    pub jobs: NonZero<usize>,
    /// How long a command may take over a move.
    pub timeout: Duration,
    /// How long a command may take to ask for its first game.
    pub start_timeout: Duration,
    /// Whether to draw a progress bar, if standard error is a terminal.
    pub progress: bool,
}

impl Default for Conduct {
    fn default() -> Self {
        Self {
            jobs: thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN),
            timeout: Duration::from_secs(10),
            start_timeout: Duration::from_secs(20),
            progress: false,
        }
    }
}

/// A game to be played.
pub(crate) struct Deal {
    pub(crate) session: Session,
    /// Whether the bot may fork it.
    pub(crate) forks: bool,
    /// A bot in this process is stopped after this turn.
    pub(crate) last_turn: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ticket {
    place: u64,
    key: u64,
}

/// Gives out games, and takes each back once.
pub(crate) trait Dealer {
    fn deal(&self) -> Result<Option<(Ticket, Deal)>, Error>;

    fn collect(&self, ticket: Ticket, played: Played) -> Result<(), Error>;
}

/// Plays a game for each key. `deal` and `digest` run on the workers, and `sink` gets the digests
/// one at a time, in the order of the keys.
pub(crate) fn play_all<T: Send>(
    player: &Player,
    conduct: &Conduct,
    keys: impl Iterator<Item = u64> + Send,
    deal: impl Fn(u64) -> Result<Deal, Error> + Sync,
    digest: impl Fn(u64, Played) -> Result<T, Error> + Sync,
    sink: impl FnMut(T) -> Result<(), Error> + Send,
) -> Result<(), Error> {
    let workers = conduct.jobs.get().min(keys.size_hint().1.unwrap_or(usize::MAX));
    let pool = Pool {
        keys: Mutex::new(Ok((0..).zip(keys))),
        deal,
        digest,
        results: Mutex::new(Results { next: 0, early: BTreeMap::new(), sink }),
    };
    let work = || {
        if let Err(error) = player.work(&pool, conduct, None) {
            let mut keys = lock(&pool.keys);
            if keys.is_ok() {
                *keys = Err(error);
            }
        }
    };
    thread::scope(|scope| {
        // If the system has no more threads to give, the others do the work.
        let builders = (1..workers).map(|_| thread::Builder::new().name("quaff-lab".into()));
        builders.map_while(|builder| builder.spawn_scoped(scope, work).ok()).for_each(drop);
        work();
    });
    std::mem::replace(&mut *lock(&pool.keys), Err(Error::input(""))).map(drop)
}

struct Pool<K, D, G, T, S> {
    /// The first error takes their place, which stops all the workers.
    keys: Mutex<Result<K, Error>>,
    deal: D,
    digest: G,
    results: Mutex<Results<T, S>>,
}

struct Results<T, S> {
    next: u64,
    /// Those that wait for an earlier game to end.
    early: BTreeMap<u64, T>,
    sink: S,
}

impl<K, D, G, T, S> Dealer for Pool<K, D, G, T, S>
where
    K: Iterator<Item = (u64, u64)>,
    D: Fn(u64) -> Result<Deal, Error>,
    G: Fn(u64, Played) -> Result<T, Error>,
    S: FnMut(T) -> Result<(), Error>,
{
    fn deal(&self) -> Result<Option<(Ticket, Deal)>, Error> {
        let next = lock(&self.keys).as_mut().ok().and_then(Iterator::next);
        next.map(|(place, key)| Ok((Ticket { place, key }, (self.deal)(key)?))).transpose()
    }

    fn collect(&self, ticket: Ticket, played: Played) -> Result<(), Error> {
        let digest = (self.digest)(ticket.key, played)?;
        let results = &mut *lock(&self.results);
        results.early.insert(ticket.place, digest);
        while let Some(digest) = results.early.remove(&results.next) {
            (results.sink)(digest)?;
            results.next += 1;
        }
        Ok(())
    }
}

pub(crate) fn play_one(
    player: &Player,
    conduct: &Conduct,
    deal: Deal,
    watcher: Option<Watcher<'_>>,
) -> Result<Played, Error> {
    let table = Single { deal: RefCell::new(Some(deal)), played: RefCell::default() };
    player.work(&table, conduct, watcher)?;
    table.played.take().ok_or_else(|| Error::input("the game was not played"))
}

struct Single {
    deal: RefCell<Option<Deal>>,
    played: RefCell<Option<Played>>,
}

impl Dealer for Single {
    fn deal(&self) -> Result<Option<(Ticket, Deal)>, Error> {
        Ok(self.deal.take().map(|deal| (Ticket::default(), deal)))
    }

    fn collect(&self, _: Ticket, played: Played) -> Result<(), Error> {
        self.played.replace(Some(played));
        Ok(())
    }
}
