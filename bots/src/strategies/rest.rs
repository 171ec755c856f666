//! Waiting to recover.

use quaff_protocol::{Action, Condition, Hunger, Observation};

use super::retreat::can_engrave;
use crate::toolkit::foes;
use crate::{Decision, Situation, Strategy};

/// Whether the hero is in a state in which it is wiser to stand still.
pub(super) fn is_disoriented(view: &Observation) -> bool {
    [Condition::Blind, Condition::Confused, Condition::Stunned].into_iter().any(|c| view.hero.is(c))
}

/// Waits out blindness and confusion, and rests when it is hurt.
pub struct Rest {
    /// The percentages of max HP below which a rest begins, and at which it ends.
    between: [i32; 2],
    engraves: bool,
    recovering: bool,
}

impl Default for Rest {
    fn default() -> Self {
        Self { between: [50, 80], engraves: false, recovering: false }
    }
}

impl Rest {
    /// One that rests sooner and longer, and on Elbereth.
    pub fn on_elbereth() -> Self {
        Self { between: [65, 90], engraves: true, recovering: false }
    }
}

impl Strategy for Rest {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, task, memory, .. } = *situation;
        let hero = &view.hero;
        // What drove the hero upstairs is still waiting below.
        let percent = if memory.has_retreated(view) {
            98
        } else {
            self.between[usize::from(self.recovering)]
        };
        self.recovering = i64::from(hero.hp) * 100 < i64::from(hero.max_hp) * i64::from(percent);
        let can_spare_food = hero.hunger < Hunger::Weak;
        let helps = self.recovering && task.world.regeneration && can_spare_food;
        // Some blindness never ends.
        let will_pass = is_disoriented(view) && can_spare_food;
        let is_watched =
            foes(view).any(|foe| foe.pos().distance(hero.pos()) <= 6) && !is_disoriented(view);
        if !(helps || will_pass)
            || is_watched
            || memory.is_under_attack(view)
            || memory.frustration(task) > 0.3
        {
            return None;
        }
        Some(if self.engraves && !memory.is_warded(view) && can_engrave(view) {
            Decision::new(Action::ELBERETH, "making a safe place to rest")
        } else if helps {
            Decision::new(Action::Search { count: Some(20) }, "resting")
        } else {
            Decision::new(Action::Search { count: Some(20) }, "waiting to be fit to walk")
        })
    }
}
