//! The recordings that `quaff view` was given. The page can ask for these alone, by name.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::BufRead;
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::recording::{self, unzipped};
use crate::{Error, Recording};

/// The rows of an eval's output.
const EVAL_ROWS: &str = "games.jsonl";
const MOST_PROBLEMS: usize = 5;

/// Recordings, each under a name of its own.
pub struct Shelf {
    title: String,
    entries: Vec<Entry>,
    /// Whether the entries were named one by one, and not found in a folder.
    picked: bool,
    problems: Vec<String>,
}

struct Entry {
    name: String,
    /// An eval need not record every game.
    path: Option<PathBuf>,
    /// Known without reading the file.
    summary: Option<Summary>,
}

/// A row of the list. An eval's rows have the same fields.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Summary {
    seed: Value,
    outcome: String,
    cause: Option<String>,
    depth: Option<f64>,
    score: Option<f64>,
    turns: Option<f64>,
    steps: Option<f64>,
}

impl Shelf {
    /// Each path is a recording, a folder of them, or an eval's output.
    pub fn new(paths: &[PathBuf]) -> Result<Self, Error> {
        let names: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
        let mut shelf =
            Self { title: names.join(", "), entries: vec![], picked: true, problems: vec![] };
        let short_names: HashSet<_> = paths.iter().map(|path| path.file_name()).collect();
        for (path, name) in paths.iter().zip(names) {
            let is_eval_rows = path.ends_with(EVAL_ROWS) && header_of(&name, path).is_err();
            if path.is_dir() || (is_eval_rows && path.is_file()) {
                let folder = if is_eval_rows { &path.with_file_name(".") } else { path };
                shelf.picked = false;
                shelf.add_folder(folder, if paths.len() == 1 { Path::new("") } else { folder })?;
            } else {
                header_of(&name, path)?;
                let short = path.file_name().filter(|_| short_names.len() == paths.len());
                let name = short.map_or(name, |short| short.to_string_lossy().into());
                shelf.entries.push(Entry { name, path: Some(path.clone()), summary: None });
            }
        }
        Ok(shelf)
    }

    /// The names of the games to show at once: one, two side by side, or none if it takes a list.
    pub fn shown(&self) -> Vec<&str> {
        let at_once = self.picked && self.entries.len() <= 2;
        self.entries.iter().filter(|_| at_once).map(|entry| &*entry.name).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn open(&self, name: &str) -> Result<Recording, Error> {
        let entry = self.entries.iter().find(|entry| entry.name == name);
        let path = entry.and_then(|entry| entry.path.as_ref()).ok_or_else(|| {
            let cause = std::io::Error::other("it is not among the recordings given to quaff view");
            Error::Unreadable { name: name.into(), cause }
        })?;
        Recording::open(name, path)
    }

    fn add_folder(&mut self, folder: &Path, prefix: &Path) -> Result<(), Error> {
        let rows = folder.join(EVAL_ROWS);
        if rows.is_file() && header_of(EVAL_ROWS, &rows).is_err() {
            return self.add_eval(folder, prefix);
        }
        let listing = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let mut listing = listing.map_err(Error::unreadable(folder))?;
        listing.sort_by_key(|file| (file.file_name().len(), file.file_name()));
        for file in listing {
            let (path, name) = (file.path(), prefix.join(file.file_name()));
            // Links to folders are not followed, since they may lead in a circle.
            if file.file_type().is_ok_and(|kind| kind.is_dir()) {
                let problem = self.add_folder(&path, &name).err();
                self.problems.extend(problem.map(|error| error.to_string()));
            } else if path.is_file() && path.extension().is_some_and(|e| e == "jsonl" || e == "gz")
            {
                let name = name.display().to_string();
                self.entries.push(Entry { name, path: Some(path), summary: None });
            }
        }
        Ok(())
    }

    fn add_eval(&mut self, folder: &Path, prefix: &Path) -> Result<(), Error> {
        #[derive(Deserialize)]
        struct Row {
            recording: Option<PathBuf>,
            #[serde(flatten)]
            summary: Summary,
        }
        let rows = folder.join(EVAL_ROWS);
        let text = fs::read(&rows).map_err(Error::unreadable(&rows))?;
        let lines = (1..).zip(text.split(|&byte| byte == b'\n'));
        for (number, line) in lines.filter(|(_, line)| !line.trim_ascii().is_empty()) {
            let Row { recording, summary } = match serde_json::from_slice(line) {
                Ok(row) => row,
                Err(cause) => {
                    let rows = rows.display();
                    self.problems.push(format!("Line {number} of {rows} is left out: {cause}"));
                    continue;
                }
            };
            // The rows may be someone else's, so they name no file outside their folder.
            let inside = recording
                .filter(|path| path.components().all(|part| matches!(part, Component::Normal(_))));
            let seed = summary.seed.as_str().map_or(summary.seed.to_string(), String::from);
            let name = prefix.join(inside.clone().unwrap_or(format!("seed {seed}").into()));
            let (name, path) = (name.display().to_string(), inside.map(|path| folder.join(path)));
            self.entries.push(Entry { name, path, summary: Some(summary) });
        }
        Ok(())
    }

    /// What the list shows. It reads every recording that no eval has summed up.
    pub(crate) fn listing(&self) -> Value {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        let shares = self.entries.chunks(self.entries.len().div_ceil(threads).max(1));
        let rows: Vec<_> = std::thread::scope(|scope| {
            let readers: Vec<_> = shares
                .map(|share| scope.spawn(|| share.iter().map(Entry::row).collect::<Vec<_>>()))
                .collect();
            readers.into_iter().flat_map(|reader| reader.join().unwrap_or_default()).collect()
        });
        let (mut games, mut problems) = (Vec::new(), self.problems.clone());
        for row in rows {
            match row {
                Ok(game) => games.push(game),
                Err(error) => problems.push(error.to_string()),
            }
        }
        if problems.len() > MOST_PROBLEMS {
            let more = problems.drain(MOST_PROBLEMS..).count();
            problems.push(format!("{more} more could not be read."));
        }
        json!({ "title": self.title, "games": games, "problems": problems })
    }
}

impl Entry {
    fn row(&self) -> Result<Value, Error> {
        let mut row = match (&self.summary, &self.path) {
            (None, Some(path)) => json!(summarize(&self.name, path)?),
            (summary, _) => json!(summary),
        };
        row["name"] = json!(self.name);
        row["recorded"] = json!(self.path.is_some());
        Ok(row)
    }
}

fn header_of(name: &str, path: &Path) -> Result<Value, Error> {
    recording::header(name, File::open(path).map_err(Error::unreadable(path))?)
}

/// The few fields of a line that the list needs. They are the same in every revision.
#[derive(Deserialize)]
struct Glance {
    step: Option<f64>,
    #[serde(default, alias = "observation")]
    delta: Progress,
}

#[derive(Default, Deserialize)]
struct Progress {
    turn: Option<f64>,
    depth: Option<f64>,
    score: Option<f64>,
    outcome: Option<Value>,
}

fn summarize(name: &str, path: &Path) -> Result<Summary, Error> {
    let seed = header_of(name, path)?["seed"].take();
    let mut summary = Summary { seed, outcome: "unfinished".into(), ..Summary::default() };
    let file = File::open(path).and_then(unzipped).map_err(Error::unreadable(path))?;
    for line in file.lines() {
        let line = line.as_deref().map(|line| line.trim_start_matches('\u{feff}').trim());
        if line.is_ok_and(str::is_empty) {
            continue;
        }
        let Some(Glance { step, delta }) = line.ok().and_then(|l| serde_json::from_str(l).ok())
        else {
            return Ok(Summary { outcome: "damaged".into(), ..summary });
        };
        summary.steps = step.or(summary.steps).or(Some(0.0));
        summary.turns = delta.turn.or(summary.turns);
        summary.depth = delta.depth.or(summary.depth);
        summary.score = delta.score.or(summary.score);
        if let Some(outcome) = delta.outcome {
            summary.outcome = outcome["type"].as_str().unwrap_or("unknown").into();
            summary.cause = outcome["cause"].as_str().map(String::from);
        }
    }
    Ok(summary)
}
