//! The worker processes, as quaff holds them.
//!
//! The first worker loads NLE and plays nothing. Each game's worker is a fork of it, or of another
//! game's. A worker exits when its socket closes, and the first then takes all the others along.

use std::io;
use std::net::Shutdown;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::process::Child;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{LazyLock, Mutex, MutexGuard, Once, PoisonError};
use std::time::{Duration, Instant};

use quaff_protocol::{ErrorCode, ErrorReply};
use rustix::process::{Pid, Signal, kill_process};
use serde::de::DeserializeOwned;

use super::install::{self, with_advice};
use crate::channel::Channel;
use crate::requests::Request;
use crate::worker::process;

/// The slowest steps take a small part of this.
const PATIENCE: Duration = Duration::from_secs(8);
/// A search for NLE that failed is not repeated sooner.
const SEARCH_AGAIN_AFTER: Duration = Duration::from_secs(5);
/// Each game takes a file descriptor, and many systems allow 1024.
const USUAL_MOST_GAMES: u32 = 512;

/// Why a request has no answer.
pub(super) enum Trouble {
    /// The worker has crashed or hung, and is gone.
    Lost(String),
    /// The worker has said why not.
    Declined(String),
    /// No worker can be had.
    Unavailable(ErrorReply),
}

impl From<Trouble> for ErrorReply {
    fn from(trouble: Trouble) -> Self {
        match trouble {
            Trouble::Lost(cause) | Trouble::Declined(cause) => unavailable(cause),
            Trouble::Unavailable(error) => error,
        }
    }
}

fn unavailable(message: String) -> ErrorReply {
    ErrorReply::new(ErrorCode::EngineUnavailable, message)
}

/// How many games can be in progress at once. `QUAFF_NETHACK_GAMES` sets it.
pub fn most_games() -> u32 {
    MOST_GAMES.unwrap_or(USUAL_MOST_GAMES)
}

/// `None` if the variable is not a count.
static MOST_GAMES: LazyLock<Option<u32>> =
    LazyLock::new(|| match std::env::var("QUAFF_NETHACK_GAMES") {
        Ok(count) if !count.is_empty() => count.trim().parse().ok().filter(|&count| count > 0),
        _ => Some(USUAL_MOST_GAMES),
    });

static LIVE_GAMES: AtomicU32 = AtomicU32::new(0);

/// Room for one game.
struct Permit;

impl Permit {
    fn take() -> Result<Self, Trouble> {
        let (is_full, permit) = (LIVE_GAMES.fetch_add(1, Ordering::SeqCst) >= most_games(), Self);
        if is_full {
            let message = format!(
                "the engine nethack has too many games in progress, so close one first; the limit \
                 max_games is {}, and QUAFF_NETHACK_GAMES sets it",
                most_games()
            );
            return Err(Trouble::Unavailable(ErrorReply::new(ErrorCode::LimitExceeded, message)));
        }
        Ok(permit)
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        LIVE_GAMES.fetch_sub(1, Ordering::SeqCst);
    }
}

pub(super) struct Worker {
    channel: Channel,
    id: Option<Pid>,
    /// The process that started it. A fork of that, as Python makes them, must leave it alone.
    owner: u32,
    _permit: Option<Permit>,
}

impl Worker {
    /// A worker that has yet to start its game.
    pub(super) fn fresh() -> Result<Self, Trouble> {
        let fork = || with_parent(|parent| parent.fork())?;
        fork().or_else(|trouble| match trouble {
            Trouble::Lost(_) => {
                end_workers();
                fork()
            }
            other => Err(other),
        })
    }

    /// It waits for the worker's first message, which is its process id.
    fn greet(socket: UnixStream, permit: Option<Permit>) -> Result<Self, Trouble> {
        let timeouts = socket.set_read_timeout(Some(PATIENCE));
        let timeouts = timeouts.and(socket.set_write_timeout(Some(PATIENCE)));
        let (channel, owner) = (Channel::new(socket), std::process::id());
        let mut worker = Self { channel, id: None, owner, _permit: permit };
        timeouts.map_err(|cause| worker.lose(&cause))?;
        worker.id = Pid::from_raw(worker.answer()?);
        Ok(worker)
    }

    pub(super) fn is_ours(&self) -> bool {
        self.owner == std::process::id()
    }

    /// Another worker, with a copy of this one's game.
    pub(super) fn fork(&mut self) -> Result<Self, Trouble> {
        self.fork_with(Some(Permit::take()?))
    }

    fn fork_with(&mut self, permit: Option<Permit>) -> Result<Self, Trouble> {
        let (ours, theirs) = UnixStream::pair().map_err(|cause| {
            Trouble::Unavailable(unavailable(format!("no worker can be started: {cause}")))
        })?;
        let sent = self.channel.send(&Request::Fork, Some(theirs.as_fd()));
        drop(theirs);
        sent.map_err(|cause| self.lose(&cause))?;
        Self::greet(ours, permit).inspect_err(|_| self.kill_if_hung())
    }

    pub(super) fn ask<T: DeserializeOwned>(&mut self, request: &Request<'_>) -> Result<T, Trouble> {
        self.channel.send(request, None).map_err(|cause| self.lose(&cause))?;
        let Request::Replay(entries) = request else { return self.answer() };
        // Each of them had that long when it was first played.
        self.allow(PATIENCE * entries.len().max(1) as u32)?;
        let answer = self.answer()?;
        self.allow(PATIENCE).map(|()| answer)
    }

    fn allow(&mut self, time: Duration) -> Result<(), Trouble> {
        self.channel.socket.set_read_timeout(Some(time)).map_err(|cause| self.lose(&cause))
    }

    fn answer<T: DeserializeOwned>(&mut self) -> Result<T, Trouble> {
        match self.channel.receive::<Result<T, String>>() {
            Ok((answer, _)) => answer.map_err(Trouble::Declined),
            Err(cause) => Err(self.lose(&cause)),
        }
    }

    fn lose(&mut self, cause: &io::Error) -> Trouble {
        self.kill_if_hung();
        Trouble::Lost(match cause.kind() {
            io::ErrorKind::WouldBlock => format!("NetHack did not answer within {PATIENCE:?}"),
            io::ErrorKind::InvalidData => format!("NetHack's worker made no sense: {cause}"),
            _ => "NetHack's process has ended".into(),
        })
    }

    /// While its socket is open the worker lives, so its id is not yet another process's.
    fn kill_if_hung(&mut self) {
        use rustix::net::{RecvFlags, recv};
        let peeked = recv(&self.channel.socket, &mut [0], RecvFlags::PEEK | RecvFlags::DONTWAIT);
        if let Some(id) = self.id.filter(|_| peeked == Err(rustix::io::Errno::AGAIN)) {
            let _ = kill_process(id, Signal::KILL);
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // Closing would not do, if a fork of this process still has the socket.
        if self.is_ours() {
            let _ = self.channel.socket.shutdown(Shutdown::Both);
        }
    }
}

/// The first worker.
enum Parent {
    Absent,
    Running(Worker, Child),
    Failed(String, Instant),
}

fn parent() -> MutexGuard<'static, Parent> {
    static PARENT: Mutex<Parent> = Mutex::new(Parent::Absent);
    PARENT.lock().unwrap_or_else(PoisonError::into_inner)
}

fn with_parent<T>(work: impl FnOnce(&mut Worker) -> T) -> Result<T, Trouble> {
    let mut parent = parent();
    loop {
        match &mut *parent {
            Parent::Running(worker, _) if worker.is_ours() => return Ok(work(worker)),
            Parent::Failed(message, when) if when.elapsed() < SEARCH_AGAIN_AFTER => {
                return Err(Trouble::Unavailable(unavailable(message.clone())));
            }
            _ => {
                *parent = start_parent()
                    .unwrap_or_else(|cause| Parent::Failed(with_advice(cause), Instant::now()));
            }
        }
    }
}

fn start_parent() -> Result<Parent, String> {
    static AT_EXIT: Once = Once::new();
    let package = install::find()?;
    let (socket, child) =
        process::spawn(&package).map_err(|cause| format!("no worker can be started ({cause})"))?;
    AT_EXIT.call_once(|| process::at_exit(end_workers));
    let tested = Worker::greet(socket, None).and_then(|mut worker| {
        worker.fork_with(None)?.ask::<()>(&Request::SelfTest).map(|()| worker)
    });
    match tested {
        Ok(worker) => Ok(Parent::Running(worker, child)),
        Err(trouble) => {
            process::end(child);
            let cause = ErrorReply::from(trouble).message;
            Err(format!("the one in {} does not work as expected: {cause}", package.display()))
        }
    }
}

/// So that no worker outlives quaff even for a moment, and their CPU time counts as its own.
extern "C" fn end_workers() {
    let parent = std::mem::replace(&mut *parent(), Parent::Absent);
    if let Parent::Running(worker, child) = parent
        && worker.is_ours()
    {
        drop(worker);
        process::end(child);
    }
}

/// Whether games can be started here. If not, the error has the cause and the command that helps.
/// The first call looks for NLE, and tests it.
pub fn check_available() -> Result<(), ErrorReply> {
    if MOST_GAMES.is_none() {
        return Err(unavailable("QUAFF_NETHACK_GAMES must be a whole number above 0".into()));
    }
    Ok(with_parent(|_| ())?)
}
