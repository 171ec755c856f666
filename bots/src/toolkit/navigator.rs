//! Getting from here to there.

use quaff_catalog::{ItemKind, MonsterKind, Spell, Terrain};
use quaff_protocol::{
    Action, Attitude, Branch, Condition, Dir, Encumbrance, EventKind, Failure, Monster,
    MonsterCondition, Notice, Observation, Pos, Squares,
};

use super::dead_ends::{DeadEnds, FIRST_DEAD_END, Level, level_of};
use super::flood::{self, Route};
use super::pack::{carried, is_handy};
use super::setbacks::Setbacks;
use super::threat::{bursts, freezes_attacker, is_thief, petrifies_attacker};
use super::{Chart, Threat, is_best_left_alone, obstacles, throw_weapon};
use crate::Decision;

/// The turns for which a monster in the way is waited for, before it is attacked.
const PATIENCE: u32 = 90;

/// Finds paths, and remembers what an observation does not: locked doors, boulders that will not
/// budge, monsters that stood in the way when last seen, and stairs that lead to a dead end.
#[derive(Clone, Default)]
pub struct Navigator {
    level: Level,
    chart: Chart,
    dead_ends: DeadEnds,
    setbacks: Setbacks,
    /// The squares that cannot be entered or left diagonally.
    tight: Squares,
    /// The ground that it prefers: without traps, boulders or obstacles.
    safe: Squares,
    /// The ground that it can get over somehow.
    open: Squares,
    /// With the turn on which each is forgotten.
    obstacles: Vec<(Pos, u32)>,
    /// Where the shopkeeper stands, who never makes way.
    shopkeeper: Option<Pos>,
    locked: Squares,
    immovable: Squares,
    /// The square that the last action tried to enter.
    heading: Option<Pos>,
    waited: u32,
    is_careful: bool,
    /// The squares that it has been told to keep off.
    shunned: Squares,
    /// What a careful one remembers of the levels that the hero has left.
    elsewhere: Vec<(Level, Setbacks)>,
}

fn is_obstacle(view: &Observation, monster: &Monster) -> bool {
    match monster.attitude {
        Attitude::Hostile => {
            is_best_left_alone(monster)
                || petrifies_attacker(view, monster)
                || (monster.is(MonsterCondition::Asleep) && is_thief(monster.kind))
        }
        Attitude::Peaceful => true,
        Attitude::Tame => false,
    }
}

/// A force bolt, from a spell or a wand. It does not rebound, so it is safe in a corridor.
fn blast(view: &Observation, dir: Dir) -> Option<Action> {
    let (spell, dir) = (Spell::ForceBolt, Some(dir.into()));
    let has_failed =
        view.events.iter().any(|event| matches!(event.kind, EventKind::ActionFailed { .. }));
    if view.hero.spells.chance(spell).is_some() && view.hero.energy >= spell.energy.into() {
        return is_handy(view).then_some(Action::Cast { spell, dir });
    }
    let beams =
        [ItemKind::WandOfStriking, ItemKind::WandOfTeleportation, ItemKind::WandOfPolymorph];
    let wand = beams.into_iter().find_map(|kind| carried(view, kind))?;
    (is_handy(view) && !has_failed).then_some(Action::zap(wand.slot?, dir))
}

impl Navigator {
    /// One for a long game of NetHack. It opens locks with a key if there is one, and kicks no door
    /// in the Mines, where the watch would mind. It strikes a monster in the way only if that is
    /// safe, and still knows a shop's door when it comes back to a level.
    pub fn careful() -> Self {
        Self { is_careful: true, ..Self::default() }
    }

    fn arrive(&mut self, level: Level) {
        let Self { level: left, dead_ends, is_careful, setbacks, mut elsewhere, .. } =
            std::mem::take(self);
        let known = elsewhere.iter().position(|(it, _)| *it == level);
        let here = known.map(|index| elsewhere.swap_remove(index).1).unwrap_or_default();
        elsewhere.extend(is_careful.then_some((left, setbacks)));
        *self = Self { level, dead_ends, is_careful, setbacks: here, elsewhere, ..Self::default() };
    }

    /// Takes these squares for unsafe, until the next observation.
    pub fn keep_off(&mut self, squares: &Squares) {
        self.safe -= squares;
        self.shunned.clone_from(squares);
    }

    /// Call this with each new observation. Returns how many squares have come to be known.
    pub fn observe(&mut self, view: &Observation) -> u32 {
        let has_arrived = level_of(view) != self.level;
        if has_arrived {
            self.arrive(level_of(view));
        }
        self.shunned = Squares::EMPTY;
        let discovered = self.chart.update(view);
        self.note_failures(view);
        self.tight.clone_from(&self.chart.doors);
        self.obstacles.retain(|&(pos, until)| {
            view.turn < until && !view.visible.contains(pos) && view.monster_at(pos).is_none()
        });

        self.open.clone_from(&self.chart.land);
        if view.hero.has_hands() {
            self.open |= &self.chart.doors;
        }
        self.safe.clone_from(&self.open);
        // At the edge of a real pit, the floor is out of reach only until the next step.
        if view.hero.reaches_floor
            || (view.branch.is_some() && !view.hero.is(Condition::Levitating))
        {
            self.open |= &self.chart.boulders;
            self.open -= &self.immovable;
        }
        let aloft = view.hero.is(Condition::Levitating);
        if aloft {
            self.safe -= &self.chart.sinks;
        }
        for trap in view.traps.iter().filter(|trap| !(aloft && trap.kind.in_floor)) {
            self.safe.remove(trap.pos());
        }
        for monster in view.monsters.iter().filter(|monster| is_obstacle(view, monster)) {
            let is_peaceful = monster.attitude == Attitude::Peaceful;
            self.obstacles
                .push((monster.pos(), if is_peaceful { view.turn + 40 } else { u32::MAX }));
            if is_peaceful
                && monster.kind == MonsterKind::Shopkeeper
                && !view.hero.is(Condition::Hallucinating)
            {
                self.shopkeeper = Some(monster.pos());
            }
        }
        self.shopkeeper
            .take_if(|pos| view.visible.contains(*pos) && view.monster_at(*pos).is_none());
        if let Some(pos) = self.shopkeeper {
            self.open.remove(pos);
            self.safe.remove(pos);
        }
        self.obstacles.iter().for_each(|&(pos, _)| self.safe.remove(pos));
        if view.branch.is_some() {
            self.heed_nethack(view);
        }
        if has_arrived { 0 } else { discovered }
    }

    /// Takes in what only the real game has.
    fn heed_nethack(&mut self, view: &Observation) {
        self.dead_ends.observe(view);
        for stairs in self.dead_ends.entrances(self.level) {
            self.chart.stairs_down.remove(stairs);
        }
        // A wait may be cut short, so it counts for the turns that it took.
        self.waited += self.setbacks.turns_waited(view);
        let mut in_the_way = view.monsters.iter().filter(|monster| {
            monster.pos().distance(view.hero.pos()) == 1 && is_obstacle(view, monster)
        });
        if self.waited >= PATIENCE / 6
            && let Some(obstacle) = in_the_way.next()
            && self.setbacks.make_detour(view, obstacle.pos())
        {
            self.waited = 0;
        }
        self.setbacks.observe(view);
        self.tight |= &self.setbacks.narrow;
        if self.is_careful && obstacles::is_turned_away(view) {
            self.setbacks.bar(view.hero.pos());
        }
        // Down there, a fall may end on an island with no stairs.
        if self.is_careful && view.depth >= FIRST_DEAD_END {
            view.traps
                .iter()
                .filter(|trap| trap.kind.shaft)
                .for_each(|trap| self.open.remove(trap.pos()));
        }
        if self.is_careful && view.branch == Some(Branch::Mines) {
            let doors = self.locked.iter().filter(|&pos| self.is_locked(view, pos));
            let doors: Squares = doors.collect();
            self.open -= &doors;
            self.safe -= &doors;
        }
        for pos in self.setbacks.barred() {
            self.open.remove(pos);
            self.safe.remove(pos);
        }
    }

    fn note_failures(&mut self, view: &Observation) {
        for event in &view.events {
            match (event.kind, self.heading) {
                (EventKind::ActionFailed { reason: Failure::Locked }, _) => {
                    view.hero.pos().neighbors().for_each(|pos| self.locked.insert(pos));
                }
                (EventKind::ActionFailed { reason: Failure::Blocked }, Some(pos))
                    if view.branch.is_none() =>
                {
                    self.immovable.set(pos, view.map.at(pos) == Terrain::Boulder);
                }
                (EventKind::Notice { notice: Notice::DoorUnlocked }, _) if self.is_careful => {
                    view.hero.pos().neighbors().for_each(|pos| self.locked.remove(pos));
                }
                _ => {}
            }
        }
        self.immovable &= &self.chart.boulders;
    }

    /// Call this with each action that is about to be sent.
    pub fn follow(&mut self, view: &Observation, action: Action) {
        self.setbacks.follow(view, action);
        self.heading = match action {
            Action::Move { dir } => Some(view.hero.pos().step(dir)),
            _ => None,
        };
        match action {
            // It may step aside for a while, and come back to the same monster.
            Action::Move { .. } | Action::Travel { .. } if self.is_careful => {
                self.waited = self.waited.saturating_sub(1);
            }
            Action::Move { .. } | Action::Travel { .. } => self.waited = 0,
            Action::Wait { count } if view.branch.is_none() => self.waited += count.unwrap_or(1),
            _ => {}
        }
    }

    /// The remembered map of the present level, without the stairs down to a known dead end.
    pub fn chart(&self) -> &Chart {
        &self.chart
    }

    /// A shortest path to the nearest goal that avoids known traps and obstacles.
    pub fn safe_route(&self, view: &Observation, goals: &Squares) -> Option<Route> {
        let route = flood::route(view.hero.pos(), goals, &self.safe, &self.tight)?;
        Some(Route { is_safe: true, ..route })
    }

    /// A safe route that also goes round every monster in view.
    pub fn clear_route(&self, view: &Observation, goals: &Squares) -> Option<Route> {
        let mut clear = self.safe.clone();
        super::hostiles(view).for_each(|monster| clear.remove(monster.pos()));
        flood::route(view.hero.pos(), goals, &clear, &self.tight)
    }

    /// A safe route if there is one, and otherwise one through traps, boulders and obstacles.
    pub fn any_route(&self, view: &Observation, goals: &Squares) -> Option<Route> {
        self.safe_route(view, goals).or_else(|| {
            (self.open != self.safe)
                .then(|| flood::route(view.hero.pos(), goals, &self.open, &self.tight))?
        })
    }

    /// Whether the hero stands on one of these squares, or has some route to one.
    pub(crate) fn reaches(&self, view: &Observation, goals: &Squares) -> bool {
        goals.contains(view.hero.pos()) || self.any_route(view, goals).is_some()
    }

    /// The boulders that stand between the hero and some part of the level.
    pub(crate) fn blocking_boulders(&self, view: &Observation) -> Squares {
        let near = flood::spread(Squares::from_iter([view.hero.pos()]), &self.safe, &self.tight);
        let is_beyond = |pos: Pos| {
            pos.on_map()
                && !near.contains(pos)
                && (self.chart.land.contains(pos) || !self.chart.known.contains(pos))
        };
        let mut boulders = near.grown();
        boulders &= &self.chart.boulders;
        boulders.iter().filter(|boulder| boulder.neighbors().any(is_beyond)).collect()
    }

    /// The next leg of the way to a goal that passes over the fewest squares of water and lava,
    /// and the width of the stretch that it comes to first. `None` if no such way has any.
    pub fn crossing(&self, view: &Observation, goals: &Squares) -> Option<(Route, u32)> {
        let (here, doors) = (view.hero.pos(), &self.tight);
        let (mut land, mut liquid) = (self.open.clone(), self.chart.liquid.clone());
        land -= &self.chart.sinks;
        land -= &self.chart.boulders;
        view.monsters.iter().filter(|m| is_obstacle(view, m)).for_each(|m| liquid.remove(m.pos()));
        // Each round adds the squares that are one more wet square away from the goals.
        let mut near = goals.clone();
        near &= &land;
        near = flood::spread(near, &land, doors);
        near |= goals;
        let mut dry_shore = near.clone();
        while !near.contains(here) {
            let mut wet = near.grown();
            wet &= &liquid;
            wet -= &near;
            if wet.is_empty() {
                return None;
            }
            let wider = flood::spread(wet.clone(), &land, doors);
            if wider.contains(here) {
                let (next, mut over) = (if wet.contains(here) { &near } else { &wet }, land);
                over |= next;
                let leg = flood::route(here, next, &over, doors)?;
                over |= &liquid;
                over |= goals;
                let from = if wet.contains(here) { here } else { leg.end };
                return Some((leg, flood::route(from, &dry_shore, &over, doors)?.length));
            }
            near |= &wider;
            dry_shore.clone_from(&near);
            dry_shore -= &liquid;
            dry_shore |= goals;
        }
        None
    }

    /// The shortest way, on foot or aloft, to water or lava that no one on land can strike at.
    pub fn route_offshore(&self, view: &Observation) -> Option<Route> {
        let (mut refuge, mut over) = (self.chart.liquid.clone(), self.chart.liquid.clone());
        refuge -= &self.chart.land.grown();
        over |= &self.safe;
        view.monsters.iter().for_each(|monster| over.remove(monster.pos()));
        flood::route(view.hero.pos(), &refuge, &over, &self.tight)
    }

    /// The shortest way from water or lava to dry land.
    pub fn route_ashore(&self, view: &Observation) -> Option<Route> {
        let mut over = self.chart.liquid.clone();
        over |= &self.safe;
        view.monsters.iter().for_each(|monster| over.remove(monster.pos()));
        flood::route(view.hero.pos(), &self.chart.land, &over, &self.tight)
    }

    /// Makes progress along a route, for this `purpose`: the whole journey if nothing stirs, or
    /// else a step, or whatever clears the way. The route is marked on the map.
    pub fn advance(&self, view: &Observation, route: Route, purpose: &'static str) -> Decision {
        let (here, Pos { x, y }) = (view.hero.pos(), route.end);
        // `travel` finds a way of its own, and knows nothing of monsters that are out of sight.
        let may_be_met =
            |pos: &Pos| here.distance(*pos) + pos.distance(route.end) <= route.length as i32;
        let is_nethack = view.branch.is_some();
        let is_pet = |monster: &Monster| is_nethack && monster.attitude == Attitude::Tame;
        let is_idle = |monster: &Monster| {
            monster.is(MonsterCondition::Asleep)
                || is_nethack
                    && (monster.attitude != Attitude::Hostile || is_best_left_alone(monster))
        };
        let is_harmless = |condition| {
            is_nethack
                && matches!(condition, Condition::Deaf | Condition::Hasted | Condition::Invisible)
        };
        let is_quiet = view.hero.conditions.iter().all(is_harmless)
            && view.monsters.iter().all(is_idle)
            && view.presences.as_ref().is_none_or(Vec::is_empty)
            && self.setbacks.trusts_travel(view)
            && !self.obstacles.iter().map(|(pos, _)| pos).chain(&self.shopkeeper).any(may_be_met);
        let is_plain = || {
            !self.is_locked(view, here.step(route.first))
                && view
                    .monsters
                    .iter()
                    .all(|monster| is_pet(monster) || !may_be_met(&monster.pos()))
                && route.is_safe
                && self.shunned.is_empty()
                && (!self.is_careful || self.is_travel_sure(view, &route))
        };
        if route.length > 1 && is_quiet && is_plain() {
            Decision::new(Action::Travel { x, y }, purpose).mark(route.marks())
        } else {
            self.step_along(view, &route, purpose)
        }
    }

    /// The first [`step`](Self::step) of a route, with the route marked on the map.
    pub fn step_along(&self, view: &Observation, route: &Route, purpose: &'static str) -> Decision {
        self.step(view, route.first, purpose).mark(route.marks())
    }

    /// `travel` would walk into a locked door or a barred square, as often as it is asked to.
    fn is_travel_sure(&self, view: &Observation, route: &Route) -> bool {
        let (here, length) = (view.hero.pos(), route.length as i32);
        let is_near = |pos: Pos| here.distance(pos) + pos.distance(route.end) <= length;
        let doors = self.locked.iter().filter(|&pos| self.is_locked(view, pos));
        !doors.chain(self.setbacks.barred()).any(is_near)
    }

    fn is_locked(&self, view: &Observation, pos: Pos) -> bool {
        self.locked.contains(pos) && view.map.at(pos) == Terrain::ClosedDoor
    }

    /// One step, or whatever clears the way for it.
    pub fn step(&self, view: &Observation, dir: Dir, purpose: &'static str) -> Decision {
        let (hero, here) = (&view.hero, view.hero.pos());
        if let Some(obstacle) = view.monster_at(here.step(dir)).filter(|m| is_obstacle(view, m)) {
            return self.get_past(view, obstacle, dir);
        }
        let spent = hero.encumbrance >= Encumbrance::Stressed && hero.hp < hero.max_hp.min(10);
        if spent || hero.encumbrance == Encumbrance::Overloaded {
            return Decision::new(Action::Wait { count: Some(10) }, "too laden to move");
        }
        if hero.is(Condition::InBearTrap) {
            let frees = |dir: &Dir| {
                let to = here.step(*dir);
                dir.is_diagonal()
                    && self.chart.land.contains(to)
                    && !view.map.cuts_door(here, *dir)
                    && view.monster_at(to).is_none()
            };
            let dir = Dir::all().find(frees).unwrap_or(dir);
            return Decision::new(Action::Move { dir }, "pulling at a bear trap");
        }
        let stuck = hero.is(Condition::InPit) || hero.is(Condition::InWeb);
        if stuck || !self.is_locked(view, here.step(dir)) {
            return Decision::new(Action::Move { dir }, purpose);
        }
        if let Some(unlock) =
            obstacles::unlock(view, dir).filter(|_| self.is_careful && view.branch.is_some())
        {
            return unlock;
        }
        if hero.is(Condition::Riding) {
            return Decision::new(Action::Ride { dir: None }, "dismounting to kick a door");
        }
        let hindrances = [Condition::WoundedLegs, Condition::Levitating, Condition::Held];
        if hindrances.into_iter().any(|condition| hero.is(condition)) {
            Decision::new(Action::Wait { count: Some(10) }, "waiting to be able to kick a door")
        } else {
            Decision::new(Action::Kick { dir }, "kicking a locked door")
        }
    }

    fn get_past(&self, view: &Observation, obstacle: &Monster, dir: Dir) -> Decision {
        let hero = &view.hero;
        if self.is_careful {
            return obstacles::get_past(view, obstacle, dir, self.waited);
        }
        let hostile = obstacle.attitude == Attitude::Hostile;
        if let Some(throw) =
            throw_weapon(view, obstacle.pos()).filter(|_| hostile && !bursts(obstacle))
        {
            return Decision::new(throw, "it is in the way, and unsafe to touch");
        }
        if let Some(blast) =
            blast(view, dir).filter(|_| hostile && freezes_attacker(view, obstacle))
        {
            return Decision::new(blast, "it is in the way, and unsafe to touch");
        }
        let fit = hero.hp * 3 >= hero.max_hp * 2 || self.waited >= 3 * PATIENCE;
        let patience = if !hostile || freezes_attacker(view, obstacle) { PATIENCE } else { 0 };
        let beatable = Threat::per_turn(view, obstacle).worst < hero.hp
            || (bursts(obstacle) && self.waited >= 3 * PATIENCE);
        let is_alone = super::foes(view).next().is_none();
        // In the real game, a blow at a peaceful monster angers its friends and the hero's god.
        let is_taboo = (view.branch.is_some() && !hostile) || petrifies_attacker(view, obstacle);
        if self.waited >= patience && fit && beatable && !is_taboo && (is_alone || patience == 0) {
            Decision::new(Action::Attack { dir }, "it will not make way")
        } else {
            let count = Some(2 + self.waited / 8);
            Decision::new(Action::Wait { count: count.min(Some(50)) }, "waiting for it to make way")
        }
    }
}
