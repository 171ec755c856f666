//! Why a file cannot be shown.

use std::io;
use std::path::Path;

/// Why a file cannot be shown.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file or a folder could not be read.
    #[error("cannot read {name}: {cause}")]
    Unreadable {
        /// Its path, or its title in the page.
        name: String,
        /// What the system said.
        cause: io::Error,
    },
    /// A file does not begin with a header that this release can read.
    #[error("{name} is not a recording: {cause}")]
    NotARecording {
        /// Its path, or its title in the page.
        name: String,
        /// What is wrong with it.
        cause: String,
    },
    /// A file is not an autopsy, or it is the autopsy of another game.
    #[error("{0}")]
    BadAutopsy(String),
}

impl Error {
    pub(crate) fn unreadable(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Unreadable { name: path.display().to_string(), cause }
    }
}
