//! A blocking WebSocket client.

use std::net::TcpStream;
use std::sync::{Arc, Mutex};

use quaff_protocol::{Act, Answer, Observation, Reply, Request, Seed, Start, Task, View};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Message, WebSocket};

use crate::{Decision, Error, Session};

/// tungstenite zeroes its read buffer before each read, so the default of 128 KiB is slow.
const READ_BUFFER_BYTES: usize = 4 << 10;

/// One connection to a server. Clones share it, and so do its sessions.
#[derive(Clone)]
pub struct Client(Arc<Mutex<WebSocket<MaybeTlsStream<TcpStream>>>>);

impl Client {
    /// `url` is such as `ws://127.0.0.1:7878/v1`.
    pub fn connect(url: &str) -> Result<Self, Error> {
        let failure = |cause: String| Error::Connect { url: url.to_owned(), cause };
        if !url.starts_with("ws://") {
            return Err(failure("the address must look like ws://HOST:PORT/v1".into()));
        }
        let config = WebSocketConfig::default().read_buffer_size(READ_BUFFER_BYTES);
        // This also sets TCP_NODELAY.
        match tungstenite::client::connect_with_config(url, Some(config), 0) {
            Ok((socket, _)) => Ok(Self(Arc::new(Mutex::new(socket)))),
            Err(tungstenite::Error::Url(tungstenite::error::UrlError::UnableToConnect(_))) => {
                Err(failure("no server answers there; is `quaff serve` running?".into()))
            }
            Err(cause) => Err(failure(cause.to_string())),
        }
    }

    /// Sends any request and waits for its reply. An error reply becomes [`Error::Refused`].
    pub fn request(&self, request: &Request) -> Result<Reply<'static>, Error> {
        let lost = |cause: &dyn ToString| Error::Disconnected(cause.to_string());
        let frame = serde_json::to_string(request).expect("every key in a request is a string");
        let mut socket = self.0.lock().map_err(|cause| lost(&cause))?;
        socket.send(frame.into()).map_err(|cause| lost(&cause))?;
        let frame = loop {
            match socket.read().map_err(|cause| lost(&cause))? {
                Message::Text(frame) => break frame,
                Message::Close(Some(farewell)) => return Err(lost(&farewell)),
                _ => {}
            }
        };
        match serde_json::from_str(&frame).map_err(|cause| Error::BadReply(cause.to_string()))? {
            Reply { answer: Answer::Error(error), .. } => Err(error.into()),
            reply => Ok(reply),
        }
    }

    /// Begins a game. Unless the request says otherwise, steps travel as deltas.
    pub fn start(&self, mut request: Start) -> Result<RemoteSession, Error> {
        request.view.get_or_insert(View::Delta);
        let Reply { answer: Answer::Started(started), session: Some(name), .. } =
            self.request(&Request::Start(request))?
        else {
            return Err(expected("started"));
        };
        Ok(RemoteSession {
            client: self.clone(),
            name: name.into_owned(),
            seed: started.seed,
            bot_seed: started.bot_seed,
            task: started.task,
            step: started.step,
            observation: started.observation.into_owned(),
        })
    }
}

fn expected(reply_type: &str) -> Error {
    Error::BadReply(format!("expected a reply of type {reply_type}"))
}

/// A game on a server.
pub struct RemoteSession {
    client: Client,
    name: String,
    seed: Option<Seed>,
    bot_seed: u32,
    task: Task,
    step: u32,
    observation: Observation,
}

impl RemoteSession {
    /// The `session` of its requests.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// `None` if the server keeps it secret.
    pub fn seed(&self) -> Option<u64> {
        self.seed.map(|seed| seed.0)
    }

    /// Frees the game on the server. So does closing the connection.
    pub fn close(self) -> Result<(), Error> {
        self.client.request(&Request::Close { id: None, session: self.name }).map(drop)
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

    fn act(&mut self, decision: &Decision) -> Result<(), Error> {
        let mut act = Act::new(&self.name, decision.action);
        (act.step, act.note) = (Some(self.step), decision.note.as_deref().map(String::from));
        let Answer::Stepped { step, observation, delta } =
            self.client.request(&Request::Act(act))?.answer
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

    fn recording_page(&mut self, from: u32) -> Result<(String, Option<u32>), Error> {
        let request = Request::Recording { id: None, session: self.name.clone(), from: Some(from) };
        match self.client.request(&request)?.answer {
            Answer::Recording { text, next } if next.is_none_or(|next| next > from) => {
                Ok((text, next))
            }
            _ => Err(expected("recording, with a later page as next")),
        }
    }
}
