//! What monsters pick up, and the potions and wands with which they better themselves.

use quaff_catalog::effects::Scroll;
use quaff_catalog::{Feature, ItemClass, ItemKind, Magic, Material, Potion, Trait};
use quaff_protocol::MonsterCondition::{Fleeing, Hasted, Invisible};
use quaff_protocol::{Attitude, Deed, Pos};

use super::steps::Heading;
use crate::Game;
use crate::state::{Item, Monster, MonsterIndex};

/// What a monster that can reason knows how to use.
fn is_useful(item: &Item) -> bool {
    use {Magic as M, Potion as P};
    let is_wand = |magic| {
        matches!(
            magic,
            M::Striking
                | M::Digging
                | M::Teleportation
                | M::CreateMonster
                | M::SpeedMonster
                | M::MakeInvisible
        ) || magic.ray
    };
    let is_potion = |potion| {
        matches!(potion, P::Healing | P::ExtraHealing | P::FullHealing | P::GainLevel | P::Speed)
            || matches!(potion, P::Invisibility | P::Paralysis | P::Sleeping | P::Acid)
            || matches!(potion, P::Confusion | P::Blindness)
    };
    (item.kind.magic.is_some_and(is_wand) && item.charges > 0)
        || item.kind.potion.is_some_and(is_potion)
        || matches!(item.kind.scroll, Some(Scroll::Teleportation | Scroll::CreateMonster))
        || item.kind.grants == Some(Trait::LifeSaving)
}

impl Monster {
    #[inline]
    pub(super) fn minds_items(&self) -> bool {
        let likings = [Feature::Greedy, Feature::LikesGems, Feature::Collects, Feature::LikesMagic];
        !self.kind.has_feature(Feature::CannotPickUp)
            && (self.is_smart() || likings.into_iter().any(|it| self.kind.has_feature(it)))
    }

    /// The percent of its capacity up to which it takes such an item. It is 0 for one it ignores.
    fn liking_for(&self, item: &Item) -> i32 {
        use ItemClass::*;
        let has = |feature| self.kind.has_feature(feature);
        match item.kind.class {
            _ if item.is_mimicry || item.kind == ItemKind::ScrollOfScareMonster => 0,
            Gold if has(Feature::Greedy) => 95,
            _ if self.attitude == Attitude::Peaceful => 0,
            Gem if has(Feature::LikesGems) && item.kind.made_of != Some(Material::Mineral) => 85,
            Amulet | Potion | Scroll | Wand | Ring | Spellbook if has(Feature::LikesMagic) => 85,
            Weapon | Armor | Gem | Food if has(Feature::Collects) && item.corpse_of().is_none() => {
                75
            }
            _ if self.is_smart() && is_useful(item) => 75,
            _ => 0,
        }
    }

    pub(super) fn capacity(&self) -> i32 {
        let by_weight = 1000 * i32::from(self.kind.weight) / 1450;
        if self.kind.has_feature(Feature::Strong) {
            by_weight.max(1000)
        } else {
            (by_weight / 2).max(1)
        }
    }
}

/// Of a whole stack.
pub(crate) fn weight_of(item: &Item) -> i32 {
    match item.kind.class {
        ItemClass::Gold => (item.count as i32 + 50) / 100,
        _ => item.weight().saturating_mul(item.count as i32),
    }
}

impl Game {
    pub(super) fn load_of(&self, who: MonsterIndex) -> i32 {
        self.level
            .belongings(who)
            .fold(0, |load: i32, (_, item)| load.saturating_add(weight_of(item)))
    }

    pub(super) fn gold_of(&self, who: MonsterIndex) -> u32 {
        let coins = self.level.belongings(who).filter(|(_, item)| item.kind == ItemKind::GoldPiece);
        coins.fold(0, |sum: u32, (_, item)| sum.saturating_add(item.count))
    }

    fn would_take(&self, who: MonsterIndex, item: &Item) -> bool {
        let monster = &self.level.monsters[who];
        let liking = monster.liking_for(item);
        liking > 0 && !item.for_sale && !item.kind.has(quaff_catalog::Quality::Unique) && {
            let (load, capacity) = (self.load_of(who), monster.capacity());
            load < capacity * liking / 100 && weight_of(item) <= capacity - load
        }
    }

    /// The nearest square within reach that has something it wants, unless it is about to fight.
    #[inline]
    pub(super) fn coveted_square(&self, who: MonsterIndex, heading: Heading) -> Option<Pos> {
        let monster = &self.level.monsters[who];
        if !monster.minds_items() || monster.attitude == Attitude::Peaceful {
            return None;
        }
        let (from, guess) = (monster.pos, monster.mind.guess.pos());
        let mut radius = match from.distance(guess) {
            _ if monster.kind.has_feature(Feature::Mercenary) => 1,
            ..=4 => 4,
            _ => 5,
        };
        let mut prize = None;
        for (pos, item) in &self.level.objects {
            let is_free = || *pos == from || self.level.monster_at(*pos).is_none();
            if pos.distance(from) <= radius
                && self.would_take(who, item)
                && is_free()
                && *pos != self.hero.pos
            {
                (prize, radius) = (Some(*pos), pos.distance(from) - 1);
            }
        }
        prize.filter(|_| !(matches!(heading, Heading::Toward(_)) && self.is_charging(who)))
    }

    /// Whether it is coming at the hero in a straight line, with no eye for what lies about.
    pub(super) fn is_charging(&self, who: MonsterIndex) -> bool {
        let monster = &self.level.monsters[who];
        monster.attitude == Attitude::Hostile
            && !monster.is(Fleeing)
            && monster.pos.distance(monster.mind.guess.pos())
                <= self.hero.attributes().might() / 2 + 1
            && self.line_of_fire(who).is_some()
    }

    /// Takes one stack from its square, and puts on any better armor.
    #[inline]
    pub(super) fn gather(&mut self, who: MonsterIndex) {
        let monster = &self.level.monsters[who];
        let (pos, is_peaceful) = (monster.pos, monster.attitude == Attitude::Peaceful);
        let wanted = self.level.pile(pos).rfind(|(_, item)| self.would_take(who, item));
        let Some((index, _)) = wanted else { return };
        if is_peaceful && !self.rng.one_in(10) {
            return;
        }
        let item = self.level.take_object(index, u32::MAX);
        self.level.give(who, item);
        self.witness(who, Deed::PickedUp);
        self.dress(who);
    }

    /// Speed, invisibility, a level or a stronger body. Returns whether it used anything.
    pub(super) fn use_miscellany(&mut self, who: MonsterIndex) -> bool {
        let monster = self.level.monsters[who];
        let helps =
            |item: &Item| match (item.kind.potion, item.kind.magic.filter(|_| item.charges > 0)) {
                (Some(Potion::Speed), _) | (_, Some(Magic::SpeedMonster)) => {
                    !monster.is(Hasted) && !monster.kind.has_feature(Feature::KeepsShop)
                }
                (Some(Potion::Invisibility), _) | (_, Some(Magic::MakeInvisible)) => {
                    !monster.is(Invisible) && monster.attitude == Attitude::Hostile
                }
                (Some(Potion::Polymorph), _) | (_, Some(Magic::Polymorph)) => {
                    monster.kind.difficulty < 6
                }
                (potion, _) => potion == Some(Potion::GainLevel),
            };
        let found = self.level.belongings(who).find(|(_, item)| monster.has_hands() && helps(item));
        match found.map(|(index, item)| (index, item.kind.magic)) {
            None => return false,
            Some((index, None)) => self.monster_quaffs(who, index),
            Some((index, Some(magic))) => self.monster_uses(who, index, |game| {
                match magic {
                    Magic::SpeedMonster => game.hasten_monster(who),
                    Magic::MakeInvisible => game.hide_monster(who),
                    _ => game.polymorph_monster(who),
                }
                true.into()
            }),
        }
        true
    }
}
