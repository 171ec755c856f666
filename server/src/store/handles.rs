//! Keeps the journals open that were opened last, and leaves file descriptors for connections.

use std::collections::VecDeque;
use std::fs::File;
use std::sync::{Arc, Mutex, Weak};

use crate::threads::lock;

/// Where a journal keeps its open file, until [`Handles`] needs the room.
pub(super) type Handle = Arc<Mutex<Option<File>>>;

pub(super) struct Handles {
    /// The oldest first.
    opened: Mutex<VecDeque<Weak<Mutex<Option<File>>>>>,
    most: usize,
}

impl Handles {
    /// They get an eighth of the files that the process may open.
    pub(super) fn new() -> Self {
        #[cfg(unix)]
        let allowed = rlimit::Resource::NOFILE.get_soft().unwrap_or(0);
        #[cfg(not(unix))]
        let allowed = 2048_u64;
        Self::at_most((allowed / 8).clamp(1, 8192) as usize)
    }

    fn at_most(most: usize) -> Self {
        Self { opened: Mutex::default(), most }
    }

    /// Counts a file in that was just opened, and closes the oldest if there are too many.
    pub(super) fn admit(&self, handle: &Handle) {
        let mut opened = lock(&self.opened);
        let oldest = (opened.len() >= self.most).then(|| opened.pop_front()?.upgrade()).flatten();
        opened.push_back(Arc::downgrade(handle));
        drop(opened);
        if let Some(oldest) = oldest.filter(|oldest| !Arc::ptr_eq(oldest, handle)) {
            *lock(&oldest) = None;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn idle_journals_make_way_for_new_ones() {
        let handles = Handles::at_most(2);
        let open = |_| {
            let file = File::open(std::env::current_exe().unwrap()).unwrap();
            let handle = Arc::new(Mutex::new(Some(file)));
            handles.admit(&handle);
            handle
        };
        let journals = [0, 1, 2, 3].map(open);
        assert_eq!(journals.map(|handle| lock(&handle).is_some()), [false, false, true, true]);
    }
}
