//! `undress` and `pick_up all`, which take one action for each item.

use quaff_catalog::ItemClass;

use super::order::Next;
use crate::text::wording::labelled;
use crate::{Action, Encumbrance, Item, Observation};

#[derive(Default)]
pub(super) struct Undress {
    /// The ids of the items. One that a secret curse has kept in place is not tried again.
    tried: Vec<u32>,
}

impl Undress {
    pub(super) fn next(&mut self, view: &Observation) -> Next {
        let is_armor = |item: &&Item| item.worn.is_some() && item.class == ItemClass::Armor;
        // The weapon stays in hand for as long as it can.
        let gear = Vec::from_iter(view.inventory.iter().filter(is_armor).chain(view.wielded()));
        let is_free = |item: &&&Item| {
            let outer = item.worn.map_or(&[][..], |slot| slot.covered_by());
            !outer.iter().any(|&slot| view.worn(slot).is_some())
                && !(item.is_known_cursed() && (item.worn.is_some() || item.handling().is_some()))
                && !self.tried.contains(&item.id)
        };
        let Some(item) = gear.iter().find(is_free) else {
            let stuck = Vec::from_iter(gear.into_iter().map(labelled)).join("; ");
            return Err(match stuck.is_empty() {
                true => "you wear no armor, and your hands are empty".into(),
                false => format!("you could not remove {stuck}"),
            });
        };
        self.tried.push(item.id);
        Ok(match item.slot.filter(|_| item.worn.is_some()) {
            Some(item) => Action::TakeOff { item },
            None => Action::Wield { item: None },
        })
    }
}

pub(super) struct PickUpAll {
    load: Encumbrance,
    tried: Vec<u32>,
}

impl PickUpAll {
    pub(super) fn new(view: &Observation) -> Self {
        Self { load: view.hero.encumbrance, tried: Vec::new() }
    }

    pub(super) fn next(&mut self, view: &Observation) -> Next {
        if view.hero.encumbrance > self.load {
            return Err(format!("you are now {}", view.hero.encumbrance));
        }
        let here = Vec::from_iter(view.objects_at(view.hero.pos()));
        // Some corpses are deadly to touch, and a shop's goods have to be paid for.
        let is_wanted = |item: &&&Item| {
            let is_corpse =
                item.class == ItemClass::Food && item.species.is_some() && item.tin.is_none();
            !is_corpse && item.price.is_none() && !self.tried.contains(&item.id)
        };
        let Some(item) = here.iter().find(is_wanted) else {
            return Err(match here.is_empty() {
                true => "nothing more lies here".into(),
                false => "the rest stays here, unless you pick it up by its id".into(),
            });
        };
        self.tried.push(item.id);
        Ok(Action::pick_up(item.id))
    }
}
