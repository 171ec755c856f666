//! The page that shows quaff games in a browser.
//!
//! The page is always one HTML document, made from the modules in `page/`.
//!
//! - [`export`] puts a recording inside it, so that it needs no server.
//! - [`ServerPage`] serves it for a server's own games, and [`recording_pages`] for
//!   [`RecordingFiles`]. These need the default feature `serve`; nothing else links the server.
//! - [`draw`] shows a step in a terminal instead.

#![warn(missing_docs)]
#![cfg_attr(not(feature = "serve"), allow(dead_code, reason = "parts serve only the routes"))]

mod absent_engine;
mod autopsy;
mod browser;
mod bundle;
mod checkpoints;
mod document;
mod error;
mod export;
mod files;
mod kinds;
mod progress;
mod recording;
mod review;
mod scenarios;
#[cfg(feature = "serve")]
mod serve;
mod terminal;
mod terminal_marks;

pub use autopsy::Autopsy;
pub use browser::open_browser;
pub use document::Opening;
pub use error::Error;
pub use export::{export, export_as_recorded, export_games};
pub use files::RecordingFiles;
pub use recording::Recording;
#[expect(deprecated, reason = "it is still public")]
#[cfg(feature = "serve")]
pub use serve::files::shelf_pages;
#[cfg(feature = "serve")]
pub use serve::{files::recording_pages, live::ServerPage, live::live_pages};
pub use terminal::{draw, draw_start, draw_with_marks};

/// The former name of [`RecordingFiles`].
#[deprecated(note = "use `RecordingFiles`")]
pub type Shelf = RecordingFiles;
