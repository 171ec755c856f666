//! Putting scrolls, potions and wands to use while it is safe.

use quaff_catalog::{ItemClass, ItemKind, Trait};
use quaff_protocol::{Action, Aim, Dir, Item, Letters};

use super::moment::{endangers_friend, is_at_leisure, line};
use super::supplies::{is_good_to_read, read, usable};
use crate::toolkit::pack::is_handy;
use crate::{Decision, Situation, Strategy};

/// Reads the scrolls and drinks the potions that are likely to do good, and tries an unknown wand down an empty line,
/// where a ray shows what it is and cannot bounce back.
pub struct Study;

impl Strategy for Study {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let view = situation.view;
        if !is_at_leisure(situation) || !is_handy(view) || view.hero.shop.is_some() {
            return None;
        }
        read_scroll(situation).or_else(|| drink(situation)).or_else(|| zap(situation))
    }
}

fn is_mystery(item: &Item) -> bool {
    use ItemClass::{Amulet, Potion, Ring, Scroll, Wand};
    item.kind.is_none() && matches!(item.class, Wand | Amulet | Ring | Potion | Scroll)
}

fn read_scroll(situation: &Situation<'_>) -> Option<Decision> {
    use ItemKind::*;
    let Situation { view, memory, journal, .. } = *situation;
    let is_stuck = |item: &Item| item.is_known_cursed() && (item.worn.is_some() || item.wielded);
    let is_modest = |item: &Item| item.enchantment.is_none_or(|plus| plus <= 3);
    let is_worth_reading = |item: &&Item| match item.kind {
        _ if journal.curses.is_cursed(item) == Some(true) => false,
        // The commonest scrolls are the good ones, so a stack of two is a hint.
        None if memory.lore.is_untried(item) => {
            let hope = journal.appraisal.chance(item, is_good_to_read);
            hope > 0.6 || (hope > 0.1 && item.count > 1 && view.hero.level >= 4)
        }
        Some(ScrollOfIdentify) => view.inventory.iter().any(is_mystery),
        Some(ScrollOfRemoveCurse) => view.inventory.iter().any(is_stuck),
        Some(ScrollOfEnchantWeapon) => {
            view.wielded().is_some_and(|it| it.enchantment.is_none_or(|plus| plus <= 5))
        }
        Some(ScrollOfEnchantArmor) => {
            let mut armor = view
                .inventory
                .iter()
                .filter(|it| it.worn.is_some() && it.class == ItemClass::Armor);
            armor.clone().count() > 0 && armor.all(is_modest)
        }
        _ => false,
    };
    let mut scrolls = view.inventory.iter().filter(|item| item.class == ItemClass::Scroll);
    let scroll = scrolls.find(is_worth_reading)?;
    // Wands and amulets do the most, and say the least about themselves.
    let riddles = |classes: &[ItemClass]| -> Vec<_> {
        let these =
            view.inventory.iter().filter(|it| is_mystery(it) && classes.contains(&it.class));
        these.filter_map(|item| item.slot).collect()
    };
    let first = [&[ItemClass::Wand, ItemClass::Amulet][..], &[ItemClass::Potion, ItemClass::Ring]];
    let first = first.into_iter().map(riddles).find(|slots| !slots.is_empty());
    let identify = first.map(Letters::from_iter);
    Some(Decision::new(read(scroll, identify)?, "unhurt and alone: a good time to read"))
}

fn drink(situation: &Situation<'_>) -> Option<Decision> {
    use ItemKind::{
        PotionOfGainAbility, PotionOfGainLevel, PotionOfHallucination, PotionOfPolymorph,
    };
    let Situation { view, memory, journal, .. } = *situation;
    let is_worth_drinking = |item: &&Item| {
        let chance = |test: fn(ItemKind) -> bool| journal.appraisal.chance(item, test);
        let is_tonic =
            || chance(|kind| matches!(kind, PotionOfGainLevel | PotionOfGainAbility)) > 0.5;
        // A taste of one of a stack may name the rest as healing.
        let is_sample = item.count > 2 && memory.lore.is_untried(item) && view.hero.level >= 5;
        let is_safe =
            || chance(|kind| matches!(kind, PotionOfHallucination | PotionOfPolymorph)) < 0.1;
        item.class == ItemClass::Potion
            && !item.is_known_cursed()
            && (item.kind.is_some() || memory.lore.is_untried(item))
            && (is_tonic() || (is_sample && is_safe()))
    };
    let potion = view.inventory.iter().find(is_worth_drinking)?;
    Some(Decision::new(Action::quaff(potion.slot?), "unhurt and alone: a good time to drink"))
}

fn zap(situation: &Situation<'_>) -> Option<Decision> {
    let Situation { view, memory, journal, .. } = *situation;
    if let Some(wand) = usable(situation, ItemKind::WandOfWishing) {
        return Some(Decision::new(Action::zap(wand.slot?, None), "making a wish"));
    }
    let is_slow = !view.hero.traits.contains(Trait::Fast);
    if let Some(wand) = usable(situation, ItemKind::WandOfSpeedMonster).filter(|_| is_slow) {
        return Some(Decision::new(
            Action::zap(wand.slot?, Some(Aim::Oneself)),
            "this makes one fast for good",
        ));
    }
    let is_untried = |it: &&Item| {
        it.class == ItemClass::Wand && memory.lore.is_untried(it) && !journal.is_spent(it)
    };
    let wand = view.inventory.iter().find(is_untried)?;
    let is_clear = |&dir: &Dir| {
        let is_empty =
            |pos| view.monster_at(pos).is_none() && view.objects_at(pos).next().is_none();
        line(view, dir).count() >= 7
            && line(view, dir).all(is_empty)
            && !endangers_friend(situation, dir, 13)
    };
    let dir = Dir::all().find(is_clear)?;
    Some(Decision::new(
        Action::zap(wand.slot?, Some(dir.into())),
        "trying a wand where it can do no harm",
    ))
}
