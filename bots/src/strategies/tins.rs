//! Nurse meat, which heals fully.

use quaff_catalog::{Beatitude, ItemKind, MonsterKind, Tin};
use quaff_protocol::{Action, Condition, Hunger, Item, Observation, Squares};

use super::retreat::is_sheltered;
use crate::toolkit::Threat;
use crate::toolkit::larder::is_cannibalism;
use crate::toolkit::pack::{carried, is_handy};
use crate::{Decision, Situation, Strategy};

fn is_nurse_in(item: &Item, wrapping: ItemKind) -> bool {
    item.kind == Some(wrapping) && item.species == Some(MonsterKind::Nurse) && !item.partly_eaten
}

/// Tins the corpses of nurses.
pub struct TinNurses;

impl TinNurses {
    /// Whether this strategy, or [`EatNurse`], would use the item.
    pub fn has_use_for(situation: &Situation<'_>, item: &Item) -> bool {
        let view = situation.view;
        let has_meat = || view.objects.iter().any(|corpse| is_nurse_in(corpse, ItemKind::Corpse));
        is_nurse_in(item, ItemKind::Tin)
            || item.kind == Some(ItemKind::TinningKit)
                && carried(view, ItemKind::TinningKit).is_none()
                && has_meat()
    }
}

impl Strategy for TinNurses {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let view = situation.view;
        let kit =
            carried(view, ItemKind::TinningKit).filter(|it| !situation.memory.is_discarded(it));
        let item = kit.filter(|_| is_handy(view) && view.hero.reaches_floor)?.slot?;
        let corpses = view.inventory.iter().chain(&view.objects);
        let corpses = corpses.filter(|it| {
            is_nurse_in(it, ItemKind::Corpse) && (it.price.is_none() || it.slot.is_some())
        });
        let is_at_hand = |corpse: &&Item| corpse.pos().is_none_or(|pos| pos == view.hero.pos());
        let Some(corpse) = corpses.clone().find(is_at_hand) else {
            let places: Squares = corpses.filter_map(Item::pos).collect();
            return situation.go_to(&places, "going to tin a nurse");
        };
        let object = corpse.pos().map(|_| corpse.id);
        let action = Action::Apply { item, dir: None, object, corpse: corpse.slot };
        Some(Decision::new(action, "a tin of nurse is a potion of full healing"))
    }
}

/// Eats nurse meat when it is badly hurt. A human waits longer, since it costs Luck.
pub struct EatNurse;

/// Whether it opens within a turn. A homemade tin has the beatitude of its kit.
fn opens_at_once(view: &Observation, tin: &Item) -> bool {
    let kit = carried(view, ItemKind::TinningKit).filter(|_| tin.tin == Some(Tin::Homemade));
    tin.beatitude.or(kit.and_then(|kit| kit.beatitude)) == Some(Beatitude::Blessed)
        || view.wielded().is_some_and(|item| item.kind == Some(ItemKind::TinOpener))
}

impl Strategy for EatNurse {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let (view, hero) = (situation.view, &situation.view.hero);
        if hero.hp * 5 > hero.max_hp * 3 || !is_handy(view) || hero.is(Condition::Vomiting) {
            return None;
        }
        let tins = view.inventory.iter().filter(|item| is_nurse_in(item, ItemKind::Tin));
        let tin = tins.max_by_key(|tin| opens_at_once(view, tin));
        let is_taboo = is_cannibalism(hero, MonsterKind::Nurse);
        let (hp, threat) = (hero.hp as f32, Threat::within(view, 2));
        if threat.worst > 0 && !is_sheltered(view) {
            // A blow may interrupt the opening, so there must be HP for a second try.
            let is_due = hp <= threat.unlucky(if is_taboo { 1.0 } else { 2.0 });
            let tin = tin.filter(|tin| is_due && opens_at_once(view, tin))?;
            return Some(Decision::new(
                Action::eat(tin.slot?),
                "eating nurse before it is too late",
            ));
        }
        let share = if is_taboo { 0.3 } else { 0.5 };
        if situation.task.world.regeneration || hp > share * hero.max_hp as f32 {
            return None;
        }
        if let Some(tin) = tin {
            let has_time = opens_at_once(view, tin) || Threat::within(view, 20).worst == 0;
            return has_time.then_some(Decision::new(
                Action::eat(tin.slot?),
                "only nurse meat will heal this",
            ));
        }
        // A corpse of unknown age may be tainted, but none is older than the game.
        let is_meal = |item: &&Item| {
            item.kind == Some(ItemKind::Corpse)
                && item.species == Some(MonsterKind::Nurse)
                && item.price.is_none()
        };
        let can_dine = view.turn < 40
            && situation.is_calm()
            && hero.hunger != Hunger::Satiated
            && hero.reaches_floor;
        if !can_dine || carried(view, ItemKind::TinningKit).is_some() {
            return None;
        }
        match view.objects_at(hero.pos()).find(is_meal) {
            Some(corpse) => Some(Decision::new(
                Action::eat_from_floor(corpse.id),
                "only nurse meat will heal this",
            )),
            None => situation.go_to(
                &view.objects.iter().filter(is_meal).filter_map(Item::pos).collect(),
                "going to a nurse's corpse",
            ),
        }
    }
}
