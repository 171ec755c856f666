//! One level of the dungeon and all that is on it.

use std::sync::Arc;

use quaff_catalog::{BodySlot, ShopKind, Terrain, TrapKind};
use quaff_protocol::scenario::{Area, LevelKind};
use quaff_protocol::{Inscription, MonsterCondition, Pos, Squares};
use serde::{Deserialize, Serialize};

use super::{Ground, Item, Monster, MonsterIndex, Provenance, Secret, StaleSquares};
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

    /// Works out again what the encoding leaves out.
    pub(crate) fn rebuild_caches(&mut self) {
        self.occupied = self.living().map(|monster| monster.pos).collect();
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
        self.stale.insert(pos);
    }

    pub(crate) fn trap_at(&self, pos: Pos) -> Option<Trap> {
        self.traps.iter().copied().find(|trap| trap.pos == pos)
    }

    pub(crate) fn shop_at(&self, pos: Pos) -> Option<Shop> {
        self.shop.filter(|shop| shop.area.contains(pos))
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
        let monster = &mut self.monsters[who];
        self.occupied.remove(monster.pos);
        self.occupied.insert(to);
        (monster.came_from, monster.pos) = (monster.pos, to);
    }

    /// Takes a monster off the map, with whatever it still carries.
    pub(crate) fn remove_monster(&mut self, who: MonsterIndex) {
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
        if !self.objects.iter_mut().any(|(at, stack)| *at == pos && stack.absorb(&item)) {
            self.objects.push((pos, item));
        }
    }
}

fn take_from<Location>(items: &mut Vec<(Location, Item)>, index: usize, count: u32) -> Item {
    let part = items[index].1.split(count);
    if items[index].1.count == 0 {
        items.remove(index);
    }
    part
}
