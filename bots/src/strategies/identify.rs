//! Learning what things are by using them while it is safe.

use quaff_catalog::{ItemClass, ItemKind, MonsterKind, Potion};
use quaff_protocol::scenario::Goal;
use quaff_protocol::{Action, Hunger, Item, Letters};

use crate::toolkit::hostiles;
use crate::toolkit::pack::is_handy;
use crate::{Decision, Situation, Strategy};

/// The most damage that drinking a potion is likely to do.
const WORST_POTION: i32 = 16;

fn is_at_leisure(situation: &Situation<'_>) -> bool {
    let (view, hero) = (situation.view, &situation.view.hero);
    hero.hp * 10 >= hero.max_hp * 9
        && hero.hunger < Hunger::Hungry
        && hero.conditions.is_empty()
        && situation.is_calm()
        && hostiles(view).all(|monster| monster.pos().distance(hero.pos()) > 3)
}

/// Tries unknown potions, so that the healing ones are known when they are needed, and drinks
/// those that do lasting good.
#[derive(Default)]
pub struct TastePotions {
    /// Whether, on the long way to the Amulet, it leaves alone a look of which it has only one.
    thrifty: bool,
}

impl TastePotions {
    /// One that tastes only where a potion is left to profit by, if the game is a long one.
    pub fn from_stacks() -> Self {
        Self { thrifty: true }
    }
}

impl Strategy for TastePotions {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let (view, lore) = (situation.view, &situation.memory.lore);
        let mut potions = view.inventory.iter().filter(|item| item.class == ItemClass::Potion);
        let is_tonic = |item: &&Item| {
            matches!(lore.potion(item), Some(Potion::GainLevel | Potion::GainAbility))
                && !item.is_known_cursed()
        };
        if let Some(tonic) = potions.clone().find(is_tonic).filter(|_| situation.is_calm()) {
            return Some(Decision::new(Action::quaff(tonic.slot?), "this does lasting good"));
        }
        let needs_any = situation.task.goal != Some(Goal::Amulet);
        let stock = |item: &Item| -> u32 {
            view.inventory
                .iter()
                .filter(|it| it.appearance == item.appearance)
                .map(|it| it.count)
                .sum()
        };
        let potion = potions.find(|item| {
            lore.is_untried(item)
                && !item.is_known_cursed()
                && (!self.thrifty || needs_any || stock(item) > 1)
        })?;
        (view.hero.hp > WORST_POTION && is_at_leisure(situation)).then_some(Decision::new(
            Action::quaff(potion.slot?),
            "unhurt and alone: a safe time to learn what it is",
        ))
    }
}

/// Reads unknown scrolls, and puts identify, remove curse and magic mapping to use.
#[derive(Default)]
pub struct ReadScrolls {
    mapped_depth: u8,
}

impl Strategy for ReadScrolls {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let (view, lore) = (situation.view, &situation.memory.lore);
        let is_mystery = |item: &&Item| item.kind.is_none() && item.class != ItemClass::Scroll;
        let is_stuck =
            |item: &Item| item.is_known_cursed() && (item.worn.is_some() || item.wielded);
        let is_lost = || {
            self.mapped_depth != view.depth
                && situation.navigator.chart().stairs_down.is_empty()
                && situation.memory.frustration(situation.task) > 0.02
        };
        let is_worth_reading = |item: &&Item| match item.kind {
            None => lore.is_untried(item) && !item.is_known_cursed(),
            Some(ItemKind::ScrollOfIdentify) => view.inventory.iter().any(|it| is_mystery(&it)),
            Some(ItemKind::ScrollOfRemoveCurse) => view.inventory.iter().any(is_stuck),
            Some(ItemKind::ScrollOfMagicMapping) => is_lost(),
            _ => false,
        };
        let mut scrolls = view.inventory.iter().filter(|item| item.class == ItemClass::Scroll);
        let scroll = scrolls.find(is_worth_reading)?;
        if !is_at_leisure(situation) || !is_handy(view) {
            return None;
        }
        if scroll.kind == Some(ItemKind::ScrollOfMagicMapping) {
            self.mapped_depth = view.depth;
        }
        // Rings and wands say the least about themselves when they are tried.
        let riddles = view.inventory.iter().filter(is_mystery);
        let first = riddles.filter(|item| matches!(item.class, ItemClass::Ring | ItemClass::Wand));
        let identify = Some(first.filter_map(|item| item.slot).collect::<Letters>());
        // If it is genocide, and cursed, those named will come: so name something edible.
        let genocide = Some(MonsterKind::Lichen);
        let action = Action::Read { item: scroll.slot?, genocide, identify, to: None };
        Some(Decision::new(action, "unhurt and alone: a good time to read"))
    }
}
