//! The routes of the page that shows a server's own games.

use std::path::Path;
use std::sync::OnceLock;

use quaff_server::Pages;
use serde_json::Value;

use super::files::FileRoutes;
use super::replies::{self, json, page};
use crate::document::{Mode, Opening};
use crate::files::RecordingFiles;

/// The page for a server's own games. Give its [`pages`](Self::pages) to the server's `Config`.
#[derive(Default)]
#[must_use]
pub struct ServerPage {
    recordings: Option<FileRoutes>,
    on_visit: Option<Box<dyn Fn() + Send + Sync>>,
    forfeit: Option<Box<dyn Fn() -> Value + Send + Sync>>,
}

impl ServerPage {
    /// Also lists and replays the recordings in this data folder of the server.
    pub fn data(self, folder: &Path) -> Self {
        Self { recordings: Some(FileRoutes::new(RecordingFiles::of_server(folder), None)), ..self }
    }

    /// Calls `on_visit` each time that the page is asked for.
    pub fn on_visit(self, on_visit: impl Fn() + Send + Sync + 'static) -> Self {
        Self { on_visit: Some(Box::new(on_visit)), ..self }
    }

    /// For a server with one game. If that is closed before its end, the page calls `forfeit` to
    /// learn why. It gives null, or the `fault`, `cause` and `stderr` of the game's bot.
    pub fn forfeit(self, forfeit: impl Fn() -> Value + Send + Sync + 'static) -> Self {
        Self { forfeit: Some(Box::new(forfeit)), ..self }
    }

    /// The routes to serve.
    pub fn pages(self) -> Pages {
        let Self { recordings, on_visit, forfeit } = self;
        let mode = if recordings.is_some() { Mode::ServerWithData } else { Mode::Server };
        // Made on demand, so that a server that no one watches pays nothing for it.
        let made = OnceLock::new();
        let home = move || {
            on_visit.iter().for_each(|on_visit| on_visit());
            made.get_or_init(|| page(mode, &[], &Opening::default())).clone()
        };
        replies::pages(home, move |path, query| match path {
            "/viewer/forfeit" => Some(json(&forfeit.as_ref().map(|forfeit| forfeit()))),
            _ => recordings.as_ref()?.answer(path, query),
        })
    }
}

/// Short for a [`ServerPage`] that has only [`on_visit`](ServerPage::on_visit).
pub fn live_pages(on_visit: impl Fn() + Send + Sync + 'static) -> Pages {
    ServerPage::default().on_visit(on_visit).pages()
}
