//! quaff's server: sessions as a state machine without I/O, inside a thin network shell.
//!
//! - [`Session`] is one game with its history. Network play and in-process play both use it.
//! - [`Connection`] turns request frames into reply frames.
//! - [`Server`] carries those frames over WebSocket.
//! - [`verify`] plays a recording again and compares.

mod connection;
mod history;
mod listener;
mod recorder;
mod session;
mod socket;
mod verify;

pub use connection::Connection;
pub use listener::Server;
pub use session::Session;
pub use verify::{Mismatch, Verified, VerifyError, verify};
