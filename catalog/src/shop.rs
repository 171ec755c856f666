//! Shops and their prices.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{Beatitude, ItemClass, ItemKind, Potion, Set};

/// The facts about one kind of shop.
#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ShopSpec {
    /// Its name, as messages give it.
    pub name: &'static str,
    /// Its weight in random generation.
    pub odds: u8,
    /// What it sells and buys.
    pub classes: Set<ItemClass>,
}

const fn shop(name: &'static str, odds: u8, classes: Set<ItemClass>) -> ShopSpec {
    ShopSpec { name, odds, classes }
}

named! {
    /// A kind of shop. It dereferences to its row.
    #[non_exhaustive]
    pub enum ShopKind as "shop": ShopSpec {
        /// Trades in nearly everything.
        General "general" => shop(
            "general store",
            42,
            set![ItemClass: Weapon, Armor, Ring, Food, Potion, Gem, Scroll, Wand, Tool, Spellbook],
        ),
        /// Trades in armor.
        Armor "armor" => shop("armor shop", 14, set![ItemClass: Armor]),
        /// Trades in scrolls and spellbooks.
        Books "books" => shop("bookstore", 10, set![ItemClass: Scroll, Spellbook]),
        /// Trades in potions.
        Liquor "liquor" => shop("liquor emporium", 10, set![ItemClass: Potion]),
        /// Trades in weapons.
        Weapons "weapons" => shop("weapon shop", 5, set![ItemClass: Weapon]),
        /// Trades in food.
        Food "food" => shop("food shop", 5, set![ItemClass: Food]),
        [other games]
        /// Trades in rings, gems and amulets.
        Jewelry "jewelry" => shop("jewelers", 3, set![ItemClass: Ring, Gem, Amulet]),
        /// Trades in wands.
        Wands "wands" => shop("wand shop", 3, set![ItemClass: Wand]),
        /// Trades in tools.
        Tools "tools" => shop("hardware store", 3, set![ItemClass: Tool]),
        /// Trades in spellbooks and scrolls.
        RareBooks "rare_books" => shop("rare books", 3, set![ItemClass: Spellbook, Scroll]),
        /// Trades in vegetarian food.
        HealthFood "health_food" => shop("health food store", 2, set![ItemClass: Food]),
        /// Trades in candles and lamps.
        Lighting "lighting" => shop("lighting store", 0, set![ItemClass: Tool]),
    }
}

impl ItemKind {
    /// What both of a shop's prices start from.
    pub fn base_price(self, beatitude: Beatitude, enchantment: i8) -> u32 {
        let plain_water = self.potion == Some(Potion::Water) && beatitude == Beatitude::Uncursed;
        let forged = matches!(self.class, ItemClass::Weapon | ItemClass::Armor);
        let extra = if forged { 10 * enchantment.max(0) as u32 } else { 0 };
        match u32::from(self.price) + extra {
            price if price == 0 || plain_water => 5,
            price => price,
        }
    }
}

/// How a shopkeeper sizes the hero up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Customer {
    charisma: u8,
    easy_mark: bool,
}

fn rounded(base: u32, factors: &[(u64, u64)]) -> u32 {
    let (above, below) = factors.iter().fold((u64::from(base), 1), |(a, b), (c, d)| (a * c, b * d));
    ((2 * above + below) / (2 * below)).clamp(1, u32::MAX.into()) as u32
}

impl Customer {
    /// An easy mark is a Tourist below level 15, or anyone in an uncovered shirt.
    pub fn new(charisma: u8, easy_mark: bool) -> Self {
        Self { charisma, easy_mark }
    }

    /// What one piece costs. A quarter of the items of an unknown kind are `marked_up`.
    pub fn asked(self, base: u32, marked_up: bool) -> u32 {
        let third_more = |applies| if applies { (4, 3) } else { (1, 1) };
        let charm = match self.charisma {
            0..=5 => (2, 1),
            6..=7 => (3, 2),
            8..=10 => (4, 3),
            11..=15 => (1, 1),
            16..=17 => (3, 4),
            18 => (2, 3),
            _ => (1, 2),
        };
        rounded(base, &[third_more(marked_up), third_more(self.easy_mark), charm])
    }

    /// What one piece fetches. A quarter of shopkeepers have `marked_down` the unknown kinds.
    pub fn offered(self, base: u32, marked_down: bool) -> u32 {
        let share = (1, if self.easy_mark { 3 } else { 2 });
        rounded(base, &[share, if marked_down { (3, 4) } else { (1, 1) }])
    }
}
