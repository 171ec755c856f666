//! One spectator. It plays a game's actions again on a copy of its own, so the game neither waits
//! for it nor keeps anything for it.

use std::borrow::Cow;
use std::sync::Arc;

use quaff_protocol::spectator::{Frame, Request, State, Step, Summary};
use quaff_protocol::{ErrorCode, ErrorReply};
use quaff_session::AnyGame;
use quaff_session::internal::{recorded_delta, recorded_observation};
use serde::Serialize;

use crate::Hub;
use crate::hub::hosted::{HostedSession, Owner, SessionState};
use crate::threads::run_blocking;

const LONGEST_LIST: usize = 500;
const LONGEST_DESCRIPTION: usize = 500;
/// A frame of steps ends once it is this long.
const FRAME_BYTES: usize = 64 << 10;

pub(crate) struct Spectator {
    hub: Arc<Hub>,
    followed: Option<(Arc<HostedSession>, AnyGame)>,
}

fn summary(hosted: &HostedSession, state: &SessionState) -> Summary {
    let (game, view) = (state.session.current(), state.session.observation());
    // An ending that may yet be taken back must not unseal the game.
    let is_settled = state.saved_steps() == game.steps();
    let outcome = view.outcome.clone().filter(|_| is_settled);
    Summary {
        session: hosted.name.clone(),
        state: match state.owner {
            _ if outcome.is_some() => State::Finished,
            Owner::Connection(_) => State::Playing,
            Owner::Nobody(_) => State::Abandoned,
            Owner::Closed => State::Closed,
        },
        description: game.scenario().description.chars().take(LONGEST_DESCRIPTION).collect(),
        rules: game.scenario().rules,
        role: view.hero.role,
        seed: state.session.public_seed().filter(|_| is_settled || !state.session.was_sealed()),
        task: game.task(),
        first_step: state.session.timeline().log.first(),
        step: state.saved_steps(),
        turn: view.turn,
        depth: view.depth,
        score: view.score,
        hp: view.hero.hp,
        max_hp: view.hero.max_hp,
        outcome,
    }
}

fn json(frame: &impl Serialize) -> String {
    serde_json::to_string(frame).expect("every key in a frame is a string")
}

pub(crate) fn refusal(error: ErrorReply) -> String {
    json(&Frame::Error(error))
}

impl Spectator {
    pub(crate) fn new(hub: Arc<Hub>) -> Self {
        Self { hub, followed: None }
    }

    pub(crate) fn is_following(&self) -> bool {
        self.followed.is_some()
    }

    pub(crate) fn answer(&mut self, frame: &str) -> String {
        let request = serde_json::from_str(frame).map_err(|cause| {
            let code = if cause.is_data() { ErrorCode::BadRequest } else { ErrorCode::BadJson };
            ErrorReply::new(code, cause.to_string())
        });
        let answer = request.and_then(|request| match request {
            Request::List {} => Ok(run_blocking(|| self.list())),
            Request::Follow { session, from } => run_blocking(|| self.follow(&session, from)),
            _ => {
                self.followed = None;
                Ok(json(&Frame::Unfollowed))
            }
        });
        answer.unwrap_or_else(refusal)
    }

    fn list(&self) -> String {
        let mut all_sessions = self.hub.all_sessions();
        all_sessions.retain(|hosted| !hosted.identity.is_fork);
        all_sessions.sort_unstable_by_key(|hosted| std::cmp::Reverse(hosted.serial));
        let games =
            all_sessions.iter().take(LONGEST_LIST).map(|hosted| summary(hosted, &hosted.lock()));
        json(&Frame::Games { games: games.collect() })
    }

    fn follow(&mut self, name: &str, from: Option<u32>) -> Result<String, ErrorReply> {
        let hosted = self.hub.find_to_watch(name)?;
        let state = hosted.lock();
        let (game, timeline) = (summary(&hosted, &state), state.session.timeline().clone());
        drop(state);
        let copy = timeline.game_at(from.unwrap_or(u32::MAX).min(game.step))?;
        let observation = Cow::Owned(recorded_observation(&copy));
        let frame = json(&Frame::Following { game, step: copy.steps(), observation });
        self.followed = Some((hosted, copy));
        Ok(frame)
    }

    /// The next frame about the followed game, if there is news.
    pub(crate) fn news(&mut self) -> Option<String> {
        let (hosted, copy) = self.followed.as_mut()?;
        let state = hosted.lock();
        let (steps, is_done) =
            (state.saved_steps(), state.is_end_reported || state.owner == Owner::Closed);
        if copy.steps() >= steps {
            let ended = is_done.then(|| json(&Frame::Ended { game: summary(hosted, &state) }))?;
            drop(state);
            self.followed = None;
            return Some(ended);
        }
        let timeline = state.session.timeline().clone();
        drop(state);
        // Each step borrows from the copy, so they are written one by one.
        let mut written = Vec::new();
        let mut bytes = 0;
        let played = run_blocking(|| {
            while copy.steps() < steps
                && bytes < FRAME_BYTES
                && let Some(entry) = timeline.advance(copy)?
            {
                let (note, counters) =
                    (entry.note.map(Cow::Borrowed), entry.counters.map(Cow::Borrowed));
                let delta = recorded_delta(copy);
                let step =
                    json(&Step { step: copy.steps(), action: entry.action, note, counters, delta });
                bytes += step.len();
                written.push(step);
            }
            Ok(())
        });
        let (session, steps) = (json(&hosted.name), written.join(","));
        Some(match played {
            Ok(()) => format!(r#"{{"type":"steps","session":{session},"steps":[{steps}]}}"#),
            Err(error) => {
                self.followed = None;
                refusal(error)
            }
        })
    }
}
