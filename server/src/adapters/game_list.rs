//! Chooses the games that a spectator is told about.

use std::cmp::Reverse;
use std::sync::Arc;

use quaff_protocol::spectator::{Details, Frame, Summary};

use crate::hub::Hub;
use crate::hub::hosted::{HostedSession, Owner, SessionState};

const LONGEST_LIST: usize = 500;
/// In characters.
const LONGEST_NOTE: usize = 200;

/// Sums up one game.
type Summarize = fn(&HostedSession, &SessionState) -> Summary;

/// The games that are being played, the abandoned ones and the rest, each with the newest first.
fn by_urgency(hub: &Hub) -> [Vec<Arc<HostedSession>>; 3] {
    let mut sessions = hub.all_sessions();
    sessions.retain(|hosted| !hosted.identity.is_fork);
    sessions.sort_unstable_by_key(|hosted| Reverse(hosted.serial));
    let [mut playing, mut abandoned, mut rest] = [const { Vec::new() }; 3];
    for hosted in sessions {
        let state = hosted.lock();
        let group = match state.owner {
            _ if state.is_end_reported => &mut rest,
            Owner::Connection(_) => &mut playing,
            Owner::Nobody(_) => &mut abandoned,
            Owner::Closed => &mut rest,
        };
        drop(state);
        group.push(hosted);
    }
    [playing, abandoned, rest]
}

/// Answers `list`. Games that are over are the first to be left out.
pub(super) fn list(hub: &Hub, summarize: Summarize) -> Frame<'static> {
    let mut chosen: Vec<_> = by_urgency(hub).into_iter().flatten().take(LONGEST_LIST).collect();
    chosen.sort_unstable_by_key(|hosted| Reverse(hosted.serial));
    Frame::Games { games: chosen.iter().map(|hosted| summarize(hosted, &hosted.lock())).collect() }
}

/// Answers `describe`. No game that is being played is left out.
pub(super) fn describe(hub: &Hub, session: Option<&str>, summarize: Summarize) -> Frame<'static> {
    let (chosen, left_out) = match session {
        Some(name) => (Vec::from_iter(hub.find_to_watch(name).ok()), 0),
        None => {
            let [mut chosen, abandoned, rest] = by_urgency(hub);
            let mut left_out = 0;
            for group in [abandoned, rest] {
                left_out += group.len().saturating_sub(LONGEST_LIST);
                chosen.extend(group.into_iter().take(LONGEST_LIST));
            }
            (chosen, left_out)
        }
    };
    let details = |hosted: &Arc<HostedSession>| {
        let state = hosted.lock();
        let mut details = Details::from(summarize(hosted, &state));
        details.client.clone_from(&state.client);
        details.note = last_note(&state).map(|note| note.chars().take(LONGEST_NOTE).collect());
        details
    };
    Frame::Described { games: chosen.iter().map(details).collect(), left_out }
}

fn last_note(state: &SessionState) -> Option<&str> {
    state.session.timeline().log.get(state.saved_steps().checked_sub(1)?)?.note
}
