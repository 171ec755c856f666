//! Leaving things behind.

use quaff_protocol::{Action, Condition, Encumbrance, Hunger, Item};

use super::moment::has_time;
use super::supplies::worth;
use crate::toolkit::looks::{spare_capacity, weight};
use crate::{Decision, Situation, Strategy};

/// Drops what is of no use and, under a burden, whatever is least worth its weight.
pub struct Lighten;

impl Strategy for Lighten {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let (view, hero) = (situation.view, &situation.view.hero);
        // A small form and a hurt leg both pass, and the gear is worth the wait.
        if !hero.has_hands() && hero.hunger < Hunger::Weak {
            return None;
        }
        let is_passing = hero.form.is_some() || hero.is(Condition::WoundedLegs);
        let bearable = if is_passing { Encumbrance::Burdened } else { Encumbrance::Unencumbered };
        let is_laden = hero.encumbrance > bearable;
        let is_tidying =
            !is_passing && hero.reaches_floor && hero.shop.is_none() && situation.is_calm();
        let has_changed = || !view.events.is_empty();
        if !(is_laden && (has_time(situation, 1) || hero.encumbrance > Encumbrance::Stressed)
            || is_tidying && has_changed())
        {
            return None;
        }
        let loose = view.inventory.iter().filter(|item| item.worn.is_none() && !item.wielded);
        let thrift =
            |item: &Item| 100 * worth(situation, item) * item.count / weight(item).max(1) as u32;
        let (ballast, thrift) =
            loose.map(|item| (item, thrift(item))).min_by_key(|(_, thrift)| *thrift)?;
        if thrift == 0 {
            return Some(Decision::new(Action::drop(ballast.slot?), "this is of no use"));
        }
        let excess = (-spare_capacity(view)).max(1) as u32;
        let each = (weight(ballast) as u32 / ballast.count.max(1)).max(1);
        let count = (!is_passing).then(|| excess.div_ceil(each).clamp(1, ballast.count));
        is_laden.then_some(Decision::new(
            Action::Drop { item: ballast.slot?, count },
            "the load is too heavy",
        ))
    }
}
