//! A session in a pickle.

use quaff_protocol::{Action, Counters, ErrorCode, Mark, ScenarioChoice, Seed, Start, View};
use quaff_session::Session;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::{Result, error};

const FORMAT: u32 = 1;

pub(crate) fn recording(session: &mut Session) -> Result<String> {
    let (mut text, mut next) = (String::new(), Some(0));
    while let Some(from) = next {
        let page = session.recording_page(from)?;
        text += &page.0;
        next = page.1;
    }
    Ok(text)
}

/// A game's state and the steps that led there, so that a copy gives the same recording.
#[derive(Serialize, Deserialize)]
pub(crate) struct Saved {
    format: u32,
    snapshot: String,
    legal_actions: bool,
    header: Header,
    steps: Vec<Step>,
}

#[derive(Serialize, Deserialize)]
struct Header {
    scenario: Value,
    seed: Option<Seed>,
    snapshot: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Step {
    action: Action,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    counters: Option<Counters>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    marks: Vec<Mark>,
}

impl Saved {
    /// A sealed game is refused, as its snapshot is.
    pub(crate) fn of(session: &Session) -> Result<Self> {
        let snapshot = session.snapshot()?;
        let text = recording(&mut session.clone())?;
        let mut lines = text.lines();
        let (header, _end) = (lines.next().unwrap_or_default(), lines.next_back());
        let unreadable = |cause| error(ErrorCode::Internal, cause);
        Ok(Self {
            format: FORMAT,
            snapshot,
            legal_actions: session.observation().legal_actions.is_some(),
            header: serde_json::from_str(header).map_err(unreadable)?,
            steps: lines
                .map(|line| serde_json::from_str(line).map_err(unreadable))
                .collect::<Result<_>>()?,
        })
    }

    /// If the steps no longer lead to the state, as after an upgrade, the game goes on without them.
    pub(crate) fn restore(&self) -> Result<Session> {
        if self.format != FORMAT {
            let cause =
                format!("pickle: it has format {}, and this release reads {FORMAT}", self.format);
            return Err(error(ErrorCode::BadSnapshot, cause));
        }
        let session = match self.replay() {
            Ok(session) if session.snapshot().is_ok_and(|now| now == self.snapshot) => session,
            _ => Session::start(&Start::from_snapshot(&self.snapshot), 0)?,
        };
        Ok(session.viewed(View::Full, self.legal_actions))
    }

    fn replay(&self) -> Result<Session> {
        let Header { scenario, seed, snapshot } = &self.header;
        let start = match (snapshot, seed) {
            (Some(snapshot), _) => Start::from_snapshot(snapshot),
            _ => {
                Start::new(ScenarioChoice::Inline(scenario.clone()), seed.map_or(0, |seed| seed.0))
            }
        };
        let mut session = Session::start(&start, 0)?;
        for Step { action, note, counters, marks } in &self.steps {
            session.act_with_marks(*action, note.as_deref(), counters.as_ref(), marks)?;
        }
        Ok(session)
    }
}
