//! Being healed by a nurse.

use quaff_catalog::MonsterKind;
use quaff_protocol::Condition;

use super::itinerary::is_long_game;
use super::moment::health;
use crate::strategies::NurseDance;
use crate::toolkit::hostiles;
use crate::{Decision, Situation, Strategy};

/// Undresses for a nurse when it is hurt or sick, and sure that nothing else is about.
#[derive(Default)]
pub struct VisitNurse {
    dance: NurseDance,
    is_patient: bool,
}

impl Strategy for VisitNurse {
    fn observe(&mut self, situation: &Situation<'_>) {
        self.dance.observe(situation);
    }

    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let (view, hero) = (situation.view, &situation.view.hero);
        let is_in_need = health(view) < if self.is_patient { 1.0 } else { 0.6 }
            || situation.memory.illness.turns_left(view).is_some();
        let is_sure = !hero.is(Condition::Blind)
            && hostiles(view).next().is_some()
            && hostiles(view).all(|monster| monster.kind == MonsterKind::Nurse);
        // In a long game, a few more max HP are not worth being caught without armor.
        let is_wise = !is_long_game(situation) || (is_in_need && is_sure);
        let decision = (is_wise && !hero.is(Condition::Hallucinating))
            .then(|| self.dance.propose(situation))
            .flatten();
        self.is_patient = decision.is_some();
        decision
    }
}
