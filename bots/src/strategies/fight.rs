use quaff_catalog::Terrain;
use quaff_protocol::{
    Action, Actor, Condition, Dir, Encumbrance, EventKind, Monster, MonsterCondition, Observation,
    Pos, Squares,
};

use super::rest::is_disoriented;
use crate::toolkit::threat::{freezes_attacker, is_thief};
use crate::toolkit::{Threat, cost_of_fight, hostiles, is_best_left_alone, throw_weapon};
use crate::{Decision, Situation, Strategy};

/// How far the hero goes out of its way for a fight that the goal does not ask for.
const LONGEST_APPROACH: u32 = 6;
/// The turns for which a foe two squares off is left to make the last step.
const PATIENCE: u32 = 3;

/// Hits the most pressing adjacent monster, closes in on near ones, and gropes for unseen ones.
#[derive(Default)]
pub struct Fight {
    /// Where a monster was last seen, and at what depth.
    quarry: Option<(Pos, u8)>,
    /// Counts the swings that found nothing, to try each direction in turn.
    empty_swings: usize,
    waited: u32,
}

impl Strategy for Fight {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let (view, must_kill) = (situation.view, situation.must_kill());
        if view.hero.encumbrance >= Encumbrance::Overtaxed {
            return None;
        }
        let only_passive_left = must_kill && hostiles(view).all(is_best_left_alone);
        let is_fair_game = |monster: &&Monster| match monster.is(MonsterCondition::Asleep) {
            _ if is_best_left_alone(monster) => only_passive_left,
            true if !must_kill => {
                !is_thief(monster.kind) && 4.0 * cost_of_fight(view, monster) < view.hero.hp as f32
            }
            _ => true,
        };
        let targets = hostiles(view).filter(is_fair_game);
        let here = view.hero.pos();
        let adjacent = targets.clone().filter(|monster| monster.pos().distance(here) == 1);
        if let Some(foe) = adjacent.max_by_key(|monster| urgency(view, monster)) {
            self.waited = 0;
            let throw = freezes_attacker(view, foe).then(|| throw_weapon(view, foe.pos()));
            let attack = Action::Attack { dir: here.line_to(foe.pos())? };
            return Some(Decision::new(throw.flatten().unwrap_or(attack), "fighting"));
        }
        if let Some(dir) = self.grope(view) {
            return Some(Decision::new(Action::Attack { dir }, "something unseen is attacking"));
        }
        let worth_chasing =
            |monster: &&Monster| must_kill || !monster.is(MonsterCondition::Fleeing);
        let nearest = targets.filter(worth_chasing).min_by_key(|m| m.pos().distance(here));
        self.close_in(situation, nearest)
            .filter(|_| !is_disoriented(view) || must_kill && nearest.is_some())
    }
}

/// First comes the one whose death soonest spares the most damage.
fn urgency(view: &Observation, monster: &Monster) -> (bool, i32) {
    let idle = [MonsterCondition::Immobile, MonsterCondition::Asleep, MonsterCondition::Fleeing];
    let damage = Threat::per_turn(view, monster).mean;
    let turns = cost_of_fight(view, monster) / damage.max(0.01);
    (!idle.into_iter().any(|state| monster.is(state)), (100.0 * damage / turns.max(1.0)) as i32)
}

impl Fight {
    fn close_in(&mut self, situation: &Situation<'_>, foe: Option<&Monster>) -> Option<Decision> {
        let (view, here) = (situation.view, situation.view.hero.pos());
        let remembered = self
            .quarry
            .take()
            .filter(|&(pos, depth)| depth == view.depth && pos.distance(here) > 1);
        let target = foe.map(Monster::pos).or(remembered.map(|(pos, _)| pos))?;
        let is_near = target.distance(here) <= LONGEST_APPROACH as i32;
        if !situation.must_kill() && (!is_near || situation.must_endure() && foe.is_none()) {
            return None;
        }
        let beside: Squares = target.neighbors().collect();
        let navigator = situation.navigator;
        let route = navigator
            .safe_route(view, &beside)
            .or_else(|| situation.must_kill().then(|| navigator.any_route(view, &beside))?);
        let Some(route) = route else {
            let throw = throw_weapon(view, foe?.pos())?;
            return Some(Decision::new(throw, "there is no way to reach it"));
        };
        if !situation.must_kill() && route.length > LONGEST_APPROACH {
            return None;
        }
        self.quarry = Some((target, view.depth));
        let is_coming = foe.is_some_and(|foe| foe.conditions.is_empty() && foe.kind.speed >= 6);
        if is_coming && route.length == 1 && self.waited < PATIENCE {
            self.waited += 1;
            return Some(Decision::new(Action::WAIT, "whoever steps up is struck first"));
        }
        Some(navigator.step(view, route.first, "closing in on a monster"))
    }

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
