//! Dipping things into potions and water.

use quaff_catalog::{Beatitude, ItemClass, ItemKind, Potion, Quality, Terrain};
use quaff_protocol::{EventKind, Letter, Notice, Vessel};

use crate::Game;
use crate::generate::{filled, random_kind};
use crate::state::{Item, Known, Provenance};
use crate::turn::Time;

/// What a potion of water does to an item.
pub(super) fn douse(item: &mut Item, water: Beatitude) {
    use Beatitude::*;
    match water {
        Blessed => item.beatitude = item.beatitude.pick([Blessed, Blessed, Uncursed]),
        Cursed => item.beatitude = item.beatitude.pick([Uncursed, Cursed, Cursed]),
        Uncursed => item.wet(),
    }
}

/// What one potion becomes when this is dipped into it.
fn purified(dipped: ItemKind, potion: ItemKind) -> Option<ItemKind> {
    dipped.purifies.iter().find(|(before, _)| *before == potion).map(|&(_, after)| after)
}

impl Game {
    pub(crate) fn dip(&mut self, slot: Letter, into: Vessel) -> Time {
        let (Some(item), Some(stack)) = (self.examine_slot(slot), self.hero.pack.get(slot)) else {
            return Time::Free;
        };
        let changed = match into {
            Vessel::Here => {
                self.emit(EventKind::Dipped { item, into: None });
                if self.rules.dungeon.is_full() && self.level.at(self.hero.pos) == Terrain::Fountain
                {
                    self.dip_into_fountain(slot, &stack);
                    return Time::Spent;
                }
                self.alter(slot, Item::wet)
            }
            Vessel::Potion(bottle) => {
                let mut into = self.examine_slot(bottle);
                into.iter_mut().for_each(|potion| potion.count = 1);
                self.emit(EventKind::Dipped { item, into });
                self.dip_into_potion(slot, stack, bottle)
            }
        };
        if !changed {
            self.notice(Notice::NothingHappens);
        }
        Time::Spent
    }

    /// Returns whether anything came of it.
    fn dip_into_potion(&mut self, slot: Letter, stack: Item, bottle: Letter) -> bool {
        let Some(potion) = self.hero.pack.get(bottle) else { return false };
        if let Some(kind) = purified(stack.kind, potion.kind) {
            let mut pure =
                Item { kind, count: 1, wielded: false, known: Known::default(), ..potion };
            if pure.is_potion_of(Potion::Water) {
                pure.turn_to_water();
            } else {
                (pure.known.beatitude, pure.known.provenance) =
                    (potion.known.beatitude, Provenance::Unique);
            }
            self.exchange(bottle, pure, 1);
            return true;
        }
        let heals = matches!(
            potion.kind.potion,
            Some(Potion::Healing | Potion::ExtraHealing | Potion::FullHealing)
        );
        let used = if potion.is_potion_of(Potion::Water) {
            self.dip_into_water(slot, potion.beatitude)
        } else if [stack, potion].iter().any(|one| one.is_potion_of(Potion::Polymorph)) {
            self.dip_to_polymorph(slot, &stack, &potion)
        } else if stack.kind.class == ItemClass::Potion && stack.kind != potion.kind {
            self.hero.pack.take(bottle, 1);
            self.mix(slot, stack, potion.kind);
            return true;
        } else {
            let coats = stack.kind.poisonable && (heals || potion.is_potion_of(Potion::Sickness));
            coats && self.alter(slot, |missiles| missiles.poisoned = !heals)
        };
        if used {
            self.hero.pack.take(bottle, 1);
        }
        used
    }

    /// Holy and unholy water glow, which shows the new beatitude to a hero who can see.
    fn dip_into_water(&mut self, slot: Letter, water: Beatitude) -> bool {
        let sighted = !self.is_blind();
        self.alter(slot, |item| {
            let before = item.beatitude;
            douse(item, water);
            if water != Beatitude::Uncursed && item.beatitude != before {
                (item.known.beatitude, item.known.provenance) = (sighted, Provenance::Unique);
            }
        })
    }

    /// Nineteen times in twenty, the stack becomes a random kind of its class. Returns whether it
    /// did.
    fn dip_to_polymorph(&mut self, slot: Letter, stack: &Item, potion: &Item) -> bool {
        if stack.kind.has(Quality::Unique) || self.rng.one_in(20) {
            return false;
        }
        let kind = random_kind(self.rules.content, stack.kind.class, &mut self.rng);
        let new = Item {
            count: if kind.stacks { stack.count } else { 1 },
            beatitude: stack.beatitude,
            enchantment: if kind.enchantable { stack.enchantment } else { 0 },
            known: Known { provenance: Provenance::Unique, ..Known::default() },
            ..filled(self.rules.content, kind, &mut self.rng)
        };
        if kind != stack.kind {
            self.identify(if potion.is_potion_of(Potion::Polymorph) { potion } else { stack });
        }
        self.exchange(slot, new, stack.count);
        self.update_levitation();
        true
    }

    /// Changes a carried stack where it is, and tells of it. Returns whether anything changed.
    pub(crate) fn alter(&mut self, slot: Letter, change: impl Fn(&mut Item)) -> bool {
        let (Some(before), Some(old)) = (self.examine_slot(slot), self.hero.pack.get(slot)) else {
            return false;
        };
        self.hero.pack.edit(slot, change);
        if self.hero.pack.get(slot) == Some(old) {
            return false;
        }
        match self.examine_slot(slot) {
            Some(after) if after == before => {}
            Some(after) => self.emit(EventKind::ItemChanged { before, after }),
            None => self.emit(EventKind::ItemDestroyed { item: before }),
        }
        true
    }

    /// Takes `count` out of a slot, and gives the hero something new for them.
    pub(crate) fn exchange(&mut self, slot: Letter, mut new: Item, count: u32) {
        let Some(mut before) = self.examine_slot(slot) else { return };
        before.count = count;
        self.hero.pack.take(slot, count);
        let after = self.examine_item(&mut new);
        self.emit(EventKind::ItemChanged { before, after });
        if self.hero.pack.add_preferring(slot, new).is_none() {
            self.emit(EventKind::Dropped { item: after });
            self.come_to_rest(new, self.hero.pos);
        }
    }
}
