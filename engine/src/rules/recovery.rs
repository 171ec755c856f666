//! What time gives back, and what a heavy load takes.

use quaff_catalog::{Peculiarity, Trait};
use quaff_protocol::{Condition, Encumbrance, Harm};

use crate::Game;

impl Game {
    pub(crate) fn regenerate_hp(&mut self) {
        let hero = &self.hero;
        if hero.hp().is_full() || !self.world.regeneration {
            return;
        }
        let toiling = hero.moved && hero.encumbrance() >= Encumbrance::Stressed;
        let natural = if toiling { 0 } else { self.natural_healing() };
        let least = i32::from(self.hero.has(Trait::Regeneration));
        self.hero.hp_mut().heal(natural.max(least));
    }

    fn natural_healing(&mut self) -> i32 {
        let (level, con) = (u32::from(self.hero.level), self.hero.base.con);
        let period = match level {
            _ if self.hero.form.is_some() => 20,
            10.. => 3,
            _ => 42 / (level + 2) + 1,
        };
        if !self.turn.is_multiple_of(period) {
            0
        } else if self.hero.form.is_none() && level >= 10 && con > 12 {
            self.rng.die(con.into()).min(level as i32 - 9)
        } else {
            1
        }
    }

    pub(crate) fn regenerate_energy(&mut self) {
        let hero = &mut self.hero;
        let pace = if hero.role.has(Peculiarity::CastsWithEase) { 3 } else { 4 };
        if !hero.energy.is_full()
            && self.turn.is_multiple_of((38 - u32::from(hero.level)) * pace / 6)
            && hero.encumbrance() < Encumbrance::Stressed
        {
            hero.energy.heal(self.rng.die(i32::from(hero.base.wis + hero.base.int) / 15 + 1));
        }
    }

    pub(crate) fn exert_by_moving(&mut self) {
        if self.hero.moved && self.turn.is_multiple_of(10) {
            let load = self.hero.encumbrance();
            if load > Encumbrance::Strained
                || (load == Encumbrance::Strained && self.turn.is_multiple_of(30))
            {
                self.exert();
            }
        }
    }

    pub(crate) fn exert_by_attacking(&mut self) {
        if self.hero.encumbrance() >= Encumbrance::Strained && !self.turn.is_multiple_of(3) {
            self.exert();
        }
    }

    fn exert(&mut self) {
        if self.hero.hp().now > 1 {
            self.hurt(1, Harm::Exertion, None);
        } else {
            self.make_helpless(Condition::Unconscious, 10);
        }
    }
}
