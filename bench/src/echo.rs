//! The transport's limit: a bare tokio-tungstenite server that answers each message.

use anyhow::Result;
use futures_util::{SinkExt, StreamExt};
use tokio::net::{TcpListener, TcpStream};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Message, Utf8Bytes};

/// The default buffer is far larger and slower, which would flatter whatever is compared with it.
pub(crate) fn lean_config() -> WebSocketConfig {
    WebSocketConfig::default().read_buffer_size(4 << 10)
}

pub(crate) fn serve(reply_bytes: usize) -> Result<()> {
    let reply = Utf8Bytes::from("x".repeat(reply_bytes));
    tokio::runtime::Runtime::new()?.block_on(async {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        println!("listening on ws://{}/", listener.local_addr()?);
        loop {
            let (stream, _) = listener.accept().await?;
            tokio::spawn(answer(stream, reply.clone()));
        }
    })
}

async fn answer(stream: TcpStream, reply: Utf8Bytes) -> Result<()> {
    stream.set_nodelay(true)?;
    let mut socket =
        tokio_tungstenite::accept_async_with_config(stream, Some(lean_config())).await?;
    while let Some(Message::Text(_)) = socket.next().await.transpose()? {
        socket.send(Message::Text(reply.clone())).await?;
    }
    Ok(())
}
