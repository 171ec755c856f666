//! Levitating across water.

use quaff_catalog::{Beatitude, ItemKind};
use quaff_protocol::{Condition, Item};

use super::itinerary::is_long_game;
use crate::strategies::Cross;
use crate::toolkit::timers::lifts;
use crate::{Decision, Situation, Strategy};

/// Any potion lasts long enough to cross a pond of fewer squares than this.
const SEA: u32 = 100;

/// Crosses water and lava, unless its levitation might give out and leave it on an islet.
pub struct Ferry;

impl Strategy for Ferry {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, navigator, .. } = *situation;
        let chart = navigator.chart();
        if chart.liquid.is_empty() && !view.hero.is(Condition::Levitating) {
            return None;
        }
        let lasts = |item: &Item| {
            let is_blessed = item.beatitude == Some(Beatitude::Blessed);
            lifts(item) || (item.kind == Some(ItemKind::PotionOfLevitation) && is_blessed)
        };
        let is_wise = !is_long_game(situation)
            || view.hero.is(Condition::Levitating)
            || view.inventory.iter().any(lasts)
            || chart.liquid.count() < SEA
            || !navigator.reaches(view, &chart.stairs_up);
        is_wise.then(|| Cross.propose(situation))?
    }
}
