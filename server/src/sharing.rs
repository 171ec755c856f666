//! Small tools for sharing locks, threads and quotas between clients.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::runtime::{Handle, RuntimeFlavor};

/// A panic in a game is caught and dealt with under its lock, so poison tells nothing.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Does slow work. On a server's thread, the other connections move to another meanwhile.
pub(crate) fn aside<T>(work: impl FnOnce() -> T) -> T {
    match Handle::try_current().map(|runtime| runtime.runtime_flavor()) {
        Ok(RuntimeFlavor::MultiThread) => tokio::task::block_in_place(work),
        _ => work(),
    }
}

/// Turns a panic into its message. The caller must discard whatever `work` was changing.
pub(crate) fn contained<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic: Box<dyn Any + Send>| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        text.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("a panic").to_owned()
    })
}

/// Counts the places that are taken, of which there may be only so many.
#[derive(Default)]
pub(crate) struct Quota(Arc<AtomicUsize>);

/// Given back when dropped.
pub(crate) struct Place(Arc<AtomicUsize>);

impl Quota {
    pub(crate) fn take(&self, limit: usize) -> Option<Place> {
        let taken =
            self.0.fetch_update(Relaxed, Relaxed, |taken| (taken < limit).then_some(taken + 1));
        taken.ok().map(|_| Place(self.0.clone()))
    }

    pub(crate) fn taken(&self) -> usize {
        self.0.load(Relaxed)
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}
