//! Digging, and pushing boulders.

use std::sync::Arc;

use quaff_catalog::{Terrain, TrapKind};
use quaff_protocol::{Dir, Failure, Notice, Pos};

use crate::Game;
use crate::state::{Level, RoomKind, Trap};

impl Level {
    pub(super) fn can_dig_hole(&self, pos: Pos) -> bool {
        matches!(self.at(pos), Terrain::Floor | Terrain::Corridor)
            && self.trap_at(pos).is_none()
            && self.shop_at(pos).is_none()
            && self.below().is_some()
    }
}

impl Game {
    /// What a square becomes when it is dug, if it can be.
    pub(super) fn dug(&self, pos: Pos) -> Option<Terrain> {
        let beneath = self.level.ground.beneath.iter().find(|(at, _)| *at == pos);
        match self.level.at(pos) {
            Terrain::Boulder => Some(beneath.map_or(Terrain::Floor, |(_, terrain)| *terrain)),
            Terrain::ClosedDoor => Some(Terrain::Doorway),
            terrain if terrain.passable || !pos.on_map() || self.level.kind.is_plane() => None,
            Terrain::IronBars => None,
            Terrain::Rock => Some(Terrain::Corridor),
            _ if self.level.id.is_in_mines() && !self.level.is_in_room(pos, RoomKind::Town) => {
                Some(Terrain::Corridor)
            }
            _ => Some(Terrain::Doorway),
        }
    }

    /// Returns whether there was anything to dig.
    pub(super) fn dig(&mut self, pos: Pos) -> bool {
        let Some(terrain) = self.dug(pos) else { return false };
        Arc::make_mut(&mut self.level.ground).beneath.retain(|(at, _)| *at != pos);
        self.reshape(pos, terrain, None);
        self.update_levitation();
        true
    }

    pub(super) fn make_hole(&mut self, pos: Pos) {
        self.level.traps.push(Trap { kind: TrapKind::Hole, pos, exposed: true });
        self.level.stale.insert(pos);
        self.look();
    }

    /// Returns whether it made a hole, through which a hero on foot falls.
    pub(super) fn dig_down(&mut self) -> bool {
        if !self.level.can_dig_hole(self.hero.pos) {
            self.tell_of_failure(Failure::TooHard);
            return false;
        }
        self.notice(Notice::Dug);
        self.make_hole(self.hero.pos);
        if !self.hero.is_airborne() && self.hero.held_by.is_none() {
            self.fall_down_shaft();
        }
        true
    }

    /// It fills water, lava and the openings in the floor. Returns whether it moved.
    pub(super) fn push_boulder(&mut self, pos: Pos, dir: Dir) -> bool {
        let (to, level) = (pos.step(dir), &self.level);
        let (terrain, trap) = (level.at(to), level.trap_at(to).map(|trap| trap.kind));
        let gapes = trap
            .is_some_and(|kind| kind.shaft || matches!(kind, TrapKind::Pit | TrapKind::SpikedPit));
        let rolls = trap.is_none()
            && matches!(
                terrain,
                Terrain::Floor | Terrain::Corridor | Terrain::Doorway | Terrain::Ice
            );
        if !(terrain.liquid || gapes || rolls)
            || level.monster_at(to).is_some()
            || !self.reaches_floor()
        {
            return false;
        }
        self.dig(pos);
        self.notice(Notice::PushedBoulder);
        if rolls {
            Arc::make_mut(&mut self.level.ground).beneath.push((to, terrain));
        } else {
            self.level.traps.retain(|trap| trap.pos != to);
            self.forget_trap(to);
            self.notice(Notice::BoulderSank);
        }
        let filled = if terrain.liquid { Terrain::Floor } else { terrain };
        self.reshape(to, if rolls { Terrain::Boulder } else { filled }, None);
        true
    }
}
