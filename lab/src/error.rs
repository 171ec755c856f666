//! Why a run could not be made.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use quaff_protocol::scenario::ScenarioError;
use quaff_protocol::{ErrorCode, ErrorReply};

/// Why a run could not be made. What a bot does wrong is no error, but a [`crate::Fault`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An argument, or the content of a file, is not acceptable. The text says why.
    #[error("{0}")]
    Input(String),
    /// A file or folder could not be read or written.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A bot's command could not be started.
    #[error("cannot run `{command}`: {cause}")]
    Launch {
        /// The shell command.
        command: String,
        /// What the shell or the system said.
        cause: String,
    },
    /// The bot forfeited all the games that a search needed to go on. The text tells of the first.
    #[error("{0}")]
    BrokenBot(String),
    /// The scenario has a mistake.
    #[error(transparent)]
    Scenario(#[from] ScenarioError),
    /// A game could not be started, refused a step that the lab itself took, or lost its engine.
    #[error(transparent)]
    Game(#[from] ErrorReply),
}

impl Error {
    pub(crate) fn input(cause: impl Display) -> Self {
        Self::Input(cause.to_string())
    }
}

/// An engine's process may be killed at any time, and that should not end a long run.
pub(crate) fn twice_if_engine_fails<T>(work: impl Fn() -> Result<T, Error>) -> Result<T, Error> {
    match work() {
        Err(Error::Game(error)) if error.code == ErrorCode::EngineUnavailable => work(),
        result => result,
    }
}

/// Names the file that an I/O error is about.
pub(crate) trait InFile<T> {
    fn in_file(self, path: &Path) -> Result<T, Error>;
}

impl<T, E: Into<io::Error>> InFile<T> for Result<T, E> {
    fn in_file(self, path: &Path) -> Result<T, Error> {
        self.map_err(|cause| Error::File { path: path.to_owned(), cause: cause.into() })
    }
}
