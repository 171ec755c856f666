//! Brings sessions back from their journals.

use std::path::Path;
use std::{fs, io};

use quaff_session::{Engines, Session};

use super::folder::{JOURNAL, Store, files};
use super::journal::{Journal, Tail};
use super::lines::{Lines, first_line};
use super::record::{Identity, Obstacle, Record, content, damaged, read};
use super::replay::Replayer;
use super::shared::{Origin, Parts, find_parts};
use crate::threads::catch_panic;

pub(crate) struct Recovered {
    pub(crate) identity: Identity,
    pub(crate) session: Session,
    pub(crate) journal: Journal,
    /// Whether the recording of its finished game is there.
    pub(crate) is_archived: bool,
}

/// What a clean shutdown left at the end of a journal.
struct Rest {
    hash: String,
    snapshot: String,
    recording: String,
}

impl Store {
    /// Each journal's session name, and what came of it.
    pub(crate) fn recover(
        &self,
        engines: &Engines,
    ) -> io::Result<Vec<(String, Result<Recovered, Obstacle>)>> {
        let (journals, parts) = (files(&self.journals, JOURNAL)?, find_parts(&self.shared)?);
        let of_parts = parts.values().filter_map(|part| Some(part.origin.base()?.name.clone()));
        let with_base = journals.iter().filter(|_| !parts.is_empty());
        let of_journals = with_base.filter_map(|path| first_line(path)?.base);
        let mut replayer = Replayer::new(engines, of_parts.chain(of_journals));
        let recover = |path: &Path| {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let result = catch_panic(|| self.recover_one(&name, path, &parts, &mut replayer));
            let result = result.unwrap_or_else(|_| Err("playing its journal again failed".into()));
            if let Err(obstacle) = &result {
                tracing::error!(file = %path.display(), "a session is left untouched, as {obstacle}");
            }
            (name, result)
        };
        let results: Vec<_> = journals.iter().map(AsRef::as_ref).map(recover).collect();
        // A journal that was left untouched may need any part.
        let keeps_all = results.iter().any(|(_, result)| result.is_err());
        parts.values().for_each(|part| part.set_kept(keeps_all));
        Ok(results)
    }

    fn recover_one(
        &self,
        name: &str,
        path: &Path,
        parts: &Parts,
        replayer: &mut Replayer<'_>,
    ) -> Result<Recovered, Obstacle> {
        let (begin, mut lines) = Lines::open(path)?;
        let origin = Origin::of(&begin, parts);
        let origin = origin.ok_or_else(|| damaged("a shared part is missing or unreadable"))?;
        let (length, tail, rest) = find_tail(&mut lines, path)?;
        let replayed = replayer.replay(&begin, &origin, lines.ending_at(length));
        let replayed = replayed.and_then(|session| match &rest {
            Some(rest) if rest.hash != session.current().state_hash() => {
                Err(damaged("it ends elsewhere"))
            }
            _ => Ok(session),
        });
        let (mut session, journal) = match (replayed, rest) {
            (Ok(session), _) => {
                let journal = Journal::found(path, origin, session.steps(), length, tail);
                (session, journal)
            }
            (Err(obstacle), Some(Rest { snapshot, recording, .. })) => {
                let session = replayer.go_on_from(snapshot, recording, &begin, &origin)?;
                if begin.revision == session.current().revision() {
                    keep_copy(path, &obstacle)?;
                }
                let origin = origin.base().cloned().map_or(Origin::Start, Origin::Upgraded);
                let journal = Journal::create(self, name, begin.identity.clone(), origin, &session)
                    .map_err(|error| format!("its journal cannot be written anew: {error}"))?;
                tracing::info!(
                    session = name,
                    "a session goes on from its snapshot, in a new segment"
                );
                (session, journal)
            }
            (Err(obstacle), None) => return Err(obstacle),
        };
        // There may be more journals than the engine has room for games.
        session.make_dormant();
        let is_archived =
            session.is_over() && self.recording_path(name, begin.identity.is_fork).exists();
        Ok(Recovered { identity: begin.identity, session, journal, is_archived })
    }
}

/// Gives the journal's length without its tail, and what the tail holds.
fn find_tail(lines: &mut Lines, path: &Path) -> Result<(u64, Tail, Option<Rest>), Obstacle> {
    let (start, text) = lines.last_two()?;
    let mut last: Vec<_> = text.split_inclusive(|&byte| byte == b'\n').collect();
    let (tail, rest) = take_tail(&mut last, path)?;
    Ok((start + last.iter().map(|line| line.len() as u64).sum::<u64>(), tail, rest))
}

/// Takes off the lines that are not steps of the game: a torn one, and that of a clean shutdown.
fn take_tail(lines: &mut Vec<&[u8]>, path: &Path) -> Result<(Tail, Option<Rest>), Obstacle> {
    let mut tail = Tail::Nothing;
    if let Some(last) = lines.pop_if(|last| content(last).is_none()) {
        // A kill leaves a line without its end. This may be a power loss, or it may be worse.
        if last.ends_with(b"\n") {
            keep_copy(path, &damaged("its last line is not as it was written"))?;
        }
        tracing::warn!(file = %path.display(), "the last line of a journal is torn, and is dropped");
        tail = Tail::Torn;
    }
    let Some(Record::Rest { hash, snapshot, recording }) = lines.last().and_then(|last| read(last))
    else {
        return Ok((tail, None));
    };
    lines.pop();
    let tail = if tail == Tail::Torn { Tail::Torn } else { Tail::Rest };
    Ok((tail, Some(Rest { hash, snapshot, recording })))
}

/// For a journal that is about to be mended.
fn keep_copy(path: &Path, damage: &str) -> Result<(), Obstacle> {
    let copy = path.with_extension("damaged");
    fs::copy(path, &copy).map_err(|error| format!("{damage}, and cannot be copied: {error}"))?;
    tracing::warn!(copy = %copy.display(), "a session goes on from what is sound, though {damage}");
    Ok(())
}
