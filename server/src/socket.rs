//! Carries frames between a WebSocket and a [`Connection`].

use std::time::Duration;

use futures_util::{FutureExt, SinkExt, StreamExt};
use quaff_protocol::Limits;
use tokio::net::TcpStream;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error, Message, Utf8Bytes};

use crate::Connection;

/// The buffer is allocated up front and zeroed before each read, so the default of 128 KiB costs
/// both memory and throughput.
const READ_BUFFER_BYTES: usize = 4 << 10;
/// Replies are written out once this many bytes wait, even if more requests do too.
const WRITE_BUFFER_BYTES: usize = 32 << 10;
/// A reply buffer that one large reply made larger than this is not kept.
const KEPT_REPLY_BYTES: usize = 64 << 10;
/// How long a client that is being turned away may go on sending.
const LINGER: Duration = Duration::from_secs(5);

type Socket = WebSocketStream<TcpStream>;

/// Serves one client until it leaves. `early` is what it sent right behind its handshake.
pub(crate) async fn serve(stream: TcpStream, early: Vec<u8>) {
    let limits = Limits::default();
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(WRITE_BUFFER_BYTES)
        .max_frame_size(Some(limits.message_bytes as usize))
        .max_message_size(Some(limits.message_bytes as usize));
    let mut socket = Socket::from_partially_read(stream, early, Role::Server, Some(config)).await;
    tracing::debug!("connected");
    match pump(&mut socket, Connection::new(limits, entropy)).await {
        Ok(()) => tracing::debug!("closed"),
        Err(error) => {
            tracing::debug!(%error, "closed");
            say_why(socket, &error).await;
        }
    }
}

fn entropy() -> Result<[u64; 4], String> {
    let mut words = [[0; 8]; 4];
    getrandom::fill(words.as_flattened_mut()).map_err(|error| error.to_string())?;
    Ok(words.map(u64::from_le_bytes))
}

async fn pump(socket: &mut Socket, mut connection: Connection) -> Result<(), Error> {
    let mut reply = Vec::new();
    loop {
        // Flushing only when the input runs dry lets pipelined requests share their writes.
        let message = match socket.next().now_or_never() {
            Some(message) => message,
            None => {
                socket.flush().await?;
                socket.next().await
            }
        };
        match message.transpose()? {
            Some(Message::Text(frame)) => connection.handle_text(&frame, &mut reply),
            Some(Message::Binary(_)) => connection.handle_binary(&mut reply),
            Some(_) => continue,
            None => return Ok(()),
        }
        socket.feed(Message::Text(Utf8Bytes::from(str::from_utf8(&reply)?))).await?;
        reply.clear();
        reply.shrink_to(KEPT_REPLY_BYTES);
        // A client that never pauses must not keep its thread from the others.
        tokio::task::consume_budget().await;
    }
}

/// Closes with the cause, for a frame after which the stream cannot go on.
async fn say_why(mut socket: Socket, error: &Error) {
    let (code, reason) = match error {
        Error::Capacity(_) => (CloseCode::Size, "the message is above the limit message_bytes"),
        Error::Utf8(_) => (CloseCode::Invalid, "a text frame is not valid UTF-8"),
        Error::Protocol(_) => (CloseCode::Protocol, "the frame breaks the WebSocket protocol"),
        _ => return,
    };
    let farewell = async {
        socket.close(Some(CloseFrame { code, reason: reason.into() })).await.ok()?;
        // Closing with input unread would reset the connection, and the cause would be lost.
        tokio::io::AsyncWriteExt::shutdown(socket.get_mut()).await.ok()?;
        tokio::io::copy(socket.get_mut(), &mut tokio::io::sink()).await.ok()
    };
    let _ = tokio::time::timeout(LINGER, farewell).await;
}
