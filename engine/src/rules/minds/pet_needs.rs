//! What pets eat and carry, and how they fare without the hero.

use quaff_catalog::{Feature, Flag, ItemClass, ItemKind, Material, MonsterKind, Size, Trait};
use quaff_protocol::MonsterCondition::Confused;
use quaff_protocol::{Attitude, Deed};

use super::goods::weight_of;
use crate::Game;
use crate::rules::Cause;
use crate::rules::eating::size_of;
use crate::state::{Item, Monster, MonsterIndex};

/// The turns after it grew hungry on which a pet weakens, and on which it starves.
const WEAKENS_AFTER: u32 = 500;
const STARVES_AFTER: u32 = 750;

/// Best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Appeal {
    Treat,
    Meal,
    Fallback,
}

impl Monster {
    pub(super) fn appeal_of(&self, item: &Item, turn: u32) -> Option<Appeal> {
        use ItemKind::*;
        if item.kind.class != ItemClass::Food || item.tin.is_some() || item.is_mimicry {
            return None;
        }
        let (eats_meat, eats_plants) =
            (self.kind.has_feature(Feature::Carnivore), self.kind.has_feature(Feature::Herbivore));
        let is_starving = self.mind.wasted > 0;
        let (suits, appeal) = match (item.kind, item.corpse_of()) {
            (_, Some(species)) if self.shuns(species, turn as i32 - item.died_on) => return None,
            (_, Some(species)) if matches!(species.symbol, 'b' | 'j' | 'F') => {
                (eats_plants, Appeal::Meal)
            }
            (Corpse | Egg, _) => (eats_meat, Appeal::Meal),
            (TripeRation | Meatball | MeatStick | MeatRing | HugeChunkOfMeat, _) => {
                (eats_meat, Appeal::Treat)
            }
            (Apple | Carrot, _) => (eats_plants, Appeal::Treat),
            (kind, _)
                if kind.made_of == Some(Material::Plant)
                    && kind.food.is_some_and(|it| it.nutrition <= 250) =>
            {
                (eats_plants, Appeal::Fallback)
            }
            _ => (eats_meat, Appeal::Fallback),
        };
        if suits { Some(appeal) } else { is_starving.then_some(Appeal::Fallback) }
    }

    fn shuns(&self, meat: MonsterKind, age: i32) -> bool {
        let lacks = |resistance| !self.kind.resists.contains(resistance);
        (age >= 50 && !meat.has_feature(Feature::NeverRots))
            || (meat.has(Flag::Poisonous) && lacks(Trait::PoisonResistance))
            || (meat.has(Flag::Acidic) && lacks(Trait::AcidResistance))
            || (meat.has_feature(Feature::PetrifiesOnTouch) && lacks(Trait::StoningResistance))
    }

    /// Its timers and wounds, and a pet's loyalty, after turns on a level that the hero had left.
    pub(crate) fn catch_up(&mut self, turns: u32, now: u32) {
        use quaff_protocol::MonsterCondition::{Stunned, Trapped};
        let period = if self.kind.has(Flag::Regenerates) { 1 } else { 20 };
        self.hp.heal((turns / period).min(self.hp.max as u32) as i32);
        (0..turns.min(127)).for_each(|_| self.tick_timers());
        for (condition, lasts) in [(Stunned, 5), (Trapped, 20), (Confused, 25)] {
            if turns > lasts {
                self.cure(condition);
            }
        }
        self.mind.rest = u32::from(self.mind.rest).saturating_sub(turns) as u8;
        self.mind.eating = u32::from(self.mind.eating).saturating_sub(turns) as u8;
        if self.attitude == Attitude::Tame {
            self.tameness = u32::from(self.tameness).saturating_sub((turns + 75) / 150) as u8;
            if self.mind.fed_until > 0 && now > self.mind.fed_until + STARVES_AFTER {
                (self.attitude, self.tameness) = (Attitude::Hostile, 0);
            } else if self.tameness == 0 {
                self.attitude = Attitude::Peaceful;
            }
        }
    }
}

impl Game {
    /// Returns whether hunger or a meal takes up the action.
    pub(super) fn tend_appetite(&mut self, who: MonsterIndex) -> bool {
        let pet = &mut self.level.monsters[who];
        if pet.mind.fed_until == 0 {
            (pet.mind.fed_until, pet.mind.fetch) = (self.turn + 1000, self.hero.base.cha);
        }
        if pet.mind.eating > 0 {
            pet.mind.eating -= 1;
            return true;
        }
        let eats =
            pet.kind.has_feature(Feature::Carnivore) || pet.kind.has_feature(Feature::Herbivore);
        if eats && self.turn > pet.mind.fed_until + STARVES_AFTER {
            self.kill(who, Cause::NoOne);
            return true;
        }
        if eats
            && self.turn > pet.mind.fed_until + WEAKENS_AFTER
            && pet.mind.wasted == 0
            && pet.hp.max > 1
        {
            let lost = (pet.hp.max - (pet.hp.max / 3).max(1)).min(u16::MAX.into());
            (pet.mind.wasted, pet.hp.max) = (lost as u16, pet.hp.max - lost);
            pet.hp.heal(0);
            pet.afflict(Confused, 0);
            self.witness(who, Deed::LookedIll);
        }
        false
    }

    pub(super) fn feed(&mut self, who: MonsterIndex, food: &Item) {
        let (pet, (nutrition, turns)) = (&mut self.level.monsters[who], size_of(food));
        let factor = match pet.kind.size {
            Size::Tiny => 8,
            Size::Small => 6,
            Size::Medium => 5,
            Size::Large => 4,
            _ => 3,
        };
        pet.mind.fed_until = pet.mind.fed_until.max(self.turn) + factor * nutrition as u32;
        pet.mind.fed_until = pet.mind.fed_until.min(self.turn + 100_000);
        pet.mind.fetch = pet.mind.fetch.max(1);
        (pet.mind.eating, pet.tameness) = (turns, pet.tameness.saturating_add(1).min(20));
        pet.hp.max += i32::from(std::mem::take(&mut pet.mind.wasted));
        pet.cure(Confused);
        self.witness(who, Deed::Ate);
    }

    /// Food that is thrown to a pet or a domestic animal. Returns whether it was eaten.
    pub(crate) fn offer_food(&mut self, who: MonsterIndex, food: &Item) -> bool {
        let beast = &mut self.level.monsters[who];
        let is_won = beast.kind.has(Flag::Domestic) || beast.attitude == Attitude::Tame;
        if !is_won || food.kind.class != ItemClass::Food || beast.is_helpless() {
            return false;
        }
        let is_liked = beast.appeal_of(food, self.turn).is_some();
        if beast.attitude != Attitude::Tame && is_liked {
            self.befriend(who);
        } else if beast.attitude == Attitude::Hostile {
            beast.attitude = Attitude::Peaceful;
        }
        if is_liked {
            self.feed(who, food);
        }
        is_liked
    }

    /// Makes it a pet. Those who have a post or a name of their own only stop fighting.
    pub(crate) fn befriend(&mut self, who: MonsterIndex) {
        self.release_hero_from(who);
        self.level.unmask(who);
        let monster = &mut self.level.monsters[who];
        if monster.kind.symbol == '@' || monster.kind.has(Flag::Unique) {
            monster.attitude = Attitude::Peaceful;
        } else if monster.attitude != Attitude::Tame {
            monster.tame(if monster.kind.has(Flag::Domestic) { 10 } else { 5 });
            (monster.mind.fed_until, monster.mind.fetch) = (self.turn + 1000, self.hero.base.cha);
            self.witness(who, Deed::Tamed);
        }
    }

    /// The place in the level's list of what it is fetching.
    pub(super) fn burden_of(&self, who: MonsterIndex) -> Option<usize> {
        let mut loose =
            self.level.belongings(who).filter(|(_, it)| it.worn.is_none() && !it.wielded);
        self.level.monsters[who].has_items.then(|| loose.next()).flatten().map(|(index, _)| index)
    }

    pub(super) fn would_fetch(&self, who: MonsterIndex, item: &Item) -> bool {
        let pet = &self.level.monsters[who];
        let weight =
            if pet.has_hands() { weight_of(item) } else { weight_of(&Item { count: 1, ..*item }) };
        !item.is_cursed()
            && !item.is_mimicry
            && !item.kind.has(quaff_catalog::Quality::Unique)
            && item.kind.scroll != Some(quaff_catalog::effects::Scroll::ScareMonster)
            && !pet.kind.has_feature(Feature::CannotPickUp)
            && item.corpse_of().is_none_or(|it| !it.has_feature(Feature::PetrifiesOnTouch))
            && weight <= pet.capacity() - self.load_of(who)
    }

    /// It may drop its load, or eat or take what it stands on. Returns whether it ate.
    pub(super) fn mind_own_square(&mut self, who: MonsterIndex) -> bool {
        let pet = self.level.monsters[who];
        let (fetch, reach) = (i32::from(pet.mind.fetch), pet.pos.distance_squared(self.hero.pos));
        if let Some(index) = self.burden_of(who) {
            if (self.rng.one_in(reach + 1) || self.rng.one_in(fetch)) && self.rng.chance(fetch, 10)
            {
                let item = self.level.take_carried(index, u32::MAX);
                self.witness(who, Deed::Dropped);
                self.come_to_rest(item, pet.pos);
                self.level.monsters[who].mind.fetch = pet.mind.fetch.saturating_sub(1).max(1);
            }
            return false;
        }
        let Some((index, &top)) = self.level.pile(pet.pos).next_back() else { return false };
        if pet
            .appeal_of(&top, self.turn)
            .is_some_and(|it| it <= Appeal::Meal || pet.mind.wasted > 0)
        {
            let meal = self.level.take_object(index, 1);
            self.feed(who, &meal);
            return true;
        }
        if self.would_fetch(who, &top)
            && self.rng.chance(fetch + 3, 20)
            && (!self.rng.one_in(reach) || self.rng.one_in(fetch))
        {
            let item = self.level.take_object(index, if pet.has_hands() { u32::MAX } else { 1 });
            self.level.give(who, item);
            self.witness(who, Deed::PickedUp);
            self.dress(who);
        }
        false
    }
}
