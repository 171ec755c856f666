//! Finds the recordings and the outputs of evals under some paths.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::error::Error;
use crate::recording::header_at;

/// The file in an eval's folder that has a row for each game.
const EVAL_ROWS: &str = "games.jsonl";

/// A file as it was at the time of a scan. If it is written again, it no longer equals this.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Found {
    /// A recording's name in the page. For an eval, what goes in front of its games' names.
    pub(super) name: PathBuf,
    pub(super) path: PathBuf,
    pub(super) is_eval: bool,
    pub(super) modified: Option<SystemTime>,
    length: u64,
}

impl Found {
    fn new(name: &Path, path: &Path, is_eval: bool) -> Self {
        let metadata = fs::metadata(path).ok();
        Self {
            name: name.into(),
            path: path.into(),
            is_eval,
            modified: metadata.as_ref().and_then(|metadata| metadata.modified().ok()),
            length: metadata.map_or(0, |metadata| metadata.len()),
        }
    }
}

/// A path that the user gave.
pub(super) enum Root {
    File { name: String, path: PathBuf },
    Folder { prefix: PathBuf, path: PathBuf },
}

impl Root {
    /// Names are as short as they can be while they still differ.
    pub(super) fn all(paths: &[PathBuf]) -> Result<Vec<Self>, Error> {
        let short_names: HashSet<_> = paths.iter().map(|path| path.file_name()).collect();
        let root = |path: &PathBuf| {
            if path.is_dir() || is_eval_rows(path) {
                let path = if path.is_dir() { path.clone() } else { path.with_file_name(".") };
                fs::read_dir(&path).map_err(Error::unreadable(&path))?;
                let prefix = if paths.len() == 1 { PathBuf::new() } else { path.clone() };
                return Ok(Self::Folder { prefix, path });
            }
            let name = path.display().to_string();
            header_at(&name, path)?;
            let short = path.file_name().filter(|_| short_names.len() == paths.len());
            let name = short.map_or(name, |short| short.to_string_lossy().into());
            Ok(Self::File { name, path: path.clone() })
        };
        paths.iter().map(root).collect()
    }
}

/// A recording may have that name too.
fn is_eval_rows(path: &Path) -> bool {
    path.ends_with(EVAL_ROWS) && path.is_file() && header_at(EVAL_ROWS, path).is_err()
}

/// What is on the disk now.
#[derive(Default, Hash)]
pub(super) struct Scan {
    pub(super) files: Vec<Found>,
    pub(super) problems: Vec<String>,
}

impl Scan {
    pub(super) fn of(roots: &[Root]) -> Self {
        let mut scan = Self::default();
        for root in roots {
            match root {
                Root::File { name, path } => {
                    scan.files.push(Found::new(name.as_ref(), path, false))
                }
                Root::Folder { prefix, path } => scan.add_folder(prefix, path),
            }
        }
        scan
    }

    fn add_folder(&mut self, prefix: &Path, folder: &Path) {
        let rows = folder.join(EVAL_ROWS);
        if is_eval_rows(&rows) {
            return self.files.push(Found::new(prefix, &rows, true));
        }
        let mut listing = match fs::read_dir(folder)
            .and_then(Iterator::collect::<Result<Vec<_>, _>>)
        {
            Ok(listing) => listing,
            Err(cause) => return self.problems.push(Error::unreadable(folder)(cause).to_string()),
        };
        listing.sort_by_cached_key(|file| (file.file_name().len(), file.file_name()));
        for file in listing {
            let (name, path) = (prefix.join(file.file_name()), file.path());
            // Links to folders are not followed, since they may lead in a circle.
            if file.file_type().is_ok_and(|kind| kind.is_dir()) {
                self.add_folder(&name, &path);
            } else if path.extension().is_some_and(|e| e == "jsonl" || e == "gz") && path.is_file()
            {
                self.files.push(Found::new(&name, &path, false));
            }
        }
    }
}
