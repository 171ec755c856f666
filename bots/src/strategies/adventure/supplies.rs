//! What the hero has to live on, and what more is worth carrying.

use quaff_catalog::{
    Alignment, Artifact, Beatitude, Handling, ItemClass, ItemKind, MonsterKind, Race, Role, Skill,
};
use quaff_protocol::{Action, Hunger, Item, Letters, Observation};

use crate::Situation;
use crate::strategies::Cross;
use crate::strategies::eat::keeps;
use crate::strategies::gear::ring_worth;
use crate::toolkit::larder::{is_wholesome, nutrition};
use crate::toolkit::looks::{likely_kind, weight};
use crate::toolkit::obstacles::is_key;
use crate::toolkit::outfit::launcher_for;
use crate::toolkit::prowess::weapon_of;

/// A carried item of this kind that is not known to be empty.
pub(super) fn usable<'a>(situation: &Situation<'a>, kind: ItemKind) -> Option<&'a Item> {
    let mut pack = situation.view.inventory.iter();
    pack.find(|item| item.kind == Some(kind) && !situation.journal.is_spent(item))
}

/// If it is genocide, and cursed, those named will come: so this names something edible.
pub(super) fn read(scroll: &Item, identify: Option<Letters>) -> Option<Action> {
    Some(Action::Read {
        item: scroll.slot?,
        genocide: Some(MonsterKind::Lichen),
        identify,
        to: None,
    })
}

fn is_ration(view: &Observation, item: &Item) -> bool {
    keeps(item) && item.species.is_none_or(|kind| is_wholesome(&view.hero, kind))
}

/// The nutrition in the pack.
pub(super) fn stock_of_food(view: &Observation) -> u32 {
    let food = view.inventory.iter().filter(|item| is_ration(view, item));
    food.map(|item| nutrition(item) * item.count).sum()
}

/// The carried food to eat next. What may sicken, or is kept as medicine, waits for real need.
pub(super) fn next_ration<'a>(&Situation { view, .. }: &Situation<'a>) -> Option<&'a Item> {
    let hero = &view.hero;
    let likes_tripe = hero.race == Race::Orc || hero.role == Role::Caveman;
    let is_last_resort = |item: &Item| {
        item.species == Some(MonsterKind::Lizard)
            || item.kind == Some(ItemKind::SprigOfWolfsbane)
            || (item.kind == Some(ItemKind::TripeRation) && !likes_tripe)
            || item.is_known_cursed()
    };
    let is_tin = |item: &Item| item.kind == Some(ItemKind::Tin);
    let food = view.inventory.iter().filter(|item| {
        is_ration(view, item)
            && !item.unpaid
            && (!is_tin(item) || hero.has_hands())
            && (!is_last_resort(item) || hero.hunger >= Hunger::Weak)
    });
    food.max_by_key(|item| {
        (
            !is_last_resort(item),
            item.partly_eaten,
            !is_tin(item),
            weight(item) / item.count.max(1) as i32,
        )
    })
}

/// How much of the same sort the hero carries besides it. Of two stacks, the older counts first.
fn besides(view: &Observation, item: &Item, amount: impl Fn(&Item) -> i32) -> i32 {
    let others = view.inventory.iter().filter(|own| item.slot.is_none() || own.id < item.id);
    others.map(amount).sum()
}

/// Whether a fountain could still give the hero Excalibur, and the hero would use it.
pub(super) fn may_get_excalibur(view: &Observation) -> bool {
    view.hero.alignment == Alignment::Lawful
        && view.hero.role != Role::Monk
        && view.inventory.iter().all(|item| item.artifact != Some(Artifact::Excalibur))
}

fn weapon_worth(situation: &Situation<'_>, item: &Item) -> u32 {
    let Situation { view, journal, .. } = *situation;
    let Some(weapon) = weapon_of(item) else { return 0 };
    let is_missile = |it: &Item| {
        weapon_of(it)
            .is_some_and(|it| it.handling == Handling::Missile || it.skill == Skill::Dagger)
            && likely_kind(it) != Some(ItemKind::Boomerang)
    };
    let missiles =
        besides(view, item, |own| if is_missile(own) && !own.wielded { weight(own) } else { 0 });
    let is_trained = journal.odds.prowess.rank(weapon.skill) > 0;
    match weapon.handling {
        _ if item.slot.is_some()
            && situation.outfit().best_weapon().is_some_and(|best| best.id == item.id) =>
        {
            1000
        }
        _ if situation.outfit().is_better_weapon(item) => 300,
        _ if item.kind == Some(ItemKind::LongSword)
            && may_get_excalibur(view)
            && besides(view, item, |own| (own.kind == item.kind).into()) == 0 =>
        {
            200
        }
        _ if is_missile(item)
            && missiles < if view.hero.role == Role::Rogue { 150 } else { 50 } =>
        {
            60
        }
        Handling::Launcher if is_trained && item.slot.is_some() => 100,
        Handling::Ammunition
            if item.class == ItemClass::Weapon && launcher_for(view, item).is_some() =>
        {
            60
        }
        Handling::Ammunition
            if item.kind == Some(ItemKind::Flint) && launcher_for(view, item).is_some() =>
        {
            40
        }
        // Anything will do against a floating eye.
        Handling::Ammunition
            if item.class == ItemClass::Weapon || item.kind == Some(ItemKind::Rock) =>
        {
            let has_better = view.inventory.iter().any(|own| is_missile(own) && !own.wielded);
            let ammunition =
                |own: &Item| weapon_of(own).is_some_and(|it| it.handling == Handling::Ammunition);
            let has_some =
                besides(view, item, |own| if ammunition(own) { own.count as i32 } else { 0 }) >= 4;
            if has_better || has_some || weight(item) > 60 { 0 } else { 10 }
        }
        _ => 0,
    }
}

/// Whether reading it does the hero good.
pub(super) fn is_good_to_read(kind: ItemKind) -> bool {
    use ItemKind::*;
    matches!(
        kind,
        ScrollOfIdentify | ScrollOfEnchantArmor | ScrollOfEnchantWeapon | ScrollOfRemoveCurse
    )
}

fn is_useful_magic(kind: ItemKind) -> bool {
    use ItemKind::*;
    is_good_to_read(kind)
        || matches!(kind, PotionOfHealing | PotionOfExtraHealing | PotionOfFullHealing)
        || matches!(kind, PotionOfGainLevel | PotionOfGainAbility | PotionOfParalysis)
        || matches!(kind, ScrollOfTeleportation | ScrollOfMagicMapping)
        || matches!(kind, WandOfDeath | WandOfSleep | WandOfCold | WandOfFire | WandOfLightning)
        || matches!(kind, WandOfStriking | WandOfMagicMissile | WandOfTeleportation)
        || matches!(kind, WandOfDigging | WandOfPolymorph | WandOfWishing | WandOfSpeedMonster)
}

/// What it is worth to carry, in rough gold pieces. It is 0 for what is of no use.
pub(super) fn worth(situation: &Situation<'_>, item: &Item) -> u32 {
    let Situation { view, journal, .. } = *situation;
    let is_first = |test: &dyn Fn(&Item) -> bool| besides(view, item, |own| test(own).into()) == 0;
    match (item.class, item.kind) {
        (ItemClass::Gold, _) => item.count,
        (ItemClass::Food, _) if is_ration(view, item) => {
            let stock = besides(view, item, |own| {
                if keeps(own) { (nutrition(own) * own.count) as i32 } else { 0 }
            });
            if stock < 5000 { nutrition(item) / if stock < 1600 { 4 } else { 16 } } else { 0 }
        }
        _ if item.kind.is_some() && Cross::has_use_for(situation, item) => 100,
        (ItemClass::Armor | ItemClass::Amulet, _) if situation.outfit().is_best_to_wear(item) => {
            600
        }
        (_, Some(ItemKind::PotionOfWater)) if item.beatitude == Some(Beatitude::Blessed) => 50,
        (ItemClass::Ring, None) => 5,
        (ItemClass::Ring, _) if ring_worth(item) > 0 && !item.is_known_cursed() => 100,
        (ItemClass::Wand, _) if journal.is_spent(item) => 0,
        (ItemClass::Potion | ItemClass::Scroll | ItemClass::Wand, None)
            if item.appearance.is_none() =>
        {
            10
        }
        (ItemClass::Potion | ItemClass::Scroll | ItemClass::Wand, _) => {
            let chance = journal.appraisal.chance(item, is_useful_magic);
            (chance * chance * 200.0).ceil() as u32
        }
        (_, Some(kind @ (ItemKind::PickAxe | ItemKind::UnicornHorn)))
            if is_first(&|own| own.kind == Some(kind))
                && !item.is_known_cursed()
                && (item.slot.is_some() || view.hero.shop.is_none()) =>
        {
            250
        }
        (ItemClass::Tool, _) if is_key(item) && is_first(&is_key) => 30,
        _ => weapon_worth(situation, item),
    }
}
