//! The remembered map as sets of squares, on which a whole row is one operation.

use quaff_catalog::Terrain;
use quaff_protocol::{Event, EventKind, HEIGHT, Map, Observation, Pos, Squares};

/// The squares of each sort of terrain.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Chart {
    /// Every square that has been seen.
    pub known: Squares,
    /// Where one can stand without help.
    pub land: Squares,
    /// Water and lava.
    pub liquid: Squares,
    /// Doors, both open and closed.
    pub doors: Squares,
    /// Where a boulder lies.
    pub boulders: Squares,
    /// Sinks, over which a levitating hero falls.
    pub sinks: Squares,
    /// Stairs that lead down.
    pub stairs_down: Squares,
    /// Stairs that lead up.
    pub stairs_up: Squares,
    pub(crate) altars: Squares,
    pub(crate) fountains: Squares,
    /// The plain floor of rooms.
    pub(crate) floor: Squares,
    charted: Map,
    /// The hero's square and the turn at the last update.
    last_look: Option<(Pos, u32)>,
}

impl Chart {
    /// Takes in what has changed. Returns how many squares have come to be known.
    pub(super) fn update(&mut self, view: &Observation) -> u32 {
        let here = view.hero.pos();
        let has_stepped = self.last_look.replace((here, view.turn)).is_some_and(|(pos, turn)| {
            pos == here || (pos.distance(here) == 1 && view.turn <= turn + 1)
        });
        let may_show_more = |event: &Event| {
            use EventKind::{ConditionStarted, Notice, Read};
            matches!(event.kind, ConditionStarted { .. } | Notice { .. } | Read { .. })
        };
        // After a plain step, only what is in sight or within touch can differ.
        let is_plain = has_stepped && !view.events.iter().any(may_show_more);
        let within_touch = 0b111_u128 << here.x >> 1;
        let mut discovered = 0;
        for y in 0..HEIGHT {
            let mut suspects = match (y - here.y).abs() {
                _ if !is_plain => Squares::ALL.row(y),
                ..=1 => (view.visible.row(y) | within_touch) & Squares::ALL.row(y),
                _ => view.visible.row(y),
            };
            if suspects != 0 && view.map.has_same_row(&self.charted, y) {
                continue;
            }
            while suspects != 0 {
                let mut pos = Pos { x: suspects.trailing_zeros() as i32, y };
                let end = pos.x + (suspects >> pos.x).trailing_ones() as i32;
                suspects = suspects >> end << end;
                while pos.x < end {
                    if view.map.at(pos) != self.charted.at(pos) {
                        discovered += u32::from(!self.known.contains(pos));
                        self.mark(pos, view.map.at(pos));
                    }
                    pos.x += 1;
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
        self.altars.set(pos, terrain == Terrain::Altar);
        self.fountains.set(pos, terrain == Terrain::Fountain);
        self.floor.set(pos, terrain == Terrain::Floor);
        self.stairs_down.set(pos, terrain.leads_down());
        self.stairs_up.set(pos, terrain.leads_up());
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
