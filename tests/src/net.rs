//! Plain clients for a server on loopback.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use quaff_server::Server;
use serde_json::Value;
use tungstenite::WebSocket;

use crate::{validate, validate_exchange};

/// Only so that a test that would hang fails instead.
const PATIENCE: Duration = Duration::from_secs(60);

/// A WebSocket on which each frame that has a schema is checked against it.
pub struct Peer {
    socket: WebSocket<TcpStream>,
    definition: Option<&'static str>,
}

impl Peer {
    pub fn at(server: &Server, path: &str) -> Self {
        let stream = TcpStream::connect(server.address()).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let url = format!("ws://{}{path}", server.address());
        let definition = match path.split('?').next() {
            Some("/v1") => Some("Reply"),
            Some("/v1/watch") => Some("SpectatorFrame"),
            _ => None,
        };
        Self { socket: tungstenite::client(url, stream).unwrap().0, definition }
    }

    pub fn post(&mut self, message: Value) {
        self.socket.send(message.to_string().into()).unwrap();
    }

    /// Sends a ping, and tells whether the next frame is its pong.
    pub fn ping(&mut self) -> bool {
        self.socket.send(tungstenite::Message::Ping("there?".into())).unwrap();
        self.socket.read().is_ok_and(|message| message.is_pong())
    }

    /// `None` if the server closes the connection instead.
    pub fn try_next_frame(&mut self) -> Option<Value> {
        let message = self.socket.read().ok().filter(tungstenite::Message::is_text)?;
        let frame = serde_json::from_str(message.to_text().unwrap()).unwrap();
        self.definition.iter().for_each(|definition| validate(definition, &frame).unwrap());
        Some(frame)
    }

    pub fn next_frame(&mut self) -> Value {
        self.try_next_frame().unwrap()
    }

    pub fn try_send(&mut self, message: Value) -> Option<Value> {
        self.post(message.clone());
        let reply = self.try_next_frame()?;
        match self.definition {
            Some("Reply") => validate_exchange(&message, &reply),
            Some(_) if reply["type"] != "error" => validate("SpectatorRequest", &message).unwrap(),
            _ => {}
        }
        Some(reply)
    }

    pub fn send(&mut self, message: Value) -> Value {
        self.try_send(message).unwrap()
    }
}

/// The status and the whole response of a GET with these header lines, and a fitting Host unless
/// they have one.
pub fn get(server: &Server, path: &str, headers: &[&str]) -> (u16, String) {
    let port = server.address().port();
    let mut lines: Vec<_> = headers.iter().map(ToString::to_string).collect();
    for (name, value) in [("Host", format!("127.0.0.1:{port}")), ("Connection", "close".into())] {
        if !headers.iter().any(|line| line.starts_with(name)) {
            lines.push(format!("{name}: {value}"));
        }
    }
    let mut stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    let request = format!("GET {path} HTTP/1.1\r\n{}\r\n\r\n", lines.join("\r\n"));
    stream.write_all(request.as_bytes()).unwrap();
    let mut opening = [0; "HTTP/1.1 200".len()];
    stream.read_exact(&mut opening).unwrap();
    let (status, mut rest) =
        (str::from_utf8(&opening[9..]).unwrap().parse().unwrap(), String::new());
    if !headers.iter().any(|line| line.starts_with("Connection")) {
        stream.read_to_string(&mut rest).unwrap();
    }
    (status, rest)
}
