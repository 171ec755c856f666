//! What clients, spectators and servers send to each other.

pub(crate) mod catalog;
pub(crate) mod engine_info;
pub(crate) mod mark;
pub(crate) mod parse;
pub(crate) mod reply;
pub(crate) mod request;
pub(crate) mod schema;
pub(crate) mod seed;
pub mod spectator;
pub(crate) mod terminal;
