//! Plays a round's games on all the jobs.
//!
//! Starting a command takes as long as many games. So each job takes a candidate for itself, and
//! joins another job only when no candidate is left.

use std::sync::Mutex;
use std::thread;

use crate::error::Error;
use crate::game::Played;
use crate::open_files;
use crate::options::RunOptions;
use crate::player::Player;
use crate::setup::Setup;
use crate::source::{GameId, GameSource, PendingGame};
use crate::sync::lock;

type Sink<'a> = &'a (dyn Fn(usize, u64, Played) -> Result<(), Error> + Sync);

/// Each player plays its own list of seeds. `sink` gets the player's place, the seed and the game,
/// in no fixed order.
pub(super) fn play(
    players: &[Player],
    seeds: Vec<Vec<u64>>,
    setup: &Setup,
    options: &RunOptions,
    sink: Sink<'_>,
) -> Result<(), Error> {
    let jobs = match players.iter().any(|player| player.command().is_some()) {
        true => open_files::served_jobs(options.jobs),
        false => open_files::local_jobs(options.jobs),
    };
    let workers = jobs.min(seeds.iter().map(Vec::len).sum());
    let queues = seeds.into_iter().map(|seeds| Queue { seeds: seeds.into_iter(), joined: 0 });
    let queues = Mutex::new(Ok(queues.collect()));
    let work = || {
        while let Some(player) = join(&queues) {
            let source = Source { queues: &queues, player, setup, sink };
            if let Err(error) = players[player].work(&source, options, None) {
                let mut queues = lock(&queues);
                if queues.is_ok() {
                    *queues = Err(error);
                }
            }
        }
    };
    thread::scope(|scope| {
        // If the system has no more threads to give, the others do the work.
        let builders = (1..workers).map(|_| thread::Builder::new().name("quaff-lab".into()));
        builders.map_while(|builder| builder.spawn_scoped(scope, work).ok()).for_each(drop);
        work();
    });
    std::mem::replace(&mut *lock(&queues), Ok(Vec::new())).map(drop)
}

/// The first error takes their place, which stops all the workers.
type Queues = Mutex<Result<Vec<Queue>, Error>>;

/// The seeds that one player has yet to begin.
struct Queue {
    seeds: std::vec::IntoIter<u64>,
    /// How many workers have taken it up.
    joined: usize,
}

/// Picks the player that has the fewest workers, and among those the most seeds left.
fn join(queues: &Queues) -> Option<usize> {
    let mut queues = lock(queues);
    let open = queues.as_mut().ok()?.iter_mut().enumerate().filter(|(_, it)| it.seeds.len() > 0);
    let (player, queue) =
        open.min_by_key(|(_, queue)| (queue.joined, std::cmp::Reverse(queue.seeds.len())))?;
    queue.joined += 1;
    Some(player)
}

struct Source<'a> {
    queues: &'a Queues,
    player: usize,
    setup: &'a Setup,
    sink: Sink<'a>,
}

impl GameSource for Source<'_> {
    fn next_game(&self) -> Result<Option<(GameId, PendingGame)>, Error> {
        let seed = lock(self.queues).as_mut().ok().and_then(|all| all[self.player].seeds.next());
        seed.map(|key| Ok((GameId { position: key, key }, self.setup.prepare(key)?))).transpose()
    }

    #[cfg(unix)]
    fn restart(&self, id: GameId) -> Result<Option<PendingGame>, Error> {
        self.setup.prepare(id.key).map(Some)
    }

    fn hand_in(&self, id: GameId, played: Played) -> Result<(), Error> {
        (self.sink)(self.player, id.key, played)
    }
}
