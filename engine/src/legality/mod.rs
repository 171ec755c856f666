//! Which actions are accepted. Only the observation is consulted, so a refusal cannot leak.

mod gear;
mod list;
mod requirements;
mod route;
mod simple;
mod uses;

use quaff_protocol::legality as in_full;
use quaff_protocol::{Action, Observation, Pos, Reason};

use crate::knowledge::Walkable;
pub(crate) use gear::{body_slot_for, underfoot};
use requirements::Verdict;
pub(crate) use route::Route;
pub(crate) use uses::{corpse_to_tin, ware};

/// A game with branches accepts what the real NetHack does, but for keys.
pub(crate) fn check(view: &Observation, walkable: &Walkable, action: Action) -> Verdict {
    match action {
        _ if view.branch.is_none() => simple::check(view, walkable, action),
        Action::Keys { .. } => Err(Reason::Unsupported.into()),
        Action::Travel { x, y } if view.outcome.is_none() => {
            let first = Route::to(Pos::new(x, y)).next_move(view.hero.pos(), view, walkable);
            in_full::check(view, Action::Move { dir: first.ok_or(Reason::NoPath)? })
        }
        _ => in_full::check(view, action),
    }
}

/// Every accepted action but `travel` and `quit`, with free parameters at their defaults.
#[inline]
pub(crate) fn for_each(view: &Observation, walkable: &Walkable, visit: impl FnMut(Action)) {
    if view.branch.is_none() {
        list::for_each(view, walkable, visit)
    } else {
        in_full::for_each(view, visit)
    }
}

pub(crate) fn list(view: &Observation, walkable: &Walkable, legal: &mut Vec<Action>) {
    for_each(view, walkable, |action| legal.push(action));
}
