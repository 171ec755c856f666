//! A potion that breaks on someone.

use quaff_catalog::{Beatitude, BodySlot, Dice, Feature, Flag, MonsterKind, Potion, Trait};
use quaff_protocol::MonsterCondition::{
    Asleep, Blind, Confused, Hasted, Immobile, Invisible, Saddled, Slowed,
};
use quaff_protocol::{Actor, Deed, EventKind, Harm, Notice};

use super::POTION_POWER;
use super::dipping::douse;
use super::healing::HealingStrength;
use crate::Game;
use crate::rules::Cause;
use crate::state::{Item, MonsterIndex};

fn acid_dice(beatitude: Beatitude) -> Dice {
    beatitude.pick([Dice::new(1, 4), Dice::new(1, 8), Dice::new(2, 8)])
}

impl Game {
    /// The bottle breaks on the monster, or now and then on its saddle. An adjacent hero may
    /// breathe it.
    pub(crate) fn potion_strikes_monster(
        &mut self,
        mut bottle: Item,
        who: MonsterIndex,
        by: Cause,
    ) {
        let pos = self.level.monsters[who].pos;
        let adjacent = pos.distance(self.hero.pos) <= 1;
        if by == Cause::Hero || adjacent || self.sees(who) {
            let (target, item) = (self.actor(who), self.examine_item(&mut bottle));
            self.emit(EventKind::PotionHit { target, item });
        }
        if self.level.monsters[who].is(Saddled) && self.rng.one_in(10) {
            self.splash_saddle(who, &bottle);
        } else {
            self.expose(who);
            self.splash_body(who, &bottle, by);
            let is_told =
                bottle.is_potion_of(Potion::Paralysis) && self.knowledge.is_identified(bottle.kind);
            if is_told && self.rules.senses.is_full() && self.sees(who) {
                self.level.monsters[who].mind.is_known_frozen = true;
            }
        }
        if adjacent && self.rng.chance(4, 5) {
            self.breathe_vapors(&bottle);
        }
    }

    fn splash_saddle(&mut self, who: MonsterIndex, bottle: &Item) {
        if self.sees(who) {
            self.notice(Notice::SaddleSplashed);
        }
        let saddle =
            self.level.belongings(who).find(|(_, item)| item.worn == Some(BodySlot::Saddle));
        if let Some((index, _)) = saddle.filter(|_| bottle.kind.potion == Some(Potion::Water)) {
            let saddle = &mut self.level.carried[index].1;
            douse(saddle, bottle.beatitude);
            saddle.known.beatitude &= bottle.beatitude == Beatitude::Uncursed;
        }
    }

    fn splash_body(&mut self, who: MonsterIndex, bottle: &Item, by: Cause) {
        let hp = &mut self.level.monsters[who].hp;
        if self.rng.chance(4, 5) && hp.now > 1 {
            hp.now -= 1;
        }
        let kind =
            bottle.kind.potion.is_some_and(|potion| self.splash(potion, bottle.beatitude, who, by));
        if bottle.lit && !self.monster_has(who, Trait::FireResistance) {
            self.scald(who, Dice::new(4, 4), by);
        }
        self.level.monsters[who].cure(Asleep);
        if by == Cause::Hero && !kind {
            self.anger(who);
        }
    }

    /// Returns whether it did the monster good.
    fn splash(
        &mut self,
        potion: Potion,
        beatitude: Beatitude,
        who: MonsterIndex,
        by: Cause,
    ) -> bool {
        use Potion::*;
        let kind = self.level.monsters[who].kind;
        let mut kindly = false;
        match potion {
            Healing => kindly = self.splash_healing(who, HealingStrength::Plain, beatitude),
            ExtraHealing => kindly = self.splash_healing(who, HealingStrength::Extra, beatitude),
            FullHealing => kindly = self.splash_healing(who, HealingStrength::Full, beatitude),
            Paralysis => self.splash_paralysis(who),
            Sickness if !kind.has_feature(Feature::HarmedByHealing) => {
                if !kind.resists.contains(Trait::PoisonResistance) {
                    self.sicken_monster(who);
                }
            }
            GainAbility | RestoreAbility | Sickness => {
                self.mend_monster(who);
                kindly = true;
            }
            Speed => {
                self.hasten_monster(who);
                kindly = true;
            }
            Invisibility => {
                self.hide_monster(who);
                kindly = true;
            }
            Confusion | Booze if self.succumbs(who, None) => {
                self.level.monsters[who].afflict(Confused, 0)
            }
            Blindness if !kind.has(Flag::Eyeless) => {
                let more = if self.succumbs(who, None) { self.rng.below(32) } else { 0 };
                let monster = &mut self.level.monsters[who];
                monster.afflict(Blind, monster.timer(Blind) + self.rng.between(64, 95) + more);
            }
            Sleeping if self.succumbs(who, Some(Trait::SleepResistance)) => {
                let monster = &mut self.level.monsters[who];
                monster.afflict(Immobile, monster.timer(Immobile) + self.rng.die(12));
            }
            Polymorph if self.succumbs(who, Some(Trait::MagicResistance)) => {
                self.polymorph_monster(who)
            }
            Acid if self.succumbs(who, Some(Trait::AcidResistance)) => {
                self.scald(who, acid_dice(beatitude), by)
            }
            Water if kind.is_unholy() && beatitude == Beatitude::Blessed => {
                self.scald(who, Dice::new(2, 6), by)
            }
            Water if kind.is_unholy() && beatitude == Beatitude::Cursed => {
                self.level.monsters[who].hp.heal(self.rng.dice(2, 6));
                kindly = true;
            }
            Confusion | Booze | Blindness | Sleeping | Polymorph | Acid | Water | Levitation
            | Hallucination | SeeInvisible | GainLevel | Enlightenment | MonsterDetection
            | ObjectDetection | GainEnergy | FruitJuice | Oil => {}
        }
        kindly
    }

    fn succumbs(&mut self, who: MonsterIndex, resistance: Option<Trait>) -> bool {
        let immune = resistance.is_some_and(|to| self.monster_has(who, to));
        !immune && !self.level.monsters[who].resists(POTION_POWER, &mut self.rng)
    }

    fn scald(&mut self, who: MonsterIndex, dice: Dice, by: Cause) {
        self.witness(who, Deed::Scalded);
        let damage = self.rng.roll(dice);
        self.wound(who, damage, by);
    }

    /// Halves the monster's maximum HP and its current HP. It gets a resistance roll for each.
    pub(super) fn sicken_monster(&mut self, who: MonsterIndex) {
        if self.level.monsters[who].hp.max > 3 && self.succumbs(who, None) {
            self.level.monsters[who].hp.max /= 2;
        }
        if self.level.monsters[who].hp.now > 2 && self.succumbs(who, None) {
            self.level.monsters[who].hp.now /= 2;
        }
        self.level.monsters[who].hp.heal(0);
        self.witness(who, Deed::LookedIll);
    }

    pub(crate) fn hasten_monster(&mut self, who: MonsterIndex) {
        let monster = &mut self.level.monsters[who];
        if monster.is(Slowed) {
            monster.cure(Slowed);
        } else {
            monster.afflict(Hasted, 0);
        }
        self.witness(who, Deed::SpedUp);
    }

    pub(crate) fn hide_monster(&mut self, who: MonsterIndex) {
        self.witness(who, Deed::TurnedInvisible);
        self.level.monsters[who].afflict(Invisible, 0);
    }

    /// The bottle breaks on the hero, who always breathes its vapors.
    pub(crate) fn potion_strikes_hero(&mut self, mut bottle: Item, culprit: Option<MonsterKind>) {
        let item = self.examine_item(&mut bottle);
        self.emit(EventKind::PotionHit { target: Actor::Hero, item });
        let damage = self.rng.die(2);
        self.hurt_physically(damage, Harm::Bottle, culprit);
        if bottle.kind.potion == Some(Potion::Acid) {
            self.burn_with_acid(bottle.beatitude, culprit);
        }
        self.breathe_vapors(&bottle);
    }

    /// Returns whether it hurt.
    pub(super) fn burn_with_acid(
        &mut self,
        beatitude: Beatitude,
        culprit: Option<MonsterKind>,
    ) -> bool {
        if self.hero.has(Trait::AcidResistance) {
            self.notice(Notice::Unaffected);
            return false;
        }
        let damage = self.rng.roll(acid_dice(beatitude));
        self.hurt_physically(damage, Harm::Acid, culprit);
        true
    }
}
