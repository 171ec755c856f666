//! The rows of the list of games, read from an eval's output or from a recording.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Component, Path, PathBuf};

use quaff_protocol::recording::Reader;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::scan::Found;
use crate::error::Error;
use crate::progress::{self, Forfeit, Progress};
use crate::recording::header_at;

/// A row has no room for more of a description or a note, in characters.
const LONGEST_TEXT: usize = 500;

/// A file with more faulty rows than this is no eval's.
const MOST_FAULTY_ROWS: usize = 1000;

/// One game in the list.
#[derive(Serialize)]
pub(super) struct Row {
    pub(super) name: String,
    /// An eval need not record every game.
    #[serde(rename = "recorded", serialize_with = "is_some")]
    pub(super) path: Option<PathBuf>,
    #[serde(flatten)]
    result: GameResult,
    /// An eval's rows do not have this.
    #[serde(flatten)]
    about: Option<About>,
}

fn is_some<S: serde::Serializer>(path: &Option<PathBuf>, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_bool(path.is_some())
}

/// It has the fields of a line of `games.jsonl`.
#[derive(Serialize, Deserialize)]
struct GameResult {
    seed: Value,
    outcome: String,
    cause: Option<String>,
    depth: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    branch: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    progression: Option<f64>,
    /// The groups that an eval put a death in.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    circumstances: BTreeMap<String, String>,
    score: Option<f64>,
    turns: Option<f64>,
    steps: Option<f64>,
    /// Only a game that its bot failed to finish has it.
    #[serde(skip_serializing)]
    stderr: Option<String>,
    #[serde(skip_serializing)]
    recording: Option<PathBuf>,
}

#[derive(Serialize)]
struct About {
    client: Option<String>,
    role: Option<String>,
    engine: Option<String>,
    rules: Option<String>,
    description: Option<String>,
    note: Option<String>,
}

impl Row {
    /// The first release told of a bot's fault only in the eval's row, and not in the recording.
    pub(super) fn forfeit(&self) -> Option<Forfeit> {
        let GameResult { outcome, cause, stderr, .. } = &self.result;
        let stderr = Some(stderr.clone()?);
        Some(Forfeit { fault: outcome.clone(), cause: cause.clone(), stderr })
    }
}

/// The games in one file, and what could not be read.
#[derive(Default)]
pub(super) struct Rows {
    pub(super) games: Vec<Row>,
    pub(super) problems: Vec<String>,
}

impl Rows {
    /// `data` is the server's data folder that the file is in, if it is in one.
    pub(super) fn of(file: &Found, data: Option<&Path>) -> Self {
        let rows = if file.is_eval { Self::of_eval(file) } else { Self::of_recording(file, data) };
        rows.unwrap_or_else(|error| Self { games: Vec::new(), problems: vec![error.to_string()] })
    }

    fn of_eval(file: &Found) -> Result<Self, Error> {
        let (mut rows, path) = (Self::default(), file.path.display());
        let mut reader = Reader::new(open(&file.path)?).map_err(Error::unreadable(&file.path))?;
        while rows.problems.len() < MOST_FAULTY_ROWS {
            match reader.next_text().map(|line| line.map(serde_json::from_slice)) {
                Ok(Some(Ok(result))) => rows.games.push(eval_row(file, result)),
                Ok(Some(Err(cause))) => {
                    let line = reader.line();
                    rows.problems.push(format!("Line {line} of {path} is left out: {cause}"));
                }
                Ok(None) => return Ok(rows),
                Err(damage) => {
                    rows.problems.push(format!("The rest of {path} is left out: {damage}"));
                    return Ok(rows);
                }
            }
        }
        rows.problems
            .push(format!("The rest of {path} is left out: too many of its lines are faulty"));
        Ok(rows)
    }

    fn of_recording(Found { name, path, .. }: &Found, data: Option<&Path>) -> Result<Self, Error> {
        let name = name.display().to_string();
        let (header, mut end) = (header_at(&name, path)?, Progress::default());
        for line in progress::lines(open(path)?) {
            let Some(line) = line else {
                end.ending = Some("damaged".into());
                break;
            };
            end.follow(line);
        }
        let short = |text: Option<&str>| Some(text?.chars().take(LONGEST_TEXT).collect());
        let result = GameResult {
            seed: as_seed(&header["seed"]),
            outcome: end.ending.unwrap_or_else(|| "unfinished".into()),
            cause: end.cause,
            depth: end.depth.map(|depth| depth as f64),
            branch: short(end.branch.as_deref()),
            level: None,
            progression: None,
            circumstances: BTreeMap::new(),
            score: end.score.map(|score| score as f64),
            turns: end.turn.map(|turn| turn as f64),
            steps: Some(end.step as f64),
            stderr: None,
            recording: None,
        };
        let about = Some(About {
            client: short(data.and_then(|data| client_of(path, data)).as_deref()),
            role: short(header["observation"]["hero"]["role"].as_str()),
            engine: short(header["scenario"]["engine"].as_str()),
            rules: short(header["rules"].as_str()),
            description: short(header["scenario"]["description"].as_str()),
            note: short(end.note.as_deref()),
        });
        let row = Row { name, path: Some(path.clone()), result, about };
        Ok(Self { games: vec![row], problems: Vec::new() })
    }
}

/// The name that a bot gave the server, which keeps it in a file called after the session.
fn client_of(recording: &Path, data: &Path) -> Option<String> {
    fs::read_to_string(data.join("clients").join(recording.file_stem()?)).ok()
}

/// A list or an object is no seed, and could take much memory in each of many rows.
fn as_seed(written: &Value) -> Value {
    if written.is_array() || written.is_object() { Value::Null } else { written.clone() }
}

fn open(path: &Path) -> Result<File, Error> {
    File::open(path).map_err(Error::unreadable(path))
}

fn eval_row(file: &Found, mut result: GameResult) -> Row {
    // The rows may be someone else's, so they name no file outside their folder.
    let inside = (result.recording.take())
        .filter(|path| path.components().all(|part| matches!(part, Component::Normal(_))));
    result.seed = as_seed(&result.seed);
    let seed = result.seed.as_str().map_or(result.seed.to_string(), String::from);
    let name = file.name.join(inside.clone().unwrap_or(format!("seed {seed}").into()));
    let path = inside.and_then(|path| Some(file.path.parent()?.join(path)));
    Row { name: name.display().to_string(), path, result, about: None }
}
