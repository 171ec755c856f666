//! The text view and the text commands.

mod many_steps;
mod reading;
mod scene;
mod view;
