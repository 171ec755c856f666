use quaff_protocol::{Action, Condition, Hunger};

use crate::{Decision, Situation, Strategy};

/// The conditions in which it is wiser to stand still.
const DISORIENTING: [Condition; 3] = [Condition::Blind, Condition::Confused, Condition::Stunned];

/// Waits out blindness and confusion, and rests from half HP back to nearly full.
#[derive(Default)]
pub struct Rest {
    recovering: bool,
}

impl Strategy for Rest {
    fn propose(&mut self, &Situation { view, task, .. }: &Situation<'_>) -> Option<Decision> {
        let hero = &view.hero;
        if let Some(condition) = DISORIENTING.into_iter().find(|&condition| hero.is(condition)) {
            return Some(Decision::new(
                Action::Search { count: Some(5) },
                format!("waiting while {condition}"),
            ));
        }
        let tenths = if self.recovering { 8 } else { 5 };
        self.recovering = hero.hp * 10 < hero.max_hp * tenths;
        let helps = task.world.regeneration && hero.hunger < Hunger::Hungry;
        (self.recovering && helps)
            .then(|| Decision::new(Action::Search { count: Some(10) }, "resting"))
    }
}
