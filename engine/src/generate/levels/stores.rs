//! The shops of the full game, with their stock and their keepers.

use quaff_catalog::{ItemClass, ItemKind, MonsterKind, Named, ShopKind, Terrain};
use quaff_protocol::scenario::Area;
use quaff_protocol::{Attitude, Pos, Squares};

use super::builder::{Builder, Who, only};
use crate::generate::Occasion;
use crate::state::{Item, Secret, Shop};

const SIGN: &str = "Closed for inventory";

/// All of a room but the row along a door.
pub(super) fn away_from(door: Pos, area: Area) -> Squares {
    let Area([first, last]) = area;
    let is_along = |pos: &Pos| match door {
        _ if door.x < first.x => pos.x == first.x,
        _ if door.x > last.x => pos.x == last.x,
        _ if door.y < first.y => pos.y == first.y,
        _ => pos.y == last.y,
    };
    area.squares().iter().filter(|pos| !is_along(pos)).collect()
}

impl Builder<'_> {
    /// Wands and spellbooks are sold only in small shops.
    pub(super) fn roll_shop_kind(&mut self, area: Area) -> ShopKind {
        match self.terrain.weighted(ShopKind::IN_ANY_GAME, |kind| kind.odds.into()) {
            Some(ShopKind::Wands | ShopKind::RareBooks) if area.squares().count() > 20 => {
                ShopKind::General
            }
            kind => kind.unwrap_or(ShopKind::General),
        }
    }

    pub(super) fn open_shop(&mut self, kind: ShopKind, area: Area, door: Pos) {
        let walls = area.squares().grown();
        self.ground().lit |= &walls;
        let mut shop =
            Shop { kind, area, keeper: 0, miserly: self.terrain.one_in(4), door: Some(door) };
        let post = shop.post().unwrap_or(door);
        match (self.level.ground.secret(door), self.level.at(door)) {
            (Some(Secret::Locked | Secret::LockedDoor), _) => {
                self.level.reshape(door, Terrain::ClosedDoor, Some(Secret::Locked));
                let outside = Pos::new(2 * door.x - post.x, 2 * door.y - post.y);
                self.level.engravings.extend(SIGN.parse().ok().map(|sign| (outside, sign)));
            }
            (Some(_), _) | (_, Terrain::ClosedDoor) => {
                self.level.reshape(door, Terrain::ClosedDoor, None)
            }
            _ => self.level.reshape(door, Terrain::OpenDoor, None),
        }
        let keeper = self.spawner().give_birth_as(
            MonsterKind::Shopkeeper,
            post,
            Attitude::Peaceful,
            Occasion::WithLevel,
        );
        shop.keeper = self.level.monsters[keeper].serial;
        self.level.add_shop(shop);
        for pos in away_from(door, area).iter() {
            if self.objects.chance(self.depth(), 100) {
                self.station(&only(pos), Who::Class('m'), Attitude::Hostile);
            } else {
                let mut ware = self.roll_ware(kind);
                ware.put_up_for_sale(&mut self.objects);
                self.level.put_object(pos, ware);
            }
        }
    }

    fn roll_ware(&mut self, shop: ShopKind) -> Item {
        use ItemClass::*;
        use ItemKind::*;
        let (roll, mut loot) = (self.objects.below(100), self.loot());
        let class = match (shop, roll) {
            (ShopKind::Armor, ..90) | (ShopKind::Weapons, 90..) => Armor,
            (ShopKind::Armor | ShopKind::Weapons, _) => Weapon,
            (ShopKind::Books, ..90) | (ShopKind::RareBooks, 90..) => Scroll,
            (ShopKind::Books | ShopKind::RareBooks, _) => Spellbook,
            (ShopKind::Liquor, _) => Potion,
            (ShopKind::Tools, _) => Tool,
            (ShopKind::Wands, ..90) => Wand,
            (ShopKind::Jewelry, ..85) => Ring,
            (ShopKind::Jewelry, ..95) => Gem,
            (ShopKind::Jewelry, _) => Amulet,
            (ShopKind::Food | ShopKind::HealthFood, ..83) => Food,
            (ShopKind::Food | ShopKind::HealthFood, _) => {
                let rest =
                    [(PotionOfFruitJuice, 5), (PotionOfWater, 5), (PotionOfBooze, 4), (IceBox, 3)];
                let kind = loot.rng.pick_by_odds(&rest);
                return loot.of_kind(kind);
            }
            (ShopKind::Lighting, _) => {
                let lights = [
                    (WaxCandle, 30),
                    (TallowCandle, 48),
                    (BrassLantern, 5),
                    (OilLamp, 14),
                    (MagicLamp, 3),
                ];
                let kind = loot.rng.pick_by_odds(&lights);
                return loot.of_kind(kind);
            }
            _ => return loot.any(),
        };
        loot.of_class(class)
    }
}
