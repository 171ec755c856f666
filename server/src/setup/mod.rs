//! What a program that embeds the server gives it.

pub(crate) mod config;
pub(crate) mod pages;
pub(crate) mod runner;
