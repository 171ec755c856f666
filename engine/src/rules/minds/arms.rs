//! What monsters wield and wear. An index is a place in the level's list of carried items.

use quaff_catalog::effects::ToolUse;
use quaff_catalog::{BodySlot, Dice, Feature, Handling, ItemKind, Size, Skill, Trait};
use quaff_protocol::Deed;
use quaff_protocol::MonsterCondition::Immobile;

use crate::Game;
use crate::rules::throwing::launches;
use crate::state::{Item, Level, Monster, MonsterIndex};

/// Best first.
const MELEE_SKILLS: [Skill; 19] = {
    use Skill::*;
    [
        TwoHandedSword,
        UnicornHorn,
        Trident,
        LongSword,
        Broadsword,
        Scimitar,
        Saber,
        MorningStar,
        ShortSword,
        Mace,
        Axe,
        Spear,
        Flail,
        Whip,
        Quarterstaff,
        Club,
        PickAxe,
        Hammer,
        Dagger,
    ]
};

/// Best first.
const MISSILE_SKILLS: [Skill; 8] = {
    use Skill::*;
    [Spear, Shuriken, Bow, Crossbow, Dagger, Knife, Sling, Dart]
};

fn rank_in(skills: &[Skill], item: &Item) -> Option<usize> {
    skills.iter().position(|&skill| item.kind.weapon.is_some_and(|it| it.skill == skill))
}

impl Monster {
    fn can_wear(&self, kind: ItemKind, place: BodySlot) -> bool {
        let (size, is_humanoid) = (self.kind.size, self.kind.has_feature(Feature::Humanoid));
        let is_elven = kind == ItemKind::ElvenMithrilCoat;
        self.has_hands()
            && size > Size::Tiny
            && (self.is_smart() || kind == ItemKind::MummyWrapping)
            && match place {
                BodySlot::Suit | BodySlot::Shirt => {
                    is_humanoid && (size == Size::Medium || (size == Size::Small && is_elven))
                }
                BodySlot::Cloak => {
                    is_humanoid && (size <= Size::Medium || kind == ItemKind::MummyWrapping)
                }
                BodySlot::Neck => kind.grants == Some(Trait::LifeSaving),
                _ => place.is_armor(),
            }
    }
}

impl Level {
    /// Puts on one piece that beats what it wears there. Returns how long that takes.
    pub(crate) fn put_on_better_armor(&mut self, who: MonsterIndex) -> Option<i32> {
        let monster = &self.monsters[who];
        let worn_at = |place| self.belongings(who).find(move |(_, it)| it.worn == Some(place));
        let (index, place) = self.belongings(who).find_map(|(index, item)| {
            let place =
                item.kind.body_slot().filter(|&place| monster.can_wear(item.kind, place))?;
            let beats =
                |(_, old): (usize, &Item)| !old.is_cursed() && item.protection() > old.protection();
            (item.worn.is_none() && worn_at(place).is_none_or(beats)).then_some((index, place))
        })?;
        if let Some((old, _)) = worn_at(place) {
            self.carried[old].1.worn = None;
            self.monsters[who].protection -= self.carried[old].1.protection();
        }
        let piece = &mut self.carried[index].1;
        piece.worn = Some(place);
        self.monsters[who].protection += piece.protection();
        Some(piece.kind.armor.map_or(0, |armor| armor.delay.into()))
    }

    pub(crate) fn wielded_by(&self, who: MonsterIndex) -> Option<Item> {
        self.belongings(who).map(|(_, item)| *item).find(|item| item.wielded)
    }
}

impl Game {
    pub(crate) fn dress(&mut self, who: MonsterIndex) {
        while let Some(delay) = self.level.put_on_better_armor(who) {
            self.witness(who, Deed::Wore);
            if delay > 0 {
                self.level.monsters[who].afflict(Immobile, delay);
            }
        }
    }

    fn has_shield(&self, who: MonsterIndex) -> bool {
        self.level.belongings(who).any(|(_, item)| item.worn == Some(BodySlot::Shield))
    }

    pub(super) fn pick_of(&self, who: MonsterIndex) -> Option<usize> {
        let digs = |item: &Item| {
            item.kind.tool == Some(ToolUse::Digging)
                && (item.handling() != Some(Handling::TwoHanded) || !self.has_shield(who))
        };
        self.level.belongings(who).find(|(_, item)| digs(item)).map(|(index, _)| index)
    }

    /// Returns whether that took the action, which it does unless the item is in hand already or a
    /// curse keeps another there.
    pub(super) fn take_up(&mut self, who: MonsterIndex, index: usize) -> bool {
        if self.level.carried[index].1.wielded
            || self.level.wielded_by(who).is_some_and(|it| it.is_stuck())
        {
            return false;
        }
        let serial = self.level.monsters[who].serial;
        for (place, (owner, item)) in self.level.carried.iter_mut().enumerate() {
            item.wielded = if *owner == serial { place == index } else { item.wielded };
        }
        self.witness(who, Deed::Wielded);
        true
    }

    /// Returns whether it spent the action on that.
    pub(crate) fn wield_for_melee(&mut self, who: MonsterIndex) -> bool {
        let monster = &self.level.monsters[who];
        if !monster.has_items || !monster.kind.wields_weapons() {
            return false;
        }
        let ranked = self.level.belongings(who).filter_map(|(index, item)| {
            let weapon = item.kind.weapon?;
            let takes_both =
                weapon.handling == Handling::TwoHanded && weapon.skill != Skill::Quarterstaff;
            let rank = match rank_in(&MELEE_SKILLS, item) {
                _ if takes_both
                    && (!monster.kind.has_feature(Feature::Strong) || self.has_shield(who)) =>
                {
                    None
                }
                _ if takes_both => Some(0),
                None if weapon.skill == Skill::Knife => Some(MELEE_SKILLS.len()),
                rank => rank,
            };
            let power: i32 = weapon.small.iter().copied().map(Dice::max).sum();
            Some((rank?, -power, index))
        });
        ranked.min().is_some_and(|(.., index)| self.take_up(who, index))
    }

    /// Its best missile, with the launcher that this needs.
    pub(super) fn best_missile(&self, who: MonsterIndex) -> Option<(usize, Option<usize>)> {
        let (kind, gear) = (self.level.monsters[who].kind, self.level.belongings(who));
        let ranked = gear.clone().filter_map(|(index, item)| {
            if item.kind == ItemKind::Boulder && kind.has_feature(Feature::ThrowsBoulders) {
                return Some((0, index, None));
            }
            let launcher = match item.handling()? {
                Handling::Ammunition => Some(gear.clone().find(|(_, it)| launches(it, item))?.0),
                Handling::Missile | Handling::Throwable if !item.is_stuck() => None,
                _ => return None,
            };
            Some((1 + rank_in(&MISSILE_SKILLS, item)?, index, launcher))
        });
        ranked.min().map(|(_, index, launcher)| (index, launcher))
    }
}
