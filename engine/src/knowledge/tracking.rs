//! Change tracking for the fields that can change several times in a step, and so change back.

use quaff_catalog::Terrain;
use quaff_protocol::{Field, Pos};

use super::Knowledge;

impl Knowledge {
    /// Call this before changing `visible`, `traps` or `objects`.
    #[inline]
    pub(crate) fn will_change(&mut self, field: Field) {
        if self.changes.fields.contains(field) {
            return;
        }
        self.changes.fields.insert(field);
        match field {
            Field::Visible => self.before_step.visible.clone_from(&self.view.visible),
            Field::Traps => self.before_step.traps.clone_from(&self.view.traps),
            Field::Objects => self.before_step.objects.clone_from(&self.view.objects),
            _ => {}
        }
    }

    /// Changes one square of the remembered map.
    #[inline]
    pub(crate) fn remember_square(&mut self, pos: Pos, terrain: Terrain) {
        let before = self.view.map.at(pos);
        if before != terrain {
            if !self.changes.map.contains(pos) {
                self.changes.map.insert(pos);
                self.before_step.squares.push((pos, before));
            }
            self.view.map.set(pos, terrain);
            self.walkable.set(pos, terrain);
        }
    }

    /// Unmarks the fields and squares that have ended up as they began.
    #[inline]
    pub(crate) fn forget_undone_changes(&mut self) {
        for (pos, before) in self.before_step.squares.drain(..) {
            self.changes.map.set(pos, self.view.map.at(pos) != before);
        }
        let (marked, view, before_step) = (self.changes.fields, &self.view, &self.before_step);
        let undone = marked.iter().filter(|field| match field {
            Field::Visible => view.visible == before_step.visible,
            Field::Traps => view.traps == before_step.traps,
            Field::Objects => view.objects == before_step.objects,
            _ => false,
        });
        self.changes.fields = marked - undone.collect();
    }
}
