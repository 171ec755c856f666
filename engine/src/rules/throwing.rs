//! What the hero throws.

use quaff_catalog::{AttackMethod, BodySlot, Flag, Handling, ItemClass, Terrain, Trait};
use quaff_protocol::MonsterCondition::{Asleep, Immobile};
use quaff_protocol::scenario::LevelKind;
use quaff_protocol::{Actor, Aim, Deed, Dir, EventKind, Harm, Letter, Notice, Pos};

use super::Cause;
use super::blows::AttackReport;
use super::melee::{Blow, weapon_damage};
use crate::Game;
use crate::state::{Item, Monster, MonsterIndex};
use crate::turn::Time;

const BAITED_TAMENESS: u8 = 10;

/// How much a target's size and state help a missile.
pub(super) fn target_terms(target: &Monster) -> i32 {
    target.kind.size as i32 - 2
        + 2 * i32::from(target.is(Asleep))
        + 4 * i32::from(target.is(Immobile))
}

pub(super) fn distance_term(distance: i32) -> i32 {
    (3 - distance).max(-4)
}

pub(super) fn launches(launcher: &Item, missile: &Item) -> bool {
    let skill = |item: &Item| item.kind.weapon.map(|weapon| weapon.skill);
    (launcher.handling(), missile.handling())
        == (Some(Handling::Launcher), Some(Handling::Ammunition))
        && skill(launcher) == skill(missile)
}

impl Game {
    pub(crate) fn throw(&mut self, slot: Letter, aim: Aim) -> Time {
        let Some(mut missile) = self.let_go(slot, 1) else { return Time::Free };
        let item = self.examine_item(&mut missile);
        self.emit(EventKind::Threw { who: Actor::Hero, item });
        match aim.dir() {
            Some(meant) => {
                let dir = self.actual_direction(meant);
                self.hurl(missile, dir);
            }
            None if aim == Aim::Up => self.toss_up(missile),
            None => self.fall_to_ground(missile, self.hero.pos),
        }
        Time::Spent
    }

    fn hurl(&mut self, missile: Item, dir: Dir) {
        let launcher = self.hero.pack.wielded().filter(|item| launches(item, &missile));
        let attributes = self.hero.attributes();
        let mut range = attributes.throw_range(missile.weight());
        if launcher.is_some() {
            range += 1;
        } else if missile.handling() == Some(Handling::Ammunition)
            && missile.kind.class != ItemClass::Gem
        {
            range = (range / 2).max(1);
        }
        let recoil = if self.hero.aloft || self.level.kind == LevelKind::Air {
            (attributes.might() / 2 - range).max(1)
        } else {
            0
        };
        let (from, mut pos, mut target) = (self.hero.pos, self.hero.pos, None);
        for _ in 0..(range - recoil).max(1) {
            if target.is_some() || !self.level.at(pos.step(dir)).passable {
                break;
            }
            pos = pos.step(dir);
            target = self.level.monster_at(pos);
        }
        target.into_iter().for_each(|who| self.erase_abused_elbereth(who));
        self.scuff(from, 2);
        let pushed = self.recoil(dir.reverse(), recoil);
        match target {
            Some(who) if missile.kind.potion.is_some() => self.throw_potion_at(missile, who),
            Some(who) if self.rules.monsters.is_full() && missile.kind.class == ItemClass::Food => {
                if !self.offer_food(who, &missile) {
                    self.come_to_rest(missile, pos);
                }
            }
            Some(who) if self.takes_bait(who, &missile) => {
                self.level.monsters[who].tame(BAITED_TAMENESS);
                self.witness(who, Deed::Tamed);
            }
            Some(who) => self.throw_weapon_at(missile, launcher, who, from.distance(pos)),
            None => self.fall_to_ground(missile, pos),
        }
        if pushed {
            self.arrive();
        }
    }

    fn takes_bait(&self, who: MonsterIndex, food: &Item) -> bool {
        let beast = &self.level.monsters[who];
        beast.kind.has(Flag::Domestic)
            && food.kind.class == ItemClass::Food
            && food.tin.is_none()
            && !beast.is(Immobile)
    }

    /// A poisoned missile adds d6 damage, or one time in ten kills. It may lose its poison.
    pub(super) fn envenom(&mut self, missile: &mut Item, who: MonsterIndex, by: Cause) {
        if !missile.poisoned {
            return;
        }
        if !self.level.monsters[who].gone && !self.monster_has(who, Trait::PoisonResistance) {
            self.witness(who, Deed::Poisoned);
            let damage =
                if self.rng.one_in(10) { self.level.monsters[who].hp.now } else { self.rng.die(6) };
            self.wound(who, damage, by);
        }
        missile.poisoned = !self.rng.one_in(10);
    }

    /// Returns whether the hero moved.
    fn recoil(&mut self, dir: Dir, squares: i32) -> bool {
        let start = self.hero.pos;
        for _ in 0..squares {
            let next = self.hero.pos.step(dir);
            if self.hero.held_by.is_some()
                || self.hero.entrapment.is_some()
                || !self.hero_can_step(dir)
                || self.level.monster_at(next).is_some()
            {
                break;
            }
            self.place_hero(next);
        }
        if self.hero.pos != start {
            self.notice(Notice::Recoiled);
        }
        self.hero.pos != start
    }

    /// Only Dex decides whether a thrown potion hits.
    fn throw_potion_at(&mut self, mut potion: Item, who: MonsterIndex) {
        self.rouse(who);
        let hit = i32::from(self.hero.base.dex) > self.rng.die(25);
        let seen = self.examine_item(&mut potion);
        self.tell_of_attack(
            AttackReport::ByHero { target: who, hit },
            AttackMethod::Weapon,
            Some(seen),
        );
        if hit {
            self.potion_strikes_monster(potion, who, Cause::Hero);
        } else {
            self.miss_with(potion, who);
        }
    }

    fn miss_with(&mut self, missile: Item, who: MonsterIndex) {
        if self.rng.one_in(3) {
            self.anger(who);
        }
        self.fall_to_ground(missile, self.level.monsters[who].pos);
    }

    /// What is no weapon at all bounces off.
    fn throw_weapon_at(
        &mut self,
        mut missile: Item,
        launcher: Option<Item>,
        who: MonsterIndex,
        distance: i32,
    ) {
        let target = self.level.monsters[who];
        let by_hand = missile.handling() == Some(Handling::Ammunition) && launcher.is_none();
        let skill = missile.kind.weapon.filter(|_| !by_hand).map(|weapon| weapon.skill);
        let for_kind = match (missile.handling(), launcher) {
            (_, Some(launcher)) => launcher.enchantment.into(),
            (Some(Handling::Throwable | Handling::Missile), _) => 2,
            _ if by_hand => -4,
            _ => -2,
        };
        let total = -1
            + self.aim_at(&target, Some(missile))
            + distance_term(distance)
            + target_terms(&target)
            + for_kind
            + self.skill_terms(skill).0;
        self.rouse(who);
        self.expose(who);
        let hit = missile.kind.weapon.is_some()
            && (total >= self.rng.die(20) || self.hero.is_swallowed());
        let seen = self.examine_item(&mut missile);
        self.tell_of_attack(
            AttackReport::ByHero { target: who, hit },
            AttackMethod::Weapon,
            Some(seen),
        );
        if !hit {
            return self.miss_with(missile, who);
        }
        self.anger(who);
        let base = if by_hand {
            self.rng.die(2)
        } else {
            weapon_damage(&missile, target.kind.size, target.kind.is_unholy(), &mut self.rng)
        };
        self.deal_damage(who, Blow { base, skill, with_strength: launcher.is_none() });
        if self.rules.monsters.is_full() {
            self.mistreat(who, base);
        }
        self.envenom(&mut missile, who, Cause::Hero);
        self.spend_missile(missile, target.pos);
    }

    /// A missile that has hit may break.
    pub(super) fn spend_missile(&mut self, missile: Item, pos: Pos) {
        let fragile = matches!(missile.handling(), Some(Handling::Missile | Handling::Ammunition));
        let wear = 3 + i32::from(missile.erosion) - i32::from(missile.enchantment);
        let breaks =
            fragile && if wear > 1 { self.rng.chance(wear - 1, wear) } else { self.rng.one_in(4) };
        if !breaks || (missile.is_blessed() && self.rng.lucky(4, self.hero.total_luck()) == 0) {
            self.come_to_rest(missile, pos);
        }
    }

    fn toss_up(&mut self, missile: Item) {
        if self.level.at(self.hero.pos).is_weightless() {
            return self.come_to_rest(missile, self.hero.pos);
        }
        if missile.kind.potion.is_some() {
            return self.potion_strikes_hero(missile, None);
        }
        let helm = self.hero.pack.worn(BodySlot::Helm).and_then(|helm| helm.kind.armor);
        let damage = if helm.is_some_and(|helm| helm.material.is_metal()) {
            1
        } else {
            weapon_damage(&missile, quaff_catalog::Size::Medium, false, &mut self.rng).max(1)
        };
        self.come_to_rest(missile, self.hero.pos);
        self.hurt_physically(damage, Harm::FallingObject, None);
    }

    /// An item lands hard, which a potion hardly ever survives.
    pub(crate) fn fall_to_ground(&mut self, mut item: Item, pos: Pos) {
        if item.kind.potion.is_none()
            || self.level.at(pos) == Terrain::Water
            || self.level.at(pos).is_weightless()
            || self.rng.one_in(100)
        {
            return self.come_to_rest(item, pos);
        }
        let near = pos.distance(self.hero.pos) <= 1;
        if near || self.sees_square(pos) {
            let item = self.examine_item(&mut item);
            self.emit(EventKind::PotionBroke { item, x: pos.x, y: pos.y });
        }
        if near {
            self.breathe_vapors(&item);
        }
    }
}
