//! Which actions are accepted. No key is pressed to find out.

use quaff_protocol::legality as shared;
pub(crate) use quaff_protocol::legality::{container, corpse_to_tin, route, underfoot, ware};
use quaff_protocol::{Action, Observation, Reason, Refusal};

use crate::nle::level::has_square;

/// The real game's map has one column fewer than an observation's.
fn leaves_map(view: &Observation, action: Action) -> bool {
    matches!(action, Action::Move { dir } if !has_square(view.hero.pos().step(dir)))
}

pub(crate) fn check(view: &Observation, action: Action) -> Result<(), Refusal> {
    shared::check(view, action)?;
    if leaves_map(view, action) { Err(Reason::Blocked.into()) } else { Ok(()) }
}

pub(crate) fn legal_actions(view: &Observation) -> Vec<Action> {
    let mut actions = Vec::new();
    shared::list(view, &mut actions);
    actions.retain(|&action| !leaves_map(view, action));
    actions
}
