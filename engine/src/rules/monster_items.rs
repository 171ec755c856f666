//! Monsters that attack with items (USE-04, CMB-12, PAR-09, PAR-10).

use quaff_catalog::ItemKind::{self, *};
use quaff_catalog::{AttackMethod, Flag, Handling, MonsterKind, Size};
use quaff_protocol::MonsterCondition::{Fleeing, Hasted, Invisible};
use quaff_protocol::{Dir, EventKind, Harm};

use super::Agent;
use super::blows::Clash;
use super::melee::weapon_damage;
use super::potion::Telling;
use super::throwing::{distance_term, launches, target_terms};
use crate::Game;
use crate::state::{Item, Who};

/// In order of preference.
const OFFENSIVE: [ItemKind; 10] = [
    WandOfSleep,
    WandOfFire,
    WandOfCold,
    WandOfMagicMissile,
    WandOfStriking,
    PotionOfParalysis,
    PotionOfBlindness,
    PotionOfConfusion,
    PotionOfSleeping,
    PotionOfAcid,
];

impl Game {
    /// Returns whether the monster spent its action.
    #[inline]
    pub(super) fn use_item_against_hero(&mut self, who: Who) -> bool {
        self.level.monsters[who].has_items
            && (self.drink_for_battle(who) || self.use_offensive_item(who) || self.shoot(who))
    }

    fn drink_for_battle(&mut self, who: Who) -> bool {
        let monster = &self.level.monsters[who];
        let helps = |item: &Item| match item.kind {
            PotionOfSpeed => !monster.is(Hasted),
            PotionOfInvisibility => !monster.is(Invisible),
            kind => kind == PotionOfGainLevel,
        };
        if !monster.kind.has(Flag::UsesItems) || !self.is_within_sight(monster.pos, 36) {
            return false;
        }
        let tonic =
            self.level.belongings(who).find(|(_, item)| helps(item)).map(|(index, _)| index);
        tonic.into_iter().for_each(|index| self.monster_quaffs(who, index));
        tonic.is_some()
    }

    /// USE-04: the direction of the hero, if the monster is fit and placed to throw.
    fn line_of_fire(&self, who: Who) -> Option<Dir> {
        let monster = &self.level.monsters[who];
        let (from, hero) = (monster.pos, self.hero.pos);
        let able = monster.has_items && monster.kind.has(Flag::UsesItems) && !monster.is(Fleeing);
        if !able || from.distance(hero) > 7 || from.distance_squared(hero) > 64 {
            return None;
        }
        let dir = from.line_to(hero)?;
        let path = std::iter::successors(Some(from.step(dir)), |pos| Some(pos.step(dir)));
        path.take_while(|&pos| pos != hero).all(|pos| self.level.at(pos).passable).then_some(dir)
    }

    /// Zaps a wand or throws a potion. Returns whether it did.
    pub(super) fn use_offensive_item(&mut self, who: Who) -> bool {
        let Some(dir) = self.line_of_fire(who) else { return false };
        // NUR-12
        if self.level.monsters[who].kind == MonsterKind::Nurse
            && self.is_unarmored_and_empty_handed()
        {
            return false;
        }
        // PAR-09
        let worthwhile = |kind: &ItemKind| {
            !matches!(kind, PotionOfParalysis | WandOfSleep) || self.hero.helpless.is_none()
        };
        let carried = |kind| {
            self.level.belongings(who).find(|(_, item)| item.kind == kind && !item.is_spent())
        };
        let Some((index, item)) = OFFENSIVE.into_iter().filter(worthwhile).find_map(carried) else {
            return false;
        };
        match item.kind.magic {
            Some(magic) => self.monster_uses(who, index, |game| {
                game.send(magic, game.level.monsters[who].pos, dir, Agent::Monster(who))
            }),
            None => self.launch(who, index, dir),
        }
        true
    }

    /// Spends a charge of the wand, or the scroll, at this place in `carried`, on `effect`.
    pub(super) fn monster_uses(
        &mut self,
        who: Who,
        index: usize,
        effect: impl FnOnce(&mut Self) -> Telling,
    ) {
        let is_wand = self.level.carried[index].1.kind.magic.is_some();
        let mut used =
            if is_wand { self.level.carried[index].1 } else { self.level.take_carried(index, 1) };
        let watched = self.sees(who);
        if watched {
            let (who, item) = (self.actor(who), self.behold(&mut used));
            self.emit(if is_wand {
                EventKind::Zapped { who, item }
            } else {
                EventKind::Read { who, item }
            });
        }
        if is_wand {
            // A hero who did not see this loses count of its charges.
            used.known.details &= watched;
            self.level.carried[index].1 = Item { charges: used.charges - 1, ..used };
        }
        if effect(self) == Telling::Yes && watched {
            self.identify(&used);
        }
    }

    /// Throws or fires a weapon from a distance. Returns whether it did.
    fn shoot(&mut self, who: Who) -> bool {
        let monster = &self.level.monsters[who];
        let at_range = monster.pos.distance(self.hero.pos) > 1 && monster.kind.wields_weapons();
        let Some(dir) = self.line_of_fire(who).filter(|_| at_range) else { return false };
        let gear = || self.level.belongings(who);
        let flies = |item: &Item| {
            matches!(item.handling(), Some(Handling::Missile | Handling::Throwable))
                && !item.wielded
                || gear().any(|(_, launcher)| launches(launcher, item))
        };
        let Some((index, _)) = gear().find(|(_, item)| flies(item)) else { return false };
        self.launch(who, index, dir);
        true
    }

    /// PAR-10 and CMB-12
    fn launch(&mut self, who: Who, index: usize, aimed: Dir) {
        let mut missile = self.level.take_carried(index, 1);
        let mut pos = self.level.monsters[who].pos;
        let mut range = pos.distance(self.hero.pos);
        if self.sees(who) {
            let (who, item) = (self.actor(who), self.behold(&mut missile));
            self.emit(EventKind::Threw { who, item });
        }
        let mut dir = aimed;
        if missile.is_cursed() && self.rng.one_in(7) {
            dir = self.rng.direction();
            range *= i32::from(!self.rng.one_in(9));
        }
        for distance in 1..=range {
            let next = pos.step(dir);
            if next != self.hero.pos && !self.level.at(next).passable {
                break;
            }
            pos = next;
            let spent = match self.level.monster_at(pos) {
                Some(bystander) => self.missile_meets_monster(&mut missile, who, bystander),
                None => {
                    pos == self.hero.pos && self.missile_meets_hero(&mut missile, who, distance)
                }
            };
            if spent {
                return;
            }
        }
        if self.rules.stray_potions_break {
            self.fall_to_ground(missile, pos);
        } else {
            self.come_to_rest(missile, pos);
        }
    }

    /// Returns whether it struck.
    fn missile_meets_monster(&mut self, missile: &mut Item, thrower: Who, who: Who) -> bool {
        let target = self.level.monsters[who];
        let hit = 5 + target.ac() + target_terms(&target) >= self.rng.die(20);
        let seen = self.sees(who).then(|| self.behold(missile));
        if seen.is_some() {
            self.tell_of_attack(
                Clash::Between { attacker: thrower, target: who, hit },
                AttackMethod::Weapon,
                seen,
            );
        }
        if hit && missile.kind.potion.is_some() {
            self.potion_strikes_monster(*missile, who, Agent::Monster(thrower));
        } else if hit {
            let damage =
                weapon_damage(missile, target.kind.size, target.kind.is_unholy(), &mut self.rng);
            self.wound(who, damage.max(1), Agent::Monster(thrower));
            self.envenom(missile, who, Agent::Monster(thrower));
            self.spend_missile(*missile, target.pos);
        }
        hit
    }

    /// Returns whether it struck, which a potion always does.
    fn missile_meets_hero(&mut self, missile: &mut Item, thrower: Who, distance: i32) -> bool {
        let culprit = Some(self.level.monsters[thrower].kind);
        if missile.kind.potion.is_some() {
            self.potion_strikes_hero(*missile, culprit);
            return true;
        }
        let total = self.hero.ac() + 8 + i32::from(missile.enchantment) + distance_term(distance);
        let damage = (total > self.rng.die(20)).then(|| {
            self.hero.soften(weapon_damage(missile, Size::Medium, false, &mut self.rng).max(1))
        });
        let seen = self.behold(missile);
        self.tell_of_attack(
            Clash::OnHero { attacker: thrower, damage },
            AttackMethod::Weapon,
            Some(seen),
        );
        if let Some(damage) = damage {
            self.spend_missile(*missile, self.hero.pos);
            self.lose_hp(damage, Harm::Missile, culprit);
            if missile.poisoned {
                self.poison(30, culprit);
            }
        }
        damage.is_some()
    }
}
