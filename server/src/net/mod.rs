//! The network shell: it accepts connections, carries their frames and tells the hub the time.

mod accept;
mod access;
mod descriptors;
mod http;
mod messages;
mod pings;
mod shutdown;
mod signals;
mod socket;
mod state;
mod upload;
mod watch;

use std::io;
use std::net::{SocketAddr, ToSocketAddrs};
use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use tokio::net::TcpSocket;
use tokio::runtime::{Builder, Runtime};
use tokio::task::JoinHandle;

use self::accept::accept;
use self::access::Access;
use self::descriptors::Descriptors;
use self::pings::OpenSockets;
use self::shutdown::ShutdownSignal;
use self::state::{PATH, ServerState};
use self::watch::SpectatorBudget;
use crate::threads::catch_panic;
use crate::{Config, Connection, Hub};

const BACKLOG: u32 = 4096;
/// The threads that slow work may take beyond one for each connection: for pages and the clock.
const SPARE_THREADS: usize = 512;
const TICK: Duration = Duration::from_secs(1);
/// How long a ping may wait for its pong while the server works on that client's request.
const PING_DELAY: Duration = Duration::from_millis(200);
/// At shutdown, how long clients get to read why, and then how long running requests get.
const FAREWELL_TIME: Duration = Duration::from_millis(200);
const FINISHING_TIME: Duration = Duration::from_secs(10);

/// A running server, on threads of its own. Dropping it shuts it down.
pub struct Server {
    address: SocketAddr,
    server: Arc<ServerState>,
    accepting: JoinHandle<()>,
    /// Dropping these stops the work that is done at intervals.
    repeating: Vec<Sender<()>>,
    runtime: Option<Runtime>,
}

impl Server {
    /// Listens on `address`. With port 0 the system picks a free one.
    pub fn start(address: impl ToSocketAddrs) -> io::Result<Self> {
        Self::start_with(address, Config::default())
    }

    /// Listens on `address`, with these settings. Its threads log wherever the calling thread does.
    ///
    /// From then on the process catches SIGXFSZ, so a file that is too large is an error to write
    /// and does not kill it.
    pub fn start_with(address: impl ToSocketAddrs, config: Config) -> io::Result<Self> {
        let log = tracing::dispatcher::get_default(Clone::clone);
        let mut builder = Builder::new_multi_thread();
        if let Some(threads) = config.threads {
            builder.worker_threads(threads);
        }
        let runtime = builder
            .thread_name("quaff-server")
            // Threads are made as slow work needs them. If they ran out, everyone would wait.
            .max_blocking_threads(SPARE_THREADS.saturating_add(config.limits.connections as usize))
            .on_thread_start(move || std::mem::forget(tracing::dispatcher::set_default(&log)))
            .enable_all()
            .build()?;
        let socket = bind(address)?;
        let address = socket.local_addr()?;
        let access = Access::new(&config, address.ip())?;
        runtime.block_on(async { signals::survive_file_size_limit() })?;
        let hub = Hub::open(config)?;
        let server = Arc::new(ServerState {
            access,
            descriptors: Descriptors::count(&hub.config),
            hub,
            spectators: SpectatorBudget::new(),
            sockets: OpenSockets::default(),
            shutdown: ShutdownSignal::default(),
        });
        let listener = runtime.block_on(async { socket.listen(BACKLOG) })?;
        let (hub, state, opened) = (server.hub.clone(), server.clone(), Instant::now());
        let repeating = vec![
            repeat(&runtime, TICK, move || hub.tick(opened.elapsed())),
            repeat(&runtime, PING_DELAY, move || state.sockets.answer_pings()),
        ];
        let accepting = runtime.spawn(accept(listener, server.clone()));
        Ok(Self { address, server, accepting, repeating, runtime: Some(runtime) })
    }

    /// The address that it listens on, with the port that the system picked.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The address to give to a client.
    pub fn url(&self) -> String {
        format!("ws://{}{PATH}", self.address)
    }

    /// A connection from this process, without a socket. `query` stands for that of a client's URL.
    pub fn connect(&self, query: &str) -> Connection {
        self.server.hub.connect(query)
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
            let signal = runtime.block_on(async { signals::stop_requested() })?;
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
        self.repeating.clear();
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

/// Does `work` at intervals, until the result is dropped. It has a thread of its own: with a timer
/// pending, a worker would pay for it in each wait for input.
fn repeat(runtime: &Runtime, interval: Duration, work: impl Fn() + Send + 'static) -> Sender<()> {
    let (running, stopped) = channel();
    runtime.spawn_blocking(move || {
        while stopped.recv_timeout(interval) == Err(RecvTimeoutError::Timeout) {
            // The next round must come, whatever befalls this one.
            let _ = catch_panic(&work);
        }
    });
    running
}
