//! A blocking WebSocket client.

use std::net::TcpStream;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::{Duration, Instant};

use quaff_protocol::{Act, Answer, History, Observation, Reply, Request, Seed, Start, Task, View};
use tungstenite::error::UrlError;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Message, WebSocket};

use crate::{Decision, Error, Session};

/// tungstenite zeroes its read buffer before each read, so the default of 128 KiB is slow.
const READ_BUFFER_BYTES: usize = 4 << 10;
const LARGEST_REPLY_BYTES: usize = 256 << 20;
const DEFAULT_PATIENCE: Duration = Duration::from_secs(5);
const RECONNECT_PAUSE: Duration = Duration::from_millis(50);

type Socket = WebSocket<MaybeTlsStream<TcpStream>>;

/// One connection to a server. Clones share it, and so do its sessions.
#[derive(Clone)]
pub struct Client(Arc<Mutex<Link>>);

struct Link {
    url: String,
    /// `None` once it is lost.
    socket: Option<Socket>,
    /// Counts the sockets so far. A session that knew an earlier one has to resume.
    generation: u64,
    patience: Duration,
}

fn dial(url: &str) -> Result<Socket, Error> {
    // The query may hold an access token.
    let shown = url.split('?').next().unwrap_or(url);
    let failure = |cause: String| Error::Connect { url: shown.to_owned(), cause };
    if !url.starts_with("ws://") && !url.starts_with("wss://") {
        return Err(failure(
            "the address must look like ws://HOST:PORT/v1 or wss://HOST/v1".into(),
        ));
    }
    #[cfg(feature = "tls")]
    if url.starts_with("wss://") {
        // rustls panics if it is left to choose among several. A program's own choice stands.
        #[allow(deprecated, reason = "ring has no post-quantum exchange, but builds far faster")]
        let _ = rustls::crypto::ring::default_provider().install_default();
    }
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER_BYTES)
        .max_frame_size(Some(LARGEST_REPLY_BYTES))
        .max_message_size(Some(LARGEST_REPLY_BYTES));
    // This also sets TCP_NODELAY.
    match tungstenite::client::connect_with_config(url, Some(config), 0) {
        Ok((socket, _)) => Ok(socket),
        Err(tungstenite::Error::Url(UrlError::UnableToConnect(_))) => {
            Err(failure("no server answers there; is `quaff serve` running?".into()))
        }
        Err(tungstenite::Error::Http(response)) => {
            let body = response.body().as_deref().unwrap_or_default();
            Err(failure(match serde_json::from_slice(body) {
                Ok(Answer::Error(error)) => error.to_string(),
                _ => format!("the server answers with HTTP status {}", response.status()),
            }))
        }
        Err(cause) => Err(failure(cause.to_string())),
    }
}

fn exchange(socket: &mut Socket, frame: String) -> Result<tungstenite::Utf8Bytes, String> {
    socket.send(frame.into()).map_err(|cause| cause.to_string())?;
    loop {
        match socket.read().map_err(|cause| cause.to_string())? {
            Message::Text(frame) => return Ok(frame),
            Message::Close(Some(farewell)) => return Err(farewell.to_string()),
            _ => {}
        }
    }
}

impl Link {
    fn reconnect_if_lost(&mut self) -> Result<&mut Socket, Error> {
        let socket = match self.socket.take() {
            Some(socket) => socket,
            None => dial(&self.url).inspect(|_| self.generation += 1)?,
        };
        Ok(self.socket.insert(socket))
    }

    fn request(&mut self, request: &Request) -> Result<Reply<'static>, Error> {
        let frame = serde_json::to_string(request).expect("every key in a request is a string");
        let frame = exchange(self.reconnect_if_lost()?, frame).map_err(|cause| {
            self.socket = None;
            Error::Disconnected(cause)
        })?;
        match serde_json::from_str(&frame).map_err(|cause| Error::BadReply(cause.to_string()))? {
            Reply { answer: Answer::Error(error), .. } => Err(error.into()),
            reply => Ok(reply),
        }
    }
}

impl Client {
    /// `url` is such as `ws://127.0.0.1:7878/v1` or `wss://example.org/v1?access_token=…`.
    pub fn connect(url: &str) -> Result<Self, Error> {
        let socket = Some(dial(url)?);
        let link = Link { url: url.to_owned(), socket, generation: 0, patience: DEFAULT_PATIENCE };
        Ok(Self(Arc::new(Mutex::new(link))))
    }

    /// How long a session whose connection drops keeps trying to resume. Default: 5 seconds.
    #[must_use]
    pub fn with_patience(self, patience: Duration) -> Self {
        self.link().patience = patience;
        self
    }

    fn link(&self) -> MutexGuard<'_, Link> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Sends any request once, and waits for its reply. An error reply becomes [`Error::Refused`].
    pub fn request(&self, request: &Request) -> Result<Reply<'static>, Error> {
        self.link().request(request)
    }

    /// Begins a game. Unless the request says otherwise, steps travel as deltas.
    pub fn start(&self, mut request: Start) -> Result<RemoteSession, Error> {
        request.view.get_or_insert(View::Delta);
        let mut link = self.link();
        let reply = link.request(&Request::Start(request))?;
        self.adopt(reply, link.generation)
    }

    /// Takes over a game that another connection began.
    pub fn resume(&self, name: &str, token: &str) -> Result<RemoteSession, Error> {
        let (name, token, mut link) = (name.to_owned(), token.to_owned(), self.link());
        let request = Request::Resume { id: None, session: name.clone(), token: token.clone() };
        let Answer::Observed { task, step, seed, bot_seed, observation, .. } =
            link.request(&request)?.answer
        else {
            return Err(expected("observed"));
        };
        Ok(RemoteSession {
            client: self.clone(),
            generation: Mutex::new(link.generation),
            close_on_drop: true,
            observation: observation.into_owned(),
            history: None,
            name,
            token,
            seed,
            bot_seed,
            task,
            step,
        })
    }

    fn adopt(&self, reply: Reply<'_>, generation: u64) -> Result<RemoteSession, Error> {
        let Reply { answer: Answer::Started(started), session: Some(name), .. } = reply else {
            return Err(expected("started"));
        };
        Ok(RemoteSession {
            client: self.clone(),
            generation: Mutex::new(generation),
            close_on_drop: true,
            name: name.into_owned(),
            token: started.token,
            seed: started.seed,
            bot_seed: started.bot_seed,
            task: started.task,
            step: started.step,
            observation: started.observation.into_owned(),
            history: started.history.map(|history| history.into_owned()),
        })
    }
}

fn expected(reply_type: &str) -> Error {
    Error::BadReply(format!("expected a reply of type {reply_type}"))
}

/// A game on a server. If the connection drops, it resumes without acting twice. Dropping it
/// closes the game.
pub struct RemoteSession {
    client: Client,
    /// Of the socket that the session obeys.
    generation: Mutex<u64>,
    close_on_drop: bool,
    name: String,
    token: String,
    seed: Option<Seed>,
    bot_seed: u32,
    task: Task,
    step: u32,
    observation: Observation,
    history: Option<History>,
}

impl RemoteSession {
    /// The `session` of its requests.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// `None` if the game was begun sealed.
    pub fn seed(&self) -> Option<u64> {
        self.seed.map(|seed| seed.0)
    }

    /// Frees the game on the server.
    pub fn close(mut self) -> Result<(), Error> {
        self.close_on_drop = false;
        self.ask_once(&mut self.client.link(), &self.close_request()).map(drop)
    }

    /// Leaves the game on the server, and gives the name and token for [`Client::resume`].
    pub fn detach(mut self) -> (String, String) {
        self.close_on_drop = false;
        (self.name.clone(), self.token.clone())
    }

    fn close_request(&self) -> Request {
        Request::Close { id: None, session: self.name.clone() }
    }

    fn ask_once(&self, link: &mut Link, request: &Request) -> Result<Reply<'static>, Error> {
        link.reconnect_if_lost()?;
        let mut generation = self.generation.lock().unwrap_or_else(PoisonError::into_inner);
        if *generation != link.generation {
            let (session, token) = (self.name.clone(), self.token.clone());
            link.request(&Request::Resume { id: None, session, token })?;
            *generation = link.generation;
        }
        link.request(request)
    }

    /// The reply, and the generation of the socket that it came on.
    fn ask(&self, request: &Request) -> Result<(Reply<'static>, u64), Error> {
        let mut link = self.client.link();
        let first_loss = match self.ask_once(&mut link, request) {
            Err(loss @ (Error::Disconnected(_) | Error::Connect { .. })) => loss,
            result => return Ok((result?, link.generation)),
        };
        let lost_at = Instant::now();
        while lost_at.elapsed() < link.patience {
            match self.ask_once(&mut link, request) {
                Err(Error::Disconnected(_) | Error::Connect { .. }) => sleep(RECONNECT_PAUSE),
                result => return Ok((result?, link.generation)),
            }
        }
        Err(first_loss)
    }
}

impl Drop for RemoteSession {
    fn drop(&mut self) {
        let mut link = self.client.link();
        // If this fails, the session is left to expire.
        if self.close_on_drop && link.socket.is_some() {
            let _ = self.ask_once(&mut link, &self.close_request());
        }
    }
}

impl Session for RemoteSession {
    fn observation(&self) -> &Observation {
        &self.observation
    }

    fn task(&self) -> &Task {
        &self.task
    }

    fn bot_seed(&self) -> u32 {
        self.bot_seed
    }

    fn step(&self) -> u32 {
        self.step
    }

    fn history(&self) -> Option<&History> {
        self.history.as_ref()
    }

    fn act(&mut self, decision: &Decision) -> Result<(), Error> {
        let mut act = Act::new(&self.name, decision.action);
        (act.step, act.note) = (Some(self.step), decision.note.as_deref().map(String::from));
        act.counters.clone_from(&decision.counters);
        let Answer::Stepped { step, observation, delta, .. } =
            self.ask(&Request::Act(act))?.0.answer
        else {
            return Err(expected("stepped"));
        };
        match (observation, delta) {
            (Some(observation), _) => self.observation = observation.into_owned(),
            (None, Some(delta)) => self.observation.apply(delta),
            (None, None) => return Err(expected("stepped, with an observation or a delta")),
        }
        self.step = step;
        Ok(())
    }

    fn fork(&self, resample: Option<u64>) -> Result<Box<dyn Session>, Error> {
        let (session, resample) = (self.name.clone(), resample.map(Seed));
        let (reply, generation) = self.ask(&Request::Fork { id: None, session, resample })?;
        Ok(Box::new(self.client.adopt(reply, generation)?))
    }

    fn snapshot(&self) -> Result<String, Error> {
        match self.ask(&Request::Snapshot { id: None, session: self.name.clone() })?.0.answer {
            Answer::Snapshot { snapshot } => Ok(snapshot),
            _ => Err(expected("snapshot")),
        }
    }

    fn recording_page(&mut self, from: u32) -> Result<(String, Option<u32>), Error> {
        let request = Request::Recording { id: None, session: self.name.clone(), from: Some(from) };
        match self.ask(&request)?.0.answer {
            Answer::Recording { text, next } if next.is_none_or(|next| next > from) => {
                Ok((text, next))
            }
            _ => Err(expected("recording, with a later page as next")),
        }
    }
}
