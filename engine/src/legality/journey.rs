//! The way that `travel` takes: over known land and through doors, around traps and monsters.

use quaff_protocol::{Dir, Observation, Pos, Squares, Wave};

use crate::knowledge::Ways;

/// The paths to one square. They are searched again only when what the hero knows has changed.
pub(crate) struct Journey {
    end: Pos,
    /// With the ways that it spread over.
    wave: Option<(Ways, Wave)>,
}

impl Journey {
    pub(crate) fn to(end: Pos) -> Self {
        Self { end, wave: None }
    }

    /// `None` at the end, and where there is no path.
    pub(crate) fn next_move(&mut self, from: Pos, view: &Observation, ways: &Ways) -> Option<Dir> {
        let mut ways = ways.clone();
        let traps = view.traps.iter().map(|trap| trap.pos()).filter(|&pos| pos != self.end);
        traps.for_each(|pos| ways.open.remove(pos));
        view.monsters.iter().for_each(|monster| ways.open.remove(monster.pos()));
        if from == self.end || !ways.open.contains(self.end) {
            return None;
        }
        match &self.wave {
            Some((known, wave)) if *known == ways && wave.has_reached(from) => wave.way_back(from),
            _ => {
                let mut open = ways.open.clone();
                open.insert(from);
                let wave = Wave::new(Squares::from_iter([self.end]), &open, &ways.doors);
                let (_, wave) = self.wave.insert((ways, wave));
                while !wave.has_reached(from) && wave.advance() {}
                wave.way_back(from)
            }
        }
    }
}
