//! Fights between monsters.

use quaff_catalog::{Attack, AttackEffect, AttackMethod, Feature, Trait};
use quaff_protocol::MonsterCondition::{Asleep, Blind, Cancelled, Confused, Immobile, Stunned};

use crate::Game;
use crate::rules::Cause;
use crate::rules::blows::AttackReport;
use crate::rules::monster_attack::resistance_to;
use crate::state::MonsterIndex;

impl Game {
    /// A survivor that was hit mostly strikes back at once.
    pub(crate) fn duel(&mut self, who: MonsterIndex, foe: MonsterIndex) {
        let was_hit = self.trade_blows(who, foe);
        let defender = &self.level.monsters[foe];
        if was_hit && !defender.mind.has_fought && !defender.is_helpless() && self.rng.chance(3, 4)
        {
            self.trade_blows(foe, who);
        }
    }

    /// Returns whether any attack hit.
    fn trade_blows(&mut self, who: MonsterIndex, foe: MonsterIndex) -> bool {
        use AttackMethod::*;
        let (mut was_hit, mut hits_in_a_row) = (false, 0);
        self.level.monsters[who].mind.has_fought = true;
        let is_easy =
            self.level.monsters[foe].is_helpless() || self.level.monsters[foe].is(Confused);
        self.level.monsters[foe].cure(Asleep);
        self.expose(foe);
        for (index, attack) in (0..).zip(self.level.monsters[who].kind.attacks) {
            let (attacker, defender) = (self.level.monsters[who], self.level.monsters[foe]);
            if attacker.gone
                || defender.gone
                || attacker.is_helpless()
                || attacker.pos.distance(defender.pos) > 1
            {
                break;
            }
            let hit = match attack.method {
                Passive | DeathBurst | Spit | Breath | Gaze | Spell | Explode => continue,
                Hug if hits_in_a_row < 2 => continue,
                Weapon if self.wield_for_melee(who) => break,
                Hug => true,
                _ => {
                    defender.ac() + i32::from(attacker.level) + 4 * i32::from(is_easy)
                        > self.rng.die(20 + index)
                }
            };
            if self.sees(who) || self.sees(foe) {
                self.tell_of_attack(
                    AttackReport::Between { attacker: who, target: foe, hit },
                    attack.method,
                    None,
                );
            }
            (was_hit, hits_in_a_row) = (was_hit || hit, if hit { hits_in_a_row + 1 } else { 0 });
            if hit {
                self.land_on_monster(who, foe, attack);
            }
            self.answer_monster(foe, who, hit && attack.method != Weapon, hit);
        }
        was_hit
    }

    fn land_on_monster(&mut self, who: MonsterIndex, foe: MonsterIndex, attack: &Attack) {
        use AttackEffect::*;
        let weapon = self.level.wielded_by(who).filter(|_| attack.method == AttackMethod::Weapon);
        let mut damage = self.roll_damage(attack, weapon, Some(self.level.monsters[foe].kind));
        let worn = self.level.belongings(foe).filter(|(_, it)| it.worn.is_some());
        let cancellation =
            worn.filter_map(|(_, it)| it.kind.armor).map(|it| it.magic_cancellation).max();
        let potent = attack.effect != Physical
            && !self.level.monsters[who].is(Cancelled)
            && !self.rng.chance(3 * i32::from(cancellation.unwrap_or(0)), 10);
        let all = self.level.monsters[foe].hp.now;
        match attack.effect {
            effect
                if resistance_to(effect).is_some_and(|it| !potent || self.monster_has(foe, it)) =>
            {
                damage = 0
            }
            Petrify if !self.monster_has(foe, Trait::StoningResistance) => damage = all,
            _ if !potent => {}
            Poison | PoisonDex | PoisonCon
                if self.rng.one_in(8) && !self.monster_has(foe, Trait::PoisonResistance) =>
            {
                damage += if self.rng.one_in(10) { all } else { self.rng.between(6, 15) };
            }
            Sleep if self.monster_has(foe, Trait::SleepResistance) => {}
            Sleep | Paralyze if !self.level.monsters[foe].is(Immobile) => {
                self.level.monsters[foe].afflict(Immobile, self.rng.die(10));
            }
            Stun => self.level.monsters[foe].afflict(Stunned, 0),
            _ => {}
        }
        if damage > 0 {
            self.wound(foe, damage, Cause::Monster(who));
        }
    }

    /// The passive effect of `who` on a monster that has attacked it.
    fn answer_monster(
        &mut self,
        who: MonsterIndex,
        attacker: MonsterIndex,
        has_touched: bool,
        has_hit: bool,
    ) {
        let monster = self.level.monsters[who];
        let Some(passive) = monster.kind.passive().filter(|_| !self.level.monsters[attacker].gone)
        else {
            return;
        };
        let count =
            if passive.dice.count == 0 { monster.kind.level + 1 } else { passive.dice.count };
        let roll = self.rng.dice(count.into(), passive.dice.sides.into());
        let (damage, resistance) = match passive.effect {
            AttackEffect::Acid if has_hit && self.rng.one_in(2) => (roll, Trait::AcidResistance),
            AttackEffect::Petrify if has_touched => {
                (self.level.monsters[attacker].hp.now, Trait::StoningResistance)
            }
            _ if monster.gone || monster.is(Cancelled) || self.rng.one_in(3) => return,
            AttackEffect::Stun => return self.level.monsters[attacker].afflict(Stunned, 0),
            AttackEffect::Paralyze => {
                let victim = &mut self.level.monsters[attacker];
                if !monster.kind.has_feature(Feature::ParalyzesByGaze)
                    || !(victim.is(Blind) || monster.is(Blind))
                {
                    victim.afflict(Immobile, roll);
                }
                return;
            }
            effect => match resistance_to(effect) {
                Some(resistance) => (roll, resistance),
                None => return,
            },
        };
        if !self.monster_has(attacker, resistance) {
            self.wound(attacker, damage, Cause::NoOne);
        }
    }
}
