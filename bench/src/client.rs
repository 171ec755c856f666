//! A client that knows just enough of the protocol to walk at random.

use std::io;
use std::net::TcpStream;

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde_json::{Value, json};
use tungstenite::{Utf8Bytes, WebSocket};

use crate::echo::lean_config;
use crate::server_process::ServerProcess;

/// A random walk is given up after this many tries.
pub(crate) const WALK_LENGTH: u32 = 1000;
const DIRECTIONS: [&str; 8] = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Reply {
    r#type: String,
    code: String,
    message: String,
    pub(crate) session: String,
    delta: Delta,
    replies: Vec<Reply>,
    pub(crate) text: String,
    pub(crate) next: Option<u32>,
}

#[derive(Default, Deserialize)]
struct Delta {
    turn: Option<u32>,
    outcome: Option<Value>,
}

impl Reply {
    /// A walker bumps into walls and dies. Any other error spoils the measurement.
    pub(crate) fn parse(frame: &str) -> Result<Self> {
        let reply: Self = serde_json::from_str(frame)?;
        let is_fault = |part: &&Self| !["", "illegal_action", "game_over"].contains(&&*part.code);
        if let Some(fault) = reply.replies.iter().chain([&reply]).find(is_fault) {
            bail!("the server says {}: {}", fault.code, fault.message);
        }
        Ok(reply)
    }

    pub(crate) fn is_step(&self) -> bool {
        self.r#type == "stepped"
    }
}

pub(crate) fn start(scenario: &Value, seed: u64) -> String {
    json!({ "type": "start", "scenario": scenario, "seed": seed, "view": "delta" }).to_string()
}

pub(crate) fn request_about(session: &str, request: &str) -> String {
    format!(r#"{{"type":"{request}","session":"{session}"}}"#)
}

pub(crate) fn act(session: &str, dir: &str) -> String {
    format!(r#"{{"type":"act","session":"{session}","action":{{"type":"move","dir":"{dir}"}}}}"#)
}

/// One game, and how far its walk has come.
pub(crate) struct Walker {
    pub(crate) session: String,
    dice: fastrand::Rng,
    pub(crate) tries: u32,
    pub(crate) steps: u32,
    pub(crate) turns: u32,
    pub(crate) is_over: bool,
}

impl Walker {
    pub(crate) fn new(started: Reply, seed: u64) -> Self {
        let (session, dice) = (started.session, fastrand::Rng::with_seed(seed));
        Self { session, dice, tries: 0, steps: 0, turns: 0, is_over: false }
    }

    pub(crate) fn next_direction(&mut self) -> &'static str {
        self.tries += 1;
        DIRECTIONS[usize::from(self.dice.u8(..8))]
    }

    pub(crate) fn next_act(&mut self) -> String {
        let dir = self.next_direction();
        act(&self.session, dir)
    }

    pub(crate) fn take_reply(&mut self, reply: &Reply) {
        self.steps += u32::from(reply.is_step());
        self.turns = reply.delta.turn.map_or(self.turns, |turn| turn - 1);
        self.is_over |= reply.delta.outcome.is_some();
    }

    pub(crate) fn is_done(&self) -> bool {
        self.is_over || self.tries >= WALK_LENGTH
    }
}

pub(crate) fn address(url: &str) -> Result<&str> {
    url.split('/').nth(2).with_context(|| format!("{url} has no address"))
}

pub(crate) struct Client(WebSocket<TcpStream>);

impl Client {
    pub(crate) fn to(server: &ServerProcess) -> Result<Self> {
        Self::at(&server.url)
    }

    pub(crate) fn at(url: &str) -> Result<Self> {
        let stream = TcpStream::connect(address(url)?)?;
        stream.set_nodelay(true)?;
        let config = Some(lean_config());
        Ok(Self(tungstenite::client::client_with_config(url, stream, config)?.0))
    }

    pub(crate) fn exchange(&mut self, frame: impl Into<Utf8Bytes>) -> Result<Utf8Bytes> {
        self.0.send(tungstenite::Message::Text(frame.into()))?;
        Ok(self.0.read()?.into_text()?)
    }

    /// Sends a request without waiting for its reply.
    pub(crate) fn post(&mut self, request: String) -> Result<()> {
        Ok(self.0.send(request.into())?)
    }

    pub(crate) fn reply(&mut self) -> Result<Reply> {
        Reply::parse(self.0.read()?.to_text()?)
    }

    /// Throws away the bytes that have come, as cheaply as can be. No frame can be read after it.
    pub(crate) fn discard_input(&mut self) {
        let stream = self.0.get_mut();
        // It ends with an error once there is no more to read.
        let _ = stream.set_nonblocking(true).and_then(|()| io::copy(stream, &mut io::sink()));
    }

    pub(crate) fn ask(&mut self, request: String) -> Result<Reply> {
        Reply::parse(&self.exchange(request)?)
    }

    pub(crate) fn batch(&mut self, requests: impl Iterator<Item = String>) -> Result<Vec<Reply>> {
        let requests = requests.collect::<Vec<_>>().join(",");
        Ok(self.ask(format!(r#"{{"type":"batch","requests":[{requests}]}}"#))?.replies)
    }

    pub(crate) fn walker(&mut self, scenario: &Value, seed: u64) -> Result<Walker> {
        Ok(Walker::new(self.ask(start(scenario, seed))?, seed))
    }

    /// Sends one walker's next `tries` in a batch.
    pub(crate) fn walk(&mut self, walker: &mut Walker, tries: u32) -> Result<()> {
        let replies = self.batch((0..tries).map(|_| walker.next_act()))?;
        replies.iter().for_each(|reply| walker.take_reply(reply));
        Ok(())
    }
}
