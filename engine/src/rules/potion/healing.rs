//! The three healing potions.

use quaff_catalog::{Attribute, Beatitude, Feature};
use quaff_protocol::Condition::{
    Blind, Deaf, FoodPoisoned, Hallucinating, Sick, Vomiting, WoundedLegs,
};
use quaff_protocol::{Actor, EventKind, MonsterCondition, Remedy};

use crate::Game;
use crate::state::{MonsterIndex, Pool};

/// How strong a healing potion is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum HealingStrength {
    Plain = 1,
    Extra = 2,
    Full = 3,
}

impl HealingStrength {
    fn remedy(self) -> Remedy {
        match self {
            Self::Plain => Remedy::Healing,
            Self::Extra => Remedy::ExtraHealing,
            Self::Full => Remedy::FullHealing,
        }
    }

    /// Whether its splash or vapors end blindness: the weaker the potion, the holier it must be.
    fn clears_eyes(self, beatitude: Beatitude) -> bool {
        self >= beatitude.pick([Self::Plain, Self::Extra, Self::Full])
    }
}

impl Game {
    /// Changes the hero's HP, or the form's while polymorphed, and tells by how much.
    pub(crate) fn heal_hero(&mut self, remedy: Remedy, heal: impl FnOnce(&mut Pool)) {
        if self.is_over() {
            return;
        }
        let before = self.hero.hp();
        heal(self.hero.hp_mut());
        let after = self.hero.hp();
        let (amount, max_hp_gain) = (Some(after.now - before.now), Some(after.max - before.max));
        self.emit(EventKind::Healed { who: Actor::Hero, remedy, amount, max_hp_gain });
    }

    pub(super) fn quaff_healing(&mut self, strength: HealingStrength, beatitude: Beatitude) {
        let rules = self.rules;
        // Healing past the maximum raises it, by one of `gains`.
        let (amount, gains) = match strength {
            HealingStrength::Plain => (self.rng.dice(beatitude.pick([8, 6, 4]), 4), [1, 1, 0]),
            HealingStrength::Extra => {
                let roll = self.rng.dice(beatitude.pick(rules.extra_healing_dice), 8);
                (rules.extra_healing_base + roll, [5, 2, 0])
            }
            HealingStrength::Full => (400, [8, 4, 0]),
        };
        self.heal_hero(strength.remedy(), |hp| hp.overflow(amount, beatitude.pick(gains)));
        // The stronger and the holier the potion, the more it cures.
        let (strong, blessed) =
            (strength > HealingStrength::Plain, beatitude == Beatitude::Blessed);
        let uncursed_or_better = beatitude != Beatitude::Cursed;
        if strong || uncursed_or_better {
            self.cure(&[Blind, Deaf]);
        }
        if blessed || (strong && uncursed_or_better) {
            self.cure(&[Vomiting, FoodPoisoned, Sick]);
        }
        if strong {
            self.cure(&[Hallucinating]);
        }
        match strength {
            HealingStrength::Extra
                if blessed && rules.extra_healing_mends_legs && self.hero.steed.is_none() =>
            {
                self.cure(&[WoundedLegs])
            }
            HealingStrength::Full if blessed => self.restore_levels(1),
            _ => {}
        }
        self.exercise(Attribute::Con);
        if strong {
            self.exercise(Attribute::Str);
        }
    }

    /// Unlike the hero, a monster gains maximum HP from a cursed potion too.
    pub(super) fn monster_quaffs_healing(
        &mut self,
        who: MonsterIndex,
        strength: HealingStrength,
        beatitude: Beatitude,
    ) {
        let monster = &mut self.level.monsters[who];
        let dice = beatitude.pick([8, 6, 4]);
        let (amount, gains) = match strength {
            HealingStrength::Plain => (self.rng.dice(dice, 4), [1, 1, 1]),
            HealingStrength::Extra => (self.rng.dice(dice, 8), [5, 2, 2]),
            HealingStrength::Full => (monster.hp.max + 1, [8, 4, 4]),
        };
        monster.hp.overflow(amount, beatitude.pick(gains));
        if strength > HealingStrength::Plain || beatitude != Beatitude::Cursed {
            monster.cure(MonsterCondition::Blind);
        }
        self.tell_of_healed_monster(who, strength.remedy());
    }

    /// Heals a monster fully, but sickens Pestilence. Returns whether it did the monster good.
    pub(super) fn splash_healing(
        &mut self,
        who: MonsterIndex,
        strength: HealingStrength,
        beatitude: Beatitude,
    ) -> bool {
        if self.level.monsters[who].kind.has_feature(Feature::HarmedByHealing) {
            self.sicken_monster(who);
            return false;
        }
        self.mend_monster(who);
        if strength.clears_eyes(beatitude) {
            self.level.monsters[who].cure(MonsterCondition::Blind);
        }
        true
    }

    pub(super) fn mend_monster(&mut self, who: MonsterIndex) {
        let hp = &mut self.level.monsters[who].hp;
        if !hp.is_full() {
            hp.now = hp.max;
            self.tell_of_healed_monster(who, Remedy::Splash);
        }
    }

    pub(crate) fn tell_of_healed_monster(&mut self, who: MonsterIndex, remedy: Remedy) {
        if self.sees(who) {
            let who = self.actor(who);
            self.emit(EventKind::Healed { who, remedy, amount: None, max_hp_gain: None });
        }
    }

    /// The vapors heal 1, 2 or 3 HP by strength. They heal a polymorphed hero's own body too.
    pub(super) fn breathe_healing(&mut self, strength: HealingStrength, beatitude: Beatitude) {
        let amount = strength as i32;
        if self.hero.form.is_some() {
            self.hero.own_hp.heal(amount);
        }
        self.heal_hero(Remedy::Vapors, |hp| hp.heal(amount));
        if strength.clears_eyes(beatitude) {
            self.cure(&[Blind, Deaf]);
        }
        self.exercise(Attribute::Con);
    }
}
