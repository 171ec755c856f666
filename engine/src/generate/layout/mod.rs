//! Rooms, corridors, doors and stairs.

mod scattered;

use quaff_catalog::Terrain;
use quaff_protocol::scenario::{Area, MAX_DEPTH};
use quaff_protocol::{Dir, HEIGHT, Pos, Squares, WIDTH};

use crate::rng::Stream;
use crate::ruleset::Detail;
use crate::state::{Ground, Secret};

/// The least rock between two rooms, which leaves corridors a way around each.
const GAP: Pos = Pos::new(4, 2);
const SMALLEST_INTERIOR: i32 = 3;
const LONGEST_CORRIDOR: i32 = 300;

/// A rectangle, with its edges included.
#[derive(Clone, Copy)]
struct Rect {
    left: i32,
    top: i32,
    right: i32,
    bottom: i32,
}

impl Rect {
    fn width(self) -> i32 {
        self.right - self.left + 1
    }

    fn height(self) -> i32 {
        self.bottom - self.top + 1
    }

    fn contains(self, pos: Pos) -> bool {
        (self.left..=self.right).contains(&pos.x) && (self.top..=self.bottom).contains(&pos.y)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Room {
    walls: Rect,
}

impl Room {
    pub(super) fn interior(&self) -> Area {
        let Rect { left, top, right, bottom } = self.walls;
        Area([Pos::new(left + 1, top + 1), Pos::new(right - 1, bottom - 1)])
    }

    /// With its walls.
    fn squares(&self) -> impl Iterator<Item = Pos> + Clone + use<> {
        let Rect { left, top, right, bottom } = self.walls;
        (top..=bottom).flat_map(move |y| (left..=right).map(move |x| Pos::new(x, y)))
    }

    pub(super) fn random_square(&self, rng: &mut Stream) -> Pos {
        let Rect { left, top, right, bottom } = self.walls;
        Pos::new(rng.between(left + 1, right - 1), rng.between(top + 1, bottom - 1))
    }

    /// The wall that faces another room.
    fn side_toward(&self, other: &Self) -> Dir {
        match (self.walls, other.walls) {
            (ours, theirs) if theirs.left > ours.right => Dir::E,
            (ours, theirs) if theirs.right < ours.left => Dir::W,
            (ours, theirs) if theirs.bottom < ours.top => Dir::N,
            _ => Dir::S,
        }
    }

    fn random_wall_square(&self, side: Dir, rng: &mut Stream) -> Pos {
        let inside = self.random_square(rng);
        match side {
            Dir::N => Pos::new(inside.x, self.walls.top),
            Dir::S => Pos::new(inside.x, self.walls.bottom),
            Dir::W => Pos::new(self.walls.left, inside.y),
            _ => Pos::new(self.walls.right, inside.y),
        }
    }
}

pub(super) struct Layout {
    pub(super) ground: Ground,
    /// From left to right.
    pub(super) rooms: Vec<Room>,
    /// Where the stairs down are, or would be if the dungeon went on.
    pub(super) far_spot: Pos,
    /// The rooms with their walls.
    built: Squares,
    detail: Detail,
}

impl Layout {
    pub(super) fn generate(depth: u8, rng: &mut Stream) -> Self {
        loop {
            let mut layout = Self {
                ground: Ground::solid(),
                rooms: place_rooms(rng),
                far_spot: Pos::default(),
                built: Squares::EMPTY,
                detail: Detail::Simple,
            };
            layout.draw_rooms(depth, rng);
            if layout.rooms.len() >= 2 && layout.join_rooms(rng) {
                layout.place_stairs(depth, rng);
                return layout;
            }
        }
    }

    /// Takes out a room with one door and no stairs, lights it and opens it. Returns it and its door.
    pub(super) fn reserve_shop_room(&mut self) -> Option<(Room, Pos)> {
        let sole_door = |room: &Room| {
            let has_stairs = [self.ground.stairs_up(), Some(self.far_spot)]
                .into_iter()
                .flatten()
                .any(|pos| room.walls.contains(pos));
            let mut doors = room.squares().filter(|&pos| self.is_door(pos));
            doors.next().filter(|_| !has_stairs && doors.next().is_none())
        };
        let (index, door) = self
            .rooms
            .iter()
            .enumerate()
            .find_map(|(index, room)| Some((index, sole_door(room)?)))?;
        let room = self.rooms.remove(index);
        room.squares().for_each(|pos| self.ground.lit.insert(pos));
        self.ground.secrets.retain(|(pos, _)| *pos != door);
        self.ground.set(door, Terrain::OpenDoor);
        Some((room, door))
    }

    fn draw_rooms(&mut self, depth: u8, rng: &mut Stream) {
        for room in &self.rooms {
            let Rect { left, top, right, bottom } = room.walls;
            let lit = rng.die(1 + i32::from(depth)) < 11 && rng.chance(76, 77);
            for y in top..=bottom {
                if y == top || y == bottom {
                    self.ground.set_run(y, left, right, Terrain::HorizontalWall);
                } else {
                    self.ground.set(Pos::new(left, y), Terrain::VerticalWall);
                    self.ground.set_run(y, left + 1, right - 1, Terrain::Floor);
                    self.ground.set(Pos::new(right, y), Terrain::VerticalWall);
                }
                self.built.insert_run(y, left, right);
                if lit {
                    self.ground.lit.insert_run(y, left, right);
                }
            }
        }
    }

    /// Returns whether every room is now joined to the next.
    fn join_rooms(&mut self, rng: &mut Stream) -> bool {
        let count = self.rooms.len();
        if !(1..count).all(|index| self.join(index - 1, index, false, rng)) {
            return false;
        }
        for _ in 0..rng.between(4, count as i32 + 3) {
            let [from, to] = [(); 2].map(|()| rng.below(count as i32) as usize);
            if from.abs_diff(to) >= 2 {
                self.join(from, to, true, rng);
            }
        }
        true
    }

    /// Digs between two rooms. An extra corridor may peter out; returns whether it arrived.
    fn join(&mut self, from: usize, to: usize, extra: bool, rng: &mut Stream) -> bool {
        let side = self.rooms[from].side_toward(&self.rooms[to]);
        let exit = self.door_square(from, side, rng);
        let entrance = self.door_square(to, side.reverse(), rng);
        let (mut pos, end) = (exit.step(side), entrance.step(side.reverse()));
        if extra && self.detail.is_full() && self.ground.at(pos) != Terrain::Rock {
            return false;
        }
        self.make_door(exit, rng);
        let mut detour = None;
        for _ in 0..LONGEST_CORRIDOR {
            self.dig(pos, rng);
            if pos == end {
                self.make_door(entrance, rng);
                return true;
            }
            if extra && rng.one_in(35) {
                break;
            }
            pos = pos.step(self.next_heading(pos, end, &mut detour, rng));
        }
        false
    }

    /// A square in a room's wall: a new one, or the door next to it if there is one.
    fn door_square(&self, room: usize, side: Dir, rng: &mut Stream) -> Pos {
        let along = if matches!(side, Dir::N | Dir::S) { Dir::E } else { Dir::S };
        let door_beside = |chosen: Pos| {
            [chosen.step(along), chosen.step(along.reverse())]
                .into_iter()
                .find(|&pos| self.is_door(pos))
        };
        let mut chosen = self.rooms[room].random_wall_square(side, rng);
        // The full game looks for a place that is not at or next to a door.
        for _ in 0..if self.detail.is_full() { 4 } else { 0 } {
            if self.is_door(chosen) || door_beside(chosen).is_some() {
                chosen = self.rooms[room].random_wall_square(side, rng);
            }
        }
        door_beside(chosen).unwrap_or(chosen)
    }

    fn is_door(&self, pos: Pos) -> bool {
        let terrain = self.ground.at(pos);
        terrain.door || terrain == Terrain::Doorway || self.ground.secret(pos).is_some()
    }

    /// One door in eight is secret. Two thirds of the others are empty doorways.
    fn make_door(&mut self, pos: Pos, rng: &mut Stream) {
        if self.is_door(pos) {
            return;
        }
        if rng.one_in(8) {
            let secret = if rng.one_in(5) { Secret::LockedDoor } else { Secret::Door };
            return self.ground.secrets.push((pos, secret));
        }
        let roll = rng.below(45);
        let terrain = match roll {
            0..30 => Terrain::Doorway,
            30..33 => Terrain::OpenDoor,
            _ => Terrain::ClosedDoor,
        };
        self.ground.set(pos, terrain);
        self.ground.secrets.extend((roll >= 43).then_some((pos, Secret::Locked)));
    }

    fn dig(&mut self, pos: Pos, rng: &mut Stream) {
        if self.ground.at(pos) == Terrain::Rock && self.ground.secret(pos).is_none() {
            if rng.one_in(100) {
                self.ground.secrets.push((pos, Secret::Corridor));
            } else {
                self.ground.set(pos, Terrain::Corridor);
            }
        }
    }

    /// Heads for `end`. A room that is dead ahead is skirted: `detour` holds the blocked heading
    /// and the way along the wall.
    fn next_heading(
        &self,
        pos: Pos,
        end: Pos,
        detour: &mut Option<(Dir, Dir)>,
        rng: &mut Stream,
    ) -> Dir {
        let is_free = |dir: &Dir| !self.built.contains(pos.step(*dir));
        if let Some((blocked, sidestep)) = *detour {
            return detour.take_if(|_| is_free(&blocked)).map_or(sidestep, |_| blocked);
        }
        let (dx, dy) = (end.x - pos.x, end.y - pos.y);
        let across = (dx != 0).then_some(if dx > 0 { Dir::E } else { Dir::W });
        let down = (dy != 0).then_some(if dy > 0 { Dir::S } else { Dir::N });
        let wanted =
            if rng.chance(dx.abs(), dx.abs() + dy.abs()) { [across, down] } else { [down, across] };
        wanted.into_iter().flatten().find(is_free).unwrap_or_else(|| {
            let sides = if dx == 0 { [Dir::E, Dir::W] } else { [Dir::N, Dir::S] };
            let sidestep = rng.pick_from(&sides);
            *detour = across.or(down).map(|blocked| (blocked, sidestep));
            sidestep
        })
    }

    fn place_stairs(&mut self, depth: u8, rng: &mut Stream) {
        let count = self.rooms.len() as i32;
        let up = rng.below(count);
        let down = (up + rng.between(1, count - 1)) % count;
        self.ground.set(self.rooms[up as usize].random_square(rng), Terrain::StairsUp);
        self.far_spot = self.rooms[down as usize].random_square(rng);
        if depth < MAX_DEPTH {
            self.ground.set(self.far_spot, Terrain::StairsDown);
        }
    }
}

/// Puts a room in a free rectangle and cuts up what is left around it, until no room fits.
fn place_rooms(rng: &mut Stream) -> Vec<Room> {
    let mut rooms = Vec::with_capacity(16);
    let mut free = Vec::with_capacity(16);
    free.push(Rect { left: 2, top: 1, right: WIDTH - 2, bottom: HEIGHT - 2 });
    while let Some(space) = free.pop() {
        if space.width().min(space.height()) < SMALLEST_INTERIOR + 2 {
            continue;
        }
        let widest = if space.width() > 28 { 14 } else { 10 };
        let width = rng.between(SMALLEST_INTERIOR, widest).min(space.width() - 2);
        let height =
            rng.between(SMALLEST_INTERIOR, 6).min(space.height() - 2).min(50 / (width - 1) + 1);
        let left = rng.between(space.left, space.right - width - 1);
        let top = rng.between(space.top, space.bottom - height - 1);
        let (right, bottom) = (left + width + 1, top + height + 1);
        rooms.push(Room { walls: Rect { left, top, right, bottom } });
        free.extend([
            Rect { right: left - GAP.x - 1, ..space },
            Rect { left: right + GAP.x + 1, ..space },
            Rect { left, right, bottom: top - GAP.y - 1, ..space },
            Rect { left, right, top: bottom + GAP.y + 1, ..space },
        ]);
    }
    rooms.sort_unstable_by_key(|room| (room.walls.left, room.walls.top));
    rooms
}
