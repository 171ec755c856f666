//! Breadth-first search that advances a whole row of squares at a time.

use quaff_protocol::{Dir, HEIGHT, Pos, Squares};

const STRAIGHT_FIRST: [Dir; 8] =
    [Dir::N, Dir::E, Dir::S, Dir::W, Dir::Ne, Dir::Se, Dir::Sw, Dir::Nw];

/// The beginning and the end of a shortest path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    pub first: Dir,
    pub end: Pos,
    pub length: u32,
    /// Whether it keeps to ground that `travel` would take.
    pub(super) is_safe: bool,
}

/// A wave that spreads over the `open` squares. It passes `doors` only straight, as walkers do.
struct Wave<'a> {
    open: &'a Squares,
    doors: &'a Squares,
    reached: Squares,
    front: Squares,
    /// Bit y is set if row y of the front has a square.
    rows: u32,
}

fn bits(mut rest: u32) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        let lowest = (rest != 0).then(|| rest.trailing_zeros())?;
        rest &= rest - 1;
        Some(lowest as i32)
    })
}

impl<'a> Wave<'a> {
    fn new(front: Squares, open: &'a Squares, doors: &'a Squares) -> Self {
        let rows = (0..HEIGHT).fold(0, |rows, y| rows | u32::from(front.row(y) != 0) << y);
        Self { open, doors, reached: front.clone(), front, rows }
    }

    /// Returns whether it has reached anything new.
    fn advance(&mut self) -> bool {
        let near = (self.rows | self.rows << 1 | self.rows >> 1) & ((1 << HEIGHT) - 1);
        let sideways = |row: u128| row << 1 | row >> 1;
        // Rows are replaced from the top down, so the old row above is kept at hand.
        let mut above = 0;
        self.rows = 0;
        for y in bits(near) {
            let (level, below) = (self.front.row(y), self.front.row(y + 1));
            let slanting = above & !self.doors.row(y - 1) | below & !self.doors.row(y + 1);
            let touched = above | below | sideways(level) | sideways(slanting) & !self.doors.row(y);
            let new = touched & self.open.row(y) & !self.reached.row(y);
            self.front.set_row(y, new);
            self.reached.set_row(y, self.reached.row(y) | new);
            self.rows |= u32::from(new != 0) << y;
            above = level;
        }
        self.rows != 0
    }
}

/// All that can be reached from `seeds`, and those.
pub(super) fn spread(seeds: Squares, open: &Squares, doors: &Squares) -> Squares {
    let mut wave = Wave::new(seeds, open, doors);
    while wave.advance() {}
    wave.reached
}

/// A shortest path to the nearest goal other than `from`.
pub(super) fn route(from: Pos, goals: &Squares, open: &Squares, doors: &Squares) -> Option<Route> {
    if !goals.intersects(open) {
        return None;
    }
    let mut wave = Wave::new(Squares::from_iter([from]), open, doors);
    // Distances of neighbors differ by at most 1, so to retrace a path their remainders suffice.
    let mut by_distance = [Squares::EMPTY; 3];
    let mut length = 0;
    let end = loop {
        wave.advance().then_some(())?;
        length += 1;
        let (layer, mut nearest) = (&mut by_distance[length % 3], None::<Pos>);
        for y in bits(wave.rows) {
            layer.set_row(y, layer.row(y) | wave.front.row(y));
            let mut hits = wave.front.row(y) & goals.row(y);
            while hits != 0 {
                let hit = Pos::new(hits.trailing_zeros() as i32, y);
                if nearest.is_none_or(|old| hit.distance_squared(from) < old.distance_squared(from))
                {
                    nearest = Some(hit);
                }
                hits &= hits - 1;
            }
        }
        if let Some(end) = nearest {
            break end;
        }
    };
    let mut here = end;
    for distance in (1..length).rev() {
        here = STRAIGHT_FIRST.into_iter().find_map(|dir| {
            let next = here.step(dir);
            let cuts_door = dir.is_diagonal() && (doors.contains(here) || doors.contains(next));
            (by_distance[distance % 3].contains(next) && !cuts_door).then_some(next)
        })?;
    }
    Some(Route { first: from.line_to(here)?, end, length: length as u32, is_safe: false })
}

#[cfg(test)]
mod tests {
    use quaff_catalog::Terrain;
    use quaff_protocol::{Map, WIDTH};

    use super::*;
    use crate::dice::Dice;

    #[test]
    fn routes_are_as_short_as_those_found_square_by_square() {
        use Terrain::{Floor, OpenDoor, Rock};
        let (mut dice, mut found) = (Dice::new(0), 0);
        for _ in 0..200 {
            let mut map = Map::default();
            for pos in Squares::ALL.iter() {
                map.set(pos, [Floor, Floor, Floor, OpenDoor, Rock, Rock, Rock][dice.below(7)]);
            }
            let open: Squares = Squares::ALL.iter().filter(|&pos| map.at(pos).passable).collect();
            let doors: Squares = Squares::ALL.iter().filter(|&pos| map.at(pos).door).collect();
            let [from, to] = [(); 2].map(|()| {
                Pos::new(dice.below(WIDTH as usize) as i32, dice.below(HEIGHT as usize) as i32)
            });
            let length_from = |start| {
                map.route(start, |pos| open.contains(pos), |pos| pos == to).map(|way| way.length)
            };
            let ours = route(from, &Squares::from_iter([to]), &open, &doors);
            assert_eq!(ours.map(|ours| ours.length), length_from(from));
            if let Some(ours) = ours {
                assert!(!map.cuts_door(from, ours.first));
                assert_eq!(length_from(from.step(ours.first)).unwrap_or(0), ours.length - 1);
                found += 1;
            }
        }
        assert!(found > 20);
    }
}
