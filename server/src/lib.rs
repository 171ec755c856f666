//! quaff's server: sessions as a state machine without sockets or a clock, inside a network shell.
//!
//! - [`Session`] is one game with its history. Network play and in-process play both use it.
//! - [`Hub`] holds every session, and their journals. Each [`Connection`] to it turns request
//!   frames into reply frames.
//! - [`Server`] carries those frames over WebSocket, as its [`Config`] says.
//! - [`Replay`] and [`verify`] play a recording again and compare.

mod config;
mod connection;
mod difference;
mod history;
mod hub;
mod local;
mod metrics;
mod net;
mod openenv;
mod pages;
mod recorder;
mod runner;
mod screening;
mod seat;
mod session;
mod sharing;
mod skimming;
mod spectator;
mod store;
mod verify;
mod writing;

pub use config::{Config, Faults};
pub use connection::Connection;
pub use hub::Hub;
pub use local::LocalSession;
pub use net::Server;
pub use pages::{Page, Pages};
pub use runner::{Assignment, Departure, Peer, Referee, Runner};
pub use session::Session;
pub use verify::{Mismatch, Replay, Verified, VerifyError, verify};
