//! The network shell: it accepts connections, carries their frames and tells the hub the time.

mod access;
mod http;
mod shutdown;
mod socket;
mod upload;

use std::collections::VecDeque;
use std::io;
use std::net::{SocketAddr, ToSocketAddrs};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use socket2::{SockRef, TcpKeepalive};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::runtime::{Builder, Runtime};
use tokio::task::JoinHandle;
use tracing::Instrument;

use self::access::Access;
use self::shutdown::ShutdownSignal;
use crate::threads::catch_panic;
use crate::{Config, Hub};

const PATH: &str = "/v1";
const BACKLOG: u32 = 4096;
/// Beyond so many connections that are not WebSockets yet, the oldest is dropped.
const HANDSHAKES: usize = 8192;
/// The pause after a failure to accept, which usually means that no file descriptor is free.
const ACCEPT_PAUSE: Duration = Duration::from_millis(20);
/// The system then probes a silent connection. A client's own system answers, however long the
/// client thinks, which it would not do for a WebSocket ping.
const KEEPALIVE: Duration = Duration::from_secs(120);
const TICK: Duration = Duration::from_secs(1);
/// At shutdown, how long clients get to read why, and then how long running requests get.
const FAREWELL_TIME: Duration = Duration::from_millis(200);
const FINISHING_TIME: Duration = Duration::from_secs(10);

/// A running server, on threads of its own. Dropping it shuts it down.
pub struct Server {
    address: SocketAddr,
    server: Arc<ServerState>,
    accepting: JoinHandle<()>,
    /// Dropping it stops the clock.
    ticking: Option<Sender<()>>,
    runtime: Option<Runtime>,
}

struct ServerState {
    hub: Arc<Hub>,
    access: Access,
    shutdown: ShutdownSignal,
}

impl Server {
    /// Listens on `address`. With port 0 the system picks a free one.
    pub fn start(address: impl ToSocketAddrs) -> io::Result<Self> {
        Self::start_with(address, Config::default())
    }

    /// Its threads log wherever the calling thread does.
    pub fn start_with(address: impl ToSocketAddrs, config: Config) -> io::Result<Self> {
        let log = tracing::dispatcher::get_default(Clone::clone);
        let mut builder = Builder::new_multi_thread();
        if let Some(threads) = config.threads {
            builder.worker_threads(threads);
        }
        let runtime = builder
            .thread_name("quaff-server")
            .on_thread_start(move || std::mem::forget(tracing::dispatcher::set_default(&log)))
            .enable_all()
            .build()?;
        let socket = bind(address)?;
        let address = socket.local_addr()?;
        let access = Access::new(&config, address.ip())?;
        let server = Arc::new(ServerState {
            access,
            hub: Hub::open(config)?,
            shutdown: ShutdownSignal::default(),
        });
        let listener = runtime.block_on(async { socket.listen(BACKLOG) })?;
        let ((ticking, ticked), hub) = (channel(), server.hub.clone());
        runtime.spawn_blocking(move || keep_time(&hub, &ticked));
        let accepting = runtime.spawn(accept(listener, server.clone()));
        Ok(Self { address, server, accepting, ticking: Some(ticking), runtime: Some(runtime) })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The address to give to a client.
    pub fn url(&self) -> String {
        format!("ws://{}{PATH}", self.address)
    }

    /// Ends a session, whoever holds it.
    pub fn dismiss(&self, session: &str) {
        self.server.hub.dismiss(session);
    }

    /// Serves until Ctrl-C or SIGTERM, and then shuts down.
    pub fn run_until_signal(self) -> io::Result<()> {
        self.announce_and_run(|_| Ok(()))
    }

    /// As [`Server::run_until_signal`]. `announce` is called once a signal is sure to be heard.
    pub fn announce_and_run(
        self,
        announce: impl FnOnce(&Self) -> io::Result<()>,
    ) -> io::Result<()> {
        if let Some(runtime) = &self.runtime {
            let signal = runtime.block_on(async { signal() })?;
            announce(&self)?;
            runtime.block_on(signal);
            tracing::info!("shutting down");
        }
        self.shut_down()
    }

    /// Closes each connection with code 1001, and completes each journal.
    pub fn shut_down(mut self) -> io::Result<()> {
        self.stop()
    }

    fn stop(&mut self) -> io::Result<()> {
        let Some(runtime) = self.runtime.take() else { return Ok(()) };
        self.accepting.abort();
        self.ticking = None;
        self.server.shutdown.begin();
        let began = Instant::now();
        while self.server.hub.connections.taken() > 0 && began.elapsed() < FAREWELL_TIME {
            std::thread::sleep(Duration::from_millis(1));
        }
        runtime.shutdown_timeout(FINISHING_TIME);
        self.server.hub.shut_down()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Err(error) = self.stop() {
            tracing::error!(%error, "the server did not shut down cleanly");
        }
    }
}

fn bind(address: impl ToSocketAddrs) -> io::Result<TcpSocket> {
    let bind_one = |address: SocketAddr| {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // So that a restart can have the port at once. On Windows it would let two servers share it.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address).map(|()| socket).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot listen on {address}: {error}"))
        })
    };
    let mut result = Err(io::Error::new(io::ErrorKind::InvalidInput, "the name has no address"));
    for address in address.to_socket_addrs()? {
        result = result.or_else(|_| bind_one(address));
    }
    result
}

#[cfg(unix)]
fn signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut signals = [signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?];
    Ok(std::future::poll_fn(move |context| {
        let has_come = signals.iter_mut().any(|signal| signal.poll_recv(context).is_ready());
        if has_come { std::task::Poll::Ready(()) } else { std::task::Poll::Pending }
    }))
}

#[cfg(windows)]
fn signal() -> io::Result<impl Future<Output = ()>> {
    let mut ctrl_c = tokio::signal::windows::ctrl_c()?;
    Ok(async move { ctrl_c.recv().await.unwrap_or_default() })
}

/// On a thread of its own: with a timer pending, a worker would pay for it in each wait for input.
fn keep_time(hub: &Hub, until_dropped: &Receiver<()>) {
    let opened = Instant::now();
    while until_dropped.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
        // The next tick must come, whatever befalls this one.
        let _ = catch_panic(|| hub.tick(opened.elapsed()));
    }
}

async fn accept(listener: TcpListener, server: Arc<ServerState>) {
    let mut handshakes = VecDeque::<JoinHandle<()>>::new();
    let mut was_failing = false;
    loop {
        let accepted = listener.accept().await;
        while handshakes.pop_front_if(|task| task.is_finished()).is_some() {}
        if accepted.is_err() || handshakes.len() >= HANDSHAKES {
            // Clients that never finish their handshakes must not keep out those that would.
            handshakes.retain(|task| !task.is_finished());
            let excess = match accepted {
                Ok(_) => handshakes.len().saturating_sub(HANDSHAKES * 7 / 8),
                Err(_) => handshakes.len().div_ceil(8),
            };
            handshakes.drain(..excess).for_each(|task| task.abort());
        }
        match accepted {
            Ok((stream, peer)) => {
                was_failing = false;
                tune(&stream);
                let span = tracing::debug_span!("connection", %peer);
                handshakes
                    .push_back(tokio::spawn(http::serve(server.clone(), stream).instrument(span)));
            }
            Err(error) => {
                if !std::mem::replace(&mut was_failing, true) {
                    tracing::warn!(%error, "cannot accept a connection");
                }
                tokio::time::sleep(ACCEPT_PAUSE).await;
            }
        }
    }
}

fn tune(stream: &TcpStream) {
    // Each reply is small and awaited, so none may wait for company.
    let keepalive = TcpKeepalive::new().with_time(KEEPALIVE);
    if let Err(error) =
        stream.set_nodelay(true).and_then(|()| SockRef::from(stream).set_tcp_keepalive(&keepalive))
    {
        tracing::debug!(%error, "cannot set a socket's options");
    }
}
