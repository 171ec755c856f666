//! What crosses crates. It is one program, so that it is linked once.

mod bots;
mod docs;
mod protocol;
mod recordings;
mod scenarios;
mod sockets;
