//! Which item a monster uses against the hero.

use quaff_catalog::{Flag, Handling, Magic, Potion};
use quaff_protocol::Dir;
use quaff_protocol::MonsterCondition::{Fleeing, Hasted, Invisible};

use super::{Plan, Planner};
use crate::rules::throwing::launches;
use crate::state::Item;

/// The wands that a monster attacks with, in order of preference. It prefers any to a potion.
const WANDS: [Magic; 7] = [
    Magic::Death,
    Magic::Sleep,
    Magic::Fire,
    Magic::Cold,
    Magic::Lightning,
    Magic::MagicMissile,
    Magic::Striking,
];
/// The potions that it throws, in order of preference.
const POTIONS: [Potion; 5] =
    [Potion::Paralysis, Potion::Blindness, Potion::Confusion, Potion::Sleeping, Potion::Acid];

/// How much a monster likes to attack with it, from 0 for the best. `None` if it does not.
fn preference(item: &Item) -> Option<usize> {
    let wands = WANDS.iter().map(|&magic| item.kind.magic == Some(magic));
    wands.chain(POTIONS.iter().map(|&potion| item.is_potion_of(potion))).position(|is_it| is_it)
}

impl Planner<'_> {
    #[inline]
    pub(super) fn item_against_hero(&self) -> Option<Plan> {
        if !self.monster.has_items {
            return None;
        }
        self.potion_for_battle().or_else(|| self.wand_or_potion_attack()).or_else(|| self.shot())
    }

    /// Speed, invisibility or a level, once the hero is in sight and within six squares.
    fn potion_for_battle(&self) -> Option<Plan> {
        let monster = self.monster;
        let helps = |item: &Item| match item.kind.potion {
            Some(Potion::Speed) => !monster.is(Hasted),
            Some(Potion::Invisibility) => !monster.is(Invisible),
            potion => potion == Some(Potion::GainLevel),
        };
        if !monster.kind.has(Flag::UsesItems) || !self.is_within_sight(36) {
            return None;
        }
        let (item, _) = self.level.belongings(self.who).find(|(_, item)| helps(item))?;
        Some(Plan::Quaff { item })
    }

    /// The direction of the hero, if the monster is fit and placed to throw.
    #[inline]
    fn line_of_fire(&self) -> Option<Dir> {
        let monster = self.monster;
        let (from, hero) = (monster.pos, self.hero.pos);
        let able = monster.has_items && monster.kind.has(Flag::UsesItems) && !monster.is(Fleeing);
        if !able || from.distance(hero) > 7 || from.distance_squared(hero) > 64 {
            return None;
        }
        let dir = from.line_to(hero)?;
        let path = std::iter::successors(Some(from.step(dir)), |pos| Some(pos.step(dir)));
        path.take_while(|&pos| pos != hero).all(|pos| self.level.at(pos).passable).then_some(dir)
    }

    #[inline]
    pub(in crate::rules) fn wand_or_potion_attack(&self) -> Option<Plan> {
        let dir = self.line_of_fire()?;
        // A nurse uses nothing against a hero who is ready to be healed.
        if self.monster.kind.is_nurse() && self.hero.is_unarmored_and_empty_handed() {
            return None;
        }
        // Paralysis and sleep are not wasted on a hero who is already helpless.
        let is_worthwhile = |item: &Item| {
            let holds_still =
                item.is_potion_of(Potion::Paralysis) || item.kind.magic == Some(Magic::Sleep);
            !item.is_spent() && (!holds_still || self.hero.helpless.is_none())
        };
        let usable = self.level.belongings(self.who).filter(|(_, item)| is_worthwhile(item));
        let ranked = usable.filter_map(|(index, item)| Some((preference(item)?, index, item)));
        let (_, item, chosen) = ranked.min_by_key(|&(rank, ..)| rank)?;
        let is_wand = chosen.kind.magic.is_some();
        Some(if is_wand { Plan::Zap { item, dir } } else { Plan::Throw { item, dir } })
    }

    /// A weapon that is thrown or fired from a distance.
    fn shot(&self) -> Option<Plan> {
        let monster = self.monster;
        let at_range = monster.pos.distance(self.hero.pos) > 1 && monster.kind.wields_weapons();
        let dir = self.line_of_fire().filter(|_| at_range)?;
        let gear = || self.level.belongings(self.who);
        let flies = |item: &Item| {
            matches!(item.handling(), Some(Handling::Missile | Handling::Throwable))
                && !item.wielded
                || gear().any(|(_, launcher)| launches(launcher, item))
        };
        let (item, _) = gear().find(|(_, item)| flies(item))?;
        Some(Plan::Throw { item, dir })
    }
}
