//! Mixing two kinds of potion.

use quaff_catalog::{Attribute, ItemClass, ItemKind, Potion, Recipe};
use quaff_protocol::{Harm, Letter, Notice};

use crate::Game;
use crate::generate::random_kind;
use crate::state::Item;

impl Game {
    /// The stack in `slot` meets one potion of the kind `other`, which is already used up.
    pub(super) fn mix(&mut self, slot: Letter, stack: Item, other: ItemKind) {
        let made = Recipe::of(stack.kind, other).and_then(|recipe| {
            if recipe.thirds == 3 || self.rng.chance(recipe.thirds.into(), 3) {
                Some(recipe.result)
            } else {
                recipe.otherwise
            }
        });
        // Only a part of a large stack mixes, and a smaller part if the result is magical.
        let magical = made.map_or(stack.kind.magical || other.magical, |kind| kind.magical);
        let size = stack.count as i32;
        let count = if magical {
            self.rng.between(size.min(3), size.min(8))
        } else {
            self.rng.between(size.min(7), size)
        } as u32;
        if stack.is_cursed() || stack.is_potion_of(Potion::Acid) || self.rng.one_in(10) {
            return self.blast(slot, &stack, count);
        }
        match made.or_else(|| self.botch(&stack)) {
            // The result is uncursed, and diluted unless it is water.
            Some(kind) => self.exchange(
                slot,
                Item { diluted: kind.potion != Some(Potion::Water), ..Item::new(kind, count) },
                count,
            ),
            None => {
                self.notice(Notice::Evaporated);
                self.destroy_carried(slot, count);
            }
        }
    }

    /// The mixture explodes. The potions are lost, and the hero is hurt and breathes their vapors.
    fn blast(&mut self, slot: Letter, stack: &Item, count: u32) {
        self.notice(Notice::Blast);
        self.wake_monsters_within(80);
        self.abuse(Attribute::Str);
        self.breathe_vapors(stack);
        self.destroy_carried(slot, count);
        let damage = self.rng.die(9) + count as i32;
        self.hurt(damage, Harm::Alchemy, None);
    }

    /// What comes of a pair without a recipe, if anything.
    fn botch(&mut self, stack: &Item) -> Option<ItemKind> {
        match if stack.diluted { 0 } else { self.rng.below(8) } {
            0 => Some(ItemKind::PotionOfWater),
            1 | 2 => Some(ItemKind::PotionOfSickness),
            3 => Some(random_kind(self.rules.content, ItemClass::Potion, &mut self.rng)),
            _ => None,
        }
    }
}
