use quaff_catalog::{Flag, ItemClass, MonsterKind, Trait};
use quaff_protocol::{Action, Actor, Condition, EventKind, Hero, Hunger, Item, Observation};

use crate::{Decision, Situation, Strategy};

/// A corpse younger than this cannot have gone bad enough to hurt (HUN-05).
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
        self.fresh.retain(|(_, turn)| view.turn - turn < FRESH_TURNS);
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
        self.scavenge(situation).or_else(|| open_rations(situation.view))
    }
}

impl Eat {
    fn scavenge(&self, &Situation { view, navigator, .. }: &Situation<'_>) -> Option<Decision> {
        let hero = &view.hero;
        if hero.hunger == Hunger::Satiated || hero.is(Condition::Levitating) {
            return None;
        }
        let is_meal = |item: &&Item| {
            self.fresh.iter().any(|(id, _)| *id == item.id)
                && item.species.is_some_and(|kind| agrees_with(hero, kind))
        };
        let corpse = view
            .objects
            .iter()
            .filter(is_meal)
            .min_by_key(|item| item.pos().map(|at| at.distance(hero.pos())))?;
        if corpse.pos() == Some(hero.pos()) {
            return Some(Decision::new(Action::eat_from_floor(corpse.id), "eating a fresh corpse"));
        }
        let route = navigator.safe_route(view, |pos| Some(pos) == corpse.pos())?;
        (route.length <= LONGEST_DETOUR)
            .then(|| navigator.advance(view, route, "going to a fresh corpse"))
    }
}

fn agrees_with(hero: &Hero, kind: MonsterKind) -> bool {
    let poisonous = kind.has(Flag::Poisonous) && !hero.traits.contains(Trait::PoisonResistance);
    let kin = kind.race == Some(hero.race) || hero.form == Some(kind);
    !(poisonous || kin || kind.has(Flag::Acidic) || kind.has(Flag::Unique))
}

fn open_rations(view: &Observation) -> Option<Decision> {
    let rations = view
        .inventory
        .iter()
        .filter(|item| item.class == ItemClass::Food && item.species.is_none());
    let meal = rations
        .filter(|_| view.hero.hunger >= Hunger::Hungry)
        .max_by_key(|item| item.partly_eaten)?;
    Some(Decision::new(Action::eat(meal.slot?), format!("{}: eating", view.hero.hunger)))
}
