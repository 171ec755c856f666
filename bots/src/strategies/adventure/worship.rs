//! Praying.

use quaff_catalog::{Beatitude, BodySlot, Feature, ItemKind, Terrain};
use quaff_protocol::{Action, Condition, Hunger, Observation};

use super::moment::{has_time, is_sheltered};
use super::rescue::heal;
use super::supplies::next_ration;
use crate::strategies::heal::cures_sickness;
use crate::toolkit::foes;
use crate::toolkit::pack::uncover;
use crate::toolkit::timers::lifts;
use crate::{Decision, Situation, Strategy};

/// A hero who is weak from hunger begins to faint after 50 turns.
const TURNS_WEAK: u32 = 35;

/// Prays in major trouble. The worse the trouble, the longer the odds that it takes.
#[derive(Default)]
pub struct Worship {
    last_fed_on: u32,
}

impl Strategy for Worship {
    fn observe(&mut self, &Situation { view, .. }: &Situation<'_>) {
        if view.hero.hunger < Hunger::Weak {
            self.last_fed_on = view.turn;
        }
    }

    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, memory, journal, .. } = *situation;
        let (hero, chance) = (&view.hero, situation.prayer_chance());
        let danger = if is_sheltered(situation) { 0.0 } else { journal.odds.death_within(2) };
        let is_incurable =
            |left| left < 10 && !view.inventory.iter().any(|item| cures_sickness(situation, item));
        let is_werebeast = hero.form.is_some_and(|form| form.has_feature(Feature::Lycanthrope));
        // Its next bite would undo the cure.
        let is_were_near = foes(view).any(|foe| foe.kind.has_feature(Feature::Lycanthrope));
        let is_pinned_aloft = || {
            view.inventory.iter().any(|it| it.worn.is_some() && it.is_known_cursed() && lifts(it))
        };
        if let Some(cure) = home_remedy(view)
            .filter(|_| journal.is_infected() && !is_were_near && has_time(situation, 2))
        {
            return Some(Decision::new(cure, "this cures lycanthropy, and saves a prayer"));
        }
        if let Some(action) =
            uncover(view, BodySlot::Neck).filter(|_| hero.is(Condition::Strangled))
        {
            return Some(Decision::new(action, "this amulet strangles"));
        }
        let trouble = if memory.illness.turns_left(view).is_some_and(is_incurable) {
            "about to die of sickness"
        } else if [Condition::InLava, Condition::Sliming, Condition::Strangled]
            .iter()
            .any(|&it| hero.is(it))
        {
            "only a god can stop this"
        } else if has_low_hp(view)
            && chance > 0.0
            && danger > 0.5 * (1.0 - chance)
            && (chance > 0.95 || heal(situation).is_none())
        {
            "about to be killed"
        } else if view.map.at(hero.pos()) == Terrain::Altar {
            // It may be another god's.
            return None;
        } else if self.is_starving(situation, chance) {
            "starving"
        } else if ((journal.is_infected() && chance > 0.9) || (is_werebeast && chance > 0.85))
            && !is_were_near
        {
            "infected by a werecreature"
        } else if chance > 0.9 && is_pinned_aloft() && view.map.at(hero.pos()).is_land() {
            "held aloft by a curse"
        } else {
            return None;
        };
        Some(Decision::new(Action::Pray, trouble))
    }
}

impl Worship {
    /// Each turn of waiting makes the prayer likelier to be heard.
    fn is_starving(&self, situation: &Situation<'_>, chance: f32) -> bool {
        let view = situation.view;
        let has_food = || next_ration(situation).is_some();
        match view.hero.hunger {
            Hunger::Weak if chance > 0.96 => true,
            Hunger::Weak => {
                let is_due = view.turn >= self.last_fed_on + TURNS_WEAK;
                chance > 0.9 && is_due && !has_food()
            }
            Hunger::Fainting => {
                let is_due = view.turn >= self.last_fed_on + 250 || !has_time(situation, 10);
                let is_dying =
                    view.turn >= self.last_fed_on + 450 && !situation.journal.faith.is_forsaken();
                (chance > 0.85 || (chance > 0.4 && is_due) || is_dying) && !has_food()
            }
            _ => false,
        }
    }
}

fn home_remedy(view: &Observation) -> Option<Action> {
    view.inventory.iter().find_map(|item| match (item.kind?, item.beatitude) {
        (ItemKind::SprigOfWolfsbane, _) => item.slot.map(Action::eat),
        (ItemKind::PotionOfWater, Some(Beatitude::Blessed)) => item.slot.map(Action::quaff),
        _ => None,
    })
}

/// Whether a god counts the hero's wounds as major trouble.
fn has_low_hp(view: &Observation) -> bool {
    let (hero, level) = (&view.hero, i32::from(view.hero.level));
    let is_low = hero.hp <= 5 || hero.hp * (5 + (level + 2) / 8) <= hero.max_hp.min(15 * level);
    // A hero in another shape would only change back.
    is_low && hero.form.is_none()
}
