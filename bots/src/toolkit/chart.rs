//! The remembered map as sets of squares, on which a whole row is one operation.

use quaff_catalog::Terrain;
use quaff_protocol::{HEIGHT, Map, Pos, Squares, WIDTH};

/// The squares of each sort of terrain.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Chart {
    /// All but the unexplored.
    pub known: Squares,
    /// Where one can stand without help.
    pub land: Squares,
    pub liquid: Squares,
    /// Open and closed.
    pub doors: Squares,
    pub boulders: Squares,
    pub sinks: Squares,
    pub stairs_down: Squares,
    pub stairs_up: Squares,
    charted: Map,
}

impl Chart {
    /// Takes in what has changed. Returns how many squares have come to be known.
    pub(super) fn update(&mut self, map: &Map) -> u32 {
        let mut discovered = 0;
        for y in 0..HEIGHT {
            let differs = |x| map.at(Pos::new(x, y)) != self.charted.at(Pos::new(x, y));
            // Without an early exit, this compares many squares at a time.
            if !(0..WIDTH).fold(false, |any, x| any | differs(x)) {
                continue;
            }
            for pos in (0..WIDTH).map(|x| Pos::new(x, y)) {
                if map.at(pos) != self.charted.at(pos) {
                    discovered += u32::from(!self.known.contains(pos));
                    self.mark(pos, map.at(pos));
                }
            }
        }
        discovered
    }

    fn mark(&mut self, pos: Pos, terrain: Terrain) {
        self.charted.set(pos, terrain);
        self.known.set(pos, terrain != Terrain::Unexplored);
        self.land.set(pos, terrain.is_land());
        self.liquid.set(pos, terrain.liquid);
        self.doors.set(pos, terrain.door);
        self.boulders.set(pos, terrain == Terrain::Boulder);
        self.sinks.set(pos, terrain == Terrain::Sink);
        self.stairs_down.set(pos, terrain == Terrain::StairsDown);
        self.stairs_up.set(pos, terrain == Terrain::StairsUp);
    }

    /// The known squares that border on unknown ones, walls included.
    pub fn frontier(&self) -> Squares {
        let mut unknown = Squares::ALL;
        unknown -= &self.known;
        let mut frontier = unknown.grown();
        frontier &= &self.known;
        frontier
    }
}
