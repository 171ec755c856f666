//! The way that `travel` takes: over known land and through doors, around traps and monsters.

use quaff_protocol::{Attitude, Dir, FloodFill, Observation, Pos, Squares};

use crate::knowledge::Walkable;

/// The paths to one square. They are searched again only when what the hero knows has changed.
pub(crate) struct Route {
    end: Pos,
    /// With the squares that it spread over.
    fill: Option<(Walkable, FloodFill)>,
}

impl Route {
    pub(crate) fn to(end: Pos) -> Self {
        Self { end, fill: None }
    }

    /// `None` at the end, and where there is no path.
    pub(crate) fn next_move(
        &mut self,
        from: Pos,
        view: &Observation,
        walkable: &Walkable,
    ) -> Option<Dir> {
        let mut walkable = walkable.clone();
        let traps = view.traps.iter().map(|trap| trap.pos()).filter(|&pos| pos != self.end);
        traps.for_each(|pos| walkable.open.remove(pos));
        // In a game with branches, a pet makes way.
        let in_the_way = view.monsters.iter();
        let in_the_way =
            in_the_way.filter(|it| it.attitude != Attitude::Tame || view.branch.is_none());
        in_the_way.for_each(|monster| walkable.open.remove(monster.pos()));
        view.presences.iter().flatten().for_each(|presence| walkable.open.remove(presence.pos()));
        if from == self.end || !walkable.open.contains(self.end) {
            return None;
        }
        match &self.fill {
            Some((known, fill)) if *known == walkable && fill.has_reached(from) => {
                fill.way_back(from)
            }
            _ => {
                let mut open = walkable.open.clone();
                open.insert(from);
                let fill = FloodFill::new(Squares::from_iter([self.end]), &open, &walkable.doors);
                let (_, fill) = self.fill.insert((walkable, fill));
                while !fill.has_reached(from) && fill.advance() {}
                fill.way_back(from)
            }
        }
    }
}
