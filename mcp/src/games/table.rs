//! The open games, by their handles.

use anyhow::{anyhow, bail};
use quaff_session::Session;

use super::game::Game;
use super::viewer::Viewer;
use crate::folder::Folder;
use crate::options::{Options, Viewing};
use crate::tool::shortened;

pub(crate) struct Games {
    /// The oldest is first.
    open: Vec<Game>,
    started: u64,
    most: usize,
    viewing: Viewing,
    /// It is started with the first game.
    viewer: Option<Viewer>,
    pub(super) folder: Folder,
}

impl Games {
    pub(crate) fn new(options: &Options, folder: Folder) -> Self {
        let (most, viewing) = (options.max_games.get(), options.viewing);
        Self { open: Vec::new(), started: 0, most, viewing, viewer: None, folder }
    }

    fn handles(&self) -> String {
        Vec::from_iter(self.open.iter().map(|game| game.handle.as_str())).join(", ")
    }

    /// Opens a game, and gives its handle. At the limit, the oldest finished game makes room.
    pub(super) fn add(
        &mut self,
        start: impl FnOnce() -> anyhow::Result<Session>,
    ) -> anyhow::Result<String> {
        let is_full = self.open.len() >= self.most;
        let finished = self.open.iter().position(|game| game.session.is_over()).filter(|_| is_full);
        if is_full && finished.is_none() {
            bail!(
                "the limit of {} open games is reached (--max-games); to make room, end one of {} with the command quit",
                self.most,
                self.handles()
            );
        }
        let session = start()?;
        let copy = finished.and_then(|index| self.open.remove(index).copy);
        copy.zip(self.viewer.as_mut()).into_iter().for_each(|(copy, viewer)| viewer.close(&copy));
        self.started += 1;
        let handle = format!("g{}", self.started);
        self.open.push(Game { handle: handle.clone(), session, copy: None, saved: Vec::new() });
        Ok(handle)
    }

    pub(super) fn find(
        &mut self,
        handle: &str,
    ) -> anyhow::Result<(&mut Game, Option<&mut Viewer>)> {
        let index = self.open.iter().position(|game| game.handle == handle).ok_or_else(|| {
            let advice = match self.open.is_empty() {
                true => "begin one with start_game".to_owned(),
                false => format!("the open ones are {}", self.handles()),
            };
            anyhow!("game: there is no game {:?}; {advice}", shortened(handle, 60))
        })?;
        Ok((&mut self.open[index], self.viewer.as_mut()))
    }

    pub(crate) fn session(&mut self, handle: &str) -> anyhow::Result<&Session> {
        Ok(&self.find(handle)?.0.session)
    }

    /// That of the game which was started last.
    pub(crate) fn latest(&self) -> Option<&Session> {
        self.open.last().map(|game| &game.session)
    }

    /// Shows a game as it is now, in place of any earlier copy, and gives the page's address.
    pub(super) fn show(&mut self, handle: &str) -> Option<String> {
        if self.viewer.is_none() && self.viewing != Viewing::Off {
            self.viewer = Viewer::start().inspect_err(|error| tracing::warn!("{error:#}")).ok();
        }
        let opens_browser = self.viewing == Viewing::Opened;
        let (game, Some(viewer)) = self.find(handle).ok()? else { return None };
        game.copy.take().into_iter().for_each(|copy| viewer.close(&copy));
        game.copy = viewer.show(&game.session);
        let url = viewer.url(game.copy.as_ref()?);
        if opens_browser {
            quaff_viewer::open_browser(&url);
        }
        Some(url)
    }
}
