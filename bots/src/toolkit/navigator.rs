//! Getting from here to there.

use quaff_catalog::Terrain;
use quaff_protocol::{
    Action, Attitude, Condition, Dir, EventKind, Failure, Monster, Observation, Pos, Route, Squares,
};

use super::{Threat, is_best_left_alone, throw_weapon};
use crate::Decision;

/// The turns for which a monster in the way is waited for, before it is attacked.
const PATIENCE: u32 = 30;

/// Finds paths, and remembers what an observation does not: locked doors, and monsters that
/// stood in the way when last seen.
#[derive(Default)]
pub struct Navigator {
    depth: u8,
    obstacles: Squares,
    locked: Squares,
    /// The square that the last action tried to enter.
    heading: Option<Pos>,
    waited: u32,
}

fn is_obstacle(monster: &Monster) -> bool {
    match monster.attitude {
        Attitude::Hostile => is_best_left_alone(monster),
        Attitude::Peaceful => true,
        Attitude::Tame => false,
    }
}

impl Navigator {
    /// Call this with each new observation.
    pub fn observe(&mut self, view: &Observation) {
        if view.depth != self.depth {
            *self = Self { depth: view.depth, ..Self::default() };
        }
        self.obstacles -= &view.visible;
        for monster in view.monsters.iter().filter(|monster| is_obstacle(monster)) {
            self.obstacles.insert(monster.pos());
        }
        let locked = EventKind::ActionFailed { reason: Failure::Locked };
        if let Some(door) =
            self.heading.filter(|_| view.events.iter().any(|event| event.kind == locked))
        {
            self.locked.insert(door);
        }
    }

    /// Call this with each action that is about to be sent.
    pub fn follow(&mut self, view: &Observation, action: Action) {
        self.heading = match action {
            Action::Move { dir } => Some(view.hero.pos().step(dir)),
            _ => None,
        };
        match action {
            Action::Move { .. } => self.waited = 0,
            Action::Wait { .. } => self.waited += 1,
            _ => {}
        }
    }

    /// A shortest path to the nearest goal that avoids known traps and obstacles.
    pub fn safe_route(&self, view: &Observation, is_goal: impl Fn(Pos) -> bool) -> Option<Route> {
        let mut hazards: Squares = view.traps.iter().map(|trap| trap.pos()).collect();
        hazards |= &self.obstacles;
        view.map.route(
            view.hero.pos(),
            |pos| is_walkable(view, pos) && !hazards.contains(pos),
            is_goal,
        )
    }

    /// A safe route if there is one, and otherwise one through traps and obstacles.
    pub fn any_route(&self, view: &Observation, is_goal: impl Fn(Pos) -> bool) -> Option<Route> {
        self.safe_route(view, &is_goal).or_else(|| {
            let hazards = !view.traps.is_empty() || !self.obstacles.is_empty();
            hazards
                .then(|| view.map.route(view.hero.pos(), |pos| is_walkable(view, pos), &is_goal))?
        })
    }

    /// Makes progress along a route, for this `purpose`: a step, or whatever clears the way.
    pub fn advance(&self, view: &Observation, route: Route, purpose: &'static str) -> Decision {
        let (dir, hero) = (route.first, &view.hero);
        let next = hero.pos().step(dir);
        if let Some(obstacle) = view.monster_at(next).filter(|monster| is_obstacle(monster)) {
            return self.get_past(view, obstacle, dir);
        }
        let stuck = hero.is(Condition::InPit) || hero.is(Condition::InBearTrap);
        if stuck || view.map.at(next) != Terrain::ClosedDoor || !self.locked.contains(next) {
            return Decision::new(Action::Move { dir }, purpose);
        }
        let hindrances = [Condition::WoundedLegs, Condition::Levitating, Condition::Held];
        if hindrances.into_iter().any(|condition| hero.is(condition)) {
            Decision::new(Action::WAIT, "waiting to be able to kick a locked door")
        } else {
            Decision::new(Action::Kick { dir }, "kicking a locked door")
        }
    }

    fn get_past(&self, view: &Observation, obstacle: &Monster, dir: Dir) -> Decision {
        let (hero, name) = (&view.hero, obstacle.kind.name);
        let hostile = obstacle.attitude == Attitude::Hostile;
        if let Some(throw) = throw_weapon(view, obstacle.pos()).filter(|_| hostile) {
            return Decision::new(throw, format!("the {name} is in the way, and unsafe to touch"));
        }
        let fit = hero.hp * 3 >= hero.max_hp * 2 || self.waited >= 10 * PATIENCE;
        let beatable = Threat::per_turn(view, obstacle).worst < hero.hp;
        if self.waited >= PATIENCE && fit && beatable {
            Decision::new(Action::Attack { dir }, format!("the {name} will not make way"))
        } else {
            Decision::new(Action::WAIT, format!("waiting for the {name} to make way"))
        }
    }
}

fn is_walkable(view: &Observation, pos: Pos) -> bool {
    match view.map.at(pos) {
        Terrain::ClosedDoor => view.hero.has_hands(),
        terrain => terrain.is_land(),
    }
}
