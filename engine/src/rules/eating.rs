//! Meals and corpses.

use quaff_catalog::effects::MealEffect;
use quaff_catalog::{Attribute, Feature, Flag, ItemClass, MonsterKind, Peculiarity, Race, Trait};
use quaff_protocol::{Condition, Decline, Deed, EventKind, Failure, Harm, Hunger, Letter, Notice};

use crate::Game;
use crate::ruleset::Detail;
use crate::state::Item;
use crate::turn::Time;

const NEARLY_CHOKING: i32 = 1500;
const CHOKING: i32 = 2000;
const CORPSE_LIFETIME: i32 = 250;

/// How the first bite of a corpse turns out.
#[derive(PartialEq, Eq)]
enum FirstBite {
    GoesOn,
    Stops,
    Ruined,
}

/// The nutrition of a whole meal, and the turns that it takes.
pub(super) fn size_of(meal: &Item) -> (i32, u8) {
    let (nutrition, turns) = match (meal.species, meal.kind.food) {
        (Some(species), _) => (species.nutrition, 3 + (species.weight / 64) as u8),
        (None, Some(food)) => (food.nutrition, food.turns),
        (None, None) => (0, 1),
    };
    let share = match (meal.spoiled, meal.species) {
        (false, _) => 1,
        (true, None) => 2,
        (true, Some(_)) => 4,
    };
    (i32::from(nutrition) / share, turns.max(1))
}

fn rots(species: MonsterKind) -> bool {
    !species.has_feature(Feature::NeverRots)
}

impl Game {
    /// One piece from a slot, or else of the floor item with this id.
    pub(super) fn take_one(&mut self, slot: Option<Letter>, object: Option<u32>) -> Option<Item> {
        match slot {
            Some(slot) => self.hero.pack.take(slot, 1),
            None => self.find_underfoot(object).map(|index| {
                let mut piece = self.level.take_object(index, 1);
                if piece.for_sale {
                    self.put_on_bill(&mut piece);
                }
                Item { owed: 0, ..piece }
            }),
        }
    }

    pub(crate) fn eat(
        &mut self,
        slot: Option<Letter>,
        object: Option<u32>,
        decline: Option<Decline>,
    ) -> Time {
        let lying = || self.find_underfoot(object).map(|index| self.level.objects[index].1);
        let food = slot.map_or_else(lying, |slot| self.hero.pack.get(slot));
        if food.is_some_and(|food| food.kind.class != ItemClass::Food) {
            return self.fail(Failure::NotDone);
        }
        if let Some(tin) = food.filter(|food| food.tin.is_some()) {
            return self.open_tin(&tin, slot, decline);
        }
        let Some(mut meal) = self.take_one(slot, object) else { return self.fail(Failure::Gone) };
        let item = self.examine_item(&mut meal);
        let began_satiated = self.hero.hunger() == Hunger::Satiated;
        let first_bite = match meal.species {
            Some(species) if meal.bites == 0 => self.first_bite(&mut meal, species),
            None if meal.bites == 0 && self.rules.items.is_full() && self.has_gone_bad(&meal) => {
                self.bite_bad_food(&mut meal)
            }
            _ => FirstBite::GoesOn,
        };
        if first_bite == FirstBite::Ruined {
            return Time::Spent;
        }
        let mut stop = first_bite == FirstBite::Stops;
        let time = loop {
            stop |= self.bite(&mut meal, began_satiated);
            if meal.bites >= size_of(&meal).1 {
                self.emit(EventKind::Ate { item, finished: true });
                self.finish_meal(&meal);
                return Time::Spent;
            }
            if stop {
                break Time::Spent;
            }
            if !self.chew() {
                break Time::Free;
            }
        };
        self.emit(EventKind::Ate { item, finished: false });
        if slot.and_then(|slot| self.hero.pack.put_back(slot, meal)).is_none() {
            self.come_to_rest(meal, self.hero.pos);
        }
        self.take_stock();
        time
    }

    /// Spends an action of a meal. Returns whether the hero goes on eating.
    fn chew(&mut self) -> bool {
        // A change in hunger is no reason to stop: not the bite's, nor digestion's undoing of it.
        self.announce_changes();
        self.knowledge.alarmed = false;
        let told = self.observation().events.len();
        self.pass_time();
        if let Some([only]) = self.observation().events.get(told..)
            && matches!(only.kind, EventKind::HungerChanged { .. })
        {
            self.knowledge.alarmed = false;
        }
        !self.is_over() && !self.is_disturbed()
    }

    /// Returns whether the hero is too full to go on.
    fn bite(&mut self, meal: &mut Item, began_satiated: bool) -> bool {
        let (nutrition, turns) = size_of(meal);
        let eaten = |bites: u8| nutrition * i32::from(bites) / i32::from(turns);
        let before = self.hero.nutrition;
        self.hero.nutrition += eaten(meal.bites + 1) - eaten(meal.bites);
        meal.bites += 1;
        if began_satiated && self.hero.nutrition >= CHOKING {
            if self.rng.one_in(20) {
                self.hero.nutrition -= 1000;
                self.vomit();
            } else {
                self.die(Harm::Choking, None);
            }
            return true;
        }
        let warned = before < NEARLY_CHOKING && self.hero.nutrition >= NEARLY_CHOKING;
        if warned {
            self.notice(Notice::Stuffed);
        }
        warned
    }

    /// Eating one's own race or present form is cannibalism, except for orcs and Cavemen.
    pub(super) fn is_cannibalism(&self, species: MonsterKind, race: Option<Race>) -> bool {
        let hero = &self.hero;
        let own_form = hero.form.is_some_and(|form| form.kind == species);
        (race.or(species.race) == Some(hero.race) || own_form)
            && !hero.race.eats_own_race
            && !hero.role.has(Peculiarity::EatsOwnRace)
    }

    /// What the first mouthful of a species brings, from a corpse or a tin.
    pub(super) fn answer_for_eating(&mut self, species: MonsterKind, race: Option<Race>) {
        if self.rules.items.is_full() {
            self.taste_meat(species);
        }
        if self.is_cannibalism(species, race) {
            self.notice(Notice::Cannibalism);
            self.gain_trait(Trait::AggravateMonster);
            let loss = self.rng.between(2, 5);
            self.lose_luck(loss);
        }
        if species.has_feature(Feature::DeadlyToEat) {
            self.die(Harm::BadFood, None);
        }
    }

    /// An old corpse may be tainted, and some species are acidic or poisonous.
    fn first_bite(&mut self, corpse: &mut Item, species: MonsterKind) -> FirstBite {
        self.answer_for_eating(species, corpse.race);
        if self.is_over() {
            return FirstBite::Ruined;
        }
        let age = self.turn as i32 - corpse.died_on;
        let rot = age / self.rng.between(10, 29) + corpse.beatitude.pick([-2, 0, 2]);
        let rot = if rots(species) { rot } else { 0 };
        if rot > 5 && !(species == MonsterKind::AcidBlob && self.rules.items.is_full()) {
            let turns = self.rng.between(10, 19);
            self.sicken(Condition::FoodPoisoned, turns);
            return FirstBite::Ruined;
        }
        if species.has(Flag::Acidic) && !self.hero.has(Trait::AcidResistance) {
            let damage = self.rng.die(15);
            self.hurt(damage, Harm::Acid, None);
        } else if species.has(Flag::Poisonous) && self.rng.chance(4, 5) {
            self.swallow_poison();
        } else if rot >= 4 && self.rng.chance(4, 5) {
            let damage = self.rng.die(8);
            self.hurt(damage, Harm::BadFood, None);
        } else if rots(species) && self.rng.one_in(7) {
            return self.bite_bad_food(corpse);
        }
        if self.is_over() { FirstBite::Ruined } else { FirstBite::GoesOn }
    }

    fn swallow_poison(&mut self) {
        if self.hero.has(Trait::PoisonResistance) {
            return self.notice(Notice::Unaffected);
        }
        let (loss, damage) = (self.rng.die(4), self.rng.die(15));
        self.adjust(Attribute::Str, -loss);
        self.hurt(damage, Harm::Poison, None);
    }

    /// Bad food may confuse, blind or knock out the hero, and is less nourishing.
    fn bite_bad_food(&mut self, meal: &mut Item) -> FirstBite {
        self.notice(Notice::BadFood);
        if self.rng.one_in(4) {
            self.afflict_rolled(Condition::Confused, 2, 4);
        } else if self.rng.one_in(4) {
            self.afflict_rolled(Condition::Blind, 2, 10);
        } else if self.rng.one_in(3) {
            let turns = self.rng.die(10);
            self.pass_out(turns);
            return FirstBite::Stops;
        }
        meal.spoiled = true;
        FirstBite::GoesOn
    }

    fn finish_meal(&mut self, meal: &Item) {
        match meal.species {
            Some(species) => self.absorb_meat(species),
            None => {
                self.take_effect_of_meal(meal.kind.when_eaten);
                if self.rules.items.is_full() {
                    self.finish_prepared_food(meal);
                }
            }
        }
    }

    fn take_effect_of_meal(&mut self, effect: Option<MealEffect>) {
        match effect {
            Some(MealEffect::CureBlindness) => self.cure(&[Condition::Blind]),
            Some(MealEffect::FullHealing) => self.digest_nurse(),
            Some(MealEffect::GainLevel) => self.gain_level(),
            Some(effect) if self.rules.items.is_full() => self.take_rarer_effect_of_meal(effect),
            _ => {}
        }
    }

    /// What a finished corpse or tin gives.
    pub(super) fn absorb_meat(&mut self, species: MonsterKind) {
        if self.is_over() {
            return;
        }
        self.take_effect_of_meal(species.when_eaten);
        if self.rules.items.is_full() {
            return self.absorb_meat_fully(species);
        }
        if let Some(gift) = self.rng.pick(species.conveys.iter())
            && (gift == Trait::Telepathy || self.rng.chance(species.level.into(), 15))
        {
            self.gain_trait(gift);
        }
    }

    pub(crate) fn gain_trait(&mut self, gained: Trait) {
        if !self.knowledge.traits.contains(gained) {
            self.emit(EventKind::TraitGained { gained });
        }
        self.hero.acquired.insert(gained);
        self.knowledge.traits.insert(gained);
    }

    /// A species that revives does so once its corpse is 12 turns old, from the floor or from the pack.
    fn revive_corpse(&mut self) {
        let now = self.turn as i32;
        // In the full game it has a chance on each turn up to the 50th, and then stays dead.
        let ages = match self.rules.monsters {
            Detail::Simple => 12..=i32::MAX,
            Detail::Full if self.rng.chance(10, 42) => 2..=50,
            Detail::Full => return,
        };
        let is_due = |item: &Item| {
            item.corpse_of().is_some_and(|kind| kind.has_feature(Feature::Revives))
                && ages.contains(&(now - item.died_on))
        };
        let lying = self.level.objects.iter().position(|(_, item)| is_due(item));
        let carried = self.hero.pack.iter().find(|(_, item)| is_due(item)).map(|(slot, _)| slot);
        let in_pack = || Some((self.hero.pos, self.hero.pack.get(carried?)?));
        let due = lying.map(|index| self.level.objects[index]).or_else(in_pack);
        let Some((near, Item { species: Some(kind), .. })) = due else { return };
        let Some(pos) = self.level.vacancy_near(near, self.hero.pos, &mut self.rng) else { return };
        match (lying, carried) {
            (Some(index), _) => _ = self.level.take_object(index, 1),
            (None, slot) => _ = slot.and_then(|slot| self.destroy_carried(slot, 1)),
        }
        let who = self.spawner().create(kind, pos, None);
        self.witness(who, Deed::Revived);
    }

    /// Their time is only roughly fixed, so this need not look on every turn.
    pub(crate) fn rot_corpses(&mut self) {
        if !self.turn.is_multiple_of(10) {
            return;
        }
        self.revive_corpse();
        let now = self.turn as i32;
        let has_rotted = |item: &Item| {
            item.corpse_of().is_some_and(rots) && now - item.died_on >= CORPSE_LIFETIME
        };
        while let Some(index) = self.level.objects.iter().position(|(_, item)| has_rotted(item)) {
            self.level.take_object(index, 1);
        }
        loop {
            let rotten = self.hero.pack.iter().find(|(_, item)| has_rotted(item));
            let Some((slot, _)) = rotten else { break };
            self.destroy_carried(slot, 1);
        }
    }
}
