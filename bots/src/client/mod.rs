//! A blocking WebSocket client.

mod address;
mod connection;
mod remote;
mod socket;

pub use remote::{Client, RemoteSession};
