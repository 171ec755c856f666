//! A shop's keeper and stock.

use quaff_catalog::{Content, Feature, MonsterKind, ShopKind};
use quaff_protocol::scenario::Area;
use quaff_protocol::{Pos, Squares};

use super::items::random_item_among;
use super::{ANY_HERO, Spawner};
use crate::rng::Stream;
use crate::state::{Level, Shop};

/// Puts one ware on each of up to `count` of these squares.
pub(super) fn stock(
    content: &Content,
    level: &mut Level,
    kind: ShopKind,
    mut free: Squares,
    count: i32,
    rng: &mut Stream,
) {
    for _ in 0..count {
        let Some(pos) = rng.pick_square(&free) else { return };
        free.remove(pos);
        let mut ware = random_item_among(content, kind.classes, ANY_HERO, rng);
        ware.put_up_for_sale(rng);
        level.put_object(pos, ware);
    }
}

/// A corner, where the keeper is in no one's way: the one that is farthest from the door.
pub(super) fn post(Area([a, b]): Area, door: Pos) -> Pos {
    let corners = [a, b, Pos::new(a.x, b.y), Pos::new(b.x, a.y)];
    corners.into_iter().max_by_key(|corner| corner.distance_squared(door)).unwrap_or(a)
}

impl Spawner<'_> {
    /// The keeper is the level's first shopkeeper, or else a new one at `post`.
    pub(super) fn open_shop(
        &mut self,
        kind: ShopKind,
        area: Area,
        post: Option<Pos>,
    ) -> Option<()> {
        let present =
            self.level.monsters.iter().position(|one| one.kind.has_feature(Feature::KeepsShop));
        let who = present.or_else(|| Some(self.spawn(MonsterKind::Shopkeeper, post?)))?;
        let (keeper, miserly) = (self.level.monsters[who].serial, self.rng.one_in(4));
        self.level.shop = Some(Shop { kind, area, keeper, miserly, door: None });
        Some(())
    }
}
