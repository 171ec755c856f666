//! Where a player gets its games, and hands in their results.

use std::cell::RefCell;

use quaff_session::Session;

use crate::error::Error;
use crate::game::Played;

/// A game that is yet to be played.
pub(crate) struct PendingGame {
    pub(crate) session: Session,
    /// Whether the bot may fork it.
    pub(crate) forks: bool,
    /// A bot in this process is stopped after this turn.
    pub(crate) last_turn: u32,
}

/// Tells one of a source's games from the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct GameId {
    /// How many games were given out before it.
    pub(crate) position: u64,
    /// What the game was made from, which is usually its seed.
    pub(crate) key: u64,
}

/// Gives out games, and takes each back once.
pub(crate) trait GameSource {
    fn next_game(&self) -> Result<Option<(GameId, PendingGame)>, Error>;

    fn hand_in(&self, id: GameId, played: Played) -> Result<(), Error>;

    /// A game that was given out, from its beginning again. `None` if the source cannot make it.
    #[cfg(unix)]
    fn restart(&self, _: GameId) -> Result<Option<PendingGame>, Error> {
        Ok(None)
    }
}

/// A source with just one game.
pub(crate) struct SingleGame {
    pending: RefCell<Option<PendingGame>>,
    played: RefCell<Option<Played>>,
}

impl SingleGame {
    pub(crate) fn new(game: PendingGame) -> Self {
        Self { pending: RefCell::new(Some(game)), played: RefCell::default() }
    }

    pub(crate) fn into_played(self) -> Result<Played, Error> {
        self.played.take().ok_or_else(|| Error::input("the game was not played"))
    }
}

impl GameSource for SingleGame {
    fn next_game(&self) -> Result<Option<(GameId, PendingGame)>, Error> {
        Ok(self.pending.take().map(|game| (GameId::default(), game)))
    }

    fn hand_in(&self, _: GameId, played: Played) -> Result<(), Error> {
        self.played.replace(Some(played));
        Ok(())
    }
}
