//! What a monster's body does to the hero who strikes it.

use quaff_catalog::{AttackEffect, BodySlot, Material, MonsterKind, Trait};
use quaff_protocol::MonsterCondition::Cancelled;
use quaff_protocol::{Condition, Deed, Harm, Notice};

use super::Decay;
use crate::Game;
use crate::rules::monster_attack::resistance_to;
use crate::state::{Item, MonsterIndex, Pool};

impl Game {
    /// `with` is the part of the hero's gear that struck: the boots for a kick, and else the gloves.
    pub(super) fn suffer_passive_fully(
        &mut self,
        who: MonsterIndex,
        was_hit: bool,
        with: BodySlot,
    ) {
        let monster = self.level.monsters[who];
        let Some(passive) = monster.kind.passive().filter(|_| !self.is_over()) else { return };
        let count = if passive.dice.count == 0 { monster.level + 1 } else { passive.dice.count };
        let roll = self.rng.dice(count.into(), passive.dice.sides.into());
        let pack = &self.hero.pack;
        let touching =
            pack.gear().wielded.filter(|_| with == BodySlot::Gloves).or(pack.slot_worn(with));
        match passive.effect {
            _ if !was_hit => {}
            AttackEffect::Petrify if touching.is_none() => return self.turn_to_stone(monster.kind),
            AttackEffect::Rust | AttackEffect::Corrode if !monster.is(Cancelled) => {
                self.decay(touching, Decay::of(passive.effect));
            }
            AttackEffect::Disenchant if !monster.is(Cancelled) => self.disenchant(touching),
            AttackEffect::Acid | AttackEffect::Fire if self.rng.one_in(6) => {
                self.decay(touching, Decay::of(passive.effect));
            }
            _ => {}
        }
        if passive.effect == AttackEffect::Acid {
            if was_hit && self.rng.one_in(2) {
                self.splash_with_acid(roll, monster.kind);
            }
            return;
        }
        if monster.gone || monster.is(Cancelled) || self.rng.one_in(3) {
            return;
        }
        match (passive.effect, resistance_to(passive.effect)) {
            (AttackEffect::Paralyze, _)
                if self.hero.has(Trait::Reflection) && monster.kind.symbol == 'e' => {}
            (AttackEffect::Paralyze, _) => self.freeze_attacker(who, roll.min(127)),
            (AttackEffect::Stun, _) if !self.hero.is(Condition::Stunned) => {
                self.afflict(Condition::Stunned, roll)
            }
            (_, Some(resistance)) if self.hero.has(resistance) => self.notice(Notice::Unaffected),
            (effect, Some(_)) => {
                let harm = match effect {
                    AttackEffect::Cold => Harm::Cold,
                    AttackEffect::Fire => Harm::Fire,
                    _ => Harm::Attack,
                };
                self.hurt(roll, harm, Some(monster.kind));
                if effect == AttackEffect::Cold {
                    self.feed_on_warmth(who, roll / 2);
                }
            }
            _ => {}
        }
    }

    fn splash_with_acid(&mut self, damage: i32, culprit: MonsterKind) {
        if self.hero.has(Trait::AcidResistance) {
            self.notice(Notice::Unaffected);
        } else {
            self.hurt(damage, Harm::Acid, Some(culprit));
        }
        if self.rng.one_in(30) {
            self.decay_armor(Decay::Corrosion);
        }
    }

    fn feed_on_warmth(&mut self, who: MonsterIndex, gain: i32) {
        let monster = &mut self.level.monsters[who];
        monster.hp.now += gain;
        monster.hp.max = monster.hp.max.max(monster.hp.now);
        if monster.hp.max > 8 * (i32::from(monster.level) + 1) {
            self.divide(who);
        }
    }

    pub(super) fn split_pudding(&mut self, who: MonsterIndex, weapon: &Item) {
        let is_pudding = matches!(
            self.level.monsters[who].kind,
            MonsterKind::BrownPudding | MonsterKind::BlackPudding
        );
        if is_pudding && matches!(weapon.kind.material(), Some(Material::Iron | Material::Metal)) {
            self.divide(who);
        }
    }

    /// It and its double share its HP.
    fn divide(&mut self, who: MonsterIndex) {
        let parent = self.level.monsters[who];
        let is_able = !parent.gone
            && parent.hp.now > 1
            && !parent.is(Cancelled)
            && self.census.allows(parent.kind);
        let spot =
            is_able.then(|| self.level.vacancy_near(parent.pos, self.hero.pos, &mut self.rng));
        let Some(pos) = spot.flatten() else { return };
        let half = Pool { now: parent.hp.now / 2, max: parent.hp.max / 2 };
        let clone = self.spawner().create(parent.kind, pos, Some(parent.level));
        (self.level.monsters[clone].hp, self.level.monsters[clone].mind.is_clone) = (half, true);
        self.level.monsters[who].hp =
            Pool { now: parent.hp.now - half.now, max: parent.hp.max - half.max };
        self.level.monsters[who].hp.heal(0);
        self.witness(who, Deed::Divided);
    }
}
