//! Getting out of a vault.

use quaff_protocol::{Action, Squares};

use crate::{Decision, Situation, Strategy};

/// Does as the guard of a vault says: drops its gold, and follows the guard out.
pub struct FollowGuard;

impl Strategy for FollowGuard {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, navigator, memory, .. } = *situation;
        let guard = memory.guard_within(view, 2)?;
        if view.hero.gold > 0 {
            let action = Action::Keys { keys: "d$".parse().ok()?, raw: false };
            return Some(Decision::new(action, "the guard wants the gold"));
        }
        // The guard is soon round a corner, and waits there.
        let (here, is_in_sight) = (view.hero.pos(), view.monster_at(guard).is_some());
        if is_in_sight && guard.distance(here) == 1 {
            return Some(Decision::new(Action::WAIT, "letting the guard lead"));
        }
        let goals =
            if is_in_sight { guard.neighbors().collect() } else { Squares::from_iter([guard]) };
        Some(navigator.step_along(view, &navigator.any_route(view, &goals)?, "following the guard"))
    }
}
