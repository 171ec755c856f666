//! A level in the making, with its three streams of dice.

use std::sync::Arc;

use quaff_catalog::{Alignment, ItemClass, ItemKind, MonsterKind, Named, Race, Terrain};
use quaff_protocol::{Attitude, Pos, Squares};

use crate::generate::{ANY_HERO, Census, Loot, Occasion, Spawner};
use crate::level_id::LevelId;
use crate::rng::{Purpose, Stream};
use crate::ruleset::Ruleset;
use crate::state::{Fixture, Ground, Hero, Item, Level, MonsterIndex};

pub(super) struct Builder<'a> {
    rules: &'a Ruleset,
    hero: &'a Hero,
    census: &'a mut Census,
    pub(super) level: Level,
    pub(super) terrain: Stream,
    pub(super) objects: Stream,
    pub(super) inhabitants: Stream,
}

/// Who a level's plan calls for.
#[derive(Clone, Copy)]
pub(super) enum Who {
    Anyone,
    Class(char),
    Species(MonsterKind),
}

impl<'a> Builder<'a> {
    pub(super) fn new(
        rules: &'a Ruleset,
        seed: u64,
        id: LevelId,
        hero: &'a Hero,
        census: &'a mut Census,
    ) -> Self {
        let [terrain, objects, inhabitants] =
            [Purpose::Terrain, Purpose::Objects, Purpose::Inhabitants]
                .map(|purpose| Stream::for_level(seed, purpose, id));
        let level = Level::new(id, Ground::solid());
        Self { rules, hero, census, level, terrain, objects, inhabitants }
    }

    pub(super) fn depth(&self) -> i32 {
        self.level.depth().into()
    }

    pub(super) fn ground(&mut self) -> &mut Ground {
        Arc::make_mut(&mut self.level.ground)
    }

    pub(super) fn spawner(&mut self) -> Spawner<'_> {
        let Self { rules, hero, census, level, inhabitants, .. } = self;
        Spawner { rules, level, census, hero, rng: inhabitants }
    }

    pub(super) fn loot(&mut self) -> Loot<'_> {
        Loot { level: self.level.id, hero_level: ANY_HERO, rng: &mut self.objects }
    }

    /// Deep rooms and caves are seldom lit.
    pub(super) fn roll_light(&mut self) -> bool {
        self.terrain.die(1 + self.depth()) < 11 && self.terrain.chance(76, 77)
    }

    /// The plain floor among some squares that has no trap.
    pub(super) fn bare(&self, among: &Squares) -> Squares {
        let mut bare = among.clone();
        for pos in among.iter().filter(|&pos| self.level.at(pos) != Terrain::Floor) {
            bare.remove(pos);
        }
        self.level.traps.iter().for_each(|trap| bare.remove(trap.pos));
        bare
    }

    /// Puts stairs, a fountain or the like on bare floor.
    pub(super) fn add_feature(&mut self, among: &Squares, feature: Terrain) -> Option<Pos> {
        let pos = self.terrain.pick_square(&self.bare(among))?;
        self.set_feature(pos, feature);
        Some(pos)
    }

    pub(super) fn set_feature(&mut self, pos: Pos, feature: Terrain) {
        self.ground().set(pos, feature);
        let fixture = match feature {
            Terrain::Altar => Some(Fixture::Altar(self.terrain.pick_from(Alignment::ALL))),
            Terrain::Fountain => self.terrain.one_in(7).then_some(Fixture::MagicFountain),
            _ => None,
        };
        self.level.fixtures.extend(fixture.map(|fixture| (pos, fixture)));
    }

    /// Up, and down unless the level is the last. Returns where those down are or would be.
    pub(super) fn add_stairs(&mut self, up: &Squares, down: &Squares) -> Option<Pos> {
        self.add_feature(up, Terrain::StairsUp);
        let has_way_down = self.level.below().is_some();
        self.add_feature(down, if has_way_down { Terrain::StairsDown } else { Terrain::Floor })
    }

    /// Strews `count` items of a class, or of any.
    pub(super) fn strew(&mut self, among: &Squares, class: Option<ItemClass>, count: i32) {
        for _ in 0..count {
            let mut loot = self.loot();
            let item = if let Some(class) = class { loot.of_class(class) } else { loot.any() };
            self.drop_somewhere(among, item);
        }
    }

    pub(super) fn strew_kind(&mut self, among: &Squares, kind: ItemKind, count: i32) {
        for _ in 0..count {
            let item = self.loot().of_kind(kind);
            self.drop_somewhere(among, item);
        }
    }

    pub(super) fn drop_somewhere(&mut self, among: &Squares, item: Item) {
        let mut land = self.level.ground.land();
        land &= among;
        if let Some(pos) = self.objects.pick_square(&land) {
            self.level.put_object(pos, item);
        }
    }

    fn free_square(&mut self, among: &Squares) -> Option<Pos> {
        let mut free = self.level.ground.land();
        free &= among;
        free -= self.level.occupied();
        self.inhabitants.pick_square(&free)
    }

    /// A random monster of an ordinary room, which comes alone.
    pub(super) fn add_resident(&mut self, among: &Squares) {
        if let (Some(pos), Some(kind)) = (self.free_square(among), self.spawner().random_kind()) {
            self.spawner().give_birth(kind, pos, Occasion::WithLevel);
        }
    }

    /// Fills the places of a level's plan. A random monster brings its group.
    pub(super) fn populate(&mut self, among: &Squares, plan: &[(Who, i32)]) {
        for &(who, count) in plan {
            for _ in 0..count {
                let Some(pos) = self.free_square(among) else { return };
                let planned = self.cast(who).filter(|&kind| !self.makes_way(kind));
                let Some(kind) = planned.or_else(|| self.spawner().random_kind()) else { continue };
                self.spawner().give_birth(kind, pos, Occasion::WithLevel);
                if planned.is_none() {
                    self.spawner().bring_group(kind, pos, Occasion::WithLevel);
                }
            }
        }
    }

    pub(super) fn cast(&mut self, who: Who) -> Option<MonsterKind> {
        match who {
            Who::Anyone => None,
            Who::Class(symbol) => self.spawner().draw_from_class(symbol),
            Who::Species(kind) => Some(kind).filter(|&kind| self.census.allows(kind)),
        }
    }

    /// In the Mines, two thirds of a dwarf's or a gnome's own people give way to random monsters.
    fn makes_way(&mut self, kind: MonsterKind) -> bool {
        self.level.id.is_in_mines()
            && matches!(self.hero.race, Race::Dwarf | Race::Gnome)
            && kind.race == Some(self.hero.race)
            && self.inhabitants.chance(2, 3)
    }

    /// A monster whose attitude is fixed, on a free one of these squares.
    pub(super) fn station(
        &mut self,
        among: &Squares,
        who: Who,
        attitude: Attitude,
    ) -> Option<MonsterIndex> {
        let pos = self.free_square(among)?;
        let kind = self.cast(who).or_else(|| self.spawner().random_kind())?;
        Some(self.spawner().give_birth_as(kind, pos, attitude, Occasion::WithLevel))
    }
}

pub(super) fn only(pos: Pos) -> Squares {
    Squares::from_iter([pos])
}
