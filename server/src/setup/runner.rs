//! The hooks of a program that decides which games its clients play.

use quaff_protocol::{Act, ErrorReply};

use crate::Session;

/// Hands out the games. Of a client's `start`, only `view` and `legal_actions` are then used.
pub trait Runner: Send + Sync {
    /// The next game for this client, or `None` for `no_more_games`. It may block, but must return
    /// before the server is dropped.
    fn assign(&self, peer: &Peer) -> Option<Assignment>;

    /// A client has connected.
    fn connected(&self, _peer: &Peer) {}

    /// A client's connection has closed.
    fn disconnected(&self, _peer: &Peer) {}
}

/// One connection.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Peer {
    /// A number that no other connection to this server has.
    pub id: u64,
    /// The query of its URL without any access token, by which a runner can tell its bots apart.
    pub query: String,
}

/// A game to be played, and who is told how it goes.
pub struct Assignment {
    pub(crate) session: Session,
    pub(crate) referee: Box<dyn Referee>,
    pub(crate) may_fork: bool,
}

impl Assignment {
    /// `session` is the game, and `referee` is told of all that happens in it.
    pub fn new(session: Session, referee: impl Referee + 'static) -> Self {
        Self { session, referee: Box::new(referee), may_fork: true }
    }

    /// Refuses every fork, even with `resample`.
    #[must_use]
    pub fn without_forks(self) -> Self {
        Self { may_fork: false, ..self }
    }
}

/// Follows one assigned game, but not its forks. It is called under that game's lock, so it must
/// not call [`Server::dismiss`](crate::Server::dismiss).
pub trait Referee: Send {
    /// The game has begun, in the session of this name.
    fn started(&mut self, _name: &str, _session: &Session) {}

    /// The engine is about to try an action. `stepped`, `refused` or `ended` comes next.
    fn stepping(&mut self) {}

    /// An action was played. This is not called for a resend.
    fn stepped(&mut self, _session: &Session, _act: &Act) {}

    /// An error reply named this session.
    fn refused(&mut self, _error: &ErrorReply) {}

    /// The client made a fork of the game.
    fn forked(&mut self) {}

    /// The client's connection has closed. It may still resume the session.
    fn disconnected(&mut self) {}

    /// A connection has resumed the session.
    fn resumed(&mut self) {}

    /// Called once, and last, before the client hears of the end. The session is unsealed.
    fn ended(&mut self, _session: Session, _why: Departure) {}
}

/// Why a game has no more steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Departure {
    /// It has an outcome.
    Finished,
    /// Its client closed it.
    Closed,
    /// It was dismissed, it expired, or the server stopped.
    Dismissed,
    /// The engine failed. The session is as it was before that step.
    Panicked,
}
