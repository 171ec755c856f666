//! Praying when in trouble.

use quaff_catalog::Feature;
use quaff_protocol::{Action, Condition, Hunger, Observation};

use super::eat::ration;
use super::heal::cures_sickness;
use super::retreat::{is_about_to_die, is_sheltered};
use crate::toolkit::Threat;
use crate::toolkit::timers::lifts;
use crate::{Decision, Situation, Strategy};

/// Prays in major trouble. The worse the trouble, the longer the odds that it takes.
pub struct Pray;

impl Strategy for Pray {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, memory, .. } = *situation;
        let (hero, chance) = (&view.hero, memory.faith.chance(view));
        let is_starving = |hunger| hero.hunger >= hunger && ration(situation).is_none();
        let is_pinned_aloft = || {
            view.inventory.iter().any(|it| it.worn.is_some() && it.is_known_cursed() && lifts(it))
        };
        let is_incurable = |left| {
            let is_due = if chance > 0.85 { left <= 8 } else { left <= 1 && view.turn > 100 };
            is_due && !view.inventory.iter().any(|item| cures_sickness(situation, item))
        };
        let trouble = if memory.illness.turns_left(view).is_some_and(is_incurable) {
            "about to die of sickness"
        } else if hero.is(Condition::InLava) {
            "sinking into lava"
        } else if hero.is(Condition::Sliming) || hero.is(Condition::Strangled) {
            "only a god can stop this"
        } else if has_low_hp(view) && chance >= 0.5 && is_about_to_die(view) {
            "about to be killed"
        } else if has_low_hp(view)
            && chance > 0.85
            && Threat::within(view, 2).worst >= hero.hp
            && !is_sheltered(view)
        {
            "badly hurt"
        } else if is_starving(Hunger::Weak) && chance > 0.9
            || is_starving(Hunger::Fainting) && chance > 0.6
        {
            "starving"
        } else if chance > 0.9 && hero.form.is_some_and(|it| it.has_feature(Feature::Lycanthrope)) {
            "turned into a werebeast"
        } else if chance > 0.9 && is_pinned_aloft() && view.map.at(hero.pos()).is_land() {
            "held aloft by a curse"
        } else {
            return None;
        };
        Some(Decision::new(Action::Pray, trouble))
    }
}

fn has_low_hp(view: &Observation) -> bool {
    let (hero, level) = (&view.hero, i32::from(view.hero.level));
    // The hero may regain a point while praying, and the god looks afterward.
    let hp = hero.hp + 1;
    hp <= 5 || hp * (5 + (level + 2) / 8) <= hero.max_hp.min(15 * level)
}
