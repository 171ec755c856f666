//! Waiting to recover.

use quaff_protocol::{Action, Condition, Hunger, Observation};

use crate::toolkit::foes;
use crate::toolkit::pack::can_engrave;
use crate::{Decision, Situation, Strategy};

/// Whether the hero is in a state in which it is wiser to stand still.
pub(super) fn is_disoriented(view: &Observation) -> bool {
    [Condition::Blind, Condition::Confused, Condition::Stunned].into_iter().any(|c| view.hero.is(c))
}

/// Waits out blindness and confusion, and rests when it is hurt.
#[derive(Default)]
pub struct Rest {
    engraves: bool,
    recovering: bool,
}

impl Rest {
    /// One that rests sooner and longer, and on Elbereth.
    pub fn on_elbereth() -> Self {
        Self { engraves: true, recovering: false }
    }
}

impl Strategy for Rest {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, task, memory, settings, .. } = *situation;
        let hero = &view.hero;
        // The shares of max HP below which a rest begins, and at which it ends.
        let [begin, end] =
            if self.engraves { [settings.rest_below, settings.rest_until] } else { [0.5, 0.8] };
        let share = match self.recovering {
            // What drove the hero upstairs is still waiting below.
            _ if memory.has_retreated(view) => 0.98,
            true => end.max(begin),
            false => begin,
        };
        self.recovering = f64::from(hero.hp) / f64::from(hero.max_hp) < share;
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
