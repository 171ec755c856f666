//! Letting a pet tell curses.

use quaff_catalog::Terrain;
use quaff_protocol::{Action, Attitude, Hunger, Mark, Pos};

use super::moment::{distance, free_steps, is_at_leisure};
use crate::{Decision, Situation, Strategy};

/// The turns that a pet is given to walk over an item.
const PATIENCE: u32 = 40;

/// Drops gear that may be cursed, and watches whether its pet will step on it.
#[derive(Default)]
pub struct AskPet {
    /// The square of the item that is on trial, and the turn on which the trial ends.
    trial: Option<(Pos, u32)>,
    /// The ids of the items that have had their trial.
    tried: Vec<u32>,
}

impl Strategy for AskPet {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, journal, navigator, .. } = *situation;
        let (hero, here) = (&view.hero, view.hero.pos());
        let mut pets = view.monsters.iter().filter(|monster| monster.attitude == Attitude::Tame);
        if !is_at_leisure(situation) || hero.hunger >= Hunger::Weak {
            return None;
        }
        let is_open = |&(pos, until): &(Pos, u32)| {
            let mut pile = view.objects_at(pos);
            view.turn < until
                && pos.distance(here) <= 2
                && pile.any(|it| journal.curses.is_cursed(it).is_none())
        };
        self.trial = self.trial.filter(is_open);
        if let Some((pos, _)) = self.trial {
            let decision = match free_steps(view).find(|(_, to)| view.map.at(*to) == Terrain::Floor)
            {
                Some((dir, _)) if pos == here => {
                    navigator.step(view, dir, "making room for the pet")
                }
                _ => Decision::new(Action::SEARCH, "watching whether the pet steps on it"),
            };
            return Some(decision.mark([Mark::at(pos).colored("yellow").labeled("cursed?")]));
        }
        let is_fit_place = view.map.at(here) == Terrain::Floor
            && hero.shop.is_none()
            && view.objects_at(here).next().is_none();
        if !is_fit_place || !pets.any(|pet| distance(view, pet) <= 3) {
            return None;
        }
        let mut untried = view.inventory.iter().filter(|item| !self.tried.contains(&item.id));
        let item = untried.find(|item| situation.outfit().needs_testing(item))?;
        self.tried.push(item.id);
        self.trial = Some((here, view.turn + PATIENCE));
        Some(Decision::new(Action::drop(item.slot?), "the pet will show whether this is cursed"))
    }
}
