//! Random items as the full game makes them.

use quaff_catalog::{Beatitude, Content, Flag, ItemClass, ItemKind, MonsterKind, Quality, Tin};

use super::items::{either_way, food_lot, random_item_of, random_kind};
use super::species_for;
use crate::level_id::LevelId;
use crate::rng::Stream;
use crate::state::{Item, Provenance};

const CONTENT: &Content = &Content::FAITHFUL;

/// All that the making of an item depends on.
pub(crate) struct Loot<'a> {
    pub(crate) level: LevelId,
    pub(crate) hero_level: u8,
    pub(crate) rng: &'a mut Stream,
}

impl Loot<'_> {
    pub(crate) fn any(&mut self) -> Item {
        use ItemClass::*;
        const ODDS: [(ItemClass, i32); 11] = [
            (Food, 20),
            (Potion, 16),
            (Scroll, 16),
            (Weapon, 10),
            (Armor, 10),
            (Tool, 8),
            (Gem, 8),
            (Spellbook, 4),
            (Wand, 4),
            (Ring, 3),
            (Amulet, 1),
        ];
        let class = self.rng.pick_by_odds(&ODDS);
        self.of_class(class)
    }

    pub(crate) fn of_class(&mut self, class: ItemClass) -> Item {
        let mut kind = random_kind(CONTENT, class, self.rng);
        if is_precious(kind) {
            kind = self.precious_gem();
        }
        self.of_kind(kind)
    }

    /// The costliest gems lie only deep down, or in the Mines.
    pub(crate) fn precious_gem(&mut self) -> ItemKind {
        const LEAST_PRICES: [u16; 10] =
            [1000, 1500, 1500, 2000, 2500, 2500, 3000, 3250, 3500, 4000];
        let thirds = if self.level.is_in_mines() { 9 } else { self.level.depth / 3 };
        let dearest = LEAST_PRICES.get(usize::from(thirds)).filter(|_| thirds < 9);
        let is_here = |kind: &&ItemKind| {
            is_precious(**kind) && dearest.is_none_or(|&most| kind.price <= most)
        };
        *self.rng.pick(CONTENT.items.iter().filter(is_here)).unwrap_or(&ItemKind::Agate)
    }

    pub(crate) fn of_kind(&mut self, kind: ItemKind) -> Item {
        let mut item = random_item_of(CONTENT, kind, self.hero_level, self.rng);
        let rng = &mut *self.rng;
        match (kind.class, kind) {
            (_, ItemKind::Boomerang | ItemKind::Luckstone) => item.count = 1,
            (_, ItemKind::Loadstone) => {
                (item.count, item.beatitude) = (1, Beatitude::Cursed);
                item.known.provenance = Provenance::Unique;
            }
            (_, ItemKind::Rock) => {}
            (ItemClass::Gem, _) => item.count = food_lot(rng),
            (ItemClass::Amulet, _) if kind.usually_cursed && rng.chance(9, 10) => {
                item.beatitude = Beatitude::Cursed
            }
            (ItemClass::Amulet, _) => item.beatitude = either_way(20, rng),
            (ItemClass::Ring, _) if kind.enchantable => self.enchant_ring(&mut item),
            (_, ItemKind::OilLamp | ItemKind::BrassLantern) => item.burnt = rng.below(500) as u16,
            (_, ItemKind::Statue | ItemKind::Figurine | ItemKind::Corpse) => {
                item.species = Some(self.species(kind == ItemKind::Corpse))
            }
            _ if item.tin == Some(Tin::Preserved) => item.species = Some(self.species(true)),
            _ if kind.has(Quality::Container) => {
                item.locked = kind.has(Quality::Lockable) && rng.chance(4, 5);
                item.unopened = 2 * rng.die(i16::MAX.into()) as u16 + u16::from(item.locked);
                item.trapped = kind.has(Quality::Lockable) && rng.one_in(10);
            }
            _ => {}
        }
        if !kind.stacks {
            item.count = 1;
        }
        item
    }

    /// One that could be met on this level.
    fn species(&mut self, must_have_meat: bool) -> MonsterKind {
        let fits = |kind: MonsterKind| !must_have_meat || !kind.has(Flag::NoCorpse);
        species_for(self.level, self.level.depth, false, fits, self.rng)
            .unwrap_or(MonsterKind::Newt)
    }

    fn enchant_ring(&mut self, ring: &mut Item) {
        let rng = &mut *self.rng;
        ring.beatitude = either_way(6, rng);
        let plus = if rng.chance(9, 10) {
            let by_beatitude = ring.beatitude.pick([1, 0, -1]);
            let follows = by_beatitude != 0 && rng.chance(9, 10);
            let sign = if follows { by_beatitude } else { rng.pick_from(&[1, -1]) };
            sign * rng.tail(3, self.hero_level)
        } else {
            rng.below(4) - rng.below(3)
        };
        ring.enchantment = plus as i8;
        if plus < 0 && rng.chance(4, 5) {
            ring.beatitude = Beatitude::Cursed;
        }
    }

    /// What a container turns out to hold.
    pub(crate) fn contents_of(&mut self, container: &Item) -> Vec<Item> {
        use ItemClass::*;
        const ODDS: [(ItemClass, i32); 9] = [
            (Gem, 18),
            (Potion, 18),
            (Scroll, 18),
            (Food, 15),
            (Spellbook, 12),
            (Gold, 7),
            (Wand, 6),
            (Ring, 5),
            (Amulet, 1),
        ];
        let was_locked = i32::from(container.unopened % 2);
        let most = match container.kind {
            ItemKind::Chest => 5 + 2 * was_locked,
            ItemKind::LargeBox => 3 + 2 * was_locked,
            ItemKind::IceBox => 0,
            _ => 1,
        };
        let depth = i32::from(self.level.depth);
        let count = self.rng.between(0, most);
        let roll = |_| match self.rng.pick_by_odds(&ODDS) {
            Gold => gold(self.rng.die(depth + 2) * self.rng.die(75)),
            class => self.of_class(class),
        };
        (0..count).map(roll).collect()
    }
}

pub(super) fn gold(amount: i32) -> Item {
    Item::new(ItemKind::GoldPiece, amount.max(1) as u32)
}

fn is_precious(kind: ItemKind) -> bool {
    kind.class == ItemClass::Gem && kind.price >= 200
}
