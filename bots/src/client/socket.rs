//! One WebSocket, on which nothing waits for ever.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use quaff_protocol::Answer;
use tungstenite::http::Uri;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{HandshakeError, Message, Utf8Bytes, WebSocket};

use super::address::Address;
use crate::Error;

/// tungstenite zeroes its read buffer before each read, so the default of 128 KiB is slow.
const READ_BUFFER_BYTES: usize = 4 << 10;
const LARGEST_REPLY_BYTES: usize = 256 << 20;
/// The longest silence is waited out in this many parts, with a ping after each but the last.
const PARTS: u32 = 3;

pub(super) struct Socket {
    websocket: WebSocket<MaybeTlsStream<Stream>>,
    tcp: Arc<SharedTcp>,
    longest_silence: Duration,
}

struct SharedTcp {
    stream: TcpStream,
    /// Whether any bytes have arrived since this was last cleared.
    has_heard: AtomicBool,
}

/// The TCP stream as tungstenite and TLS use it.
struct Stream(Arc<SharedTcp>);

/// On Linux, a call that has a timeout is interrupted when the process is suspended and continued.
fn uninterrupted(mut call: impl FnMut() -> io::Result<usize>) -> io::Result<usize> {
    loop {
        match call() {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        uninterrupted(|| (&self.0.stream).read(buffer))
            .inspect(|_| self.0.has_heard.store(true, Ordering::Relaxed))
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        uninterrupted(|| (&self.0.stream).write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        (&self.0.stream).flush()
    }
}

/// Unix reports a timeout as `WouldBlock`, and Windows as `TimedOut`.
fn is_timeout(error: &tungstenite::Error) -> bool {
    let kinds = [ErrorKind::WouldBlock, ErrorKind::TimedOut];
    matches!(error, tungstenite::Error::Io(error) if kinds.contains(&error.kind()))
}

fn silence(duration: Duration) -> String {
    format!("the server was silent for {} s", duration.as_secs_f32())
}

fn connect_tcp(uri: &Uri, timeout: Duration) -> io::Result<TcpStream> {
    let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
    let port = uri.port_u16().unwrap_or(if uri.scheme_str() == Some("wss") { 443 } else { 80 });
    let mut addresses = (host, port).to_socket_addrs()?;
    let stream = addresses
        .find_map(|address| TcpStream::connect_timeout(&address, timeout).ok())
        .ok_or_else(|| {
        io::Error::other("no server answers there; is `quaff serve` running?")
    })?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(timeout))?;
    stream.set_write_timeout(Some(timeout))?;
    Ok(stream)
}

fn explain_refusal(error: tungstenite::Error) -> String {
    let tungstenite::Error::Http(response) = error else { return error.to_string() };
    match serde_json::from_slice(response.body().as_deref().unwrap_or_default()) {
        Ok(Answer::Error(error)) => error.to_string(),
        _ => format!("the server answers with HTTP status {}", response.status()),
    }
}

impl Socket {
    pub(super) fn open(address: &Address, longest_silence: Duration) -> Result<Self, Error> {
        let request = address.handshake()?;
        let is_secure = request.uri().scheme_str() == Some("wss");
        if is_secure && !cfg!(feature = "tls") {
            return Err(address.failure("wss:// needs the feature `tls` of quaff-bots"));
        }
        #[cfg(feature = "tls")]
        if is_secure {
            // rustls panics if it is left to choose among several. A program's own choice stands.
            #[allow(
                deprecated,
                reason = "ring has no post-quantum exchange, but builds far faster"
            )]
            let _ = rustls::crypto::ring::default_provider().install_default();
        }
        let stream =
            connect_tcp(request.uri(), longest_silence).map_err(|cause| address.failure(cause))?;
        let tcp = Arc::new(SharedTcp { stream, has_heard: AtomicBool::new(false) });
        let stream = Stream(Arc::clone(&tcp));
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .max_frame_size(Some(LARGEST_REPLY_BYTES))
            .max_message_size(Some(LARGEST_REPLY_BYTES));
        #[cfg(feature = "tls")]
        let opened = tungstenite::client_tls_with_config(request, stream, Some(config), None);
        #[cfg(not(feature = "tls"))]
        let opened = tungstenite::client::client_with_config(
            request,
            MaybeTlsStream::Plain(stream),
            Some(config),
        );
        let (websocket, _) = opened.map_err(|cause| match cause {
            HandshakeError::Failure(cause) if !is_timeout(&cause) => {
                address.failure(explain_refusal(cause))
            }
            _ => address.failure(silence(longest_silence)),
        })?;
        let mut socket = Self { websocket, tcp, longest_silence };
        socket.set_longest_silence(longest_silence).map_err(|cause| address.failure(cause))?;
        Ok(socket)
    }

    pub(super) fn set_longest_silence(&mut self, duration: Duration) -> io::Result<()> {
        self.longest_silence = duration;
        self.tcp.stream.set_read_timeout(Some(duration / PARTS))?;
        self.tcp.stream.set_write_timeout(Some(duration))
    }

    /// Sends a request and waits for the reply. After an error the socket is of no more use.
    ///
    /// A reply may take any time, so long as the server answers pings or sends a part of it.
    pub(super) fn exchange(&mut self, frame: String) -> Result<Utf8Bytes, String> {
        self.send(frame.into())?;
        self.tcp.has_heard.store(false, Ordering::Relaxed);
        let mut silent_parts = 0;
        loop {
            match self.websocket.read() {
                Ok(Message::Text(frame)) => return Ok(frame),
                Ok(Message::Close(Some(farewell))) => return Err(farewell.to_string()),
                Ok(_) => {}
                Err(error) if is_timeout(&error) => {
                    let has_heard = self.tcp.has_heard.swap(false, Ordering::Relaxed);
                    silent_parts = if has_heard { 1 } else { silent_parts + 1 };
                    if silent_parts == PARTS {
                        return Err(silence(self.longest_silence));
                    }
                    self.send(Message::Ping(Default::default()))?;
                }
                Err(error) => return Err(error.to_string()),
            }
        }
    }

    fn send(&mut self, message: Message) -> Result<(), String> {
        self.websocket.send(message).map_err(|error| {
            if is_timeout(&error) { silence(self.longest_silence) } else { error.to_string() }
        })
    }
}
