//! Telling curses on an altar.

use quaff_catalog::{ItemClass, Terrain};
use quaff_protocol::{Action, Item};

use super::moment::is_at_leisure;
use crate::{Decision, Situation, Strategy};

/// Drops things on an altar, whose flash shows which are blessed and which are cursed.
#[derive(Default)]
pub struct UseAltar {
    /// The ids of the items that have been dropped on one.
    tried: Vec<u32>,
}

impl Strategy for UseAltar {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let view = situation.view;
        if !is_at_leisure(situation) || view.branch.is_none() {
            return None;
        }
        let is_doubtful = |item: &&Item| {
            use ItemClass::{Amulet, Armor, Potion, Ring, Scroll, Weapon};
            item.beatitude.is_none()
                && matches!(item.class, Weapon | Armor | Amulet | Ring | Scroll | Potion)
                && item.worn.is_none()
                && !item.wielded
                && !self.tried.contains(&item.id)
        };
        let doubtful = Vec::from_iter(view.inventory.iter().filter(is_doubtful));
        let item = doubtful.first()?;
        if view.map.at(view.hero.pos()) == Terrain::Altar {
            self.tried.push(item.id);
            return Some(Decision::new(Action::drop(item.slot?), "the altar will show a curse"));
        }
        let altars = &situation.navigator.chart().altars;
        let is_worth_the_walk = || {
            doubtful.len() >= 4 || doubtful.iter().any(|it| situation.outfit().needs_testing(it))
        };
        (!altars.is_empty() && is_worth_the_walk())
            .then(|| situation.go_to(altars, "taking things to the altar"))?
    }
}
