//! The layout of the data folder, and how a file in it is written safely.

use std::fs::{self, DirBuilder, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use quaff_session::Session;

use super::handles::Handles;
use crate::threads::run_blocking;
use crate::{Config, Faults};

pub(super) const JOURNAL: &str = "journal";
/// The extension of a file that is still being written.
const DRAFT: &str = "draft";
const LOCK_TRIES: u32 = 50;
const LOCK_PAUSE: Duration = Duration::from_millis(10);

pub(crate) struct Store {
    pub(super) journals: PathBuf,
    /// The parts of journals that forks share.
    pub(super) shared: PathBuf,
    recordings: PathBuf,
    /// The recordings of forks, which a search bot makes by the thousand.
    forks: PathBuf,
    sync: bool,
    faults: Option<Arc<dyn Faults>>,
    pub(super) handles: Handles,
    /// The system releases its lock however the process ends.
    _lock: File,
}

/// A file, as full as a test says that the disk is.
pub(super) struct Disk<'a>(pub(super) &'a File, pub(super) &'a Store);

impl Write for Disk<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.1.faults.as_ref().map_or(bytes.len(), |faults| faults.room(bytes.len())) {
            0 => Err(io::ErrorKind::StorageFull.into()),
            room => self.0.write(&bytes[..room.min(bytes.len())]),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Store {
    pub(crate) fn open(folder: &Path, config: &Config) -> io::Result<Self> {
        let [journals, recordings, forks] =
            ["journals", "recordings", "forks"].map(|name| folder.join(name));
        [&recordings, &forks].into_iter().try_for_each(fs::create_dir_all)?;
        let lock = take_lock(&folder.join("lock"))?;
        let mut private = DirBuilder::new();
        // Journals hold the seeds of sealed games.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut private, 0o700);
        let shared = journals.join("shared");
        private.recursive(true).create(&shared)?;
        for inner in [&journals, &shared, &recordings, &forks] {
            files(inner, DRAFT)?.into_iter().try_for_each(fs::remove_file)?;
        }
        let (sync, faults) = (config.sync, config.faults.clone());
        let store = Self {
            journals,
            shared,
            recordings,
            forks,
            sync,
            faults,
            handles: Handles::new(),
            _lock: lock,
        };
        store.sync_folder(&store.journals)?;
        store.sync_folder(folder)?;
        Ok(store)
    }

    pub(super) fn journal_path(&self, name: &str) -> PathBuf {
        self.journals.join(format!("{name}.{JOURNAL}"))
    }

    pub(super) fn recording_path(&self, name: &str, is_fork: bool) -> PathBuf {
        if is_fork { &self.forks } else { &self.recordings }.join(format!("{name}.jsonl"))
    }

    pub(crate) fn archive(&self, name: &str, is_fork: bool, session: &Session) -> io::Result<()> {
        let path = self.recording_path(name, is_fork);
        run_blocking(|| self.replace(&path, |out| session.write_recording(out)))?;
        Ok(())
    }

    /// Writes a file that appears whole or not at all, and gives its length.
    pub(super) fn replace(
        &self,
        path: &Path,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<u64> {
        let length = self.replace_without_syncing_folder(path, content)?;
        path.parent().map_or(Ok(()), |folder| self.sync_folder(folder))?;
        Ok(length)
    }

    /// After an error from this, the old file is still there.
    pub(super) fn replace_without_syncing_folder(
        &self,
        path: &Path,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<u64> {
        let draft = path.with_extension(DRAFT);
        let write = || {
            let file = File::create(&draft)?;
            let mut out = BufWriter::new(Disk(&file, self));
            content(&mut out)?;
            out.flush()?;
            self.sync_file(&file)?;
            let length = file.metadata()?.len();
            fs::rename(&draft, path)?;
            Ok(length)
        };
        write().inspect_err(|_| drop(fs::remove_file(&draft)))
    }

    pub(super) fn sync_file(&self, file: &File) -> io::Result<()> {
        if self.sync { run_blocking(|| file.sync_data()) } else { Ok(()) }
    }

    pub(super) fn sync_folder(&self, folder: &Path) -> io::Result<()> {
        if self.sync && cfg!(unix) {
            run_blocking(|| File::open(folder)?.sync_all())
        } else {
            Ok(())
        }
    }
}

/// A server that was just killed may hold it for a moment more.
fn take_lock(path: &Path) -> io::Result<File> {
    // Windows cannot lock a file that is open only for appending.
    let file = File::options().create(true).write(true).truncate(false).open(path)?;
    for _ in 0..LOCK_TRIES {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_PAUSE),
            Err(TryLockError::Error(error)) => return Err(error),
        }
    }
    Err(io::Error::other("another server is using it"))
}

pub(super) fn files(folder: &Path, extension: &str) -> io::Result<Vec<PathBuf>> {
    let mut paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths.sort();
    Ok(paths)
}
