//! Getting nurses to heal the hero.

use quaff_catalog::{BodySlot, ItemKind, MonsterKind, Named, Trait};
use quaff_protocol::{
    Action, Actor, EventKind, Hunger, Intent, Item, Monster, MonsterCondition, Observation, Squares,
};

use super::eat::ration;
use super::explore::finish_line;
use crate::toolkit::pack::{carried, uncover};
use crate::toolkit::{Threat, foes, hostiles};
use crate::{Decision, Situation, Strategy};

/// The turns for which a nurse who has left is awaited.
const PATIENCE: u32 = 60;
/// Max HP grows up to a limit of 16 a level on average. Near that, little is gained.
const MAX_HP_PER_LEVEL: i32 = 13;

/// Undresses for nurses when it is safe, and lets them heal, cure and raise max HP.
#[derive(Default)]
pub struct NurseDance {
    /// Those who have hurt a naked patient, and so are cancelled.
    unkind: Vec<u32>,
    last_seen: Option<u32>,
    was_naked: bool,
}

fn is_in_the_way(item: &Item) -> bool {
    item.wielded
        || item.worn.is_some_and(BodySlot::is_armor)
        || (item.worn.is_some()
            && item.kind.is_some_and(|kind| kind.grants == Some(Trait::Conflict)))
}

impl NurseDance {
    /// Whether this strategy would use the item: it reverse-genocides nurses.
    pub fn has_use_for(_: &Situation<'_>, item: &Item) -> bool {
        item.kind == Some(ItemKind::ScrollOfGenocide) && item.is_known_cursed()
    }

    fn is_nurse(&self, monster: &Monster) -> bool {
        monster.kind == MonsterKind::Nurse
            && !self.unkind.contains(&monster.id)
            && !monster.is(MonsterCondition::Immobile)
    }

    fn has_need(situation: &Situation<'_>, is_naked: bool) -> bool {
        let (view, hero) = (situation.view, &situation.view.hero);
        let is_hurt = hero.hp * 10 < hero.max_hp * if is_naked { 10 } else { 7 };
        let can_grow = !situation.must_kill()
            && hero.max_hp < MAX_HP_PER_LEVEL * i32::from(hero.level)
            && finish_line(situation).is_none();
        is_hurt
            || can_grow
            || situation.max_hp_wanted().is_some()
            || situation.must_endure()
            || situation.memory.illness.turns_left(view).is_some()
    }
}

impl Strategy for NurseDance {
    fn observe(&mut self, &Situation { view, .. }: &Situation<'_>) {
        for event in view.events.iter().filter(|_| self.was_naked) {
            if let EventKind::Attack {
                attacker: Actor::Monster { id, kind: MonsterKind::Nurse },
                target: Actor::Hero,
                intent: Intent::Harm,
                hit: true,
                ..
            } = event.kind
                && !view.inventory.iter().any(is_in_the_way)
            {
                self.unkind.push(id);
            }
        }
        if hostiles(view).any(|monster| self.is_nurse(monster)) {
            self.last_seen = Some(view.turn);
        }
        self.was_naked = self.last_seen.is_some() && !view.inventory.iter().any(is_in_the_way);
    }

    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let (view, hero) = (situation.view, &situation.view.hero);
        let summons = situation.max_hp_wanted().and_then(|_| {
            carried(view, ItemKind::ScrollOfGenocide)
                .filter(|it| Self::has_use_for(situation, it))?
                .slot
        });
        let is_awaited = self.last_seen.is_some_and(|turn| view.turn <= turn + PATIENCE);
        if !is_awaited && summons.is_none() {
            return None;
        }
        let mut gear = view.inventory.iter().filter(|item| is_in_the_way(item));
        let is_naked = gear.clone().next().is_none();
        let others = foes(view).filter(|foe| !self.is_nurse(foe));
        let danger: f32 = others.clone().map(|foe| Threat::per_turn(view, foe).mean).sum();
        let nurses = hostiles(view).filter(|monster| self.is_nurse(monster));
        let distance = |monster: &Monster| monster.pos().distance(hero.pos());
        // While the nurses are far off, there is time to clear the room with a weapon.
        let is_safe = match nurses.clone().map(distance).min() {
            Some(..=3) => 6.0 * danger < hero.hp as f32,
            _ => danger == 0.0,
        };
        let is_fed = hero.hunger < Hunger::Weak;
        if !is_safe
            || !is_fed
            || !Self::has_need(situation, is_naked)
            || gear.any(|it| it.is_known_cursed())
        {
            return None;
        }
        if let Some(pest) = others.clone().find(|foe| distance(foe) == 1) {
            let dir = hero.pos().line_to(pest.pos())?;
            return Some(Decision::new(Action::Attack { dir }, "swatting a pest between nurses"));
        }
        if !is_naked {
            return undress(view).map(|action| Decision::new(action, "undressing for the nurse"));
        }
        if let Some(item) = summons.filter(|_| hero.conditions.is_empty()) {
            let action =
                Action::Read { item, genocide: Some(MonsterKind::Nurse), identify: None, to: None };
            return Some(Decision::new(action, "a cursed genocide brings more nurses"));
        }
        if let Some(meal) = ration(situation).filter(|_| hero.hunger == Hunger::Hungry) {
            return Some(Decision::new(Action::eat(meal.slot?), "hungry"));
        }
        if let Some(sleeper) =
            nurses.clone().find(|nurse| distance(nurse) == 1 && nurse.is(MonsterCondition::Asleep))
        {
            return Some(Decision::new(
                Action::Attack { dir: hero.pos().line_to(sleeper.pos())? },
                "waking the nurse",
            ));
        }
        let beside: Squares = nurses.flat_map(|nurse| nurse.pos().neighbors()).collect();
        let route =
            situation.navigator.clear_route(view, &beside).filter(|_| !beside.contains(hero.pos()));
        Some(match route {
            Some(route) => situation.navigator.step_along(view, &route, "going to the nurse"),
            None => Decision::new(Action::Wait { count: Some(5) }, "letting the nurse work"),
        })
    }
}

/// The suit goes first, being slow, while the nurse is furthest off. The weapon goes last.
fn undress(view: &Observation) -> Option<Action> {
    let is_in_use = |place: &&BodySlot| view.worn(**place).is_some_and(is_in_the_way);
    match BodySlot::ALL.iter().find(is_in_use) {
        Some(&place) => uncover(view, place),
        None => Some(Action::Wield { item: None }),
    }
}
