//! The page that shows quaff games in a browser.
//!
//! The page is always one HTML document, made from the modules in `page/`.
//!
//! - [`export`] puts a recording inside it, so that it needs no server.
//! - [`live_pages`] serves it for a server's own games, and [`shelf_pages`] for a [`Shelf`] of files.
//! - [`draw`] shows a step in a terminal instead.

mod autopsy;
mod browser;
mod bundle;
mod document;
mod export;
mod recording;
mod scenarios;
mod shelf;
mod site;
mod terminal;
mod truth;

pub use autopsy::Autopsy;
pub use browser::open_browser;
pub use document::Opening;
pub use export::{export, export_games};
pub use recording::Recording;
pub use shelf::Shelf;
pub use site::{live_pages, shelf_pages};
pub use terminal::draw;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("cannot read {name}: {cause}")]
    Unreadable { name: String, cause: std::io::Error },
    #[error("{name} is not a recording: {cause}")]
    NotARecording { name: String, cause: String },
    #[error("{0}")]
    BadAutopsy(String),
}

impl Error {
    fn unreadable(path: &std::path::Path) -> impl FnOnce(std::io::Error) -> Self {
        move |cause| Self::Unreadable { name: path.display().to_string(), cause }
    }
}
