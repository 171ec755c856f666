//! Nymphs, monkeys and leprechauns.

use quaff_catalog::{AttackEffect, BodySlot, ItemKind};
use quaff_protocol::scenario::ItemPhrase;
use quaff_protocol::{Condition, EventKind, Letter};

use crate::Game;
use crate::state::{Item, MonsterIndex};

impl Game {
    /// What is worn is five times as likely. What covers it goes in its place.
    fn choose_loot(&mut self) -> Option<(Letter, Item)> {
        let pack = &self.hero.pack;
        let weighted = pack
            .iter()
            .flat_map(|it| std::iter::repeat_n(it, if it.1.worn.is_some() { 5 } else { 1 }));
        let (mut slot, item) = self.rng.pick(weighted)?;
        let mut place = item.worn;
        if matches!(place, Some(BodySlot::LeftRing | BodySlot::RightRing))
            && let Some(gloves) = pack.slot_worn(BodySlot::Gloves)
        {
            (slot, place) = (gloves, Some(BodySlot::Gloves));
        }
        let cover = match place {
            Some(BodySlot::Gloves) => pack.gear().wielded,
            Some(BodySlot::Suit | BodySlot::Shirt) => self.outermost_body_armor(),
            _ => None,
        };
        slot = cover.unwrap_or(slot);
        Some((slot, pack.get(slot)?))
    }

    /// A monkey, which snatches, flees on foot, and gives up on what is heavy or hard to get off.
    pub(super) fn steal_item(&mut self, who: MonsterIndex, effect: AttackEffect) {
        let is_monkey = effect == AttackEffect::Snatch;
        if let Some((slot, item)) = self.choose_loot() {
            let delay =
                item.kind.armor.filter(|_| item.worn.is_some()).map_or(0, |it| i32::from(it.delay));
            if is_monkey
                && (item.is_stuck() || item.weight() > 40 || (delay > 0 && self.rng.chance(9, 10)))
            {
                return;
            }
            if delay > 0 && !is_monkey {
                self.make_helpless(Condition::Helpless, delay);
            }
            if let Some(loot) = self.hero.pack.take(slot, item.count) {
                self.hand_to_thief(who, loot);
            }
        }
        self.make_off(who, !is_monkey);
    }

    pub(super) fn steal_gold(&mut self, who: MonsterIndex) {
        let purse = self.hero.gold.min(ItemPhrase::MAX_COUNT) as i32;
        let least = match purse {
            0 => return,
            ..50 => purse,
            50..100 => 25,
            100..500 => 50,
            500..1000 => 100,
            1000..5000 => 500,
            5000..10_000 => 1000,
            _ => 5000,
        };
        let amount = self.rng.between(least, purse) as u32;
        self.hero.gold -= amount;
        self.hand_to_thief(who, Item::new(ItemKind::GoldPiece, amount));
        self.make_off(who, true);
    }

    fn hand_to_thief(&mut self, who: MonsterIndex, mut loot: Item) {
        let (thief, item) = (self.actor(who), self.examine_item(&mut loot));
        self.emit(EventKind::Stolen { thief, item });
        self.knowledge.alarmed = true;
        self.level.give(who, Item { owed: 0, lit: false, ..loot });
    }

    fn make_off(&mut self, who: MonsterIndex, teleports: bool) {
        if teleports {
            self.teleport_monster(who);
        }
        self.scare(who, 0);
        self.update_levitation();
    }
}
