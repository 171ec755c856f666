use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use quaff_protocol::ErrorReply;
use quaff_protocol::scenario::ScenarioError;

/// Why a run could not be made. What a bot does wrong is no error, but a [`crate::Fault`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("{0}")]
    Input(String),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("cannot run `{command}`: {cause}")]
    Launch { command: String, cause: String },
    #[error(transparent)]
    Scenario(#[from] ScenarioError),
    #[error(transparent)]
    Game(#[from] ErrorReply),
}

impl Error {
    pub(crate) fn input(cause: impl Display) -> Self {
        Self::Input(cause.to_string())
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
