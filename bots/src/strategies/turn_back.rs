//! Leaving a side branch of the dungeon.

use quaff_catalog::TrapKind;
use quaff_protocol::{Action, Branch, Condition, Squares};

use crate::toolkit::dead_ends::is_astray;
use crate::{Decision, Situation, Strategy};

/// Goes back from the Mines, Sokoban and NetHack's other side branches, which are dead ends.
pub struct TurnBack;

impl Strategy for TurnBack {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, navigator, .. } = *situation;
        if !is_astray(view) {
            return None;
        }
        let (chart, note) = (navigator.chart(), "this branch is a dead end");
        let portals = view.traps.iter().filter(|trap| trap.kind == TrapKind::MagicPortal);
        let portals: Squares = portals.map(|trap| trap.pos()).collect();
        let (exits, action) = match view.branch? {
            // Sitting on a trap sets it off.
            _ if !portals.is_empty() => (&portals, Action::Sit),
            Branch::Sokoban | Branch::Tower => (&chart.stairs_down, Action::Descend),
            _ => (&chart.stairs_up, Action::Ascend),
        };
        if !exits.contains(view.hero.pos()) {
            return Some(navigator.advance(view, navigator.any_route(view, exits)?, note));
        }
        Some(if view.hero.is(Condition::Levitating) && action != Action::Ascend {
            Decision::new(Action::Wait { count: Some(50) }, "waiting to land")
        } else {
            Decision::new(action, note)
        })
    }
}
