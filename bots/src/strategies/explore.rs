//! Seeing a level, and leaving it.

use quaff_catalog::{ItemKind, Terrain};
use quaff_protocol::scenario::{Goal, MAX_DEPTH};
use quaff_protocol::{
    Action, Actor, Condition, Dir, EventKind, Hunger, Item, MAX_COUNT, Monster, MonsterCondition,
    Observation, Squares,
};

use crate::toolkit::dead_ends::is_astray;
use crate::toolkit::throwing::flies_well;
use crate::toolkit::{
    Threat, cost_of_fight, foes, hostiles, is_best_left_alone, throw_line, throw_range,
};
use crate::{Decision, Situation, Strategy};

/// Whether going deeper serves the goal. Experience does raise max HP.
pub(super) fn wants_depth(situation: &Situation<'_>) -> bool {
    match situation.task.goal {
        _ if is_astray(situation.view) => false,
        Some(Goal::Amulet) => amulet(situation.view).is_none(),
        Some(Goal::KillAll | Goal::Survive { .. }) => false,
        _ => true,
    }
}

/// The real NetHack goes deeper than quaff's own dungeon.
pub(super) fn is_at_bottom(view: &Observation) -> bool {
    view.branch.is_none() && view.depth >= MAX_DEPTH
}

fn amulet(view: &Observation) -> Option<&Item> {
    let is_real = !view.hero.is(Condition::Hallucinating);
    view.objects.iter().find(|item| item.kind == Some(ItemKind::AmuletOfYendor) && is_real)
}

/// The known squares on which the game can be won.
pub(super) fn finish_line(situation: &Situation<'_>) -> Option<Squares> {
    let Situation { view, task, navigator, .. } = situation;
    match task.goal? {
        Goal::Amulet => amulet(view)?.pos().map(|pos| Squares::from_iter([pos])),
        Goal::ReachDepth { depth } if view.depth + 1 >= depth => {
            Some(navigator.chart().stairs_down.clone()).filter(|stairs| !stairs.is_empty())
        }
        _ => None,
    }
}

/// Races for the stairs or the Amulet that would win the game, if no foe can get there first.
pub struct Finish;

impl Strategy for Finish {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let (view, line) = (situation.view, finish_line(situation)?);
        if line.contains(view.hero.pos()) {
            return win_here(view);
        }
        let route =
            situation.navigator.clear_route(view, &line).filter(|_| view.hero.reaches_floor)?;
        let (here, lead) = (view.hero.pos(), route.length as i32);
        // A pursuer that is no faster never gets a blow in.
        let is_left_behind = |foe: &Monster| {
            let has_head_start = foe.pos().distance(route.end) < here.distance(route.end);
            let is_scared = foe.is(MonsterCondition::Fleeing)
                && lead <= 8
                && 3 * view.hero.hp > 2 * view.hero.max_hp;
            is_scared || (!has_head_start && foe.kind.speed <= 12)
        };
        let is_free = view.hero.conditions.iter().all(|condition| {
            matches!(condition, Condition::Levitating | Condition::Hasted | Condition::Riding)
        });
        let is_race = foes(view).next().is_some() && foes(view).all(is_left_behind);
        let is_blocked = view.events.iter().any(|event| {
            matches!(
                event.kind,
                EventKind::Attack { attacker: Actor::Hero, target: Actor::Unseen, .. }
            )
        });
        let can_bear_it = lead <= 6
            && Threat::within(view, lead).mean < view.hero.hp as f32
            && foes(view).next().is_some();
        (is_free && !is_blocked && (lead == 1 || can_bear_it || is_race))
            .then(|| situation.navigator.step_along(view, &route, "racing for the goal"))
    }
}

/// Draws a strong sleeper off the square that would win the game, with a throw from a distance.
pub struct Lure;

impl Strategy for Lure {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let (view, line) = (situation.view, finish_line(situation)?);
        let guard = hostiles(view).find(|monster| {
            line.contains(monster.pos())
                && monster.is(MonsterCondition::Asleep)
                && cost_of_fight(view, monster) > view.hero.hp as f32 / 2.0
        })?;
        let loose = view.inventory.iter().filter(|item| item.worn.is_none() && !item.wielded);
        let missile =
            loose.filter(|item| item.handling().is_some()).max_by_key(|it| flies_well(it))?;
        let reach = throw_range(view, missile).min(5);
        // The furthest square of each line gives the most time to get ready.
        let stand = |dir| {
            let squares =
                std::iter::successors(Some(guard.pos()), |pos| Some(pos.step(dir))).skip(1);
            squares.take(reach as usize).take_while(|&pos| view.map.at(pos).is_land()).last()
        };
        let best = Dir::all().filter_map(stand).map(|pos| pos.distance(guard.pos())).max()?;
        let stands: Squares =
            Dir::all().filter_map(stand).filter(|pos| pos.distance(guard.pos()) == best).collect();
        let here = view.hero.pos();
        let dir = throw_line(view, here, guard.pos()).filter(|_| {
            let is_furthest_in_sight =
                here.distance(guard.pos()) >= 2 && !view.visible.intersects(&stands);
            stands.contains(here) || is_furthest_in_sight
        });
        if let Some(dir) = dir {
            let action = Action::Throw { item: missile.slot?, dir: dir.into() };
            return Some(Decision::new(action, "waking the guard, to draw it off"));
        }
        let route = situation
            .navigator
            .clear_route(view, &stands)
            .filter(|_| view.visible.intersects(&stands))?;
        Some(situation.navigator.step_along(view, &route, "lining up on the guard"))
    }
}

fn win_here(view: &Observation) -> Option<Decision> {
    match amulet(view).filter(|amulet| amulet.pos() == Some(view.hero.pos())) {
        Some(amulet) if view.hero.reaches_floor => {
            Some(Decision::new(Action::pick_up(amulet.id), "taking the Amulet"))
        }
        None if !view.hero.is(Condition::Levitating) => {
            Some(Decision::new(Action::Descend, "this is deep enough"))
        }
        _ => None,
    }
}

/// Walks to the nearest square that borders on the unknown.
pub struct Explore;

impl Strategy for Explore {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, navigator, .. } = *situation;
        let (chart, here) = (navigator.chart(), view.hero.pos());
        let reaches =
            |goals: &Squares| goals.contains(here) || navigator.any_route(view, goals).is_some();
        let can_leave = || wants_depth(situation) && reaches(&chart.stairs_down);
        // A starving hero has better odds of food on a fresh level.
        let is_done = finish_line(situation).is_some_and(|line| reaches(&line))
            || (view.hero.hunger >= Hunger::Weak && can_leave());
        if is_done || situation.must_endure() && !situation.task.world.spawning {
            return None;
        }
        let frontier = chart.frontier();
        if frontier.contains(here) {
            let is_unknown = |dir: &Dir| {
                view.map.at(here.step(*dir)) == Terrain::Unexplored
                    && !view.map.cuts_door(here, *dir)
            };
            if let Some(dir) = Dir::all().find(is_unknown) {
                return Some(navigator.step(view, dir, "feeling the way"));
            }
        }
        let route = navigator.safe_route(view, &frontier).or_else(|| {
            let has_safe_exit = chart.stairs_down.contains(here)
                || navigator.safe_route(view, &chart.stairs_down).is_some();
            let is_needed = !(wants_depth(situation) && has_safe_exit);
            is_needed.then(|| navigator.any_route(view, &frontier))?
        })?;
        Some(navigator.advance(view, route, "exploring"))
    }
}

/// Heads for the Amulet, or for the stairs or a hole if the goal lies below.
pub struct Descend;

impl Strategy for Descend {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, navigator, .. } = *situation;
        let head_for = |goals: &Squares, purpose| {
            if !goals.contains(view.hero.pos()) {
                return Some(navigator.advance(view, navigator.any_route(view, goals)?, purpose));
            }
            Some(match win_here(view) {
                Some(Decision { action, .. }) => Decision::new(action, "this level is done"),
                None => Decision::new(Action::Wait { count: Some(50) }, "waiting to land"),
            })
        };
        if !wants_depth(situation) {
            return head_for(&finish_line(situation)?, "heading for the Amulet");
        }
        head_for(&navigator.chart().stairs_down, "heading for the stairs").or_else(|| {
            let shafts = view.traps.iter().filter(|trap| trap.kind.shaft);
            head_for(&shafts.map(|trap| trap.pos()).collect(), "heading for a hole")
        })
    }
}

/// With nothing else to do: outlasts the clock, or looks everywhere again for the last monster.
#[derive(Default)]
pub struct Patrol {
    watched: Squares,
    depth: u8,
    /// How many waits in a row have come to nothing.
    lull: u32,
}

impl Strategy for Patrol {
    fn observe(&mut self, situation: &Situation<'_>) {
        if situation.memory.is_under_attack(situation.view) {
            self.lull = 0;
        }
        if situation.must_kill() {
            if std::mem::replace(&mut self.depth, situation.view.depth) != situation.view.depth {
                self.watched = Squares::EMPTY;
            }
            self.watched |= &situation.view.visible;
        }
    }

    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        if situation.must_endure() {
            // A wait goes on while a monster that is already in view draws near, or wakes.
            let (view, here) = (situation.view, situation.view.hero.pos());
            let active = hostiles(view).filter(|monster| {
                !is_best_left_alone(monster) && !monster.is(MonsterCondition::Asleep)
            });
            let room = active.map(|monster| monster.pos().distance(here) / 2).min().unwrap_or(100);
            self.lull += 1;
            let count = Some((room.max(1) as u32 + self.lull / 30).min(MAX_COUNT));
            return Some(Decision::new(Action::Wait { count }, "letting time pass"));
        }
        // Searching for a hidden way gets its turn too.
        if !situation.must_kill() || situation.view.turn / 150 % 2 == 1 {
            self.watched = Squares::EMPTY;
            return None;
        }
        let mut unwatched = Squares::ALL;
        unwatched -= &self.watched;
        situation.go_to(&unwatched, "looking for the last monster")
    }
}
