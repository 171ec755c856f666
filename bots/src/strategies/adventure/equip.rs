//! Putting gear on.

use quaff_catalog::BodySlot;
use quaff_protocol::{Condition, Item};

use super::moment::{has_time, rearm};
use crate::strategies::WearRings;
use crate::toolkit::outfit::is_welded;
use crate::toolkit::pack::uncover;
use crate::toolkit::timers::lifts;
use crate::{Decision, Situation, Strategy};

/// Keeps its best weapon in hand and its best armor and rings on, and takes off what does harm.
pub struct Equip;

impl Strategy for Equip {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, memory, journal, navigator, .. } = *situation;
        // Changing back from a pick would only hold up the digging.
        let is_digging = view.hero.is(Condition::InPit);
        if let Some(rearm) = rearm(situation).filter(|_| !is_digging && has_time(situation, 8)) {
            return Some(rearm);
        }
        // A change of suits takes up to ten turns, and a shopkeeper would shut in the invisible.
        let is_fit_time = has_time(situation, 15) && !memory.is_pursued(view);
        if !is_fit_time || view.hero.form.is_some() || view.hero.shop.is_some() {
            return None;
        }
        let is_harmful = |item: &&Item| {
            journal.is_suspect(item)
                || item.worn == Some(BodySlot::Eyes)
                || (lifts(item) && navigator.chart().liquid.is_empty())
        };
        let mut harmful = view.inventory.iter().filter(is_harmful);
        if let Some(action) = harmful.find_map(|item| uncover(view, item.worn?)) {
            return Some(Decision::new(action, "this does more harm than good"));
        }
        let dress =
            situation.outfit().dress().map(|it| Decision::new(it, "putting on better gear"));
        let are_fingers_free =
            !is_welded(view) && !view.worn(BodySlot::Gloves).is_some_and(Item::is_known_cursed);
        dress.or_else(|| are_fingers_free.then(|| WearRings.propose(situation))?)
    }
}
