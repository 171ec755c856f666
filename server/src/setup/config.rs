//! How a server is set up.

use std::io;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use quaff_protocol::{Action, Limits, MAX_COUNT};
use quaff_session::Engines;

use crate::{Pages, Runner};

/// serde_json gives up at 128.
const DEEPEST_NESTING: u32 = 120;
/// Systems count keepalive in whole seconds, and Linux up to about nine hours.
const PEER_TIMEOUTS: RangeInclusive<Duration> =
    Duration::from_secs(2)..=Duration::from_secs(18 * 3600);

/// The settings of a [`Server`](crate::Server) or a [`Hub`](crate::Hub).
#[derive(Clone, Default)]
#[must_use]
pub struct Config {
    pub(crate) limits: Limits,
    pub(crate) engines: Engines,
    pub(crate) data: Option<PathBuf>,
    pub(crate) sync: bool,
    pub(crate) drops_forks: bool,
    pub(crate) access_token: Option<String>,
    pub(crate) token_waived: bool,
    pub(crate) hosts: Vec<String>,
    pub(crate) origins: Vec<String>,
    pub(crate) pages: Pages,
    pub(crate) runner: Option<Arc<dyn Runner>>,
    pub(crate) threads: Option<usize>,
    peer_timeout: Option<Duration>,
    pub(crate) faults: Option<Arc<dyn Faults>>,
}

/// Lets tests bring about what cannot be asked for.
#[doc(hidden)]
pub trait Faults: Send + Sync {
    /// Called once the game has changed, where a panic would leave it unfit for use.
    fn after_step(&self, _action: Action) {}

    /// How many of the bytes that are about to be written the disk has room for.
    fn room(&self, wanted: usize) -> usize {
        wanted
    }
}

impl Config {
    /// The [`Config::peer_timeout`] of a server that is given none.
    pub const DEFAULT_PEER_TIMEOUT: Duration = Duration::from_secs(120);

    /// Sets the limits that requests are held to, and that `hello` lists.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// The engines that games can be started on. Default: the built-in ones.
    pub fn engines(self, engines: Engines) -> Self {
        Self { engines, ..self }
    }

    /// Journals every session in this folder, and keeps the recordings there.
    pub fn data(self, folder: impl Into<PathBuf>) -> Self {
        Self { data: Some(folder.into()), ..self }
    }

    /// Whether a reply waits until its step is on the disk itself.
    pub fn sync(self, sync: bool) -> Self {
        Self { sync, ..self }
    }

    /// Whether forks that end or expire leave recordings in the data folder. Default: true.
    pub fn fork_recordings(self, are_kept: bool) -> Self {
        Self { drops_forks: !are_kept, ..self }
    }

    /// Demands this token from every client.
    pub fn access_token(self, token: impl Into<String>) -> Self {
        Self { access_token: Some(token.into()), ..self }
    }

    /// Allows listening beyond loopback with no access token.
    pub fn without_access_token(self) -> Self {
        Self { token_waived: true, ..self }
    }

    /// Accepts this name in the Host header, on any port.
    pub fn allow_host(mut self, host: impl Into<String>) -> Self {
        self.hosts.push(host.into());
        self
    }

    /// Lets the pages of this origin connect, such as `http://localhost:5173`.
    pub fn allow_origin(mut self, origin: impl Into<String>) -> Self {
        self.origins.push(origin.into());
        self
    }

    /// Serves these pages over plain HTTP, beside the server's own routes.
    pub fn pages(self, pages: Pages) -> Self {
        Self { pages, ..self }
    }

    /// Lets `runner` decide which game each `start` begins.
    pub fn runner(self, runner: Arc<dyn Runner>) -> Self {
        Self { runner: Some(runner), ..self }
    }

    /// How many threads serve the connections. Slow work takes more. Default: one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads.max(1)), ..self }
    }

    /// Closes a connection once the machine at its other end has not answered for this long, from
    /// 2 seconds to 18 hours. A client that is only thinking is not affected.
    pub fn peer_timeout(self, timeout: Duration) -> Self {
        Self { peer_timeout: Some(timeout), ..self }
    }

    pub(crate) fn peer_timeout_or_default(&self) -> Duration {
        self.peer_timeout.unwrap_or(Self::DEFAULT_PEER_TIMEOUT)
    }

    #[doc(hidden)]
    pub fn faults(self, faults: Arc<dyn Faults>) -> Self {
        Self { faults: Some(faults), ..self }
    }

    pub(crate) fn check(&self) -> io::Result<()> {
        let Limits { message_bytes, hard_message_bytes, count, nesting, .. } = self.limits;
        let is_plain =
            |token: &str| !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_graphic());
        let mistake = if hard_message_bytes < message_bytes {
            format!("the limit hard_message_bytes is below message_bytes, which is {message_bytes}")
        } else if count > MAX_COUNT {
            format!("the limit count can be at most {MAX_COUNT}")
        } else if nesting > DEEPEST_NESTING {
            format!("the limit nesting can be at most {DEEPEST_NESTING}")
        } else if !self.access_token.as_deref().is_none_or(is_plain) {
            "an access token is one or more ASCII characters, without spaces".to_owned()
        } else if !PEER_TIMEOUTS.contains(&self.peer_timeout_or_default()) {
            "the peer timeout must be from 2 seconds to 18 hours".to_owned()
        } else if self.runner.is_some() && self.data.is_some() {
            "a runner keeps its own results, so it cannot have a data folder".to_owned()
        } else {
            return Ok(());
        };
        Err(io::Error::new(io::ErrorKind::InvalidInput, mistake))
    }
}
