//! `quaff serve`

use std::io::Write;
use std::net::ToSocketAddrs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, anyhow};
use quaff_protocol::Limits;
use quaff_server::{Config, Server};
use quaff_session::Engines;

use crate::Status;

const TOKEN_VARIABLE: &str = "QUAFF_ACCESS_TOKEN";

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The address to listen on; port 0 picks a free one
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:7878")]
    listen: String,
    /// The engine for requests that name none: quaff, or nethack for the real game
    #[arg(long, value_name = "NAME")]
    engine: Option<String>,
    /// Journal every session in this folder, and keep the recordings there
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Reply only once a step is on the disk itself, so that it outlasts a power loss
    #[arg(long, requires = "data")]
    sync: bool,
    /// Keep no recordings of forks, of which a search bot ends thousands
    #[arg(long, requires = "data")]
    no_fork_recordings: bool,
    /// Write logs as JSON lines; RUST_LOG says how much is logged
    #[arg(long)]
    log_json: bool,
    /// Close a connection once the client's machine has not answered for this long
    #[arg(long, value_name = "SECONDS", default_value_t = Config::DEFAULT_PEER_TIMEOUT.as_secs())]
    peer_timeout: u64,
    /// How many threads serve the connections; slow work takes more. Default: one for each core
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten, next_help_heading = "Access")]
    access: AccessOptions,
    #[command(flatten, next_help_heading = "Limits")]
    limits: LimitOptions,
}

#[derive(clap::Args)]
struct AccessOptions {
    /// Ask clients for the token in this file. QUAFF_ACCESS_TOKEN can hold it too
    #[arg(long, value_name = "FILE", group = "token")]
    access_token_file: Option<PathBuf>,
    /// Ask clients for this token, which other users of the machine can then see
    #[arg(long, value_name = "TOKEN", group = "token")]
    access_token: Option<String>,
    /// Let in anyone who can reach the address, even beyond loopback
    #[arg(long, group = "token")]
    no_access_token: bool,
    /// Accept this name in the Host header; may be repeated
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    /// Let web pages of this origin connect; may be repeated
    #[arg(long, value_name = "ORIGIN")]
    allow_origin: Vec<String>,
}

/// Defines a flag for each limit, named after it.
macro_rules! limit_options {
    ($($(#[$help:meta])* $limit:ident $flag:literal,)*) => {
        #[derive(clap::Args)]
        struct LimitOptions {
            $(
                $(#[$help])*
                #[arg(long = $flag, value_name = "N", default_value_t = Limits::default().$limit)]
                #[arg(value_parser = clap::value_parser!(u32).range(1..))]
                $limit: u32,
            )*
        }

        impl LimitOptions {
            fn limits(&self) -> Limits {
                let mut limits = Limits::default();
                $(limits.$limit = self.$limit;)*
                limits
            }
        }
    };
}

limit_options! {
    /// A longer message is refused
    message_bytes "max-message-bytes",
    /// A longer message closes the connection
    hard_message_bytes "max-hard-message-bytes",
    /// Objects and lists inside each other
    nesting "max-nesting",
    /// Requests in a batch
    batch_length "max-batch-length",
    /// The count of wait and search
    count "max-count",
    /// One step's note, counters and marks
    note_bytes "max-note-bytes",
    /// One game's actions, notes, counters and marks
    history_bytes "max-history-bytes",
    /// An inline scenario
    scenario_bytes "max-scenario-bytes",
    /// Sessions of one connection
    sessions_per_connection "max-sessions-per-connection",
    /// Sessions in all
    sessions "max-sessions",
    /// WebSocket connections
    connections "max-connections",
    /// Steps in one game
    steps_per_game "max-steps-per-game",
    /// The replies to one batch
    unsent_bytes "max-unsent-bytes",
    /// How long a session is kept without a connection
    abandoned_seconds "max-abandoned-seconds",
}

impl AccessOptions {
    fn apply(&self, config: Config) -> anyhow::Result<Config> {
        let config = self.allow_host.iter().fold(config, Config::allow_host);
        let config = self.allow_origin.iter().fold(config, Config::allow_origin);
        let token = match (&self.access_token_file, &self.access_token) {
            _ if self.no_access_token => return Ok(config.without_access_token()),
            (Some(file), _) => {
                let read = std::fs::read_to_string(file);
                read.with_context(|| format!("cannot read the access token in {}", file.display()))?
            }
            (None, Some(token)) => token.clone(),
            (None, None) => match std::env::var_os(TOKEN_VARIABLE) {
                Some(token) => {
                    token.into_string().map_err(|_| anyhow!("{TOKEN_VARIABLE} is not text"))?
                }
                None => return Ok(config),
            },
        };
        Ok(config.access_token(token.trim()))
    }
}

pub(crate) fn run(options: &Options, out: &mut dyn Write) -> anyhow::Result<Status> {
    let _log = options
        .log_json
        .then(|| tracing::subscriber::set_default(crate::logging::logger().json().finish()));
    // The usual soft limit of 1024 open files is far below that on connections.
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!(%error, "cannot raise the limit on open files");
    }
    let mut config = Config::default().pages(crate::view::pages(options.data.as_deref()));
    config = config.limits(options.limits.limits()).sync(options.sync);
    config = config.fork_recordings(!options.no_fork_recordings);
    config = config.peer_timeout(Duration::from_secs(options.peer_timeout));
    if options.limits.message_bytes < 1_000_000 {
        tracing::warn!("--max-message-bytes is below the 1000000 that the protocol promises");
    }
    if let Some(name) = &options.engine {
        config = config.engines(Engines::default().with_default_named(name)?);
    }
    if let Some(folder) = &options.data {
        config = config.data(folder);
    }
    if let Some(threads) = options.threads {
        config = config.threads(threads.into());
    }
    let addresses: Vec<_> = (options.listen.to_socket_addrs())
        .with_context(|| format!("cannot listen on {} (give --listen HOST:PORT)", options.listen))?
        .collect();
    let server = Server::start_with(addresses.as_slice(), options.access.apply(config)?)?;
    server.announce_and_run(|server| {
        writeln!(out, "listening on {}", server.url())?;
        out.flush()
    })?;
    Ok(Status::Fine)
}
