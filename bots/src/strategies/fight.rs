//! Melee.

use quaff_catalog::Terrain;
use quaff_protocol::MonsterCondition::{Asleep, Fleeing, Immobile};
use quaff_protocol::{
    Action, Actor, Condition, Dir, Encumbrance, EventKind, Monster, Observation, Pos, Squares,
};

use super::rest::is_disoriented;
use crate::toolkit::threat::{freezes_attacker, is_nuisance, is_thief, petrifies_attacker};
use crate::toolkit::{Threat, cost_of_fight, hostiles, is_best_left_alone, throw_weapon};
use crate::{Decision, Situation, Strategy};

/// How far the hero goes out of its way for a fight that the goal does not ask for.
const LONGEST_APPROACH: u32 = 6;
/// The turns for which a foe two squares off is left to make the last step.
const PATIENCE: u32 = 3;

/// The monsters that the hero is willing to fight.
fn targets<'a>(situation: &Situation<'a>) -> impl Iterator<Item = &'a Monster> + use<'a> {
    let (view, must_kill, must_endure) =
        (situation.view, situation.must_kill(), situation.must_endure());
    let only_passive_left = must_kill && hostiles(view).all(is_best_left_alone);
    let is_able = view.hero.encumbrance < Encumbrance::Overtaxed;
    hostiles(view).filter(move |monster| {
        let share = || cost_of_fight(view, monster) / view.hero.hp as f32;
        is_able
            && match monster.conditions {
                _ if petrifies_attacker(view, monster) => false,
                _ if is_best_left_alone(monster) => only_passive_left,
                _ if must_kill => true,
                state if state.contains(Asleep) => !is_thief(monster.kind) && share() < 0.25,
                // Each blow may free it.
                state if state.contains(Immobile) => !must_endure || share() < 4.0,
                _ => true,
            }
    })
}

/// Hits the most pressing adjacent monster, and gropes for unseen ones.
#[derive(Default)]
pub struct Fight {
    /// Counts the swings that found nothing, to try each direction in turn.
    empty_swings: usize,
    waited: u32,
}

impl Strategy for Fight {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let (view, here) = (situation.view, situation.view.hero.pos());
        if view.hero.is(Condition::Engulfed) {
            return Some(Decision::new(Action::Attack { dir: Dir::N }, "fighting from within"));
        }
        let adjacent = targets(situation).filter(|monster| monster.pos().distance(here) == 1);
        if let Some(foe) = adjacent.max_by_key(|monster| urgency(view, monster)) {
            self.waited = 0;
            let throw = freezes_attacker(view, foe).then(|| throw_weapon(view, foe.pos()));
            let attack = Action::Attack { dir: here.line_to(foe.pos())? };
            return Some(Decision::new(throw.flatten().unwrap_or(attack), "fighting"));
        }
        if let Some(dir) =
            self.grope(view).filter(|_| view.hero.encumbrance < Encumbrance::Overtaxed)
        {
            return Some(Decision::new(Action::Attack { dir }, "something unseen is attacking"));
        }
        let is_coming = |foe: &Monster| {
            foe.pos().distance(here) == 2 && foe.conditions.is_empty() && foe.kind.speed >= 6
        };
        if !targets(situation).any(is_coming) {
            self.waited = self.waited.min(PATIENCE * u32::from(!situation.is_calm()));
            return None;
        }
        self.waited += 1;
        (self.waited <= PATIENCE)
            .then(|| Decision::new(Action::WAIT, "whoever steps up is struck first"))
    }
}

/// Closes in on near monsters, and on all of them if the goal is to kill them.
#[derive(Default)]
pub struct Hunt {
    /// Where a monster was last seen, and at what depth.
    quarry: Option<(Pos, u8)>,
}

impl Strategy for Hunt {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let (view, navigator, here) =
            (situation.view, situation.navigator, situation.view.hero.pos());
        let must_kill = situation.must_kill();
        let worth_chasing = |monster: &&Monster| {
            let is_easy = || cost_of_fight(view, monster) < 0.6 * view.hero.hp as f32;
            must_kill || monster.is(Immobile) || (!monster.is(Fleeing) && is_easy())
        };
        let foe = targets(situation).filter(worth_chasing).min_by_key(|m| m.pos().distance(here));
        let remembered = self
            .quarry
            .take()
            .filter(|&(pos, depth)| depth == view.depth && pos.distance(here) > 1);
        let target = foe.map(Monster::pos).or(remembered.map(|(pos, _)| pos))?;
        let is_near = target.distance(here) <= LONGEST_APPROACH as i32;
        if !must_kill && (!is_near || is_disoriented(view) || situation.must_endure()) {
            return None;
        }
        let beside: Squares = target.neighbors().collect();
        let route = (navigator.safe_route(view, &beside))
            .or_else(|| must_kill.then(|| navigator.any_route(view, &beside))?);
        let Some(route) = route else {
            let throw =
                throw_weapon(view, foe?.pos()).filter(|_| !view.hero.is(Condition::Levitating))?;
            return Some(Decision::new(throw, "there is no way to reach it"));
        };
        if !must_kill && route.length > LONGEST_APPROACH {
            return None;
        }
        self.quarry = Some((target, view.depth));
        Some(navigator.step_along(view, &route, "closing in on a monster"))
    }
}

/// First comes the one whose death soonest spares the most damage.
fn urgency(view: &Observation, monster: &Monster) -> (bool, i32) {
    let idle = [Immobile, Asleep, Fleeing];
    let blows = Threat::per_turn(view, monster).mean;
    let turns = cost_of_fight(view, monster) / blows.max(0.01);
    let damage = blows + if is_nuisance(monster.kind) { 6.0 } else { 0.0 };
    (!idle.into_iter().any(|state| monster.is(state)), (100.0 * damage / turns.max(1.0)) as i32)
}

impl Fight {
    fn grope(&mut self, view: &Observation) -> Option<Dir> {
        let (mut under_attack, mut found) = (view.hero.is(Condition::Held), false);
        for event in &view.events {
            match event.kind {
                EventKind::Attack {
                    attacker: Actor::Unseen,
                    target: Actor::Hero,
                    missile: None,
                    ..
                } => {
                    under_attack = true;
                }
                EventKind::Attack {
                    attacker: Actor::Hero,
                    target: Actor::Unseen,
                    missile: None,
                    ..
                } => found = true,
                EventKind::Killed { .. } => (under_attack, found) = (false, false),
                _ => {}
            }
        }
        self.empty_swings += usize::from(under_attack && !found);
        let here = view.hero.pos();
        let marked = view.presences.iter().flatten().map(|presence| presence.pos());
        let marked = Vec::from_iter(marked.filter(|pos| pos.distance(here) == 1));
        if (under_attack || found) && !marked.is_empty() {
            return here.line_to(marked[self.empty_swings % marked.len()]);
        }
        let may_hold_someone = |dir: &Dir| {
            let pos = view.hero.pos().step(*dir);
            let terrain = view.map.at(pos);
            (terrain.passable || terrain == Terrain::Unexplored) && view.monster_at(pos).is_none()
        };
        let mut open = Dir::all().filter(may_hold_someone);
        let choices = (under_attack || found).then(|| open.clone().count())?;
        open.nth(self.empty_swings.checked_rem(choices)?)
    }
}
