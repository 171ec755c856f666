//! Gambling on unknown things.

use quaff_catalog::{ItemClass, ItemKind};
use quaff_protocol::{Action, Condition, Item};

use super::moment::{health, is_sheltered};
use super::supplies::read;
use crate::toolkit::Odds;
use crate::toolkit::pack::is_handy;
use crate::{Decision, Situation, Strategy};

/// When fighting on is all but hopeless, tries the unknown potion or scroll that is likeliest to
/// save the hero.
pub struct LastChance;

fn saves(kind: ItemKind) -> bool {
    use ItemKind::*;
    matches!(kind, PotionOfHealing | PotionOfExtraHealing | PotionOfFullHealing)
        || matches!(kind, ScrollOfTeleportation | ScrollOfScareMonster | ScrollOfTaming)
}

impl Strategy for LastChance {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, memory, journal, .. } = *situation;
        let odds = &journal.odds;
        if odds.death_within(1) < 0.3
            || health(view) > 0.4
            || is_sheltered(situation)
            || !is_handy(view)
        {
            return None;
        }
        let blows: f32 = Odds::near_foes(view).map(|foe| odds.blows_to_kill(view, foe)).sum();
        let hope_in_fighting = 1.0 / blows.max(1.0).powi(2);
        let can_try = |item: &&Item| match item.class {
            ItemClass::Potion => true,
            ItemClass::Scroll => !view.hero.is(Condition::Blind),
            _ => false,
        };
        let unknown = view.inventory.iter().filter(can_try).filter(|it| memory.lore.is_untried(it));
        let hopes = unknown.map(|item| (item, journal.appraisal.chance(item, saves)));
        let (item, _) = hopes
            .filter(|(_, hope)| *hope > hope_in_fighting)
            .max_by(|a, b| a.1.total_cmp(&b.1))?;
        let action = match item.class {
            ItemClass::Potion => Action::quaff(item.slot?),
            _ => read(item, None)?,
        };
        Some(Decision::new(action, "about to die; this may be a way out"))
    }
}
