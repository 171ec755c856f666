//! A monster's attacks on the hero.

use quaff_catalog::{
    Attack, AttackEffect, AttackMethod, Attribute, BodySlot, Flag, ItemKind, Size, Terrain, Trait,
};
use quaff_protocol::MonsterCondition::{Cancelled, Trapped};
use quaff_protocol::{Condition, Deed, Harm, Intent, Notice};

use super::Decay;
use crate::Game;
use crate::calendar::Moon;
use crate::rules::blows::AttackReport;
use crate::rules::minds::animal_form;
use crate::rules::monster_attack::resistance_to;
use crate::state::{Item, MonsterIndex};

impl Game {
    /// Makes all of its attacks that reach, in order.
    pub(crate) fn assail_hero(&mut self, who: MonsterIndex) {
        let monster = &self.level.monsters[who];
        let is_shut_out = self.hero.is_swallowed() && self.hero.held_by != Some(monster.serial);
        if self.hero.invulnerable || is_shut_out || self.hero.bound_for.is_some() {
            return;
        }
        if !self.hero.is_swallowed()
            && let Some(plan) = self.planner(who).wand_or_potion_attack()
        {
            return self.carry_out(who, plan);
        }
        if self.level.monsters[who].is_beside_guess() {
            self.rally(who);
            return self.assail_in_melee(who);
        }
        for attack in self.level.monsters[who].kind.attacks {
            match attack.method {
                _ if self.is_over() || self.level.monsters[who].gone => return,
                AttackMethod::Weapon => self.shoot_at_hero(who),
                AttackMethod::Spit => self.spit_at_hero(who, attack),
                AttackMethod::Breath => self.breathe_at_hero(who, attack),
                AttackMethod::Gaze => self.gaze_at_hero(who, attack),
                _ => {}
            }
        }
    }

    fn assail_in_melee(&mut self, who: MonsterIndex) {
        use AttackEffect::{Disease, Famine, Pestilence};
        use AttackMethod::*;
        let monster = self.level.monsters[who];
        let ac = self.hero.ac();
        let situation = 4 * i32::from(self.hero.helpless.is_some())
            - 2 * i32::from(!self.can_make_out_hero(who))
            - 2 * i32::from(monster.is(Trapped));
        let armor = if ac < 0 { -self.rng.die(-ac) } else { ac };
        let number = (10 + i32::from(monster.level) + armor + situation).max(1);
        let (is_found, mut hits_in_a_row) = (monster.mind.guess.pos() == self.hero.pos, 0);
        for (index, attack) in (0..).zip(monster.kind.attacks) {
            let now = &self.level.monsters[who];
            let has_left = now.gone
                || now.pos != monster.pos
                || (is_found && now.pos.distance(self.hero.pos) != 1);
            if self.is_over() || has_left || now.is_helpless() || self.hero.bound_for.is_some() {
                return;
            }
            let holds = self.hero.held_by == Some(monster.serial);
            match attack.method {
                Passive | DeathBurst | Spit | Breath => continue,
                Gaze => self.gaze_at_hero(who, attack),
                Explode => return self.explode_at_hero(who, attack, is_found),
                Engulf if self.hero.is_swallowed() => return self.churn(who, attack),
                _ if self.hero.is_swallowed() => {}
                Spell if is_found => self.hex_hero(who, attack),
                Hug if !holds && hits_in_a_row < 2 => {}
                Weapon if self.wield_for_melee(who) => {}
                method => {
                    let weapon = self.level.wielded_by(who).filter(|_| method == Weapon);
                    let bonus = weapon.map_or(0, |weapon| weapon.accuracy());
                    let hit =
                        is_found && (method == Hug || number + bonus > self.rng.die(20 + index));
                    // Illness and hunger are not dealt twice in a row. The second touch stuns.
                    let mut attack = *attack;
                    if hits_in_a_row > 0 && matches!(attack.effect, Disease | Pestilence | Famine) {
                        attack.effect = AttackEffect::Stun;
                    }
                    hits_in_a_row = if hit { hits_in_a_row + 1 } else { 0 };
                    if !hit {
                        self.tell_of_attack(
                            AttackReport::OnHero { attacker: who, damage: None },
                            method,
                            None,
                        );
                    } else if method == Engulf {
                        self.swallow_hero(who, &attack);
                    } else {
                        self.land_on_hero(who, &attack, weapon);
                    }
                }
            }
        }
    }

    pub(super) fn land_on_hero(
        &mut self,
        who: MonsterIndex,
        attack: &Attack,
        weapon: Option<Item>,
    ) {
        let monster = self.level.monsters[who];
        self.expose(who);
        self.jolt_sleeper();
        if attack.effect == AttackEffect::Heal {
            match self.nurse_intent(who) {
                Intent::Harm => {}
                kindly => return self.nurse_touches(who, kindly),
            }
        }
        let mut roll = self.roll_damage(attack, weapon, self.hero.form.map(|form| form.kind));
        if monster.kind.has(Flag::Undead) && self.calendar.hour == 0 {
            roll += self.rng.roll(attack.dice);
        }
        let cancellation = self.hero.pack.gear().magic_cancellation;
        let potent = attack.effect != AttackEffect::Physical
            && !monster.is(Cancelled)
            && !self.rng.chance(3 * cancellation, 10);
        let holds = self.hero.held_by == Some(monster.serial);
        let (mut damage, works) = match attack.effect {
            AttackEffect::Blind | AttackEffect::Confuse => (0, !monster.is(Cancelled)),
            AttackEffect::Stun if !monster.is(Cancelled) && self.rng.one_in(4) => (roll / 2, true),
            AttackEffect::Stun => (roll, false),
            AttackEffect::Wrap if holds || self.rng.one_in(10) => (roll, true),
            AttackEffect::Wrap => (0, false),
            AttackEffect::Teleport => (roll.min(self.hero.hp().now - 1), potent),
            effect if resistance_to(effect).is_some_and(|it| !potent || self.hero.has(it)) => {
                (0, potent)
            }
            _ => (roll, potent),
        };
        let ac = self.hero.ac();
        if damage > 0 && ac < 0 {
            damage = (damage - self.rng.die(-ac)).max(1);
        }
        let damage = self.hero.soften(damage);
        self.tell_of_attack(
            AttackReport::OnHero { attacker: who, damage: Some(damage) },
            attack.method,
            None,
        );
        self.lose_hp(damage, Harm::Attack, Some(monster.kind));
        if !self.is_over() {
            self.apply_effect(who, attack, roll, works);
        }
    }

    /// `works` is whether it got past what can stop it, which for most is cancellation.
    fn apply_effect(&mut self, who: MonsterIndex, attack: &Attack, roll: i32, works: bool) {
        use AttackEffect::*;
        let monster = self.level.monsters[who];
        let (kind, is_whole) = (monster.kind, !monster.is(Cancelled));
        match attack.effect {
            Physical if attack.method == AttackMethod::Hug && self.rng.one_in(2) => self.grip(who),
            Physical => {}
            Theft | Seduce | Snatch if is_whole => self.steal_item(who, attack.effect),
            GoldTheft if is_whole => self.steal_gold(who),
            Petrify if is_whole => self.hiss(),
            Rust | Corrode | Rot if is_whole => self.decay_armor(Decay::of(attack.effect)),
            WoundLegs => self.prick_leg(),
            EatBrain => self.eat_brain(who),
            Pestilence => self.sicken(Condition::Sick, 20 + i32::from(self.hero.base.con) / 2),
            Famine => self.hero.nutrition -= self.rng.between(40, 79),
            Death if !self.hero.has(Trait::MagicResistance) && self.rng.chance(3, 20) => {
                self.die(Harm::Attack, Some(kind))
            }
            Disease | AmuletTheft => self.apply_special(who, attack, works),
            Death | Theft | Seduce | Snatch | GoldTheft | Petrify | Rust | Corrode | Rot => {}
            _ if !works => {}
            Blind => self.afflict(Condition::Blind, roll),
            Stun => self.afflict(Condition::Stunned, roll),
            Confuse => self.afflict(Condition::Confused, roll),
            Wrap if self.hero.held_by == Some(monster.serial)
                && self.level.at(monster.pos) == Terrain::Water =>
            {
                self.drown(Some(kind))
            }
            Wrap => self.grip(who),
            Teleport => _ = self.teleport_hero(None),
            PoisonDex if self.rng.one_in(8) => {
                self.poison_attribute(Attribute::Dex, 30, Some(kind))
            }
            PoisonCon if self.rng.one_in(8) => {
                self.poison_attribute(Attribute::Con, 30, Some(kind))
            }
            Lycanthropy if self.rng.one_in(4) => self.infect(animal_form(kind)),
            TraitTheft if self.calendar.is_night() && self.rng.one_in(10) => self.lose_some_trait(),
            Slow if self.rng.one_in(4) && self.hero.has(Trait::Fast) => self.lose_speed(),
            Slime if !self.hero.is(Condition::Sliming) => self.afflict(Condition::Sliming, 10),
            Disenchant => self.disenchant_armor(),
            PoisonDex | PoisonCon | Lycanthropy | TraitTheft | Slow | Slime => {}
            _ => self.apply_special(who, attack, works),
        }
    }

    /// A cockatrice's. The new moon makes it far deadlier, to a hero without a lizard.
    fn hiss(&mut self) {
        let is_lizard = |item: &Item| item.corpse_of() == Some(quaff_catalog::MonsterKind::Lizard);
        let is_unlucky =
            self.calendar.moon == Moon::New && self.hero.pack.find(is_lizard).is_none();
        if self.rng.one_in(if is_unlucky { 3 } else { 30 }) {
            self.begin_stoning();
        }
    }

    fn prick_leg(&mut self) {
        let stops = self.hero.pack.worn(BodySlot::Boots).is_some_and(|boots| {
            let is_low = matches!(boots.kind, ItemKind::LowBoots | ItemKind::IronShoes);
            self.rng.chance(if is_low { 2 } else { 4 }, 5)
        });
        if !stops {
            self.afflict_rolled(Condition::WoundedLegs, 1, 60 - i32::from(self.hero.base.dex));
        }
    }

    fn eat_brain(&mut self, who: MonsterIndex) {
        if self.hero.pack.gear().worn.contains(BodySlot::Helm) && self.rng.chance(7, 8) {
            return;
        }
        if self.hero.base.int <= 3 {
            return self.die(Harm::Attack, Some(self.level.monsters[who].kind));
        }
        let loss = self.rng.die(2);
        self.adjust(Attribute::Int, -loss);
        self.forget_map(4);
    }

    fn explode_at_hero(&mut self, who: MonsterIndex, attack: &Attack, is_found: bool) {
        let monster = self.level.monsters[who];
        if monster.is(Cancelled) {
            return;
        }
        self.suffer_deed(who, Deed::Exploded);
        self.level.remove_monster(who);
        let roll = self.rng.roll(attack.dice);
        match attack.effect {
            _ if !is_found => {}
            AttackEffect::Blind | AttackEffect::Hallucinate if self.is_blind() => {}
            AttackEffect::Blind => self.afflict(Condition::Blind, roll),
            AttackEffect::Hallucinate => self.afflict(Condition::Hallucinating, roll),
            effect if resistance_to(effect).is_some_and(|it| self.hero.has(it)) => {
                self.notice(Notice::Unaffected)
            }
            _ => {
                let ducks = i32::from(self.hero.base.dex) > self.rng.die(20);
                self.hurt_physically(
                    if ducks { (roll + 1) / 2 } else { roll },
                    Harm::Attack,
                    Some(monster.kind),
                );
            }
        }
    }

    /// A piercer lets itself fall on a hero who steps under it.
    pub(crate) fn drop_on_hero(&mut self, who: MonsterIndex) {
        let has_metal_helm = self.hero.pack.gear().metal.contains(BodySlot::Helm);
        let hit = !has_metal_helm && self.hero.ac() + 3 > self.rng.die(20);
        let damage = hit.then(|| self.hero.soften(self.rng.dice(4, 6)));
        self.tell_of_attack(
            AttackReport::OnHero { attacker: who, damage },
            AttackMethod::Butt,
            None,
        );
        self.lose_hp(damage.unwrap_or(0), Harm::Attack, Some(self.level.monsters[who].kind));
    }

    pub(super) fn is_too_big_to_swallow(&self) -> bool {
        self.hero.form.is_some_and(|form| form.kind.size >= Size::Huge)
    }
}
