//! Tells every connection that the server is stopping.

use std::collections::HashMap;
use std::sync::Mutex;

use tokio::sync::oneshot::{Receiver, Sender, channel};

use crate::threads::lock;

/// Each connection has a channel of its own, so that looking at it takes no shared lock.
#[derive(Default)]
pub(super) struct ShutdownSignal(Mutex<Subscribers>);

#[derive(Default)]
struct Subscribers {
    senders: HashMap<u64, Sender<()>>,
    count: u64,
    has_begun: bool,
}

pub(super) struct Subscription<'a>(&'a ShutdownSignal, u64);

impl ShutdownSignal {
    /// The receiver resolves when closing begins.
    pub(super) fn subscribe(&self) -> (Subscription<'_>, Receiver<()>) {
        let (subscribers, (sender, receiver)) = (&mut *lock(&self.0), channel());
        subscribers.count += 1;
        if !subscribers.has_begun {
            subscribers.senders.insert(subscribers.count, sender);
        }
        (Subscription(self, subscribers.count), receiver)
    }

    pub(super) fn begin(&self) {
        *lock(&self.0) = Subscribers { has_begun: true, ..Subscribers::default() };
    }
}

impl Drop for Subscription<'_> {
    fn drop(&mut self) {
        lock(&self.0.0).senders.remove(&self.1);
    }
}
