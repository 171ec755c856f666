//! Change tracking for the fields that can change several times in a step, and so change back.

use quaff_catalog::Terrain;
use quaff_protocol::{self as protocol, Field, Pos, Squares};

use super::Knowledge;

/// What each field held when the step began. An entry counts only while its field is marked.
#[derive(Clone, Default)]
pub(super) struct Originals {
    squares: Vec<(Pos, Terrain)>,
    visible: Squares,
    traps: Vec<protocol::Trap>,
    objects: Vec<protocol::Item>,
}

impl Knowledge {
    /// Call this before changing `visible`, `traps` or `objects`.
    #[inline]
    pub(super) fn will_change(&mut self, field: Field) {
        if self.changes.fields.contains(field) {
            return;
        }
        self.changes.fields.insert(field);
        match field {
            Field::Visible => self.originals.visible.clone_from(&self.view.visible),
            Field::Traps => self.originals.traps.clone_from(&self.view.traps),
            Field::Objects => self.originals.objects.clone_from(&self.view.objects),
            _ => {}
        }
    }

    /// Changes one square of the remembered map.
    #[inline]
    pub(super) fn chart(&mut self, pos: Pos, terrain: Terrain) {
        let before = self.view.map.at(pos);
        if before != terrain {
            if !self.changes.map.contains(pos) {
                self.changes.map.insert(pos);
                self.originals.squares.push((pos, before));
            }
            self.view.map.set(pos, terrain);
            self.ways.set(pos, terrain);
        }
    }

    /// Unmarks the fields and squares that have ended up as they began.
    #[inline]
    pub(super) fn forget_undone_changes(&mut self) {
        for (pos, before) in self.originals.squares.drain(..) {
            self.changes.map.set(pos, self.view.map.at(pos) != before);
        }
        let (marked, view, originals) = (self.changes.fields, &self.view, &self.originals);
        let undone = marked.iter().filter(|field| match field {
            Field::Visible => view.visible == originals.visible,
            Field::Traps => view.traps == originals.traps,
            Field::Objects => view.objects == originals.objects,
            _ => false,
        });
        self.changes.fields = marked - undone.collect();
    }
}
