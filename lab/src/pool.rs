//! Plays many games at once, and hands their results on in a fixed order.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::thread;

use crate::error::Error;
use crate::game::Played;
use crate::open_files;
use crate::options::RunOptions;
use crate::player::Player;
use crate::source::{GameId, GameSource, PendingGame};
use crate::sync::lock;

/// Plays a game for each key. `prepare` makes the game, and `digest` picks from the played game
/// what is wanted of it. Both run on the workers. `sink` gets the digests one at a time, in the
/// order of the keys.
pub(crate) fn play_all<T: Send>(
    player: &Player,
    options: &RunOptions,
    keys: impl Iterator<Item = u64> + Send,
    prepare: impl Fn(u64) -> Result<PendingGame, Error> + Sync,
    digest: impl Fn(u64, Played) -> Result<T, Error> + Sync,
    sink: impl FnMut(T) -> Result<(), Error> + Send,
) -> Result<(), Error> {
    let jobs = match player.command() {
        Some(_) => open_files::served_jobs(options.jobs),
        None => open_files::local_jobs(options.jobs),
    };
    let workers = jobs.min(keys.size_hint().1.unwrap_or(usize::MAX));
    let pool = Pool {
        keys: Mutex::new(Ok((0..).zip(keys))),
        prepare,
        digest,
        results: Mutex::new(Results { next: 0, early: BTreeMap::new(), sink }),
    };
    let work = || {
        if let Err(error) = player.work(&pool, options, None) {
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
    prepare: D,
    digest: G,
    results: Mutex<Results<T, S>>,
}

struct Results<T, S> {
    next: u64,
    /// Those that wait for an earlier game to end.
    early: BTreeMap<u64, T>,
    sink: S,
}

impl<K, D, G, T, S> GameSource for Pool<K, D, G, T, S>
where
    K: Iterator<Item = (u64, u64)>,
    D: Fn(u64) -> Result<PendingGame, Error>,
    G: Fn(u64, Played) -> Result<T, Error>,
    S: FnMut(T) -> Result<(), Error>,
{
    fn next_game(&self) -> Result<Option<(GameId, PendingGame)>, Error> {
        let next = lock(&self.keys).as_mut().ok().and_then(Iterator::next);
        next.map(|(position, key)| Ok((GameId { position, key }, (self.prepare)(key)?))).transpose()
    }

    #[cfg(unix)]
    fn restart(&self, id: GameId) -> Result<Option<PendingGame>, Error> {
        (self.prepare)(id.key).map(Some)
    }

    fn hand_in(&self, id: GameId, played: Played) -> Result<(), Error> {
        let digest = (self.digest)(id.key, played)?;
        let results = &mut *lock(&self.results);
        results.early.insert(id.position, digest);
        while let Some(digest) = results.early.remove(&results.next) {
            (results.sink)(digest)?;
            results.next += 1;
        }
        Ok(())
    }
}
