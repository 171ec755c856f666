//! What crosses crates. It is one program, so that it is linked once.

mod access;
mod bots;
mod bystanders;
mod catalog;
mod client;
mod conform;
mod docs;
mod engines;
mod faulty_bots;
mod faulty_servers;
mod library;
mod limits;
mod openenv;
mod protocol;
mod recordings;
mod released;
mod released_evals;
mod runner;
mod scenarios;
mod sessions;
mod shared_history;
mod simulation;
mod sockets;
mod spectators;
mod storage;
mod upgrades;
