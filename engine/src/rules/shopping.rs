//! Buying and selling.

use quaff_catalog::{BodySlot, Customer, ItemClass, Peculiarity};
use quaff_protocol::{Attitude, EventKind, Failure, Hunger, Letter};

use crate::rng::Stream;
use crate::state::{Item, Shop};
use crate::turn::Time;
use crate::{Game, legality};

/// All that this level's prices depend on, but for the item.
#[derive(Clone, Copy)]
pub(crate) struct Pricing {
    shop: Shop,
    pub(crate) customer: Customer,
    hunger: Hunger,
    pub(crate) angered: bool,
}

impl Item {
    pub(crate) fn put_up_for_sale(&mut self, rng: &mut Stream) {
        self.for_sale = true;
        self.surcharged.get_or_insert_with(|| rng.one_in(4));
    }

    fn base_price(&self) -> u32 {
        self.kind.base_price(self.beatitude, self.enchantment)
    }
}

impl Pricing {
    /// For one piece.
    pub(crate) fn asked(self, item: &Item, identified: bool) -> Option<u32> {
        let appetite = match self.hunger {
            _ if item.kind.class != ItemClass::Food => 1,
            Hunger::Satiated | Hunger::NotHungry => 1,
            Hunger::Hungry => 2,
            Hunger::Weak => 3,
            Hunger::Fainting => 4,
        };
        let price = self
            .customer
            .asked(appetite * item.base_price(), !identified && item.surcharged == Some(true));
        item.for_sale.then_some(price + if self.angered { price.div_ceil(3) } else { 0 })
    }

    /// For one piece.
    pub(crate) fn offered(self, item: &Item, identified: bool) -> Option<u32> {
        let wanted = self.shop.kind.classes.contains(item.kind.class) && item.bites == 0;
        wanted.then(|| self.customer.offered(item.base_price(), !identified && self.shop.miserly))
    }
}

impl Game {
    #[inline]
    pub(crate) fn pricing(&self) -> Option<Pricing> {
        // The full game tells a price only to a hero who is in the shop.
        let shop = if self.rules.dungeon.is_full() {
            self.level.shop_at(self.hero.pos)
        } else {
            self.level.shop
        };
        let (shop, hero) = (shop?, &self.hero);
        let keeper = self.level.living().find(|monster| monster.serial == shop.keeper)?;
        let worn = hero.pack.gear().worn;
        let shirt_shows = worn.contains(BodySlot::Shirt)
            && !BodySlot::Shirt.covered_by().iter().any(|&outer| worn.contains(outer));
        let looks_like_tourist =
            shirt_shows || (hero.role.has(Peculiarity::LooksGullible) && hero.level < 15);
        let (customer, angered) = (
            Customer::new(hero.base.cha, looks_like_tourist),
            keeper.attitude == Attitude::Hostile,
        );
        Some(Pricing { shop, customer, hunger: hero.hunger(), angered })
    }

    /// Without their keeper, the wares are anyone's.
    pub(crate) fn close_untended_shop(&mut self) {
        if self.level.shop.is_some() && self.pricing().is_none() {
            self.level.shop = None;
            for (pos, ware) in self.level.objects.iter_mut().filter(|(_, item)| item.for_sale) {
                ware.for_sale = false;
                self.level.stale.insert(*pos);
            }
        }
    }

    pub(crate) fn buy(&mut self, object: Option<u32>, count: Option<u32>) -> Time {
        let Ok((&seen, price)) = legality::ware(self.observation(), object) else {
            return Time::Free;
        };
        let Some(index) = self.find_underfoot(Some(seen.id)) else {
            return self.fail(Failure::Gone);
        };
        let mut stack = self.level.objects[index].1;
        let mut bought = Item { for_sale: false, ..stack.split(count.unwrap_or(seen.count)) };
        if !stack.for_sale {
            return self.fail(Failure::NotForSale);
        }
        let item = self.examine_item(&mut bought);
        if !self.stow(bought) {
            return self.fail(Failure::PackFull);
        }
        self.level.take_object(index, bought.count);
        let gold = price.saturating_mul(bought.count).min(self.hero.gold);
        self.hero.gold -= gold;
        self.emit(EventKind::Bought { item, gold });
        Time::Spent
    }

    pub(crate) fn sell(&mut self, slot: Letter, count: Option<u32>) -> Time {
        let mut offer = self.observation().item(slot).and_then(|item| item.price).unwrap_or(0);
        if self.rules.dungeon.is_full() {
            let (pricing, stack) =
                (self.pricing().filter(|it| !it.angered), self.hero.pack.get(slot));
            match pricing.zip(stack).and_then(|(pricing, it)| {
                pricing.offered(&it, self.knowledge.is_identified(it.kind))
            }) {
                Some(price) => offer = price,
                None => return self.fail(Failure::NotDone),
            }
        }
        let Some(mut ware) = self.let_go(slot, count.unwrap_or(u32::MAX)) else {
            return Time::Free;
        };
        let (item, gold) = (self.examine_item(&mut ware), offer.saturating_mul(ware.count));
        self.hero.gold = self.hero.gold.saturating_add(gold);
        self.emit(EventKind::Sold { item, gold });
        ware.put_up_for_sale(&mut self.rng);
        self.come_to_rest(ware, self.hero.pos);
        Time::Spent
    }
}
