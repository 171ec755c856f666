//! A level's terrain, which forks share until one of them changes it.

use quaff_catalog::{Terrain, named};
use quaff_protocol::{Dir, Map, Pos, Squares};
use serde::{Deserialize, Serialize};

named! {
    /// A fact about a square that its look does not give away.
    pub enum Secret as "secret" {
        Locked "locked",
        Door "door",
        LockedDoor "locked_door",
        Corridor "corridor",
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "StoredGround")]
pub(crate) struct Ground {
    /// What each square looks like: a secret door is a wall here until it is found.
    terrain: Map,
    pub(crate) lit: Squares,
    pub(crate) secrets: Vec<(Pos, Secret)>,
    /// What is under each boulder, where that is not floor.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) beneath: Vec<(Pos, Terrain)>,
    #[serde(skip)]
    open: Squares,
    #[serde(skip)]
    transparent: Squares,
    #[serde(skip)]
    liquid: Squares,
    #[serde(skip)]
    doors: Squares,
    #[serde(skip)]
    stairs_up: Option<Pos>,
    #[serde(skip)]
    stairs_down: Option<Pos>,
}

#[derive(Deserialize)]
struct StoredGround {
    terrain: Map,
    lit: Squares,
    secrets: Vec<(Pos, Secret)>,
    #[serde(default)]
    beneath: Vec<(Pos, Terrain)>,
}

impl From<StoredGround> for Ground {
    fn from(StoredGround { terrain, lit, secrets, beneath }: StoredGround) -> Self {
        let mut ground = Self { lit, secrets, beneath, ..Self::solid() };
        terrain.iter().for_each(|(pos, terrain)| ground.set(pos, terrain));
        ground
    }
}

impl Ground {
    pub(crate) fn solid() -> Self {
        Self {
            terrain: Map::filled(Terrain::Rock),
            lit: Squares::EMPTY,
            secrets: Vec::new(),
            open: Squares::EMPTY,
            beneath: Vec::new(),
            transparent: Squares::EMPTY,
            liquid: Squares::EMPTY,
            doors: Squares::EMPTY,
            stairs_up: None,
            stairs_down: None,
        }
    }

    #[inline]
    pub(crate) fn at(&self, pos: Pos) -> Terrain {
        self.terrain.at(pos)
    }

    #[inline]
    pub(crate) fn set(&mut self, pos: Pos, terrain: Terrain) {
        let before = self.at(pos);
        self.terrain.set(pos, terrain);
        if (before.passable, before.transparent) != (terrain.passable, terrain.transparent) {
            self.transparent.set(pos, terrain.transparent);
            self.open.set(pos, terrain.passable);
        }
        if (before.liquid, before.door) != (terrain.liquid, terrain.door) {
            self.liquid.set(pos, terrain.liquid);
            self.doors.set(pos, terrain.door);
        }
        match terrain {
            Terrain::StairsUp | Terrain::LadderUp => self.stairs_up = Some(pos),
            Terrain::StairsDown | Terrain::LadderDown => self.stairs_down = Some(pos),
            _ => {}
        }
    }

    /// Turns a stretch of untouched rock into wall or floor.
    pub(crate) fn set_run(&mut self, y: i32, left: i32, right: i32, terrain: Terrain) {
        (left..=right).for_each(|x| self.terrain.set(Pos::new(x, y), terrain));
        if terrain.passable {
            self.open.insert_run(y, left, right);
            self.transparent.insert_run(y, left, right);
        }
    }

    /// Stands a boulder on a square, and keeps what was there for when it is moved.
    pub(crate) fn put_boulder(&mut self, pos: Pos) {
        self.beneath.push((pos, self.at(pos)));
        self.set(pos, Terrain::Boulder);
    }

    pub(crate) fn terrain(&self) -> &Map {
        &self.terrain
    }

    pub(crate) fn stairs_up(&self) -> Option<Pos> {
        self.stairs_up
    }

    pub(crate) fn stairs_down(&self) -> Option<Pos> {
        self.stairs_down
    }

    #[inline]
    pub(crate) fn open(&self) -> &Squares {
        &self.open
    }

    #[inline]
    pub(crate) fn transparent(&self) -> &Squares {
        &self.transparent
    }

    #[inline]
    pub(crate) fn liquid(&self) -> &Squares {
        &self.liquid
    }

    #[inline]
    pub(crate) fn doors(&self) -> &Squares {
        &self.doors
    }

    pub(crate) fn land(&self) -> Squares {
        let mut land = self.open.clone();
        land -= &self.liquid;
        land
    }

    pub(crate) fn cuts_door(&self, from: Pos, dir: Dir) -> bool {
        self.terrain.cuts_door(from, dir)
    }

    pub(crate) fn secret(&self, pos: Pos) -> Option<Secret> {
        self.secrets.iter().find(|(at, _)| *at == pos).map(|(_, secret)| *secret)
    }
}
