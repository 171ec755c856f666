//! The unexplored part of a generated level, made to fit the part that is known.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use quaff_catalog::Terrain;
use quaff_protocol::scenario::Area;
use quaff_protocol::{Dir, HEIGHT, Map, Pos, Squares, WIDTH};

use crate::knowledge::Memory;

use crate::regions::{flood, parts};
use crate::rng::Stream;
use crate::state::{Ground, Level, Secret};

const STRAIGHT: [Dir; 4] = [Dir::N, Dir::E, Dir::S, Dir::W];

fn inside(margin: i32) -> Squares {
    Area([Pos::new(margin, margin), Pos::new(WIDTH - 1 - margin, HEIGHT - 1 - margin)]).squares()
}

pub(super) fn squares_where(map: &Map, test: impl Fn(Terrain) -> bool) -> Squares {
    let mut squares = Squares::EMPTY;
    for y in 0..HEIGHT {
        let bit = |x| u128::from(test(map.at(Pos::new(x, y))));
        squares.set_row(y, (0..WIDTH).rev().fold(0, |row, x| row << 1 | bit(x)));
    }
    squares
}

pub(super) fn room_floor(map: &Map) -> Squares {
    squares_where(map, |terrain| {
        terrain.passable
            && !terrain.door
            && !matches!(terrain, Terrain::Corridor | Terrain::Doorway)
    })
}

pub(super) fn bounds(squares: &Squares) -> Area {
    let start = [Pos::new(WIDTH, HEIGHT), Pos::new(0, 0)];
    Area(squares.iter().fold(start, |[a, b], pos| {
        [Pos::new(a.x.min(pos.x), a.y.min(pos.y)), Pos::new(b.x.max(pos.x), b.y.max(pos.y))]
    }))
}

pub(super) struct CompletedGround {
    pub(super) ground: Ground,
    /// The floor of the rooms that were taken over from the fresh level.
    pub(super) borrowed: Squares,
    known: Squares,
    floor: Squares,
}

impl CompletedGround {
    /// `fresh` lends its rooms where there is space. Something is known to be on each of `occupied`.
    pub(super) fn of(memory: &Memory, fresh: &Level, occupied: &[Pos], rng: &mut Stream) -> Self {
        let known = squares_where(&memory.map, |terrain| terrain != Terrain::Unexplored);
        let mut this = Self {
            ground: Ground::solid(),
            borrowed: Squares::EMPTY,
            known,
            floor: room_floor(&memory.map),
        };
        for pos in this.known.iter() {
            this.ground.set(pos, memory.map.at(pos));
            if memory.map.at(pos) == Terrain::ClosedDoor && rng.one_in(6) {
                this.ground.secrets.push((pos, Secret::Locked));
            }
        }
        if fresh.id.is_in_mines() {
            this.borrow_cave(fresh, !memory.footsteps.lit.is_empty());
        } else {
            this.extend_rooms(&memory.map, rng);
            this.light_rooms(&memory.footsteps.lit);
            this.borrow_rooms(fresh);
        }
        this.build_walls();
        let mut ends: Vec<Pos> =
            occupied.iter().copied().filter(|&pos| !this.known.contains(pos)).collect();
        ends.extend(this.place_stairs(fresh, rng));
        ends.extend(parts(this.floor.clone()).filter_map(|room| rng.pick_square(&room)));
        ends.extend(this.loose_ends(&memory.map));
        this.connect(&ends);
        this
    }

    fn unknown(&self, margin: i32) -> Squares {
        let mut unknown = inside(margin);
        unknown -= &self.known;
        unknown
    }

    /// A room whose walls have not all been seen goes on for up to three squares.
    fn extend_rooms(&mut self, map: &Map, rng: &mut Stream) {
        let mut free = self.unknown(2);
        free -= &squares_where(map, |terrain| matches!(terrain, Terrain::Rock | Terrain::Corridor))
            .grown();
        for room in parts(self.floor.clone()) {
            let Area([a, b]) = bounds(&room);
            let [west, north, east, south] = [(); 4].map(|()| rng.below(4));
            let mut allowed =
                Area([Pos::new(a.x - west, a.y - north), Pos::new(b.x + east, b.y + south)])
                    .squares();
            allowed &= &free;
            let mut more = flood(room, &allowed);
            more -= &self.known;
            more.iter().for_each(|pos| self.ground.set(pos, Terrain::Floor));
            self.floor |= &more;
        }
    }

    fn light_rooms(&mut self, seen_lit: &Squares) {
        for room in parts(self.floor.clone()).filter(|room| room.grown().intersects(seen_lit)) {
            self.ground.lit |= &room.grown();
        }
    }

    fn borrow_rooms(&mut self, fresh: &Level) {
        let mut taken = self.floor.grown();
        taken |= &self.known;
        for room in parts(room_floor(fresh.ground.terrain())) {
            if room.grown().grown().intersects(&taken) {
                continue;
            }
            for pos in room.iter() {
                let is_stairs = matches!(fresh.at(pos), Terrain::StairsUp | Terrain::StairsDown);
                self.ground.set(pos, if is_stairs { Terrain::Floor } else { fresh.at(pos) });
            }
            if room.intersects(&fresh.ground.lit) {
                self.ground.lit |= &room.grown();
            }
            self.borrowed |= &room;
        }
        self.floor |= &self.borrowed;
    }

    /// A cave is one great room, so it lends all of its floor that the hero has not seen to be otherwise.
    fn borrow_cave(&mut self, fresh: &Level, is_lit: bool) {
        let mut open = self.floor.grown();
        open |= fresh.ground.open();
        open &= &self.unknown(2);
        open.iter().for_each(|pos| self.ground.set(pos, Terrain::Floor));
        self.floor |= &open;
        self.borrowed = open;
        if is_lit {
            self.ground.lit = self.floor.grown();
        }
    }

    fn build_walls(&mut self) {
        let mut walls = self.floor.grown();
        walls -= &self.floor;
        walls -= &self.known;
        for pos in walls.iter() {
            let is_side =
                [Dir::E, Dir::W].into_iter().any(|dir| self.floor.contains(pos.step(dir)));
            self.ground
                .set(pos, if is_side { Terrain::VerticalWall } else { Terrain::HorizontalWall });
        }
    }

    /// Those that have not been seen go in a new room, or else anywhere unexplored.
    fn place_stairs(&mut self, level: &Level, rng: &mut Stream) -> Vec<Pos> {
        let missing = [
            self.ground.stairs_up().is_none().then_some(Terrain::StairsUp),
            (self.ground.stairs_down().is_none() && level.below().is_some())
                .then_some(Terrain::StairsDown),
        ];
        let place = |stairs| {
            let pos = self.unexplored_spot(rng)?;
            self.ground.set(pos, stairs);
            Some(pos)
        };
        missing.into_iter().flatten().filter_map(place).collect()
    }

    fn unexplored_spot(&self, rng: &mut Stream) -> Option<Pos> {
        [Terrain::Floor, Terrain::Rock].into_iter().find_map(|wanted| {
            let mut spots = squares_where(self.ground.terrain(), |terrain| terrain == wanted);
            spots &= &self.unknown(1);
            rng.pick_square(&spots)
        })
    }

    /// The unexplored squares that known doors and corridors lead to.
    fn loose_ends(&self, map: &Map) -> Vec<Pos> {
        let (unknown, passages) = (
            self.unknown(1),
            squares_where(map, |terrain| {
                terrain.door || matches!(terrain, Terrain::Doorway | Terrain::Corridor)
            }),
        );
        let beyond = |pos: Pos| {
            STRAIGHT
                .map(|dir| pos.step(dir))
                .into_iter()
                .find(|&next| unknown.contains(next) && self.ground.at(next) == Terrain::Rock)
        };
        passages.iter().filter_map(beyond).collect()
    }

    /// Going through what the hero saw to be solid takes a secret, and so is the last resort.
    fn cost(&self, pos: Pos) -> u32 {
        match (self.ground.at(pos), self.known.contains(pos)) {
            (terrain, _) if terrain.passable || terrain.door => 1,
            (Terrain::Rock, false) => 3,
            (_, false) => 15,
            (Terrain::Rock, true) => 60,
            (_, true) => 90,
        }
    }

    /// Digs the cheapest way from each end to the first known square that can be walked on.
    fn connect(&mut self, ends: &[Pos]) {
        let start =
            self.known.iter().find(|&pos| self.ground.at(pos).passable).or(ends.first().copied());
        let Some(start) = start else { return };
        let index = |pos: Pos| (pos.y * WIDTH + pos.x) as usize;
        let mut came_from = vec![None; (WIDTH * HEIGHT) as usize];
        // One number orders by cost, then column, then row, and compares faster than three.
        let entry = |cost: u32, pos: Pos| Reverse(cost << 12 | (pos.x << 5 | pos.y) as u32);
        let mut frontier = BinaryHeap::from([entry(0, start)]);
        came_from[index(start)] = Some(start);
        let awaited: Squares =
            ends.iter().copied().filter(|&pos| pos.on_map() && pos != start).collect();
        let mut count = awaited.count();
        while count > 0
            && let Some(Reverse(least)) = frontier.pop()
        {
            let (cost, from) =
                (least >> 12, Pos::new((least >> 5 & 127) as i32, (least & 31) as i32));
            for next in STRAIGHT.map(|dir| from.step(dir)) {
                if next.on_map() && came_from[index(next)].is_none() {
                    came_from[index(next)] = Some(from);
                    count -= u32::from(awaited.contains(next));
                    frontier.push(entry(cost + self.cost(next), next));
                }
            }
        }
        for &(mut pos) in ends.iter().filter(|pos| pos.on_map()) {
            while let Some(before) = came_from[index(pos)].take() {
                self.open_up(pos);
                pos = before;
            }
        }
    }

    fn open_up(&mut self, pos: Pos) {
        match (self.ground.at(pos), self.known.contains(pos)) {
            (terrain, _) if terrain.passable || terrain.door || terrain == Terrain::Boulder => {}
            (Terrain::Rock, false) => self.ground.set(pos, Terrain::Corridor),
            (_, false) => self.ground.set(pos, Terrain::Doorway),
            (Terrain::Rock, true) => self.ground.secrets.push((pos, Secret::Corridor)),
            (_, true) => self.ground.secrets.push((pos, Secret::Door)),
        }
    }
}
