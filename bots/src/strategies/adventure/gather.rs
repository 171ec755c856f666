//! Picking things up, and buying them.

use quaff_catalog::ItemClass;
use quaff_protocol::{Action, Condition, Encumbrance, EventKind, Item, Letter, Squares};

use super::moment::has_time;
use super::supplies::worth;
use crate::toolkit::looks::{spare_capacity, weight};
use crate::toolkit::outfit::place_of;
use crate::{Decision, Situation, Strategy};

/// A thing that has been dropped this often is not worth another try.
const MOST_DROPS: usize = 3;

/// Fetches what is worth its weight, and buys what is worth its price. It also looks over a shop's
/// potions and scrolls, whose prices tell what they may be.
#[derive(Default)]
pub struct Gather {
    /// An item's id stands here once for each time that it was dropped or could not be had.
    setbacks: Vec<u32>,
    /// Where wanted things lie. Looking for them is slow, so it is done only after a change.
    places: Squares,
    surveyed: Option<(u8, usize, u32, usize, u32)>,
}

impl Gather {
    fn wants(&self, situation: &Situation<'_>, item: &Item, room: i32) -> bool {
        let Situation { view, memory, journal, .. } = *situation;
        let is_gold = item.class == ItemClass::Gold;
        // The guard of a vault would take it for theft.
        if is_gold && memory.guard_within(view, 100).is_some() {
            return false;
        }
        // New armor takes the place of old.
        let replaced = place_of(item).and_then(|place| view.worn(place)).map_or(0, weight);
        let load = if item.price.is_some() {
            weight(item) / item.count.max(1) as i32
        } else {
            weight(item)
        };
        let worth = if load <= room + replaced + BALLAST { worth(situation, item) } else { 0 };
        let fits = load < room + replaced || worth >= 100;
        let is_bargain = |price: u32| {
            let is_known = item.kind.is_some()
                || place_of(item).is_some()
                || journal.appraisal.is_priced(item);
            price <= view.hero.gold && price <= worth && is_known
        };
        worth > 0
            && fits
            && item.price.is_none_or(is_bargain)
            && self.setbacks.iter().filter(|&&id| id == item.id).count() < MOST_DROPS
    }
}

/// For something valuable, the hero will drop about this much weight of other things.
const BALLAST: i32 = 40;

impl Strategy for Gather {
    fn observe(&mut self, &Situation { view, .. }: &Situation<'_>) {
        for event in view.events.iter().filter(|_| view.hero.form.is_none()) {
            if let EventKind::Dropped { item } = event.kind {
                self.setbacks.push(item.id);
            }
        }
    }

    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let (view, hero) = (situation.view, &situation.view.hero);
        let is_unfit = !hero.reaches_floor
            || hero.is(Condition::Hallucinating)
            || hero.is(Condition::Blind)
            || hero.form.is_some()
            || hero.encumbrance > Encumbrance::Unencumbered;
        if is_unfit || view.inventory.len() + 1 >= Letter::COUNT || !has_time(situation, 1) {
            return None;
        }
        let newest = view.objects.last().map_or(0, |item| item.id);
        let state = (view.depth, view.objects.len(), newest, view.inventory.len(), view.turn / 64);
        if self.surveyed.replace(state) != Some(state) || self.places.contains(hero.pos()) {
            let room = spare_capacity(view);
            let wanted =
                Vec::from_iter(view.objects.iter().filter(|it| self.wants(situation, it, room)));
            self.places = wanted.iter().filter_map(|item| item.pos()).collect();
            if let Some(item) = wanted.iter().find(|item| item.pos() == Some(hero.pos())) {
                return self
                    .take(situation, item)
                    .or(Some(Decision::new(Action::SEARCH, "this is the shop's")));
            }
        }
        let errand = situation.go_to(&self.places, "fetching something useful");
        if errand.is_none() {
            self.places = Squares::EMPTY;
        }
        errand
    }
}

impl Gather {
    fn take(&mut self, situation: &Situation<'_>, item: &Item) -> Option<Decision> {
        let view = situation.view;
        let has_failed =
            view.events.iter().any(|it| matches!(it.kind, EventKind::ActionFailed { .. }));
        if has_failed {
            self.setbacks.push(item.id);
        }
        if item.price.is_some() {
            let action = Action::Buy { object: Some(item.id), count: Some(1) };
            return Some(Decision::new(action, "this is worth its price"));
        }
        if item.class == ItemClass::Gold && view.hero.shop.is_some() {
            self.setbacks.extend([item.id; MOST_DROPS]);
            return None;
        }
        Some(Decision::new(Action::pick_up(item.id), "this is useful"))
    }
}
