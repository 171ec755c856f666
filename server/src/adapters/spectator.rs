//! One spectator. It plays a game's actions again on a copy of its own, so the game neither waits
//! for it nor keeps anything for it.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Instant;

use quaff_protocol::spectator::{Frame, Request, Step, Summary};
use quaff_protocol::{ErrorCode, ErrorReply};
use quaff_session::AnyGame;
use quaff_session::internal::{
    PackedMarks, Timeline, append_json, recorded_delta, recorded_observation,
};
use serde::Serialize;

use super::game_list;
use crate::Hub;
use crate::hub::audience::Audience;
use crate::hub::hosted::HostedSession;
use crate::threads::{TIME_SLICE, catch_panic};

/// A frame of steps ends once it is this long.
const FRAME_BYTES: usize = 64 << 10;

pub(crate) struct Spectator {
    hub: Arc<Hub>,
    followed: Option<Followed>,
}

struct Followed {
    hosted: Arc<HostedSession>,
    stage: Stage,
}

enum Stage {
    /// The client has asked to follow from this step, or from the latest before it.
    Asked {
        from: u32,
    },
    /// The copy is being played up to that step.
    Seeking {
        copy: AnyGame,
        from: u32,
    },
    /// The client has been sent all that the copy has played.
    Following {
        copy: AnyGame,
        is_caught_up: bool,
    },
    Ended,
}

fn json(frame: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(frame).expect("every key in a frame is a string")
}

/// The socket has refused any frame that is long enough to matter to memory.
pub(crate) fn parse(frame: &str) -> Result<Request, ErrorReply> {
    serde_json::from_str(frame).map_err(|cause| {
        let code = if cause.is_data() { ErrorCode::BadRequest } else { ErrorCode::BadJson };
        ErrorReply::new(code, cause.to_string())
    })
}

pub(crate) fn refusal(error: ErrorReply) -> Vec<u8> {
    json(&Frame::Error(error))
}

impl Spectator {
    pub(crate) fn new(hub: Arc<Hub>) -> Self {
        Self { hub, followed: None }
    }

    /// It looks at every game, so it is slow work.
    pub(crate) fn list(&self) -> Vec<u8> {
        json(&game_list::list(&self.hub))
    }

    /// It is slow work, as [`Spectator::list`] is.
    pub(crate) fn describe(&self, session: Option<&str>) -> Vec<u8> {
        json(&game_list::describe(&self.hub, session))
    }

    /// The reply is the first frame that [`Spectator::advance`] gives.
    pub(crate) fn follow(&mut self, name: &str, from: Option<u32>) -> Result<(), ErrorReply> {
        let stage = Stage::Asked { from: from.unwrap_or(u32::MAX) };
        self.followed = Some(Followed { hosted: self.hub.find_to_watch(name)?, stage });
        Ok(())
    }

    pub(crate) fn unfollow(&mut self) -> Vec<u8> {
        self.followed = None;
        json(&Frame::Unfollowed)
    }

    /// That of the game which is being followed.
    pub(crate) fn audience(&self) -> Option<Arc<Audience>> {
        Some(self.followed.as_ref()?.hosted.audience.get_or_init(Arc::default).clone())
    }

    /// The step that the client has reached, if the game had no more at the last look.
    pub(crate) fn caught_up_at(&self) -> Option<u32> {
        match &self.followed.as_ref()?.stage {
            Stage::Following { copy, is_caught_up: true } => Some(copy.steps()),
            _ => None,
        }
    }

    /// Works on the followed game for one time slice, and gives a frame if that made one. It may
    /// block.
    pub(crate) fn advance(&mut self) -> Option<Vec<u8>> {
        let followed = self.followed.as_mut()?;
        let frame = catch_panic(|| followed.advance()).unwrap_or_else(|panic| {
            tracing::error!(panic, "a game could not be played again for a spectator");
            Err(ErrorReply::new(ErrorCode::Internal, "the game could not be played again"))
        });
        self.followed.take_if(|followed| matches!(followed.stage, Stage::Ended));
        frame.unwrap_or_else(|error| Some(refusal(error)))
    }
}

impl Followed {
    /// An error leaves it ended.
    fn advance(&mut self) -> Result<Option<Vec<u8>>, ErrorReply> {
        let (stage, frame) = match std::mem::replace(&mut self.stage, Stage::Ended) {
            Stage::Asked { from } => self.join(from)?,
            Stage::Seeking { copy, from } => self.seek(copy, from)?,
            Stage::Following { copy, .. } => self.report(copy)?,
            Stage::Ended => (Stage::Ended, None),
        };
        self.stage = stage;
        Ok(frame)
    }

    /// Joining at the latest step takes a copy of the game itself, however long it has been going.
    fn join(&self, from: u32) -> Result<(Stage, Option<Vec<u8>>), ErrorReply> {
        let state = self.hosted.lock();
        self.hosted.announce(&state);
        let (game, saved) = (state.session.current(), state.saved_steps());
        // Another engine could be slow to copy the game, or fail to, and the player would pay.
        if from < saved || game.own_game().is_none() {
            let timeline = state.session.timeline().clone();
            drop(state);
            return self.seek(timeline.game_at(0)?, from.min(saved));
        }
        if game.steps() > saved {
            // The latest steps may yet be taken back. That is settled when their batch ends.
            return Ok((Stage::Asked { from }, None));
        }
        let (copy, game) = (game.clone(), self.hosted.summary(&state));
        drop(state);
        Ok(introduce(game, copy))
    }

    fn seek(&self, mut copy: AnyGame, from: u32) -> Result<(Stage, Option<Vec<u8>>), ErrorReply> {
        let state = self.hosted.lock();
        let (game, timeline) = (self.hosted.summary(&state), state.session.timeline().clone());
        drop(state);
        let began = Instant::now();
        while copy.steps() < from && timeline.advance(&mut copy)?.is_some() {
            if began.elapsed() > TIME_SLICE {
                return Ok((Stage::Seeking { copy, from }, None));
            }
        }
        Ok(introduce(game, copy))
    }

    fn report(&self, mut copy: AnyGame) -> Result<(Stage, Option<Vec<u8>>), ErrorReply> {
        let state = self.hosted.lock();
        let progress = state.progress();
        let mut frame = None;
        if copy.steps() < progress.saved_steps {
            let timeline = state.session.timeline().clone();
            drop(state);
            frame = Some(self.next_steps(&timeline, &mut copy, progress.saved_steps)?);
        } else if progress.is_final {
            let game = self.hosted.summary(&state);
            return Ok((Stage::Ended, Some(json(&Frame::Ended { game }))));
        }
        let is_caught_up = copy.steps() >= progress.saved_steps && !progress.is_final;
        Ok((Stage::Following { copy, is_caught_up }, frame))
    }

    /// A [`Frame::Steps`]. Each step borrows from the copy, so they are written one by one.
    fn next_steps(
        &self,
        timeline: &Timeline,
        copy: &mut AnyGame,
        last: u32,
    ) -> Result<Vec<u8>, ErrorReply> {
        let (began, mut frame) = (Instant::now(), Vec::from(r#"{"type":"steps","session":"#));
        append_json(&mut frame, &self.hosted.name);
        frame.extend_from_slice(br#","steps":["#);
        while let Some(entry) = timeline.advance(copy)? {
            let (note, counters) =
                (entry.note.map(Cow::Borrowed), entry.counters.map(Cow::Borrowed));
            let (step, delta) = (copy.steps(), recorded_delta(copy));
            let plain = Step { step, action: entry.action, note, counters, delta };
            append_json(&mut frame, &MarkedStep { plain, marks: entry.marks });
            if step >= last || frame.len() >= FRAME_BYTES || began.elapsed() > TIME_SLICE {
                break;
            }
            frame.push(b',');
        }
        frame.extend_from_slice(b"]}");
        Ok(frame)
    }
}

#[derive(Serialize)]
struct MarkedStep<'a> {
    #[serde(flatten)]
    plain: Step<'a>,
    #[serde(skip_serializing_if = "PackedMarks::is_empty")]
    marks: PackedMarks<'a>,
}

/// Tells the client where it begins.
fn introduce(game: Summary, copy: AnyGame) -> (Stage, Option<Vec<u8>>) {
    let observation = Cow::Owned(recorded_observation(&copy));
    let frame = json(&Frame::Following { game, step: copy.steps(), observation });
    (Stage::Following { copy, is_caught_up: false }, Some(frame))
}
