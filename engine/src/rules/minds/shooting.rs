//! A monster's missiles, spit, breath and gaze.

use quaff_catalog::{
    Attack, AttackEffect, AttackMethod, Dice, Feature, ItemKind, Magic, Race, Skill, Trait,
};
use quaff_protocol::MonsterCondition::Cancelled;
use quaff_protocol::{Condition, Deed, Dir, Harm};

use crate::Game;
use crate::rules::Cause;
use crate::rules::blows::AttackReport;
use crate::rules::elements::Element;
use crate::rules::sorcery::Bolt;
use crate::state::{Item, MonsterIndex};

/// Whether these are the launcher and the ammunition of a race.
pub(crate) fn are_racial(race: Option<Race>, launcher: ItemKind, missile: ItemKind) -> bool {
    use ItemKind::*;
    matches!(
        (race, launcher, missile),
        (Some(Race::Elf), ElvenBow, ElvenArrow)
            | (Some(Race::Orc), OrcishBow, OrcishArrow)
            | (Some(Race::Gnome), Crossbow, _)
    )
}

impl Game {
    /// The direction of the hero, as it guesses, if that is in line within seven squares.
    pub(super) fn line_of_fire(&self, who: MonsterIndex) -> Option<Dir> {
        let monster = &self.level.monsters[who];
        let (from, to) = (monster.pos, monster.mind.guess.pos());
        let dir = from.line_to(to).filter(|_| from.distance(to) <= 7)?;
        let path = std::iter::successors(Some(from.step(dir)), |pos| Some(pos.step(dir)));
        path.take_while(|&pos| pos != to).all(|pos| self.level.at(pos).passable).then_some(dir)
    }

    fn range_to_hero(&self, who: MonsterIndex) -> i32 {
        self.level.monsters[who].pos.distance(self.hero.pos)
    }

    pub(crate) fn shoot_at_hero(&mut self, who: MonsterIndex) {
        let armed = self.level.monsters[who].has_items.then(|| self.best_missile(who));
        let Some((missile, launcher)) = armed.flatten() else { return };
        if launcher.is_some_and(|it| self.take_up(who, it) || !self.level.carried[it].1.wielded) {
            return;
        }
        let Some(dir) = self.line_of_fire(who) else { return };
        let (from, range) = (self.level.monsters[who].pos, self.range_to_hero(who));
        let is_retreating =
            self.hero.came_from.get().is_some_and(|last| from.distance(last) < range);
        if is_retreating && !self.rng.one_in(8 - range) {
            return;
        }
        let stack = self.level.carried[missile].1;
        let most = self.volley_of(who, &stack, launcher.map(|it| self.level.carried[it].1));
        for _ in 0..self.rng.die(most).min(stack.count as i32) {
            // A death may have moved it in the list.
            match self.best_missile(who) {
                Some((index, _)) if !self.is_over() => self.monster_throws(who, index, dir),
                _ => return,
            }
        }
    }

    fn volley_of(&self, who: MonsterIndex, stack: &Item, launcher: Option<Item>) -> i32 {
        let kind = self.level.monsters[who].kind;
        let for_launcher = launcher.map_or(0, |bow| {
            let plus = if bow.enchantment > 1 { (i32::from(bow.enchantment) + 1) / 3 } else { 0 };
            plus + i32::from(bow.kind == ItemKind::ElvenBow)
                + i32::from(are_racial(kind.race, bow.kind, stack.kind))
        });
        let is_single =
            stack.kind.weapon.is_none_or(|it| it.skill == Skill::Sling && launcher.is_none());
        let for_rank = i32::from(kind.has_feature(Feature::Lord))
            + 2 * i32::from(kind.has_feature(Feature::Prince));
        if is_single {
            1
        } else {
            1 + for_rank + i32::from(stack.kind == ItemKind::ElvenArrow) + for_launcher
        }
    }

    pub(crate) fn spit_at_hero(&mut self, who: MonsterIndex, attack: &Attack) {
        let (monster, range) = (self.level.monsters[who], self.range_to_hero(who));
        if monster.is(Cancelled) || self.line_of_fire(who).is_none() || !self.rng.one_in(8 - range)
        {
            return;
        }
        self.witness(who, Deed::Spat);
        let is_acid = attack.effect == AttackEffect::Acid;
        let aim = self.hero.ac() + 8 + if is_acid { (3 - range).max(-4) } else { 0 };
        let hit = monster.mind.guess.pos() == self.hero.pos && aim > self.rng.die(20);
        let burns = is_acid && !self.hero.has(Trait::AcidResistance);
        let damage = hit.then(|| if burns { self.rng.dice(2, 6) } else { 0 });
        self.tell_of_attack(
            AttackReport::OnHero { attacker: who, damage },
            AttackMethod::Spit,
            None,
        );
        self.lose_hp(damage.unwrap_or(0), Harm::Missile, Some(monster.kind));
        if hit && !is_acid && !self.hero.pack.gear().is_blindfolded {
            self.afflict_rolled(Condition::Blind, 1, 25);
        }
    }

    pub(crate) fn breathe_at_hero(&mut self, who: MonsterIndex, attack: &Attack) {
        use Magic::*;
        let monster = self.level.monsters[who];
        let Some(dir) = self.line_of_fire(who) else { return };
        if monster.is(Cancelled) || monster.mind.rest > 0 || self.rng.one_in(3) {
            return;
        }
        let magic = match attack.effect {
            AttackEffect::Fire => Fire,
            AttackEffect::Cold => Cold,
            AttackEffect::Sleep => Sleep,
            AttackEffect::Shock => Lightning,
            AttackEffect::Poison => PoisonGas,
            AttackEffect::Acid => Acid,
            AttackEffect::Disintegrate => Disintegration,
            AttackEffect::MagicMissile => MagicMissile,
            _ => self.rng.pick_from(&[
                MagicMissile,
                Fire,
                Cold,
                Sleep,
                Disintegration,
                Lightning,
                PoisonGas,
                Acid,
            ]),
        };
        if self.rng.one_in(3) {
            self.level.monsters[who].mind.rest = self.rng.between(10, 29) as u8;
        }
        let dice = Dice::new(attack.dice.count, if magic == Sleep { 25 } else { 6 });
        let _ = self.send_bolt(
            Bolt { magic, dice, power: None, by: Cause::Monster(who) },
            monster.pos,
            dir,
        );
    }

    pub(crate) fn gaze_at_hero(&mut self, who: MonsterIndex, attack: &Attack) {
        let monster = self.level.monsters[who];
        let is_met = self.sees(who) && self.can_make_out_hero(who) && !monster.is(Cancelled);
        let is_blurred = self.hero.is(Condition::Hallucinating);
        if !is_met
            || monster.mind.rest > 0
            || self.rng.one_in(5)
            || (is_blurred && !self.rng.one_in(4))
        {
            return;
        }
        self.suffer_deed(who, Deed::Gazed);
        let condition = match attack.effect {
            AttackEffect::Petrify if self.hero.has(Trait::Reflection) => {
                return self.kill(who, Cause::Hero);
            }
            AttackEffect::Petrify => return self.turn_to_stone(monster.kind),
            AttackEffect::Fire => {
                if !self.hero.has(Trait::FireResistance) {
                    let damage = self.rng.dice(2, 6);
                    self.hurt(damage, Harm::Attack, Some(monster.kind));
                }
                return self.reach_pack(Element::Fire, &monster);
            }
            AttackEffect::Confuse => Condition::Confused,
            AttackEffect::Stun => Condition::Stunned,
            _ => Condition::Blind,
        };
        let turns = self.rng.dice(3, 4);
        self.level.monsters[who].mind.rest = (turns + self.rng.below(6)) as u8;
        self.afflict(condition, turns);
    }
}
