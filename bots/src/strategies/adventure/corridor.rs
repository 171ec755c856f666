//! Meeting a crowd one at a time.

use quaff_protocol::{Action, Observation, Pos, Squares};

use super::moment::{distance, is_free, is_shot_at};
use crate::toolkit::Odds;
use crate::toolkit::odds::pace;
use crate::{Decision, Situation, Strategy};

const LONGEST_RETREAT: u32 = 6;
/// The steps that it spends on one crowd, without a kill, before it lets the others decide.
const PATIENCE: u32 = 14;

/// Backs into a corridor before a crowd can surround the hero, and waits for it there.
#[derive(Default)]
pub struct HoldCorridor {
    steps: u32,
    /// The hero's experience and the turn when it last decided.
    last: (u32, u32),
}

/// Whether only one monster can come from each end.
fn is_narrow(view: &Observation, pos: Pos) -> bool {
    pos.neighbors().filter(|&next| view.map.at(next).passable).count() <= 2
}

impl Strategy for HoldCorridor {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, navigator, journal, .. } = *situation;
        let (near, here) = (Odds::near_foes(view), view.hero.pos());
        let is_crowd =
            near.clone().count() >= 2 && journal.odds.cost_of_all(view) > 0.3 * view.hero.hp as f32;
        if !is_crowd || !is_free(view) || is_shot_at(view) {
            return None;
        }
        if self.last.0 != view.hero.experience || view.turn > self.last.1 + 40 {
            self.steps = 0;
        }
        let decision = if self.steps >= PATIENCE {
            return None;
        } else if is_narrow(view, here) {
            let is_coming = near
                .clone()
                .all(|foe| distance(view, foe) > 1 && here.line_to(foe.pos()).is_none());
            is_coming.then(|| Decision::new(Action::WAIT, "letting them come one at a time"))?
        } else {
            let is_refuge = |&pos: &Pos| {
                let steps = pos.distance(here);
                steps <= LONGEST_RETREAT as i32
                    && is_narrow(view, pos)
                    && near.clone().all(|foe| foe.pos().distance(pos) > steps)
            };
            let refuges: Squares = navigator.chart().land.iter().filter(is_refuge).collect();
            let route = navigator.clear_route(view, &refuges)?;
            let next = here.step(route.first);
            let is_in_time = near.clone().all(|foe| {
                let gain = (pace(view, foe) - 1.0).max(0.0) * route.length as f32;
                gain < foe.pos().distance(next) as f32 - 1.0 || route.length == 1
            });
            (route.length <= LONGEST_RETREAT && is_in_time)
                .then(|| navigator.step_along(view, &route, "backing into a corridor"))?
        };
        (self.steps, self.last) = (self.steps + 1, (view.hero.experience, view.turn));
        Some(decision)
    }
}
