//! Rust, corrosion, rot and burns on the hero's gear.

use quaff_catalog::{AttackEffect, BodySlot, Material};
use quaff_protocol::{Letter, Notice};

use crate::Game;
use crate::state::Item;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Decay {
    Rust,
    Corrosion,
    /// Burns take the same things.
    Rot,
}

impl Decay {
    pub(super) fn of(effect: AttackEffect) -> Self {
        match effect {
            AttackEffect::Rust => Self::Rust,
            AttackEffect::Corrode | AttackEffect::Acid => Self::Corrosion,
            _ => Self::Rot,
        }
    }

    fn threatens(self, item: &Item) -> bool {
        use Material::*;
        let is_weak = match self {
            Self::Rust => matches!(item.kind.material(), Some(Iron)),
            Self::Corrosion => matches!(item.kind.material(), Some(Iron | Copper)),
            Self::Rot => matches!(item.kind.material(), Some(Cloth | Leather | Wood)),
        };
        is_weak && !item.proof && item.erosion < 3
    }
}

impl Game {
    /// Returns whether the item could be harmed, even if a blessing then spared it.
    pub(crate) fn decay(&mut self, slot: Option<Letter>, decay: Decay) -> bool {
        let found = slot.and_then(|slot| Some((slot, self.hero.pack.get(slot)?)));
        let Some((slot, item)) = found.filter(|(_, item)| decay.threatens(item)) else {
            return false;
        };
        if !item.is_blessed() || self.rng.lucky(4, self.hero.total_luck()) != 0 {
            self.notice(Notice::GearDamaged);
            self.alter(slot, |item| item.erosion += 1);
        }
        true
    }

    pub(crate) fn outermost_body_armor(&self) -> Option<Letter> {
        let layers = [BodySlot::Cloak, BodySlot::Suit, BodySlot::Shirt];
        layers.into_iter().find_map(|place| self.hero.pack.slot_worn(place))
    }

    /// Picks again until it finds a piece to harm, or the body. Returns whether it was the body.
    pub(crate) fn decay_reaches_body(&mut self, decay: Decay) -> bool {
        use BodySlot::*;
        loop {
            match self.rng.pick_from(&[Helm, Suit, Shield, Gloves, Boots]) {
                Suit => {
                    self.decay(self.outermost_body_armor(), decay);
                    return true;
                }
                place if self.decay(self.hero.pack.slot_worn(place), decay) => return false,
                _ => {}
            }
        }
    }

    pub(crate) fn decay_armor(&mut self, decay: Decay) {
        self.decay_reaches_body(decay);
    }

    /// The outermost body piece, replaced in turn by helm, gloves, boots and shield at 1/4 each.
    pub(crate) fn some_armor(&mut self) -> Option<Letter> {
        let mut chosen = self.outermost_body_armor();
        for place in [BodySlot::Helm, BodySlot::Gloves, BodySlot::Boots, BodySlot::Shield] {
            if let Some(slot) = self.hero.pack.slot_worn(place)
                && (chosen.is_none() || self.rng.one_in(4))
            {
                chosen = Some(slot);
            }
        }
        chosen
    }

    /// Returns whether there was any.
    pub(crate) fn destroy_some_armor(&mut self) -> bool {
        let destroyed = self.some_armor().and_then(|slot| self.destroy_carried(slot, 1));
        self.update_levitation();
        destroyed.is_some()
    }

    pub(super) fn disenchant_armor(&mut self) {
        let slot = self.some_armor();
        self.disenchant(slot);
    }

    pub(super) fn disenchant(&mut self, slot: Option<Letter>) {
        if let Some(slot) = slot {
            self.alter(slot, |item| item.enchantment -= i8::from(item.enchantment > 0));
        }
    }
}
