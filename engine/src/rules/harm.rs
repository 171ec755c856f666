//! The hero's wounds and death.

use quaff_catalog::{Attribute, MonsterKind, Trait};
use quaff_protocol::{Actor, EventKind, Harm, Notice, Outcome};

use crate::Game;

impl Game {
    /// Damage that no other event accounts for.
    pub(crate) fn hurt(&mut self, damage: i32, harm: Harm, culprit: Option<MonsterKind>) {
        self.emit(EventKind::Hurt { harm, damage });
        self.lose_hp(damage, harm, culprit);
    }

    pub(crate) fn hurt_physically(
        &mut self,
        damage: i32,
        harm: Harm,
        culprit: Option<MonsterKind>,
    ) {
        self.hurt(self.hero.soften(damage), harm, culprit);
    }

    pub(crate) fn lose_hp(&mut self, damage: i32, harm: Harm, culprit: Option<MonsterKind>) {
        if damage <= 0 || self.is_over() || self.hero.invulnerable {
            return;
        }
        self.knowledge.alarmed = true;
        self.hero.hp_mut().now -= damage;
        if self.hero.hp().now > 0 {
            return;
        }
        if self.hero.form.is_some() && !self.hero.has(Trait::Unchanging) {
            self.return_to_own_body();
        } else {
            self.die(harm, culprit);
        }
    }

    pub(crate) fn die(&mut self, harm: Harm, culprit: Option<MonsterKind>) {
        if self.is_over() || (self.hero.has(Trait::LifeSaving) && self.is_life_saved(harm)) {
            return;
        }
        self.hero.hp_mut().now = 0;
        self.emit(EventKind::Killed { victim: Actor::Hero, by: None });
        let helpless = self.hero.helpless.map(|helpless| helpless.condition);
        self.end(Outcome::died(harm, culprit, helpless));
    }

    /// Poison costs Str or HP. It kills outright one time in `odds`.
    pub(crate) fn poison(&mut self, odds: i32, culprit: Option<MonsterKind>) {
        self.poison_attribute(Attribute::Str, odds, culprit);
    }

    pub(crate) fn poison_attribute(
        &mut self,
        attribute: Attribute,
        odds: i32,
        culprit: Option<MonsterKind>,
    ) {
        if self.hero.has(Trait::PoisonResistance) {
            return self.notice(Notice::Unaffected);
        }
        self.notice(Notice::Poisoned);
        match self.rng.below(odds) {
            0 => self.die(Harm::Poison, culprit),
            1..=5 => {
                let loss = self.rng.dice(2, 2);
                self.adjust(attribute, -loss);
            }
            _ => {
                let damage = self.rng.between(6, 15);
                self.hurt(damage, Harm::Poison, culprit);
            }
        }
    }
}
