//! Who takes part in a contest.

use std::path::Path;
use std::str::FromStr;

use crate::error::Error;
use crate::eval::StoredRun;
use crate::player::{EXEC, Player};

/// A bot that is yet to play, or the games that one has played.
///
/// Parse one from what names a [`Player`], or else from the path of an evaluation's folder.
#[derive(Clone)]
#[non_exhaustive]
pub enum Entrant {
    /// A bot, whose games are played now.
    Bot(Player),
    /// The output folder of an evaluation.
    Run(Box<StoredRun>),
}

impl Entrant {
    /// The bot's name, or the folder's path.
    pub fn name(&self) -> String {
        match self {
            Self::Bot(player) => player.name().to_owned(),
            Self::Run(run) => run.path().display().to_string(),
        }
    }

    /// The bot, if it is yet to play.
    pub fn player(&self) -> Option<&Player> {
        match self {
            Self::Bot(player) => Some(player),
            Self::Run(_) => None,
        }
    }

    /// The stored run, if it is one.
    pub fn run(&self) -> Option<&StoredRun> {
        match self {
            Self::Bot(_) => None,
            Self::Run(run) => Some(run),
        }
    }
}

impl From<Player> for Entrant {
    fn from(player: Player) -> Self {
        Self::Bot(player)
    }
}

impl From<StoredRun> for Entrant {
    fn from(run: StoredRun) -> Self {
        Self::Run(Box::new(run))
    }
}

impl FromStr for Entrant {
    type Err = Error;

    fn from_str(written: &str) -> Result<Self, Error> {
        let path = Path::new(written);
        match written.parse::<Player>() {
            Ok(player) => Ok(player.into()),
            Err(error) if written.starts_with(EXEC) => Err(error),
            Err(_) if path.exists() || written.contains('/') => Ok(StoredRun::open(path)?.into()),
            Err(error) => {
                Err(Error::input(format_args!("{error}; and there is no folder of that name")))
            }
        }
    }
}
