//! The steps that a game and its forks have in common, stored once.
//!
//! When a session with a long journal is forked, the journal's lines move into a *part*: a file
//! that never changes. The journals of both games then name that part as their base, and hold only
//! the steps after it. A part may have a base too.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::{fs, mem};

use quaff_session::Session;
use quaff_session::internal::Recorder;

use super::folder::{Store, files};
use super::lines::first_line;
use super::record::Begin;

const PART: &str = "part";
/// The extension of the file with a part's lines of the recording. A clean shutdown writes it.
const RECORDING: &str = "recording";

/// What comes before the steps in a journal or a part.
#[derive(Clone, Default)]
pub(crate) enum Origin {
    /// Its first line starts the game.
    #[default]
    Start,
    /// Its steps follow those of a part.
    After(Arc<Part>),
    /// Its first line starts the game from a snapshot. Another revision played the part, which now
    /// gives only the beginning of the recording.
    Upgraded(Arc<Part>),
}

impl Origin {
    /// The origin that a first line names. `None` if its base is not among `parts`.
    pub(super) fn of(begin: &Begin<'_>, parts: &Parts) -> Option<Self> {
        Self::from_base(begin.base.as_deref(), begin.start.is_some(), parts)
    }

    fn from_base(base: Option<&str>, has_start: bool, parts: &Parts) -> Option<Self> {
        let Some(base) = base else { return Some(Self::Start) };
        let part = Arc::clone(parts.get(base)?);
        Some(if has_start { Self::Upgraded(part) } else { Self::After(part) })
    }

    pub(super) fn base(&self) -> Option<&Arc<Part>> {
        match self {
            Self::Start => None,
            Self::After(part) | Self::Upgraded(part) => Some(part),
        }
    }

    /// The lines of the recording that the base's do not cover, up to step `last`.
    pub(super) fn write_own_lines(
        &self,
        session: &Session,
        recorder: &mut Recorder,
        last: u32,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        if let Self::After(part) = self {
            return recorder.write(session.timeline(), Some(part.steps), last, out);
        }
        out.write_all(own_earlier_lines(session).unwrap_or_default().as_bytes())?;
        recorder.write(session.timeline(), None, last, out)
    }

    /// Gives every part before this its file of recording lines, if it has none yet.
    pub(super) fn record_parts(
        &self,
        store: &Store,
        session: &Session,
        recorder: &mut Recorder,
    ) -> io::Result<()> {
        let parts = std::iter::successors(self.base(), |part| part.origin.base());
        let unrecorded: Vec<_> = parts.take_while(|part| !part.recording_path().exists()).collect();
        for part in unrecorded.into_iter().rev() {
            store.replace(&part.recording_path(), |out| {
                part.origin.write_own_lines(session, recorder, part.steps, out)
            })?;
        }
        Ok(())
    }
}

/// What other revisions played and no part holds. It is always the last piece.
pub(super) fn own_earlier_lines(session: &Session) -> Option<&str> {
    Some(session.timeline().earlier.as_ref()?.pieces().last()?.text())
}

/// A file of steps that several journals follow. The file goes when the last of them is deleted.
pub(crate) struct Part {
    /// Random digits, a dash, and `steps`.
    pub(super) name: String,
    pub(super) path: PathBuf,
    /// The number of its last step.
    pub(super) steps: u32,
    pub(super) origin: Origin,
    /// Whether a file that this process no longer tracks may need it.
    is_kept: AtomicBool,
}

/// By name.
pub(super) type Parts = HashMap<String, Arc<Part>>;

impl Part {
    /// Stores the lines of a journal that has this origin and so many steps.
    pub(super) fn write(
        store: &Store,
        origin: Origin,
        steps: u32,
        lines: &mut dyn io::Read,
    ) -> io::Result<Arc<Self>> {
        let name = format!("{:016x}-{steps}", getrandom::u64().map_err(io::Error::other)?);
        let path = store.shared.join(format!("{name}.{PART}"));
        let part = Self { name, path, steps, origin, is_kept: AtomicBool::new(false) };
        store.replace(&part.path, |out| io::copy(lines, out).map(drop))?;
        Ok(Arc::new(part))
    }

    pub(super) fn recording_path(&self) -> PathBuf {
        self.path.with_extension(RECORDING)
    }

    /// Whether its file, and those before it, stay when nothing in this process refers to it.
    pub(super) fn set_kept(&self, is_kept: bool) {
        self.is_kept.store(is_kept, SeqCst);
    }
}

impl Drop for Part {
    fn drop(&mut self) {
        if *self.is_kept.get_mut() {
            self.origin.base().inspect(|base| base.set_kept(true));
        } else {
            // What cannot be removed now is removed at the next start.
            let _ = fs::remove_file(self.recording_path());
            let _ = fs::remove_file(&self.path);
        }
        // A long chain would overflow the stack if each part dropped the one before it.
        let mut origin = mem::take(&mut self.origin);
        while let Origin::After(base) | Origin::Upgraded(base) = origin
            && let Some(mut base) = Arc::into_inner(base)
        {
            origin = mem::take(&mut base.origin);
            if *base.is_kept.get_mut() {
                origin.base().inspect(|older| older.set_kept(true));
            }
        }
    }
}

/// Every part in the folder whose chain of bases is whole. All are kept until told otherwise.
pub(super) fn find_parts(folder: &Path) -> io::Result<Parts> {
    let mut heads = HashMap::new();
    for path in files(folder, PART)? {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let steps = name.rsplit_once('-').and_then(|(_, steps)| steps.parse::<u32>().ok());
        if let (Some(steps), Some(begin)) = (steps, first_line(&path)) {
            heads.insert(name, (path, steps, begin.base, begin.start.is_some()));
        }
    }
    let mut parts = Parts::new();
    for name in Vec::from_iter(heads.keys().cloned()) {
        let (mut chain, mut next) = (Vec::new(), Some(name));
        while let Some((name, head)) = next.and_then(|name| heads.remove_entry(&name)) {
            next = head.2.clone();
            chain.push((name, head));
        }
        for (name, (path, steps, base, has_start)) in chain.into_iter().rev() {
            let Some(origin) = Origin::from_base(base.as_deref(), has_start, &parts) else { break };
            let is_kept = AtomicBool::new(true);
            parts.insert(name.clone(), Arc::new(Part { name, path, steps, origin, is_kept }));
        }
    }
    Ok(parts)
}
