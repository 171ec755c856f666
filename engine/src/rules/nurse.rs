//! The nurse.

use quaff_catalog::{AttackMethod, Attribute, BodySlot, Peculiarity, Trait};
use quaff_protocol::{
    Condition, Dir, EventKind, Failure, Intent, MonsterCondition, Remedy, Speech,
};

use super::blows::AttackReport;
use crate::Game;
use crate::state::{Hero, MonsterIndex};
use crate::turn::Time;

impl Hero {
    fn wears_armor_besides(&self, exception: Option<BodySlot>) -> bool {
        self.pack.gear().worn.iter().any(|slot| slot.is_armor() && Some(slot) != exception)
    }

    /// With `anything`, whether the hero wields anything at all.
    fn wields_weapon_or(&self, anything: bool) -> bool {
        self.pack.wielded().is_some_and(|item| anything || item.kind.is_weapon())
    }

    pub(crate) fn is_unarmored_and_empty_handed(&self) -> bool {
        !self.wears_armor_besides(None) && !self.wields_weapon_or(true)
    }
}

impl Game {
    /// Whether a nurse would take the hero for a patient.
    fn is_ready_for_nurse(&self) -> bool {
        !self.hero.wears_armor_besides(None)
            && !self.hero.wields_weapon_or(!self.rules.nurse_heals_despite_non_weapon)
    }

    /// What a nurse's hit is going to be.
    pub(crate) fn nurse_intent(&self, nurse: MonsterIndex) -> Intent {
        let distracted = self.hero.has(Trait::Conflict) && !self.rules.nurse_heals_under_conflict;
        if self.level.monsters[nurse].is(MonsterCondition::Cancelled) {
            Intent::Harm
        } else if self.is_ready_for_nurse() && !distracted {
            Intent::Heal
        } else if self.hero.role.has(Peculiarity::MedicalTraining) {
            Intent::Spare
        } else {
            Intent::Harm
        }
    }

    /// A hit that does no harm.
    pub(crate) fn nurse_touches(&mut self, nurse: MonsterIndex, intent: Intent) {
        self.tell_of_attack(
            AttackReport::Kindly { attacker: nurse, intent },
            AttackMethod::Claw,
            None,
        );
        if intent == Intent::Heal {
            self.nurse_heals(nurse);
        } else if self.turn.is_multiple_of(5) && !self.hero.is(Condition::Deaf) {
            // She spares an armed or armored Healer, and asks for cooperation.
            let who = self.actor(nurse);
            self.emit(EventKind::Said { who, speech: Speech::Cooperate });
        }
    }

    fn nurse_heals(&mut self, nurse: MonsterIndex) {
        let amount = self.rng.roll(self.rules.nurse_heals);
        let (gain, vanishes) = self.roll_growth();
        self.heal_hero(Remedy::Nurse, |hp| {
            hp.max += gain;
            hp.heal(amount);
        });
        // Her touch may exercise Str and Con, and always cures sickness.
        for attribute in [Attribute::Str, Attribute::Con] {
            if self.rng.one_in(3) {
                self.exercise(attribute);
            }
        }
        self.cure_silently(&[Condition::FoodPoisoned, Condition::Sick]);
        // Now and then she leaves.
        if vanishes {
            self.vanish(nurse);
        } else if self.rng.one_in(33) {
            let teleported = self.teleport_monster(nurse);
            if !teleported || self.rules.nurse_flees_after_teleport {
                let turns = self.rng.dice(3, 6);
                self.scare(nurse, turns);
            }
        }
    }

    /// The max HP gained, and whether the nurse is marked to vanish.
    fn roll_growth(&mut self) -> (i32, bool) {
        if !self.rng.one_in(7) {
            return (0, false);
        }
        let level = i32::from(self.hero.level);
        let grows = self.hero.form.is_some()
            || self.hero.own_hp.max < 5 * level + self.rng.dice(2 * level, 10);
        let may_vanish = grows || self.rules.nurse_vanishes_without_gain;
        (grows.into(), may_vanish && self.rng.one_in(13))
    }

    /// Only a nurse has anything to say.
    pub(crate) fn chat(&mut self, meant: Dir) -> Time {
        let pos = self.hero.pos.step(self.actual_direction(meant));
        let is_alert = |&who: &MonsterIndex| {
            let monster = &self.level.monsters[who];
            !monster.is(MonsterCondition::Asleep) && !monster.is(MonsterCondition::Immobile)
        };
        let Some(listener) = self.level.monster_at(pos).filter(is_alert) else {
            return self.fail(Failure::NoAnswer);
        };
        if self.level.monsters[listener].kind.is_nurse() {
            let (speech, who) = (self.nurse_reply(listener), self.actor(listener));
            self.emit(EventKind::Said { who, speech });
        } else {
            self.tell_of_failure(Failure::NoAnswer);
        }
        Time::Spent
    }

    fn nurse_reply(&self, nurse: MonsterIndex) -> Speech {
        if self.level.monsters[nurse].is(MonsterCondition::Cancelled) {
            Speech::HateThisJob
        } else if self.hero.wields_weapon_or(self.rules.nurse_scolds_any_wielded) {
            self.rules.nurse_weapon_reply
        } else if self.hero.wears_armor_besides(Some(BodySlot::Shirt)) {
            if self.hero.role.has(Peculiarity::MedicalTraining) {
                Speech::Cooperate
            } else {
                Speech::Undress
            }
        } else if self.hero.wears_armor_besides(None) {
            Speech::TakeOffShirt
        } else {
            Speech::Relax
        }
    }

    /// Nurse meat heals fully and ends blindness. The poison resistance comes as from any corpse.
    pub(crate) fn digest_nurse(&mut self) {
        self.heal_hero(Remedy::NurseMeat, |hp| hp.now = hp.max);
        self.cure(&[Condition::Blind]);
    }
}
