//! What each trap does to a monster.

use quaff_catalog::{Dice, Feature, Flag, ItemKind, Size, Trait, TrapKind};
use quaff_protocol::EventKind;
use quaff_protocol::MonsterCondition::{Immobile, Trapped};

use crate::Game;
use crate::rules::Cause;
use crate::rules::melee::weapon_damage;
use crate::state::{Fixture, Item, Monster, MonsterIndex, Trap};

impl Monster {
    pub(crate) fn is_immune_to(&self, trap: TrapKind) -> bool {
        use TrapKind::*;
        let (kind, has) = (self.kind, |feature| self.kind.has_feature(feature));
        match trap {
            Pit | SpikedPit | TrapDoor | Hole if has(Feature::Clings) => true,
            TrapDoor | Hole if kind.size >= Size::Huge => true,
            BearTrap if kind.size <= Size::Small || has(Feature::Amorphous) => true,
            Web => has(Feature::WalksWebs) || has(Feature::Amorphous) || has(Feature::Unsolid),
            SleepingGasTrap => {
                kind.resists.contains(Trait::SleepResistance) || kind.has(Flag::Breathless)
            }
            FireTrap => kind.resists.contains(Trait::FireResistance),
            RustTrap | StatueTrap | MagicPortal | VibratingSquare => true,
            _ => (trap.in_floor || trap == RollingBoulderTrap) && self.is_airborne(),
        }
    }
}

impl Game {
    pub(crate) fn trap_monster_fully(&mut self, who: MonsterIndex, trap: Trap) {
        let monster = self.level.monsters[who];
        let is_wary = monster.mind.known_traps.contains(trap.kind)
            || (trap.kind == TrapKind::Hole && !monster.kind.has(Flag::Mindless));
        if monster.is_immune_to(trap.kind) || (is_wary && self.rng.chance(3, 4)) {
            return;
        }
        self.level.monsters[who].mind.known_traps.insert(trap.kind);
        let is_quiet = matches!(trap.kind, TrapKind::MagicTrap | TrapKind::AntiMagicField)
            || (trap.kind == TrapKind::LandMine && self.rng.chance(2, 3));
        if self.sees(who) && !is_quiet {
            self.learn_trap(trap.pos);
            let who = self.actor(who);
            self.emit(EventKind::TrapSprung { who, trap: trap.kind });
        }
        self.work_trap_on(who, trap, is_quiet);
    }

    fn work_trap_on(&mut self, who: MonsterIndex, Trap { kind, pos, .. }: Trap, is_quiet: bool) {
        use TrapKind::*;
        let has_post = self.level.monsters[who].kind.has_feature(Feature::KeepsShop);
        match kind {
            ArrowTrap => self.shoot_at_monster(who, ItemKind::Arrow, 8),
            DartTrap => self.shoot_at_monster(who, ItemKind::Dart, 7),
            FallingRockTrap => {
                self.come_to_rest(Item::new(ItemKind::Rock, 1), pos);
                self.harm_by_trap(who, Dice::new(2, 6));
            }
            SqueakyBoard => self.make_noise(pos, 40),
            BearTrap => self.catch_monster(who, Dice::new(2, 4)),
            Pit => self.catch_monster(who, Dice::new(1, 6)),
            SpikedPit => self.catch_monster(who, Dice::new(1, 10)),
            TrapDoor | Hole | LevelTeleporter | TeleportTrap if has_post => {}
            TrapDoor | Hole => self.fall_to_level_below(who),
            TeleportTrap if !self.level.has_fixture(pos, Fixture::ToVault) => {
                _ = self.teleport_monster(who)
            }
            LevelTeleporter => {
                self.random_other_level().into_iter().for_each(|to| self.migrate(who, to))
            }
            MagicTrap if !self.rng.one_in(21) => {}
            MagicTrap | FireTrap => self.harm_by_trap(who, Dice::new(2, 4)),
            AntiMagicField => self.level.monsters[who].mind.rest = self.rng.dice(2, 2) as u8,
            SleepingGasTrap => self.level.monsters[who].afflict(Immobile, self.rng.die(25)),
            RollingBoulderTrap => self.roll_boulder(pos),
            LandMine if !is_quiet => {
                self.leave_crater(pos);
                self.catch_monster(who, Dice::new(1, 16));
            }
            Web if self.level.monsters[who].kind.has_feature(Feature::Giant) => {
                self.use_up_trap(pos)
            }
            Web => self.level.monsters[who].afflict(Trapped, 0),
            PolymorphTrap if !self.level.monsters[who].resists(12, &mut self.rng) => {
                self.polymorph_monster(who)
            }
            _ => {}
        }
    }

    fn harm_by_trap(&mut self, who: MonsterIndex, dice: Dice) {
        let damage = self.rng.roll(dice);
        self.wound(who, damage, Cause::NoOne);
    }

    /// Oddly, the better its armor, the likelier the hit.
    fn shoot_at_monster(&mut self, who: MonsterIndex, kind: ItemKind, aim: i32) {
        let (target, missile) = (self.level.monsters[who], Item::new(kind, 1));
        if target.ac() + aim <= self.rng.die(20) {
            let damage = weapon_damage(&missile, target.kind.size, false, &mut self.rng);
            self.wound(who, damage, Cause::NoOne);
        } else {
            self.come_to_rest(missile, target.pos);
        }
    }
}
