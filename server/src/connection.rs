//! The protocol as a state machine: a request frame in, a reply frame out.

use std::borrow::Cow;
use std::collections::HashMap;

use quaff_catalog::Named;
use quaff_engine::REVISION;
use quaff_protocol::scenario::BUILT_IN;
use quaff_protocol::{
    Answer, Catalog, ErrorCode, ErrorReply, Hello, Limits, PROTOCOL_VERSION, Rejected, Reply,
    Request, Rules, Seed, Start, Started,
};
use serde_json::Value;

use crate::Session;

const FEATURES: [&str; 6] = ["batch", "catalog", "delta", "legal_actions", "recording", "resend"];

/// Four unguessable words, or why there are none.
type Entropy = Box<dyn FnMut() -> Result<[u64; 4], String> + Send>;

/// One client's sessions. It does no I/O: the caller carries the frames and supplies the entropy.
pub struct Connection {
    sessions: HashMap<String, Box<Session>>,
    limits: Limits,
    entropy: Entropy,
}

impl Connection {
    /// `entropy` is asked at each `start`, for the session's id and token and a spare seed.
    pub fn new(
        limits: Limits,
        entropy: impl FnMut() -> Result<[u64; 4], String> + Send + 'static,
    ) -> Self {
        Self { sessions: HashMap::new(), limits, entropy: Box::new(entropy) }
    }

    /// Appends the one reply to a text frame to `out`, as UTF-8.
    pub fn handle_text(&mut self, frame: &str, out: &mut Vec<u8>) {
        match Request::parse(frame) {
            Ok(Request::Batch { id, requests }) => {
                self.batch(id, requests.into_iter().map(Ok), out)
            }
            Ok(request) => self.serve(request, out),
            Err(rejected) => match rejected.batch {
                Some(parts) => self.batch(rejected.id, parts.into_iter().map(Request::parse), out),
                None => reject(*rejected, out),
            },
        }
    }

    /// Appends the reply to a binary frame to `out`.
    pub fn handle_binary(&mut self, out: &mut Vec<u8>) {
        let message = "this is a binary frame; send each request as JSON in a text frame";
        write(Err(ErrorReply::new(ErrorCode::BadRequest, message)), None, None, out);
    }

    /// Each reply borrows from its session, so they are written one by one.
    fn batch<'a>(
        &mut self,
        id: Option<Value>,
        requests: impl ExactSizeIterator<Item = Result<Request, Box<Rejected<'a>>>>,
        out: &mut Vec<u8>,
    ) {
        let (length, limit) = (requests.len(), self.limits.batch_length);
        if length > limit as usize {
            let message = format!("requests: a batch holds at most {limit}, not {length}");
            return write(Err(ErrorReply::new(ErrorCode::LimitExceeded, message)), id, None, out);
        }
        out.extend_from_slice(br#"{"type":"batch","replies":["#);
        for (index, request) in requests.enumerate() {
            if index > 0 {
                out.push(b',');
            }
            match request {
                Ok(request) => self.serve(request, out),
                Err(rejected) => reject(*rejected, out),
            }
        }
        out.push(b']');
        if let Some(id) = id {
            out.extend_from_slice(format!(r#","id":{id}"#).as_bytes());
        }
        out.push(b'}');
    }

    fn serve(&mut self, request: Request, out: &mut Vec<u8>) {
        let refuse = |message| Err(ErrorReply::new(ErrorCode::BadRequest, message));
        match request {
            Request::Act(mut act) => {
                let id = act.id.take();
                let answer = self.session(&act.session).and_then(|session| session.answer(&act));
                write(answer, id, Some(&act.session), out);
            }
            Request::Start(mut start) => {
                let id = start.id.take();
                match self.start(&start) {
                    Ok((name, started)) => {
                        write(Ok(Answer::Started(started)), id, Some(&name), out)
                    }
                    Err(error) => write(Err(error), id, None, out),
                }
            }
            Request::Observe { id, session } => {
                let answer = self.session(&session).map(|session| {
                    let game = session.game();
                    let observation = Cow::Borrowed(game.observation());
                    Answer::Observed { task: game.task(), step: game.steps(), observation }
                });
                write(answer, id, Some(&session), out);
            }
            Request::Recording { id, session, from } => {
                let page = self.session(&session).and_then(|s| s.recording_page(from.unwrap_or(0)));
                write(
                    page.map(|(text, next)| Answer::Recording { text, next }),
                    id,
                    Some(&session),
                    out,
                );
            }
            Request::Close { id, session } => {
                let closed = self.sessions.remove(&session).ok_or_else(unknown_session);
                write(closed.map(|_| Answer::Closed), id, Some(&session), out);
            }
            Request::Hello { id } => write(Ok(Answer::Hello(self.hello())), id, None, out),
            Request::Catalog { id } => {
                write(Ok(Answer::Catalog(Catalog::current())), id, None, out)
            }
            Request::Batch { id, .. } => {
                write(refuse("type: a batch cannot hold a batch"), id, None, out)
            }
            _ => write(refuse("type: this server does not have that request"), None, None, out),
        }
    }

    fn session(&mut self, name: &str) -> Result<&mut Session, ErrorReply> {
        self.sessions.get_mut(name).map(Box::as_mut).ok_or_else(unknown_session)
    }

    fn start(&mut self, request: &Start) -> Result<(String, Started<'_>), ErrorReply> {
        let limit = self.limits.sessions_per_connection;
        if self.sessions.len() >= limit as usize {
            let message = format!("this connection already has {limit} sessions; close one first");
            return Err(ErrorReply::new(ErrorCode::LimitExceeded, message));
        }
        let [name, spare_seed, token @ ..] = (self.entropy)().map_err(|cause| {
            ErrorReply::new(ErrorCode::Internal, format!("the server has no randomness: {cause}"))
        })?;
        let session = Box::new(Session::start(request, spare_seed)?);
        let name = format!("{name:016x}");
        tracing::debug!(session = name, "started");
        let game = self.sessions.entry(name.clone()).insert_entry(session).into_mut().game();
        let started = Started {
            token: format!("{:016x}{:016x}", token[0], token[1]),
            seed: Some(Seed(game.seed())),
            rules: game.scenario().rules,
            revision: REVISION,
            bot_seed: game.bot_seed(),
            task: game.task(),
            step: game.steps(),
            observation: Cow::Borrowed(game.observation()),
        };
        Ok((name, started))
    }

    fn hello(&self) -> Hello {
        let mut hello = Hello::default();
        hello.server = concat!("quaff ", env!("CARGO_PKG_VERSION")).into();
        hello.protocol_versions = vec![PROTOCOL_VERSION];
        hello.revision = REVISION;
        hello.features = FEATURES.map(String::from).into();
        hello.rulesets = Rules::ALL.iter().map(ToString::to_string).collect();
        hello.scenarios = BUILT_IN.iter().map(|(name, _)| name.to_string()).collect();
        hello.limits = self.limits;
        hello
    }
}

fn unknown_session() -> ErrorReply {
    let message = "session: this connection has no such session; it was closed or never started";
    ErrorReply::new(ErrorCode::UnknownSession, message)
}

fn reject(rejected: Rejected<'_>, out: &mut Vec<u8>) {
    write(Err(rejected.error), rejected.id, rejected.session.as_deref(), out);
}

fn write(
    answer: Result<Answer<'_>, ErrorReply>,
    id: Option<Value>,
    session: Option<&str>,
    out: &mut Vec<u8>,
) {
    let answer = answer.unwrap_or_else(Answer::Error);
    let reply = Reply { answer, id, session: session.map(Cow::Borrowed) };
    serde_json::to_writer(out, &reply).expect("every key in a reply is a string");
}
