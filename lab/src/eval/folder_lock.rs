//! Keeps two runs from sharing an output folder.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use super::files::unusable;
use crate::error::{Error, InFile};

/// The lock has a file of its own, because on Windows no one else can read a locked file.
pub(crate) struct FolderLock {
    path: PathBuf,
    _file: File,
}

impl FolderLock {
    pub(crate) fn take(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(".lock");
        // Windows cannot lock a file that is open for appending only.
        let mut options = File::options();
        let file = options.write(true).create(true).truncate(false).open(&path).in_file(&path)?;
        // A file system without locks is used all the same. If the file is gone, its holder has
        // only just removed it.
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) || !path.exists() {
            return Err(unusable(folder, "another run is writing there"));
        }
        Ok(Self { path, _file: file })
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
