//! Looking for traps on doors and boxes, and taking traps apart.

use quaff_catalog::{ItemKind, Peculiarity, Quality, Terrain, TrapKind};
use quaff_protocol::{Aim, Failure, Notice, Pos};

use crate::Game;
use crate::state::{Fixture, Item};
use crate::turn::Time;

impl Game {
    pub(crate) fn untrap(&mut self, aim: Aim) -> Time {
        let pos = aim.dir().map_or(self.hero.pos, |dir| self.hero.pos.step(dir));
        if let Some(trap) =
            self.level.trap_at(pos).filter(|_| self.observation().trap_at(pos).is_some())
        {
            return self.dismantle(trap.kind, pos);
        }
        let is_box = |item: &Item| item.kind.has(Quality::Lockable) && !item.is_mimicry;
        let chest = self
            .level
            .pile(pos)
            .find(|(_, item)| is_box(item))
            .map(|(index, item)| (index, item.trapped));
        let is_door = self.level.at(pos) == Terrain::ClosedDoor;
        let is_trapped = if is_door {
            self.level.has_fixture(pos, Fixture::TrappedDoor)
        } else {
            chest.is_some_and(|it| it.1)
        };
        let level = i32::from(self.hero.level);
        if !is_trapped || !self.rng.chance(10, (31 - level).max(10)) {
            self.notice(Notice::NoTrapFound);
            return Time::Spent;
        }
        let knack = if self.hero.role.has(Peculiarity::Backstabs) { 2 } else { 1 };
        let works = self.rng.die(75 + i32::from(self.level.depth()) / 2)
            <= knack * (i32::from(self.hero.base.dex) + level);
        match chest.filter(|_| !is_door) {
            Some((index, _)) => {
                self.level.objects[index].1.trapped = false;
                if !works {
                    self.spring_box();
                }
            }
            None if works => _ = self.level.remove_fixture(pos, Fixture::TrappedDoor),
            None => _ = self.spring_door(pos),
        }
        if works {
            self.notice(Notice::Disarmed);
        }
        Time::Spent
    }

    fn dismantle(&mut self, trap: TrapKind, pos: Pos) -> Time {
        let (parts, most) = match trap {
            TrapKind::ArrowTrap => (Some(ItemKind::Arrow), 50),
            TrapKind::DartTrap => (Some(ItemKind::Dart), 50),
            TrapKind::BearTrap => (Some(ItemKind::Beartrap), 1),
            TrapKind::LandMine => (Some(ItemKind::LandMine), 1),
            TrapKind::Web => (None, 0),
            _ => return self.fail(Failure::NotDone),
        };
        if let Some(who) = self.level.monster_at(pos) {
            return self.bump_into(who);
        }
        if self.hero.entrapment.is_some() || !self.reaches_floor() {
            return self.fail(Failure::NotDone);
        }
        if self.rng.one_in(if trap == TrapKind::Web { 30 } else { 3 }) {
            self.level.remove_trap(pos);
            self.forget_trap(pos);
            self.notice(Notice::Disarmed);
            let count = self.rng.die(most) as u32;
            parts.into_iter().for_each(|kind| self.come_to_rest(Item::new(kind, count), pos));
        } else if self.rng.one_in(5) && self.level.at(pos).is_land() {
            self.notice(Notice::Tripped);
            self.place_hero(pos);
            self.arrive();
        } else {
            self.tell_of_failure(Failure::NotDone);
        }
        Time::Spent
    }
}
