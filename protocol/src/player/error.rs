//! What can go wrong while a bot plays.

use crate::ErrorReply;

/// Why a bot's request was not carried out.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The server could not be reached.
    #[error("cannot connect to {url}: {cause}")]
    Connect {
        /// The server's address.
        url: String,
        /// What went wrong.
        cause: String,
    },
    /// The connection broke, and could not be made again.
    #[error("the connection to the server was lost: {0}")]
    Disconnected(String),
    /// The server does not follow the protocol.
    #[error("the server's reply makes no sense: {0}")]
    BadReply(String),
    /// The server refused a request. Nothing was changed.
    #[error(transparent)]
    Refused(#[from] ErrorReply),
    /// The bot chose one illegal action after another.
    #[error("the bot's actions were refused {times} times running, last with: {last}")]
    Stuck {
        /// How many in a row.
        times: u32,
        /// The last refusal.
        last: ErrorReply,
    },
    /// The recording could not be written.
    #[error("cannot write the recording: {0}")]
    Write(#[from] std::io::Error),
}
