//! The full game's rooms: scattered at random, with extra corridors, niches and perhaps a vault.

use quaff_catalog::Terrain;
use quaff_protocol::scenario::Area;
use quaff_protocol::{Dir, Pos, Squares};

use super::{Layout, Rect, Room};
use crate::rng::Stream;
use crate::ruleset::Detail;
use crate::state::{Ground, Secret};

/// The squares that the interior of a room can take.
const FIELD: Rect = Rect { left: 2, top: 2, right: 76, bottom: 18 };
/// Beyond an interior, the columns and rows in which no other room has a wall.
const CLEARANCE: Pos = Pos::new(4, 3);
/// How many rooms in a hundred have each height.
const HEIGHTS: [(i32, i32); 5] = [(2, 6), (3, 30), (4, 27), (5, 24), (6, 13)];
const TRIES: u32 = 200;

impl Room {
    fn around(Area([first, last]): Area) -> Self {
        Self {
            walls: Rect {
                left: first.x - 1,
                top: first.y - 1,
                right: last.x + 1,
                bottom: last.y + 1,
            },
        }
    }

    fn is_clear_of(&self, other: &Self) -> bool {
        let (Area([first, last]), theirs) = (self.interior(), other.walls);
        last.x + CLEARANCE.x < theirs.left
            || first.x - CLEARANCE.x > theirs.right
            || last.y + CLEARANCE.y < theirs.top
            || first.y - CLEARANCE.y > theirs.bottom
    }

    /// Somewhere clear of the others, if a few tries find such a place.
    fn among(others: &[Self], size: impl Fn(&mut Stream) -> Pos, rng: &mut Stream) -> Option<Self> {
        (0..TRIES).find_map(|_| {
            let size = size(rng);
            let x = rng.between(FIELD.left, FIELD.right + 1 - size.x);
            let lowest = FIELD.bottom + 1 - size.y;
            // In NetHack, most rooms lie near the top or the bottom of the map.
            let y = match rng.below(8) {
                0..3 => FIELD.top + rng.below(3),
                3..6 => lowest - rng.below(4),
                _ => rng.between(FIELD.top, lowest),
            };
            let room =
                Self::around(Area([Pos::new(x, y), Pos::new(x + size.x - 1, y + size.y - 1)]));
            others.iter().all(|other| room.is_clear_of(other)).then_some(room)
        })
    }
}

/// Only the first rooms, which have the level to themselves, can be very wide.
fn room_size(is_roomy: bool, rng: &mut Stream) -> Pos {
    let width = rng.between(3, if is_roomy { 14 } else { 10 });
    Pos::new(width, rng.pick_by_odds(&HEIGHTS).min(50 / (width - 1) + 1))
}

impl Layout {
    /// `count` rooms if they fit, besides the one that is `given`. Returns the vault too, if one is wanted.
    pub(in crate::generate) fn scatter(
        given: Option<Area>,
        count: i32,
        wants_vault: bool,
        depth: u8,
        rng: &mut Stream,
    ) -> (Self, Option<Area>) {
        loop {
            let mut rooms = Vec::from_iter(given.map(Room::around));
            for index in 0..count {
                rooms.extend(Room::among(&rooms, |rng| room_size(index < 4, rng), rng));
            }
            rooms.sort_unstable_by_key(|room| (room.walls.left, room.walls.top));
            let vault = wants_vault.then(|| Room::among(&rooms, |_| Pos::new(2, 2), rng)).flatten();
            rooms.extend(vault);
            let (ground, built, detail) = (Ground::solid(), Squares::EMPTY, Detail::Full);
            let mut layout = Self { ground, rooms, far_spot: Pos::default(), built, detail };
            layout.draw_rooms(depth, rng);
            layout.rooms.truncate(layout.rooms.len() - usize::from(vault.is_some()));
            let count = layout.rooms.len();
            if count >= 3 && (1..count).all(|index| layout.join(index - 1, index, false, rng)) {
                layout.add_extra_corridors(rng);
                return (layout, vault.map(|vault| vault.interior()));
            }
        }
    }

    /// Each of their new squares has a boulder one time in fifty.
    fn add_extra_corridors(&mut self, rng: &mut Stream) {
        let (count, needed) = (self.rooms.len() as i32, self.ground.open().clone());
        for _ in 0..rng.between(4, count + 3) {
            let (from, to) = (rng.below(count), rng.below(count - 2));
            self.join(from as usize, (if to >= from { to + 2 } else { to }) as usize, true, rng);
        }
        let mut extra = self.ground.open().clone();
        extra -= &needed;
        for pos in extra.iter() {
            if self.ground.at(pos) == Terrain::Corridor && rng.one_in(50) {
                self.ground.put_boulder(pos);
            }
        }
    }

    /// The doors of a room, secret ones too.
    pub(in crate::generate) fn doors_of(&self, room: &Room) -> Vec<Pos> {
        room.squares().filter(|&pos| self.is_door(pos)).collect()
    }

    /// Hollows out one square behind the top or bottom wall of a room. Returns the wall and that square.
    pub(in crate::generate) fn dig_niche(&mut self, rng: &mut Stream) -> Option<(Pos, Pos)> {
        (0..8).find_map(|_| {
            let (room, side) = (rng.pick_from(&self.rooms), rng.pick_from(&[Dir::N, Dir::S]));
            let wall = room.random_wall_square(side, rng);
            let niche = wall.step(side);
            let is_passed_over = self.doors_of(&room).len() == 1 && rng.chance(4, 5);
            let is_solid =
                |pos| self.ground.at(pos) == Terrain::Rock && self.ground.secret(pos).is_none();
            let is_by_door =
                [wall, wall.step(Dir::E), wall.step(Dir::W)].iter().any(|&it| self.is_door(it));
            (!is_passed_over && !is_by_door && is_solid(niche)).then(|| {
                self.ground.set(niche, Terrain::Corridor);
                (wall, niche)
            })
        })
    }

    pub(in crate::generate) fn add_niche_door(
        &mut self,
        wall: Pos,
        is_secret: bool,
        rng: &mut Stream,
    ) {
        if is_secret {
            let secret = if rng.one_in(5) { Secret::LockedDoor } else { Secret::Door };
            self.ground.secrets.push((wall, secret));
        } else {
            self.make_door(wall, rng);
        }
    }
}
