//! Accepts connections, and drops those that linger in their handshakes when room runs short.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use socket2::{SockRef, TcpKeepalive};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinHandle;
use tokio::time::sleep;
use tracing::Instrument;

use super::http;
use super::state::ServerState;
use crate::hub::quota::Quota;

/// A handshake is not dropped for a newcomer's sake before it has had this long.
const HANDSHAKE_GRACE: Duration = Duration::from_millis(100);
/// Once connections have been queuing for this long, those that are accepted have had their time
/// in the queue. They get only [`SHORT_GRACE`], so that the last of them need not wait for long.
const LONG_QUEUE: Duration = Duration::from_millis(200);
const SHORT_GRACE: Duration = Duration::from_millis(10);
/// How often to look whether a handshake has made room by finishing.
const ROOM_PAUSE: Duration = Duration::from_millis(2);
/// The pause after a failure to accept, which usually means that no file descriptor is free.
const ACCEPT_PAUSE: Duration = Duration::from_millis(20);
/// How many keepalive probes must go unanswered before a connection is given up.
const PROBES: u32 = 4;

/// The connections that are not WebSockets, or not yet.
#[derive(Default)]
struct Handshakes {
    /// The oldest first. Some may have finished.
    tasks: VecDeque<(Instant, JoinHandle<()>)>,
    unfinished: Quota,
}

impl Handshakes {
    fn begin(&mut self, handshake: impl Future<Output = ()> + Send + 'static) {
        if self.tasks.len() > 2 * self.unfinished.taken() {
            self.tasks.retain(|(_, task)| !task.is_finished());
        }
        let permit = self.unfinished.take(usize::MAX);
        let task = tokio::spawn(async move {
            handshake.await;
            drop(permit);
        });
        self.tasks.push_back((Instant::now(), task));
    }

    /// Clients that never finish their handshakes must not keep out those that would.
    async fn drop_oldest(&mut self, queue_age: Duration) {
        let grace = if queue_age < LONG_QUEUE { HANDSHAKE_GRACE } else { SHORT_GRACE };
        match self.tasks.pop_front_if(|(began, _)| began.elapsed() >= grace) {
            // Its socket closes once the task has stopped, which is usually at once.
            Some((_, mut task)) => {
                task.abort();
                let _ = tokio::time::timeout(ROOM_PAUSE, &mut task).await;
            }
            None => sleep(ROOM_PAUSE).await,
        }
    }
}

pub(super) async fn accept(listener: TcpListener, server: Arc<ServerState>) {
    let (mut handshakes, mut was_failing) = (Handshakes::default(), false);
    let mut queue_began = Instant::now();
    loop {
        let asked = Instant::now();
        let accepted = listener.accept().await;
        // If that had to wait, no connection was queuing.
        if asked.elapsed() >= ROOM_PAUSE {
            queue_began = Instant::now();
        }
        let (stream, peer) = match accepted {
            Ok(accepted) => accepted,
            Err(error) => {
                if !std::mem::replace(&mut was_failing, true) {
                    tracing::warn!(%error, "cannot accept a connection");
                }
                handshakes.drop_oldest(queue_began.elapsed()).await;
                sleep(ACCEPT_PAUSE).await;
                continue;
            }
        };
        was_failing = false;
        while handshakes.unfinished.taken() >= room_for_handshakes(&server) {
            handshakes.drop_oldest(queue_began.elapsed()).await;
        }
        if let Err(error) = set_options(&stream, server.hub.config.peer_timeout_or_default()) {
            tracing::debug!(%error, "cannot set a socket's options");
        }
        let span = tracing::debug_span!("connection", %peer);
        handshakes.begin(http::serve(server.clone(), stream).instrument(span));
    }
}

/// Handshakes have room of their own, and may borrow what WebSockets are not using.
fn room_for_handshakes(server: &ServerState) -> usize {
    let room = server.descriptors.room();
    let allowed = room.websockets.min(server.hub.config.limits.connections as usize);
    room.handshakes + allowed.saturating_sub(server.hub.connections.taken())
}

fn set_options(stream: &TcpStream, peer_timeout: Duration) -> io::Result<()> {
    // Each reply is small and awaited, so it must not be held back to share a packet.
    stream.set_nodelay(true)?;
    // The client's system answers these probes however long the client itself thinks, which it
    // would not do for a WebSocket ping. They take up the second half of the timeout.
    let interval = (peer_timeout / (2 * PROBES)).max(Duration::from_secs(1));
    let keepalive = TcpKeepalive::new().with_time(peer_timeout / 2);
    #[cfg(any(target_os = "linux", target_os = "macos", target_os = "freebsd", windows))]
    let keepalive = keepalive.with_interval(interval).with_retries(PROBES);
    let socket = SockRef::from(stream);
    socket.set_tcp_keepalive(&keepalive)?;
    // No probes are sent while a reply is on its way, so that case needs a bound of its own.
    #[cfg(target_os = "linux")]
    socket.set_tcp_user_timeout(Some(peer_timeout))?;
    Ok(())
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_silent_connection_makes_way_soon_for_a_long_queue() {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
        runtime.block_on(async {
            let mut handshakes = Handshakes::default();
            handshakes.begin(std::future::pending());
            sleep(SHORT_GRACE).await;
            handshakes.drop_oldest(LONG_QUEUE).await;
            assert!(handshakes.tasks.is_empty());
        });
    }

    #[test]
    fn a_silent_peer_is_probed_and_given_up_within_the_timeout() {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build().unwrap();
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let stream = runtime.block_on(TcpStream::connect(listener.local_addr().unwrap())).unwrap();
        let (socket, timeout) = (SockRef::from(&stream), Duration::from_secs(40));
        set_options(&stream, timeout).unwrap();
        let probing =
            socket.tcp_keepalive_interval().unwrap() * socket.tcp_keepalive_retries().unwrap();
        assert!(socket.keepalive().unwrap());
        assert_eq!(socket.tcp_keepalive_time().unwrap() + probing, timeout);
        assert_eq!(socket.tcp_user_timeout().unwrap(), Some(timeout));
    }
}
