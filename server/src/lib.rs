//! quaff's server: sessions as a state machine without sockets or a clock, inside a network shell.
//!
//! - [`Session`] is one game with its history. Network play and in-process play both use it.
//! - [`Hub`] holds every session, and their journals. Each [`Connection`] to it turns request
//!   frames into reply frames.
//! - [`Server`] carries those frames over WebSocket, as its [`Config`] says.
//! - [`Replay`] and [`verify`] play a recording again and compare.

mod adapters;
mod connection;
mod difference;
mod history;
mod hub;
mod limits;
mod local;
mod net;
mod recorder;
mod session;
mod setup;
mod store;
mod threads;
mod verify;
mod writing;

pub use connection::Connection;
pub use hub::Hub;
pub use local::LocalSession;
pub use net::Server;
pub use session::Session;
pub use setup::config::{Config, Faults};
pub use setup::pages::{Page, Pages};
pub use setup::runner::{Assignment, Departure, Peer, Referee, Runner};
pub use verify::{Mismatch, Replay, Verified, VerifyError, verify};
