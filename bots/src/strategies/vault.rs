//! Getting out of a vault.

use quaff_catalog::MonsterKind;
use quaff_protocol::{Action, Attitude, Condition, Squares};

use crate::{Decision, Situation, Strategy};

/// Does as the guard of a vault says: drops its gold, and follows the guard out.
pub struct FollowGuard;

impl Strategy for FollowGuard {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, navigator, .. } = *situation;
        let guard = view.monsters.iter().find(|monster| {
            monster.kind == MonsterKind::Guard && monster.attitude == Attitude::Peaceful
        });
        let guard = guard.filter(|_| !view.hero.is(Condition::Hallucinating))?;
        if view.hero.gold > 0 {
            // Gold has no slot, so `drop` cannot name it.
            let action = Action::Keys { keys: "d$".parse().ok()?, raw: false };
            return Some(Decision::new(action, "the guard wants the gold"));
        }
        let beside: Squares = guard.pos().neighbors().collect();
        let route =
            navigator.safe_route(view, &beside).filter(|_| !beside.contains(view.hero.pos()));
        Some(match route {
            Some(route) => navigator.step(view, route.first, "following the guard"),
            None => Decision::new(Action::WAIT, "letting the guard lead"),
        })
    }
}
