//! Taking things along, and leaving them behind.

use quaff_catalog::{Handling, ItemClass, ItemKind, Potion};
use quaff_protocol::{Action, Condition, Encumbrance, Item, Letter, Squares};

use super::eat::keeps;
use super::gear::{is_best_armor, is_best_weapon, ring_worth};
use crate::toolkit::pack::{spare_capacity, weight};
use crate::toolkit::throwing::flies_well;
use crate::toolkit::timers::lifts;
use crate::{Decision, Situation, Strategy};

/// Whether a bot has a use for an item.
pub type Want = fn(&Situation<'_>, &Item) -> bool;

/// The most missiles that are worth their weight.
const QUIVER: i32 = 50;

/// Picks up or buys gold, food, better armor and a few missiles, while they are no burden.
#[derive(Default)]
pub struct Collect {
    extras: Vec<Want>,
    /// Where wanted things lie. Looking for them is slow, so it is done only after a change.
    places: Squares,
    surveyed: Option<(u8, usize, u32, usize, u32)>,
}

impl Collect {
    /// One that also takes whatever `want` says.
    #[must_use]
    pub fn also(mut self, want: Want) -> Self {
        self.extras.push(want);
        self
    }

    /// Potions, unless they are known to be of no use.
    pub fn potions(situation: &Situation<'_>, item: &Item) -> bool {
        use Potion::*;
        item.class == ItemClass::Potion
            && match situation.memory.lore.potion(item) {
                Some(Healing | ExtraHealing | FullHealing | GainLevel | GainAbility) => {
                    item.price.is_none() || situation.max_hp_wanted().is_none()
                }
                Some(_) => false,
                None => item.price.is_none(),
            }
    }

    /// Potions that are free to take and have not been tried.
    pub fn unknown_potions(situation: &Situation<'_>, item: &Item) -> bool {
        item.class == ItemClass::Potion
            && item.price.is_none()
            && situation.memory.lore.is_untried(item)
    }

    /// Weapons, rings, wands, scrolls and tools that may come in useful.
    pub fn equipment(situation: &Situation<'_>, item: &Item) -> bool {
        use ItemKind::*;
        match (item.class, item.kind) {
            (ItemClass::Ring | ItemClass::Wand | ItemClass::Scroll, None) => item.price.is_none(),
            (ItemClass::Ring, _) => ring_worth(item) > 0 && !item.is_known_cursed(),
            (ItemClass::Wand, Some(kind)) => kind != WandOfCreateMonster,
            (_, Some(ScrollOfIdentify | ScrollOfTeleportation | ScrollOfRemoveCurse)) => true,
            (_, Some(ScrollOfMagicMapping)) => true,
            (_, Some(kind @ (UnicornHorn | PickAxe | Luckstone))) => {
                situation.view.inventory.iter().all(|own| own.kind != Some(kind))
            }
            _ => is_best_weapon(situation, item),
        }
    }

    fn wants(&self, situation: &Situation<'_>, item: &Item, room: i32) -> bool {
        let view = situation.view;
        let quiver =
            || view.inventory.iter().filter(|own| is_missile(own) && !own.wielded).map(weight);
        let is_useful = match item.class {
            // The guard of a vault would take it for theft.
            ItemClass::Gold => situation.memory.guard_within(view, 100).is_none(),
            ItemClass::Food if keeps(item) => {
                view.inventory.iter().filter(|own| keeps(own)).map(weight).sum::<i32>() < 160
            }
            ItemClass::Armor => is_best_armor(view, item),
            _ => {
                is_missile(item)
                    && item.price.is_none()
                    && quiver().sum::<i32>() + weight(item) <= QUIVER
            }
        };
        // New armor takes the place of old.
        let replaced = item.armor_slot().and_then(|place| view.worn(place)).map_or(0, weight);
        (is_useful || self.extras.iter().any(|want| want(situation, item)))
            && weight(item) < room + replaced
            && item.price.is_none_or(|price| price <= view.hero.gold)
            && !situation.memory.is_discarded(item)
    }
}

fn is_missile(item: &Item) -> bool {
    let is_light = item.kind.is_some_and(|kind| kind.weight <= 10);
    is_light
        && (flies_well(item)
            || item.handling() == Some(Handling::Ammunition) && item.class == ItemClass::Weapon)
}

impl Strategy for Collect {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let (view, hero) = (situation.view, &situation.view.hero);
        let is_unfit =
            !hero.reaches_floor || hero.is(Condition::Hallucinating) || hero.form.is_some();
        if is_unfit
            || view.inventory.len() + 1 >= Letter::COUNT
            || hero.encumbrance > Encumbrance::Unencumbered
        {
            return None;
        }
        let newest = view.objects.last().map_or(0, |item| item.id);
        let state = (view.depth, view.objects.len(), newest, view.inventory.len(), view.turn / 64);
        let is_here = self.places.contains(hero.pos());
        if self.surveyed.replace(state) != Some(state) || is_here {
            let room = spare_capacity(view);
            let wanted = view.objects.iter().filter(|item| self.wants(situation, item, room));
            let underfoot = wanted.clone().find(|item| item.pos() == Some(hero.pos()));
            self.places = wanted.filter_map(Item::pos).collect();
            match underfoot {
                Some(item) if item.price.is_some() => {
                    let action = Action::Buy { object: Some(item.id), count: Some(1) };
                    return Some(Decision::new(action, "buying something useful"));
                }
                Some(item) => {
                    return Some(Decision::new(Action::pick_up(item.id), "this is useful"));
                }
                None => {}
            }
        }
        let errand = situation.go_to(&self.places, "fetching something useful");
        if errand.is_none() {
            self.places = Squares::EMPTY;
        }
        errand
    }
}

/// Drops armor that has been bettered and, under a burden, whatever is least worth its weight.
pub struct Unload;

impl Strategy for Unload {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let (view, hero) = (situation.view, &situation.view.hero);
        // A small form passes, and the gear is worth a slow walk until then.
        let bearable =
            if hero.form.is_some() { Encumbrance::Stressed } else { Encumbrance::Unencumbered };
        let loose = view.inventory.iter().filter(|item| item.worn.is_none() && !item.wielded);
        let is_outworn = |item: &&Item| {
            item.armor_slot().and_then(|place| view.worn(place)).is_some_and(|worn| !lifts(worn))
                && !lifts(item)
                && item.kind.is_some()
                && !is_best_armor(view, item)
        };
        if let Some(old) = loose.clone().find(is_outworn).filter(|_| hero.reaches_floor) {
            return Some(Decision::new(Action::drop(old.slot?), "better armor has been found"));
        }
        if hero.encumbrance <= bearable {
            return None;
        }
        let dispensability = |item: &&Item| match item.class {
            ItemClass::Food if keeps(item) => weight(item) / 8,
            ItemClass::Potion if item.kind.is_some() => weight(item) / 16,
            ItemClass::Armor if is_best_armor(view, item) => weight(item) / 16,
            _ => weight(item),
        };
        let is_heavy = hero.encumbrance > Encumbrance::Burdened;
        let ballast =
            loose.max_by_key(dispensability).filter(|it| is_heavy || dispensability(it) >= 10)?;
        let excess = (-spare_capacity(view)).max(1) as u32;
        let each = (weight(ballast) as u32 / ballast.count.max(1)).max(1);
        let count = Some(excess.div_ceil(each).clamp(1, ballast.count));
        Some(Decision::new(Action::Drop { item: ballast.slot?, count }, "the load is too heavy"))
    }
}
