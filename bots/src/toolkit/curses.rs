//! Telling curses by a pet, which steps on a cursed item only reluctantly.

use quaff_catalog::{Beatitude, ItemClass};
use quaff_protocol::{Actor, Attitude, Deed, EventKind, Item, Observation, Pos};

/// What the hero's pets have shown about items.
#[derive(Clone, Default)]
pub struct Curses {
    /// Each item's id, and whether it is cursed.
    verdicts: Vec<(u32, bool)>,
    /// The pets of the last observation, by id.
    pets: Vec<(u32, Pos)>,
    /// The ids of the untested items that lay near a pet then.
    near_pets: Vec<u32>,
}

impl Curses {
    pub(super) fn observe(&mut self, view: &Observation) {
        let pets = view.monsters.iter().filter(|monster| monster.attitude == Attitude::Tame);
        for pet in pets.clone() {
            let did = |wanted: Deed| {
                view.events.iter().any(|event| match event.kind {
                    EventKind::MonsterDid { who: Actor::Monster { id, .. }, deed } => {
                        id == pet.id && deed == wanted
                    }
                    _ => false,
                })
            };
            if did(Deed::PickedUp) {
                let is_gone = |id: &&u32| {
                    view.objects.iter().chain(&view.inventory).all(|item| item.id != **id)
                };
                self.verdicts.extend(self.near_pets.iter().filter(is_gone).map(|&id| (id, false)));
            }
            let has_stepped = self.pets.iter().any(|&(id, pos)| id == pet.id && pos != pet.pos());
            let pile = view.objects_at(pet.pos());
            let pile = Vec::from_iter(pile.filter(|_| has_stepped && !did(Deed::SwappedPlaces)));
            // Food draws a pet onto anything, and in a pile there is no telling which one it minds.
            let is_lured = pile.iter().any(|item| item.class == ItemClass::Food);
            let has_balked = did(Deed::Balked);
            if !is_lured && (!has_balked || pile.len() == 1) {
                self.verdicts.retain(|(id, _)| pile.iter().all(|item| item.id != *id));
                self.verdicts.extend(pile.iter().map(|item| (item.id, has_balked)));
            }
        }
        self.pets.clear();
        self.pets.extend(pets.map(|pet| (pet.id, pet.pos())));
        let is_near = |item: &&Item| {
            self.pets.iter().any(|(_, pet)| item.pos().is_some_and(|pos| pos.distance(*pet) <= 2))
        };
        self.near_pets = view.objects.iter().filter(is_near).map(|item| item.id).collect();
    }

    /// Whether it is cursed, by its name or by a pet's verdict. `None` if neither tells.
    pub fn is_cursed(&self, item: &Item) -> Option<bool> {
        let verdict = || Some(self.verdicts.iter().rfind(|(id, _)| *id == item.id)?.1);
        item.beatitude.map(|beatitude| beatitude == Beatitude::Cursed).or_else(verdict)
    }
}
