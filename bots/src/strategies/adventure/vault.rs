//! Getting out of a vault.

use quaff_protocol::{Action, Letter};

use crate::strategies::FollowGuard;
use crate::{Decision, Situation, Strategy};

/// Does as the guard of a vault says: drops its gold, and follows the guard out.
pub struct LeaveVault;

impl Strategy for LeaveVault {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, memory, .. } = *situation;
        if memory.guard_within(view, 2).is_some() && view.hero.gold > 0 {
            return Some(Decision::new(Action::drop(Letter::GOLD), "the guard wants the gold"));
        }
        FollowGuard.propose(situation)
    }
}
