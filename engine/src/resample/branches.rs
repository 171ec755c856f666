//! What a dungeon with branches adds: its plan, its caves, and the landmarks of its levels.

use std::sync::Arc;

use quaff_catalog::{Alignment, Feature, MonsterKind, Named, Terrain};
use quaff_protocol::scenario::Area;
use quaff_protocol::{Attitude, Pos, Squares};

use super::KnownFacts;
use super::ground::{bounds, room_floor, squares_where};
use crate::Game;
use crate::knowledge::{Landmark, Memory};
use crate::level_id::LevelId;
use crate::plan::Plan;
use crate::regions::flood;
use crate::rng::Stream;
use crate::state::{Fixture, Secret, Shop};

/// How often a plan is rolled in search of one that fits the levels that the hero has seen.
const TRIES: u32 = 400;
/// With so much floor known, a second staircase would most likely have been seen.
const WELL_EXPLORED: u32 = 170;

fn stairs_down(memory: &Memory) -> impl Iterator<Item = Pos> + Clone {
    let stairs = squares_where(&memory.map, |terrain| terrain == Terrain::StairsDown);
    stairs.iter().collect::<Vec<_>>().into_iter()
}

impl KnownFacts<'_> {
    fn levels(&self) -> impl Iterator<Item = (LevelId, &Memory)> + Clone {
        let left = self.memories.iter().map(|(id, memory)| (*id, &**memory));
        left.chain([(self.here, &self.knowledge.memory)])
    }

    pub(super) fn redraw_plan(&self, rng: &mut Stream) -> Option<Plan> {
        if !self.rules.dungeon.is_full() {
            return None;
        }
        let has_fork = |(id, memory): &(LevelId, &Memory)| {
            let is_taken = memory.footsteps.marked(Landmark::MinesStairs).next().is_some();
            !id.is_in_mines()
                && (2..=4).contains(&id.depth)
                && (is_taken || stairs_down(memory).count() > 1)
        };
        let fork = self.levels().find(has_fork).map(|(id, _)| id.depth);
        let met = self.knowledge.notes.sightings.met.iter();
        let depth_of = |wanted: fn(MonsterKind) -> bool| {
            met.clone().find(|it| it.kind.is_some_and(wanted)).map(|it| it.level)
        };
        let oracle = depth_of(|kind| kind == MonsterKind::Oracle).map(|it| it.depth);
        let town =
            depth_of(|kind| kind == MonsterKind::Watchman || kind.has_feature(Feature::KeepsShop));
        let goes_on = |(id, memory): (LevelId, &Memory), plan: Plan| {
            plan.has(id)
                && (!id.is_in_mines()
                    || id.depth < plan.mines_end
                    || stairs_down(memory).next().is_none())
        };
        let is_possible = |plan: &Plan| {
            self.levels().all(|level| goes_on(level, *plan))
                && fork.is_none_or(|it| it == plan.fork)
        };
        let is_likely = |plan: &Plan| {
            let is_ruled_out = |(id, memory): (LevelId, &Memory)| {
                id == LevelId::main(plan.fork) && room_floor(&memory.map).count() > WELL_EXPLORED
            };
            (fork.is_some() || !self.levels().any(is_ruled_out))
                && oracle.is_none_or(|it| it == plan.oracle)
                && town.is_none_or(|it| !it.is_in_mines() || it.depth == plan.town)
        };
        let mut possible = (0..TRIES).map(|_| Plan::roll(rng)).filter(is_possible).peekable();
        let first = possible.peek().copied();
        let fallback = || {
            let fork = self
                .levels()
                .filter(|it| it.0.is_in_mines())
                .map(|it| it.0.depth - 1)
                .min()
                .map_or(4, |it| it.min(4));
            Plan { fork, town: fork + 3, mines_end: fork + 9, oracle: 7, big_room: None }
        };
        Some(possible.find(is_likely).or(first).unwrap_or_else(fallback))
    }

    /// Puts back what the hero found out about single squares, and what the plan calls for.
    pub(super) fn restore_landmarks(&self, game: &mut Game, memory: &Memory, is_drawn: bool) {
        let Some(plan) = game.dungeon.plan else { return };
        let (id, level) = (game.level.id, &mut game.level);
        (level.is_first, level.is_last) =
            (id == LevelId::mines(plan.fork + 1), id == LevelId::mines(plan.mines_end));
        for &(pos, landmark) in &memory.footsteps.landmarks {
            match landmark {
                Landmark::Altar(alignment) => level.fixtures.push((pos, Fixture::Altar(alignment))),
                Landmark::LockedDoor if level.at(pos) == Terrain::ClosedDoor => {
                    level.reshape(pos, Terrain::ClosedDoor, Some(Secret::Locked))
                }
                _ => {}
            }
        }
        for pos in squares_where(level.ground.terrain(), |it| it == Terrain::Altar)
            .iter()
            .filter(|_| !is_drawn)
        {
            if level.fixtures.iter().all(|(at, _)| *at != pos) {
                level.fixtures.push((pos, Fixture::Altar(game.rng.pick_from(Alignment::ALL))));
            }
        }
        if id == LevelId::main(plan.fork) && !is_drawn {
            Self::place_fork(game, memory);
        }
    }

    /// Either of the two staircases may be the one to the Mines, unless the hero has tried one.
    fn place_fork(game: &mut Game, memory: &Memory) {
        let mut all = squares_where(game.level.ground.terrain(), |it| it == Terrain::StairsDown);
        if all.count() < 2 {
            let mut unseen = squares_where(game.level.ground.terrain(), |it| it == Terrain::Floor);
            unseen &= &squares_where(&memory.map, |it| it == Terrain::Unexplored);
            let Some(pos) = game.rng.pick_square(&unseen) else { return };
            Arc::make_mut(&mut game.level.ground).set(pos, Terrain::StairsDown);
            all.insert(pos);
        }
        memory.footsteps.marked(Landmark::MainStairs).for_each(|pos| all.remove(pos));
        let branch = memory
            .footsteps
            .marked(Landmark::MinesStairs)
            .next()
            .or_else(|| game.rng.pick_square(&all));
        game.level.fixtures.extend(branch.map(|pos| (pos, Fixture::BranchStairs)));
    }

    /// Each shop that the hero has entered is open if its keeper can be there.
    pub(super) fn reopen_shops(&self, game: &mut Game, memory: &Memory) {
        let (floor, hero) = (room_floor(game.level.ground.terrain()), game.hero.pos);
        let entered = memory.footsteps.landmarks.iter().filter_map(|&(pos, mark)| match mark {
            Landmark::Shop(kind) => Some((pos, kind)),
            _ => None,
        });
        let is_current = game.level.id == self.here;
        for (pos, kind) in
            entered.chain(self.view.hero.shop.filter(|_| is_current).map(|kind| (hero, kind)))
        {
            let area = bounds(&flood(Squares::from_iter([pos]), &floor));
            let is_closed = is_current && area.contains(hero) && self.view.hero.shop.is_none();
            if game.level.shop_at(pos).is_some() || is_closed {
                continue;
            }
            let mut walls = area.squares().grown();
            walls -= &area.squares();
            let door = walls
                .iter()
                .find(|&it| game.level.at(it).door || game.level.at(it) == Terrain::Doorway);
            if let Some(keeper) = self.keeper_for(game, area) {
                let miserly = game.rng.one_in(4);
                game.level.add_shop(Shop { kind, area, keeper, miserly, door });
            }
        }
        let shops: Vec<Shop> = game.level.shops().collect();
        for (pos, item) in &mut game.level.objects {
            // The hero was told a price on standing there, and that may have been none.
            let is_unasked = !memory.footsteps.trodden.contains(*pos) && item.kind.price > 1;
            item.for_sale =
                shops.iter().any(|shop| shop.area.contains(*pos)) && (item.for_sale || is_unasked);
        }
    }

    fn keeper_for(&self, game: &mut Game, area: Area) -> Option<u32> {
        let is_free =
            |it: &&crate::state::Monster| game.level.shops().all(|shop| shop.keeper != it.serial);
        let keepers = game
            .level
            .living()
            .filter(|it| it.kind.has_feature(Feature::KeepsShop))
            .filter(is_free);
        let nearest =
            keepers.min_by_key(|it| it.pos.distance_squared(area.0[0])).map(|it| it.serial);
        nearest.or_else(|| {
            let pos = self.hiding_place(game, area.0[0])?;
            let who = game.spawner().spawn(MonsterKind::Shopkeeper, pos);
            game.level.monsters[who].attitude = Attitude::Peaceful;
            Some(game.level.monsters[who].serial)
        })
    }
}
