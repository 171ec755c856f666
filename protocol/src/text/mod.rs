//! The game in words, for people and for language models.

mod command;
mod description;
pub(crate) mod phrasebook;
mod screen;
mod wording;
