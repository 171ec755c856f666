//! A game as a bot holds it, whether it is played over a socket or in this process.

mod decision;
mod error;
mod session;

pub use decision::Decision;
pub use error::Error;
pub use session::Session;
