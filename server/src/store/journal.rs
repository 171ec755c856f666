//! Writes one session's journal.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use quaff_session::internal::Recorder;
use quaff_session::{Feature, Session};
use serde_json::json;

use super::folder::{Disk, Store};
use super::handles::Handle;
use super::record::{Begin, FORMAT_WITH_BASE, FORMAT_WITHOUT_BASE, Identity, Record};
use super::shared::{Origin, Part, own_earlier_lines};
use crate::threads::{lock, run_blocking};

/// A fork copies a journal up to this long. Sharing it would cost two more files to write.
const LONGEST_COPIED: u64 = 16 << 10;
/// A state hash costs as much as some hundred steps.
const CHECKPOINT_INTERVAL: u32 = 1000;

pub(crate) struct Journal {
    path: PathBuf,
    origin: Origin,
    /// The number of the last step that it holds.
    saved: u32,
    /// Where the next step goes.
    length: u64,
    tail: Tail,
    open: Handle,
}

/// A journal that is dropped without being deleted is for the next start, which needs its base.
impl Drop for Journal {
    fn drop(&mut self) {
        self.origin.base().inspect(|base| base.set_kept(true));
    }
}

/// What lies beyond a journal's `length`, and has to go before a step is added.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tail {
    Nothing,
    Torn,
    Rest,
}

fn append_steps(lines: &mut Vec<u8>, session: &Session, after: u32) {
    for (entry, before) in session.timeline().log.since(after).zip(after..) {
        let (note, counters) = (entry.note.map(Cow::Borrowed), entry.counters.map(Cow::Borrowed));
        let (action, marks) = (entry.action, entry.marks.to_vec());
        Record::Step { number: before + 1, action, note, counters, marks }.append_to(lines);
    }
    if session.steps() / CHECKPOINT_INTERVAL > after / CHECKPOINT_INTERVAL {
        Record::Checkpoint(session.current().state_hash()).append_to(lines);
    }
}

fn begin_line(identity: Identity, origin: &Origin, session: &Session) -> io::Result<Vec<u8>> {
    let (start, earlier) = match origin {
        Origin::After(_) => (None, None),
        _ => {
            let start = session.timeline().start().map_err(io::Error::other)?;
            (Some(json!(start)), own_earlier_lines(session).map(Cow::Borrowed))
        }
    };
    let base = origin.base().map(|part| part.name.clone());
    let begin = Begin {
        format: if base.is_some() { FORMAT_WITH_BASE } else { FORMAT_WITHOUT_BASE },
        revision: session.current().revision(),
        identity,
        view: session.view(),
        legal_actions: session.lists_legal_actions(),
        sealed: session.was_sealed(),
        start,
        base,
        engine: session.scenario().engine.clone(),
        earlier,
    };
    let mut line = Vec::new();
    Record::Begin(begin).append_to(&mut line);
    Ok(line)
}

impl Journal {
    /// Writes what the origin does not hold.
    pub(crate) fn create(
        store: &Store,
        name: &str,
        identity: Identity,
        origin: Origin,
        session: &Session,
    ) -> io::Result<Self> {
        let (path, mut lines) = (store.journal_path(name), begin_line(identity, &origin, session)?);
        let after = match &origin {
            Origin::After(part) => part.steps,
            _ => session.timeline().log.first(),
        };
        append_steps(&mut lines, session, after);
        let length = store.replace(&path, |out| out.write_all(&lines))?;
        Ok(Self::found(&path, origin, session.steps(), length, Tail::Nothing))
    }

    /// A journal that is on the disk already.
    pub(super) fn found(path: &Path, origin: Origin, saved: u32, length: u64, tail: Tail) -> Self {
        Self { path: path.to_owned(), origin, saved, length, tail, open: Handle::default() }
    }

    /// The origin for the journal of a plain fork. If this journal is long, its lines first move
    /// into a part that both can follow.
    pub(crate) fn share(
        &mut self,
        store: &Store,
        identity: &Identity,
        session: &Session,
    ) -> io::Result<Origin> {
        if self.length > LONGEST_COPIED {
            self.close_file();
            run_blocking(|| self.move_into_part(store, identity.clone(), session))?;
        }
        Ok(self.origin.clone())
    }

    /// A crash between the two writes leaves a part that nothing follows, which the next start
    /// removes.
    fn move_into_part(
        &mut self,
        store: &Store,
        identity: Identity,
        session: &Session,
    ) -> io::Result<()> {
        let mut lines = File::open(&self.path)?.take(self.length);
        let origin =
            Origin::After(Part::write(store, self.origin.clone(), self.saved, &mut lines)?);
        drop(lines);
        let line = begin_line(identity, &origin, session)?;
        self.length =
            store.replace_without_syncing_folder(&self.path, |out| out.write_all(&line))?;
        (self.origin, self.tail) = (origin, Tail::Nothing);
        store.sync_folder(&store.journals)
    }

    pub(crate) fn saved(&self) -> u32 {
        self.saved
    }

    pub(crate) fn bytes(&self) -> usize {
        usize::try_from(self.length).unwrap_or(usize::MAX)
    }

    /// Adds the session's new steps in one write: all of them, or none.
    pub(crate) fn save(&mut self, store: &Store, session: &Session) -> io::Result<()> {
        let steps = session.steps();
        if steps > self.saved {
            let mut lines = Vec::with_capacity(128);
            append_steps(&mut lines, session, self.saved);
            self.append(store, &lines)?;
            (self.saved, self.length) = (steps, self.length + lines.len() as u64);
        }
        Ok(())
    }

    /// Adds what a later revision needs to go on, if the engine can take a snapshot.
    pub(crate) fn rest(&mut self, store: &Store, session: &Session) -> io::Result<()> {
        self.save(store, session)?;
        let has_snapshots = session.current().engine().features().contains(&Feature::Snapshot);
        if self.tail != Tail::Rest && has_snapshots {
            let (mut recorder, mut text, mut line) = (Recorder::default(), Vec::new(), Vec::new());
            self.origin.record_parts(store, session, &mut recorder)?;
            self.origin.write_own_lines(session, &mut recorder, self.saved, &mut text)?;
            let recording = String::from_utf8(text).map_err(io::Error::other)?;
            let snapshot = session.clone().sealed(false).snapshot().map_err(io::Error::other)?;
            Record::Rest { hash: session.current().state_hash(), snapshot, recording }
                .append_to(&mut line);
            self.append(store, &line)?;
            self.tail = Tail::Rest;
        }
        self.close_file();
        Ok(())
    }

    /// Windows cannot shorten a file that is open only for appending, so this seeks instead.
    fn open_at_end(&self) -> io::Result<File> {
        let mut file = File::options().write(true).open(&self.path)?;
        file.seek(SeekFrom::Start(self.length))?;
        Ok(file)
    }

    fn append(&mut self, store: &Store, lines: &[u8]) -> io::Result<()> {
        let mut open = lock(&self.open);
        let was_open = open.is_some();
        let file = open.take().map_or_else(|| self.open_at_end(), Ok)?;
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

    /// Its shared parts go too, unless other journals follow them.
    pub(crate) fn delete(&mut self, store: &Store) -> io::Result<()> {
        self.close_file();
        match fs::remove_file(&self.path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => {}
        }
        // After a power loss, the journal must not be back without its base.
        if self.origin.base().is_some() && store.sync_folder(&store.journals).is_ok() {
            self.origin = Origin::Start;
        }
        Ok(())
    }
}
