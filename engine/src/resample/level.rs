//! One level: its terrain, traps, objects and shop.

use std::sync::Arc;

use quaff_catalog::{Feature, ItemKind, MonsterKind, Quality, ShopKind, Terrain, TrapKind};
use quaff_protocol::scenario::{Area, DrawnMap, LevelKind};
use quaff_protocol::{Attitude, Pos, Squares};

use super::KnownFacts;
use super::ground::{CompletedGround, bounds, room_floor, squares_where};
use crate::Game;
use crate::generate::{self, Census};
use crate::knowledge::{Landmark, Memory};
use crate::level_id::LevelId;
use crate::regions::{flood, parts};
use crate::state::{Ground, Item, Level, Shop, Trap};

pub(super) fn allowed_squares(at: Option<Pos>, within: Option<Area>) -> Squares {
    at.map(|at| Area([at, at])).or(within).map_or(Squares::ALL, Area::squares)
}

fn is_amulet(seen: &quaff_protocol::Item) -> bool {
    seen.kind.is_some_and(|kind| kind.has(Quality::WinsGame))
}

impl KnownFacts<'_> {
    /// Leaves it in `game.level`.
    pub(super) fn redraw_level(&self, game: &mut Game, id: LevelId, memory: &Memory) {
        let is_first = id == LevelId::first_of(&self.scenario);
        let unexplored = squares_where(&memory.map, |terrain| terrain == Terrain::Unexplored);
        let fresh = match self.scenario.map.as_ref().filter(|_| is_first) {
            Some(map) => {
                game.level = Level::new(id, self.drawn_ground(map, memory));
                None
            }
            None => Some(self.complete_level(game, id, memory)),
        };
        if is_first {
            game.level.kind = self.scenario.level.kind;
        }
        self.restore_landmarks(game, memory, fresh.is_none());
        game.level.traps = (memory.traps.iter())
            .map(|trap| Trap { kind: trap.kind, pos: trap.pos(), exposed: true })
            .collect();
        self.put_remembered_objects(game, memory);
        if id == self.here {
            game.level
                .engravings
                .extend(self.view.hero.engraving.map(|text| (game.hero.pos, text)));
            self.match_sight(game);
        }
        if is_first {
            self.put_staged_traps(game, memory);
            self.put_staged_objects(game, &unexplored);
        }
        self.put_known_monsters(game, &unexplored);
        if let Some((fresh, borrowed)) = &fresh {
            self.furnish(game, memory, fresh, borrowed);
            self.put_random_monsters(game, fresh, borrowed);
        }
        if self.rules.dungeon.is_full() && game.level.kind != LevelKind::Shop {
            self.reopen_shops(game, memory);
        } else {
            self.reopen_shop(game, memory);
        }
        self.settle_monsters(game);
    }

    /// The drawn map is public; what the hero saw change in it has changed.
    fn drawn_ground(&self, map: &DrawnMap, memory: &Memory) -> Ground {
        let mut ground = generate::drawn_ground(map, &self.scenario.level);
        for (pos, seen) in memory.map.iter() {
            if seen != Terrain::Unexplored && seen != ground.at(pos) {
                ground.set(pos, seen);
                ground.secrets.retain(|(at, _)| *at != pos);
            }
        }
        ground
    }

    /// Returns this level as a new game would have it, and those of its squares that the new one shares.
    fn complete_level(&self, game: &mut Game, id: LevelId, memory: &Memory) -> (Level, Squares) {
        let fresh = generate::level(
            self.rules,
            game.dungeon.plan,
            game.seed,
            id,
            &game.hero,
            &mut Census::default(),
        );
        let sensed =
            self.view.monsters.iter().map(|monster| monster.pos()).filter(|_| id == self.here);
        let occupied: Vec<Pos> =
            memory.objects.iter().filter_map(|object| object.pos()).chain(sensed).collect();
        let CompletedGround { ground, borrowed, .. } =
            CompletedGround::of(memory, &fresh, &occupied, &mut game.rng);
        game.level = Level::new(id, ground);
        (fresh, borrowed)
    }

    /// What is in line of sight is lit just where the hero sees it.
    fn match_sight(&self, game: &mut Game) {
        let kept = game.knowledge.footsteps.clone();
        game.cast_sight();
        game.knowledge.footsteps = kept;
        let mut dark =
            std::mem::replace(&mut game.knowledge.view.visible, self.view.visible.clone());
        dark -= &self.view.visible;
        if !self.view.visible.is_empty() {
            Arc::make_mut(&mut game.level.ground).lit -= &dark;
        }
    }

    fn put_remembered_objects(&self, game: &mut Game, memory: &Memory) {
        let holds_amulet = game.level.id == LevelId::BOTTOM
            || self.scenario.phrases().any(|phrase| phrase.kind.has(Quality::WinsGame));
        for seen in &memory.objects {
            let is_elsewhere = self.view.inventory.iter().any(|carried| carried.id == seen.id);
            let is_imagined = is_amulet(seen) && !holds_amulet;
            if let Some(pos) = seen
                .pos()
                .filter(|&pos| !is_elsewhere && !is_imagined && !game.level.at(pos).liquid)
            {
                let mut item = self.redraw_ware(game, seen);
                if memory.footsteps.marked(Landmark::OpenedContainer).any(|opened| opened == pos) {
                    (item.locked, item.trapped, item.unopened) = (false, false, 0);
                }
                game.level.objects.push((pos, item));
            }
        }
    }

    /// Floor on which a trap could have gone unnoticed.
    fn untrodden(game: &Game, memory: &Memory) -> Squares {
        let mut free = squares_where(game.level.ground.terrain(), |terrain| {
            matches!(terrain, Terrain::Floor | Terrain::Corridor)
        });
        free -= &memory.footsteps.trodden;
        game.level.traps.iter().for_each(|trap| free.remove(trap.pos));
        free
    }

    fn put_staged_traps(&self, game: &mut Game, memory: &Memory) {
        let mut unmatched = memory.traps.clone();
        for entry in &self.scenario.traps {
            let mut place = allowed_squares(entry.at, entry.within);
            let is_it = |trap: &quaff_protocol::Trap| {
                place.contains(trap.pos()) && entry.kind.options().contains(&trap.kind)
            };
            if let Some(index) = unmatched.iter().position(is_it) {
                unmatched.remove(index);
                continue;
            }
            let kind = game.rng.pick_from(entry.kind.options());
            let exposed = entry.known || kind == TrapKind::Hole;
            place &= &Self::untrodden(game, memory);
            if exposed {
                place &= &squares_where(&memory.map, |terrain| terrain == Terrain::Unexplored);
            }
            if let Some(pos) =
                game.rng.pick_square(&place).filter(|_| game.rng.happens(entry.chance))
            {
                game.level.traps.push(Trap { kind, pos, exposed });
            }
        }
    }

    fn put_staged_objects(&self, game: &mut Game, unexplored: &Squares) {
        let found = &self.knowledge.notes.found;
        for (_, entry) in
            (0..).zip(&self.scenario.objects).filter(|(index, _)| !found.contains(index))
        {
            let mut place = allowed_squares(entry.at, entry.within);
            place &= &game.level.ground.land();
            let all = place.count();
            place &= unexplored;
            // Not having seen it where it might have been makes it less likely.
            let (above, below) = entry.chance.fraction();
            let weights = [
                u64::from(above) * u64::from(place.count()),
                u64::from(below - above) * u64::from(all),
            ];
            let per_thousand =
                (1000 * weights[0]).checked_div(weights[0] + weights[1]).unwrap_or(0);
            if let Some(pos) =
                game.rng.pick_square(&place).filter(|_| game.rng.chance(per_thousand as i32, 1000))
            {
                let (_, mut item) = generate::roll_item(&entry.item, entry.count, &mut game.rng);
                self.redraw_unidentified(game, &mut item);
                if game.level.kind == LevelKind::Shop && item.kind.price > 1 {
                    item.put_up_for_sale(&mut game.rng);
                }
                game.level.put_object(pos, item);
            }
        }
    }

    /// Borrowed rooms keep what they had. Each known room may hide a trap.
    fn furnish(&self, game: &mut Game, memory: &Memory, fresh: &Level, borrowed: &Squares) {
        let is_wanted = |(pos, item): &&(Pos, Item)| {
            borrowed.contains(*pos)
                && !item.for_sale
                && !item.is_mimicry
                && !item.kind.has(Quality::WinsGame)
        };
        game.level.objects.extend(fresh.objects.iter().filter(is_wanted));
        let free = Self::untrodden(game, memory);
        game.level.traps.extend(
            fresh
                .traps
                .iter()
                .filter(|trap| borrowed.contains(trap.pos) && free.contains(trap.pos)),
        );
        let id = game.level.id;
        let is_possible = |kind: &TrapKind| {
            kind.from_depth.is_some_and(|from| from <= id.depth)
                && (!kind.shaft || id.below().is_some())
        };
        for mut room in parts(room_floor(&memory.map)) {
            room &= &free;
            let trap = game.rng.pick_square(&room).zip(if self.rules.dungeon.is_full() {
                Some(generate::random_trap(&game.level, &mut game.rng))
            } else {
                game.rng.pick(self.rules.content.traps.iter().copied().filter(is_possible))
            });
            if let Some((pos, kind)) = trap.filter(|_| game.rng.one_in(8)) {
                game.level.traps.push(Trap { kind, pos, exposed: false });
            }
        }
        if id == LevelId::BOTTOM
            && !memory.objects.iter().chain(&self.view.inventory).any(is_amulet)
        {
            let mut hidden = game.level.ground.land();
            hidden &= &squares_where(&memory.map, |terrain| terrain == Terrain::Unexplored);
            if let Some(pos) = game.rng.pick_square(&hidden) {
                game.level.put_object(pos, Item::new(ItemKind::AmuletOfYendor, 1));
                self.post_guard(game, pos);
            }
        }
    }

    /// There is a shop where the scenario says so, where wares were seen, or where the hero is in one.
    fn reopen_shop(&self, game: &mut Game, memory: &Memory) {
        let here = self.view.hero.shop.filter(|_| game.level.id == self.here);
        let wares = memory.objects.iter().filter(|object| object.price.is_some());
        let sells_all =
            |kind: &ShopKind| wares.clone().all(|ware| kind.classes.contains(ware.class));
        let (kind, area) = if game.level.kind == LevelKind::Shop {
            let is_closed = game.level.id == self.here && here.is_none();
            (
                Some(self.scenario.level.shop.unwrap_or(ShopKind::General)).filter(|_| !is_closed),
                Squares::ALL,
            )
        } else {
            let spots =
                wares.clone().filter_map(|ware| ware.pos()).chain(here.map(|_| game.hero.pos));
            let area = flood(spots.collect(), &room_floor(game.level.ground.terrain()));
            (
                here.or(self.rules.content.shops.iter().copied().rfind(sells_all))
                    .filter(|_| !area.is_empty()),
                area,
            )
        };
        let Some(kind) = kind else {
            return game.level.objects.iter_mut().for_each(|(_, item)| item.for_sale = false);
        };
        let present = game
            .level
            .living()
            .find(|monster| monster.kind.has_feature(Feature::KeepsShop))
            .map(|keeper| keeper.serial);
        let keeper = present.or_else(|| {
            let pos = self.hiding_place(game, area.iter().last()?)?;
            let who = game.spawner().spawn(MonsterKind::Shopkeeper, pos);
            game.level.monsters[who].attitude = Attitude::Peaceful;
            Some(game.level.monsters[who].serial)
        });
        // To a hallucinating hero, the keeper looks like anyone.
        let keeper =
            keeper.or(game.level.living().find(|one| one.known_as > 0).map(|one| one.serial));
        game.level.shop = keeper.map(|keeper| Shop {
            kind,
            area: bounds(&area),
            keeper,
            miserly: game.rng.one_in(4),
            door: None,
        });
        if game.level.shop.is_none() {
            game.level.objects.iter_mut().for_each(|(_, item)| item.for_sale = false);
        }
    }
}
