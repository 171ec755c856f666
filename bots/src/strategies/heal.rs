use quaff_catalog::{Appearance, Beatitude, ItemClass, Potion};
use quaff_protocol::{Action, Condition, Hunger, Item, Observation};

use crate::toolkit::{Threat, hostiles};
use crate::{Decision, Situation, Strategy};

/// The most damage that drinking a potion is likely to do.
const WORST_POTION: i32 = 16;

/// Drinks when the damage that may come before the next move could kill, and to cure sickness.
pub struct EmergencyHealing;

impl Strategy for EmergencyHealing {
    fn propose(&mut self, &Situation { view, .. }: &Situation<'_>) -> Option<Decision> {
        cure_sickness(view).or_else(|| stave_off_death(view))
    }
}

/// The HP that a potion is known to heal on average (XH-05, TAB-01).
fn mean_healing(item: &Item) -> Option<i32> {
    let beatitude = item.beatitude.unwrap_or(Beatitude::Uncursed);
    match item.kind?.potion? {
        Potion::Healing => Some(beatitude.pick([20, 15, 10])),
        Potion::ExtraHealing => Some(beatitude.pick([36, 27, 18])),
        Potion::FullHealing => Some(400),
        _ => None,
    }
}

fn cure_sickness(view: &Observation) -> Option<Decision> {
    let sick = view.hero.is(Condition::Sick) || view.hero.is(Condition::FoodPoisoned);
    let cures = |item: &&Item| match item.kind.and_then(|kind| kind.potion) {
        Some(Potion::Healing) => item.beatitude == Some(Beatitude::Blessed),
        Some(Potion::ExtraHealing | Potion::FullHealing) => !item.is_known_cursed(),
        _ => false,
    };
    let cure = view.inventory.iter().filter(|_| sick).find(cures)?;
    Some(Decision::new(Action::quaff(cure.slot?), "deathly sick, and this cures it"))
}

fn stave_off_death(view: &Observation) -> Option<Decision> {
    let (hp, missing) = (view.hero.hp, view.hero.max_hp - view.hero.hp);
    let threat = Threat::before_next_move(view);
    // Close to full HP a potion would only cost a move.
    if hp > threat.worst || (missing as f32) < threat.mean || missing * 4 < view.hero.max_hp {
        return None;
    }
    let danger =
        format!("{hp} HP left, and up to {} may be lost before the next move", threat.worst);
    let remedies = view.inventory.iter().filter_map(|item| Some((mean_healing(item)?, item)));
    // The one that comes closest to filling the gap wastes the least.
    if let Some((_, remedy)) =
        remedies.min_by_key(|(healing, _)| (healing.min(&(2 * missing)) - missing).abs())
    {
        return Some(Decision::new(Action::quaff(remedy.slot?), danger));
    }
    // An unknown potion is more often useless than not, so that is a last resort.
    let desperate = 1.5 * hp as f32 <= threat.mean;
    let gamble = view.inventory.iter().filter(|_| desperate).find(is_unknown_potion)?;
    Some(Decision::new(Action::quaff(gamble.slot?), danger + "; gambling on an unknown potion"))
}

/// Tries unknown potions while it is safe, so that the healing ones are known when it is not.
#[derive(Default)]
pub struct TastePotions {
    /// A potion that gave nothing away the first time will not the second.
    tried: Vec<Appearance>,
}

impl Strategy for TastePotions {
    fn propose(&mut self, &Situation { view, .. }: &Situation<'_>) -> Option<Decision> {
        let hero = &view.hero;
        let fit = hero.hp == hero.max_hp && hero.hp > WORST_POTION && hero.hunger < Hunger::Hungry;
        if !fit || !hero.conditions.is_empty() || hostiles(view).next().is_some() {
            return None;
        }
        let is_new = |item: &&Item| item.appearance.is_some_and(|look| !self.tried.contains(&look));
        let potion = view.inventory.iter().filter(is_unknown_potion).find(is_new)?;
        self.tried.extend(potion.appearance);
        Some(Decision::new(
            Action::quaff(potion.slot?),
            "unhurt and alone: a safe time to learn what it is",
        ))
    }
}

fn is_unknown_potion(item: &&Item) -> bool {
    item.class == ItemClass::Potion && item.kind.is_none()
}
