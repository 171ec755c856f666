//! Eating corpses and rations.

use quaff_catalog::{Flag, ItemClass, ItemKind, MonsterKind};
use quaff_protocol::{
    Action, Actor, Condition, Decline, Encumbrance, EventKind, Hunger, Item, Observation, Squares,
};

use crate::toolkit::Threat;
use crate::toolkit::larder::{has_side_effects, is_digestible};
use crate::toolkit::pack::unit_weight;
use crate::{Decision, Situation, Strategy};

/// A corpse younger than this cannot have gone bad enough to hurt.
const FRESH_TURNS: u32 = 35;
const LONGEST_DETOUR: u32 = 8;

/// Eats what it has just killed, if that is safe, and its rations when hungry.
#[derive(Default)]
pub struct Eat {
    /// The corpses that were seen to fall, by id, with the turn.
    fresh: Vec<(u32, u32)>,
    newest_id: u32,
}

impl Strategy for Eat {
    fn observe(&mut self, &Situation { view, .. }: &Situation<'_>) {
        self.fresh.retain(|(_, turn)| view.turn < turn + FRESH_TURNS);
        for event in &view.events {
            if let EventKind::Killed { victim: Actor::Monster { kind, .. }, .. } = event.kind
                && !kind.has(Flag::Undead)
                && let Some(corpse) = view
                    .objects
                    .iter()
                    .find(|item| item.id > self.newest_id && item.species == Some(kind))
            {
                self.fresh.push((corpse.id, event.turn));
            }
        }
        self.newest_id = self.newest_id.max(view.objects.last().map_or(0, |item| item.id));
    }

    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let hero = &situation.view.hero;
        let is_pressed = hero.hunger < Hunger::Weak
            && (Threat::within(situation.view, 4).worst > 0
                || situation.memory.is_under_attack(situation.view));
        if is_pressed || hero.encumbrance >= Encumbrance::Overtaxed {
            return None;
        }
        self.scavenge(situation).or_else(|| {
            let meal = (hero.hunger >= Hunger::Hungry).then(|| ration(situation))??;
            let action =
                Action::Eat { item: meal.slot, object: None, decline: Some(Decline::Cannibalism) };
            Some(Decision::new(action, "hungry"))
        })
    }
}

impl Eat {
    fn scavenge(&self, situation: &Situation<'_>) -> Option<Decision> {
        let (view, hero) = (situation.view, &situation.view.hero);
        // Foes that were there a moment ago have not gone just because the hero is blind.
        let is_unaware = view.branch.is_some() && hero.is(Condition::Blind);
        let can_wait = hero.hunger < Hunger::Hungry && (!situation.is_calm() || is_unaware);
        if self.fresh.is_empty()
            || hero.hunger == Hunger::Satiated
            || !hero.reaches_floor
            || can_wait
        {
            return None;
        }
        let is_meal = |item: &&Item| {
            self.fresh.iter().any(|(id, _)| *id == item.id)
                && item.class == ItemClass::Food
                && item.price.is_none()
                && item.species.is_some_and(|kind| agrees_with(view, kind))
        };
        let corpses = view.objects.iter().filter(is_meal);
        if let Some(corpse) = corpses.clone().find(|item| item.pos() == Some(hero.pos())) {
            return Some(Decision::new(Action::eat_from_floor(corpse.id), "eating a fresh corpse"));
        }
        let places: Squares = corpses.filter_map(Item::pos).collect();
        let route = situation.navigator.safe_route(view, &places)?;
        (route.length <= LONGEST_DETOUR)
            .then(|| situation.navigator.advance(view, route, "going to a fresh corpse"))
    }
}

fn agrees_with(view: &Observation, kind: MonsterKind) -> bool {
    is_digestible(&view.hero, kind) && !(view.branch.is_some() && has_side_effects(kind))
}

/// Whether it is food that does not rot, and is not kept as medicine.
pub(super) fn keeps(item: &Item) -> bool {
    use ItemKind::{Egg, GlobOfBlackPudding, GlobOfBrownPudding, GlobOfGrayOoze, GlobOfGreenSlime};
    match (item.kind, item.species) {
        (Some(ItemKind::Corpse), species) => {
            matches!(species, Some(MonsterKind::Lichen | MonsterKind::Lizard))
        }
        // An egg may be rotten, or a cockatrice's.
        (
            Some(Egg | GlobOfGrayOoze | GlobOfBrownPudding | GlobOfGreenSlime | GlobOfBlackPudding),
            _,
        ) => false,
        (_, species) => item.class == ItemClass::Food && species != Some(MonsterKind::Nurse),
    }
}

/// The carried food to eat next: what is begun, then the bulkiest, and tins last.
pub(super) fn ration<'a>(&Situation { view, .. }: &Situation<'a>) -> Option<&'a Item> {
    let is_tin = |item: &Item| item.kind == Some(ItemKind::Tin);
    let is_edible = |item: &&Item| {
        keeps(item)
            && !item.unpaid
            && (!is_tin(item) || view.hero.has_hands())
            && item.species.is_none_or(|kind| agrees_with(view, kind))
    };
    let food = view.inventory.iter().filter(is_edible);
    food.max_by_key(|item| (item.partly_eaten, !is_tin(item), unit_weight(item)))
}
