//! Shops in which the hero picks things up first, and pays afterward.

use quaff_catalog::MonsterKind::{KeystoneKop, KopKaptain, KopLieutenant, KopSergeant};
use quaff_protocol::{Attitude, EventKind, Failure, Letter, Notice, Pos};

use crate::Game;
use crate::generate::Occasion;
use crate::state::{Item, Shop, Spot};
use crate::turn::Time;

const PRICE_OF_DOOR: u32 = 400;

impl Game {
    /// Adds a ware that the hero has taken or used to the bill.
    pub(crate) fn put_on_bill(&mut self, ware: &mut Item) {
        let price =
            self.pricing().and_then(|it| it.asked(ware, self.knowledge.is_identified(ware.kind)));
        ware.for_sale = false;
        if let Some(price) = price {
            ware.owed = price;
            let fortunes = &mut self.hero.fortunes;
            (fortunes.debt, fortunes.shop) = (
                fortunes.debt.saturating_add(price.saturating_mul(ware.count)),
                Spot::of(self.hero.pos),
            );
        }
    }

    /// An item has come to rest. What is owed for is taken back if that is in its shop.
    pub(crate) fn take_back(&mut self, item: &mut Item, pos: Pos) {
        let is_in_shop = self.level.shop_at(pos).is_some();
        if item.owed > 0 && is_in_shop {
            self.hero.fortunes.debt =
                self.hero.fortunes.debt.saturating_sub(item.owed.saturating_mul(item.count));
        }
        (item.for_sale, item.owed) = (is_in_shop && (item.for_sale || item.owed > 0), 0);
    }

    /// First for what is used up, and then for each stack that the hero can afford.
    pub(crate) fn pay(&mut self) -> Time {
        let carried = self
            .hero
            .pack
            .iter()
            .fold(0, |sum: u32, (_, it)| sum.saturating_add(it.owed.saturating_mul(it.count)));
        let before = self.hero.gold;
        self.settle(self.hero.fortunes.debt.saturating_sub(carried).min(before));
        for slot in Letter::all() {
            let cost = self.hero.pack.get(slot).map_or(0, |it| it.owed.saturating_mul(it.count));
            if (1..=self.hero.gold).contains(&cost) {
                self.settle(cost);
                self.hero.pack.edit(slot, |item| item.owed = 0);
                self.examine_slot(slot)
                    .into_iter()
                    .for_each(|item| self.emit(EventKind::Bought { item, gold: cost }));
            }
        }
        if self.hero.gold == before {
            return self.fail(Failure::NotDone);
        }
        self.notice(Notice::Paid);
        Time::Spent
    }

    fn settle(&mut self, amount: u32) {
        self.hero.gold -= amount;
        self.hero.fortunes.debt = self.hero.fortunes.debt.saturating_sub(amount);
    }

    fn clear_bill(&mut self) {
        (self.hero.fortunes.debt, self.hero.fortunes.shop) = (0, Spot::NOWHERE);
        self.hero.pack.edit_all(|_, item| item.owed = 0);
    }

    #[inline]
    pub(crate) fn check_for_robbery(&mut self) {
        if self.hero.fortunes.debt > 0 {
            let (here, shop) = (self.hero.pos, self.level.shop_at(self.hero.fortunes.shop.pos()));
            if shop.is_none_or(|shop| !shop.area.contains(here) && shop.door != Some(here)) {
                self.rob_shop();
            }
        }
    }

    /// The keeper and the watch turn on the hero, and the Kops come.
    pub(crate) fn rob_shop(&mut self) {
        let shop = self
            .level
            .shop_at(self.hero.fortunes.shop.pos())
            .filter(|_| self.hero.fortunes.debt > 0);
        self.clear_bill();
        let Some(shop) = shop else { return };
        self.alarm(Notice::RobbedShop);
        self.anger_keeper(shop);
        self.anger_watch();
        self.adjust_record(-i32::from(self.hero.faith.sign()));
        let size = i32::from(self.level.depth()) + self.rng.die(5);
        let (here, door) = (self.hero.pos, shop.door.unwrap_or(self.hero.pos));
        let posts = if here.distance(door) <= 1 {
            [Some(here), None]
        } else {
            [Some(door), self.level.main_stairs()]
        };
        for post in posts.into_iter().flatten() {
            for (kind, count) in [
                (KeystoneKop, size),
                (KopSergeant, size / 3 + 1),
                (KopLieutenant, size / 6),
                (KopKaptain, size / 9),
            ] {
                for _ in 0..count {
                    if let Some(pos) = self
                        .level
                        .vacancy_near(post, here, &mut self.rng)
                        .filter(|_| self.census.allows(kind))
                    {
                        self.spawner().give_birth_as(
                            kind,
                            pos,
                            Attitude::Hostile,
                            Occasion::InPlay,
                        );
                    }
                }
            }
        }
    }

    fn anger_keeper(&mut self, shop: Shop) {
        self.level
            .with_serial(shop.keeper)
            .into_iter()
            .for_each(|keeper| _ = self.turn_hostile(keeper));
    }

    pub(super) fn charge_for_door(&mut self, door: Pos) {
        let Some(shop) = self.level.shops().find(|shop| shop.door == Some(door)) else { return };
        // As on the real engine, the demand to pay is declined for a hero who cannot.
        if self.hero.gold >= PRICE_OF_DOOR {
            self.hero.gold -= PRICE_OF_DOOR;
            self.notice(Notice::Paid);
        } else {
            self.anger_keeper(shop);
        }
    }

    /// Without their keeper, the wares are anyone's.
    pub(crate) fn mind_shops(&mut self) {
        if self.level.shop_at(self.hero.pos).is_some() {
            self.level.stale.insert(self.hero.pos);
        }
        loop {
            let untended =
                self.level.shops().find(|shop| self.level.with_serial(shop.keeper).is_none());
            let Some(shop) = untended else { return };
            if shop.area.contains(self.hero.fortunes.shop.pos()) {
                self.clear_bill();
            }
            let level = &mut self.level;
            level.more_shops.retain(|other| other.keeper != shop.keeper);
            if level.shop.is_some_and(|first| first.keeper == shop.keeper) {
                level.shop = level.more_shops.pop();
            }
            for (pos, ware) in level.objects.iter_mut().filter(|(pos, _)| shop.area.contains(*pos))
            {
                ware.for_sale = false;
                level.stale.insert(*pos);
            }
        }
    }
}
