//! The game in words, for people and for language models.

mod command;
mod description;
mod event_text;
pub(crate) mod fixed_messages;
mod screen;
pub(crate) mod worded;
