//! Keeps one client's slow work or panic from harming the others on its thread.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::runtime::{Handle, RuntimeFlavor};

/// After about this long, one client's work lets the others on its thread have a turn.
pub(crate) const TIME_SLICE: Duration = Duration::from_millis(2);

/// A panic in a game is caught and dealt with under its lock, so poison tells nothing.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Does work that may take long, or block. On a server's thread, the other connections move to another meanwhile.
pub(crate) fn run_blocking<T>(work: impl FnOnce() -> T) -> T {
    match Handle::try_current().map(|runtime| runtime.runtime_flavor()) {
        Ok(RuntimeFlavor::MultiThread) => tokio::task::block_in_place(work),
        _ => work(),
    }
}

/// Does work that is known to be quick in place, and any other by [`run_blocking`].
#[inline]
pub(crate) fn run_blocking_if<T>(is_slow: bool, work: impl FnOnce() -> T) -> T {
    if is_slow { run_blocking(work) } else { work() }
}

/// Turns a panic into its message. The caller must discard whatever `work` was changing.
pub(crate) fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic: Box<dyn Any + Send>| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        text.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("a panic").to_owned()
    })
}
