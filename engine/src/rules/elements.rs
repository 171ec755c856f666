//! Fire, cold and shock that reach the pack.

use quaff_catalog::{Attribute, ItemClass, MonsterKind, Quality};
use quaff_protocol::{Harm, Letter};

use crate::Game;
use crate::state::Item;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Element {
    Fire,
    Cold,
    Shock,
}

impl Element {
    fn threatens(self, item: &Item) -> bool {
        match (self, item.kind.class) {
            (Self::Cold, ItemClass::Potion) => !item.kind.has(Quality::NeverFreezes),
            (Self::Fire, ItemClass::Potion | ItemClass::Scroll)
            | (Self::Shock, ItemClass::Wand | ItemClass::Ring) => true,
            _ => false,
        }
    }
}

impl Game {
    pub(crate) fn expose_pack(&mut self, element: Element, culprit: Option<MonsterKind>) {
        for slot in Letter::all() {
            let stack = self.hero.pack.get(slot).filter(|item| element.threatens(item));
            let lost =
                (0..stack.map_or(0, |item| item.count)).filter(|_| self.rng.one_in(3)).count();
            if lost > 0
                && !self.is_over()
                && let Some(ruined) = self.destroy_carried(slot, lost as u32)
                && ruined.kind.class == ItemClass::Potion
            {
                if element == Element::Fire {
                    self.breathe_vapors(&ruined);
                }
                let damage = self.rng.die(if element == Element::Fire { 6 } else { 4 });
                self.hurt(damage, Harm::BurstPotion, culprit);
                self.abuse(Attribute::Str);
            }
        }
        self.update_levitation();
    }
}
