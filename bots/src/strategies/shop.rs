//! Buying potions, and paying for things.

use quaff_catalog::{Beatitude, ItemClass, Potion};
use quaff_protocol::{Action, Condition, Item, Squares};

use super::alchemy::growth;
use crate::toolkit::pack::spare_capacity;
use crate::{Decision, Situation, Strategy};

/// Pays for what the hero has picked up in a shop, or puts it back.
pub struct SettleBill;

impl Strategy for SettleBill {
    fn propose(&mut self, &Situation { view, .. }: &Situation<'_>) -> Option<Decision> {
        let item = view.inventory.iter().find(|item| item.unpaid)?;
        let cost = item.price.map(|price| price.saturating_mul(item.count));
        Some(if cost.is_some_and(|cost| cost <= view.hero.gold) {
            Decision::new(Action::Pay, "this is not paid for")
        } else {
            Decision::new(Action::drop(item.slot?), "this costs too much")
        })
    }
}

/// Buys the potions that promise the most max HP for the money. Their prices narrow down what
/// unknown ones can be, and it tastes one of a stack before it buys the rest.
pub struct BuyPotions;

impl Strategy for BuyPotions {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let (view, hero, lore) = (situation.view, &situation.view.hero, &situation.memory.lore);
        if hero.shop.is_none() && situation.max_hp_wanted().is_none() {
            return None;
        }
        let has_sample =
            view.inventory.iter().any(|it| it.class == ItemClass::Potion && lore.is_untried(it));
        if !hero.reaches_floor || hero.is(Condition::Hallucinating) || spare_capacity(view) < 20 {
            return None;
        }
        let owned =
            |potion| view.inventory.iter().filter(move |it| lore.potion(it) == Some(potion));
        let unblessed = |potion| {
            owned(potion)
                .filter(|it| it.beatitude != Some(Beatitude::Blessed))
                .map(|it| it.count)
                .sum::<u32>() as f32
        };
        // What one more potion adds, by itself or by what it does to those in the pack.
        let worth = |item: &Item| match lore.potion(item) {
            Some(Potion::Water)
                if item.beatitude == Some(Beatitude::Blessed)
                    && owned(Potion::Water).count() == 0 =>
            {
                3.0 * unblessed(Potion::ExtraHealing) + 4.0 * unblessed(Potion::FullHealing)
            }
            Some(catalyst @ (Potion::Speed | Potion::GainEnergy))
                if owned(catalyst).count() == 0 =>
            {
                unblessed(Potion::Healing).min(5.0) - 1.0
            }
            Some(potion) => growth(potion, item.beatitude.unwrap_or(Beatitude::Uncursed)),
            // The potions that add max HP all give themselves away when they are tasted.
            None if has_sample || !lore.is_untried(item) => 0.0,
            None => lore.expected(item, |potion| growth(potion, Beatitude::Uncursed)),
        };
        let bargain = |item: &Item| {
            let price = item
                .price
                .filter(|&price| item.class == ItemClass::Potion && price <= hero.gold)?;
            Some((10_000.0 * worth(item)) as u32 / price.max(1)).filter(|&bargain| bargain > 0)
        };
        let best = view.objects.iter().filter_map(bargain).max()?;
        let wares = view.objects.iter().filter(|item| bargain(item) == Some(best));
        if let Some(ware) = wares.clone().find(|item| item.pos() == Some(hero.pos())) {
            let action = Action::Buy { object: Some(ware.id), count: Some(1) };
            return Some(Decision::new(action, "at its price, this promises the most max HP"));
        }
        let places: Squares = wares.filter_map(Item::pos).collect();
        situation.go_to(&places, "going to the most promising potion")
    }
}
