use quaff_protocol::ErrorReply;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("cannot connect to {url}: {cause}")]
    Connect { url: String, cause: String },
    #[error("the connection to the server was lost: {0}")]
    Disconnected(String),
    #[error("the server's reply makes no sense: {0}")]
    BadReply(String),
    /// The server refused a request. Nothing was changed.
    #[error(transparent)]
    Refused(#[from] ErrorReply),
    #[error("the bot's actions were refused {times} times running, last with: {last}")]
    Stuck { times: u32, last: ErrorReply },
    #[error("cannot write the recording: {0}")]
    Write(#[from] std::io::Error),
}
