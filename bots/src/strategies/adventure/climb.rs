//! Going back up.

use quaff_protocol::{Action, Branch, Encumbrance};

use super::itinerary::{Heading, heading};
use crate::strategies::TurnBack;
use crate::toolkit::dead_ends::is_astray;
use crate::{Decision, Situation, Strategy};

/// Climbs out of a side branch, or back to a level that suits the hero better.
pub struct Climb;

impl Strategy for Climb {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, navigator, journal, .. } = *situation;
        if heading(situation) != Heading::Up || view.hero.encumbrance >= Encumbrance::Stressed {
            return None;
        }
        if is_astray(view) {
            return TurnBack.propose(situation);
        }
        let mut stairs = navigator.chart().stairs_up.clone();
        stairs -= &journal.atlas.here()?.stairs_to(|(_, branch)| branch != Some(Branch::Main));
        if stairs.contains(view.hero.pos()) {
            return Some(Decision::new(Action::Ascend, "going back up"));
        }
        Some(navigator.advance(view, navigator.any_route(view, &stairs)?, "going back up"))
    }
}
