//! The way that `travel` takes: over known land and through doors, around traps and monsters.

use crate::{Attitude, Dir, FloodFill, HEIGHT, Observation, Pos, Squares};
use quaff_catalog::Terrain;

/// The moves to `end`, the last one first. `None` at the end, and where there is no path. No move
/// enters or leaves one of the `narrow` squares diagonally.
pub fn route(view: &Observation, end: Pos, narrow: &Squares) -> Option<Vec<Dir>> {
    let (mut open, mut doors, start) = (Squares::EMPTY, narrow.clone(), view.hero.pos());
    for y in 0..HEIGHT {
        let (mut walkable, mut with_door) = (0, doors.row(y));
        let known = view.map.row(y).iter().enumerate().filter(|it| *it.1 != Terrain::Unexplored);
        for (x, terrain) in known {
            walkable |= u128::from(terrain.is_land() || terrain.door) << x;
            with_door |= u128::from(terrain.door) << x;
        }
        open.set_row(y, walkable);
        doors.set_row(y, with_door);
    }
    let traps = view.traps.iter().map(|trap| trap.pos()).filter(|&pos| pos != end);
    // A pet makes way.
    let monsters = view.monsters.iter().filter(|monster| monster.attitude != Attitude::Tame);
    let presences = view.presences.iter().flatten().map(|it| Pos::new(it.x, it.y));
    traps
        .chain(monsters.map(|monster| monster.pos()))
        .chain(presences)
        .for_each(|pos| open.remove(pos));
    if start == end || !open.contains(end) {
        return None;
    }
    open.insert(start);
    let mut fill = FloodFill::new(Squares::from_iter([end]), &open, &doors);
    while !fill.has_reached(start) {
        fill.advance().then_some(())?;
    }
    let (mut moves, mut here) = (Vec::new(), start);
    while here != end {
        moves.push(fill.way_back(here)?);
        here = here.step(*moves.last()?);
    }
    moves.reverse();
    Some(moves)
}
