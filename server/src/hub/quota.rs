//! Counts what there may be only so many of, such as sessions and connections.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

/// The number of permits that are out.
#[derive(Default)]
pub(crate) struct Quota(Arc<AtomicUsize>);

/// One unit of a [`Quota`], which is given back when this is dropped.
pub(crate) struct Permit(Arc<AtomicUsize>);

impl Quota {
    pub(crate) fn take(&self, limit: usize) -> Option<Permit> {
        let taken =
            self.0.fetch_update(Relaxed, Relaxed, |taken| (taken < limit).then_some(taken + 1));
        taken.ok().map(|_| Permit(self.0.clone()))
    }

    pub(crate) fn taken(&self) -> usize {
        self.0.load(Relaxed)
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}
