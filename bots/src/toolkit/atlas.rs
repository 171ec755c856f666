//! The levels that the hero has been on, and how they are joined.

use quaff_catalog::{MonsterKind, Terrain};
use quaff_protocol::{Branch, Condition, Monster, Observation, Pos, Squares};

use super::Navigator;
use super::dead_ends::{FIRST_DEAD_END, Level, level_of};

/// What is remembered of one level.
#[derive(Clone, Default)]
pub(crate) struct Page {
    pub(crate) depth: u8,
    pub(crate) branch: Option<Branch>,
    /// How long the hero has been on it in all.
    pub(crate) turns: u32,
    /// For how long of this stay no new square has come into sight.
    pub(crate) stale_turns: u32,
    /// How many such turns are spent on looking for a way on.
    pub(crate) patience: u32,
    known_squares: u32,
    /// Whether the way down is not to be found, or not to be reached.
    pub(crate) is_dead_end: bool,
    /// Where the hero has seen a shop.
    pub(crate) shops: Squares,
    /// Whether a fountain can be walked to.
    pub(crate) has_fountain: bool,
    /// Whether nothing is left that can be explored safely.
    pub(crate) is_explored: bool,
    /// Whether the Mines branch off here.
    pub(crate) is_fork: bool,
    /// Whether a thief lives here, who would come back for more.
    pub(crate) has_thief: bool,
    /// Whether its floor has been found too hard to dig through.
    pub(crate) has_hard_floor: bool,
    /// How often the hero has fled from it.
    pub(crate) flights: u32,
    /// The turn until which it is better kept away from.
    pub(crate) shunned_until: u32,
    /// The stairs that have been taken, each with the level that it leads to.
    stairs: Vec<(Pos, Level)>,
}

#[derive(Clone, Default)]
pub(crate) struct Atlas {
    pages: Vec<Page>,
    current: usize,
    /// The turn and square of the last observation, and whether that square had stairs.
    last: (u32, Pos, bool),
    surveyed_on: u32,
}

impl Page {
    fn level(&self) -> Level {
        (self.depth, self.branch)
    }

    /// The stairs that are known to lead to a level which passes the test.
    pub(crate) fn stairs_to(&self, test: impl Fn(Level) -> bool) -> Squares {
        self.stairs.iter().filter(|(_, to)| test(*to)).map(|(pos, _)| *pos).collect()
    }
}

impl Atlas {
    pub(super) fn observe(&mut self, view: &Observation, navigator: &Navigator) {
        let (level, here) = (level_of(view), view.hero.pos());
        let is_on_stairs = matches!(view.map.at(here), Terrain::StairsUp | Terrain::StairsDown);
        let (turn, from, was_on_stairs) =
            std::mem::replace(&mut self.last, (view.turn, here, is_on_stairs));
        let left = self.pages.get(self.current).map(Page::level).filter(|&left| left != level);
        let index = self.pages.iter().position(|page| page.level() == level).unwrap_or_else(|| {
            self.pages.push(Page { depth: view.depth, branch: view.branch, ..Page::default() });
            self.pages.len() - 1
        });
        if let Some(left) = left.filter(|_| was_on_stairs && is_on_stairs) {
            self.link(self.current, from, level);
            self.link(index, here, left);
        }
        self.current = index;
        let page = &mut self.pages[index];
        let (chart, passed) =
            (navigator.chart(), if turn == 0 { 0 } else { view.turn.saturating_sub(turn) });
        let known = chart.known.count();
        let is_stale = std::mem::replace(&mut page.known_squares, known) == known && left.is_none();
        page.turns += passed;
        page.stale_turns = if is_stale { page.stale_turns + passed } else { 0 };
        let keepers = view.monsters.iter().filter(|it| it.kind == MonsterKind::Shopkeeper);
        let shop = keepers.map(Monster::pos).chain(view.hero.shop.map(|_| here));
        shop.filter(|_| !view.hero.is(Condition::Hallucinating))
            .for_each(|pos| page.shops.insert(pos));
        // A survey is slow, and little changes in a few turns.
        if view.turn >= self.surveyed_on + 10 || is_on_stairs || page.has_fountain || left.is_some()
        {
            self.surveyed_on = view.turn;
            let reaches = |goals: Squares| {
                goals.contains(here) || navigator.safe_route(view, &goals).is_some()
            };
            page.has_fountain = reaches(chart.fountains.clone());
            page.is_explored = !reaches(chart.frontier());
            // There is no hidden door to find on an island, or before the Castle's moat.
            let is_open_country = view.depth >= FIRST_DEAD_END
                && page.is_explored
                && view.map.iter().filter(|square| square.1 == Terrain::Corridor).count() < 15;
            page.patience = if is_open_country { 80 } else { 900 };
            page.is_dead_end = view.depth >= FIRST_DEAD_END
                && page.stale_turns > 2 * page.patience
                && !navigator.reaches(view, &chart.stairs_down);
            page.is_fork |= view.branch == Some(Branch::Main)
                && view.depth <= 4
                && chart.stairs_down.count() > 1;
        }
    }

    fn link(&mut self, index: usize, stairs: Pos, to: Level) {
        let page = &mut self.pages[index];
        page.is_fork |= page.branch == Some(Branch::Main) && to.1 == Some(Branch::Mines);
        if !page.stairs.contains(&(stairs, to)) {
            page.stairs.push((stairs, to));
        }
    }

    /// The page of the hero's level. It is missing only before the first observation.
    pub(crate) fn here(&self) -> Option<&Page> {
        self.pages.get(self.current)
    }

    pub(super) fn here_mut(&mut self) -> Option<&mut Page> {
        self.pages.get_mut(self.current)
    }

    pub(crate) fn page(&self, depth: u8, branch: Option<Branch>) -> Option<&Page> {
        self.pages.iter().find(|page| page.level() == (depth, branch))
    }

    pub(crate) fn pages(&self) -> impl Iterator<Item = &Page> + Clone {
        self.pages.iter()
    }
}
