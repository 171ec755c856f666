//! quaff's server: sessions as a state machine without sockets or a clock, inside a network shell.
//!
//! - [`Hub`] holds every session, and their journals. Each [`Connection`] to it turns request
//!   frames into reply frames.
//! - [`Server`] carries those frames over WebSocket, as its [`Config`] says.
//!
//! Games, their forks and their recordings are the work of `quaff_session`, whose main items can
//! also be named from here.

#![warn(missing_docs)]

mod adapters;
mod handler;
mod hub;
mod limits;
mod net;
mod setup;
mod store;
mod threads;

pub use adapters::native::Connection;
pub use hub::Hub;
pub use net::Server;
pub use quaff_session::{LocalSession, Mismatch, Replay, Session, Verified, VerifyError, verify};
pub use setup::config::{Config, Faults};
pub use setup::pages::{Page, Pages};
pub use setup::runner::{Assignment, Departure, Peer, Referee, Runner};
