//! The line to a server, which outlasts the sockets that carry it.

use std::thread::sleep;
use std::time::{Duration, Instant};

use quaff_protocol::{Answer, ErrorCode, Reply, Request};

use super::address::Address;
use super::socket::Socket;
use crate::Error;

const PATIENCE_VARIABLE: &str = "QUAFF_PATIENCE";
const DEFAULT_PATIENCE: Duration = Duration::from_secs(5);
/// With a shorter limit on silence, a healthy network would seem dead.
const SHORTEST_SILENCE: Duration = Duration::from_millis(500);
/// With a longer one, the system's timers could overflow.
const LONGEST_SILENCE: Duration = Duration::from_secs(7 * 24 * 3600);
const RETRY_PAUSE: Duration = Duration::from_millis(50);

pub(super) struct Connection {
    address: Address,
    /// `None` once it is lost.
    socket: Option<Socket>,
    /// How many sockets have been opened. A session last used on an earlier one has to resume.
    generation: u64,
    patience: Duration,
    /// The socket on which the server turned out to lack the feature `marks`. It may be upgraded.
    lacks_marks_on: Option<u64>,
}

fn default_patience() -> Result<Duration, String> {
    let Some(written) = std::env::var_os(PATIENCE_VARIABLE).filter(|it| !it.is_empty()) else {
        return Ok(DEFAULT_PATIENCE);
    };
    let seconds = written.to_str().and_then(|written| written.trim().parse::<f64>().ok());
    let seconds = seconds.filter(|seconds| !seconds.is_nan()).ok_or_else(|| {
        format!("{PATIENCE_VARIABLE}: expected a number of seconds, not {written:?}")
    })?;
    Ok(Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX))
}

/// Whether the same request may succeed if it is sent again.
fn is_temporary(error: &Error) -> bool {
    match error {
        Error::Refused(reply) => reply.code == ErrorCode::StorageFailed,
        other => matches!(other, Error::Disconnected(_) | Error::Connect { .. }),
    }
}

impl Connection {
    pub(super) fn open(address: Address) -> Result<Self, Error> {
        let patience = default_patience().map_err(|cause| address.failure(cause))?;
        let mut connection =
            Self { address, socket: None, generation: 0, patience, lacks_marks_on: None };
        connection.reconnect_if_lost()?;
        Ok(connection)
    }

    pub(super) fn generation(&self) -> u64 {
        self.generation
    }

    pub(super) fn is_lost(&self) -> bool {
        self.socket.is_none()
    }

    pub(super) fn set_patience(&mut self, patience: Duration) {
        self.patience = patience;
        let limit = self.longest_silence();
        self.socket.take_if(|socket| socket.set_longest_silence(limit).is_err());
    }

    /// No patience means no second try. It does not mean that every reply is too late.
    fn longest_silence(&self) -> Duration {
        let limit = if self.patience.is_zero() { DEFAULT_PATIENCE } else { self.patience };
        limit.clamp(SHORTEST_SILENCE, LONGEST_SILENCE)
    }

    pub(super) fn reconnect_if_lost(&mut self) -> Result<&mut Socket, Error> {
        let socket = match self.socket.take() {
            Some(socket) => socket,
            None => Socket::open(&self.address, self.longest_silence())
                .inspect(|_| self.generation += 1)?,
        };
        Ok(self.socket.insert(socket))
    }

    /// Sends a request once. An error reply becomes [`Error::Refused`].
    pub(super) fn request(&mut self, request: &Request) -> Result<Reply<'static>, Error> {
        let frame = serde_json::to_string(request).expect("every key in a request is a string");
        let frame = self.reconnect_if_lost()?.exchange(frame).map_err(|cause| {
            self.socket = None;
            Error::Disconnected(cause)
        })?;
        match serde_json::from_str(&frame).map_err(|cause| Error::BadReply(cause.to_string()))? {
            Reply { answer: Answer::Error(error), .. } => Err(error.into()),
            reply => Ok(reply),
        }
    }

    /// Whether the server is known to lack the feature `marks`.
    pub(super) fn lacks_marks(&self) -> bool {
        self.lacks_marks_on == Some(self.generation)
    }

    /// Asks whether the server has the feature `marks`.
    pub(super) fn ask_about_marks(&mut self) -> Result<bool, Error> {
        let reply = self.with_retries(|it| it.request(&Request::Hello { id: None }))?;
        let has_them = matches!(reply.answer, Answer::Hello(hello) if hello.features.iter().any(|it| it == "marks"));
        self.lacks_marks_on = (!has_them).then_some(self.generation);
        Ok(has_them)
    }

    /// Repeats an attempt that fails for a passing reason, until the patience runs out. The error
    /// is then the first attempt's.
    pub(super) fn with_retries<T>(
        &mut self,
        mut attempt: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let first_failure = match attempt(self) {
            Err(failure) if is_temporary(&failure) => failure,
            result => return result,
        };
        let failed_at = Instant::now();
        while failed_at.elapsed() < self.patience {
            match attempt(self) {
                Err(failure) if is_temporary(&failure) => sleep(RETRY_PAUSE),
                result => return result,
            }
        }
        Err(first_failure)
    }
}
