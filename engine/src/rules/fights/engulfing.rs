//! Being swallowed. The engulfer stays on its own square, and observations show it on the hero's.

use quaff_catalog::{Attack, AttackEffect, AttackMethod, Trait};
use quaff_protocol::{Condition, Deed, Harm};

use crate::Game;
use crate::rules::blows::AttackReport;
use crate::rules::monster_attack::resistance_to;
use crate::state::MonsterIndex;

impl Game {
    pub(super) fn swallow_hero(&mut self, who: MonsterIndex, attack: &Attack) {
        let monster = self.level.monsters[who];
        if monster.mind.rest > 0 || self.is_too_big_to_swallow() {
            let damage = self.rng.die(6);
            let report = AttackReport::OnHero { attacker: who, damage: Some(damage) };
            self.tell_of_attack(report, AttackMethod::Touch, None);
            return self.lose_hp(damage, Harm::Attack, Some(monster.kind));
        }
        let level = i32::from(monster.level);
        let actions = if attack.effect == AttackEffect::Digest {
            self.rng.die(25 - level) / 2 + 9 - self.hero.ac() + i32::from(self.hero.base.con) / 3
        } else {
            self.rng.die(level + 5)
        };
        self.expose(who);
        self.dismount();
        (self.hero.held_by, self.hero.swallowed) = (Some(monster.serial), Some(actions.max(2)));
        self.announce_changes();
        self.churn(who, attack);
    }

    /// One of the engulfer's actions. Armor is no help.
    pub(super) fn churn(&mut self, who: MonsterIndex, attack: &Attack) {
        let (kind, left) = (self.level.monsters[who].kind, self.hero.swallowed.unwrap_or(0) - 1);
        self.hero.swallowed = Some(left);
        let roll = self.rng.roll(attack.dice);
        let damage = match attack.effect {
            AttackEffect::Digest if left <= 0 && !self.hero.has(Trait::SlowDigestion) => {
                self.hero.hp().now
            }
            AttackEffect::Acid if self.hero.has(Trait::AcidResistance) => 0,
            AttackEffect::Blind => {
                self.afflict(Condition::Blind, if self.is_blind() { 1 } else { roll });
                0
            }
            AttackEffect::DrainEnergy => {
                let loss = if self.rng.chance(3, 4) { roll } else { 0 };
                self.hero.energy.now = (self.hero.energy.now - loss).max(0);
                0
            }
            effect
                if resistance_to(effect)
                    .is_some_and(|it| self.hero.has(it) || self.rng.one_in(2)) =>
            {
                0
            }
            _ => self.hero.soften(roll),
        };
        self.tell_of_attack(
            AttackReport::OnHero { attacker: who, damage: Some(damage) },
            AttackMethod::Engulf,
            None,
        );
        self.lose_hp(damage, Harm::Attack, Some(kind));
        if left <= 0 && !self.is_over() {
            self.level.monsters[who].mind.rest = self.rng.die(2) as u8;
            self.suffer_deed(who, Deed::Released);
            self.release_hero_from(who);
        }
    }

    pub(crate) fn engulfer(&self) -> Option<MonsterIndex> {
        self.hero.swallowed.and(self.hero.held_by).and_then(|serial| self.level.with_serial(serial))
    }
}
