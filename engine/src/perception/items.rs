//! Looking at items, and learning their kinds.

use quaff_catalog::AppearanceSet;
use quaff_protocol::{self as protocol, EventKind, Letter};

use crate::Game;
use crate::state::Item;

impl Game {
    /// An item that is in the hero's hands or passes before the hero's eyes.
    pub(crate) fn examine_item(&mut self, item: &mut Item) -> protocol::Item {
        self.knowledge.examine(item, !self.is_blind(), &self.appearances)
    }

    /// The item in a slot of the pack.
    pub(crate) fn examine_slot(&mut self, slot: Letter) -> Option<protocol::Item> {
        let (by_sight, mut seen) = (!self.is_blind(), None);
        self.hero.pack.edit(slot, |item| {
            seen = Some(self.knowledge.examine(item, by_sight, &self.appearances));
        });
        seen.map(|mut item| {
            item.slot = Some(slot);
            item
        })
    }

    /// As [`Self::identify`], for a potion, scroll or wand that the hero has used. That may score.
    pub(crate) fn identify_by_use(&mut self, item: &Item) {
        let was_known = self.knowledge.is_identified(item.kind);
        self.identify(item);
        if !was_known && self.knowledge.is_identified(item.kind) {
            self.add_to_score(10);
        }
    }

    /// The item has shown what it is. That teaches the hero something only if it has been seen.
    pub(crate) fn identify(&mut self, item: &Item) {
        let kind = item.kind;
        let Some(appearance) = self.appearances.of(kind) else { return };
        if item.known.appearance && !self.knowledge.identified[kind] && !self.is_over() {
            self.knowledge.identified[kind] = true;
            self.knowledge.name_remembered_objects(self.rules.content, &self.appearances);
            self.hero.pack.changed = true;
            if appearance.looks == AppearanceSet::Fixed {
                self.level.objects.iter().for_each(|(pos, _)| self.level.stale.insert(*pos));
            }
            self.emit(EventKind::Identified { kind, appearance });
        }
    }
}
