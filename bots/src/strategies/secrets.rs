use std::collections::HashMap;

use quaff_catalog::Terrain;
use quaff_protocol::{Action, Dir, Observation, Pos};

use crate::{Decision, Situation, Strategy};

const STRAIGHT: [Dir; 4] = [Dir::N, Dir::E, Dir::S, Dir::W];
/// A search finds a secret one time in seven, so this many find it five times in six.
const SEARCHES_PER_VISIT: u32 = 12;

/// Whether a secret may lie in a direction from a square.
type Suspicion = fn(&Observation, Pos, Dir) -> bool;

/// Searches dead ends, then walls with the unknown behind them, and then all of them again.
#[derive(Default)]
pub struct FindSecrets {
    depth: u8,
    /// How many visits each square has had from a searcher next to it.
    visits: HashMap<Pos, u32>,
    round: u32,
}

impl Strategy for FindSecrets {
    fn propose(&mut self, &Situation { view, navigator, .. }: &Situation<'_>) -> Option<Decision> {
        if view.depth != self.depth {
            *self = Self { depth: view.depth, ..Self::default() };
        }
        let here = view.hero.pos();
        // Dead ends are far the likelier, so they get two visits to a wall's one.
        let suspects: [(Suspicion, u32); 2] =
            [(ends_blind, 2 * self.round + 1), (hides_space, self.round)];
        for (is_suspect, most_visits) in suspects {
            let is_worthwhile = |pos: Pos| {
                let is_due = |dir| {
                    self.visits.get(&pos.step(dir)).is_none_or(|&visits| visits <= most_visits)
                };
                STRAIGHT.into_iter().any(|dir| is_suspect(view, pos, dir) && is_due(dir))
            };
            if is_worthwhile(here) {
                here.neighbors().for_each(|pos| *self.visits.entry(pos).or_default() += 1);
                let action = Action::Search { count: Some(SEARCHES_PER_VISIT) };
                return Some(Decision::new(action, "searching for a hidden way"));
            }
            if let Some(route) = navigator.any_route(view, is_worthwhile) {
                return Some(navigator.advance(view, route, "looking for a place to search"));
            }
        }
        self.round += 1;
        None
    }
}

/// Whether `pos` is the end of a passage, with something solid in this direction.
fn ends_blind(view: &Observation, pos: Pos, dir: Dir) -> bool {
    let is_way =
        |dir: &Dir| view.map.at(pos.step(*dir)).passable || view.map.at(pos.step(*dir)).door;
    let ways = STRAIGHT.iter().filter(|dir| is_way(dir)).count();
    view.map.at(pos) != Terrain::Floor && ways <= 1 && pos.step(dir).on_map() && !is_way(&dir)
}

/// Whether there is a wall in this direction, and nothing known for some way behind it.
fn hides_space(view: &Observation, pos: Pos, dir: Dir) -> bool {
    let mut line = std::iter::successors(Some(pos.step(dir)), |pos| Some(pos.step(dir)));
    let is_wall = |pos| matches!(view.map.at(pos), Terrain::HorizontalWall | Terrain::VerticalWall);
    line.next().is_some_and(is_wall)
        && line.take(2).all(|pos| view.map.at(pos) == Terrain::Unexplored)
}
