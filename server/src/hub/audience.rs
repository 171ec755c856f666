//! What the spectators of one game share. A game that no one has followed has none of this.

use std::time::Duration;

use tokio::sync::{Mutex, watch};

/// Makes pieces of work take turns, first come first served. It holds the rest that is owed for
/// the work done so far.
pub(crate) type WorkQueue = Mutex<Duration>;

/// How far a game has come, for good.
#[derive(Clone, Copy, Default)]
pub(crate) struct Progress {
    pub(crate) saved_steps: u32,
    /// The game has ended, or its session is closed.
    pub(crate) is_final: bool,
}

#[derive(Default)]
pub(crate) struct Audience {
    /// Spectators wait on this, so that they do not take the game's lock to look for news.
    progress: watch::Sender<Progress>,
    pub(crate) work: WorkQueue,
}

impl Audience {
    /// Call it under the game's lock, so that the news stays in order.
    pub(crate) fn announce(&self, progress: Progress) {
        self.progress.send_if_modified(|latest| {
            *latest = progress;
            // With no one waiting, a step need not pay for waking them. Whoever begins to wait
            // after this count reads the new value first.
            self.progress.receiver_count() > 0
        });
    }

    /// Resolves once the game has more steps than these, or will have no more.
    pub(crate) async fn wait_for_more_than(&self, steps: u32) {
        let mut progress = self.progress.subscribe();
        let _ = progress.wait_for(|latest| latest.saved_steps > steps || latest.is_final).await;
    }
}
