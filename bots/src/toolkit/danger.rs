//! Marks a fight on the map.

use quaff_protocol::{Action, Mark, Monster, Observation};

use super::threat::foes;
use crate::Decision;

/// Marks the square that the decision attacks as the `target`, and every other foe in red. Only the
/// nearest is labeled `danger`, since labels would hide a crowd.
pub(crate) fn mark_fight(view: &Observation, decision: &mut Decision) {
    let here = view.hero.pos();
    let target = match decision.action {
        Action::Attack { dir } => Some(here.step(dir)).filter(|pos| pos.on_map()),
        _ => None,
    };
    decision.marks.extend(target.map(|pos| Mark::at(pos).colored("orange").labeled("target")));
    let first = decision.marks.len();
    let others = foes(view).map(Monster::pos).filter(|&pos| Some(pos) != target && pos.on_map());
    decision.marks.extend(others.map(|pos| Mark::at(pos).colored("red")));
    let dangers = decision.marks[first..].iter_mut();
    if let Some(nearest) = dangers.min_by_key(|mark| mark.pos().distance(here)) {
        nearest.label = Some("danger".into());
    }
}
