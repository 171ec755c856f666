//! Runs a case's steps against a server.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use serde_json::{Map, Value, json};
use tungstenite::Message;

use super::case::{Case, Step};
use super::link::{Link, Loss, shown};
use super::pattern::misfit;
use super::report::{Breach, Stop, brief, cut};
use super::shape;
use super::value::{LONGEST_LIST, Scope, reference};
use crate::{Error, lock};

const MAIN: &str = "main";
/// The connection of this name goes to the spectators' endpoint.
const WATCH: &str = "watch";
/// A server that has been silent so often has failed, and is no longer waited for in full.
const SILENCES: u32 = 3;
const SHORT_WAIT: Duration = Duration::from_millis(500);
/// The pace of other replies says nothing about one to a request of this size.
const LARGE_REQUEST_BYTES: usize = 64 << 10;
/// Each so many bytes of a request earn the server one more timeout.
const BYTES_PER_TIMEOUT: usize = 8 << 20;

/// The server under test.
pub(super) struct Target<'a> {
    url: &'a str,
    timeout: Duration,
    /// The definitions, and `hello`.
    scope: Scope,
    pace: Mutex<Pace>,
}

#[derive(Default)]
struct Pace {
    silences: u32,
    slowest: Duration,
}

impl<'a> Target<'a> {
    /// A server that does not answer `hello` has no features, and the case about that says so.
    pub(super) fn greet(
        url: &'a str,
        timeout: Duration,
        definitions: &Map<String, Value>,
    ) -> Result<Self, Error> {
        let mut link = Link::open(url, timeout).map_err(|cause| {
            Error::input(format_args!("cannot connect to {}: {cause}", shown(url)))
        })?;
        let hello = link.send(r#"{"type":"hello"}"#.into(), timeout);
        let hello = hello.and_then(|()| link.receive(timeout));
        link.close(SHORT_WAIT);
        let silences = if matches!(hello, Err(Loss::Silence(_))) { SILENCES } else { 0 };
        let hello = hello.ok().and_then(|text| serde_json::from_str(&text).ok());
        let mut scope = Scope(definitions.clone());
        scope.0.insert("hello".into(), hello.unwrap_or_default());
        Ok(Self { url, timeout, scope, pace: Mutex::new(Pace { silences, ..Pace::default() }) })
    }

    fn patience(&self) -> Duration {
        let pace = lock(&self.pace);
        let shortened = SHORT_WAIT.max(pace.slowest * 4).min(self.timeout);
        if pace.silences < SILENCES { self.timeout } else { shortened }
    }

    pub(super) fn run(&self, case: &Case) -> Result<(), Stop> {
        let declared = self.scope.find("hello.features").and_then(Value::as_array);
        let lacks = |feature: &&String| !declared.is_some_and(|all| all.contains(&json!(feature)));
        if let Some(feature) = case.features.iter().find(lacks) {
            let reason = format!("hello does not declare {feature}");
            return Err(Stop::Lacks { feature: feature.clone(), reason });
        }
        let mut run = Run {
            target: self,
            scope: self.scope.clone(),
            links: BTreeMap::new(),
            sessions: BTreeMap::new(),
            last: Default::default(),
            place: Vec::new(),
            request_bytes: 0,
        };
        let mut result = run.steps(&case.steps).and_then(|()| run.expect_nothing_more());
        if let Err(Stop::Failed(breach)) = &mut result {
            let place: Vec<_> = run.place.iter().map(usize::to_string).collect();
            breach.context.step = place.join(".");
            [breach.context.request, breach.context.reply] = std::mem::take(&mut run.last);
        }
        run.tidy_up();
        result
    }

    fn connect(&self, name: &str) -> Result<Link, Stop> {
        if name != WATCH {
            let link = Link::open(self.url, self.patience());
            lock(&self.pace).silences += u32::from(link.is_err());
            return Ok(link.map_err(|cause| Breach::new("a new connection", cause))?);
        }
        let path = shown(self.url);
        let url = format!("{}/watch{}", path.trim_end_matches('/'), &self.url[path.len()..]);
        // A proxy may lead to the players' endpoint alone, which is no fault of the server.
        let lacks = |cause: &str| Stop::Lacks {
            feature: "spectate".into(),
            reason: format!("{} {cause}", shown(&url)),
        };
        let mut link = Link::open(&url, self.patience()).map_err(|_| lacks("is out of reach"))?;
        let answer = link.send(r#"{"type":"hello"}"#.into(), self.patience());
        match answer.and_then(|()| link.receive(self.patience())) {
            Ok(text) if text.contains("\"protocol_versions\"") => Err(lacks("is for players")),
            Ok(_) => Ok(link),
            Err(loss) => {
                Err(Breach::new("an error for a spectator's unknown request", loss).into())
            }
        }
    }
}

/// One case in progress.
struct Run<'a> {
    target: &'a Target<'a>,
    scope: Scope,
    links: BTreeMap<String, Link>,
    /// The open sessions, with the connection that each obeys.
    sessions: BTreeMap<String, String>,
    /// The latest request and reply, cut short.
    last: [String; 2],
    /// The numbers of the current step and of those around it.
    place: Vec<usize>,
    request_bytes: usize,
}

impl Run<'_> {
    fn steps(&mut self, steps: &[Step]) -> Result<(), Stop> {
        for (step, number) in steps.iter().zip(1..) {
            self.place.push(number);
            self.step(step)?;
            self.place.pop();
        }
        Ok(())
    }

    fn step(&mut self, step: &Step) -> Result<(), Stop> {
        let on = step.on.as_deref().unwrap_or(MAIN);
        if let Some(name) = &step.drop {
            self.links.remove(name);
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
            let holds = misfit(pattern, subject.as_ref(), &self.scope)?.is_none();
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
            && let Some(breach) = misfit(pattern, Some(&outcome), &self.scope)?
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

    fn each(&mut self, list: &Value, step: &Step) -> Result<(), Stop> {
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
            (Some(json), ..) => Some(Message::text(self.scope.evaluate(json)?.to_string())),
            (_, Some(written), _) => Some(Message::text(text(written)?)),
            (.., Some(written)) => Some(Message::binary(text(written)?)),
            _ => None,
        })
    }

    fn patience(&self) -> Duration {
        if self.request_bytes < LARGE_REQUEST_BYTES {
            return self.target.patience();
        }
        self.target.timeout.saturating_mul(1 + (self.request_bytes / BYTES_PER_TIMEOUT) as u32)
    }

    fn link(&mut self, on: &str) -> Result<&mut Link, Stop> {
        let link = match self.links.remove(on) {
            Some(link) => link,
            None => self.target.connect(on)?,
        };
        Ok(self.links.entry(on.into()).or_insert(link))
    }

    fn send(&mut self, on: &str, frame: Message) -> Result<(), Stop> {
        self.last = [cut(frame.to_text().unwrap_or_default()), String::new()];
        self.request_bytes = frame.len();
        let patience = self.patience();
        match self.link(on)?.send(frame, patience) {
            // If it closed, the next read tells how.
            Ok(()) | Err(Loss::Closed(_)) => Ok(()),
            Err(loss) => Err(self.lose(on, "the request to be read", loss).into()),
        }
    }

    fn lose(&mut self, on: &str, expected: &str, loss: Loss) -> Breach {
        lock(&self.target.pace).silences += u32::from(matches!(loss, Loss::Silence(_)));
        self.links.remove(on);
        Breach::new(expected, loss)
    }

    fn receive(&mut self, on: &str) -> Result<Value, Stop> {
        let (patience, began) = (self.patience(), Instant::now());
        let text = self.link(on)?.receive(patience);
        let text = text.map_err(|loss| self.lose(on, "a reply in a text frame", loss))?;
        if self.request_bytes < LARGE_REQUEST_BYTES {
            let mut pace = lock(&self.target.pace);
            pace.slowest = pace.slowest.max(began.elapsed());
        }
        self.last[1] = cut(&text);
        let reply = serde_json::from_str(&text).map_err(|cause| Breach::new("JSON", cause))?;
        if on == WATCH {
            shape::spectator_frame(&reply)?;
        } else {
            self.note_sessions(on, &reply);
            shape::reply(&reply)?;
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
        let (expected, patience) = ("a closed connection", self.patience());
        match self.links.remove(on).map(|mut link| link.receive(patience)) {
            Some(Ok(text)) => Err(Breach::new(expected, cut(&text))),
            Some(Err(Loss::Closed(_))) | None => Ok(()),
            Some(Err(loss)) => Err(self.lose(on, expected, loss)),
        }
    }

    /// A frame too many would come before the answer to one more request.
    fn expect_nothing_more(&mut self) -> Result<(), Stop> {
        let names: Vec<_> = self.links.keys().filter(|name| *name != WATCH).cloned().collect();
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
    fn tidy_up(self) {
        for (name, mut link) in self.links {
            let mut sessions = self.sessions.iter().filter(|(_, on)| **on == name);
            let _ = sessions.try_for_each(|(session, _)| {
                let close = json!({ "type": "close", "session": session });
                link.send(close.to_string().into(), SHORT_WAIT)?;
                link.receive(SHORT_WAIT).map(drop)
            });
            link.close(SHORT_WAIT);
        }
    }
}
