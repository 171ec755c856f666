//! Attributes, their exercise, and Luck.

use quaff_catalog::Attribute::{self, *};
use quaff_catalog::{Named, Trait};
use quaff_protocol::{Condition, Encumbrance, EventKind, Hunger};

use crate::Game;

const FLOOR: i32 = 3;
const TALLY_LIMIT: i8 = 50;

impl Game {
    /// Moves an attribute within its limits. Returns whether it moved.
    pub(crate) fn adjust(&mut self, attribute: Attribute, amount: i32) -> bool {
        let hero = &mut self.hero;
        let before = i32::from(hero.base.rank(attribute));
        let limit = i32::from(hero.race.limits.rank(attribute)).max(before);
        let after = (before + amount).clamp(FLOOR, limit) as u8;
        if i32::from(after) == before || hero.has(Trait::SustainAbility) {
            return false;
        }
        hero.base.set_rank(attribute, after);
        hero.peak.set_rank(attribute, hero.peak.rank(attribute).max(after));
        self.emit(EventKind::AttributeChanged { attribute, gained: amount > 0 });
        true
    }

    /// Raises lowered attributes by up to `most` toward their peaks: all, or one at random.
    pub(crate) fn restore_attributes(&mut self, most: u8, all: bool) {
        let (base, peak) = (self.hero.base, self.hero.peak);
        let lowered = Attribute::ALL.iter().copied().filter(|&a| base.rank(a) < peak.rank(a));
        let chosen = self.rng.pick(lowered.clone());
        for attribute in lowered.filter(|&attribute| all || Some(attribute) == chosen) {
            let restored = base.rank(attribute).saturating_add(most).min(peak.rank(attribute));
            self.hero.base.set_rank(attribute, restored);
            self.emit(EventKind::AttributeChanged { attribute, gained: true });
        }
    }

    pub(crate) fn exercise(&mut self, attribute: Attribute) {
        let room = 18 - i32::from(self.hero.attributes().rank(attribute));
        if self.tally_can_move(attribute) && self.rng.chance(room, 19) {
            self.hero.exercise[attribute] += 1;
        }
    }

    pub(crate) fn abuse(&mut self, attribute: Attribute) {
        if self.tally_can_move(attribute) && self.rng.one_in(2) {
            self.hero.exercise[attribute] -= 1;
        }
    }

    fn tally_can_move(&self, attribute: Attribute) -> bool {
        (self.hero.form.is_none() || attribute == Wis)
            && self.hero.exercise[attribute].abs() < TALLY_LIMIT
    }

    pub(crate) fn train_attributes(&mut self) {
        if self.turn.is_multiple_of(10) {
            self.train_by_diet_and_load();
        }
        if self.turn.is_multiple_of(5) {
            use Condition::*;
            let strains: [(&[Condition], _); 3] = [
                (&[Sick, FoodPoisoned, Vomiting], Con),
                (&[Confused, Hallucinating], Wis),
                (&[Stunned, WoundedLegs], Dex),
            ];
            let running = self.hero.running_timers();
            for (conditions, attribute) in strains {
                if conditions.iter().any(|&condition| running.contains(condition)) {
                    self.abuse(attribute);
                }
            }
        }
        if self.turn >= self.hero.next_review && self.hero.helpless.is_none() && !self.hero.busy {
            self.review_exercise();
        }
    }

    fn train_by_diet_and_load(&mut self) {
        match self.hero.hunger() {
            Hunger::Satiated => self.abuse(Dex),
            Hunger::NotHungry => self.exercise(Con),
            Hunger::Hungry => {}
            Hunger::Weak => self.abuse(Str),
            Hunger::Fainting => self.abuse(Con),
        }
        let load = self.hero.encumbrance();
        if matches!(load, Encumbrance::Stressed | Encumbrance::Strained) {
            self.exercise(Str);
        }
        if matches!(load, Encumbrance::Strained | Encumbrance::Overtaxed) {
            self.abuse(Dex);
        }
        if load == Encumbrance::Overtaxed {
            self.abuse(Con);
        }
    }

    fn review_exercise(&mut self) {
        for attribute in [Str, Wis, Dex, Con] {
            let tally = i32::from(self.hero.exercise[attribute]);
            let weight = if attribute == Wis { tally.abs() } else { 2 * tally.abs() / 3 };
            let has_room = tally < 0 || self.hero.base.rank(attribute) < 18;
            let moved = tally != 0
                && has_room
                && self.rng.chance(weight + 1, 50)
                && self.adjust(attribute, tally.signum());
            self.hero.exercise[attribute] = if moved { 0 } else { (tally / 2) as i8 };
        }
        self.hero.next_review = self.turn + self.rng.between(800, 999) as u32;
    }

    pub(crate) fn lose_luck(&mut self, amount: i32) {
        self.hero.luck = (self.hero.luck - amount).max(-10);
    }

    pub(crate) fn time_out_luck(&mut self) {
        let hero = &mut self.hero;
        if self.turn.is_multiple_of(if hero.faith.god_is_angry { 300 } else { 600 }) {
            let excess = hero.luck - self.calendar.resting_luck();
            let is_good = excess > 0;
            let held = hero
                .pack
                .gear()
                .luckstone
                .is_some_and(|stone| stone.pick([is_good, true, !is_good]));
            hero.luck -= if held { 0 } else { excess.signum() };
        }
    }
}
