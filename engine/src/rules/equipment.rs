//! Picking up, dropping, wielding and wearing.

use quaff_catalog::effects::{Bonus, Scroll};
use quaff_catalog::{Beatitude, BodySlot, Feature, ItemClass, ItemKind, Quality, Trait};
use quaff_protocol::scenario::ItemPhrase;
use quaff_protocol::{Condition, EventKind, Failure, Letter};

use crate::state::{Hero, Item};
use crate::turn::Time;
use crate::{Game, legality};

/// The traits whose source gives itself away when it is put on, in the full game.
const SHOWY: [Trait; 5] = [
    Trait::Levitation,
    Trait::Invisibility,
    Trait::Stealth,
    Trait::Displacement,
    Trait::Strangulation,
];

impl Game {
    /// The place in the level's list of the floor item that the hero means.
    pub(crate) fn find_underfoot(&self, object: Option<u32>) -> Option<usize> {
        let id = legality::underfoot(self.observation(), object).ok()?.id;
        let here = self.hero.pos;
        self.level.objects.iter().position(|(pos, item)| *pos == here && item.known.id == id)
    }

    pub(crate) fn pick_up(&mut self, object: Option<u32>) -> Time {
        match self.find_underfoot(object) {
            Some(index) => self.pick_up_object(index),
            None => self.fail(Failure::Gone),
        }
    }

    fn pick_up_object(&mut self, index: usize) -> Time {
        let mut item = self.level.objects[index].1;
        let mut seen = self.examine_item(&mut item);
        if self.rules.items.is_full() {
            if let Some(time) = self.balk_at_lifting(index, &mut item) {
                return time;
            }
            seen.unpaid = item.owed > 0;
        }
        if !self.stow(item) {
            self.hero.fortunes.debt -=
                item.owed.saturating_mul(item.count).min(self.hero.fortunes.debt);
            return self.fail(Failure::PackFull);
        }
        self.level.take_object(index, item.count);
        self.emit(EventKind::PickedUp { item: seen });
        Time::Spent
    }

    /// Readies an item for the pack. Returns the time lost if it does not get there.
    fn balk_at_lifting(&mut self, index: usize, item: &mut Item) -> Option<Time> {
        if item.kind.has(Quality::Container) {
            self.weigh_contents(item);
            self.level.objects[index].1 = *item;
        }
        let (capacity, weight) = (self.hero.attributes().capacity(), super::minds::weight_of(item));
        if item.is_mimicry || weight > 3 * capacity - self.hero.pack.gear().weight {
            return Some(self.fail(Failure::TooHeavy));
        }
        let is_bare_handed = self.hero.pack.worn(BodySlot::Gloves).is_none();
        if let Some(species) = item
            .corpse_of()
            .filter(|it| is_bare_handed && it.has_feature(Feature::PetrifiesOnTouch))
        {
            self.turn_to_stone(species);
        }
        if item.kind.scroll == Some(Scroll::ScareMonster) {
            if item.is_cursed() || (item.renewals > 0 && !item.is_blessed()) {
                let mut dust = self.level.take_object(index, u32::MAX);
                let item = self.examine_item(&mut dust);
                self.emit(EventKind::ItemDestroyed { item });
                return Some(Time::Spent);
            }
            (item.renewals, item.beatitude) = (u8::from(!item.is_blessed()), Beatitude::Uncursed);
        }
        if item.for_sale {
            self.put_on_bill(item);
        }
        None
    }

    /// Puts an item in the pack or purse. Returns whether there was room.
    pub(crate) fn stow(&mut self, item: Item) -> bool {
        if item.kind.class == ItemClass::Gold {
            self.hero.gold = self.hero.gold.saturating_add(item.count);
            return true;
        }
        self.hero.pack.add(item).is_some()
    }

    /// In the small game, gold is the one thing that is picked up just by arriving on it, unless it would weigh the
    /// hero down.
    pub(crate) fn autopickup(&mut self) {
        if self.rules.items.is_full() {
            return;
        }
        let is_light_gold = |hero: &Hero, (pos, item): &(_, Item)| {
            *pos == hero.pos
                && item.kind.class == ItemClass::Gold
                && hero.encumbrance_with_gold(item.count) == hero.encumbrance()
        };
        while let Some(index) =
            self.level.objects.iter().position(|object| is_light_gold(&self.hero, object))
        {
            let _ = self.pick_up_object(index);
        }
    }

    /// Returns whether a curse holds the item fast, and if so, the hero finds that out.
    pub(crate) fn is_held_by_curse(&mut self, slot: Letter) -> bool {
        let stuck = self.hero.pack.get(slot).is_some_and(|item| item.is_stuck());
        if stuck {
            self.hero.pack.edit(slot, |item| item.known.beatitude = true);
            self.tell_of_failure(Failure::Cursed);
        }
        stuck
    }

    /// Takes up to `count` out of a slot, unless a curse prevents it.
    pub(crate) fn let_go(&mut self, slot: Letter, count: u32) -> Option<Item> {
        if self.is_held_by_curse(slot) { None } else { self.hero.pack.take(slot, count) }
    }

    pub(crate) fn drop_item(&mut self, slot: Letter, count: Option<u32>) -> Time {
        let count = count.unwrap_or(ItemPhrase::MAX_COUNT);
        let Some(mut item) = self.let_go(slot, count) else { return Time::Free };
        let seen = self.examine_item(&mut item);
        self.emit(EventKind::Dropped { item: seen });
        if !self.reaches_floor() {
            self.fall_to_ground(item, self.hero.pos);
        } else {
            self.come_to_rest(item, self.hero.pos);
        }
        Time::Spent
    }

    pub(crate) fn drop_gold(&mut self, count: Option<u32>) -> Time {
        let count = count.unwrap_or(self.hero.gold).min(ItemPhrase::MAX_COUNT);
        let mut gold = Item::new(quaff_catalog::ItemKind::GoldPiece, count);
        self.hero.gold -= count;
        let item = self.examine_item(&mut gold);
        self.emit(EventKind::Dropped { item });
        self.come_to_rest(gold, self.hero.pos);
        Time::Spent
    }

    pub(crate) fn destroy_carried(&mut self, slot: Letter, count: u32) -> Option<Item> {
        let mut item = self.examine_slot(slot)?;
        item.count = count;
        self.emit(EventKind::ItemDestroyed { item });
        self.hero.pack.take(slot, count)
    }

    pub(crate) fn wield(&mut self, wanted: Option<Letter>) -> Time {
        if self.hero.pack.gear().wielded.is_some_and(|slot| self.is_held_by_curse(slot)) {
            return Time::Free;
        }
        self.hero.pack.edit_all(|slot, item| {
            item.wielded = Some(slot) == wanted;
            item.quivered &= !item.wielded;
        });
        let item = wanted.and_then(|slot| self.examine_slot(slot));
        self.emit(EventKind::Wielded { item });
        Time::Spent
    }

    pub(crate) fn wear(&mut self, slot: Letter) -> Time {
        let view = self.observation();
        let find = if self.rules.senses.is_full() {
            quaff_protocol::legality::place_for
        } else {
            legality::body_slot_for
        };
        let (place, attributes) =
            (view.item(slot).and_then(|item| find(view, item)), self.hero.attributes());
        let is_cursing =
            |kind| matches!(kind, ItemKind::DunceCap | ItemKind::HelmOfOppositeAlignment);
        self.hero.pack.edit(slot, |item| {
            (item.worn, item.wielded, item.quivered) = (place, false, false);
            if is_cursing(item.kind) {
                (item.beatitude, item.known.beatitude) = (Beatitude::Cursed, true);
            }
            // The change in AC gives the enchantment away.
            item.known.details |= item.kind.armor.is_some() || item.protection() != 0;
        });
        let (Some(seen), Some(item)) = (self.examine_slot(slot), self.hero.pack.get(slot)) else {
            return Time::Free;
        };
        self.emit(EventKind::Wore { item: seen });
        let was_aloft = self.hero.aloft;
        self.update_levitation();
        let protects =
            item.kind.enchantment_adds_to == Some(Bonus::Protection) && item.enchantment != 0;
        let shows_itself = self.rules.items.is_full()
            && (self.hero.attributes() != attributes
                || is_cursing(item.kind)
                || item.kind.grants.is_some_and(|it| SHOWY.contains(&it)));
        if shows_itself && item.kind.class == ItemClass::Ring {
            self.hero.pack.edit(slot, |ring| ring.known.details = true);
        }
        if shows_itself
            || protects
            || self.hero.aloft != was_aloft
            || item.kind.grants == Some(Trait::VeryFast)
        {
            self.identify(&item);
        }
        self.take_time_to_dress(&item);
        Time::Spent
    }

    /// The piece protects until it is off, which is when its delay ends.
    pub(crate) fn take_off(&mut self, slot: Letter) -> Time {
        let Some(item) = self.hero.pack.get(slot) else { return Time::Free };
        if self.is_held_by_curse(slot) {
            return Time::Free;
        }
        let time = if self.take_time_to_dress(&item) {
            self.pass_time();
            Time::Free
        } else {
            Time::Spent
        };
        // A thief may have been quicker.
        if !self.is_over() && self.hero.pack.get(slot).is_some() {
            self.unwear(slot);
            self.update_levitation();
        }
        time
    }

    pub(super) fn unwear(&mut self, slot: Letter) {
        self.hero.pack.edit(slot, |item| item.worn = None);
        if let Some(item) = self.examine_slot(slot) {
            self.emit(EventKind::TookOff { item });
        }
    }

    /// Returns whether it takes more than the one action.
    fn take_time_to_dress(&mut self, item: &Item) -> bool {
        let delay = item.kind.armor.map_or(0, |armor| armor.delay);
        if delay > 1 {
            self.make_helpless(Condition::Helpless, delay.into());
        }
        delay > 1
    }
}
