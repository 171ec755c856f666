//! Taking the stairs down.

use quaff_protocol::{Action, Attitude, Branch, Condition};

use super::itinerary::{Heading, heading, is_long_game};
use super::moment::distance;
use crate::strategies::Descend;
use crate::{Decision, Situation, Strategy};

/// The turns for which a pet is awaited at the stairs.
const PATIENCE: u32 = 12;
/// From this experience level on, a pet takes more food and experience than it is worth.
const OUTGROWN: u8 = 5;

/// Goes down once the level is explored and the hero is ready for the next, with its pet if that is
/// near.
#[derive(Default)]
pub struct Delve {
    waited: u32,
}

impl Strategy for Delve {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, navigator, journal, .. } = *situation;
        if !is_long_game(situation) {
            return Descend.propose(situation);
        }
        let (stairs, purpose) = match heading(situation) {
            Heading::Down => (navigator.chart().stairs_down.clone(), "heading for the stairs"),
            Heading::IntoMines => {
                let mut stairs = situation.navigator.chart().stairs_down.clone();
                let page = journal.atlas.here()?;
                let known = page.stairs_to(|(_, branch)| branch == Some(Branch::Mines));
                stairs -= &page.stairs_to(|(_, branch)| branch == Some(Branch::Main));
                (if known.is_empty() { stairs } else { known }, "heading for the Mines, for gear")
            }
            Heading::Stay | Heading::Up => return None,
        };
        if !stairs.contains(view.hero.pos()) {
            self.waited = 0;
            let route = navigator.any_route(view, &stairs);
            return route
                .map(|it| navigator.advance(view, it, purpose))
                .or_else(|| Descend.propose(situation));
        }
        if view.hero.is(Condition::Levitating) {
            return Some(Decision::new(Action::Wait { count: Some(20) }, "waiting to land"));
        }
        let pets = view.monsters.iter().filter(|monster| monster.attitude == Attitude::Tame);
        let is_pet_behind = pets.map(|pet| distance(view, pet)).min().is_some_and(|gap| gap > 1);
        self.waited += 1;
        Some(if is_pet_behind && view.hero.level < OUTGROWN && self.waited <= PATIENCE {
            Decision::new(Action::SEARCH, "waiting for the pet")
        } else {
            Decision::new(Action::Descend, "ready for the next level")
        })
    }
}
