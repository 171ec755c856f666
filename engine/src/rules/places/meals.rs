//! What food does in the full game, besides filling the hero.

use quaff_catalog::effects::MealEffect;
use quaff_catalog::{
    Attribute, Feature, Flag, ItemKind, Material, MonsterKind, Peculiarity, Race, Trait,
};
use quaff_protocol::{Condition, Notice, Remedy};

use crate::Game;
use crate::rules::minds::animal_form;
use crate::state::Item;

impl Game {
    /// Whether prepared food has gone bad.
    pub(crate) fn has_gone_bad(&mut self, food: &Item) -> bool {
        let keeps = matches!(food.kind, ItemKind::LembasWafer | ItemKind::CramRation);
        let is_old = self.turn as i32 - food.died_on > if food.is_blessed() { 50 } else { 30 };
        food.kind != ItemKind::FortuneCookie
            && (food.is_cursed() || (!keeps && is_old && self.rng.one_in(7)))
    }

    /// The first mouthful of a corpse or a tin.
    pub(crate) fn taste_meat(&mut self, species: MonsterKind) {
        if species.has_feature(Feature::PetrifiesOnTouch) || species == MonsterKind::Medusa {
            self.turn_to_stone(species);
        }
        if species.has(Flag::Acidic) || species == MonsterKind::Lizard {
            self.cure(&[Condition::Stoning]);
        }
        let is_unfussy =
            self.hero.race.eats_own_race || self.hero.role.has(Peculiarity::EatsOwnRace);
        if species.has(Flag::Domestic) && matches!(species.symbol, 'd' | 'f') && !is_unfussy {
            self.gain_trait(Trait::AggravateMonster);
        }
        if !matches!(species.symbol, 'b' | 'j' | 'F') {
            self.break_vow();
        }
    }

    fn break_vow(&mut self) {
        if self.hero.role.has(Peculiarity::Ascetic) {
            self.notice(Notice::Guilt);
            self.adjust_record(-1);
        }
    }

    pub(crate) fn finish_prepared_food(&mut self, food: &Item) {
        if food.kind.made_of == Some(Material::Flesh) {
            self.break_vow();
        }
        if food.kind == ItemKind::TripeRation && self.hero.race != Race::Orc {
            self.gain_experience(1);
            if !self.hero.role.has(Peculiarity::EatsOwnRace) && self.rng.one_in(2) {
                let turns = self.rng.between(14, 15);
                self.afflict(Condition::Vomiting, turns);
            }
        }
    }

    pub(crate) fn take_rarer_effect_of_meal(&mut self, effect: MealEffect) {
        match effect {
            MealEffect::CureLycanthropy => self.cure_lycanthropy(),
            MealEffect::CureSickness => {
                self.cure(&[Condition::Sick, Condition::FoodPoisoned, Condition::Vomiting])
            }
            _ => {
                let amount = self.rng.die(20);
                self.adjust(Attribute::Str, 1);
                self.heal_hero(Remedy::Drink, |hp| hp.heal(amount));
                self.cure(&[Condition::WoundedLegs]);
            }
        }
    }

    /// What a finished corpse or tin gives.
    pub(crate) fn absorb_meat_fully(&mut self, species: MonsterKind) {
        use MonsterKind::*;
        match species {
            Newt => return self.savor_newt(),
            HumanWererat | HumanWerejackal | HumanWerewolf => {
                return self.infect(animal_form(species));
            }
            Bat | GiantBat => {
                return self.afflict(Condition::Stunned, if species == Bat { 30 } else { 60 });
            }
            Stalker => {
                let turns = self.rng.between(50, 149);
                if self.hero.is_invisible() {
                    self.gain_trait(Trait::Invisibility)
                } else {
                    self.afflict(Condition::Invisible, turns)
                }
                return self.afflict(Condition::Stunned, 60);
            }
            SmallMimic => return self.make_helpless(Condition::Helpless, 20),
            LargeMimic | GiantMimic => {
                return self.make_helpless(
                    Condition::Helpless,
                    if species == LargeMimic { 40 } else { 50 },
                );
            }
            QuantumMechanic => {
                return if self.hero.has(Trait::Fast) {
                    self.lose_speed()
                } else {
                    self.gain_trait(Trait::Fast)
                };
            }
            Lizard => {
                return [Condition::Stunned, Condition::Confused]
                    .into_iter()
                    .for_each(|it| self.hero.set_timer(it, self.hero.timer(it).min(2)));
            }
            Chameleon | Doppelganger => return self.polymorph_hero(None),
            YellowMold | VioletFungus => self.afflict(Condition::Hallucinating, 200),
            _ => {}
        }
        self.take_after(species);
    }

    fn savor_newt(&mut self) {
        let energy = &mut self.hero.energy;
        if 3 * energy.now <= 2 * energy.max || self.rng.chance(2, 3) {
            let (amount, gain) = (self.rng.die(3), self.rng.one_in(3).into());
            energy.overflow(amount, gain);
        }
    }

    /// Picks one of what it conveys, of which strength is one.
    fn take_after(&mut self, species: MonsterKind) {
        let (conveys, level) = (species.in_nethack().conveys, i32::from(species.level));
        let (traits, has_strength) =
            (conveys.iter().count() as i32, species.has_feature(Feature::ConveysStrength));
        let chosen =
            self.rng.below((traits + i32::from(has_strength)).max(2 * i32::from(has_strength)));
        let Some(gift) = conveys.iter().nth(chosen as usize) else {
            if has_strength && chosen == traits {
                let gain =
                    if self.hero.base.str < 18 && self.rng.one_in(4) { self.rng.die(6) } else { 1 };
                self.adjust(Attribute::Str, gain);
            }
            return;
        };
        let is_gained = match gift {
            Trait::Telepathy => true,
            Trait::Teleportation => self.rng.chance(level, 10),
            Trait::TeleportControl => self.rng.chance(level, 12),
            _ if matches!(species, MonsterKind::KillerBee | MonsterKind::Scorpion)
                && self.rng.one_in(4) =>
            {
                true
            }
            _ => self.rng.chance(level, 15),
        };
        if is_gained {
            self.gain_trait(gift);
        }
    }
}
