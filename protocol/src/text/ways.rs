//! Paths over the remembered map, and the places where the known part of it ends.

use quaff_catalog::Terrain;

use crate::{Dir, FloodFill, Map, Pos, Squares, WIDTH};

/// The squares that a path may cross.
#[derive(Clone)]
pub(super) struct Ways {
    pub(super) open: Squares,
    /// Those that cannot be entered or left diagonally.
    pub(super) doors: Squares,
}

pub(super) fn squares_of(map: &Map, test: impl Fn(Terrain) -> bool) -> Squares {
    map.iter().filter(|&(_, terrain)| test(terrain)).map(|(pos, _)| pos).collect()
}

/// Land, or a door that may open.
pub(super) fn is_walkable(terrain: Terrain) -> bool {
    terrain.is_land() || terrain.door
}

/// Terrain that is worth a visit.
pub(super) fn is_landmark(terrain: Terrain) -> bool {
    use Terrain::{Altar, Fountain, Headstone, Sink, Throne};
    terrain.leads_down()
        || terrain.leads_up()
        || matches!(terrain, Altar | Fountain | Sink | Throne | Headstone)
}

impl Ways {
    /// All walkable terrain, whatever stands on it.
    pub(super) fn of(map: &Map) -> Self {
        Self { open: squares_of(map, is_walkable), doors: squares_of(map, |terrain| terrain.door) }
    }

    /// The squares that a shortest path to the nearest open goal enters.
    pub(super) fn path(&self, from: Pos, goals: &Squares) -> Option<Vec<Pos>> {
        let (mut open, mut goals) = (self.open.clone(), goals.clone());
        open.insert(from);
        goals &= &open;
        let mut fill = FloodFill::new(goals.clone(), &open, &self.doors);
        while !fill.has_reached(from) {
            fill.advance().then_some(())?;
        }
        let (mut path, mut here) = (Vec::new(), from);
        while !goals.contains(here) {
            here = here.step(fill.way_back(here)?);
            path.push(here);
        }
        Some(path)
    }

    /// The goals that can be walked to, the nearest first.
    fn in_order(&self, from: Pos, mut goals: Squares) -> Vec<Pos> {
        let mut fill = FloodFill::new(Squares::from_iter([from]), &self.open, &self.doors);
        let mut found = Vec::from_iter(goals.contains(from).then_some(from));
        goals.remove(from);
        while fill.advance() {
            let reached = Vec::from_iter(fill.arrivals(&goals));
            reached.iter().for_each(|&pos| goals.remove(pos));
            found.extend(reached);
        }
        found
    }
}

/// The squares from which unexplored ones could be seen, if the hero got there.
pub(super) fn frontier(map: &Map) -> Squares {
    // The real NetHack has no last column, so that one stays unexplored for good.
    let unknown = map.iter().filter(|&(pos, it)| it == Terrain::Unexplored && pos.x < WIDTH - 1);
    let mut frontier = Squares::from_iter(unknown.map(|(pos, _)| pos)).grown();
    frontier &= &squares_of(map, |terrain| is_walkable(terrain) || terrain == Terrain::Boulder);
    frontier
}

/// The nearest square of each stretch of the frontier that can be walked to, the nearest first.
pub(super) fn exits(map: &Map, from: Pos) -> Vec<Pos> {
    let (mut ways, mut left) = (Ways::of(map), frontier(map));
    left.remove(from);
    ways.open |= &squares_of(map, |terrain| terrain == Terrain::Boulder);
    let mut exits = ways.in_order(from, left.clone());
    exits.retain(|&pos| {
        let is_new = left.contains(pos);
        if is_new {
            let mut stretch = FloodFill::new(Squares::from_iter([pos]), &left, &Squares::EMPTY);
            while stretch.advance() {}
            left -= &stretch.reached();
        }
        is_new
    });
    exits
}

/// The ends of corridors and the doors to nowhere, which often hide a passage. The nearest is first.
pub(super) fn dead_ends(map: &Map, from: Pos) -> Vec<Pos> {
    let ways = Ways::of(map);
    let is_end = |&pos: &Pos| {
        let around = ways.open.around(pos);
        let straight = (around & !Dir::DIAGONALS).count_ones();
        match map.at(pos) {
            Terrain::Corridor => around.count_ones() == 1 || (straight == 1 && is_one_side(around)),
            Terrain::Doorway | Terrain::OpenDoor => straight == 1 && is_one_side(around),
            _ => false,
        }
    };
    ways.in_order(from, ways.open.iter().filter(is_end).collect())
}

/// Whether all of these directions lie within 45 degrees of one of north, east, south and west.
fn is_one_side(directions: u8) -> bool {
    [0, 2, 4, 6].into_iter().any(|turn| directions & !0b1000_0011_u8.rotate_left(turn) == 0)
}
