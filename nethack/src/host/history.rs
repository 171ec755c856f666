//! All that has been done to a game. With its scenario and seed, that makes the game again.

use std::sync::Arc;

use crate::requests::Entry;

/// A worker replays so many entries for one request.
const CHUNK: usize = 64;

/// Clones share all but the last chunk.
#[derive(Clone, Default)]
pub(super) struct History {
    full: Arc<Vec<Arc<[Entry]>>>,
    last: Vec<Entry>,
}

impl History {
    pub(super) fn push(&mut self, entry: Entry) {
        if self.last.len() == CHUNK {
            Arc::make_mut(&mut self.full).push(self.last.drain(..).collect());
        }
        self.last.push(entry);
    }

    pub(super) fn chunks(&self) -> impl Iterator<Item = &[Entry]> {
        self.full.iter().map(|chunk| &**chunk).chain([&*self.last]).filter(|it| !it.is_empty())
    }
}

impl FromIterator<Entry> for History {
    fn from_iter<I: IntoIterator<Item = Entry>>(entries: I) -> Self {
        let mut history = Self::default();
        entries.into_iter().for_each(|entry| history.push(entry));
        history
    }
}
