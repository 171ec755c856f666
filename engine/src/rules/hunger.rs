//! Using up nutrition.

use quaff_catalog::Trait;
use quaff_protocol::{Condition, Encumbrance, Harm};

use crate::Game;

impl Game {
    /// One turn's worth. Each melee attack costs the same again.
    pub(crate) fn digest(&mut self) {
        let hero = &self.hero;
        if hero.invulnerable {
            return;
        }
        let dormant = hero.helpless.is_some_and(|helpless| {
            matches!(helpless.condition, Condition::Asleep | Condition::Unconscious)
        });
        let mut used =
            i32::from(!hero.has(Trait::SlowDigestion) && (!dormant || self.rng.one_in(10)));
        let extras = if self.turn.is_multiple_of(2) {
            [hero.has(Trait::Conflict), hero.has(Trait::Hunger)]
        } else {
            [hero.has(Trait::Regeneration), hero.encumbrance() >= Encumbrance::Stressed]
        };
        used += extras.map(i32::from).iter().sum::<i32>();
        if self.turn.is_multiple_of(20) {
            used += hero.pack.gear().hungry_rings;
        }
        let was_fed = hero.nutrition > 0;
        self.hero.nutrition -= used;
        if self.hero.nutrition <= 0 {
            self.suffer_hunger(was_fed);
        }
    }

    fn suffer_hunger(&mut self, was_fed: bool) {
        self.announce_changes();
        if self.hero.nutrition < -(100 + 10 * i32::from(self.hero.base.con)) {
            return self.die(Harm::Starvation, None);
        }
        let tens = (self.hero.nutrition - 5) / 10;
        if self.hero.helpless.is_none() && (was_fed || self.rng.chance(1 - tens, 20 - tens)) {
            self.pass_out(10 - tens);
        }
    }
}
