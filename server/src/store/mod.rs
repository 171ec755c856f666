//! The data folder: a journal for each session, and the recordings of those that are over.

mod folder;
mod handles;
mod journal;
mod lines;
mod record;
mod recovery;
mod replay;
mod shared;

pub(crate) use folder::Store;
pub(crate) use journal::Journal;
pub(crate) use record::Identity;
pub(crate) use recovery::Recovered;
pub(crate) use shared::Origin;
