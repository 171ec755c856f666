//! A WebSocket to the server under test, on which nothing takes longer than it may.

use std::fmt;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::time::Duration;

use tungstenite::client::IntoClientRequest;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{HandshakeError, Message, WebSocket};

use crate::stopwatch::{LONGEST_GAP, Stopwatch};

const READ_BUFFER_BYTES: usize = 16 << 10;

/// Without the query, which may hold an access token.
pub(super) fn shown(url: &str) -> &str {
    url.split('?').next().unwrap_or(url)
}

/// A socket's own timeout begins anew with each byte, so a trickle would never run into it.
struct StreamWithDeadline {
    stream: TcpStream,
    waited: Stopwatch,
    allowed: Duration,
}

impl StreamWithDeadline {
    /// Tries again and again, each time with a timeout short enough for the stopwatch.
    fn in_time(
        &mut self,
        mut attempt: impl FnMut(&mut TcpStream, Duration) -> io::Result<usize>,
    ) -> io::Result<usize> {
        use ErrorKind::{Interrupted, TimedOut, WouldBlock};
        loop {
            let left = self.allowed.saturating_sub(self.waited.elapsed());
            if left.is_zero() {
                return Err(TimedOut.into());
            }
            match attempt(&mut self.stream, left.min(LONGEST_GAP / 2)) {
                Err(cause) if matches!(cause.kind(), Interrupted | TimedOut | WouldBlock) => {}
                result => return result,
            }
        }
    }
}

impl Read for StreamWithDeadline {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.in_time(|stream, timeout| {
            stream.set_read_timeout(Some(timeout))?;
            stream.read(buffer)
        })
    }
}

impl Write for StreamWithDeadline {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.in_time(|stream, timeout| {
            stream.set_write_timeout(Some(timeout))?;
            stream.write(bytes)
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Why no text came.
pub(super) enum NoReply {
    Silence(Duration),
    Closed(String),
    Garbled(String),
}

impl NoReply {
    fn of(error: tungstenite::Error, allowed: Duration) -> Self {
        use tungstenite::Error;
        match error {
            Error::Io(io) if matches!(io.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {
                Self::Silence(allowed)
            }
            Error::Capacity(_) | Error::Utf8(_) => Self::Garbled(error.to_string()),
            _ => Self::Closed(error.to_string()),
        }
    }
}

impl fmt::Display for NoReply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Silence(time) => write!(f, "silence for {time:.1?}"),
            Self::Closed(cause) => write!(f, "a closed connection ({cause})"),
            Self::Garbled(what) => f.write_str(what),
        }
    }
}

pub(super) struct Socket(WebSocket<MaybeTlsStream<StreamWithDeadline>>);

impl Socket {
    pub(super) fn open(url: &str, allowed: Duration) -> Result<Self, String> {
        let misshapen = || "the address must look like ws://HOST:PORT/v1 or wss://HOST/v1";
        let request = url.into_client_request().map_err(|_| misshapen())?;
        let usual_port = match request.uri().scheme_str() {
            Some("ws") => 80,
            Some("wss") => 443,
            _ => return Err(misshapen().into()),
        };
        let host = request.uri().host().ok_or_else(misshapen)?.trim_matches(['[', ']']);
        let addresses = (host, request.uri().port_u16().unwrap_or(usual_port)).to_socket_addrs();
        let mut stream = Err(ErrorKind::AddrNotAvailable.into());
        for address in addresses.map_err(|cause| cause.to_string())? {
            stream = stream.or_else(|_| TcpStream::connect_timeout(&address, allowed));
        }
        let stream = stream.map_err(|cause| cause.to_string())?;
        stream.set_nodelay(true).map_err(|cause| cause.to_string())?;
        #[allow(deprecated, reason = "it is the provider that the bots' client uses")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let stream = StreamWithDeadline { stream, waited: Stopwatch::start(), allowed };
        let config = WebSocketConfig::default().read_buffer_size(READ_BUFFER_BYTES);
        match tungstenite::client_tls_with_config(request, stream, Some(config), None) {
            Ok((socket, _)) => Ok(Self(socket)),
            Err(HandshakeError::Interrupted(_)) => Err(format!("no handshake in {allowed:.1?}")),
            Err(HandshakeError::Failure(tungstenite::Error::Http(response))) => {
                let body = response.body().as_deref().unwrap_or_default();
                Err(match serde_json::from_slice::<quaff_protocol::ErrorReply>(body) {
                    Ok(error) => format!("HTTP status {}: {error}", response.status()),
                    Err(_) => format!("HTTP status {}", response.status()),
                })
            }
            Err(HandshakeError::Failure(cause)) => Err(cause.to_string()),
        }
    }

    fn allow(&mut self, allowed: Duration) {
        let stream = match self.0.get_mut() {
            MaybeTlsStream::Plain(stream) => stream,
            MaybeTlsStream::Rustls(tls) => &mut tls.sock,
            _ => return,
        };
        (stream.waited, stream.allowed) = (Stopwatch::start(), allowed);
    }

    pub(super) fn send(&mut self, frame: Message, allowed: Duration) -> Result<(), NoReply> {
        self.allow(allowed);
        self.0.send(frame).map_err(|error| NoReply::of(error, allowed))
    }

    pub(super) fn receive(&mut self, allowed: Duration) -> Result<String, NoReply> {
        self.allow(allowed);
        loop {
            match self.0.read().map_err(|error| NoReply::of(error, allowed))? {
                Message::Text(text) => return Ok(text.as_str().into()),
                Message::Binary(_) => return Err(NoReply::Garbled("a binary frame".into())),
                Message::Close(farewell) => {
                    let code = farewell.map_or(1005, |farewell| farewell.code.into());
                    return Err(NoReply::Closed(format!("code {code}")));
                }
                _ => {}
            }
        }
    }

    pub(super) fn close(mut self, allowed: Duration) {
        let _ = self.send(Message::Close(None), allowed);
    }
}
