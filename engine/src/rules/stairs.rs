//! Going from level to level.

use std::mem;
use std::sync::Arc;

use quaff_catalog::{Quality, Terrain};
use quaff_protocol::MonsterCondition::{Asleep, Immobile, Trapped};
use quaff_protocol::{Attitude, EventKind, Failure, Notice, Outcome, Pos};

use crate::dungeon::{Migrant, Visited};
use crate::level_id::LevelId;
use crate::state::{Level, MonsterIndex};
use crate::turn::Time;
use crate::{Game, generate};

impl Game {
    pub(crate) fn ascend(&mut self) -> Time {
        self.tell_of_ladder();
        match self.level.above() {
            None => self.end(Outcome::escaped()),
            Some(above) if self.level.is_first => self.take_stairs(above, Level::branch_stairs),
            Some(above) => self.take_stairs(above, Level::main_stairs),
        }
        Time::Spent
    }

    pub(crate) fn descend(&mut self) -> Time {
        let Some(below) = self.level.below() else { return self.fail(Failure::Blocked) };
        if self.level.at(self.hero.pos).leads_down() {
            self.tell_of_ladder();
            let destination = self.follow_stairs_down(below);
            if self.rules.dungeon.is_full() {
                self.tumble_if_laden();
            }
            if !self.is_over() {
                self.take_stairs(destination, |level| level.ground.stairs_up());
            }
        } else {
            self.fall_down_shaft();
        }
        Time::Spent
    }

    fn tell_of_ladder(&mut self) {
        if matches!(self.level.at(self.hero.pos), Terrain::LadderUp | Terrain::LadderDown) {
            self.notice(Notice::ClimbedLadder);
        }
    }

    /// Adjacent tame monsters come along.
    fn take_stairs(&mut self, destination: LevelId, entrance: fn(&Level) -> Option<Pos>) {
        let is_full = self.rules.monsters.is_full();
        for pos in self.hero.pos.neighbors().filter(|_| !is_full) {
            let is_ready = |&who: &MonsterIndex| {
                let pet = &self.level.monsters[who];
                pet.attitude == Attitude::Tame
                    && ![Asleep, Immobile, Trapped].into_iter().any(|state| pet.is(state))
            };
            if let Some(pet) = self.level.monster_at(pos).filter(is_ready) {
                self.migrate(pet, destination);
                self.dungeon.migrants.last_mut().into_iter().for_each(|pet| pet.follows = true);
            }
        }
        self.change_level(destination, entrance);
    }

    /// Takes the hero to another level: to its `entrance`, or without one to a random square.
    pub(crate) fn change_level(
        &mut self,
        destination: LevelId,
        entrance: fn(&Level) -> Option<Pos>,
    ) {
        if self.rules.monsters.is_full() {
            self.rob_shop();
            self.take_followers(destination);
        }
        self.build_recalled_level(destination);
        let is_new = self.dungeon.visited().all(|visited| visited.level.id != destination);
        let Visited { level, mut memory } =
            self.dungeon.take(destination).unwrap_or_else(|| Visited {
                level: generate::level(
                    self.rules,
                    self.dungeon.plan,
                    self.seed,
                    destination,
                    &self.hero,
                    &mut self.census,
                ),
                memory: Arc::default(),
            });
        self.level.drop_departed();
        let left = mem::replace(&mut self.level, level);
        self.swap_memory(Arc::make_mut(&mut memory));
        self.dungeon.store(Visited { level: left, memory });
        self.dungeon.deepest = self.dungeon.deepest.max(destination.depth);
        self.emit(EventKind::DepthChanged { depth: destination.depth });
        self.knowledge.alarmed = true;

        if is_new && self.rules.dungeon.is_full() {
            // Its corpses were dated from turn 0.
            self.level
                .objects
                .iter_mut()
                .filter(|(_, it)| it.kind.has(Quality::Carcass))
                .for_each(|(_, corpse)| corpse.died_on += self.turn as i32);
        }
        self.catch_up();
        let entrance = entrance(&self.level);
        let pos = entrance
            .or_else(|| self.rng.pick_square(&self.level.ground.land()))
            .or_else(|| self.rng.pick_square(self.level.ground.open()))
            .unwrap_or(self.hero.pos);
        if let Some(occupant) = self.level.monster_at(pos) {
            match self.level.vacancy_near(pos, pos, &mut self.rng) {
                Some(free) => self.level.move_monster(occupant, free),
                None => self.level.remove_monster(occupant),
            }
        }
        self.place_hero(pos);
        self.admit_migrants();
        if entrance.is_some() && self.level.at(pos).leads_down() {
            self.follow_stairs_down(destination);
        }
        self.arrive();
    }

    /// Sends a monster to another level.
    pub(crate) fn migrate(&mut self, who: MonsterIndex, destination: LevelId) {
        self.release_hero_from(who);
        let items = self.level.belongings(who).map(|(_, item)| *item).collect();
        self.dungeon.migrants.push(Migrant {
            destination,
            monster: self.level.monsters[who],
            items,
            follows: false,
        });
        self.level.remove_monster(who);
    }

    fn admit_migrants(&mut self) {
        let here = self.level.id;
        let hero = self.hero.pos;
        while let Some(index) =
            self.dungeon.migrants.iter().position(|migrant| migrant.destination == here)
        {
            let Migrant { mut monster, items, follows, .. } = self.dungeon.migrants.remove(index);
            let spot = if follows {
                self.level.vacancy_near(hero, hero, &mut self.rng)
            } else {
                self.rng.pick_square(&self.level.vacant(hero))
            };
            // On a level that is full, it is lost.
            if let Some(pos) = spot {
                monster.mind.disguise = None;
                if self.rules.monsters.is_full() {
                    monster.cure(Trapped);
                }
                self.level.admit(monster, items, pos);
            }
        }
    }
}
