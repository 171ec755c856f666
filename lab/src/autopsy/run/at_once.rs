//! Shares a stream of work out among threads.

use std::sync::Mutex;
use std::thread;

use crate::error::Error;
use crate::sync::lock;

/// Does the work for each item, in no fixed order. The first error stops all the workers.
pub(super) fn for_each_at_once<T>(
    workers: usize,
    items: impl Iterator<Item = Result<T, Error>> + Send,
    work: impl Fn(T) -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    let (items, failure) = (Mutex::new(items.fuse()), Mutex::new(None));
    let next = || if lock(&failure).is_none() { lock(&items).next() } else { None };
    let worker = || {
        while let Some(item) = next() {
            if let Err(error) = item.and_then(&work) {
                lock(&failure).get_or_insert(error);
            }
        }
    };
    thread::scope(|scope| {
        // If the system has no more threads to give, the others do the work.
        let builders = (1..workers).map(|_| thread::Builder::new().name("quaff-lab".into()));
        builders.map_while(|builder| builder.spawn_scoped(scope, worker).ok()).for_each(drop);
        worker();
    });
    lock(&failure).take().map_or(Ok(()), Err)
}
