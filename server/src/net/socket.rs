//! Carries frames between a WebSocket and the state machine behind its endpoint.

use std::future::poll_fn;
use std::pin::pin;
use std::time::Duration;

use futures_util::future::{Either, select};
use futures_util::{FutureExt, SinkExt, StreamExt};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::task::yield_now;
use tokio::time::timeout;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error, Message, Utf8Bytes};

use super::ServerState;
use crate::Connection;
use crate::adapters::openenv::{Environment, Failure};
use crate::adapters::spectator::{self, Spectator};
use crate::connection::{FAIR_SHARE, binary_frame};
use crate::limits::LARGE_FRAME_BYTES;
use crate::threads::run_blocking;

/// The buffer is allocated up front and zeroed before each read, so the default of 128 KiB costs
/// both memory and throughput.
const READ_BUFFER_BYTES: usize = 4 << 10;
/// Replies are written out once this many bytes wait, even if more requests do too. Until the
/// client has taken them, no more of its requests are read.
const WRITE_BUFFER_BYTES: usize = 32 << 10;
/// A reply buffer that one large reply made larger than this is not kept.
const KEPT_REPLY_BYTES: usize = 64 << 10;
/// All that a spectator has to say is short.
const SPECTATOR_MESSAGE_BYTES: usize = 4 << 10;
/// How often a spectator that has caught up looks for more.
const SPECTATOR_PAUSE: Duration = Duration::from_millis(25);
/// How long a client that is being turned away may go on sending.
const LINGER: Duration = Duration::from_secs(5);

type Socket = WebSocketStream<TcpStream>;

#[derive(Clone, Copy, Debug)]
pub(super) enum Endpoint {
    Play,
    Watch,
    OpenEnv,
}

/// Serves one client until it leaves. `early` is what it sent right behind its handshake.
pub(super) async fn serve(
    server: &ServerState,
    stream: TcpStream,
    early: Vec<u8>,
    endpoint: Endpoint,
    query: &str,
) {
    let longest = match endpoint {
        Endpoint::Watch => SPECTATOR_MESSAGE_BYTES,
        _ => server.hub.config.limits.hard_message_bytes as usize,
    };
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(WRITE_BUFFER_BYTES)
        .max_frame_size(Some(longest))
        .max_message_size(Some(longest));
    let mut socket = Socket::from_partially_read(stream, early, Role::Server, Some(config)).await;
    tracing::debug!(?endpoint, "connected");
    let (_subscription, shutdown) = server.shutdown.subscribe();
    let talk = async {
        match endpoint {
            Endpoint::Play => play(&mut socket, server.hub.connect(query)).await,
            Endpoint::Watch => watch(&mut socket, Spectator::new(server.hub.clone())).await,
            Endpoint::OpenEnv => {
                open_env(&mut socket, Environment::new(server.hub.clone(), query)).await
            }
        }
    };
    let (code, reason) = match select(shutdown, pin!(talk)).await {
        Either::Left(_) => (CloseCode::Away, "the server is shutting down"),
        Either::Right((Ok(()), _)) => (CloseCode::Normal, ""),
        Either::Right((Err(Error::Capacity(_)), _)) if matches!(endpoint, Endpoint::Watch) => {
            (CloseCode::Size, "a spectator's message may have 4096 bytes")
        }
        Either::Right((Err(Error::Capacity(_)), _)) => {
            (CloseCode::Size, "the message is above the limit hard_message_bytes")
        }
        Either::Right((Err(Error::Utf8(_)), _)) => {
            (CloseCode::Invalid, "a text frame is not valid UTF-8")
        }
        Either::Right((Err(Error::Protocol(_)), _)) => {
            (CloseCode::Protocol, "the frame breaks the WebSocket protocol")
        }
        Either::Right((Err(error), _)) => return tracing::debug!(%error, "lost"),
    };
    tracing::debug!(%code, "closed");
    let farewell = async {
        socket.close(Some(CloseFrame { code, reason: reason.into() })).await.ok()?;
        // Closing with input unread would reset the connection, and the cause would be lost.
        socket.get_mut().shutdown().await.ok()?;
        tokio::io::copy(socket.get_mut(), &mut tokio::io::sink()).await.ok()
    };
    let _ = timeout(LINGER, Box::pin(farewell)).await;
}

enum Received {
    Text(Utf8Bytes),
    Binary,
    Farewell,
}

/// Replies are flushed when the input runs dry, so that pipelined requests share their writes.
#[derive(Default)]
struct Pace {
    /// The messages since the last wait for one.
    burst: u32,
    /// The client has been waiting for each reply, so there is no use in looking for more first.
    is_lockstep: bool,
}

impl Pace {
    async fn next(&mut self, socket: &mut Socket) -> Option<Result<Message, Error>> {
        self.burst = self.burst.saturating_add(1);
        if !self.is_lockstep
            && let Some(message) = socket.next().now_or_never()
        {
            return message;
        }
        if let Err(error) = socket.flush().await {
            return Some(Err(error));
        }
        let mut has_waited = false;
        let message = poll_fn(|context| {
            let poll = socket.poll_next_unpin(context);
            has_waited |= poll.is_pending();
            poll
        });
        let message = message.await;
        *self = Self { burst: 0, is_lockstep: has_waited && self.burst == 1 };
        message
    }
}

async fn receive(socket: &mut Socket, pace: &mut Pace) -> Result<Received, Error> {
    loop {
        match pace.next(socket).await.transpose()? {
            Some(Message::Text(frame)) => return Ok(Received::Text(frame)),
            Some(Message::Binary(_)) => return Ok(Received::Binary),
            // Pongs must not pile up for a client that does not read them.
            Some(Message::Ping(_)) => socket.flush().await?,
            Some(_) => {}
            None => return Ok(Received::Farewell),
        }
    }
}

async fn play(socket: &mut Socket, mut connection: Connection) -> Result<(), Error> {
    let (mut reply, mut effort) = (Vec::new(), 0);
    let mut pace = Pace::default();
    loop {
        match receive(socket, &mut pace).await? {
            Received::Text(frame) => connection.handle_text(&frame, &mut reply),
            Received::Binary => connection.handle_binary(&mut reply),
            Received::Farewell => return Ok(()),
        }
        let text = match reply.len() > KEPT_REPLY_BYTES {
            true => Utf8Bytes::try_from(std::mem::take(&mut reply))?,
            false => Utf8Bytes::from(str::from_utf8(&reply)?),
        };
        reply.clear();
        socket.feed(Message::Text(text)).await?;
        // A client that never pauses must not keep its thread from the others.
        effort += connection.effort().max(1);
        if effort > FAIR_SHARE {
            effort = 0;
            socket.flush().await?;
            yield_now().await;
        }
    }
}

async fn open_env(socket: &mut Socket, mut environment: Environment) -> Result<(), Error> {
    loop {
        let reply = match receive(socket, &mut Pace::default()).await? {
            Received::Text(frame) if frame.len() > LARGE_FRAME_BYTES => {
                run_blocking(|| environment.answer(&frame))
            }
            Received::Text(frame) => environment.answer(&frame),
            Received::Binary => Some(Failure::from(binary_frame()).frame()),
            Received::Farewell => None,
        };
        let Some(reply) = reply else { return Ok(()) };
        socket.send(reply.into()).await?;
        yield_now().await;
    }
}

async fn watch(socket: &mut Socket, mut spectator: Spectator) -> Result<(), Error> {
    loop {
        let news = spectator.news();
        let has_news = news.is_some();
        if let Some(news) = news {
            socket.send(news.into()).await?;
        }
        yield_now().await;
        let request = match (has_news, spectator.is_following()) {
            (true, _) => receive(socket, &mut Pace::default()).now_or_never(),
            (false, true) => {
                timeout(SPECTATOR_PAUSE, receive(socket, &mut Pace::default())).await.ok()
            }
            (false, false) => Some(receive(socket, &mut Pace::default()).await),
        };
        let reply = match request.transpose()? {
            Some(Received::Text(frame)) => spectator.answer(&frame),
            Some(Received::Binary) => spectator::refusal(binary_frame()),
            Some(Received::Farewell) => return Ok(()),
            None => continue,
        };
        socket.send(reply.into()).await?;
    }
}
