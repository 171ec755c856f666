use quaff_protocol::scenario::Goal;
use quaff_protocol::{
    Action, Actor, Condition, Dir, EventKind, Monster, MonsterCondition, Observation, Pos,
};

use crate::toolkit::{Threat, hostiles, is_best_left_alone, throw_weapon};
use crate::{Decision, Situation, Strategy};

/// How far the hero goes out of its way for a fight that the goal does not ask for.
const LONGEST_APPROACH: u32 = 6;

/// Hits the most dangerous adjacent monster, closes in on near ones, and gropes for unseen ones.
#[derive(Default)]
pub struct Fight {
    /// Where a monster was last seen, and at what depth.
    quarry: Option<(Pos, u8)>,
    /// Counts the swings that found nothing, to try each direction in turn.
    empty_swings: usize,
}

impl Strategy for Fight {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let view = situation.view;
        let must_kill = situation.task.goal == Some(Goal::KillAll);
        let only_passive_left = must_kill && hostiles(view).all(is_best_left_alone);
        let foes =
            hostiles(view).filter(|monster| only_passive_left || !is_best_left_alone(monster));
        let here = view.hero.pos();
        let adjacent = foes.clone().filter(|monster| monster.pos().distance(here) == 1);
        if let Some(foe) = adjacent.max_by_key(|monster| urgency(view, monster)) {
            let action = Action::Attack { dir: here.line_to(foe.pos())? };
            return Some(Decision::new(action, format!("fighting the {}", foe.kind.name)));
        }
        if let Some(dir) = self.grope(view) {
            return Some(Decision::new(Action::Attack { dir }, "something unseen is attacking"));
        }
        let idle = [MonsterCondition::Fleeing, MonsterCondition::Asleep];
        let worth_chasing =
            |monster: &&Monster| must_kill || !idle.iter().any(|&state| monster.is(state));
        let nearest = foes.filter(worth_chasing).min_by_key(|monster| monster.pos().distance(here));
        let remembered =
            self.quarry.filter(|&(pos, depth)| depth == view.depth && pos.distance(here) > 1);
        let target = nearest.map(Monster::pos).or(remembered.map(|(pos, _)| pos));
        let route = target.and_then(|target| {
            situation.navigator.safe_route(view, |pos| pos.distance(target) == 1)
        });
        if let Some(throw) =
            nearest.filter(|_| route.is_none()).and_then(|foe| throw_weapon(view, foe.pos()))
        {
            return Some(Decision::new(throw, "there is no way to reach it"));
        }
        let route = route.filter(|route| must_kill || route.length <= LONGEST_APPROACH);
        self.quarry = target.filter(|_| route.is_some()).map(|pos| (pos, view.depth));
        Some(situation.navigator.advance(view, route?, "closing in on a monster"))
    }
}

fn urgency(view: &Observation, monster: &Monster) -> (bool, i32) {
    (!monster.is(MonsterCondition::Immobile), Threat::per_turn(view, monster).worst)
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
                EventKind::Attack { attacker: Actor::Hero, target: Actor::Unseen, .. } => {
                    found = true
                }
                EventKind::Killed { .. } => (under_attack, found) = (false, false),
                _ => {}
            }
        }
        self.empty_swings += usize::from(under_attack && !found);
        let may_hold_someone = |dir: &Dir| {
            let terrain = view.map.at(view.hero.pos().step(*dir));
            terrain.passable || terrain == quaff_catalog::Terrain::Unexplored
        };
        let mut open = Dir::all().filter(may_hold_someone);
        let choices = (under_attack || found).then(|| open.clone().count())?;
        open.nth(self.empty_swings.checked_rem(choices)?)
    }
}
