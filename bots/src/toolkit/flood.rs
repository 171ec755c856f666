//! Shortest paths over sets of squares.

use quaff_protocol::{Dir, FloodFill, Pos, Squares};

/// The beginning and the end of a shortest path.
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
    let second = (1..length).try_fold(end, |here, _| Some(here.step(fill.way_back(here)?)))?;
    Some(Route { first: from.line_to(second)?, end, length, is_safe: false })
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
}
