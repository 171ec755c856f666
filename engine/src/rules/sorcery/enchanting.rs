//! The scrolls that enchant, charge and destroy gear.

use quaff_catalog::effects::Scroll;
use quaff_catalog::{Beatitude, ItemClass};
use quaff_protocol::{Condition, Harm, Letters, Notice};

use crate::Game;
use crate::rules::potion::Identifies;
use crate::state::{Item, Provenance};

impl Game {
    pub(super) fn read_enchant(&mut self, scroll: Scroll, beatitude: Beatitude) -> Identifies {
        let is_for_armor = scroll == Scroll::EnchantArmor;
        let slot = if is_for_armor { self.some_armor() } else { self.hero.pack.gear().wielded };
        let found = slot.and_then(|slot| Some((slot, self.hero.pack.get(slot)?)));
        let Some((slot, item)) = found.filter(|(_, it)| is_for_armor || it.kind.is_weapon()) else {
            return self.feel_nothing();
        };
        if self.hero.is(Condition::Confused) {
            let is_proof = beatitude != Beatitude::Cursed;
            self.alter(slot, |it| {
                (it.proof, it.erosion) = (is_proof, if is_proof { 0 } else { it.erosion })
            });
            return Identifies::No;
        }
        let plus = i32::from(item.enchantment);
        let safe = if !is_for_armor || item.kind.name.starts_with("elven") { 5 } else { 3 };
        let is_overdone = plus > safe && beatitude != Beatitude::Cursed;
        if is_overdone && if is_for_armor { !self.rng.one_in(plus) } else { self.rng.chance(2, 3) }
        {
            self.destroy_carried(slot, item.count);
            self.update_levitation();
            return Identifies::Yes;
        }
        let gain = beatitude.pick([self.rng.die((3 - plus / 3).clamp(1, 3)), 1, -1]);
        self.notice(Notice::HandsGlow);
        self.alter(slot, |it| {
            it.enchantment = (plus + gain).clamp(-99, 99) as i8;

            if is_for_armor || (gain > 0 && it.is_cursed()) {
                it.beatitude = if is_for_armor { beatitude } else { Beatitude::Uncursed };
                it.known.beatitude &= !is_for_armor;
            }
            it.known.provenance = Provenance::Unique;
        });
        (!self.is_blind()).into()
    }

    pub(super) fn read_destroy_armor(&mut self, is_cursed: bool) -> Identifies {
        let Some(slot) = self.some_armor() else { return self.feel_nothing() };
        if self.hero.is(Condition::Confused) {
            self.hero.pack.edit(slot, |item| item.proof = is_cursed);
            return Identifies::No;
        }
        if is_cursed && self.hero.pack.get(slot).is_some_and(|item| item.is_cursed()) {
            self.alter(slot, |item| item.enchantment = (item.enchantment - 1).max(-99));
            let turns = self.rng.between(10, 19);
            self.afflict(Condition::Stunned, turns);
            return Identifies::No;
        }
        self.destroy_carried(slot, 1);
        self.update_levitation();
        Identifies::Yes
    }

    /// It charges the first of `first` that can be charged.
    pub(super) fn read_charging(&mut self, beatitude: Beatitude, first: Letters) {
        if self.hero.is(Condition::Confused) {
            self.hero.energy.now = beatitude.pick([self.hero.energy.max, self.hero.energy.max, 0]);
            return self.notice(beatitude.pick([
                Notice::Energized,
                Notice::Energized,
                Notice::Drained,
            ]));
        }
        let takes_charge = |item: &Item| {
            item.kind.charges.is_some()
                || (item.kind.class == ItemClass::Ring && item.kind.enchantable)
        };
        let chosen =
            self.hero.pack.iter().find(|(slot, item)| first.contains(*slot) && takes_charge(item));
        let Some((slot, &item)) = chosen else { return self.notice(Notice::NothingHappens) };
        let Some([least, most]) = item.kind.charges else {
            let gain = beatitude.pick([self.rng.die(3), 1, -self.rng.die(2)]) as i8;
            self.alter(slot, |ring| ring.enchantment = (ring.enchantment + gain).clamp(-99, 99));
            return;
        };
        if item.kind.class == ItemClass::Wand
            && self.rng.chance(i32::from(item.renewals).pow(3), 343)
        {
            self.destroy_carried(slot, 1);
            let damage = self.rng.dice(i32::from(item.charges) + 2, 6);
            return self.hurt_physically(damage, Harm::Explosion, None);
        }
        let full = self.rng.between(least.into(), most.into());
        let filled = beatitude.pick([full, self.rng.die(full), 0]) as u8;
        let charges = if filled == 0 { 0 } else { filled.max(item.charges.saturating_add(1)) };
        self.notice(Notice::HandsGlow);
        self.hero.pack.edit(slot, |it| {
            (it.charges, it.renewals, it.known.details) =
                (charges, it.renewals.saturating_add(1), false)
        });
    }
}
