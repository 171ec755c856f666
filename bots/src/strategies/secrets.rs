//! Searching for secret doors and corridors.

use quaff_catalog::Terrain;
use quaff_protocol::{Action, Dir, Observation, Pos, Squares};

use crate::{Decision, Situation, Strategy};

const STRAIGHT: [Dir; 4] = [Dir::N, Dir::E, Dir::S, Dir::W];
/// A search finds a secret one time in seven, so this many find it five times in six.
const SEARCHES_PER_VISIT: u32 = 12;

const LONGEST_ERRAND: u32 = 100;

/// Whether a secret may lie in a direction from a square.
type Suspicion = fn(&Observation, Pos, Dir) -> bool;

/// Searches dead ends, then walls with room for a room behind them, then any wall with the unknown
/// behind it, and then all of them again.
#[derive(Default)]
pub struct FindSecrets {
    depth: u8,
    /// The squares that have been searched in this stage.
    searched: Squares,
    /// Where to stand in this stage, and how many squares were known when that was worked out.
    posts: Option<(Vec<(Pos, Pos)>, u32)>,
    stage: usize,
    /// The post that it is going to, and the steps taken so far. Keeping to it prevents dithering.
    errand: Option<(Pos, u32)>,
}

/// Dead ends are far the likeliest, so they come up most often.
const STAGES: [Suspicion; 5] = [ends_blind, hides_room, ends_blind, hides_room, hides_space];

impl Strategy for FindSecrets {
    fn propose(&mut self, &Situation { view, navigator, .. }: &Situation<'_>) -> Option<Decision> {
        let (here, chart) = (view.hero.pos(), navigator.chart());
        let known = chart.land.count();
        if view.depth != self.depth || self.posts.as_ref().is_some_and(|posts| posts.1 != known) {
            let searched = if view.depth == self.depth && self.stage == 0 {
                self.searched.clone()
            } else {
                Squares::EMPTY
            };
            *self = Self { depth: view.depth, searched, ..Self::default() };
        }
        for _ in 0..=STAGES.len() {
            let is_suspect = STAGES[self.stage % STAGES.len()];
            let (posts, _) = self.posts.get_or_insert_with(|| {
                let sides = chart.land.iter().flat_map(|pos| STRAIGHT.map(|dir| (pos, dir)));
                let suspects = sides.filter(|&(pos, dir)| is_suspect(view, pos, dir));
                (suspects.map(|(pos, dir)| (pos, pos.step(dir))).collect(), known)
            });
            posts.retain(|(_, wall)| !self.searched.contains(*wall));
            // From one square further along a wall, a search covers three new squares of it.
            let is_fresh =
                |wall: &Pos| STRAIGHT.iter().all(|&dir| !self.searched.contains(wall.step(dir)));
            let apart: Squares =
                posts.iter().filter(|(_, wall)| is_fresh(wall)).map(|post| post.0).collect();
            let mut goals: Squares = posts.iter().map(|post| post.0).collect();
            if let Some((post, _)) = self.errand.filter(|&(post, _)| goals.contains(post)) {
                goals = Squares::from_iter([post]);
            } else if apart.intersects(&Squares::from_iter([here]).grown().grown().grown()) {
                goals = apart;
            }
            if goals.contains(here) {
                here.neighbors().for_each(|pos| self.searched.insert(pos));
                let action = Action::Search { count: Some(SEARCHES_PER_VISIT) };
                return Some(Decision::new(action, "searching for a hidden way"));
            }
            if let Some(route) = navigator.any_route(view, &goals) {
                let steps =
                    self.errand.filter(|errand| errand.0 == route.end).map_or(0, |errand| errand.1);
                self.errand = Some((route.end, steps + 1));
                if steps > LONGEST_ERRAND {
                    posts.retain(|post| post.0 != route.end);
                }
                return Some(navigator.advance(view, route, "looking for a place to search"));
            }
            // A post that cannot be reached says nothing of the others.
            if self.errand.take().is_some() {
                continue;
            }
            (self.stage, self.posts, self.searched) = (self.stage + 1, None, Squares::EMPTY);
        }
        None
    }
}

/// Whether `pos` is the end of a passage, with something solid in this direction.
fn ends_blind(view: &Observation, pos: Pos, dir: Dir) -> bool {
    let is_way =
        |dir: &Dir| view.map.at(pos.step(*dir)).passable || view.map.at(pos.step(*dir)).door;
    let ways = STRAIGHT.iter().filter(|dir| is_way(dir)).count();
    ways <= 1 && pos.step(dir).on_map() && !is_way(&dir)
}

fn beyond(pos: Pos, dir: Dir, distance: i32) -> Pos {
    let (dx, dy) = dir.offset();
    Pos::new(pos.x + dx * distance, pos.y + dy * distance)
}

/// Whether there is a wall or rock in this direction, and nothing known behind it.
fn hides_space(view: &Observation, pos: Pos, dir: Dir) -> bool {
    use Terrain::*;
    matches!(view.map.at(pos.step(dir)), HorizontalWall | VerticalWall | Rock)
        && view.map.at(beyond(pos, dir, 2)) == Unexplored
        && view.map.at(pos.step(dir.reverse())).passable
}

/// Whether there is a wall in this direction, and a wide unknown tract behind it.
fn hides_room(view: &Observation, pos: Pos, dir: Dir) -> bool {
    // Magic mapping shows the passage, but not the secret door at its end.
    let behind = beyond(pos, dir, 2);
    let is_passage_behind =
        || view.map.at(behind) == Terrain::Corridor && ends_blind(view, behind, dir.reverse());
    let depth = if dir.offset().0 == 0 { 6 } else { 10 };
    matches!(view.map.at(pos.step(dir)), Terrain::HorizontalWall | Terrain::VerticalWall)
        && (is_passage_behind()
            || (2..=depth)
                .all(|distance| view.map.at(beyond(pos, dir, distance)) == Terrain::Unexplored))
}
