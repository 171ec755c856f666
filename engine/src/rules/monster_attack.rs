//! Monsters' blows and their special effects.

use quaff_catalog::{
    Attack, AttackEffect, AttackMethod, Dice, Flag, ItemClass, ItemKind, MonsterKind, Size, Trait,
};
use quaff_protocol::MonsterCondition::{Asleep, Cancelled, Confused, Immobile, Trapped};
use quaff_protocol::scenario::ItemPhrase;
use quaff_protocol::{Condition, Deed, EventKind, Harm, Intent, Letter, Remedy};

use super::blows::AttackReport;
use super::elements::Element;
use super::melee::{is_melee_weapon, weapon_damage};
use super::{Cause, no_rule_for};
use crate::Game;
use crate::state::{Item, Monster, MonsterIndex};

impl Game {
    /// The melee weapon that a monster uses: the one stated, or else its hardest-hitting one.
    fn weapon_of(&self, who: MonsterIndex, attack: &Attack) -> Option<Item> {
        let power = |item: &Item| {
            item.kind.weapon.map(|w| w.small.iter().copied().map(Dice::max).sum::<i32>())
        };
        let weapons = self.level.belongings(who).map(|(_, item)| *item).filter(is_melee_weapon);
        let armed = attack.method == AttackMethod::Weapon;
        weapons.filter(|_| armed).max_by_key(|item| (item.wielded, power(item)))
    }

    pub(super) fn roll_damage(
        &mut self,
        attack: &Attack,
        weapon: Option<Item>,
        victim: Option<MonsterKind>,
    ) -> i32 {
        let (size, unholy) =
            victim.map_or((Size::Medium, false), |kind| (kind.size, kind.is_unholy()));
        self.rng.roll(attack.dice)
            + weapon.map_or(0, |weapon| weapon_damage(&weapon, size, unholy, &mut self.rng))
    }

    /// Makes each of the monster's attacks in turn. Each is a little less likely to hit than the
    /// last.
    pub(super) fn attack_hero(&mut self, who: MonsterIndex) {
        use AttackMethod::*;
        let monster = self.level.monsters[who];
        let ac = self.hero.ac();
        let armor = if ac < 0 { -self.rng.die(-ac) } else { ac };
        let situation = 4 * i32::from(self.hero.helpless.is_some())
            - 2 * i32::from(!self.monster_sees_hero(&monster))
            - 2 * i32::from(monster.is(Trapped));
        let number = (10 + i32::from(monster.level) + armor + situation).max(1);
        let (level, mut hits_in_a_row) = (self.level.id, 0);
        for (index, attack) in (0..).zip(monster.kind.active_attacks()) {
            if self.level.id != level || self.is_over() || !self.is_next_to_hero(who) {
                return;
            }
            let weapon = self.weapon_of(who, attack);
            let hit = match attack.method {
                Explode => return self.explode(who, attack),
                Spell => return self.cast_at_hero(who),
                Hug if hits_in_a_row < 2 => continue,
                Hug => true,
                Weapon | Claw | Bite | Kick | Butt | Touch | Sting => {
                    number + weapon.map_or(0, |weapon| weapon.accuracy()) > self.rng.die(20 + index)
                }
                method => return no_rule_for(method),
            };
            hits_in_a_row = if hit { hits_in_a_row + 1 } else { 0 };
            if hit {
                self.hit_hero(who, attack, weapon);
            } else {
                self.tell_of_attack(
                    AttackReport::OnHero { attacker: who, damage: None },
                    attack.method,
                    None,
                );
            }
        }
    }

    fn is_next_to_hero(&self, who: MonsterIndex) -> bool {
        let monster = &self.level.monsters[who];
        !monster.gone && monster.pos.distance(self.hero.pos) == 1
    }

    /// A blow that has hit. A negative AC lessens its damage, and its special effect follows.
    fn hit_hero(&mut self, who: MonsterIndex, attack: &Attack, weapon: Option<Item>) {
        let monster = self.level.monsters[who];
        self.jolt_sleeper();
        if attack.effect == AttackEffect::Heal {
            match self.nurse_intent(who) {
                Intent::Harm => {}
                kindly => return self.nurse_touches(who, kindly),
            }
        }
        let mut damage = self.roll_damage(attack, weapon, self.hero.form.map(|form| form.kind));
        let cancellation = self.hero.pack.gear().magic_cancellation;
        let potent = attack.effect != AttackEffect::Physical
            && !monster.is(Cancelled)
            && !self.rng.chance(3 * cancellation, 10);
        if resistance_to(attack.effect)
            .is_some_and(|resistance| !potent || self.hero.has(resistance))
        {
            damage = 0;
        }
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
        let level = self.level.id;
        self.lose_hp(damage, Harm::Attack, Some(monster.kind));
        if !self.is_over() && self.level.id == level {
            self.apply_special(who, attack, potent);
        }
    }

    /// `potent` is whether it got past cancellation, which only some effects need.
    pub(super) fn apply_special(&mut self, who: MonsterIndex, attack: &Attack, potent: bool) {
        use AttackEffect::*;
        let monster = self.level.monsters[who];
        let alert = self.hero.helpless.is_none();
        match attack.effect {
            Disease => {
                let turns = 20 + self.rng.below(self.hero.base.con.into());
                self.sicken(Condition::Sick, turns);
            }
            Theft | GoldTheft | AmuletTheft if !monster.is(Cancelled) => {
                self.steal(who, attack.effect)
            }
            _ if attack.method == AttackMethod::Hug => self.grip(who),
            Physical => {}
            _ if !potent => {}
            Stick => self.grip(who),
            Poison if self.rng.one_in(8) => self.poison(30, Some(monster.kind)),
            Drain if self.rng.one_in(3) => self.lose_level(Some(monster.kind)),
            Sleep if alert && self.rng.one_in(5) && !self.hero.has(Trait::SleepResistance) => {
                let turns = self.rng.die(10);
                self.make_helpless(Condition::Asleep, turns);
            }
            Paralyze if alert && self.rng.one_in(3) => {
                let turns = self.rng.die(10);
                self.paralyze(None, turns);
            }
            Fire => self.reach_pack(Element::Fire, &monster),
            Cold => self.reach_pack(Element::Cold, &monster),
            Shock => self.reach_pack(Element::Shock, &monster),
            // The roll above failed, or the blow's damage is all that there is to it.
            Poison | Drain | Sleep | Paralyze | Heal => {}
            effect => no_rule_for(effect),
        }
    }

    /// The higher the attacker's level, the likelier its element is to get at the hero's items.
    pub(super) fn reach_pack(&mut self, element: Element, attacker: &Monster) {
        if self.rng.chance(attacker.level.into(), 20) {
            self.expose_pack(element, Some(attacker.kind));
        }
    }

    pub(super) fn grip(&mut self, who: MonsterIndex) {
        // The blow may have ended a form, and so moved the hero out of rock or water.
        if self.is_next_to_hero(who) {
            self.hero.swallowed.take_if(|_| self.hero.held_by.is_none());
            self.hero.held_by.get_or_insert(self.level.monsters[who].serial);
            self.announce_changes();
        }
    }

    /// A wounded caster mends itself half the time. Otherwise it hurls a bolt of the mind.
    fn cast_at_hero(&mut self, who: MonsterIndex) {
        let caster = self.level.monsters[who];
        if caster.is(Cancelled) || !self.rng.one_in(2) {
            return;
        }
        self.witness(who, Deed::CastSpell);
        if !caster.hp.is_full() && self.rng.one_in(2) {
            self.level.monsters[who].hp.heal(self.rng.dice(3, 6));
            return self.tell_of_healed_monster(who, Remedy::Spell);
        }
        let roll = self.rng.dice(i32::from(caster.level) / 2 + 1, 6);
        let damage = if self.hero.has(Trait::MagicResistance) { (roll + 1) / 2 } else { roll };
        self.hurt(damage, Harm::Magic, Some(caster.kind));
    }

    fn explode(&mut self, who: MonsterIndex, &Attack { effect, dice, .. }: &Attack) {
        self.witness(who, Deed::Exploded);
        self.level.remove_monster(who);
        match effect {
            AttackEffect::Blind if self.is_blind() => {}
            AttackEffect::Blind => {
                self.afflict_rolled(Condition::Blind, dice.count.into(), dice.sides.into())
            }
            _ => no_rule_for(effect),
        }
    }

    fn steal(&mut self, who: MonsterIndex, effect: AttackEffect) {
        let Some(mut loot) = self.take_loot(effect) else { return };
        let (thief, item) = (self.actor(who), self.examine_item(&mut loot));
        self.emit(EventKind::Stolen { thief, item });
        self.knowledge.alarmed = true;
        self.level.give(who, loot);
        if self.level.monsters[who].kind.has(Flag::Teleports) {
            self.teleport_monster(who);
        }
        self.scare(who, 0);
        self.update_levitation();
    }

    fn take_loot(&mut self, effect: AttackEffect) -> Option<Item> {
        if effect == AttackEffect::GoldTheft {
            let purse = self.hero.gold.min(ItemPhrase::MAX_COUNT) as i32;
            let amount = (purse > 0).then(|| self.rng.die(purse) as u32)?;
            self.hero.gold -= amount;
            return Some(Item::new(ItemKind::GoldPiece, amount));
        }
        let wanted = |(_, item): &(Letter, &Item)| {
            effect == AttackEffect::Theft || item.kind.class == ItemClass::Amulet
        };
        let (slot, item) = self.rng.pick(self.hero.pack.iter().filter(wanted))?;
        self.hero.pack.take(slot, item.count)
    }

    /// Between monsters a blow does its damage and nothing else.
    pub(super) fn attack_monster(&mut self, who: MonsterIndex, foe: MonsterIndex) {
        let attacker = self.level.monsters[who];
        let blows = attacker
            .kind
            .active_attacks()
            .filter(|attack| !matches!(attack.method, AttackMethod::Explode | AttackMethod::Spell));
        for (index, attack) in (0..).zip(blows) {
            let defender = self.level.monsters[foe];
            if defender.gone {
                return;
            }
            let easy = [Confused, Asleep, Immobile].into_iter().any(|state| defender.is(state));
            let hit = defender.ac() + i32::from(attacker.level) + 4 * i32::from(easy)
                > self.rng.die(20 + index);
            self.level.monsters[foe].cure(Asleep);
            if self.sees(who) || self.sees(foe) {
                self.tell_of_attack(
                    AttackReport::Between { attacker: who, target: foe, hit },
                    attack.method,
                    None,
                );
            }
            if hit {
                let damage =
                    self.roll_damage(attack, self.weapon_of(who, attack), Some(defender.kind));
                self.wound(foe, damage, Cause::Monster(who));
            }
        }
    }
}

/// For the effects whose damage can be resisted.
pub(super) fn resistance_to(effect: AttackEffect) -> Option<Trait> {
    match effect {
        AttackEffect::Fire => Some(Trait::FireResistance),
        AttackEffect::Cold => Some(Trait::ColdResistance),
        AttackEffect::Shock => Some(Trait::ShockResistance),
        _ => None,
    }
}
