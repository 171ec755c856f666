//! What unidentified things may be, going by prices, recipes and trials.

use quaff_catalog::{
    Appearance, AppearanceSet, Beatitude, BodySlot, Customer, ItemClass, ItemKind, Named, Potion,
    Recipe, Role, Set,
};
use quaff_protocol::{Actor, EventKind, Item, Observation};

/// For each look of potion, the kinds that have been ruled out; and the looks that have been tried.
#[derive(Clone, Default)]
pub struct Lore {
    /// By the index of the look. It reaches only as far as the last one that has been narrowed.
    ruled_out: Vec<Set<Potion>>,
    identified: Set<Potion>,
    tried: Set<Appearance>,
}

fn potions() -> impl Iterator<Item = (ItemKind, Potion)> + Clone {
    ItemKind::ALL.iter().filter_map(|&kind| Some((kind, kind.potion?)))
}

impl Lore {
    pub(super) fn observe(&mut self, view: &Observation) {
        let mut recipe = None;
        for event in &view.events {
            match event.kind {
                EventKind::Identified { kind, .. } => {
                    kind.potion.into_iter().for_each(|potion| self.identified.insert(potion));
                }
                EventKind::Quaffed { who: Actor::Hero, item }
                | EventKind::Read { who: Actor::Hero, item }
                | EventKind::Zapped { who: Actor::Hero, item }
                | EventKind::Wore { item } => {
                    item.appearance.into_iter().for_each(|look| self.tried.insert(look));
                }
                EventKind::Dipped { item, into: Some(into) } => {
                    recipe =
                        self.kind(&item).zip(self.kind(&into)).and_then(|(a, b)| Recipe::of(a, b));
                }
                EventKind::ItemChanged { after, .. } => {
                    if let Some(sure) = recipe.take().filter(|recipe| recipe.thirds == 3) {
                        self.narrow(&after, |kind| kind == sure.result);
                    }
                }
                _ => {}
            }
        }
        if view.hero.shop.is_some() {
            self.read_prices(view);
        }
    }

    /// Rules out the kinds that the shop would not price as it does. A price follows from the
    /// kind's base price, the hero's Charisma, and whether the hero looks like a tourist.
    fn read_prices(&mut self, view: &Observation) {
        let hero = &view.hero;
        let [shirt, suit, cloak] =
            [BodySlot::Shirt, BodySlot::Suit, BodySlot::Cloak].map(|at| view.worn(at).is_some());
        let easy_mark =
            (shirt && !suit && !cloak) || (hero.role == Role::Tourist && hero.level < 15);
        let customer = Customer::new(hero.attributes.cha, easy_mark);
        for item in view.inventory.iter().chain(&view.objects) {
            if let Some(potion) = item.kind.and_then(|kind| kind.potion) {
                self.identified.insert(potion);
            } else if let Some(price) = item.price.filter(|_| item.class == ItemClass::Potion) {
                let quote = if item.slot.is_some() { Customer::offered } else { Customer::asked };
                self.narrow(item, |kind| {
                    let base = kind.base_price(Beatitude::Blessed, 0);
                    [false, true].into_iter().any(|odd| quote(customer, base, odd) == price)
                });
            }
        }
    }

    /// Evidence that fits nothing, such as an angry shopkeeper's prices, is set aside.
    fn narrow(&mut self, item: &Item, fits: impl Fn(ItemKind) -> bool) {
        if let Some(look) = item.appearance.filter(|_| self.candidates(item).any(&fits)) {
            self.ruled_out.resize(self.ruled_out.len().max(look.index() + 1), Set::EMPTY);
            for (_, potion) in potions().filter(|&(kind, _)| !fits(kind)) {
                self.ruled_out[look.index()].insert(potion);
            }
        }
    }

    fn ruled_out(&self, look: Appearance) -> Set<Potion> {
        self.ruled_out.get(look.index()).copied().unwrap_or_default()
    }

    /// The kinds that a potion may be. It is empty for other things, and for one never seen.
    pub fn candidates<'a>(&'a self, item: &'a Item) -> impl Iterator<Item = ItemKind> + Clone + 'a {
        let fits = |&(kind, potion): &(ItemKind, Potion)| match (item.kind, item.appearance) {
            (Some(known), _) => kind == known,
            (None, Some(look)) => {
                kind.looks == Some(look.looks)
                    && !self.identified.contains(potion)
                    && !self.ruled_out(look).contains(potion)
            }
            (None, None) => false,
        };
        potions().filter(fits).map(|(kind, _)| kind)
    }

    /// Its kind, if that is known or only one is left.
    pub fn kind(&self, item: &Item) -> Option<ItemKind> {
        item.kind.or_else(|| {
            let look = item.appearance?;
            let is_narrowed =
                look.looks == AppearanceSet::Water || !self.ruled_out(look).is_empty();
            let mut candidates = self.candidates(item).filter(|_| is_narrowed);
            is_narrowed.then(|| candidates.next().filter(|_| candidates.next().is_none()))?
        })
    }

    /// Which potion the item is, if that is known or only one is left.
    pub fn potion(&self, item: &Item) -> Option<Potion> {
        (item.class == ItemClass::Potion).then(|| self.kind(item)?.potion)?
    }

    /// The mean of `worth` over what a potion may be, weighted by how common each kind is.
    pub fn expected(&self, item: &Item, worth: impl Fn(Potion) -> f32) -> f32 {
        let (sum, odds) = self.candidates(item).fold((0.0, 0.0), |(sum, odds), kind| {
            let weight = f32::from(kind.odds);
            (sum + weight * kind.potion.map_or(0.0, &worth), odds + weight)
        });
        if odds > 0.0 { sum / odds } else { 0.0 }
    }

    /// Whether its kind is unknown, and nothing of its look has been used yet.
    pub fn is_untried(&self, item: &Item) -> bool {
        item.kind.is_none()
            && item.appearance.is_some_and(|look| !self.tried.contains(look))
            && self.kind(item).is_none()
    }
}
