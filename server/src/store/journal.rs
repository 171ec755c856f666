//! Writes one session's journal.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use quaff_engine::REVISION;
use serde_json::json;

use super::handles::Handle;
use super::record::{Begin, FORMAT_VERSION, Identity, Record};
use super::{Disk, Store};
use crate::Session;
use crate::threads::{lock, run_blocking};

/// A state hash costs as much as some hundred steps.
const CHECKPOINT_INTERVAL: u32 = 1000;

pub(crate) struct Journal {
    pub(super) path: PathBuf,
    /// The steps that it holds.
    pub(super) saved: u32,
    /// Where the next step goes.
    pub(super) length: u64,
    pub(super) tail: Tail,
    pub(super) open: Handle,
}

/// What lies beyond a journal's `length`, and has to go before a step is added.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tail {
    Nothing,
    Torn,
    Rest,
}

fn append_steps(lines: &mut Vec<u8>, session: &Session, after: u32) {
    for (entry, before) in session.past.history.since(after).zip(after..) {
        let (note, counters) = (entry.note.map(Cow::Borrowed), entry.counters.map(Cow::Borrowed));
        Record::Step { number: before + 1, action: entry.action, note, counters }.append_to(lines);
    }
    let game = session.game();
    if game.steps() / CHECKPOINT_INTERVAL > after / CHECKPOINT_INTERVAL {
        Record::Checkpoint(game.state_hash()).append_to(lines);
    }
}

impl Journal {
    pub(crate) fn create(
        store: &Store,
        name: &str,
        identity: Identity,
        session: &Session,
    ) -> io::Result<Self> {
        let begin = Begin {
            format: FORMAT_VERSION,
            revision: REVISION,
            identity,
            view: session.view,
            legal_actions: session.lists_legal_actions(),
            sealed: session.sealed,
            start: json!(session.past.start()),
            earlier: session.past.earlier.as_ref().map(|earlier| earlier.text.as_str().into()),
        };
        let (path, mut lines) = (store.journal_path(name), Vec::new());
        Record::Begin(begin).append_to(&mut lines);
        append_steps(&mut lines, session, session.past.history.first());
        let length = store.replace(&path, |out| out.write_all(&lines))?;
        Ok(Self {
            path,
            saved: session.game().steps(),
            length,
            tail: Tail::Nothing,
            open: Handle::default(),
        })
    }

    pub(crate) fn saved(&self) -> u32 {
        self.saved
    }

    pub(crate) fn bytes(&self) -> usize {
        usize::try_from(self.length).unwrap_or(usize::MAX)
    }

    /// Adds the session's new steps in one write: all of them, or none.
    pub(crate) fn save(&mut self, store: &Store, session: &Session) -> io::Result<()> {
        let steps = session.game().steps();
        if steps > self.saved {
            let mut lines = Vec::with_capacity(128);
            append_steps(&mut lines, session, self.saved);
            self.append(store, &lines)?;
            (self.saved, self.length) = (steps, self.length + lines.len() as u64);
        }
        Ok(())
    }

    /// Adds what a later revision needs to go on.
    pub(crate) fn rest(&mut self, store: &Store, session: &Session) -> io::Result<()> {
        self.save(store, session)?;
        if self.tail != Tail::Rest {
            let (game, mut text, mut line) = (session.game(), Vec::new(), Vec::new());
            session.write_unended(&mut text)?;
            let recording = String::from_utf8(text).map_err(io::Error::other)?;
            Record::Rest { hash: game.state_hash(), snapshot: game.snapshot(), recording }
                .append_to(&mut line);
            self.append(store, &line)?;
            self.tail = Tail::Rest;
        }
        self.close_file();
        Ok(())
    }

    fn append(&mut self, store: &Store, lines: &[u8]) -> io::Result<()> {
        let mut open = lock(&self.open);
        let was_open = open.is_some();
        let file = open.take().map_or_else(|| File::options().append(true).open(&self.path), Ok)?;
        if self.tail != Tail::Nothing {
            file.set_len(self.length)?;
            self.tail = Tail::Nothing;
        }
        if let Err(error) =
            Disk(&file, store).write_all(lines).and_then(|()| store.sync_file(&file))
        {
            // Whole lines of refused steps must not outlive a crash.
            if run_blocking(|| file.set_len(self.length)).is_err() {
                self.tail = Tail::Torn;
            }
            return Err(error);
        }
        *open = Some(file);
        drop(open);
        if !was_open {
            store.handles.admit(&self.open);
        }
        Ok(())
    }

    pub(crate) fn close_file(&mut self) {
        *lock(&self.open) = None;
    }

    pub(crate) fn delete(&mut self) -> io::Result<()> {
        self.close_file();
        match fs::remove_file(&self.path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => Ok(()),
        }
    }
}
