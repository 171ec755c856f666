//! Shortest paths over a map, for `travel` and for bots.

use crate::{Dir, HEIGHT, Map, Pos, Squares, WIDTH};

/// The beginning and the end of a shortest path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    pub first: Dir,
    pub end: Pos,
    pub length: u32,
}

impl Map {
    /// A shortest path to the nearest goal other than `from`, over squares that may be entered.
    pub fn route(
        &self,
        from: Pos,
        may_enter: impl Fn(Pos) -> bool,
        is_goal: impl Fn(Pos) -> bool,
    ) -> Option<Route> {
        const STRAIGHT_FIRST: [Dir; 8] =
            [Dir::N, Dir::E, Dir::S, Dir::W, Dir::Ne, Dir::Se, Dir::Sw, Dir::Nw];
        // Each square is queued at most once, as x, y and the first move toward it.
        let mut queue = [(0_u8, 0_u8, Dir::N); (WIDTH * HEIGHT) as usize];
        let (mut taken, mut queued, mut layer_end) = (0, 0, 0);
        let mut tried = Squares::EMPTY;
        tried.insert(from);
        let (mut here, mut first, mut length) = (from, None, 1);
        loop {
            for dir in STRAIGHT_FIRST {
                let next = here.step(dir);
                if !next.on_map() || tried.contains(next) || self.cuts_door(here, dir) {
                    continue;
                }
                tried.insert(next);
                if may_enter(next) {
                    let first = first.unwrap_or(dir);
                    if is_goal(next) {
                        return Some(Route { first, end: next, length });
                    }
                    queue[queued] = (next.x as u8, next.y as u8, first);
                    queued += 1;
                }
            }
            if taken == layer_end {
                (layer_end, length) = (queued, length + 1);
            }
            let &(x, y, dir) = queue[..queued].get(taken)?;
            (here, first, taken) = (Pos::new(x.into(), y.into()), Some(dir), taken + 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use quaff_catalog::Terrain;

    use super::*;

    #[test]
    fn a_route_goes_straight_through_a_door() {
        let mut map = Map::filled(Terrain::Floor);
        (0..HEIGHT).for_each(|y| map.set(Pos::new(1, y), Terrain::VerticalWall));
        map.set(Pos::new(1, 1), Terrain::OpenDoor);
        let to = |end| map.route(Pos::new(0, 0), |pos| map.at(pos).passable, |pos| pos == end);
        let end = Pos::new(2, 2);
        assert_eq!(to(end), Some(Route { first: Dir::S, end, length: 4 }));
        assert_eq!(to(Pos::new(1, 5)), None);
    }
}
