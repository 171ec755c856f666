//! Receives and sends the messages of one WebSocket.

use std::future::poll_fn;
use std::pin::pin;

use futures_util::{FutureExt, SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::{Error, Message, Utf8Bytes};

use crate::threads::run_blocking;

/// A reply buffer that one large reply made larger than this is not kept.
const KEPT_REPLY_BYTES: usize = 64 << 10;
/// Checking and copying a reply of more than this takes long enough to hold up other clients.
const LARGE_REPLY_BYTES: usize = 1 << 20;

pub(super) type Socket = WebSocketStream<TcpStream>;

pub(super) enum Received {
    Text(Utf8Bytes),
    Binary,
    Closed,
}

/// Reads messages, and flushes the replies when the input runs dry, so that pipelined requests
/// share their writes.
#[derive(Default)]
pub(super) struct Receiver {
    /// The messages since the last wait for one.
    burst: u32,
    /// The client has been waiting for each reply, so there is no use in looking for more first.
    is_lockstep: bool,
}

impl Receiver {
    /// No message is lost if this is cancelled.
    pub(super) async fn receive(&mut self, socket: &mut Socket) -> Result<Received, Error> {
        loop {
            match self.next(socket).await.transpose()? {
                Some(Message::Text(frame)) => return Ok(Received::Text(frame)),
                Some(Message::Binary(_)) => return Ok(Received::Binary),
                // Pongs must not pile up for a client that does not read them.
                Some(Message::Ping(_)) => socket.flush().await?,
                Some(_) => {}
                None => return Ok(Received::Closed),
            }
        }
    }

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

/// Queues `reply` as a text frame, and leaves the buffer empty for the next one.
pub(super) async fn queue(socket: &mut Socket, reply: &mut Vec<u8>) -> Result<(), Error> {
    if reply.len() > LARGE_REPLY_BYTES {
        return Box::pin(send_large(socket, std::mem::take(reply))).await;
    }
    let text = match reply.len() > KEPT_REPLY_BYTES {
        true => Utf8Bytes::try_from(std::mem::take(reply))?,
        false => Utf8Bytes::from(str::from_utf8(reply)?),
    };
    reply.clear();
    socket.feed(Message::Text(text)).await
}

async fn send_large(socket: &mut Socket, reply: Vec<u8>) -> Result<(), Error> {
    let mut sending = pin!(async { socket.send(Message::Text(reply.try_into()?)).await });
    poll_fn(|context| run_blocking(|| sending.as_mut().poll(context))).await
}
