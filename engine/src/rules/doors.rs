//! Doors, kicks and searching.

use quaff_catalog::{Terrain, Trait};
use quaff_protocol::{Dir, Failure, Harm, Notice, Pos};

use crate::Game;
use crate::state::Secret;
use crate::turn::Time;

impl Game {
    pub(crate) fn open(&mut self, meant: Dir) -> Time {
        let pos = self.hero.pos.step(self.actual_direction(meant));
        self.learn_terrain(pos);
        if let Some(mimic) = self.false_door(pos) {
            self.bump_into(mimic)
        } else if self.level.at(pos) == Terrain::ClosedDoor {
            self.open_door(pos)
        } else {
            self.fail(Failure::NoDoor)
        }
    }

    pub(crate) fn open_door(&mut self, pos: Pos) -> Time {
        if self.level.ground.secret(pos) == Some(Secret::Locked) {
            self.note_lock(pos, true);
            return self.fail(Failure::Locked);
        }
        self.force_door(pos, 20, Terrain::OpenDoor, Notice::DoorOpened)
    }

    pub(crate) fn close(&mut self, meant: Dir) -> Time {
        let pos = self.hero.pos.step(self.actual_direction(meant));
        self.learn_terrain(pos);
        if self.level.at(pos) != Terrain::OpenDoor {
            return self.fail(Failure::NoDoor);
        }
        if self.level.monster_at(pos).is_some()
            || self.level.objects.iter().any(|(at, _)| *at == pos)
        {
            return self.fail(Failure::Blocked);
        }
        self.force_door(pos, 20, Terrain::ClosedDoor, Notice::DoorClosed)
    }

    pub(crate) fn kick(&mut self, meant: Dir) -> Time {
        let pos = self.hero.pos.step(self.actual_direction(meant));
        if let Some(who) = self.level.monster_at(pos) {
            return self.kick_monster(who);
        }
        self.scuff(self.hero.pos, 2);
        self.learn_terrain(pos);
        if self.rules.dungeon.is_full() {
            return self.kick_square(pos);
        }
        match self.level.at(pos) {
            Terrain::ClosedDoor => {
                return self.force_door(pos, 35, Terrain::Doorway, Notice::DoorBroken);
            }
            terrain if terrain.passable => self.notice(Notice::ThinAir),
            _ => {
                let damage = self.rng.die(3);
                self.hurt_physically(damage, Harm::Kick, None);
            }
        }
        Time::Spent
    }

    /// Works if Lucky(`stiffness`) is below the mean of Str, Dex and Con.
    fn force_door(&mut self, pos: Pos, stiffness: i32, result: Terrain, success: Notice) -> Time {
        if self.rng.lucky(stiffness, self.hero.total_luck()) < self.hero.vigor() {
            self.note_lock(pos, false);
            if self.spring_door(pos) {
                return Time::Spent;
            }
            self.reshape(pos, result, None);
            self.learn_terrain(pos);
            self.notice(success);
        } else {
            self.tell_of_failure(Failure::DoorResists);
        }
        Time::Spent
    }

    pub(crate) fn reshape(&mut self, pos: Pos, terrain: Terrain, secret: Option<Secret>) {
        self.level.reshape(pos, terrain, secret);
        self.knowledge.sight_is_stale = true;
        self.look();
    }

    pub(crate) fn search(&mut self) -> Time {
        for pos in self.hero.pos.neighbors() {
            let is_secret = self.level.ground.secret(pos).is_some_and(|it| it != Secret::Locked);
            if is_secret && self.rng.lucky(7, self.hero.total_luck()) == 0 {
                self.reveal_secret(pos);
            }
            if self.rules.senses.is_full() {
                self.search_for_monster(pos);
            }
            if self.level.trap_at(pos).is_some() && self.rng.lucky(8, self.hero.total_luck()) == 0 {
                self.find_trap(pos);
            }
        }
        Time::Spent
    }

    pub(crate) fn search_automatically(&mut self) {
        if self.hero.has(Trait::Searching) && self.hero.helpless.is_none() {
            let _ = self.search();
        }
    }

    /// Returns whether there was a secret door or passage.
    pub(crate) fn reveal_secret(&mut self, pos: Pos) -> bool {
        let (terrain, secret) = match self.level.ground.secret(pos) {
            Some(Secret::Door) => (Terrain::ClosedDoor, None),
            Some(Secret::LockedDoor) => (Terrain::ClosedDoor, Some(Secret::Locked)),
            Some(Secret::Corridor) => (Terrain::Corridor, None),
            Some(Secret::Locked) | None => return false,
        };
        self.reshape(pos, terrain, secret);
        self.learn_terrain(pos);
        self.alarm(if terrain.door { Notice::FoundDoor } else { Notice::FoundPassage });
        true
    }
}
