//! What each trap does to the hero.

use quaff_catalog::{
    AttackMethod, Attribute, Beatitude, BodySlot, ItemKind, Size, Trait, TrapKind,
};
use quaff_protocol::{Actor, Attitude, Condition, Deed, EventKind, Harm, Intent, Notice, Pos};

use crate::Game;
use crate::rules::elements::Element;
use crate::rules::fights::Decay;
use crate::rules::melee::weapon_damage;
use crate::state::{Fixture, Item, RoomKind, Trap};

impl Game {
    /// Returns false for a trap that works just as in the small game.
    pub(crate) fn spring_trap_fully(&mut self, trap: TrapKind, was_hidden: bool) -> bool {
        use TrapKind::*;
        let (here, is_shielded) = (self.hero.pos, self.hero.has(Trait::MagicResistance));
        self.knowledge.alarmed = true;
        match trap {
            ArrowTrap | DartTrap | FallingRockTrap if !was_hidden && self.rng.one_in(15) => {
                self.use_up_trap(here)
            }
            ArrowTrap => self.shoot_from_trap(ItemKind::Arrow, 8),
            DartTrap => self.shoot_from_trap(ItemKind::Dart, 7),
            FallingRockTrap => {
                self.come_to_rest(Item::new(ItemKind::Rock, 1), here);
                let roll = self.rng.dice(2, 6);
                self.hit_on_head(roll);
            }
            SqueakyBoard => {
                self.notice(Notice::Squeak);
                self.make_din();
            }
            RustTrap => self.douse_hero(),
            TeleportTrap | LevelTeleporter | PolymorphTrap if is_shielded => {
                self.notice(Notice::Unaffected)
            }
            TeleportTrap if self.level.remove_fixture(here, Fixture::ToVault) => {
                self.teleport_to_vault()
            }
            LevelTeleporter => {
                self.use_up_trap(here);
                self.teleport_hero_off_level();
            }
            PolymorphTrap => {
                self.use_up_trap(here);
                self.polymorph_hero(None);
            }
            AntiMagicField if is_shielded => {
                let damage = self.rng.die(4);
                self.hurt(damage, Harm::Trap, None);
            }
            AntiMagicField => {
                let loss = 1 + self.rng.die(self.hero.level.into());
                self.hero.energy.now = (self.hero.energy.now - loss).max(0);
            }
            SleepingGasTrap if self.hero.has(Trait::SleepResistance) || self.breathes_water() => {
                self.notice(Notice::Yawned)
            }
            SleepingGasTrap => {
                let turns = self.rng.die(25);
                self.make_helpless(Condition::Asleep, turns);
            }
            RollingBoulderTrap => self.roll_boulder(here),
            LandMine => self.tread_on_mine(),
            Web => self.blunder_into_web(),
            StatueTrap => self.animate_statue(here),
            MagicTrap => self.spring_magic_trap(),
            FireTrap => self.scorch_hero(),
            MagicPortal | VibratingSquare => {}
            _ => return false,
        }
        true
    }

    pub(crate) fn use_up_trap(&mut self, pos: Pos) {
        self.level.remove_trap(pos);
        if self.sees_square(pos) || pos == self.hero.pos {
            self.forget_trap(pos);
        }
    }

    /// A metal helm takes all but 2 of it.
    pub(crate) fn hit_on_head(&mut self, damage: i32) {
        let has_metal_helm = self.hero.pack.gear().metal.contains(BodySlot::Helm);
        self.hurt_physically(if has_metal_helm { 2 } else { damage }, Harm::FallingObject, None);
    }

    fn shoot_from_trap(&mut self, kind: ItemKind, aim: i32) {
        let mut missile =
            Item { poisoned: kind == ItemKind::Dart && self.rng.one_in(6), ..Item::new(kind, 1) };
        let hit = self.hero.ac() + aim > self.rng.die(20);
        let damage = hit
            .then(|| self.hero.soften(weapon_damage(&missile, Size::Medium, false, &mut self.rng)));
        let (attacker, target, seen) =
            (Actor::Unseen, Actor::Hero, Some(self.examine_item(&mut missile)));
        let (method, intent) = (AttackMethod::Weapon, Intent::Harm);
        self.emit(EventKind::Attack {
            attacker,
            target,
            method,
            missile: seen,
            hit,
            intent,
            damage,
        });
        let Some(damage) = damage else { return self.come_to_rest(missile, self.hero.pos) };
        self.lose_hp(damage, Harm::Missile, None);
        if missile.poisoned {
            self.poison_lightly(Attribute::Con, None);
        }
    }

    fn douse_hero(&mut self) {
        let pack = &self.hero.pack;
        let gloves = pack.slot_worn(BodySlot::Gloves);
        let wetted = match self.rng.below(5) {
            0 => [pack.slot_worn(BodySlot::Helm), None],
            1 => [pack.slot_worn(BodySlot::Shield).or(gloves), None],
            2 => [pack.gear().wielded, gloves],
            _ => [self.outermost_body_armor(), None],
        };
        wetted.into_iter().for_each(|slot| _ = self.decay(slot, Decay::Rust));
    }

    fn teleport_to_vault(&mut self) {
        self.use_up_trap(self.hero.pos);
        let mut free = self.level.vacant(self.hero.pos);
        let vault = self.level.rooms.iter().find(|room| room.kind == RoomKind::Vault);
        vault.into_iter().for_each(|room| free &= &room.area.squares());
        if let Some(pos) = self.rng.pick_square(&free) {
            self.alarm(Notice::Teleported);
            self.place_hero(pos);
            self.arrive();
        }
    }

    pub(super) fn leave_crater(&mut self, pos: Pos) {
        self.use_up_trap(pos);
        self.level.traps.push(Trap { kind: TrapKind::Pit, pos, exposed: true });
        self.make_noise(pos, 400);
    }

    fn tread_on_mine(&mut self) {
        let (damage, limp) = (self.rng.die(16), self.rng.between(41, 75));
        self.leave_crater(self.hero.pos);
        self.learn_trap(self.hero.pos);
        self.afflict(Condition::WoundedLegs, limp);
        self.abuse(Attribute::Dex);
        self.hurt_physically(damage, Harm::Explosion, None);
        self.fall_in_pit(quaff_catalog::Dice::new(1, 6), Harm::Pit);
    }

    fn blunder_into_web(&mut self) {
        let tugs = match self.hero.attributes().rank(Attribute::Str) {
            ..=5 => self.rng.between(6, 11),
            6..=8 => self.rng.between(4, 7),
            9..=11 => self.rng.between(2, 5),
            12..=14 => self.rng.between(2, 3),
            15..=17 => self.rng.die(2),
            18..=68 => 1,
            _ => return self.use_up_trap(self.hero.pos),
        };
        self.entrap(Condition::InWeb, tugs);
        self.update_levitation();
    }

    fn animate_statue(&mut self, pos: Pos) {
        self.use_up_trap(pos);
        let statue = self.level.pile(pos).find(|(_, item)| item.kind == ItemKind::Statue);
        if let Some((index, _)) = statue {
            let kind = self.level.take_object(index, 1).species;
            self.summon_hostile(kind);
        }
    }

    pub(crate) fn scorch_hero(&mut self) {
        if self.hero.has(Trait::FireResistance) {
            let damage = self.rng.below(2);
            self.hurt(damage, Harm::Fire, None);
        } else {
            let damage = self.rng.dice(2, 4);
            let lasting = self.rng.between(0, damage);
            self.hurt(damage, Harm::Fire, None);
            self.lose_max_hp(lasting);
        }
        if self.decay_reaches_body(Decay::Rot) || self.rng.chance(2, 3) {
            self.expose_pack(Element::Fire, None);
        }
    }

    fn spring_magic_trap(&mut self) {
        if self.rng.one_in(30) {
            let damage = self.rng.die(10);
            self.use_up_trap(self.hero.pos);
            self.hero.energy.shift(2, 0);
            return self.hurt(damage, Harm::Explosion, None);
        }
        match self.rng.die(20) {
            ..=9 => {
                let (blindness, deafness) = (self.rng.between(10, 14), self.rng.between(30, 49));
                self.afflict(Condition::Blind, blindness);
                self.afflict(Condition::Deaf, deafness);
                (0..self.rng.die(4)).for_each(|_| _ = self.summon_near(self.hero.pos, None));
            }
            12 => self.scorch_hero(),
            19 => {
                self.adjust(Attribute::Cha, 1);
                for pos in self.hero.pos.neighbors() {
                    self.level.monster_at(pos).into_iter().for_each(|who| self.befriend(who));
                }
            }
            20 => _ = self.read_remove_curse(Beatitude::Uncursed, false),
            _ => self.notice(Notice::Omen),
        }
    }

    /// A trapped door, once it is opened, unlocked or broken. Returns whether it was one.
    pub(crate) fn spring_door(&mut self, pos: Pos) -> bool {
        if !self.level.remove_fixture(pos, Fixture::TrappedDoor) {
            return false;
        }
        self.reshape(pos, quaff_catalog::Terrain::Doorway, None);
        self.learn_terrain(pos);
        self.notice(Notice::DoorExploded);
        self.make_din();
        let depth = i32::from(self.level.depth());
        let force = self.rng.die(5 + if depth < 5 { depth } else { 2 + depth / 2 });
        self.hurt_physically(force, Harm::Explosion, None);
        self.afflict(Condition::Stunned, force);
        true
    }

    /// A pet that is pushed into a trap may turn on the hero.
    pub(crate) fn strain_loyalty(&mut self, who: crate::state::MonsterIndex) {
        let pet = &mut self.level.monsters[who];
        if self.rng.one_in(pet.tameness.into()) {
            (pet.attitude, pet.tameness) = (Attitude::Hostile, 0);
            self.witness(who, Deed::Angered);
        }
    }
}
