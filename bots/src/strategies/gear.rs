//! Finding, wearing and wielding things.

use quaff_catalog::{BodySlot, Dice, Handling, ItemClass, Trait};
use quaff_protocol::{Action, Condition, Item, Letter, Observation, Squares};

use crate::{Decision, Situation, Strategy};

/// The weight assumed for a thing of unknown kind.
const GUESSED_WEIGHT: i32 = 20;

/// Picks up gold, food and armor for empty slots, while they are no burden.
#[derive(Default)]
pub struct Collect {
    extra: Option<fn(&Item) -> bool>,
}

impl Collect {
    /// One that also picks up whatever `wanted` says.
    pub fn also(wanted: fn(&Item) -> bool) -> Self {
        Self { extra: Some(wanted) }
    }

    fn wants(&self, view: &Observation, item: &Item) -> bool {
        match item.class {
            ItemClass::Gold | ItemClass::Amulet => true,
            ItemClass::Food => item.species.is_none(),
            ItemClass::Armor => {
                suits(view, item)
                    && view.inventory.iter().all(|own| own.armor_slot() != item.armor_slot())
            }
            _ => self.extra.is_some_and(|wanted| wanted(item)),
        }
    }
}

fn weight(item: &Item) -> i32 {
    if item.class == ItemClass::Gold {
        return item.count.div_ceil(100) as i32;
    }
    item.kind.map_or(GUESSED_WEIGHT, |kind| kind.weight.into()).saturating_mul(item.count as i32)
}

impl Strategy for Collect {
    fn propose(&mut self, &Situation { view, navigator, .. }: &Situation<'_>) -> Option<Decision> {
        let hero = &view.hero;
        let hindered = hero.is(Condition::Levitating) || hero.is(Condition::Hallucinating);
        if hindered || view.inventory.len() == Letter::COUNT {
            return None;
        }
        let load =
            view.inventory.iter().map(weight).fold(hero.gold as i32 / 100, i32::saturating_add);
        let fits = |item: &Item| {
            item.class == ItemClass::Amulet || weight(item) < hero.attributes.capacity() - load
        };
        let wanted = view.objects.iter().filter(|item| self.wants(view, item) && fits(item));
        if let Some(item) = wanted.clone().find(|item| item.pos() == Some(hero.pos())) {
            return Some(Decision::new(Action::pick_up(item.id), format!("taking {item}")));
        }
        let places: Squares = wanted.filter_map(Item::pos).collect();
        if places.is_empty() {
            return None;
        }
        let route = navigator.safe_route(view, |pos| places.contains(pos))?;
        Some(navigator.advance(view, route, "fetching something useful"))
    }
}

/// Whether this is armor that is known to be harmless and can be put on now.
fn suits(view: &Observation, item: &Item) -> bool {
    let Some((kind, slot)) = item.kind.zip(item.armor_slot()) else { return false };
    let is_bare = |slot: &BodySlot| view.worn(*slot).is_none();
    is_bare(&slot)
        && slot.covered_by().iter().all(is_bare)
        && !(slot == BodySlot::Shield && view.wielded().is_some_and(Item::is_two_handed))
        && kind.grants != Some(Trait::Levitation)
        && !item.is_known_cursed()
}

/// Puts on the armor that it carries, inner layers first.
pub struct Dress;

impl Strategy for Dress {
    fn propose(&mut self, &Situation { view, .. }: &Situation<'_>) -> Option<Decision> {
        let pieces =
            view.inventory.iter().filter(|item| view.hero.has_hands() && suits(view, item));
        let piece = pieces.min_by_key(|item| item.armor_slot())?;
        Some(Decision::new(Action::Wear { item: piece.slot? }, format!("putting on {piece}")))
    }
}

/// Takes up its best weapon whenever it holds none.
pub struct Rearm;

impl Strategy for Rearm {
    fn propose(&mut self, &Situation { view, .. }: &Situation<'_>) -> Option<Decision> {
        if view.wielded().is_some_and(|item| item.class == ItemClass::Weapon)
            || !view.hero.has_hands()
        {
            return None;
        }
        let shielded = view.worn(BodySlot::Shield).is_some();
        let power = |item: &Item| {
            let weapon = item.kind?.weapon.filter(|_| !item.is_known_cursed())?;
            let usable = matches!(weapon.handling, Handling::OneHanded | Handling::Throwable)
                || (item.is_two_handed() && !shielded);
            let highest: i32 = weapon.small.iter().copied().map(Dice::max).sum();
            usable.then_some(highest + 2 * i32::from(item.enchantment.unwrap_or(0)))
        };
        let best = view
            .inventory
            .iter()
            .filter(|item| power(item).is_some())
            .max_by_key(|item| power(item));
        match (best, view.wielded()) {
            (Some(best), _) => {
                Some(Decision::new(Action::Wield { item: best.slot }, format!("taking up {best}")))
            }
            (None, Some(_)) => {
                Some(Decision::new(Action::Wield { item: None }, "fists are better than this"))
            }
            (None, None) => None,
        }
    }
}
