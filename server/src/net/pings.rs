//! Answers the pings of clients whose requests take long.
//!
//! A connection's task does not read its socket while it works on a request. To a client that
//! pings, a long request would then look like a connection that has died.

use std::sync::{Arc, Mutex, Weak};

use futures_util::FutureExt;
use tokio_tungstenite::tungstenite::Error;

use super::messages::{Received, Receiver, Socket};
use crate::threads::lock;

/// A connection's task holds this lock at all times, except while it works on a request.
pub(super) type SharedSocket = tokio::sync::Mutex<HeldSocket>;

pub(super) struct HeldSocket {
    pub(super) socket: Socket,
    /// What came in while pings were being looked for. It is the next thing to be answered.
    pub(super) read_ahead: Option<Result<Received, Error>>,
}

/// The sockets of a server's players. A spectator's requests are always short.
#[derive(Default)]
pub(super) struct OpenSockets(Mutex<Vec<Weak<SharedSocket>>>);

impl OpenSockets {
    pub(super) fn add(&self, socket: &Arc<SharedSocket>) {
        lock(&self.0).push(Arc::downgrade(socket));
    }

    /// Reads the sockets whose tasks are at work, up to the next request.
    pub(super) fn answer_pings(&self) {
        let mut at_work = Vec::new();
        lock(&self.0).retain(|socket| {
            let Some(socket) = socket.upgrade() else { return false };
            if socket.try_lock().is_ok() {
                at_work.push(socket);
            }
            true
        });
        // One is locked at a time, or a reply would wait while another client's long message is read.
        for socket in at_work {
            if let Ok(mut held) = socket.try_lock()
                && held.read_ahead.is_none()
            {
                held.read_ahead = Receiver::default().receive(&mut held.socket).now_or_never();
            }
        }
    }
}
