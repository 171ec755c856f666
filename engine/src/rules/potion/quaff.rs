//! Drinking.

use quaff_catalog::Attribute::{self, Con, Dex, Int, Wis};
use quaff_catalog::Beatitude::{self, Blessed, Cursed, Uncursed};
use quaff_catalog::{Alignment, Named, Peculiarity, Potion, Trait};
use quaff_protocol::{
    Actor, Condition, Deed, EventKind, Harm, Letter, MonsterCondition, Notice, Remedy, Squares,
};

use super::Identifies;
use super::healing::HealingStrength;
use crate::Game;
use crate::rules::{Answers, no_rule_for};
use crate::state::{Item, MonsterIndex, experience_for};
use crate::turn::Time;

impl Game {
    pub(crate) fn quaff(&mut self, slot: Letter, answers: Answers) -> Time {
        let (Some(mut item), Some(bottle)) =
            (self.examine_slot(slot), self.hero.pack.take(slot, 1))
        else {
            return Time::Free;
        };
        item.count = 1;
        if !self.hero_frees_occupant(&bottle, answers.wish) {
            self.emit(EventKind::Quaffed { who: Actor::Hero, item });
            if bottle
                .kind
                .potion
                .is_some_and(|potion| self.drink(potion, &bottle, answers) == Identifies::Yes)
            {
                self.identify_by_use(&bottle);
            }
        }
        self.hero.cap_figures();
        Time::Spent
    }

    pub(crate) fn drink(&mut self, potion: Potion, bottle: &Item, answers: Answers) -> Identifies {
        let beatitude = bottle.beatitude;
        match potion {
            Potion::Healing => self.quaff_healing(HealingStrength::Plain, beatitude),
            Potion::ExtraHealing => self.quaff_healing(HealingStrength::Extra, beatitude),
            Potion::FullHealing => self.quaff_healing(HealingStrength::Full, beatitude),
            Potion::Paralysis => self.quaff_paralysis(beatitude),
            Potion::GainEnergy => self.quaff_gain_energy(beatitude),
            Potion::Sleeping => self.quaff_sleeping(beatitude),
            Potion::Sickness => self.quaff_sickness(beatitude),
            Potion::Polymorph => self.polymorph_hero(answers.form),
            Potion::Oil => self.quaff_oil(bottle),
            Potion::Levitation => return self.quaff_levitation(beatitude, answers.escape),
            Potion::GainAbility => return self.quaff_gain_ability(beatitude),
            Potion::RestoreAbility => return self.quaff_restore_ability(beatitude),
            Potion::Confusion => {
                let masked = self.hero.is(Condition::Hallucinating);
                return (self.dose(Condition::Confused, beatitude.pick([8, 16, 24]), 7) && !masked)
                    .into();
            }
            Potion::Blindness => {
                return self.dose(Condition::Blind, beatitude.pick([125, 250, 375]), 200).into();
            }
            Potion::Hallucination => {
                return self
                    .dose(Condition::Hallucinating, beatitude.pick([300, 600, 900]), 200)
                    .into();
            }
            Potion::Speed => return self.quaff_speed(beatitude),
            Potion::Invisibility => return self.quaff_invisibility(beatitude),
            Potion::SeeInvisible => return self.quaff_see_invisible(beatitude),
            Potion::GainLevel => return self.quaff_gain_level(beatitude),
            Potion::Enlightenment => return self.quaff_enlightenment(beatitude),
            Potion::MonsterDetection => return self.quaff_monster_detection(beatitude),
            Potion::ObjectDetection => return self.quaff_object_detection(),
            Potion::Booze => return self.quaff_booze(bottle),
            Potion::FruitJuice => {
                self.hero.nutrition +=
                    beatitude.pick([30, 20, 10]) / (1 + i32::from(bottle.diluted));
                return self.taste(Notice::FruityTaste);
            }
            Potion::Acid => {
                if self.hero.is(Condition::Stoning) {
                    self.cure(&[Condition::Stoning]);
                }
                if self.burn_with_acid(beatitude, None) {
                    self.abuse(Con);
                }
                return Identifies::No;
            }
            Potion::Water => return self.quaff_water(beatitude),
        }
        Identifies::Yes
    }

    fn taste(&mut self, notice: Notice) -> Identifies {
        self.notice(notice);
        Identifies::No
    }

    /// The end of a quaff that did nothing to notice.
    pub(crate) fn feel_nothing(&mut self) -> Identifies {
        let hallucinating = self.hero.is(Condition::Hallucinating);
        self.taste(if hallucinating { Notice::NormalFeeling } else { Notice::PeculiarFeeling })
    }

    /// Adds `least` turns and less than `spread` more. Returns whether the condition is new.
    fn dose(&mut self, condition: Condition, least: i32, spread: i32) -> bool {
        let is_new = !self.hero.is(condition);
        let turns = least + self.rng.below(spread);
        self.afflict(condition, turns);
        if !is_new {
            let _ = self.feel_nothing();
        }
        is_new
    }

    fn quaff_gain_ability(&mut self, beatitude: Beatitude) -> Identifies {
        match beatitude {
            Blessed => Attribute::ALL.iter().for_each(|&attribute| _ = self.adjust(attribute, 1)),
            Uncursed => {
                (0..6).any(|_| {
                    let attribute = self.rng.pick_from(Attribute::ALL);
                    self.adjust(attribute, 1)
                });
            }
            Cursed => return self.taste(Notice::FoulTaste),
        }
        Identifies::Yes
    }

    fn quaff_restore_ability(&mut self, beatitude: Beatitude) -> Identifies {
        if beatitude == Cursed {
            return self.taste(Notice::BlandTaste);
        }
        self.notice(Notice::Refreshed);
        self.restore_attributes(u8::MAX, beatitude == Blessed);
        self.restore_levels(if beatitude == Blessed { u8::MAX } else { 1 });
        Identifies::No
    }

    fn quaff_speed(&mut self, beatitude: Beatitude) -> Identifies {
        if self.hero.is(Condition::WoundedLegs) && beatitude != Cursed {
            self.cure(&[Condition::WoundedLegs]);
            return Identifies::No;
        }
        let was_very_fast = self.hero.is_very_fast();
        self.dose(Condition::Hasted, beatitude.pick([160, 100, 40]), 10);
        self.exercise(Dex);
        (!was_very_fast).into()
    }

    fn quaff_invisibility(&mut self, beatitude: Beatitude) -> Identifies {
        let identifies = !self.is_blind() && !self.hero.is(Condition::Invisible);
        if beatitude == Blessed {
            self.gain_trait(Trait::Invisibility);
        } else {
            self.dose(Condition::Invisible, 31, 15);
        }
        if beatitude == Cursed {
            self.level
                .monsters
                .iter_mut()
                .for_each(|monster| monster.cure(MonsterCondition::Asleep));
        }
        identifies.into()
    }

    fn quaff_see_invisible(&mut self, beatitude: Beatitude) -> Identifies {
        self.notice(Notice::FruityTaste);
        if beatitude == Blessed {
            self.hero.acquired.insert(Trait::SeeInvisible);
        } else {
            let from = self.hero.sees_invisible_until.max(self.turn);
            self.hero.sees_invisible_until = from.saturating_add(self.rng.between(750, 849) as u32);
        }
        if beatitude != Cursed {
            self.cure(&[Condition::Blind]);
        }
        (self.hero.is(Condition::Invisible) && !self.is_blind()).into()
    }

    fn quaff_gain_level(&mut self, beatitude: Beatitude) -> Identifies {
        if beatitude == Cursed {
            let Some(above) = self.level.above().filter(|_| !self.level.kind.is_plane()) else {
                return self.taste(Notice::Dread);
            };
            self.notice(Notice::RoseThroughCeiling);
            self.change_level(above, |_| None);
            return Identifies::No;
        }
        self.gain_level();
        if beatitude == Blessed {
            let (least, next) =
                (experience_for(self.hero.level), experience_for(self.hero.level + 1));
            let progress = self.rng.below((next - least) as i32) as u32;
            self.hero.experience = self.hero.experience.max(least + progress);
        }
        Identifies::Yes
    }

    /// Hidden traits become known, and with them the worn items that they come from.
    pub(crate) fn quaff_enlightenment(&mut self, beatitude: Beatitude) -> Identifies {
        if beatitude == Cursed {
            self.abuse(Wis);
            return self.taste(Notice::Dread);
        }
        if beatitude == Blessed {
            self.adjust(Int, 1);
            self.adjust(Wis, 1);
        }
        self.notice(Notice::Enlightened);
        self.knowledge.traits = self.hero.acquired;
        for place in self.hero.pack.gear().worn.iter() {
            let gear = self.hero.pack.worn(place).filter(|item| item.kind.grants.is_some());
            gear.iter().for_each(|item| self.identify(item));
        }
        self.exercise(Wis);
        Identifies::Yes
    }

    pub(crate) fn quaff_monster_detection(&mut self, beatitude: Beatitude) -> Identifies {
        if beatitude == Blessed {
            let turns = self.rng.between(21, 60);
            self.afflict(Condition::DetectingMonsters, turns);
        }
        if self.level.living().next().is_none() {
            return self.feel_nothing();
        }
        self.knowledge.glimpse = true;
        self.notice(Notice::SensedMonsters);
        self.exercise(Wis);
        Identifies::Yes
    }

    fn quaff_object_detection(&mut self) -> Identifies {
        if self.level.objects.is_empty() {
            return self.feel_nothing();
        }
        self.remember_objects(&Squares::ALL, false);
        self.notice(Notice::SensedObjects);
        self.exercise(Wis);
        Identifies::Yes
    }

    fn quaff_gain_energy(&mut self, beatitude: Beatitude) {
        let change = self.rng.dice(beatitude.pick([3, 2, 1]), 6) * beatitude.pick([1, 1, -1]);
        let energy = &mut self.hero.energy;
        energy.max = (energy.max + change).max(0);
        energy.now = (energy.now + 3 * change).clamp(0, energy.max);
        self.notice(if change > 0 { Notice::Energized } else { Notice::Drained });
        self.exercise(Wis);
    }

    pub(super) fn shrugs_off_sleep(&mut self) -> bool {
        let protected = self.hero.has(Trait::SleepResistance) || self.hero.has(Trait::FreeAction);
        if protected {
            self.notice(Notice::Yawned);
        }
        protected
    }

    fn quaff_sleeping(&mut self, beatitude: Beatitude) {
        if !self.shrugs_off_sleep() {
            let turns = beatitude.pick([13, 25, 37]) + self.rng.below(10);
            self.make_helpless(Condition::Asleep, turns);
        }
    }

    fn quaff_oil(&mut self, bottle: &Item) {
        if bottle.lit {
            let damage = self.rng.dice(if self.hero.has(Trait::FireResistance) { 1 } else { 3 }, 4);
            self.hurt(damage, Harm::Fire, None);
        } else {
            self.notice(Notice::OilyTaste);
        }
        self.abuse(Wis);
    }

    fn quaff_booze(&mut self, bottle: &Item) -> Identifies {
        self.notice(Notice::FieryTaste);
        if !bottle.is_blessed() {
            self.afflict_rolled(Condition::Confused, 3, 8);
        }
        if !bottle.diluted {
            self.heal_hero(Remedy::Drink, |hp| hp.heal(1));
        }
        self.hero.nutrition += bottle.beatitude.pick([30, 20, 10]);
        self.abuse(Wis);
        if bottle.is_cursed() {
            let turns = self.rng.die(15);
            self.make_helpless(Condition::Unconscious, turns);
        }
        Identifies::No
    }

    fn quaff_sickness(&mut self, beatitude: Beatitude) {
        self.notice(Notice::FoulTaste);
        if self.hero.role.has(Peculiarity::MedicalTraining) {
            self.notice(Notice::Unaffected);
        } else if beatitude == Blessed {
            self.hurt(1, Harm::BadPotion, None);
        } else {
            let (loss, damage) = if self.hero.has(Trait::PoisonResistance) {
                (1, self.rng.die(2))
            } else {
                (self.rng.between(3, 6), self.rng.die(10) + beatitude.pick([0, 0, 5]))
            };
            let attribute = self.rng.pick_from(Attribute::ALL);
            self.adjust(attribute, -loss);
            self.hurt(damage, Harm::BadPotion, None);
            self.abuse(Con);
        }
        self.cure(&[Condition::Hallucinating]);
    }

    fn quaff_water(&mut self, beatitude: Beatitude) -> Identifies {
        match (beatitude, self.hero.faith.alignment) {
            (Uncursed, _) => {
                self.hero.nutrition += self.rng.die(10);
                self.notice(Notice::BlandTaste);
                return Identifies::Yes;
            }
            (Blessed, Alignment::Chaotic) | (Cursed, Alignment::Lawful) => {
                let damage = self.rng.dice(2, 6);
                self.hurt(damage, Harm::BadPotion, None);
            }
            (Blessed, _) => {
                self.notice(Notice::Awe);
                self.cure_lycanthropy();
                self.cure(&[Condition::FoodPoisoned, Condition::Sick]);
                self.exercise(Wis);
                self.exercise(Con);
            }
            (Cursed, Alignment::Chaotic) => {
                let amount = self.rng.dice(2, 6);
                self.heal_hero(Remedy::Drink, |hp| hp.heal(amount));
            }
            (Cursed, Alignment::Neutral) => {
                self.notice(Notice::Dread);
                self.abuse(Con);
            }
        }
        Identifies::No
    }

    /// A monster drinks the potion at this place in the level's `carried`.
    pub(crate) fn monster_quaffs(&mut self, who: MonsterIndex, index: usize) {
        let mut bottle = self.level.take_carried(index, 1);
        let watched = self.sees(who);
        if watched {
            let (who, item) = (self.actor(who), self.examine_item(&mut bottle));
            self.emit(EventKind::Quaffed { who, item });
        }
        if self.monster_frees_occupant(&bottle, who) {
            return;
        }
        match bottle.kind.potion {
            Some(Potion::Healing) => {
                self.monster_quaffs_healing(who, HealingStrength::Plain, bottle.beatitude)
            }
            Some(Potion::ExtraHealing) => {
                self.monster_quaffs_healing(who, HealingStrength::Extra, bottle.beatitude)
            }
            Some(Potion::FullHealing) => {
                self.monster_quaffs_healing(who, HealingStrength::Full, bottle.beatitude)
            }
            Some(Potion::Speed) => self.hasten_monster(who),
            Some(Potion::Polymorph) => self.polymorph_monster(who),
            Some(Potion::Invisibility) => self.hide_monster(who),
            Some(Potion::GainLevel) => {
                let monster = &mut self.level.monsters[who];
                monster.level += u8::from(monster.level < 49);
                monster.hp.shift(self.rng.die(8), 1);
                self.witness(who, Deed::GainedLevel);
            }
            _ => no_rule_for(bottle.kind),
        }
        if watched {
            self.identify(&bottle);
        }
    }
}
