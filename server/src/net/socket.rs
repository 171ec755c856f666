//! Carries frames between a WebSocket and the adapter behind its endpoint.

use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::SinkExt;
use futures_util::future::{Either, select};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::task::yield_now;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Error;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};

use super::messages::{Received, Receiver, Socket, queue};
use super::pings::{HeldSocket, SharedSocket};
use super::state::ServerState;
use super::watch::watch;
use crate::adapters::Adapter;
use crate::adapters::openenv::Environment;
use crate::adapters::spectator::Spectator;
use crate::threads::TIME_SLICE;

/// The buffer is allocated up front and zeroed before each read, so the default of 128 KiB costs
/// both memory and throughput.
const READ_BUFFER_BYTES: usize = 4 << 10;
/// Replies are written out once this many bytes wait, even if more requests do too. Until the
/// client has taken them, no more of its requests are read.
const WRITE_BUFFER_BYTES: usize = 32 << 10;
/// All that a spectator has to say is short.
const SPECTATOR_MESSAGE_BYTES: usize = 4 << 10;
/// How long a client that is being turned away may go on sending.
const LINGER: Duration = Duration::from_secs(5);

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
        Endpoint::Play | Endpoint::OpenEnv => server.hub.config.limits.hard_message_bytes as usize,
    };
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(WRITE_BUFFER_BYTES)
        .max_frame_size(Some(longest))
        .max_message_size(Some(longest));
    let socket = Socket::from_partially_read(stream, early, Role::Server, Some(config)).await;
    let shared = Arc::new(SharedSocket::new(HeldSocket { socket, read_ahead: None }));
    if !matches!(endpoint, Endpoint::Watch) {
        server.sockets.add(&shared);
    }
    tracing::debug!(?endpoint, "connected");
    let (_subscription, shutdown) = server.shutdown.subscribe();
    let talk = async {
        let hub = &server.hub;
        match endpoint {
            Endpoint::Play => converse(&shared, hub.connect(query)).await,
            // Boxed, so that a player's task is no larger for them.
            Endpoint::OpenEnv => {
                Box::pin(converse(&shared, Environment::new(hub.clone(), query))).await
            }
            Endpoint::Watch => {
                let socket = &mut shared.lock().await.socket;
                Box::pin(watch(socket, Spectator::new(hub.clone()), &server.spectators)).await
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
        let socket = &mut shared.lock().await.socket;
        socket.close(Some(CloseFrame { code, reason: reason.into() })).await.ok()?;
        // Closing with input unread would reset the connection, and the cause would be lost.
        socket.get_mut().shutdown().await.ok()?;
        tokio::io::copy(socket.get_mut(), &mut tokio::io::sink()).await.ok()
    };
    let _ = timeout(LINGER, Box::pin(farewell)).await;
}

/// Answers each frame with one frame, until either side ends the conversation.
async fn converse(shared: &SharedSocket, mut adapter: impl Adapter) -> Result<(), Error> {
    let (mut receiver, mut reply, mut busy) = (Receiver::default(), Vec::new(), Duration::ZERO);
    let mut held = shared.lock().await;
    loop {
        let received = match held.read_ahead.take() {
            Some(received) => received?,
            None => receiver.receive(&mut held.socket).await?,
        };
        drop(held);
        let began = Instant::now();
        match received {
            Received::Text(frame) => adapter.answer_text(&frame, &mut reply),
            Received::Binary => adapter.answer_binary(&mut reply),
            Received::Closed => return Ok(()),
        }
        busy += began.elapsed();
        if reply.is_empty() {
            return Ok(());
        }
        held = shared.lock().await;
        queue(&mut held.socket, &mut reply).await?;
        // A client that never pauses must not keep its thread from the others.
        if busy > TIME_SLICE {
            busy = Duration::ZERO;
            held.socket.flush().await?;
            yield_now().await;
        }
    }
}
