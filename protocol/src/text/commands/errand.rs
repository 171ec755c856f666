//! The commands that take many steps, and when each of them breaks off.

use super::chores::{PickUpAll, Undress};
use super::journey::Journey;
use super::lookout::{Lookout, news};
use super::order::Next;
use super::rest::Rest;
use super::run::Run;
use crate::{Condition, Observation};

pub(super) enum Errand {
    Journey(Box<Journey>),
    Run(Box<Run>),
    Rest(Rest),
    Undress(Undress),
    PickUpAll(PickUpAll),
}

impl Errand {
    /// Why it is not even begun.
    pub(super) fn objection(&self, lookout: &mut Lookout, view: &Observation) -> Option<String> {
        let walks = matches!(self, Self::Journey(_) | Self::Run(_));
        if walks && (view.hero.is(Condition::Confused) || view.hero.is(Condition::Stunned)) {
            return Some("you cannot walk straight; wait, or move one square at a time".into());
        }
        // Going somewhere or grabbing something may be the answer to a monster, so it gets a step.
        let heeds_monsters = match self {
            Self::Journey(journey) => journey.explores(),
            Self::Rest(_) | Self::Undress(_) => true,
            Self::Run(_) | Self::PickUpAll(_) => false,
        };
        lookout.danger(view).filter(|_| heeds_monsters)
    }

    /// Why it does not go on after a step.
    pub(super) fn alarm(&self, lookout: &mut Lookout, view: &Observation) -> Option<String> {
        // Handling items causes events of its own, such as a change of burden.
        let is_chore = matches!(self, Self::Undress(_) | Self::PickUpAll(_));
        lookout.danger(view).or_else(|| news(view).filter(|_| !is_chore))
    }

    pub(super) fn next(&mut self, view: &Observation) -> Next {
        match self {
            Self::Journey(journey) => journey.next(view),
            Self::Run(run) => run.next(view),
            Self::Rest(rest) => rest.next(view),
            Self::Undress(undress) => undress.next(view),
            Self::PickUpAll(pick_up) => pick_up.next(view),
        }
    }
}
