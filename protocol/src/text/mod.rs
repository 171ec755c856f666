//! The game in words, for people and for language models.

pub(crate) mod commands;
mod danger;
mod event_text;
pub(crate) mod fixed_messages;
mod grammar;
mod options;
pub(crate) mod prompt;
mod screen;
mod view;
mod ways;
pub(crate) mod worded;
mod wording;
