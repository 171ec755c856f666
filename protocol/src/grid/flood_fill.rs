//! Breadth-first search that advances a whole row of squares at a time, for `travel` and for bots.

use crate::{Dir, HEIGHT, Pos, Squares};

const STRAIGHT_FIRST: [Dir; 8] =
    [Dir::N, Dir::E, Dir::S, Dir::W, Dir::Ne, Dir::Se, Dir::Sw, Dir::Nw];

/// A search that spreads from its source a move at a time, and remembers the way back. It passes
/// doors only straight, as walkers do.
#[derive(Clone)]
pub struct FloodFill {
    /// The open squares that it has yet to reach.
    ahead: Squares,
    doors: Squares,
    /// The squares reached, by the remainder of their distance. The distances of neighbors differ
    /// by at most 1, so that is enough to retrace a path.
    layers: [Squares; 3],
    distance: u32,
    /// Bit y is set if the last move reached a square of row y.
    rows: u32,
}

fn bits(mut rest: u32) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        let lowest = (rest != 0).then(|| rest.trailing_zeros())?;
        rest &= rest - 1;
        Some(lowest as i32)
    })
}

impl FloodFill {
    /// Begins a search from the squares of `source`, through those that are `open`. The source
    /// itself need not be open.
    #[inline]
    pub fn new(source: Squares, open: &Squares, doors: &Squares) -> Self {
        let rows = (0..HEIGHT).fold(0, |rows, y| rows | u32::from(source.row(y) != 0) << y);
        let mut ahead = open.clone();
        ahead -= &source;
        let layers = [source, Squares::EMPTY, Squares::EMPTY];
        Self { ahead, doors: doors.clone(), layers, distance: 0, rows }
    }

    /// Spreads by one move. Returns whether that reached anything new.
    pub fn advance(&mut self) -> bool {
        let near = (self.rows | self.rows << 1 | self.rows >> 1) & ((1 << HEIGHT) - 1);
        let (from, to) = (self.distance as usize % 3, (self.distance as usize + 1) % 3);
        let sideways = |row: u128| row << 1 | row >> 1;
        (self.rows, self.distance) = (0, self.distance + 1);
        for y in bits(near) {
            // The older squares of the layer have no neighbor left to reach.
            let (front, doors) = (&self.layers[from], &self.doors);
            let (above, level, below) = (front.row(y - 1), front.row(y), front.row(y + 1));
            let slanting = above & !doors.row(y - 1) | below & !doors.row(y + 1);
            let touched = above | below | sideways(level) | sideways(slanting) & !doors.row(y);
            let new = touched & self.ahead.row(y);
            self.ahead.set_row(y, self.ahead.row(y) & !new);
            self.layers[to].set_row(y, self.layers[to].row(y) | new);
            self.rows |= u32::from(new != 0) << y;
        }
        self.rows != 0
    }

    /// How many moves it has spread by so far.
    pub fn distance(&self) -> u32 {
        self.distance
    }

    /// Whether it has spread to this square.
    #[inline]
    pub fn has_reached(&self, pos: Pos) -> bool {
        self.layers.iter().any(|layer| layer.contains(pos))
    }

    /// Every square that it has spread to, and the source.
    pub fn reached(&self) -> Squares {
        let [mut all, second, third] = self.layers.clone();
        all |= &second;
        all |= &third;
        all
    }

    /// The goals that the last move reached, row by row. The result is right only if no earlier
    /// move reached any of `goals`.
    #[inline]
    pub fn arrivals<'a>(&'a self, goals: &'a Squares) -> impl Iterator<Item = Pos> + 'a {
        let front = &self.layers[self.distance as usize % 3];
        bits(self.rows).flat_map(move |y| {
            let mut rest = front.row(y) & goals.row(y);
            std::iter::from_fn(move || {
                let x = (rest != 0).then(|| rest.trailing_zeros())?;
                rest &= rest - 1;
                Some(Pos::new(x as i32, y))
            })
        })
    }

    /// The first move of a shortest path from a square to the source, a straight one if possible.
    pub fn way_back(&self, from: Pos) -> Option<Dir> {
        let layer = self.layers.iter().position(|layer| layer.contains(from))?;
        let nearer = self.layers[(layer + 2) % 3].around(from);
        let doors = if self.doors.contains(from) { u8::MAX } else { self.doors.around(from) };
        let ways = nearer & !(doors & Dir::DIAGONALS);
        STRAIGHT_FIRST.into_iter().find(|dir| ways & dir.bit() != 0)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, VecDeque};

    use super::*;

    /// Square by square: the first move and the length of the path to each square.
    fn search(from: Pos, open: &Squares, doors: &Squares) -> HashMap<Pos, (Option<Dir>, u32)> {
        let (mut found, mut queue) = (HashMap::from([(from, (None, 0))]), VecDeque::from([from]));
        while let Some(here) = queue.pop_front() {
            let (first, length) = found[&here];
            for dir in STRAIGHT_FIRST {
                let next = here.step(dir);
                let cuts_door = dir.is_diagonal() && (doors.contains(here) || doors.contains(next));
                if open.contains(next) && !cuts_door && !found.contains_key(&next) {
                    found.insert(next, (first.or(Some(dir)), length + 1));
                    queue.push_back(next);
                }
            }
        }
        found
    }

    #[test]
    fn it_finds_the_paths_that_a_search_square_by_square_does() {
        let mut state = 0_u64;
        let mut below = |bound: u64| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (state >> 33) % bound
        };
        let mut arrived = 0;
        for _ in 0..200 {
            let open: Squares = Squares::ALL.iter().filter(|_| below(7) < 4).collect();
            let doors: Squares = open.iter().filter(|_| below(4) == 0).collect();
            let [from, to] = [(); 2].map(|()| open.iter().nth(below(800) as usize).unwrap());
            let expected = search(from, &open, &doors);
            let mut fill = FloodFill::new(Squares::from_iter([to]), &open, &doors);
            while !fill.has_reached(from) && fill.advance() {}
            let found = fill.has_reached(from).then(|| (fill.way_back(from), fill.distance()));
            assert_eq!(found, expected.get(&to).copied());
            if found.is_some() {
                assert!(fill.arrivals(&Squares::from_iter([from])).eq([from]));
                while fill.advance() {}
                assert_eq!(fill.reached(), expected.into_keys().collect());
                arrived += 1;
            }
        }
        assert!(arrived > 20);
    }
}
