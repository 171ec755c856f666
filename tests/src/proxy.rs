//! A proxy in front of a real server, which may corrupt one of its behaviors.

use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;

use quaff_server::Server;
use serde_json::Value;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Message, WebSocket};

/// Turns a request into the frames that answer it.
pub type Corruption = dyn Fn(Value, &mut Upstream) -> Vec<Value> + Send + Sync;

/// One client's way to the real server.
pub struct Upstream {
    socket: WebSocket<MaybeTlsStream<TcpStream>>,
    /// For a corruption's own use.
    pub memory: Value,
}

impl Upstream {
    /// Null once the server has closed the connection.
    pub fn ask(&mut self, request: &Value) -> Value {
        let reply = self.pass(request.to_string().into());
        reply.map_or(Value::Null, |reply| serde_json::from_str(reply.to_text().unwrap()).unwrap())
    }

    fn pass(&mut self, frame: Message) -> Option<Message> {
        self.socket.send(frame).ok()?;
        self.socket.read().ok().filter(Message::is_text)
    }
}

/// The proxy's URL. A null among the frames closes the connection.
pub fn proxy(
    server: &Server,
    corruption: impl Fn(Value, &mut Upstream) -> Vec<Value> + Send + Sync + 'static,
) -> String {
    let (listener, url) = (TcpListener::bind("127.0.0.1:0").unwrap(), server.url());
    let (address, corruption) = (listener.local_addr().unwrap(), Arc::new(corruption));
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let (url, corruption) = (url.clone(), corruption.clone());
            thread::spawn(move || relay(stream, &url, &*corruption));
        }
    });
    format!("ws://{address}/v1")
}

fn relay(stream: TcpStream, url: &str, corruption: &Corruption) -> Option<()> {
    stream.set_nodelay(true).ok()?;
    let mut client = tungstenite::accept(stream).ok()?;
    let mut upstream = Upstream { socket: tungstenite::connect(url).ok()?.0, memory: Value::Null };
    loop {
        let frame = client.read().ok().filter(|frame| !frame.is_close())?;
        // Read and written again, a padded message would lose the length that it tests.
        let is_plain = frame.is_text() && !frame.to_text().ok()?.ends_with(' ');
        match serde_json::from_str(frame.to_text().ok()?).ok().filter(|_| is_plain) {
            None => client.send(upstream.pass(frame)?).ok()?,
            Some(request) => {
                for reply in corruption(request, &mut upstream) {
                    (!reply.is_null()).then(|| client.send(reply.to_string().into()))?.ok()?;
                }
            }
        }
    }
}
