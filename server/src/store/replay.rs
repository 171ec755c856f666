//! Plays the lines of journals again, and those of each shared part only once.

use std::collections::HashMap;
use std::fs;
use std::sync::Arc;

use quaff_protocol::{ErrorCode, ErrorReply, Start};
use quaff_session::internal::{EarlierLines, EarlierRecording, NotePool};
use quaff_session::{Engines, REVISION, Session};
use serde::Deserialize;
use sha2::{Digest, Sha256};

use super::lines::Lines;
use super::record::{Begin, Obstacle, Record, damaged, read};
use super::shared::{Origin, Part};

/// A `start` request of fewer bytes is small beside its game.
const LARGE_START_BYTES: usize = 64 << 10;
/// An engine may have room for only so many games, so further shared sessions are kept dormant.
const MOST_KEPT_AWAKE: usize = 32;

pub(super) struct Replayer<'a> {
    engines: &'a Engines,
    /// How many journals and parts name each part as their base.
    followers: HashMap<String, usize>,
    /// The sessions at the ends of the parts that have several followers. Clones share memory.
    branch_points: HashMap<String, Result<Session, Obstacle>>,
    recordings: HashMap<String, Arc<EarlierLines>>,
    /// The sessions that large `start` requests began, by the request's hash. The first release
    /// wrote the request again for each fork.
    large_starts: HashMap<[u8; 32], Session>,
    notes: NotePool,
}

impl<'a> Replayer<'a> {
    /// `bases` has the base of every journal and part that has one.
    pub(super) fn new(engines: &'a Engines, bases: impl Iterator<Item = String>) -> Self {
        let mut followers = HashMap::new();
        bases.for_each(|base| *followers.entry(base).or_default() += 1);
        Self {
            engines,
            followers,
            branch_points: HashMap::new(),
            recordings: HashMap::new(),
            large_starts: HashMap::new(),
            notes: NotePool::default(),
        }
    }

    /// The session after a journal's first line and these further ones.
    pub(super) fn replay(
        &mut self,
        begin: &Begin<'_>,
        origin: &Origin,
        lines: Lines,
    ) -> Result<Session, Obstacle> {
        let session = match origin {
            Origin::After(part) => self.session_after(part)?,
            _ => self.start(begin, origin)?,
        };
        play_lines(session, begin, lines, &mut self.notes)
    }

    /// A session that goes on from a snapshot of a journal's game, with this recording behind it.
    pub(super) fn go_on_from(
        &mut self,
        snapshot: String,
        recording: String,
        begin: &Begin<'_>,
        origin: &Origin,
    ) -> Result<Session, Obstacle> {
        let session = self.start_on(begin, Start::from_snapshot(snapshot));
        let mut session =
            session.map_err(|error| not_started(&error, "its snapshot does not load"))?;
        session.timeline_mut().earlier = Some(self.earlier(origin, recording)?);
        Ok(with_settings(session, begin))
    }

    fn start_on(&self, begin: &Begin<'_>, mut start: Start) -> Result<Session, ErrorReply> {
        start.engine = Some(self.engines.of_stored(begin.engine.as_deref())?.name().to_owned());
        Session::start_on(self.engines, &start, 0)
    }

    /// As [`Replayer::start_on`], but the sessions of equal large requests share memory.
    fn start_once(&mut self, begin: &Begin<'_>, start: Start) -> Result<Session, ErrorReply> {
        let json = serde_json::to_vec(&(&begin.engine, &begin.start)).ok();
        let hash = json.filter(|json| json.len() >= LARGE_START_BYTES).map(Sha256::digest);
        let Some(hash) = hash.map(<[u8; 32]>::from) else { return self.start_on(begin, start) };
        if !self.large_starts.contains_key(&hash) {
            let session = self.kept(self.start_on(begin, start)?);
            self.large_starts.insert(hash, session);
        }
        Ok(self.large_starts[&hash].clone())
    }

    fn kept(&self, mut session: Session) -> Session {
        let limit = session.current().engine().most_games().unwrap_or(u32::MAX);
        let room = MOST_KEPT_AWAKE.min(limit as usize / 4);
        if self.branch_points.len() + self.large_starts.len() >= room {
            session.make_dormant();
        }
        session
    }

    fn start(&mut self, begin: &Begin<'_>, origin: &Origin) -> Result<Session, Obstacle> {
        const FAULT: &str = "its game does not start";
        let start = begin.start.as_ref().and_then(|start| Start::deserialize(start).ok());
        let mut session = match start.map(|start| self.start_once(begin, start)) {
            Some(Ok(session)) => session,
            Some(Err(error)) if error.code == ErrorCode::EngineUnavailable => {
                return Err(not_started(&error, FAULT));
            }
            _ => return check_revision(begin, REVISION).and(Err(damaged(FAULT))),
        };
        if let Some(lines) = &begin.earlier {
            session.timeline_mut().earlier = Some(self.earlier(origin, lines.to_string())?);
        }
        Ok(session)
    }

    fn session_after(&mut self, last: &Part) -> Result<Session, Obstacle> {
        let (mut chain, mut session, mut next) = (Vec::new(), None, Some(last));
        while let Some(part) = next.take() {
            session = self.branch_points.get(&part.name).cloned();
            if session.is_none() {
                chain.push(part);
                if let Origin::After(base) = &part.origin {
                    next = Some(base);
                }
            }
        }
        for part in chain.into_iter().rev() {
            let played = session.transpose().and_then(|before| self.play_part(part, before));
            if self.followers.get(&part.name).is_some_and(|&followers| followers > 1) {
                let kept = played.clone().map(|session| self.kept(session));
                self.branch_points.insert(part.name.clone(), kept);
            }
            session = Some(played);
        }
        session.expect("the last part was either known or played")
    }

    fn play_part(&mut self, part: &Part, before: Option<Session>) -> Result<Session, Obstacle> {
        let play = || {
            let (begin, lines) = Lines::open(&part.path)?;
            let session = before.map_or_else(|| self.start(&begin, &part.origin), Ok)?;
            let session = play_lines(session, &begin, lines, &mut self.notes)?;
            if session.steps() == part.steps { Ok(session) } else { Err(damaged("it is cut off")) }
        };
        play().map_err(|obstacle| format!("{obstacle} (in its shared part {})", part.name))
    }

    /// The recordings of all the parts before an origin, and then the journal's own lines.
    fn earlier(&mut self, origin: &Origin, own: String) -> Result<Arc<EarlierRecording>, Obstacle> {
        let mut pieces = vec![Arc::new(EarlierLines::new(own))];
        for part in std::iter::successors(origin.base(), |part| part.origin.base()) {
            if !self.recordings.contains_key(&part.name) {
                let text = fs::read_to_string(part.recording_path()).map_err(|error| {
                    format!(
                        "the recording of its shared part {} cannot be read: {error}",
                        part.name
                    )
                })?;
                self.recordings.insert(part.name.clone(), Arc::new(EarlierLines::new(text)));
            }
            pieces.push(Arc::clone(&self.recordings[&part.name]));
        }
        pieces.reverse();
        Ok(Arc::new(EarlierRecording::new(pieces)))
    }
}

fn not_started(error: &ErrorReply, damage: &str) -> Obstacle {
    match error.code {
        ErrorCode::EngineUnavailable => format!("its engine is not available ({})", error.message),
        _ => damaged(damage),
    }
}

fn check_revision(begin: &Begin<'_>, current: u32) -> Result<(), Obstacle> {
    if begin.revision == current {
        return Ok(());
    }
    Err(format!(
        "its server, of revision {}, did not shut down cleanly, and this release has revision \
         {current}; run the old release on the data folder once, and stop it with Ctrl-C or SIGTERM",
        begin.revision
    ))
}

fn with_settings(session: Session, begin: &Begin<'_>) -> Session {
    session.sealed(begin.sealed).viewed(begin.view, begin.legal_actions)
}

fn play_lines(
    session: Session,
    begin: &Begin<'_>,
    mut lines: Lines,
    notes: &mut NotePool,
) -> Result<Session, Obstacle> {
    check_revision(begin, session.current().revision())?;
    let mut session = with_settings(session, begin);
    let mut number = 1_u64;
    while let Some(line) = lines.next_line()? {
        number += 1;
        let fits = match read(line) {
            Some(Record::Step { number, action, note, counters, marks }) => {
                let (note, counters) = (note.as_deref(), counters.as_deref());
                number.checked_sub(1) == Some(session.steps())
                    && match session.act_with_marks(action, note, counters, &marks) {
                        Err(error) if error.code == ErrorCode::EngineUnavailable => {
                            return Err(error.message);
                        }
                        result => result.is_ok(),
                    }
            }
            Some(Record::Checkpoint(hash)) => hash == session.current().state_hash(),
            Some(_) => false,
            None => return Err(damaged(format_args!("line {number} is not as it was written"))),
        };
        if !fits {
            return Err(damaged(format_args!("line {number} does not fit the game")));
        }
        session.timeline_mut().log.share_last(notes);
    }
    Ok(session)
}
