//! The hero's blows, and the passive attacks that answer them.

use quaff_catalog::{
    AttackEffect, AttackMethod, Attribute, Feature, Handling, ItemKind, Size, Skill, Trait,
};
use quaff_protocol::MonsterCondition::{self, Asleep, Fleeing, Immobile, Stunned};
use quaff_protocol::{Condition, Dir, Harm, Notice};

use super::blows::AttackReport;
use super::{Cause, no_rule_for};
use crate::Game;
use crate::rng::Stream;
use crate::state::{Item, Monster, MonsterIndex};
use crate::turn::Time;

/// The base damage of a weapon used as it is meant to be.
pub(super) fn weapon_damage(item: &Item, size: Size, unholy: bool, rng: &mut Stream) -> i32 {
    let Some(weapon) = item.kind.weapon else {
        return if item.kind == ItemKind::Boulder {
            rng.roll_all(item.kind.impact)
        } else {
            rng.die(2)
        };
    };
    let base = (rng.roll_all(weapon.dice_against(size)) + i32::from(item.enchantment)).max(0);
    let base = base + if unholy && item.is_blessed() { rng.die(4) } else { 0 };
    (base - i32::from(item.erosion)).max(base.min(1))
}

pub(super) fn is_melee_weapon(item: &Item) -> bool {
    matches!(item.handling(), Some(Handling::OneHanded | Handling::TwoHanded | Handling::Throwable))
}

/// What a blow is struck with.
#[derive(Clone, Copy)]
pub(super) struct Blow {
    pub(super) base: i32,
    pub(super) skill: Option<Skill>,
    pub(super) with_strength: bool,
}

impl Game {
    pub(crate) fn attack(&mut self, meant: Dir) -> Time {
        let pos = self.hero.pos.step(self.actual_direction(meant));
        if let Some(who) = self.level.monster_at(pos) {
            return self.strike(who);
        }
        self.note_empty(pos);
        self.notice(Notice::ThinAir);
        Time::Spent
    }

    pub(crate) fn strike(&mut self, who: MonsterIndex) -> Time {
        let wielded = self.hero.pack.wielded();
        let skill = wielded.map_or(Some(Skill::BareHands), |item| Some(item.kind.weapon?.skill));
        if self.rules.monsters.is_full() {
            return self.strike_fully(who, wielded, skill);
        }
        self.melee(who, AttackMethod::Weapon, wielded, skill)
    }

    pub(crate) fn kick_monster(&mut self, who: MonsterIndex) -> Time {
        if self.rules.monsters.is_full() {
            return self.kick_monster_fully(who);
        }
        self.melee(who, AttackMethod::Kick, None, None)
    }

    fn melee(
        &mut self,
        who: MonsterIndex,
        method: AttackMethod,
        item: Option<Item>,
        skill: Option<Skill>,
    ) -> Time {
        self.digest();
        self.exert_by_attacking();
        if self.hero.helpless.is_some() || self.is_over() {
            return Time::Spent;
        }
        self.erase_abused_elbereth(who);
        self.scuff(self.hero.pos, if method == AttackMethod::Kick { 2 } else { 3 });
        let target = self.level.monsters[who];
        let total = self.melee_total(&target, item, skill);
        self.rouse(who);
        let hit = total > self.rng.die(20);
        self.tell_of_attack(AttackReport::ByHero { target: who, hit }, method, None);
        self.anger(who);
        if hit {
            self.exercise(Attribute::Dex);
            self.land_blow(who, item, skill);
        }
        self.suffer_passive(who, hit);
        Time::Spent
    }

    /// The blow hits if this is more than a d20.
    pub(super) fn melee_total(
        &self,
        target: &Monster,
        item: Option<Item>,
        skill: Option<Skill>,
    ) -> i32 {
        let (hero, attributes) = (&self.hero, self.hero.attributes());
        let when = |applies: bool, term: i32| if applies { term } else { 0 };
        let load = hero.encumbrance() as i32;
        let blessed = item.is_some_and(|item| item.kind.weapon.is_some() && item.is_blessed());
        1 + self.aim_at(target, item)
            + attributes.str_to_hit()
            + when(hero.level < 3, 1)
            + self.skill_terms(skill).0
            + [Stunned, Fleeing, Asleep].map(|state| when(target.is(state), 2)).iter().sum::<i32>()
            + when(target.is(Immobile), 4)
            + when(blessed && target.kind.is_unholy(), 2)
            + when(hero.race.foe.is_some() && target.kind.race == hero.race.foe, 1)
            - when(hero.entrapment.is_some(), 3)
            - when(hero.steed.is_some(), (2 - i32::from(hero.skills[Skill::Riding].rank)).max(0))
            - when(load > 0, 2 * load - 1)
    }

    /// The terms that melee and thrown attacks share.
    pub(super) fn aim_at(&self, target: &Monster, item: Option<Item>) -> i32 {
        let hero = &self.hero;
        let weapon = item.map_or(0, |item| item.accuracy());
        let own = hero.total_luck() + i32::from(hero.level) + hero.attributes().dex_to_hit();
        own + hero.pack.gear().accuracy + target.ac() + weapon
    }

    /// Any attack by the hero wakes a sleeper, and one in ten frees the paralyzed.
    pub(super) fn rouse(&mut self, who: MonsterIndex) {
        let monster = &mut self.level.monsters[who];
        monster.cure(Asleep);
        if monster.is(Immobile) && self.rng.one_in(10) {
            monster.cure(Immobile);
        }
    }

    pub(super) fn land_blow(
        &mut self,
        who: MonsterIndex,
        item: Option<Item>,
        skill: Option<Skill>,
    ) {
        let kind = self.level.monsters[who].kind;
        let base = match item {
            // A wielded potion breaks on the monster.
            Some(potion) if potion.kind.potion.is_some() => {
                let slot = self.hero.pack.gear().wielded;
                if let Some(potion) = slot.and_then(|slot| self.hero.pack.take(slot, 1)) {
                    self.potion_strikes_monster(potion, who, Cause::Hero);
                }
                1
            }
            Some(weapon) if is_melee_weapon(&weapon) => {
                weapon_damage(&weapon, kind.size, kind.is_unholy(), &mut self.rng)
            }
            _ => self.rng.die(2),
        };
        if self.level.monsters[who].gone || self.is_over() {
            return;
        }
        self.deal_damage(who, Blow { base, skill, with_strength: true });
        // A monster that is left with less than half its HP may flee.
        let monster = self.level.monsters[who];
        if !monster.gone && 2 * monster.hp.now < monster.hp.max && self.rng.one_in(25) {
            let turns = if self.rng.one_in(3) { self.rng.die(100) } else { 0 };
            self.scare(who, turns);
        }
    }

    /// Adds rings, Str and skill to the blow's base damage, and wounds the monster by at least 1.
    pub(super) fn deal_damage(
        &mut self,
        who: MonsterIndex,
        Blow { base, skill, with_strength }: Blow,
    ) {
        let mut damage = base;
        if base > 0 {
            damage += self.hero.pack.gear().damage;
            damage += if with_strength { self.hero.attributes().str_damage() } else { 0 };
        }
        if base > 1 {
            damage += self.skill_terms(skill).1;
            skill.into_iter().for_each(|skill| self.practice(skill));
        }
        self.wound(who, damage.max(1), Cause::Hero);
    }

    /// These work even while the monster is paralyzed.
    fn suffer_passive(&mut self, who: MonsterIndex, was_hit: bool) {
        let monster = self.level.monsters[who];
        let Some(passive) = monster.kind.passive() else { return };
        let fires = if passive.effect == AttackEffect::Acid {
            was_hit && self.rng.one_in(2)
        } else {
            !monster.gone && !monster.is(MonsterCondition::Cancelled) && self.rng.chance(2, 3)
        };
        if !fires {
            return;
        }
        let count = if passive.dice.count == 0 { monster.level + 1 } else { passive.dice.count };
        let roll = self.rng.dice(count.into(), passive.dice.sides.into());
        let (harm, resistance) = match passive.effect {
            AttackEffect::Paralyze => return self.freeze_attacker(who, roll),
            AttackEffect::Stun => return self.afflict(Condition::Stunned, roll),
            AttackEffect::Cold => (Harm::Cold, Trait::ColdResistance),
            AttackEffect::Fire => (Harm::Fire, Trait::FireResistance),
            AttackEffect::Acid => (Harm::Acid, Trait::AcidResistance),
            effect => return no_rule_for(effect),
        };
        if self.hero.has(resistance) {
            return self.notice(Notice::Unaffected);
        }
        if harm == Harm::Cold {
            self.level.monsters[who].hp.heal(roll / 2);
        }
        self.hurt(roll, harm, Some(monster.kind));
    }

    pub(super) fn freeze_attacker(&mut self, who: MonsterIndex, mut turns: i32) {
        let monster = self.level.monsters[who];
        if monster.kind.has_feature(Feature::ParalyzesByGaze) {
            let eyes_meet = self.sees(who) && self.monster_sees_hero(&monster);
            if !eyes_meet || (self.hero.is(Condition::Hallucinating) && self.rng.chance(3, 4)) {
                return;
            }
            if self.hero.base.wis <= 12 && self.rng.one_in(4) {
                turns = 127;
            }
        }
        if self.hero.has(Trait::FreeAction) {
            self.notice(Notice::Stiffened);
        } else {
            self.make_helpless(Condition::Paralyzed, turns);
        }
    }
}
