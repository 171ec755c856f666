//! What potions, scrolls and wands may be, going by what shops ask for them.

use std::sync::LazyLock;

use quaff_catalog::{
    Appearance, Beatitude, BodySlot, Customer, ItemClass, ItemKind, Named, Role, Set,
};
use quaff_protocol::{EventKind, Hunger, Item, Observation};

/// The prices that have been asked for each look, and the kinds that are accounted for.
#[derive(Clone, Default)]
pub struct Appraisal {
    quotes: Vec<(Appearance, Customer, u32)>,
    identified: Set<ItemKind>,
}

fn fits(kind: ItemKind, customer: Customer, price: u32) -> bool {
    let base = kind.base_price(Beatitude::Blessed, 0);
    [false, true].into_iter().any(|marked_up| customer.asked(base, marked_up) == price)
}

/// The kinds of a class whose looks are shuffled, or none.
fn kinds_of(class: ItemClass) -> &'static [ItemKind] {
    use ItemClass::{Potion, Ring, Scroll, Wand};
    static KINDS: LazyLock<[(ItemClass, Vec<ItemKind>); 4]> = LazyLock::new(|| {
        let all = || ItemKind::IN_ANY_GAME.iter().copied();
        [Potion, Ring, Scroll, Wand]
            .map(|class| (class, all().filter(|it| it.class == class).collect()))
    });
    KINDS.iter().find(|(listed, _)| *listed == class).map_or(&[], |(_, kinds)| kinds)
}

impl Appraisal {
    pub(super) fn observe(&mut self, view: &Observation) {
        view.inventory.iter().filter_map(|it| it.kind).for_each(|it| self.identified.insert(it));
        for event in &view.events {
            if let EventKind::Identified { kind, .. } = event.kind {
                self.identified.insert(kind);
            }
        }
        let hero = &view.hero;
        if hero.shop.is_none() || hero.hunger > Hunger::Weak {
            return;
        }
        let [shirt, suit, cloak] =
            [BodySlot::Shirt, BodySlot::Suit, BodySlot::Cloak].map(|at| view.worn(at).is_some());
        let is_easy_mark =
            (shirt && !suit && !cloak) || (hero.role == Role::Tourist && hero.level < 15);
        let customer = Customer::new(hero.attributes.cha, is_easy_mark);
        for ware in view.objects_at(hero.pos()).filter(|ware| ware.kind.is_none()) {
            let Some((look, price)) = ware.appearance.zip(ware.price) else { continue };
            let quote = (look, customer, price);
            // A price that fits nothing, such as an angry shopkeeper's, is set aside.
            let is_plausible = || self.candidates(ware).any(|kind| fits(kind, customer, price));
            if !self.quotes.contains(&quote) && is_plausible() {
                self.quotes.push(quote);
            }
        }
    }

    /// The kinds of NetHack that a potion, scroll, wand or ring may be. Empty for other things.
    pub fn candidates<'a>(&'a self, item: &'a Item) -> impl Iterator<Item = ItemKind> + Clone + 'a {
        let may_be = move |&kind: &ItemKind| match (item.kind, item.appearance) {
            (Some(known), _) => kind == known,
            (None, Some(look)) => {
                let mut quotes = self.quotes.iter().filter(|quote| quote.0 == look);
                (kind.looks == Some(look.looks) || kind.fixed_look == Some(look))
                    && !self.identified.contains(kind)
                    && quotes.all(|&(_, customer, price)| fits(kind, customer, price))
            }
            (None, None) => false,
        };
        kinds_of(item.class).iter().copied().filter(may_be)
    }

    /// The chance that it is of a kind which passes the test, by how common each candidate is.
    pub fn chance(&self, item: &Item, test: impl Fn(ItemKind) -> bool) -> f32 {
        let (passing, all) = self.candidates(item).fold((0.0, 0.0), |(passing, all), kind| {
            let odds = f32::from(kind.in_nethack().odds.max(1));
            (passing + if test(kind) { odds } else { 0.0 }, all + odds)
        });
        if all > 0.0 { passing / all } else { 0.0 }
    }

    /// Whether a shop has named a price for its look.
    pub(crate) fn is_priced(&self, item: &Item) -> bool {
        self.quotes.iter().any(|quote| Some(quote.0) == item.appearance)
    }
}
