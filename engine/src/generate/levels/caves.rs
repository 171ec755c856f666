//! Caverns, mazes, and the walls round them.

use quaff_catalog::Terrain;
use quaff_protocol::scenario::Area;
use quaff_protocol::{Dir, Pos, Squares};

use super::builder::{Builder, only};
use crate::regions::parts;
use crate::rng::Stream;
use crate::state::Ground;

/// Where floor can be, which leaves room for a wall on every side.
pub(super) const FIELD: Area = Area([Pos::new(1, 1), Pos::new(77, 19)]);
const SEEDED_SQUARES: u32 = 624;

/// Random floor, smoothed by how many neighbors each square has, and then joined up.
pub(super) fn cavern(rng: &mut Stream) -> Squares {
    let Area([first, last]) = FIELD;
    let (mut floor, mut seeded) = (Squares::EMPTY, 0);
    while seeded < SEEDED_SQUARES {
        let pos = Pos::new(rng.between(first.x, last.x), rng.between(first.y, last.y));
        seeded += u32::from(!floor.contains(pos));
        floor.insert(pos);
    }
    for pos in (first.x..=last.x).flat_map(|x| (first.y..=last.y).map(move |y| Pos::new(x, y))) {
        match floor.around(pos).count_ones() {
            0..=2 => floor.remove(pos),
            5.. => floor.insert(pos),
            _ => {}
        }
    }
    for crumbling in [5..=5, 0..=2, 0..=2] {
        let before = floor.clone();
        let crumbles = |pos: &Pos| crumbling.contains(&before.around(*pos).count_ones());
        before.iter().filter(crumbles).for_each(|pos| floor.remove(pos));
    }
    join_pockets(floor, rng)
}

/// Fills the smallest pockets, and links the others from left to right.
pub(super) fn join_pockets(floor: Squares, rng: &mut Stream) -> Squares {
    let mut pockets: Vec<Squares> = parts(floor).filter(|pocket| pocket.count() > 3).collect();
    pockets.sort_by_cached_key(|pocket| pocket.iter().map(|pos| pos.x).min());
    let mut joined = Squares::EMPTY;
    pockets.iter().for_each(|pocket| joined |= pocket);
    for pair in pockets.windows(2) {
        let ends = rng.pick_square(&pair[0]).zip(rng.pick_square(&pair[1]));
        let Some((mut pos, end)) = ends else { continue };
        while pos != end {
            let (dx, dy) = (end.x - pos.x, end.y - pos.y);
            let is_across = rng.chance(dx.abs(), dx.abs() + dy.abs());
            pos = if is_across {
                Pos::new(pos.x + dx.signum(), pos.y)
            } else {
                Pos::new(pos.x, pos.y + dy.signum())
            };
            joined.insert(pos);
        }
    }
    joined
}

/// Passages one square wide, with one way between any two places.
pub(super) fn maze(rng: &mut Stream) -> Squares {
    let start = FIELD.0[0];
    let (mut floor, mut path) = (only(start), vec![start]);
    while let Some(&pos) = path.last() {
        let is_new = |dir: &Dir| {
            let next = pos.step(*dir).step(*dir);
            FIELD.contains(next) && !floor.contains(next)
        };
        match rng.pick([Dir::N, Dir::E, Dir::S, Dir::W].into_iter().filter(is_new)) {
            Some(dir) => {
                floor.insert(pos.step(dir));
                floor.insert(pos.step(dir).step(dir));
                path.push(pos.step(dir).step(dir));
            }
            None => _ = path.pop(),
        }
    }
    floor
}

impl Builder<'_> {
    /// Makes the level this floor, with walls round it.
    pub(super) fn hollow_out(&mut self, floor: &Squares, is_lit: bool) {
        let (mut ground, whole) = (Ground::solid(), floor.grown());
        for pos in whole.iter() {
            let is_side = floor.around(pos) & (Dir::N.bit() | Dir::S.bit()) == 0
                && floor.around(pos) & (Dir::E.bit() | Dir::W.bit()) != 0;
            let wall = if is_side { Terrain::VerticalWall } else { Terrain::HorizontalWall };
            ground.set(pos, if floor.contains(pos) { Terrain::Floor } else { wall });
        }
        if is_lit {
            ground.lit = whole;
        }
        *self.ground() = ground;
    }

    /// Walls off a small room inside a larger space, with its door on one side.
    pub(super) fn build_hut(&mut self, Area([first, last]): Area, door: Pos, kind: Terrain) {
        for pos in Area([first, last]).squares().grown().iter() {
            let wall = match pos {
                _ if pos == door => kind,
                _ if pos.y < first.y || pos.y > last.y => Terrain::HorizontalWall,
                _ if pos.x < first.x || pos.x > last.x => Terrain::VerticalWall,
                _ => continue,
            };
            self.ground().set(pos, wall);
        }
    }
}
