//! How the truth reaches the hero: by sight, by touch and by events.
//!
//! The rules change the hero's [`crate::knowledge`] through the methods here.

mod events;
mod items;
mod looking;
mod monsters;
mod presences;
mod publish;
mod reveal;
mod sight;

#[cfg(test)]
pub(crate) use events::MOST_EVENTS;
pub(crate) use sight::line_of_sight;
