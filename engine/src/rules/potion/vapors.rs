//! Breathing a broken potion.

use quaff_catalog::{Attribute, Beatitude, Flag, Peculiarity, Potion};
use quaff_protocol::{Condition, Harm, Notice};

use super::Identifies;
use super::healing::HealingStrength;
use crate::Game;
use crate::state::Item;

impl Game {
    pub(crate) fn breathe_vapors(&mut self, bottle: &Item) {
        let spared = self.hero.form_has(Flag::Breathless) && self.hero.form_has(Flag::Eyeless);
        if let Some(potion) = bottle.kind.potion.filter(|_| !spared && !self.is_over())
            && self.inhale(potion, bottle.beatitude) == Identifies::Yes
        {
            self.identify(bottle);
        }
    }

    fn inhale(&mut self, potion: Potion, beatitude: Beatitude) -> Identifies {
        use Potion::*;
        let sighted = !self.is_blind();
        match potion {
            Healing => self.breathe_healing(HealingStrength::Plain, beatitude),
            ExtraHealing => self.breathe_healing(HealingStrength::Extra, beatitude),
            FullHealing => self.breathe_healing(HealingStrength::Full, beatitude),
            // It is identified with or without free action.
            Paralysis => {
                self.breathe_paralysis();
                return Identifies::Yes;
            }
            Sleeping => {
                if !self.shrugs_off_sleep() {
                    let turns = self.rng.die(5);
                    self.make_helpless(Condition::Helpless, turns);
                    self.abuse(Attribute::Dex);
                }
                return Identifies::Yes;
            }
            Blindness => {
                self.afflict_rolled(Condition::Blind, 1, 5);
                return sighted.into();
            }
            Invisibility if sighted && !self.hero.is(Condition::Invisible) => {
                self.notice(Notice::Flickered);
                return Identifies::Yes;
            }
            GainAbility | RestoreAbility if beatitude != Beatitude::Cursed => {
                self.restore_attributes(1, beatitude == Beatitude::Blessed);
            }
            Confusion | Booze => self.afflict_rolled(Condition::Confused, 1, 5),
            Speed => {
                self.afflict_rolled(Condition::Hasted, 1, 5);
                self.exercise(Attribute::Dex);
            }
            Hallucination => self.notice(Notice::Vision),
            Sickness if !self.hero.role.has(Peculiarity::MedicalTraining) => {
                self.hurt((self.hero.hp().now - 1).min(5), Harm::BadPotion, None);
                self.abuse(Attribute::Con);
            }
            Polymorph | Acid => self.abuse(Attribute::Con),
            Invisibility | GainAbility | RestoreAbility | Sickness | Levitation | SeeInvisible
            | GainLevel | Enlightenment | MonsterDetection | ObjectDetection | GainEnergy
            | FruitJuice | Oil | Water => {}
        }
        Identifies::No
    }
}
