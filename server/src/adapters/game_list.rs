//! Chooses the games that a spectator is told about.

use std::cmp::Reverse;
use std::sync::Arc;

use quaff_protocol::spectator::{Frame, State};

use crate::hub::Hub;
use crate::hub::hosted::HostedSession;

const LONGEST_LIST: usize = 500;

/// The games that are being played, the abandoned ones and the rest, each with the newest first.
fn by_urgency(hub: &Hub) -> [Vec<Arc<HostedSession>>; 3] {
    let mut sessions = hub.all_sessions();
    sessions.retain(|hosted| !hosted.identity.is_fork);
    sessions.sort_unstable_by_key(|hosted| Reverse(hosted.serial));
    let [mut playing, mut abandoned, mut rest] = [const { Vec::new() }; 3];
    for hosted in sessions {
        let group = match hosted.listed_state() {
            State::Playing => &mut playing,
            State::Abandoned => &mut abandoned,
            _ => &mut rest,
        };
        group.push(hosted);
    }
    [playing, abandoned, rest]
}

/// Answers `list`. Games that are over are the first to be left out.
pub(super) fn list(hub: &Hub) -> Frame<'static> {
    let mut chosen: Vec<_> = by_urgency(hub).into_iter().flatten().take(LONGEST_LIST).collect();
    chosen.sort_unstable_by_key(|hosted| Reverse(hosted.serial));
    Frame::Games { games: chosen.iter().map(|hosted| hosted.details().summary).collect() }
}

/// Answers `describe`. No game that is being played is left out.
pub(super) fn describe(hub: &Hub, session: Option<&str>) -> Frame<'static> {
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
    Frame::Described { games: chosen.iter().map(|hosted| hosted.details()).collect(), left_out }
}
