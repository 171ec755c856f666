//! The server that a bot under test plays on: quaff's own, with a case's disruptions applied. It
//! keeps the bot's first mistake.

use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, Mutex};

use quaff_protocol::Request;
use quaff_server::{Connection, Hub};
use serde_json::{Map, Value, json};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::protocol::frame::Frame;
use tungstenite::protocol::frame::coding::{Data, OpCode};
use tungstenite::{Message, WebSocket};

use super::breach::{Breach, brief, cut};
use super::disruption::{Disruption, respelled};
use crate::stopwatch::Stopwatch;
use crate::sync::lock;

/// So many refusals in a row forfeit a game under a runner too.
const MOST_REFUSALS: u32 = 100;
const READ_BUFFER_BYTES: usize = 4 << 10;

/// One case's game, and what the bot has made of it.
pub(super) struct HostedGame {
    game: Map<String, Value>,
    pub(super) disruptions: Vec<Disruption>,
    pub(super) session: Option<Value>,
    pub(super) step: u64,
    turn: u64,
    /// The time since the game last moved on.
    pub(super) moved: Stopwatch,
    pub(super) is_over: bool,
    /// How often the bot has heard `no_more_games`.
    pub(super) times_told_no_more_games: u32,
    /// Whether it asked for another game after this one's end, or after losing its connection.
    pub(super) asked_for_another: bool,
    pub(super) was_dropped: bool,
    pub(super) has_resumed: bool,
    refused: Option<Value>,
    pub(super) refusals: u32,
    pub(super) breach: Option<Breach>,
    /// The latest request and reply, cut short.
    pub(super) last: [String; 2],
}

impl HostedGame {
    pub(super) fn new(game: Map<String, Value>, disruptions: Vec<Disruption>) -> Self {
        Self {
            game,
            disruptions,
            session: None,
            step: 0,
            turn: 1,
            moved: Stopwatch::start(),
            is_over: false,
            times_told_no_more_games: 0,
            asked_for_another: false,
            was_dropped: false,
            has_resumed: false,
            refused: None,
            refusals: 0,
            breach: None,
            last: Default::default(),
        }
    }

    pub(super) fn is_cut_off(&self) -> bool {
        self.was_dropped && !self.has_resumed
    }

    fn fail(&mut self, expected: &str, got: impl std::fmt::Display) {
        self.breach.get_or_insert_with(|| Breach::new(expected, got));
    }

    /// `None` cuts the connection.
    fn answer(&mut self, frame: &str, server: &mut Connection) -> Option<Value> {
        let request: Value = serde_json::from_str(frame).unwrap_or_default();
        let is_ours = self.session.is_some() && request.get("session") == self.session.as_ref();
        let mut reply = match Request::parse(frame) {
            Ok(Request::Batch { .. }) => return self.batch(&request, server),
            Err(rejected) if rejected.batch.is_some() => return self.batch(&request, server),
            Ok(Request::Start(_)) => self.start(&request, server),
            Ok(Request::Act(_)) if is_ours => self.act(&request, server)?,
            _ => ask(server, frame),
        };
        self.judge(&request, &reply, is_ours);
        self.disruptions.iter().for_each(|disruption| disruption.decorate(&mut reply, self.turn));
        Some(reply)
    }

    fn batch(&mut self, request: &Value, server: &mut Connection) -> Option<Value> {
        let mut replies = Vec::new();
        for part in request["requests"].as_array().into_iter().flatten() {
            if part["type"] == "batch" {
                self.fail("no batch inside a batch", brief(part));
            }
            replies.push(self.answer(&part.to_string(), server)?);
        }
        Some(addressed(json!({ "type": "batch", "replies": replies }), request))
    }

    fn start(&mut self, request: &Value, server: &mut Connection) -> Value {
        if self.session.is_some() {
            self.times_told_no_more_games += 1;
            self.asked_for_another |= self.is_over || self.is_cut_off();
            let message = "every game has been played";
            let error = json!({ "type": "error", "code": "no_more_games", "message": message });
            return addressed(error, request);
        }
        let mut start = self.game.clone();
        for field in ["type", "id", "view", "legal_actions"] {
            start.extend(request.get(field).map(|value| (field.into(), value.clone())));
        }
        let reply = ask(server, &Value::Object(start).to_string());
        self.session = reply.get("session").cloned();
        self.moved = Stopwatch::start();
        reply
    }

    fn act(&mut self, request: &Value, server: &mut Connection) -> Option<Value> {
        let (mut request, step) = (request.clone(), self.step);
        let answers_now = request["step"].as_u64().is_none_or(|answered| answered == step);
        if self.is_over || self.is_cut_off() || !answers_now {
            return Some(ask(server, &request.to_string()));
        }
        // A bot that gives up early still meets the disruption.
        let action = request["action"].clone();
        let is_due = |at: u64| at == step || (at > step && action["type"] == "quit");
        for disruption in self.disruptions.clone() {
            match disruption {
                Disruption::Refuse { step: at, always } if is_due(at) => {
                    let is_first = self.refused.is_none();
                    let refused = self.refused.get_or_insert_with(|| action.clone());
                    if is_first || (always && *refused == action) {
                        let error = json!({
                            "type": "error", "code": "illegal_action", "reason": "blocked",
                            "message": "the way is blocked",
                        });
                        return Some(addressed(error, &request));
                    }
                }
                Disruption::Replace { step: at, action } if is_due(at) => {
                    request["action"] = action
                }
                Disruption::Drop { step: at, played } if is_due(at) && !self.was_dropped => {
                    if played {
                        let unsent = ask(server, &request.to_string());
                        self.step = unsent["step"].as_u64().unwrap_or(step);
                    }
                    (self.was_dropped, self.moved) = (true, Stopwatch::start());
                    return None;
                }
                _ => {}
            }
        }
        Some(ask(server, &request.to_string()))
    }

    fn judge(&mut self, request: &Value, reply: &Value, is_ours: bool) {
        let kind = request["type"].as_str().unwrap_or_default();
        if let Some(code) = reply["code"].as_str() {
            let expected = match code {
                "bad_json" | "bad_request" | "limit_exceeded" => "a valid request",
                "bad_scenario" => "a case whose game can be started",
                "unknown_session" if kind == "close" => return,
                "unknown_session" if is_ours && self.is_cut_off() => "resume on a new connection",
                "unknown_session" => "a session that this connection holds",
                "unauthorized" => "the token that started gave",
                "stale_step" => "the step of the observation being answered",
                "game_over" if is_ours => "no act once the observation has an outcome",
                "no_more_games" if self.times_told_no_more_games > MOST_REFUSALS => {
                    "no start after no_more_games"
                }
                "illegal_action" if is_ours => {
                    self.refusals += 1;
                    if self.refusals < MOST_REFUSALS {
                        return;
                    }
                    let got = format_args!("{MOST_REFUSALS} refused actions in a row");
                    return self.fail("another action after a refusal", got);
                }
                _ => return,
            };
            let message = cut(reply["message"].as_str().unwrap_or_default());
            return self.fail(expected, format_args!("a request that earned {code}: {message}"));
        }
        if !is_ours && kind != "start" {
            return;
        }
        self.has_resumed |= kind == "resume" && self.was_dropped;
        if let Some(seen) = reply.get("observation").or(reply.get("delta")) {
            let (step, is_over) = (reply["step"].as_u64(), !seen["outcome"].is_null());
            if step > Some(self.step) || is_over != self.is_over {
                (self.moved, self.refusals) = (Stopwatch::start(), 0);
            }
            self.step = step.unwrap_or(self.step);
            self.turn = seen["turn"].as_u64().unwrap_or(self.turn);
            self.is_over |= is_over;
        }
    }
}

fn ask(server: &mut Connection, frame: &str) -> Value {
    let mut reply = Vec::new();
    server.handle_text(frame, &mut reply);
    serde_json::from_slice(&reply).unwrap_or_default()
}

fn addressed(mut reply: Value, request: &Value) -> Value {
    for field in ["id", "session"].into_iter().filter(|field| !request[field].is_null()) {
        reply[field] = request[field].clone();
    }
    reply
}

/// Serves one connection until either side ends it.
pub(super) fn serve(stream: &TcpStream, hub: &Arc<Hub>, hosted: &Mutex<HostedGame>) {
    let config = WebSocketConfig::default().read_buffer_size(READ_BUFFER_BYTES);
    if let Ok(mut socket) = tungstenite::accept_with_config(stream, Some(config)) {
        talk(&mut socket, hub.connect(""), hosted);
    }
    let _ = stream.shutdown(Shutdown::Both);
}

fn talk(
    socket: &mut WebSocket<&TcpStream>,
    mut server: Connection,
    hosted: &Mutex<HostedGame>,
) -> Option<()> {
    loop {
        let message = socket.read().ok()?;
        let mut hosted = lock(hosted);
        if message.is_binary() {
            hosted.fail("JSON in a text frame", "a binary frame");
        }
        if hosted.breach.is_some() {
            return None;
        }
        let Message::Text(frame) = message else { continue };
        hosted.last = [cut(&frame), String::new()];
        let reply = hosted.answer(&frame, &mut server)?;
        let (text, respells) =
            (reply.to_string(), hosted.disruptions.contains(&Disruption::Respell {}));
        hosted.last[1] = cut(&text);
        drop(hosted);
        if !respells {
            socket.send(text.into()).ok()?;
            continue;
        }
        let mut head = respelled(&reply).into_bytes();
        let tail = head.split_off(head.len() / 2);
        socket.write(Message::Frame(Frame::message(head, OpCode::Data(Data::Text), false))).ok()?;
        socket.write(Message::Ping("there?".into())).ok()?;
        socket
            .send(Message::Frame(Frame::message(tail, OpCode::Data(Data::Continue), true)))
            .ok()?;
    }
}
