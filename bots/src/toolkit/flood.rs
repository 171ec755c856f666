//! Shortest paths over sets of squares.

use quaff_protocol::{Dir, FloodFill, Mark, Pos, Squares};

/// A route remembers this many of its moves, which is enough to cross a level.
const MOVES_KEPT: usize = 128;

/// A shortest path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// The direction of the first move.
    pub first: Dir,
    /// The goal that it reaches.
    pub end: Pos,
    /// How many moves it has.
    pub length: u32,
    /// Whether it keeps to ground that `travel` would take.
    pub(super) is_safe: bool,
    pub(super) from: Pos,
    /// The reverse of each move, from the first on.
    pub(super) ways_back: [Dir; MOVES_KEPT],
}

impl Route {
    /// The squares that it enters, in order. Of a very long route, only the first 128.
    pub fn squares(&self) -> impl ExactSizeIterator<Item = Pos> {
        let mut here = self.from;
        self.ways_back[..MOVES_KEPT.min(self.length as usize)].iter().map(move |back| {
            let (dx, dy) = back.offset();
            here = Pos::new(here.x - dx, here.y - dy);
            here
        })
    }

    /// Marks for a [`Decision`](crate::Decision): the path, and its end as the `goal`.
    pub fn marks(&self) -> impl Iterator<Item = Mark> {
        let path = self.squares().take(self.length.saturating_sub(1) as usize).map(Mark::at);
        path.chain([Mark::at(self.end).colored("green").labeled("goal")])
    }
}

/// All that can be reached from `seeds`, and those.
pub(super) fn spread(seeds: Squares, open: &Squares, doors: &Squares) -> Squares {
    let mut fill = FloodFill::new(seeds, open, doors);
    while fill.advance() {}
    fill.reached()
}

/// A shortest path to the nearest goal other than `from`.
pub(super) fn route(from: Pos, goals: &Squares, open: &Squares, doors: &Squares) -> Option<Route> {
    if !goals.intersects(open) {
        return None;
    }
    let (mut fill, mut goals) =
        (FloodFill::new(Squares::from_iter([from]), open, doors), goals.clone());
    goals.remove(from);
    let end = loop {
        fill.advance().then_some(())?;
        if let Some(end) = fill.arrivals(&goals).min_by_key(|goal| goal.distance_squared(from)) {
            break end;
        }
    };
    let length = fill.distance();
    let (mut second, mut ways_back) = (end, [Dir::N; MOVES_KEPT]);
    for index in (1..length as usize).rev() {
        let back = fill.way_back(second)?;
        second = second.step(back);
        if let Some(kept) = ways_back.get_mut(index) {
            *kept = back;
        }
    }
    let first = from.line_to(second)?;
    ways_back[0] = first.reverse();
    Some(Route { first, end, length, is_safe: false, from, ways_back })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_route_leads_to_the_nearest_other_goal_and_goes_straight_through_a_door() {
        let (mut open, door) = (Squares::ALL, Pos::new(1, 1));
        (0..quaff_protocol::HEIGHT).for_each(|y| open.set(Pos::new(1, y), y == door.y));
        let to = |goals: &[[i32; 2]]| {
            let goals = goals.iter().map(|&goal| Pos::from(goal)).collect();
            let found = route(Pos::new(0, 0), &goals, &open, &Squares::from_iter([door]));
            found.map(|route| (route.first, route.end.into(), route.length))
        };
        assert_eq!(to(&[[0, 0], [0, 5], [2, 2]]), Some((Dir::S, [2, 2], 4)));
        assert_eq!(to(&[[0, 0], [1, 5]]), None);
    }

    #[test]
    fn a_route_knows_its_squares_and_marks_its_end_however_long_it_is() {
        // Rows that are joined at alternate ends make one winding way.
        let is_open = |pos: &Pos| pos.y % 2 == 0 || pos.x == [79, 0][pos.y as usize / 2 % 2];
        let open: Squares = Squares::ALL.iter().filter(is_open).collect();
        for (goal, marked) in [(Pos::new(1, 0), 1), (Pos::new(70, 2), 88), (Pos::new(9, 6), 129)] {
            let (from, goals) = (Pos::new(0, 0), Squares::from_iter([goal]));
            let found = route(from, &goals, &open, &Squares::EMPTY).unwrap();
            let mut here = from;
            for next in found.squares() {
                assert!(open.contains(next) && here.distance(next) == 1);
                here = next;
            }
            assert_eq!(here == goal, marked <= MOVES_KEPT);
            let marks = Vec::from_iter(found.marks());
            assert_eq!((marks.len(), marks[marked - 1].pos()), (marked, goal));
        }
    }
}
