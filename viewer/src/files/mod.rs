//! The recordings that the page may show. It can ask for these alone, and only by name.

mod rows;
mod scan;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::{Value, json};

use self::rows::Rows;
use self::scan::{Found, Root, Scan};
use crate::error::Error;
use crate::progress::Forfeit;
use crate::recording::Recording;

const MOST_PROBLEMS: usize = 5;
/// How many recordings of a server's data folder are listed.
const MOST_FROM_SERVER: usize = 2000;

/// Files and folders of recordings. Each recording has a name of its own.
///
/// The disk is looked at again for each request, so the files may change while they are shown.
pub struct RecordingFiles {
    title: String,
    roots: Vec<Root>,
    /// The data folder of a server. Only the newest of its recordings are listed.
    data: Option<PathBuf>,
    /// A file is read again only once it has changed.
    cache: Mutex<HashMap<Found, Arc<Rows>>>,
    /// It makes the version of a list, which no other run of the program will repeat.
    hasher: RandomState,
}

impl RecordingFiles {
    /// Each path is a recording, a folder of them, or an eval's output.
    pub fn new(paths: &[PathBuf]) -> Result<Self, Error> {
        let names: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
        Ok(Self::at(names.join(", "), Root::all(paths)?))
    }

    /// The recordings in a server's data folder, which need not exist yet.
    pub(crate) fn of_server(data: &Path) -> Self {
        let root = Root::Folder { prefix: PathBuf::new(), path: data.join("recordings") };
        Self { data: Some(data.into()), ..Self::at(String::new(), vec![root]) }
    }

    fn at(title: String, roots: Vec<Root>) -> Self {
        Self { title, roots, data: None, cache: Mutex::default(), hasher: RandomState::new() }
    }

    /// The names of the games to show at once: one, two side by side, or none if it takes a list.
    pub fn shown(&self) -> Vec<&str> {
        let names = self.roots.iter().map(|root| match root {
            Root::File { name, .. } if self.roots.len() <= 2 => Some(name.as_str()),
            _ => None,
        });
        names.collect::<Option<_>>().unwrap_or_default()
    }

    /// Whether there is no recording, and no game of an eval.
    pub fn is_empty(&self) -> bool {
        let is_empty_eval = |file: &Found| file.is_eval && self.rows_of(file).games.is_empty();
        Scan::of(&self.roots).files.iter().all(is_empty_eval)
    }

    /// Reads the recording that has this name in the list.
    pub fn open(&self, name: &str) -> Result<Recording, Error> {
        Ok(self.open_with_forfeit(name)?.0)
    }

    /// Also gives the fault of the game's bot, if an eval's row tells of one.
    pub(crate) fn open_with_forfeit(
        &self,
        name: &str,
    ) -> Result<(Recording, Option<Forfeit>), Error> {
        let found = Scan::of(&self.roots).files.into_iter().find_map(|file| {
            if !file.is_eval {
                return (file.name.to_string_lossy() == name).then_some((file.path, None));
            }
            let rows = self.rows_of(&file);
            let row = rows.games.iter().find(|row| row.name == name)?;
            Some((row.path.clone()?, row.forfeit()))
        });
        let (path, forfeit) = found.ok_or_else(|| {
            let cause = io::Error::other("it is not among the recordings that this page may show");
            Error::Unreadable { name: name.into(), cause }
        })?;
        Ok((Recording::open(name, &path)?, forfeit))
    }

    /// What the list shows, or null if that is still the `known` version.
    pub(crate) fn listing(&self, known: &str) -> Value {
        let mut scan = Scan::of(&self.roots);
        let version = format!("{:x}", self.hasher.hash_one(&scan));
        if version == known {
            return Value::Null;
        }
        let mut older = 0;
        if self.data.is_some() {
            scan.files.sort_by_key(|file| Reverse(file.modified));
            older = scan.files.len().saturating_sub(MOST_FROM_SERVER);
            scan.files.truncate(MOST_FROM_SERVER);
        }
        let read = self.rows_of_all(&scan.files);
        let games: Vec<_> = read.iter().flat_map(|rows| &rows.games).collect();
        let mut problems = scan.problems;
        problems.extend(read.iter().flat_map(|rows| &rows.problems).cloned());
        if problems.len() > MOST_PROBLEMS {
            let more = problems.drain(MOST_PROBLEMS..).count();
            problems.push(format!("{more} more could not be read."));
        }
        json!({ "version": version, "title": self.title, "games": games, "problems": problems, "older": older })
    }

    fn cache(&self) -> MutexGuard<'_, HashMap<Found, Arc<Rows>>> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn rows_of(&self, file: &Found) -> Arc<Rows> {
        let cached = self.cache().get(file).cloned();
        cached.unwrap_or_else(|| {
            let rows = Arc::new(Rows::of(file, self.data.as_deref()));
            self.cache().insert(file.clone(), Arc::clone(&rows));
            rows
        })
    }

    /// Reads on every core, and forgets all other files.
    fn rows_of_all(&self, files: &[Found]) -> Vec<Arc<Rows>> {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        let read = |share: &[Found]| -> Vec<_> {
            share.iter().map(|file| (file.clone(), self.rows_of(file))).collect()
        };
        let pairs: Vec<_> = std::thread::scope(|scope| {
            let shares = files.chunks(files.len().div_ceil(threads).max(1));
            let readers: Vec<_> = shares.map(|share| scope.spawn(move || read(share))).collect();
            readers.into_iter().flat_map(|reader| reader.join().unwrap_or_default()).collect()
        });
        let rows = pairs.iter().map(|(_, rows)| Arc::clone(rows)).collect();
        *self.cache() = pairs.into_iter().collect();
        rows
    }
}
