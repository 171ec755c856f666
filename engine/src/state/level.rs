//! One level of the dungeon and all that is on it.

use std::sync::Arc;

use quaff_catalog::effects::Scroll;
use quaff_catalog::{BodySlot, ShopKind, Terrain, TrapKind};
use quaff_protocol::scenario::{Area, LevelKind};
use quaff_protocol::{Inscription, MonsterCondition, Pos, Squares};
use serde::{Deserialize, Serialize};

use super::{
    Disguise, Fixture, Ground, Item, Monster, MonsterIndex, Provenance, Room, RoomKind, Secret,
    Spot, StaleSquares, is_default,
};
use crate::level_id::LevelId;
use crate::rng::Stream;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Level {
    #[serde(rename = "depth")]
    pub(crate) id: LevelId,
    pub(crate) kind: LevelKind,
    pub(crate) ground: Arc<Ground>,
    pub(crate) traps: Vec<Trap>,
    /// Oldest first.
    pub(crate) monsters: Vec<Monster>,
    pub(crate) objects: Vec<(Pos, Item)>,
    /// What monsters carry, under their serial numbers. This keeps a monster small and `Copy`.
    pub(crate) carried: Vec<(u32, Item)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) engravings: Vec<(Pos, Inscription)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) shop: Option<Shop>,
    /// The second and later ones of a town.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) more_shops: Vec<Shop>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) rooms: Vec<Room>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) fixtures: Vec<(Pos, Fixture)>,
    /// The hero's squares at the last turns, oldest first, for monsters to follow.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) trail: Vec<Spot>,
    /// Whether it is the top level of a side branch, and whether it is the bottom one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) is_first: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) is_last: bool,
    /// The turn on which the hero left it, in a game where it then catches up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) left_on: u32,
    /// False only if no scroll of scare monster lies on it.
    #[serde(skip)]
    pub(crate) has_scare_scroll: bool,
    #[serde(skip)]
    occupied: Squares,
    pub(crate) stale: StaleSquares,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Trap {
    pub(crate) kind: TrapKind,
    pub(crate) pos: Pos,
    /// Whether it shows to anyone who sees its square.
    pub(crate) exposed: bool,
}

/// It lasts as long as its keeper is on the level.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Shop {
    pub(crate) kind: ShopKind,
    pub(crate) area: Area,
    /// A monster's serial number.
    pub(crate) keeper: u32,
    /// Whether the keeper pays less for unknown kinds.
    pub(crate) miserly: bool,
    /// The door that the keeper guards, in a game with bills.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) door: Option<Pos>,
}

impl Shop {
    /// The square just inside the door.
    pub(crate) fn post(&self) -> Option<Pos> {
        let (door, Area([first, last])) = (self.door?, self.area);
        Some(Pos::new(door.x.max(first.x).min(last.x), door.y.max(first.y).min(last.y)))
    }
}

impl Level {
    pub(crate) fn new(id: LevelId, ground: Ground) -> Self {
        Self {
            id,
            kind: LevelKind::Ordinary,
            ground: Arc::new(ground),
            traps: Vec::new(),
            monsters: Vec::new(),
            objects: Vec::new(),
            carried: Vec::new(),
            engravings: Vec::new(),
            shop: None,
            more_shops: Vec::new(),
            rooms: Vec::new(),
            fixtures: Vec::new(),
            trail: Vec::new(),
            is_first: false,
            is_last: false,
            left_on: 0,
            has_scare_scroll: false,
            occupied: Squares::EMPTY,
            stale: StaleSquares::ALL,
        }
    }

    #[inline]
    pub(crate) fn depth(&self) -> u8 {
        self.id.depth
    }

    #[inline]
    pub(crate) fn at(&self, pos: Pos) -> Terrain {
        self.ground.at(pos)
    }

    /// The level that its stairs up lead to.
    pub(crate) fn above(&self) -> Option<LevelId> {
        if self.is_first { Some(LevelId::main(self.depth() - 1)) } else { self.id.above() }
    }

    /// The level that its holes, and its own branch's stairs down, lead to.
    pub(crate) fn below(&self) -> Option<LevelId> {
        self.id.below().filter(|_| !self.is_last)
    }

    /// Works out again what the encoding leaves out.
    pub(crate) fn rebuild_caches(&mut self) {
        self.occupied = self.living().map(|monster| monster.pos).collect();
        self.has_scare_scroll = self.objects.iter().any(|(_, item)| is_scary(item));
        for who in 0..self.monsters.len() {
            let worn = self.belongings(who).filter(|(_, item)| item.worn.is_some());
            self.monsters[who].protection = worn.map(|(_, item)| item.protection()).sum();
            let has_items = self.belongings(who).next().is_some();
            self.monsters[who].has_items = has_items;
        }
    }

    /// Changes a square, and replaces any secret that it had.
    pub(crate) fn reshape(&mut self, pos: Pos, terrain: Terrain, secret: Option<Secret>) {
        let ground = Arc::make_mut(&mut self.ground);
        ground.set(pos, terrain);
        ground.secrets.retain(|(at, _)| *at != pos);
        ground.secrets.extend(secret.map(|secret| (pos, secret)));
        self.fixtures.retain(|&(at, fixture)| at != pos || fixture.outlasts(terrain));
        self.stale.insert(pos);
    }

    #[inline]
    pub(crate) fn has_fixture(&self, pos: Pos, fixture: Fixture) -> bool {
        self.fixtures.contains(&(pos, fixture))
    }

    /// Returns whether it was not there yet.
    pub(crate) fn add_fixture(&mut self, pos: Pos, fixture: Fixture) -> bool {
        let is_new = !self.has_fixture(pos, fixture);
        self.fixtures.extend(is_new.then_some((pos, fixture)));
        is_new
    }

    /// Returns whether it was there.
    pub(crate) fn remove_fixture(&mut self, pos: Pos, fixture: Fixture) -> bool {
        let was_there = self.has_fixture(pos, fixture);
        self.fixtures.retain(|&other| other != (pos, fixture));
        was_there
    }

    #[inline]
    pub(crate) fn is_in_room(&self, pos: Pos, kind: RoomKind) -> bool {
        self.rooms.iter().any(|room| room.kind == kind && room.area.contains(pos))
    }

    /// Takes a trap away. The hero finds that out on seeing its square.
    pub(crate) fn remove_trap(&mut self, pos: Pos) {
        self.traps.retain(|trap| trap.pos != pos);
        self.stale.insert(pos);
    }

    pub(crate) fn trap_at(&self, pos: Pos) -> Option<Trap> {
        self.traps.iter().copied().find(|trap| trap.pos == pos)
    }

    pub(crate) fn shop_at(&self, pos: Pos) -> Option<Shop> {
        self.shops().find(|shop| shop.area.contains(pos))
    }

    #[inline]
    pub(crate) fn shops(&self) -> impl Iterator<Item = Shop> {
        self.shop.iter().chain(&self.more_shops).copied()
    }

    pub(crate) fn add_shop(&mut self, shop: Shop) {
        if self.shop.is_none() { self.shop = Some(shop) } else { self.more_shops.push(shop) }
    }

    /// The items on a square, from the bottom of the pile to the top, with their places in `objects`.
    pub(crate) fn pile(&self, pos: Pos) -> impl DoubleEndedIterator<Item = (usize, &Item)> + Clone {
        let here = self.objects.iter().enumerate().filter(move |(_, (at, _))| *at == pos);
        here.map(|(index, (_, item))| (index, item))
    }

    /// Whether a scroll of scare monster lies here.
    #[inline]
    pub(crate) fn is_warded(&self, pos: Pos) -> bool {
        self.has_scare_scroll && self.pile(pos).any(|(_, item)| is_scary(item))
    }

    pub(crate) fn with_serial(&self, serial: u32) -> Option<MonsterIndex> {
        self.monsters.iter().position(|monster| monster.serial == serial && !monster.gone)
    }

    /// What a square looks like, which a mimic may belie.
    #[inline]
    pub(crate) fn apparent(&self, pos: Pos) -> Terrain {
        match self.monster_at(pos).and_then(|who| self.monsters[who].mind.disguise) {
            Some(Disguise::Terrain(terrain)) => terrain,
            _ => self.at(pos),
        }
    }

    /// Ends a monster's hiding. Returns whether it was hidden.
    #[inline]
    pub(crate) fn unmask(&mut self, who: MonsterIndex) -> bool {
        let monster = &mut self.monsters[who];
        let was_hidden = monster.mind.disguise.take().is_some();
        if was_hidden {
            let pos = monster.pos;
            self.objects.retain(|(at, item)| *at != pos || !item.is_mimicry);
            self.stale.insert(pos);
        }
        was_hidden
    }

    #[inline]
    pub(crate) fn engraving_at(&self, pos: Pos) -> Option<Inscription> {
        self.engravings.iter().find(|(at, _)| *at == pos).map(|(_, text)| *text)
    }

    pub(crate) fn living(&self) -> impl Iterator<Item = &Monster> {
        self.monsters.iter().filter(|monster| !monster.gone)
    }

    #[inline]
    pub(crate) fn occupied(&self) -> &Squares {
        &self.occupied
    }

    #[inline]
    pub(crate) fn monster_at(&self, pos: Pos) -> Option<MonsterIndex> {
        if !self.occupied.contains(pos) {
            return None;
        }
        self.monsters.iter().position(|monster| monster.pos == pos && !monster.gone)
    }

    /// Dry land with no one on it.
    pub(crate) fn vacant(&self, hero: Pos) -> Squares {
        let mut vacant = self.ground.land();
        vacant -= &self.occupied;
        vacant.remove(hero);
        vacant
    }

    /// A random one of the vacant squares that are nearest to `pos`.
    pub(crate) fn vacancy_near(&self, pos: Pos, hero: Pos, rng: &mut Stream) -> Option<Pos> {
        let vacant = self.vacant(hero);
        let nearest = vacant.iter().map(|spot| spot.distance(pos)).min()?;
        rng.pick(vacant.iter().filter(|spot| spot.distance(pos) == nearest))
    }

    pub(crate) fn add_monster(&mut self, monster: Monster) -> MonsterIndex {
        self.occupied.insert(monster.pos);
        self.monsters.push(monster);
        self.monsters.len() - 1
    }

    /// Takes in a monster that was elsewhere, with what it carries.
    pub(crate) fn admit(&mut self, mut monster: Monster, items: Vec<Item>, pos: Pos) {
        (monster.pos, monster.came_from, monster.protection) = (pos, pos, 0);
        let who = self.add_monster(monster);
        items.into_iter().for_each(|item| self.give(who, item));
    }

    #[inline]
    pub(crate) fn move_monster(&mut self, who: MonsterIndex, to: Pos) {
        self.unmask(who);
        let monster = &mut self.monsters[who];
        self.occupied.remove(monster.pos);
        self.occupied.insert(to);
        (monster.came_from, monster.pos) = (monster.pos, to);
    }

    /// Takes a monster off the map, with whatever it still carries.
    pub(crate) fn remove_monster(&mut self, who: MonsterIndex) {
        self.unmask(who);
        let monster = &mut self.monsters[who];
        monster.gone = true;
        self.occupied.remove(monster.pos);
        self.carried.retain(|(owner, _)| *owner != monster.serial);
    }

    /// Drops departed monsters from the list. No [`MonsterIndex`] may be held across this.
    #[inline]
    pub(crate) fn drop_departed(&mut self) {
        self.monsters.retain(|monster| !monster.gone);
    }

    pub(crate) fn give(&mut self, who: MonsterIndex, item: Item) {
        let monster = &mut self.monsters[who];
        monster.has_items = true;
        monster
            .conditions
            .insert_if(MonsterCondition::Saddled, item.worn == Some(BodySlot::Saddle));
        monster.protection += item.worn.map_or(0, |_| item.protection());
        self.carried.push((monster.serial, item));
    }

    /// A monster's items, each with its place in `carried`.
    pub(crate) fn belongings(
        &self,
        who: MonsterIndex,
    ) -> impl Iterator<Item = (usize, &Item)> + Clone {
        let serial = self.monsters[who].serial;
        let all = self.carried.iter().enumerate();
        all.filter(move |(_, (owner, _))| *owner == serial).map(|(index, (_, item))| (index, item))
    }

    /// Takes up to `count` of the item at this place in `carried`.
    pub(crate) fn take_carried(&mut self, index: usize, count: u32) -> Item {
        let (owner, stack) = &mut self.carried[index];
        if stack.known.provenance == Provenance::Unique && stack.count > count {
            stack.known.provenance = Provenance::ThrownBy(*owner);
        }
        take_from(&mut self.carried, index, count)
    }

    /// Takes up to `count` of the item at this place in `objects`.
    pub(crate) fn take_object(&mut self, index: usize, count: u32) -> Item {
        self.stale.insert(self.objects[index].0);
        take_from(&mut self.objects, index, count)
    }

    pub(crate) fn put_object(&mut self, pos: Pos, item: Item) {
        self.stale.insert(pos);
        self.has_scare_scroll |= is_scary(&item);
        if !self.objects.iter_mut().any(|(at, stack)| *at == pos && stack.absorb(&item)) {
            self.objects.push((pos, item));
        }
    }
}

fn is_scary(item: &Item) -> bool {
    item.kind.scroll == Some(Scroll::ScareMonster) && !item.is_mimicry
}

fn take_from<Location>(items: &mut Vec<(Location, Item)>, index: usize, count: u32) -> Item {
    let part = items[index].1.split(count);
    if items[index].1.count == 0 {
        items.remove(index);
    }
    part
}
