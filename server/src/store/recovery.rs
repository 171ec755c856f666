//! Brings sessions back from their journals.

use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use quaff_engine::{Game, REVISION};
use quaff_protocol::Start;
use serde::Deserialize;
use serde_json::Value;

use super::journal::{Journal, Tail};
use super::record::{Begin, FORMAT_VERSION, Identity, Record, content};
use super::{JOURNAL, Store, files};
use crate::Session;
use crate::recorder::Earlier;
use crate::threads::catch_panic;

pub(crate) struct Recovered {
    pub(crate) identity: Identity,
    pub(crate) session: Session,
    pub(crate) journal: Journal,
    /// Whether the recording of its finished game is there.
    pub(crate) is_archived: bool,
}

/// Why a journal was left untouched. A client may be told it, so it holds nothing of the game.
type Obstacle = String;

fn damaged(cause: impl Display) -> Obstacle {
    format!("its journal is damaged: {cause}")
}

impl Store {
    /// Each journal's session name, and what came of it.
    pub(crate) fn recover(&self) -> io::Result<Vec<(String, Result<Recovered, Obstacle>)>> {
        let recover = |path: &Path| {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let result = catch_panic(|| self.recover_one(&name, path));
            let result = result.unwrap_or_else(|_| Err("playing its journal again failed".into()));
            if let Err(obstacle) = &result {
                tracing::error!(file = %path.display(), "a session is left untouched, as {obstacle}");
            }
            (name, result)
        };
        Ok(files(&self.journals, JOURNAL)?.iter().map(|path| recover(path)).collect())
    }

    fn recover_one(&self, name: &str, path: &Path) -> Result<Recovered, Obstacle> {
        let bytes =
            fs::read(path).map_err(|error| format!("its journal cannot be read: {error}"))?;
        let mut lines: Vec<_> = bytes.split_inclusive(|&byte| byte == b'\n').collect();
        let begin = read_begin(lines.first().copied().unwrap_or_default())?;
        let mut tail = Tail::Nothing;
        if let Some(last) = lines.pop_if(|last| content(last).is_none()) {
            // A kill leaves a line without its end. This may be a power loss, or it may be worse.
            if last.ends_with(b"\n") {
                keep_copy(path, &damaged("its last line is not as it was written"))?;
            }
            tracing::warn!(file = %path.display(), "the last line of a journal is torn, and is dropped");
            tail = Tail::Torn;
        }
        let rest = lines.last().and_then(|last| read(last)).and_then(|record| match record {
            Record::Rest { hash, snapshot, recording } => Some((hash, snapshot, recording)),
            _ => None,
        });
        if rest.is_some() {
            lines.pop();
            tail = if tail == Tail::Torn { Tail::Torn } else { Tail::Rest };
        }
        let replayed = replay(&begin, &lines[1..]).and_then(|session| match &rest {
            Some((hash, ..)) if *hash != session.game().state_hash() => {
                Err(damaged("it ends elsewhere"))
            }
            _ => Ok(session),
        });
        let (session, journal) = match (replayed, rest) {
            (Ok(session), _) => {
                let length = lines.iter().map(|line| line.len() as u64).sum();
                let saved = session.game().steps();
                (
                    session,
                    Journal {
                        path: path.to_owned(),
                        saved,
                        length,
                        tail,
                        open: Default::default(),
                    },
                )
            }
            (Err(obstacle), Some((_, snapshot, recording))) => {
                let game =
                    Game::restore(&snapshot).map_err(|_| damaged("its snapshot does not load"))?;
                if begin.revision == REVISION {
                    keep_copy(path, &obstacle)?;
                }
                let session = as_begun(Session::from_game(game), &begin, Some(recording));
                let journal = Journal::create(self, name, begin.identity.clone(), &session)
                    .map_err(|error| format!("its journal cannot be written anew: {error}"))?;
                tracing::info!(
                    session = name,
                    "a session goes on from its snapshot, in a new segment"
                );
                (session, journal)
            }
            (Err(obstacle), None) => return Err(obstacle),
        };
        let is_archived =
            session.is_over() && self.recording_path(name, begin.identity.is_fork).exists();
        Ok(Recovered { identity: begin.identity, session, journal, is_archived })
    }
}

/// For a journal that is about to be mended.
fn keep_copy(path: &Path, damage: &str) -> Result<(), Obstacle> {
    let copy = path.with_extension("damaged");
    fs::copy(path, &copy).map_err(|error| format!("{damage}, and cannot be copied: {error}"))?;
    tracing::warn!(copy = %copy.display(), "a session goes on from what is sound, though {damage}");
    Ok(())
}

fn read(line: &[u8]) -> Option<Record<'static>> {
    serde_json::from_slice(content(line)?).ok()
}

fn read_begin(line: &[u8]) -> Result<Begin<'static>, Obstacle> {
    let json = content(line).and_then(|json| serde_json::from_slice::<Value>(json).ok());
    let json = json.ok_or_else(|| damaged("line 1 is not as it was written"))?;
    match json["begin"]["format"].as_u64() {
        Some(format) if format != u64::from(FORMAT_VERSION) => Err(format!(
            "its journal has format {format}, and this release reads format {FORMAT_VERSION}"
        )),
        _ => {
            Begin::deserialize(&json["begin"]).map_err(|_| damaged("line 1 does not begin a game"))
        }
    }
}

fn as_begun(session: Session, begin: &Begin<'_>, earlier: Option<String>) -> Session {
    let mut session = session.sealed(begin.sealed).viewed(begin.view, begin.legal_actions);
    session.past.earlier = earlier.map(|text| Arc::new(Earlier::new(text)));
    session
}

fn replay(begin: &Begin<'_>, lines: &[&[u8]]) -> Result<Session, Obstacle> {
    if begin.revision != REVISION {
        return Err(format!(
            "its server, of revision {}, did not shut down cleanly, and this release has revision \
             {REVISION}; run the old release on the data folder once, and stop it with Ctrl-C or SIGTERM",
            begin.revision
        ));
    }
    let session =
        Start::deserialize(&begin.start).ok().and_then(|start| Session::start(&start, 0).ok());
    let session = session.ok_or_else(|| damaged("its game does not start"))?;
    let mut session = as_begun(session, begin, begin.earlier.as_deref().map(String::from));
    for (line, number) in lines.iter().zip(2..) {
        let fits = match read(line) {
            Some(Record::Step { number, action, note, counters }) => {
                number.checked_sub(1) == Some(session.game().steps())
                    && session.act(action, note.as_deref(), counters.as_deref()).is_ok()
            }
            Some(Record::Checkpoint(hash)) => hash == session.game().state_hash(),
            Some(_) => false,
            None => return Err(damaged(format_args!("line {number} is not as it was written"))),
        };
        if !fits {
            return Err(damaged(format_args!("line {number} does not fit the game")));
        }
    }
    Ok(session)
}
