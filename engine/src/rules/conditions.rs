//! The hero's timed conditions and helplessness.

use quaff_catalog::Attribute;
use quaff_protocol::{Condition, Harm, Notice};

use crate::Game;
use crate::state::Helpless;

impl Game {
    /// Adds a dose.
    pub(crate) fn afflict(&mut self, condition: Condition, turns: i32) {
        let total = self.hero.timer(condition).saturating_add(turns as u32);
        self.hero.set_timer(condition, total);
        self.announce_changes();
    }

    pub(crate) fn afflict_rolled(&mut self, condition: Condition, count: i32, sides: i32) {
        let turns = self.rng.dice(count, sides);
        self.afflict(condition, turns);
    }

    /// Ends these in order.
    pub(crate) fn cure(&mut self, conditions: &[Condition]) {
        for &condition in conditions {
            self.hero.set_timer(condition, 0);
            self.announce_changes();
        }
    }

    /// A further dose shortens the time that is left.
    pub(crate) fn sicken(&mut self, sickness: Condition, turns: i32) {
        let left = self.hero.timer(sickness);
        self.hero.set_timer(sickness, if left > 0 { left / 3 + 1 } else { turns as u32 });
        self.announce_changes();
    }

    /// A new spell of helplessness replaces the old only if it is at least as long.
    pub(crate) fn make_helpless(&mut self, condition: Condition, turns: i32) {
        if self.hero.helpless.is_none_or(|old| turns >= old.turns) {
            self.hero.helpless = Some(Helpless { condition, turns, since: self.turn });
            self.announce_changes();
        }
    }

    pub(crate) fn pass_out(&mut self, turns: i32) {
        self.afflict(Condition::Deaf, turns);
        self.make_helpless(Condition::Unconscious, turns);
    }

    /// After the first turn of sleep, each hit wakes the hero one time in ten.
    pub(crate) fn jolt_sleeper(&mut self) {
        if let Some(sleep) = &mut self.hero.helpless
            && sleep.condition == Condition::Asleep
            && sleep.since < self.turn
            && self.rng.one_in(10)
        {
            sleep.turns = 1;
        }
    }

    pub(crate) fn tick_conditions(&mut self) {
        for condition in self.hero.running_timers().iter() {
            // An earlier one may have cured this one.
            let Some(left) = self.hero.timer(condition).checked_sub(1) else { continue };
            self.hero.set_timer(condition, left);
            match (condition, left) {
                (Condition::Levitating, _) => self.levitation_ticked(left),
                (Condition::Vomiting, _) => self.nausea_ticked(left),
                (Condition::Stoning, _) => self.stoning_ticked(left),
                (Condition::Sliming, 0) => self.die(Harm::Sliming, None),
                (Condition::Strangled, 0) => self.die(Harm::Choking, None),
                (Condition::Sick, 0) => self.die(Harm::Illness, None),
                (Condition::FoodPoisoned, 0) => self.die(Harm::FoodPoisoning, None),
                _ => {}
            }
        }
        self.tick_form();
        self.sink_in_lava();
        self.announce_changes();
    }

    /// Nausea brings confusion, then stunning, and at its end the vomiting itself.
    fn nausea_ticked(&mut self, left: u32) {
        self.abuse(Attribute::Con);
        if left == 6 {
            self.afflict_rolled(Condition::Stunned, 2, 4);
        }
        if left == 6 || left == 9 {
            self.afflict_rolled(Condition::Confused, 2, 4);
        }
        if left == 0 {
            self.hero.nutrition -= 20;
            self.vomit();
        }
    }

    pub(crate) fn vomit(&mut self) {
        self.notice(Notice::Vomited);
        self.cure(&[Condition::FoodPoisoned]);
        self.make_helpless(Condition::Helpless, 2);
    }

    pub(crate) fn tick_helplessness(&mut self) {
        if !self.is_over()
            && let Some(helpless) = &mut self.hero.helpless
        {
            helpless.turns -= 1;
            self.hero.helpless.take_if(|helpless| helpless.turns <= 0);
            self.announce_changes();
        }
    }
}
