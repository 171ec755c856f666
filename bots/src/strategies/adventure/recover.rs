//! Resting.

use quaff_protocol::{Action, Condition, Hunger, Observation};

use super::moment::{distance, health, idle, is_reeling};
use crate::toolkit::pack::can_write;
use crate::toolkit::{Odds, foes};
use crate::{Decision, Situation, Strategy};

/// The shares of max HP below which a rest begins, and at which it ends.
const TIRED: f32 = 0.7;
const RESTED: f32 = 0.92;

/// Rests on Elbereth when it is hurt, and waits there until it can see and walk straight.
#[derive(Default)]
pub struct Recover {
    is_resting: bool,
    /// The last turn on which the hero had all its senses.
    clear_on: u32,
}

impl Strategy for Recover {
    fn observe(&mut self, &Situation { view, .. }: &Situation<'_>) {
        if !is_dazed(view) {
            self.clear_on = view.turn;
        }
        self.is_resting = health(view) < if self.is_resting { RESTED } else { TIRED };
    }

    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, task, memory, .. } = *situation;
        let hero = &view.hero;
        // Some blindness never ends.
        let will_pass = is_dazed(view) && view.turn < self.clear_on + 900;
        let needs_rest = self.is_resting && task.world.regeneration && hero.form.is_none();
        let is_awaiting_prayer = hero.hunger == Hunger::Fainting && situation.prayer_chance() > 0.0;
        let can_spare_food = hero.hunger < Hunger::Weak || situation.prayer_chance() > 0.85;
        let is_watched =
            Odds::near_foes(view).any(|foe| distance(view, foe) <= 2 && foe.kind.speed > 0);
        if !((needs_rest || will_pass) && can_spare_food || is_awaiting_prayer)
            || (is_watched && !will_pass)
            || (memory.is_under_attack(view) && !is_reeling(view))
            || memory.frustration(task) > 0.4
        {
            return None;
        }
        if !memory.is_warded(view) && can_write(view) {
            return Some(Decision::new(Action::ELBERETH, "making a safe place to rest"));
        }
        let turns =
            if foes(view).next().is_some() || situation.journal.has_lurker(view) { 1 } else { 8 };
        let note = if needs_rest { "resting" } else { "waiting to be fit to walk" };
        Some(Decision::new(idle(view, turns), note))
    }
}

fn is_dazed(view: &Observation) -> bool {
    // A shape without hands is best waited out beside the gear that it has shed.
    !view.hero.has_hands()
        || is_reeling(view)
        || view.hero.is(Condition::Blind)
        || view.hero.is(Condition::Hallucinating)
}
