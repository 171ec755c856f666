//! Boulders that roll and fall.

use std::sync::Arc;

use quaff_catalog::Terrain;
use quaff_protocol::{Dir, Harm, Pos};

use crate::Game;
use crate::rules::Cause;
use crate::rules::throwing::target_terms;

impl Game {
    /// A boulder in line rolls across the trap, and as far beyond. Without one, the trap is gone.
    pub(super) fn roll_boulder(&mut self, trap: Pos) {
        let ahead = |dir: Dir| {
            std::iter::successors(Some(trap), move |pos| Some(pos.step(dir))).skip(1).take(8)
        };
        let start = Dir::all().find_map(|dir| {
            let pos = ahead(dir).find(|&pos| !self.level.at(pos).passable)?;
            (self.level.at(pos) == Terrain::Boulder && pos.distance(trap) >= 2)
                .then_some((pos, dir.reverse()))
        });
        let Some((mut pos, dir)) = start else { return self.use_up_trap(trap) };
        self.dig(pos);
        let mut rest = pos;
        for _ in 0..2 * pos.distance(trap) {
            pos = pos.step(dir);
            if !self.level.at(pos).passable {
                break;
            }
            if let Some(who) = self.level.monster_at(pos) {
                let target = &self.level.monsters[who];
                if target.ac() + 11 + target_terms(target) >= self.rng.die(20) {
                    let damage = self.rng.die(20);
                    self.wound(who, damage, Cause::NoOne);
                }
            } else if pos == self.hero.pos && self.hero.ac() + 9 > self.rng.die(20) {
                let damage = self.rng.die(20);
                self.hurt_physically(damage, Harm::Missile, None);
            }
            rest = if self.has_room_for_boulder(pos) { pos } else { rest };
        }
        self.stand_boulder(rest);
    }

    fn has_room_for_boulder(&self, pos: Pos) -> bool {
        matches!(self.level.at(pos), Terrain::Floor | Terrain::Corridor)
            && pos != self.hero.pos
            && self.level.monster_at(pos).is_none()
            && self.level.trap_at(pos).is_none()
    }

    /// With no room for it there, it is lost.
    pub(crate) fn stand_boulder(&mut self, pos: Pos) {
        if self.has_room_for_boulder(pos) {
            let beneath = self.level.at(pos);
            Arc::make_mut(&mut self.level.ground).beneath.push((pos, beneath));
            self.reshape(pos, Terrain::Boulder, None);
        }
    }
}
