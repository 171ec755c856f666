//! The part of a scenario that is public.

use quaff_catalog::{Beatitude, ItemKind, Named, Tin};

use super::{ItemPhrase, Scenario};

impl Scenario {
    /// The same scenario with nothing left of what it calls unidentified. Each such item becomes
    /// the first kind that could look like it, uncursed and +0, and no look stays fixed.
    pub fn without_secrets(&self) -> Self {
        let mut public = self.clone();
        public.appearances.clear();
        let of_monsters = public.monsters.iter_mut().flat_map(|monster| &mut monster.inventory);
        let carried = public.hero.inventory.iter_mut().flatten().chain(of_monsters);
        let lying = public.objects.iter_mut().map(|object| &mut object.item);
        for choice in carried.map(|stock| &mut stock.item).chain(lying) {
            choice.options_mut().iter_mut().filter(|item| item.unidentified).for_each(blank_out);
        }
        public
    }
}

fn blank_out(phrase: &mut ItemPhrase) {
    let looks_alike = |kind: &&ItemKind| kind.looks.is_some() && kind.looks == phrase.kind.looks;
    if let Some(&first) = ItemKind::IN_ANY_GAME.iter().find(looks_alike) {
        (phrase.kind, phrase.lit) = (first, false);
    }
    if phrase.tin.is_some() {
        (phrase.tin, phrase.species) = (Some(Tin::Spinach), None);
    }
    (phrase.beatitude, phrase.enchantment, phrase.charges) = (Beatitude::Uncursed, 0, None);
}
