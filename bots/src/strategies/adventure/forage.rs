//! Eating.

use quaff_catalog::MonsterKind;
use quaff_protocol::{Action, Condition, Decline, Encumbrance, Hunger, Item, Squares};

use super::moment::{has_time, health, is_sheltered};
use super::supplies::{next_ration, stock_of_food};
use crate::{Decision, Situation, Strategy};

const LONGEST_DETOUR: u32 = 12;
/// With less nutrition than this in the pack, a prayer that is sure to be heard saves a ration.
const PLENTY: u32 = 2000;

/// Eats fresh corpses that do no harm, and keeps its rations for when it cannot safely pray.
pub struct Forage;

impl Strategy for Forage {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let hero = &situation.view.hero;
        if hero.encumbrance >= Encumbrance::Overtaxed {
            return None;
        }
        scavenge(situation).or_else(|| {
            let is_due = match hero.hunger {
                Hunger::Hungry => {
                    let can_pray =
                        situation.prayer_chance() > 0.9 && stock_of_food(situation.view) < PLENTY;
                    !can_pray && has_time(situation, 6)
                }
                Hunger::Weak => has_time(situation, 2) || is_sheltered(situation),
                hunger => hunger == Hunger::Fainting,
            };
            is_due.then(|| eat_ration(situation))?
        })
    }
}

pub(super) fn eat_ration(situation: &Situation<'_>) -> Option<Decision> {
    let item = next_ration(situation)?.slot;
    Some(Decision::new(
        Action::Eat { item, object: None, decline: Some(Decline::Cannibalism) },
        "hungry",
    ))
}

fn scavenge(situation: &Situation<'_>) -> Option<Decision> {
    let Situation { view, journal, navigator, .. } = *situation;
    let hero = &view.hero;
    // A bad bite may leave the eater senseless for ten turns.
    let is_safe = has_time(situation, 12) && health(view) > 0.45 && !hero.is(Condition::Blind);
    let is_needed = hero.hunger >= Hunger::Weak && has_time(situation, 3);
    if !hero.reaches_floor || !(is_safe || is_needed) {
        return None;
    }
    let is_well_stocked =
        || stock_of_food(view) >= PLENTY && hero.hunger < Hunger::Hungry && view.depth > 4;
    let has_virtue = |kind: MonsterKind| kind.conveys.iter().any(|it| !hero.traits.contains(it));
    let meals = journal
        .larder
        .meals(view)
        .filter(|it| !journal.is_kin(it))
        .filter(|it| it.species.is_some_and(has_virtue) || !is_well_stocked());
    if let Some(corpse) = meals.clone().find(|item| item.pos() == Some(hero.pos())) {
        return Some(Decision::new(Action::eat_from_floor(corpse.id), "eating a fresh corpse"));
    }
    let places: Squares = meals.filter_map(Item::pos).collect();
    let route = navigator.safe_route(view, &places).filter(|it| it.length <= LONGEST_DETOUR)?;
    Some(navigator.advance(view, route, "going to a fresh corpse"))
}
