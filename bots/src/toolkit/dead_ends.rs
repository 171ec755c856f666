//! The side branches of NetHack's dungeon, none of which leads on to the Amulet.

use quaff_protocol::{Branch, Observation, Pos};

/// Above this depth, the main dungeon always has a way down on foot.
pub(crate) const FIRST_DEAD_END: u8 = 18;

/// A depth, and the branch that it is in.
pub(super) type Level = (u8, Option<Branch>);

pub(super) fn level_of(view: &Observation) -> Level {
    (view.depth, view.branch)
}

fn is_side_branch(branch: Option<Branch>) -> bool {
    use Branch::{Ludios, Mines, Quest, Sokoban, Tower};
    matches!(branch, Some(Mines | Sokoban | Quest | Ludios | Tower))
}

/// Whether the hero is in a side branch.
pub(crate) fn is_astray(view: &Observation) -> bool {
    is_side_branch(view.branch)
}

/// The stairs that have been found to lead into a side branch.
#[derive(Clone, Default)]
pub(super) struct DeadEnds {
    entrances: Vec<(Level, Pos)>,
    last_place: Option<(Level, Pos)>,
}

impl DeadEnds {
    pub(super) fn observe(&mut self, view: &Observation) {
        let place = (level_of(view), view.hero.pos());
        let Some(before @ ((_, branch), _)) = self.last_place.replace(place) else { return };
        match (is_side_branch(branch), is_astray(view)) {
            (false, true) => self.entrances.push(before),
            // A bot that took over inside the branch has not seen the way in.
            (true, false) => self.entrances.push(place),
            _ => {}
        }
    }

    pub(super) fn entrances(&self, level: Level) -> impl Iterator<Item = Pos> {
        self.entrances.iter().filter(move |it| it.0 == level).map(|it| it.1)
    }
}
