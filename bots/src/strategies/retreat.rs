//! Three ways out of a fight that is going badly.

use quaff_catalog::{ItemKind, Terrain};
use quaff_protocol::{
    Action, Actor, Aim, Condition, Dir, Encumbrance, EventKind, Hunger, Monster, MonsterCondition,
    Observation,
};

use super::explore::{finish_line, is_at_bottom};
use crate::toolkit::pack::{can_engrave, carried, is_handy};
use crate::toolkit::{Threat, cost_of_fight, fears_elbereth, foes, hostiles};
use crate::{Decision, Situation, Strategy};

/// The share of its max HP at which the hero comes out of hiding.
const RECOVERED: f32 = 0.85;

pub(super) fn is_warded(view: &Observation) -> bool {
    view.hero.engraving.is_some_and(|text| text.is_elbereth())
}

/// Whether the damage that may come before the next move could kill.
pub(super) fn is_about_to_die(view: &Observation) -> bool {
    view.hero.hp as f32 <= Threat::before_next_move(view).unlucky(3.0) && !is_sheltered(view)
}

/// Whether the foes that are near will be kept from attacking by Elbereth on the hero's square.
pub(super) fn is_sheltered(view: &Observation) -> bool {
    is_warded(view) && near(view, 2).all(fears_elbereth) && !was_struck(view)
}

fn near(view: &Observation, reach: i32) -> impl Iterator<Item = &Monster> + Clone {
    foes(view).filter(move |foe| foe.pos().distance(view.hero.pos()) <= reach)
}

/// Whether something has just reached the hero, which on the word means that it was not stopped.
fn was_struck(view: &Observation) -> bool {
    view.events.iter().filter(|event| event.turn + 1 >= view.turn).any(|event| match event.kind {
        EventKind::MagicHit { target: Actor::Hero, resisted, .. } => !resisted,
        EventKind::Attack { target: Actor::Hero, hit, missile, .. } => hit && missile.is_none(),
        _ => false,
    })
}

/// Whether a few more turns of fighting could well be the hero's last.
fn is_losing(&Situation { view, settings, .. }: &Situation<'_>) -> bool {
    let (hp, max_hp) = (view.hero.hp as f32, view.hero.max_hp as f32);
    let threat = Threat::within(view, 3);
    // A hero who is nearly whole has little to gain by a rest.
    let has_much_to_regain = hp < 0.7 * max_hp;
    let is_low = hp < settings.flee_below as f32 * max_hp;
    threat.worst > 0 && has_much_to_regain && (hp <= threat.unlucky(2.0) || is_low)
}

/// Writes Elbereth when it is losing, and stays on it until it has recovered.
#[derive(Default)]
pub struct Elbereth {
    hiding: bool,
    /// The monsters that have been seen to strike in spite of it, or to zap from beyond it.
    defiant: Vec<u32>,
}

impl Strategy for Elbereth {
    fn observe(&mut self, &Situation { view, .. }: &Situation<'_>) {
        for event in &view.events {
            match event.kind {
                EventKind::Attack {
                    attacker: Actor::Monster { id, .. },
                    target: Actor::Hero,
                    missile: None,
                    ..
                } if is_warded(view) && !self.defiant.contains(&id) => self.defiant.push(id),
                EventKind::Zapped { who: Actor::Monster { id, .. }, .. }
                    if !self.defiant.contains(&id) =>
                {
                    self.defiant.push(id);
                }
                // In the real game, a monster that has fled from the word goes on throwing.
                EventKind::Threw { who: Actor::Monster { id, .. }, .. }
                    if view.branch.is_some() && is_warded(view) && !self.defiant.contains(&id) =>
                {
                    self.defiant.push(id);
                }
                _ => {}
            }
        }
    }

    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, task, memory, .. } = *situation;
        let (hero, hp) = (&view.hero, view.hero.hp as f32);
        let can_recover = task.world.regeneration
            && hero.hunger < Hunger::Weak
            && hp < RECOVERED * hero.max_hp as f32;
        self.hiding = can_recover && (self.hiding || is_losing(situation));
        if situation.is_calm() {
            return None;
        }
        let is_outlasting = situation.must_endure() && Threat::within(view, 8).mean * 2.0 > hp;
        // A guard that is scared off its post leaves the way to the goal open.
        let is_guard =
            |foe: &Monster| !foe.is(MonsterCondition::Fleeing) && cost_of_fight(view, foe) > hp;
        let is_outflanking = finish_line(situation).is_some() && near(view, 4).any(is_guard);
        let is_wanted =
            (self.hiding || is_outlasting || is_outflanking) && memory.frustration(task) < 0.6;

        let heeds = |foe: &Monster| fears_elbereth(foe) && !self.defiant.contains(&foe.id);
        let (heeding, defiant) = near(view, 8).fold((0.0, 0.0), |(heeding, defiant), foe| {
            let damage = Threat::per_turn(view, foe).mean;
            if heeds(foe) { (heeding + damage, defiant) } else { (heeding, defiant + damage) }
        });
        let is_beset = near(view, 1).any(|foe| !heeds(foe));
        let is_warded = memory.is_warded(view);
        // With both sorts about, the word holds off the one while the other is fought.
        let must_fight = defiant > 0.5 * heeding || (is_beset && is_warded);
        let is_needless = heeding == 0.0 && !is_warded && !hero.is(Condition::Blind);
        if !is_wanted || must_fight || is_needless {
            return step_off(situation);
        }
        if !is_warded {
            let note = "losing this fight; Elbereth will scare them off";
            // The blind spell it one time in three, so they try only once there is no other hope.
            let is_likely = !hero.is(Condition::Blind) || hp < hero.max_hp as f32 / 3.0;
            return (can_engrave(view) && is_likely).then(|| Decision::new(Action::ELBERETH, note));
        }
        let count = if defiant > 0.0 || is_outflanking { 1 } else { 12 };
        (!was_struck(view))
            .then(|| Decision::new(Action::Search { count: Some(count) }, "safe on Elbereth"))
    }
}

/// Attacking from the word is a sin that spoils prayer, and walking smudges it.
fn step_off(situation: &Situation<'_>) -> Option<Decision> {
    let (view, here) = (situation.view, situation.view.hero.pos());
    let adjacent = hostiles(view).filter(|monster| monster.pos().distance(here) == 1);
    if !is_warded(view) || near(view, 1).next().is_none() || !adjacent.clone().all(fears_elbereth) {
        return None;
    }
    let is_free = |dir: &Dir| {
        let to = here.step(*dir);
        view.map.at(to).is_land()
            && !view.map.cuts_door(here, *dir)
            && view.monster_at(to).is_none()
            && view.trap_at(to).is_none()
    };
    let exposure =
        |dir: &Dir| foes(view).filter(|foe| foe.pos().distance(here.step(*dir)) == 1).count();
    let dir = Dir::all().filter(is_free).min_by_key(exposure)?;
    Some(situation.navigator.step(view, dir, "leaving Elbereth, to fight with a clear conscience"))
}

/// When it is losing, takes the stairs up if it can get there. Hostile monsters do not follow.
pub struct Retreat;

impl Strategy for Retreat {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, task, navigator, .. } = *situation;
        let hero = &view.hero;
        let is_free = hero.conditions.iter().all(|condition| condition == Condition::Hasted)
            && hero.encumbrance == Encumbrance::Unencumbered;
        let helps = task.world.regeneration && hero.hunger < Hunger::Weak && view.depth > 1;
        if situation.is_calm() || !is_free || !helps || !is_losing(situation) {
            return None;
        }
        let stairs = &navigator.chart().stairs_up;
        if stairs.contains(hero.pos()) {
            return Some(Decision::new(Action::Ascend, "losing this fight; leaving it upstairs"));
        }
        if can_engrave(view) && near(view, 4).all(fears_elbereth) {
            return None;
        }
        let route = navigator.clear_route(view, stairs)?;
        let next = hero.pos().step(route.first);
        let gets_away = near(view, 2)
            .all(|foe| next.distance(foe.pos()) > 1 && (foe.kind.speed <= 12 || route.length <= 3));
        gets_away
            .then(|| navigator.step_along(view, &route, "losing this fight; making for the stairs"))
    }
}

/// At death's door, teleports away or digs through the floor.
pub struct Escape;

impl Strategy for Escape {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, task, memory, .. } = *situation;
        if situation.is_calm() || !is_about_to_die(view) || !is_handy(view) {
            return None;
        }
        let usable = |kind| carried(view, kind).filter(|item| !memory.is_discarded(item))?.slot;
        let can_fall = view.hero.reaches_floor
            && matches!(view.map.at(view.hero.pos()), Terrain::Floor | Terrain::Corridor)
            && !is_at_bottom(view)
            && !view.hero.is(Condition::Held)
            && !situation.must_kill();
        let teleport = usable(ItemKind::ScrollOfTeleportation).map(Action::read).or_else(|| {
            Some(Action::zap(usable(ItemKind::WandOfTeleportation)?, Some(Aim::Oneself)))
        });
        let dig = usable(ItemKind::WandOfDigging).map(|wand| Action::zap(wand, Some(Aim::Down)));
        let action = teleport.filter(|_| task.world.teleport).or(dig.filter(|_| can_fall))?;
        Some(Decision::new(action, "about to die here; anywhere else is better"))
    }
}
