//! Seeing a level, and leaving it.

use quaff_catalog::Terrain;
use quaff_protocol::scenario::Goal;
use quaff_protocol::{Action, Condition, Hunger, Observation, Pos, Task};

use crate::{Decision, Situation, Strategy};

/// Whether going deeper serves the goal.
fn wants_depth(task: &Task) -> bool {
    matches!(task.goal, None | Some(Goal::Amulet | Goal::ReachDepth { .. }))
}

fn knows_stairs_down(view: &Observation) -> bool {
    view.map.iter().any(|(_, terrain)| terrain == Terrain::StairsDown)
}

/// Walks to the nearest square that borders on the unknown.
pub struct Explore;

impl Strategy for Explore {
    fn propose(
        &mut self,
        &Situation { view, task, navigator }: &Situation<'_>,
    ) -> Option<Decision> {
        let is_frontier =
            |pos: Pos| pos.neighbors().any(|next| view.map.at(next) == Terrain::Unexplored);
        let can_leave = || wants_depth(task) && knows_stairs_down(view);
        // A starving hero has better odds of food on a fresh level.
        if view.hero.hunger >= Hunger::Weak && can_leave() {
            return None;
        }
        let route = navigator
            .safe_route(view, is_frontier)
            .or_else(|| if can_leave() { None } else { navigator.any_route(view, is_frontier) })?;
        Some(navigator.advance(view, route, "exploring"))
    }
}

/// Takes the stairs down, if the goal lies that way.
pub struct Descend;

impl Strategy for Descend {
    fn propose(
        &mut self,
        &Situation { view, task, navigator }: &Situation<'_>,
    ) -> Option<Decision> {
        let is_stairs = |pos| view.map.at(pos) == Terrain::StairsDown;
        if !wants_depth(task) {
            return None;
        }
        if !is_stairs(view.hero.pos()) {
            let route = navigator.any_route(view, is_stairs)?;
            return Some(navigator.advance(view, route, "heading for the stairs"));
        }
        Some(if view.hero.is(Condition::Levitating) {
            Decision::new(Action::Wait { count: Some(20) }, "waiting to land on the stairs")
        } else {
            Decision::new(Action::Descend, "this level is done")
        })
    }
}
