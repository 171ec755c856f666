//! Shows the model's games in the browser.
//!
//! The page follows a copy of each game on a server of its own, so no game depends on the viewer.

use std::sync::{Arc, Mutex};

use anyhow::Context;
use quaff_protocol::Action;
use quaff_server::{Assignment, Config, Connection, Peer, Referee, Runner, Server};
use quaff_session::Session;
use quaff_viewer::ServerPage;
use serde_json::{Value, json};

pub(super) struct Viewer {
    connection: Connection,
    handover: Arc<Handover>,
    server: Server,
}

/// Gives the server each copy with its history, and lets no one else start a game there.
struct Handover {
    /// That of the one connection that is served. It holds a secret.
    query: String,
    next: Mutex<Option<Session>>,
}

struct NoReferee;

impl Referee for NoReferee {}

impl Runner for Handover {
    fn assign(&self, peer: &Peer) -> Option<Assignment> {
        let session = self.next.lock().ok().filter(|_| peer.query == self.query)?.take()?;
        Some(Assignment::new(session, NoReferee))
    }
}

impl Viewer {
    pub(super) fn start() -> anyhow::Result<Self> {
        let query = format!("bot=mcp&key={:016x}", getrandom::u64()?);
        let handover = Arc::new(Handover { query, next: Mutex::default() });
        let config = Config::default().pages(ServerPage::default().pages()).threads(1);
        let server = Server::start_with("127.0.0.1:0", config.runner(handover.clone()))
            .context("cannot serve the viewer")?;
        Ok(Self { connection: server.connect(&handover.query), handover, server })
    }

    /// Makes a copy of a game, and gives the name of the copy.
    pub(super) fn show(&mut self, session: &Session) -> Option<String> {
        *self.handover.next.lock().ok()? = Some(session.clone());
        let started = self.send(&json!({ "type": "start", "view": "delta" }));
        started["session"].as_str().map(String::from)
    }

    pub(super) fn url(&self, copy: &str) -> String {
        format!("http://{}/#live={copy}", self.server.address())
    }

    /// Returns whether the copy took the step too.
    pub(super) fn follow(&mut self, copy: &str, action: Action, note: Option<&str>) -> bool {
        let act = json!({ "type": "act", "session": copy, "action": action, "note": note });
        self.send(&act)["type"] == "stepped"
    }

    pub(super) fn close(&mut self, copy: &str) {
        self.send(&json!({ "type": "close", "session": copy }));
    }

    fn send(&mut self, request: &Value) -> Value {
        let mut reply = Vec::new();
        self.connection.handle_text(&request.to_string(), &mut reply);
        serde_json::from_slice(&reply).unwrap_or_default()
    }
}
