//! Runs a case's steps against a server.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use quaff_protocol::Hello;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use tungstenite::Message;

use super::breach::{Breach, NotPassed, brief, cut};
use super::case::{Case, Step};
use super::pattern::mismatch;
use super::reply_types;
use super::socket::{NoReply, Socket, shown};
use super::value::{LONGEST_LIST, Scope, reference};
use crate::error::Error;
use crate::sync::lock;

const MAIN: &str = "main";
/// The connection of this name goes to the spectators' endpoint.
const WATCH: &str = "watch";
/// A server that has been silent so often has failed, and is no longer waited for in full.
const SILENCES: u32 = 3;
const SHORT_WAIT: Duration = Duration::from_millis(500);
/// The time that other replies took says nothing about one to a request of this size.
const LARGE_REQUEST_BYTES: usize = 64 << 10;
/// Each so many bytes of a request earn the server one more timeout.
const BYTES_PER_TIMEOUT: usize = 8 << 20;

/// The server under test.
pub(super) struct ServerUnderTest<'a> {
    url: &'a str,
    timeout: Duration,
    /// It is added to each `start` that names none.
    engine: Option<&'a str>,
    /// The definitions, and `hello`.
    scope: Scope,
    reply_times: Mutex<ReplyTimes>,
}

#[derive(Default)]
struct ReplyTimes {
    silences: u32,
    slowest: Duration,
}

impl<'a> ServerUnderTest<'a> {
    /// A server that does not answer `hello` has no features, and the case about that says so.
    pub(super) fn greet(
        url: &'a str,
        timeout: Duration,
        definitions: &Map<String, Value>,
    ) -> Result<Self, Error> {
        let mut socket = Socket::open(url, timeout).map_err(|cause| {
            Error::input(format_args!("cannot connect to {}: {cause}", shown(url)))
        })?;
        let hello = socket.send(r#"{"type":"hello"}"#.into(), timeout);
        let hello = hello.and_then(|()| socket.receive(timeout));
        socket.close(SHORT_WAIT);
        let silences = if matches!(hello, Err(NoReply::Silence(_))) { SILENCES } else { 0 };
        let hello = hello.ok().and_then(|text| serde_json::from_str(&text).ok());
        let mut scope = Scope(definitions.clone());
        scope.0.insert("hello".into(), hello.unwrap_or_default());
        Ok(Self {
            url,
            timeout,
            engine: None,
            scope,
            reply_times: Mutex::new(ReplyTimes { silences, ..ReplyTimes::default() }),
        })
    }

    /// From now on games are played on this engine, and the cases see a `hello` that describes it.
    pub(super) fn choose_engine(&mut self, name: &'a str) -> Result<(), Error> {
        let sent = self.scope.0.entry("hello").or_insert(Value::Null);
        let mut hello = Hello::deserialize(&*sent).unwrap_or_default();
        if !hello.describe_engine(name) {
            let url = shown(self.url);
            return Err(Error::input(format_args!("the hello of {url} lists no engine {name:?}")));
        }
        sent["features"] = json!(hello.features);
        sent["rulesets"] = json!(hello.rulesets);
        sent["scenarios"] = json!(hello.scenarios);
        self.engine = Some(name);
        Ok(())
    }

    fn name_engine(&self, request: &mut Value) {
        let (Some(engine), Value::Object(fields)) = (self.engine, request) else { return };
        if fields.get("type").is_some_and(|kind| kind == "start" || kind == "catalog") {
            fields.entry("engine").or_insert(engine.into());
        } else if let Some(Value::Array(requests)) = fields.get_mut("requests") {
            requests.iter_mut().for_each(|request| self.name_engine(request));
        }
    }

    fn time_allowed(&self) -> Duration {
        let reply_times = lock(&self.reply_times);
        let shortened = SHORT_WAIT.max(reply_times.slowest * 4).min(self.timeout);
        if reply_times.silences < SILENCES { self.timeout } else { shortened }
    }

    pub(super) fn run(&self, case: &Case) -> Result<(), NotPassed> {
        let declared = self.scope.find("hello.features").and_then(Value::as_array);
        let lacks = |feature: &&String| !declared.is_some_and(|all| all.contains(&json!(feature)));
        if let Some(feature) = case.features.iter().find(lacks) {
            let reason = format!("hello does not declare {feature}");
            return Err(NotPassed::Lacks { feature: feature.clone(), reason });
        }
        let mut conversation = Conversation {
            target: self,
            scope: self.scope.clone(),
            sockets: BTreeMap::new(),
            sessions: BTreeMap::new(),
            last: Default::default(),
            place: Vec::new(),
            request_bytes: 0,
        };
        let mut result =
            conversation.steps(&case.steps).and_then(|()| conversation.expect_nothing_more());
        if let Err(NotPassed::Failed(breach)) = &mut result {
            let place: Vec<_> = conversation.place.iter().map(usize::to_string).collect();
            breach.context.step = place.join(".");
            [breach.context.request, breach.context.reply] = std::mem::take(&mut conversation.last);
        }
        conversation.close_sessions();
        result
    }

    fn connect(&self, name: &str) -> Result<Socket, NotPassed> {
        if name != WATCH {
            let socket = Socket::open(self.url, self.time_allowed());
            lock(&self.reply_times).silences += u32::from(socket.is_err());
            return Ok(socket.map_err(|cause| Breach::new("a new connection", cause))?);
        }
        let path = shown(self.url);
        let url = format!("{}/watch{}", path.trim_end_matches('/'), &self.url[path.len()..]);
        // A proxy may lead to the players' endpoint alone, which is no fault of the server.
        let lacks = |cause: &str| NotPassed::Lacks {
            feature: "spectate".into(),
            reason: format!("{} {cause}", shown(&url)),
        };
        let mut socket =
            Socket::open(&url, self.time_allowed()).map_err(|_| lacks("is out of reach"))?;
        let answer = socket.send(r#"{"type":"hello"}"#.into(), self.time_allowed());
        match answer.and_then(|()| socket.receive(self.time_allowed())) {
            Ok(text) if text.contains("\"protocol_versions\"") => Err(lacks("is for players")),
            Ok(_) => Ok(socket),
            Err(cause) => {
                Err(Breach::new("an error for a spectator's unknown request", cause).into())
            }
        }
    }
}

/// One case in progress.
struct Conversation<'a> {
    target: &'a ServerUnderTest<'a>,
    scope: Scope,
    sockets: BTreeMap<String, Socket>,
    /// The open sessions, with the connection that each obeys.
    sessions: BTreeMap<String, String>,
    /// The latest request and reply, cut short.
    last: [String; 2],
    /// The numbers of the current step and of those around it.
    place: Vec<usize>,
    request_bytes: usize,
}

impl Conversation<'_> {
    fn steps(&mut self, steps: &[Step]) -> Result<(), NotPassed> {
        for (step, number) in steps.iter().zip(1..) {
            self.place.push(number);
            self.step(step)?;
            self.place.pop();
        }
        Ok(())
    }

    fn step(&mut self, step: &Step) -> Result<(), NotPassed> {
        let on = step.on.as_deref().unwrap_or(MAIN);
        if let Some(name) = &step.drop {
            self.sockets.remove(name);
            return Ok(());
        }
        if let Some(list) = &step.each {
            return self.each(list, step);
        }
        if let Some((subject, pattern)) = step.r#if.as_ref().zip(step.is.as_ref()) {
            let subject = match reference(subject) {
                Some(path) => self.scope.find(path).cloned(),
                None => Some(self.scope.evaluate(subject)?),
            };
            let holds = mismatch(pattern, subject.as_ref(), &self.scope)?.is_none();
            return if holds { self.steps(&step.steps) } else { Ok(()) };
        }
        if let Some(frame) = self.frame(step)? {
            self.send(on, frame)?;
        }
        let outcome = match &step.value {
            _ if step.post.is_some() => return Ok(()),
            _ if step.closes => return Ok(self.expect_closure(on)?),
            Some(value) => self.scope.evaluate(value)?,
            None => self.receive(on)?,
        };
        if let Some(pattern) = step.expect.as_ref().or(step.receive.as_ref())
            && let Some(breach) = mismatch(pattern, Some(&outcome), &self.scope)?
        {
            let path = step.value.as_ref().and_then(reference);
            return Err(path.into_iter().fold(breach, Breach::inside).into());
        }
        self.name(step, outcome);
        Ok(())
    }

    fn name(&mut self, step: &Step, value: Value) {
        if let Some(name) = &step.r#as {
            self.scope.0.insert(name.clone(), value);
        }
    }

    fn each(&mut self, list: &Value, step: &Step) -> Result<(), NotPassed> {
        let list = self.scope.evaluate(list)?;
        let items = match (list.as_u64(), list) {
            (Some(count @ ..=LONGEST_LIST), _) => (0..count).map(Value::from).collect(),
            (_, Value::Array(items)) => items,
            (_, other) => return Err(Breach::new("a list or a count", brief(&other)).into()),
        };
        items.into_iter().try_for_each(|item| {
            self.name(step, item);
            self.steps(&step.steps)
        })
    }

    fn frame(&self, step: &Step) -> Result<Option<Message>, Breach> {
        let text = |written| match self.scope.evaluate(written)? {
            Value::String(text) => Ok(text),
            other => Err(Breach::new("a string to send", brief(&other))),
        };
        Ok(match (step.send.as_ref().or(step.post.as_ref()), &step.send_text, &step.send_binary) {
            (Some(json), ..) => {
                let mut request = self.scope.evaluate(json)?;
                self.target.name_engine(&mut request);
                Some(Message::text(request.to_string()))
            }
            (_, Some(written), _) => Some(Message::text(text(written)?)),
            (.., Some(written)) => Some(Message::binary(text(written)?)),
            _ => None,
        })
    }

    fn time_allowed(&self) -> Duration {
        if self.request_bytes < LARGE_REQUEST_BYTES {
            return self.target.time_allowed();
        }
        self.target.timeout.saturating_mul(1 + (self.request_bytes / BYTES_PER_TIMEOUT) as u32)
    }

    fn socket(&mut self, on: &str) -> Result<&mut Socket, NotPassed> {
        let socket = match self.sockets.remove(on) {
            Some(socket) => socket,
            None => self.target.connect(on)?,
        };
        Ok(self.sockets.entry(on.into()).or_insert(socket))
    }

    fn send(&mut self, on: &str, frame: Message) -> Result<(), NotPassed> {
        self.last = [cut(frame.to_text().unwrap_or_default()), String::new()];
        self.request_bytes = frame.len();
        let time_allowed = self.time_allowed();
        match self.socket(on)?.send(frame, time_allowed) {
            // If it closed, the next read tells how.
            Ok(()) | Err(NoReply::Closed(_)) => Ok(()),
            Err(cause) => Err(self.lose(on, "the request to be read", cause).into()),
        }
    }

    fn lose(&mut self, on: &str, expected: &str, cause: NoReply) -> Breach {
        lock(&self.target.reply_times).silences += u32::from(matches!(cause, NoReply::Silence(_)));
        self.sockets.remove(on);
        Breach::new(expected, cause)
    }

    fn receive(&mut self, on: &str) -> Result<Value, NotPassed> {
        let (time_allowed, began) = (self.time_allowed(), Instant::now());
        let text = self.socket(on)?.receive(time_allowed);
        let text = text.map_err(|cause| self.lose(on, "a reply in a text frame", cause))?;
        if self.request_bytes < LARGE_REQUEST_BYTES {
            let mut reply_times = lock(&self.target.reply_times);
            reply_times.slowest = reply_times.slowest.max(began.elapsed());
        }
        self.last[1] = cut(&text);
        let reply = serde_json::from_str(&text).map_err(|cause| Breach::new("JSON", cause))?;
        if on == WATCH {
            reply_types::spectator_frame(&reply)?;
        } else {
            self.note_sessions(on, &reply);
            reply_types::reply(&reply)?;
        }
        Ok(reply)
    }

    fn note_sessions(&mut self, on: &str, reply: &Value) {
        reply["replies"].as_array().into_iter().flatten().for_each(|it| self.note_sessions(on, it));
        match (reply["type"].as_str(), reply["session"].as_str()) {
            (Some("started" | "observed"), Some(name)) => {
                self.sessions.insert(name.into(), on.into());
            }
            (Some("closed"), Some(name)) => _ = self.sessions.remove(name),
            _ => {}
        }
    }

    fn expect_closure(&mut self, on: &str) -> Result<(), Breach> {
        let (expected, time_allowed) = ("a closed connection", self.time_allowed());
        match self.sockets.remove(on).map(|mut socket| socket.receive(time_allowed)) {
            Some(Ok(text)) => Err(Breach::new(expected, cut(&text))),
            Some(Err(NoReply::Closed(_))) | None => Ok(()),
            Some(Err(cause)) => Err(self.lose(on, expected, cause)),
        }
    }

    /// A frame too many would come before the answer to one more request.
    fn expect_nothing_more(&mut self) -> Result<(), NotPassed> {
        let names: Vec<_> = self.sockets.keys().filter(|name| *name != WATCH).cloned().collect();
        for on in names {
            let request = self.last[0].clone();
            self.send(&on, r#"{"type":"hello"}"#.into())?;
            let reply = self.receive(&on)?;
            if reply["type"] != "hello" {
                self.last[0] = request;
                return Err(
                    Breach::new("no frame but one reply to each request", brief(&reply)).into()
                );
            }
        }
        Ok(())
    }

    /// Frees the sessions, as far as the server still listens.
    fn close_sessions(self) {
        for (name, mut socket) in self.sockets {
            let mut sessions = self.sessions.iter().filter(|(_, on)| **on == name);
            let _ = sessions.try_for_each(|(session, _)| {
                let close = json!({ "type": "close", "session": session });
                socket.send(close.to_string().into(), SHORT_WAIT)?;
                socket.receive(SHORT_WAIT).map(drop)
            });
            socket.close(SHORT_WAIT);
        }
    }
}
