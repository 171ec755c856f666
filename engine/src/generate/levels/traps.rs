//! Which traps a level gets, and what comes with them.

use std::sync::Arc;

use quaff_catalog::{Beatitude, ItemClass, ItemKind, MonsterKind, Terrain, TrapKind};
use quaff_protocol::{Attitude, Pos, Squares};

use super::builder::{Builder, Who, only};
use crate::generate::Spawner;
use crate::rng::Stream;
use crate::state::{Item, Level, Provenance, Trap};

/// Each kind with the least depth at which it is found.
const KINDS: [(TrapKind, u8); 20] = {
    use TrapKind::*;
    [
        (ArrowTrap, 1),
        (DartTrap, 1),
        (FallingRockTrap, 1),
        (SqueakyBoard, 1),
        (BearTrap, 1),
        (RustTrap, 1),
        (Pit, 1),
        (TrapDoor, 1),
        (Hole, 1),
        (TeleportTrap, 1),
        (MagicTrap, 1),
        (AntiMagicField, 1),
        (SleepingGasTrap, 2),
        (RollingBoulderTrap, 2),
        (SpikedPit, 5),
        (LevelTeleporter, 5),
        (LandMine, 6),
        (Web, 7),
        (StatueTrap, 8),
        (PolymorphTrap, 8),
    ]
};

pub(crate) fn random_trap(level: &Level, rng: &mut Stream) -> TrapKind {
    let possible =
        KINDS.into_iter().filter(|&(_, from)| from <= level.depth()).map(|(kind, _)| kind);
    loop {
        match rng.pick(possible.clone()).unwrap_or(TrapKind::Pit) {
            TrapKind::Hole if !rng.one_in(7) => {}
            kind if kind.shaft && level.below().is_none() => return TrapKind::FallingRockTrap,
            kind => return kind,
        }
    }
}

/// Stands a boulder 2 to 8 squares off, on a line that is clear as far on the other side.
fn set_boulder(level: &mut Level, trap: Pos, rng: &mut Stream) {
    let first = rng.between(2, 8);
    let start = (2..=first).rev().flat_map(|distance| [distance; 4]).find_map(|distance| {
        let (dx, dy) = rng.direction().offset();
        let at = |step: i32| Pos::new(trap.x + dx * step, trap.y + dy * step);
        let is_clear = (-distance..=distance).all(|step| level.at(at(step)).is_land());
        let start = at(distance);
        // With room on every side, it cannot block a way.
        let has_room =
            start.neighbors().all(|pos| !level.at(pos).door && level.at(pos) != Terrain::Doorway);
        let is_bare = level.at(start) == Terrain::Floor
            && level.trap_at(start).is_none()
            && level.monster_at(start).is_none();
        (is_clear && is_bare && has_room).then_some(start)
    });
    if let Some(pos) = start {
        Arc::make_mut(&mut level.ground).put_boulder(pos);
    }
}

impl Spawner<'_> {
    /// Gives a scenario's trap the boulder or the statue that it needs.
    pub(in crate::generate) fn load_trap(&mut self, kind: TrapKind, pos: Pos) {
        match kind {
            TrapKind::StatueTrap => self.add_statue(pos),
            TrapKind::RollingBoulderTrap => {
                let before = self.level.ground.clone();
                set_boulder(self.level, pos, self.rng);
                if self.level.at(self.hero.pos) != before.at(self.hero.pos) {
                    self.level.ground = before;
                }
            }
            _ => {}
        }
    }
}

impl Builder<'_> {
    pub(super) fn add_traps(&mut self, among: &Squares, count: i32) {
        for _ in 0..count {
            let Some(pos) = self.terrain.pick_square(&self.bare(among)) else { return };
            let kind = random_trap(&self.level, &mut self.terrain);
            self.level.traps.push(Trap { kind, pos, exposed: kind == TrapKind::Hole });
            match kind {
                TrapKind::Web => {
                    self.station(
                        &only(pos),
                        Who::Species(MonsterKind::GiantSpider),
                        Attitude::Hostile,
                    );
                }
                TrapKind::StatueTrap => self.strew_kind(&only(pos), ItemKind::Statue, 1),
                TrapKind::RollingBoulderTrap => self.add_boulder(pos),
                _ => {}
            }
            self.add_victim(kind, pos);
        }
    }

    /// Terrain must not depend on the inhabitants, so one who is in the way is moved.
    fn add_boulder(&mut self, trap: Pos) {
        let mut empty = Level::new(self.level.id, (*self.level.ground).clone());
        empty.traps.clone_from(&self.level.traps);
        set_boulder(&mut empty, trap, &mut self.terrain);
        self.level.ground = empty.ground;
        let is_buried =
            |who: &usize| self.level.at(self.level.monsters[*who].pos) == Terrain::Boulder;
        if let Some(who) = (0..self.level.monsters.len()).find(is_buried) {
            let pos = self.level.monsters[who].pos;
            if let Some(free) = self.level.vacancy_near(pos, pos, &mut self.inhabitants) {
                self.level.move_monster(who, free);
            }
        }
    }

    /// Near the surface, some traps still have the remains of an earlier adventurer on them.
    fn add_victim(&mut self, kind: TrapKind, pos: Pos) {
        use TrapKind::*;
        let missiles = match kind {
            ArrowTrap => Some(ItemKind::Arrow),
            DartTrap => Some(ItemKind::Dart),
            FallingRockTrap => Some(ItemKind::Rock),
            BearTrap | RollingBoulderTrap | SleepingGasTrap => None,
            _ => return,
        };
        if self.depth() > self.objects.die(4) {
            return;
        }
        missiles.into_iter().for_each(|kind| self.strew_kind(&only(pos), kind, 1));
        loop {
            let classes = [ItemClass::Weapon, ItemClass::Tool, ItemClass::Food, ItemClass::Gem];
            let class = self.objects.pick_from(&classes);
            let mut belonging =
                Item { beatitude: Beatitude::Cursed, ..self.loot().of_class(class) };
            belonging.known.provenance = Provenance::Unique;
            self.level.put_object(pos, belonging);
            if !self.objects.one_in(5) {
                break;
            }
        }
        let peoples = [
            (MonsterKind::Human, 5),
            (MonsterKind::Gnome, 4),
            (MonsterKind::Orc, 3),
            (MonsterKind::Dwarf, 2),
            (MonsterKind::Elf, 1),
        ];
        self.level.put_object(pos, Item::corpse(self.objects.pick_by_odds(&peoples), -50));
    }
}
