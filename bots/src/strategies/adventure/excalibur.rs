//! Getting Excalibur.

use quaff_protocol::{Action, Branch, Vessel};

use super::itinerary::sword_to_dip;
use super::moment::{health, is_at_leisure};
use crate::{Decision, Situation, Strategy};

/// Dips a lawful hero's long sword into fountains, until one gives Excalibur for it.
pub struct SeekExcalibur;

impl Strategy for SeekExcalibur {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let view = situation.view;
        let sword = sword_to_dip(situation)?;
        // The watch of Minetown guards its fountains, and a dip may bring snakes or a demon.
        if view.branch != Some(Branch::Main) || !is_at_leisure(situation) || health(view) < 0.85 {
            return None;
        }
        let fountains = situation.navigator.chart().fountains.clone();
        if !fountains.contains(view.hero.pos()) {
            return situation.go_to(&fountains, "going to a fountain, for Excalibur");
        }
        Some(Decision::new(
            Action::Dip { item: sword.slot?, into: Vessel::Here },
            "dipping for Excalibur",
        ))
    }
}
