//! A level of rooms and corridors.

use quaff_catalog::{ItemKind, MonsterKind, Terrain, TrapKind};
use quaff_protocol::scenario::Area;
use quaff_protocol::{Attitude, MonsterCondition, Pos, Squares};

use super::builder::{Builder, Who, only};
use crate::generate::AMULET_GUARD;
use crate::generate::layout::{self, Layout};
use crate::generate::loot::gold;
use crate::level_id::LevelId;
use crate::state::{Fixture, Item, Room, RoomKind, Secret, Trap};

/// How many levels in a hundred have each number of rooms.
const ROOM_COUNTS: [(i32, i32); 7] = [(5, 3), (6, 16), (7, 30), (8, 31), (9, 17), (10, 2), (11, 1)];

/// A room that nothing has been put in yet.
pub(super) struct Chamber {
    pub(super) area: Area,
    pub(super) doors: Vec<Pos>,
}

impl Builder<'_> {
    pub(super) fn build_ordinary_level(&mut self, leads_to_mines: bool) {
        let (count, wants_vault) =
            (self.terrain.pick_by_odds(&ROOM_COUNTS), self.terrain.chance(36, 100));
        let depth = self.level.depth();
        let (mut layout, vault) =
            Layout::scatter(None, count, wants_vault, depth, &mut self.terrain);
        let scrolls = self.dig_niches(&mut layout, vault.is_some());
        let mut chambers = self.adopt(layout);
        scrolls
            .into_iter()
            .for_each(|pos| self.strew_kind(&only(pos), ItemKind::ScrollOfTeleportation, 1));
        vault.into_iter().for_each(|area| self.fill_vault(area));

        let mut unused: Vec<Squares> = chambers.iter().map(|it| it.area.squares()).collect();
        let mut take_room = |builder: &mut Self| {
            unused.swap_remove(builder.terrain.below(unused.len() as i32) as usize)
        };
        let (up, down) = (take_room(self), take_room(self));
        let far_spot = self.add_stairs(&up, &down);
        if leads_to_mines {
            let room = take_room(self);
            let stairs = self.add_feature(&room, Terrain::StairsDown);
            self.level.fixtures.extend(stairs.map(|pos| (pos, Fixture::BranchStairs)));
        }
        if let Some(pos) = far_spot.filter(|_| self.level.id == LevelId::BOTTOM) {
            self.lay_amulet(pos);
            chambers.retain(|chamber| !chamber.area.contains(pos));
        }
        let rooms = chambers.len() as i32;
        self.make_special_room(&mut chambers, 3 + usize::from(leads_to_mines));
        chambers.iter().for_each(|chamber| self.fill_room(&chamber.area.squares(), rooms));
        self.trap_doors();
    }

    /// Takes a layout's ground for the level's. Returns its rooms.
    pub(super) fn adopt(&mut self, layout: Layout) -> Vec<Chamber> {
        let chamber =
            |room: &layout::Room| Chamber { area: room.interior(), doors: layout.doors_of(room) };
        let chambers = layout.rooms.iter().map(chamber).collect();
        *self.ground() = layout.ground;
        chambers
    }

    /// Returns the sealed ones, each of which is to hold a scroll of teleportation.
    fn dig_niches(&mut self, layout: &mut Layout, has_vault: bool) -> Vec<Pos> {
        let (mut sealed, mut may_have_trap_door) = (Vec::new(), self.depth() >= 6);
        may_have_trap_door &= self.level.below().is_some();
        let rng = &mut self.terrain;
        let has_teleporter = has_vault && rng.one_in(3);
        let count = rng.die(layout.rooms.len() as i32 / 2 + 1);
        for index in 0..count + i32::from(has_teleporter) {
            let Some((wall, pos)) = layout.dig_niche(rng) else { continue };
            let trap = if index == count {
                self.level.fixtures.push((pos, Fixture::ToVault));
                Some(TrapKind::TeleportTrap)
            } else if may_have_trap_door && rng.one_in(6) {
                may_have_trap_door = false;
                Some(TrapKind::TrapDoor)
            } else {
                None
            };
            self.level.traps.extend(trap.map(|kind| Trap { kind, pos, exposed: false }));
            if trap.is_some() || rng.one_in(4) {
                layout.add_niche_door(wall, true, rng);
            } else if rng.chance(6, 7) {
                layout.add_niche_door(wall, rng.chance(4, 5), rng);
            } else {
                sealed.push(pos);
            }
        }
        sealed
    }

    fn fill_vault(&mut self, area: Area) {
        self.level.rooms.push(Room { kind: RoomKind::Vault, area });
        for pos in area.squares().iter() {
            let amount = self.objects.between(51, 50 + 100 * self.depth());
            self.level.put_object(pos, gold(amount));
        }
    }

    fn lay_amulet(&mut self, pos: Pos) {
        self.level.put_object(pos, Item::new(ItemKind::AmuletOfYendor, 1));
        if let Some(who) = self.station(&only(pos), Who::Species(AMULET_GUARD), Attitude::Hostile) {
            self.level.monsters[who].afflict(MonsterCondition::Asleep, 0);
        }
    }

    fn fill_room(&mut self, room: &Squares, rooms: i32) {
        let depth = self.depth();
        let features = [
            (Terrain::Fountain, 10),
            (Terrain::Sink, 60),
            (Terrain::Altar, 60),
            (Terrain::Headstone, 80 - 2 * depth),
        ];
        for (feature, odds) in features {
            if self.terrain.one_in(odds) {
                self.add_feature(room, feature);
            }
        }
        while self.terrain.one_in(8 - depth / 6) {
            self.add_traps(room, 1);
        }
        if self.objects.one_in(3) {
            let amount =
                1 + self.objects.die(depth + 2) * self.objects.die(30 / (12 - depth).max(2));
            self.drop_somewhere(room, gold(amount));
        }
        if self.objects.one_in(20) {
            self.strew_kind(room, ItemKind::Statue, 1);
        }
        if self.objects.one_in(5 * rooms / 2) {
            let kind = if self.objects.one_in(3) { ItemKind::Chest } else { ItemKind::LargeBox };
            self.strew_kind(room, kind, 1);
        }
        let mut odds = 3;
        while self.objects.one_in(odds) {
            self.strew(room, None, 1);
            odds = 5;
        }
        if self.inhabitants.one_in(3) {
            self.add_resident(room);
        }
    }

    /// From depth 9, a fifth of the trapped doors that can be seen are mimics.
    fn trap_doors(&mut self) {
        let (ground, depth) = (self.level.ground.clone(), self.depth());
        for &(pos, secret) in &ground.secrets {
            if matches!(secret, Secret::Door | Secret::LockedDoor)
                && depth >= 4
                && self.terrain.one_in(20)
            {
                self.level.fixtures.push((pos, Fixture::TrappedDoor));
            }
        }
        for pos in ground.doors().iter().filter(|&pos| ground.at(pos) == Terrain::ClosedDoor) {
            let is_shops = self.level.shops().any(|shop| shop.door == Some(pos));
            if depth < 5 || is_shops || !self.terrain.one_in(25) {
                continue;
            }
            if depth >= 9 && self.terrain.one_in(5) {
                self.level.reshape(pos, Terrain::Doorway, None);
                self.station(&only(pos), Who::Species(MonsterKind::SmallMimic), Attitude::Hostile);
            } else {
                self.level.fixtures.push((pos, Fixture::TrappedDoor));
            }
        }
    }
}
