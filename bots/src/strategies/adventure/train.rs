//! Gaining experience on a level that has been explored.

use quaff_protocol::Squares;

use super::itinerary::{Heading, heading, is_long_game};
use super::moment::idle;
use crate::toolkit::foes;
use crate::{Decision, Situation, Strategy};

/// Training goes in rounds of so many turns.
const ROUND: u32 = 500;
/// The turns of each round that are left to the search for hidden doors, on a new level or
/// while the way on is unknown.
const SEARCHING: u32 = 350;

/// While the hero is not ready to go deeper, walks the rooms to meet the monsters that appear, and
/// waits for more by the stairs.
#[derive(Default)]
pub struct Train {
    /// The depth, and the number of the round.
    round: (u8, u32),
    watched: Squares,
}

impl Strategy for Train {
    fn observe(&mut self, &Situation { view, .. }: &Situation<'_>) {
        let round = (view.depth, view.turn / ROUND);
        if std::mem::replace(&mut self.round, round) != round {
            self.watched = Squares::EMPTY;
        }
        self.watched |= &view.visible;
    }

    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, navigator, .. } = *situation;
        let chart = navigator.chart();
        let is_new = situation.journal.atlas.here().is_some_and(|page| page.turns < 3 * ROUND);
        let is_lost = || is_new || !navigator.reaches(view, &chart.stairs_down);
        if !is_long_game(situation)
            || heading(situation) != Heading::Stay
            || (view.turn % ROUND < SEARCHING && is_lost())
        {
            return None;
        }
        // A monster comes to a hero who passes nearby.
        let mut rooms = chart.floor.clone();
        rooms -= &self.watched.grown().grown();
        let round = situation.go_to(&rooms, "looking for monsters to train on");
        let is_posted = chart.stairs_up.contains(view.hero.pos());
        let post = || {
            let route = navigator.any_route(view, &chart.stairs_up).filter(|_| !is_posted)?;
            Some(navigator.advance(view, route, "going to wait by the stairs"))
        };
        let turns = if foes(view).next().is_some() { 2 } else { 40 };
        Some(round.or_else(post).unwrap_or_else(|| {
            Decision::new(idle(view, turns), "waiting for monsters to train on")
        }))
    }
}
