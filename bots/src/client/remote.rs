//! The client, and the games that it holds on a server.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use quaff_protocol::{
    Act, Answer, ErrorCode, Fork, History, Observation, Reply, Request, Seed, Start, Task, View,
};

use super::address::Address;
use super::connection::Connection;
use crate::{Decision, Error, Session};

/// One connection to a server. Clones share it, and so do its sessions.
#[derive(Clone)]
pub struct Client(Arc<Mutex<Connection>>);

impl Client {
    /// Connects to an address such as `ws://127.0.0.1:7878/v1` or `wss://example.org/v1`.
    ///
    /// An `access_token` in the query is taken out of it, and sent in the `Authorization` header.
    pub fn connect(url: &str) -> Result<Self, Error> {
        Self::open(Address::new(url, None))
    }

    /// Connects to a server that asks for an access token, and sends that as `Authorization`.
    pub fn connect_with_token(url: &str, access_token: &str) -> Result<Self, Error> {
        Self::open(Address::new(url, Some(access_token)))
    }

    fn open(address: Address) -> Result<Self, Error> {
        Ok(Self(Arc::new(Mutex::new(Connection::open(address)?))))
    }

    /// Sets how long the client bears with trouble. The default is the seconds in the environment
    /// variable `QUAFF_PATIENCE`, or else 5.
    ///
    /// A server that is silent for this long while a reply is due counts as lost. After a loss or a
    /// `storage_failed`, the client tries again for this long. With zero it does not try again,
    /// and allows 5 seconds of silence.
    #[must_use]
    pub fn with_patience(self, patience: Duration) -> Self {
        self.connection().set_patience(patience);
        self
    }

    fn connection(&self) -> MutexGuard<'_, Connection> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Sends any request once, and waits for its reply. An error reply becomes [`Error::Refused`].
    pub fn request(&self, request: &Request) -> Result<Reply<'static>, Error> {
        self.connection().request(request)
    }

    /// Begins a game. Unless the request says otherwise, steps travel as deltas.
    pub fn start(&self, mut request: Start) -> Result<RemoteSession, Error> {
        request.view.get_or_insert(View::Delta);
        let mut connection = self.connection();
        let request = Request::Start(request);
        let reply = connection.with_retries(|connection| connection.request(&request))?;
        self.session_from(reply, connection.generation())
    }

    /// Takes over a game that another connection began.
    pub fn resume(&self, name: &str, token: &str) -> Result<RemoteSession, Error> {
        let (name, token, mut connection) = (name.to_owned(), token.to_owned(), self.connection());
        let request = Request::Resume { id: None, session: name.clone(), token: token.clone() };
        let Answer::Observed { task, step, seed, bot_seed, observation, .. } =
            connection.with_retries(|connection| connection.request(&request))?.answer
        else {
            return Err(expected("observed"));
        };
        Ok(RemoteSession {
            client: self.clone(),
            generation: Mutex::new(connection.generation()),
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

    fn session_from(&self, reply: Reply<'_>, generation: u64) -> Result<RemoteSession, Error> {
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
    /// The generation of the socket on which the session was last used.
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

    /// The game's seed. It is `None` if the game was begun sealed.
    pub fn seed(&self) -> Option<u64> {
        self.seed.map(|seed| seed.0)
    }

    /// Frees the game on the server.
    pub fn close(mut self) -> Result<(), Error> {
        self.close_on_drop = false;
        let mut tries = 0;
        let closed = self.client.connection().with_retries(|connection| {
            tries += 1;
            self.ask_once(connection, &self.close_request())
        });
        match closed {
            // An earlier try closed the game, and only its reply was lost.
            Err(Error::Refused(reply)) if tries > 1 && reply.code == ErrorCode::UnknownSession => {
                Ok(())
            }
            result => result.map(drop),
        }
    }

    /// Leaves the game on the server, and gives the name and token for [`Client::resume`].
    pub fn detach(mut self) -> (String, String) {
        self.close_on_drop = false;
        (self.name.clone(), self.token.clone())
    }

    fn close_request(&self) -> Request {
        Request::Close { id: None, session: self.name.clone() }
    }

    fn ask_once(
        &self,
        connection: &mut Connection,
        request: &Request,
    ) -> Result<Reply<'static>, Error> {
        connection.reconnect_if_lost()?;
        let mut generation = self.generation.lock().unwrap_or_else(PoisonError::into_inner);
        if *generation != connection.generation() {
            let (session, token) = (self.name.clone(), self.token.clone());
            connection.request(&Request::Resume { id: None, session, token })?;
            *generation = connection.generation();
        }
        connection.request(request)
    }

    /// The reply, and the generation of the socket that it came on.
    fn ask(&self, request: &Request) -> Result<(Reply<'static>, u64), Error> {
        let mut connection = self.client.connection();
        let reply = connection.with_retries(|connection| self.ask_once(connection, request))?;
        Ok((reply, connection.generation()))
    }

    /// A server without the feature `marks` refuses the field, and then gets the decision without.
    fn send(&self, decision: &Decision) -> Result<Reply<'static>, Error> {
        let ask = |marks| {
            let mut act = Act::new(&self.name, decision.action);
            (act.step, act.note) = (Some(self.step), decision.note.as_deref().map(String::from));
            (act.counters, act.marks) = (decision.counters.clone(), marks);
            self.ask(&Request::Act(act)).map(|(reply, _)| reply)
        };
        if decision.marks.is_empty() || self.client.connection().lacks_marks() {
            return ask(None);
        }
        match ask(Some(decision.marks.clone())) {
            Err(Error::Refused(error)) if error.code == ErrorCode::BadRequest => {
                let takes_marks = self.client.connection().ask_about_marks()?;
                if takes_marks { Err(Error::Refused(error)) } else { ask(None) }
            }
            result => result,
        }
    }
}

impl Drop for RemoteSession {
    fn drop(&mut self) {
        let mut connection = self.client.connection();
        // If this fails, the session is left to expire.
        if self.close_on_drop && !connection.is_lost() {
            let _ = self.ask_once(&mut connection, &self.close_request());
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
        let Answer::Stepped { step, observation, delta, .. } = self.send(decision)?.answer else {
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
        Ok(Box::new(self.client.session_from(reply, generation)?))
    }

    fn reseed(&self, seed: u64) -> Result<Box<dyn Session>, Error> {
        let (reply, generation) = self.ask(&Request::ForkWith(Fork::reseeded(&self.name, seed)))?;
        Ok(Box::new(self.client.session_from(reply, generation)?))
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
