//! Saddles and steeds.

use quaff_catalog::{BodySlot, Flag, Skill};
use quaff_protocol::{
    Aim, Attitude, Condition, Deed, Failure, Harm, Letter, MonsterCondition, Pos,
};

use crate::Game;
use crate::state::{Item, Level, MonsterIndex, Steed};
use crate::turn::Time;

impl Level {
    pub(crate) fn take_steed(&mut self, who: MonsterIndex) -> Steed {
        let items = self.belongings(who).map(|(_, item)| *item).collect();
        let steed = Steed { monster: self.monsters[who], items };
        self.remove_monster(who);
        steed
    }
}

impl Game {
    fn is_unskilled_rider(&self) -> bool {
        self.hero.skills[Skill::Riding].rank == 0
    }

    /// An unskilled rider cannot reach it. Nor can a levitating hero, except on the Planes.
    #[inline]
    pub(crate) fn reaches_floor(&self) -> bool {
        let floats_over = self.hero.aloft && !self.level.kind.is_plane();
        !(floats_over || (self.hero.steed.is_some() && self.is_unskilled_rider()))
    }

    fn steed_at(&self, pos: Pos, saddled: bool) -> Option<MonsterIndex> {
        self.level.monster_at(pos).filter(|&who| {
            let beast = &self.level.monsters[who];
            beast.attitude == Attitude::Tame
                && beast.kind.has(Flag::Steed)
                && beast.is(MonsterCondition::Saddled) == saddled
        })
    }

    /// Tries to put a saddle on a tame steed. Level, Dex, Cha and the steed's tameness help.
    pub(super) fn saddle(&mut self, slot: Letter, pos: Pos) {
        let (Some(who), Some(saddle)) = (self.steed_at(pos, false), self.hero.pack.get(slot))
        else {
            return self.tell_of_failure(Failure::NoSteed);
        };
        let (hero, tameness) = (&self.hero, self.level.monsters[who].tameness);
        let chance = i32::from(hero.base.dex + hero.base.cha / 2)
            + 2 * i32::from(tameness)
            + 20 * i32::from(hero.level)
            - 20 * i32::from(self.is_unskilled_rider())
            - 20 * i32::from(hero.is(Condition::Confused))
            - 50 * i32::from(saddle.is_cursed());
        if !self.rng.chance(chance, 100) {
            return self.tell_of_failure(Failure::SteedResists);
        }
        self.hero.pack.take(slot, 1);
        self.level.give(who, Item { worn: Some(BodySlot::Saddle), wielded: false, ..saddle });
        self.witness(who, Deed::Saddled);
    }

    pub(crate) fn ride(&mut self, aim: Option<Aim>) -> Time {
        if self.hero.steed.is_some() {
            if !self.hero.pos.neighbors().any(|pos| self.level.vacant(self.hero.pos).contains(pos))
            {
                return self.fail(Failure::Blocked);
            }
            self.dismount();
            return Time::Spent;
        }
        let pos = aim.and_then(Aim::dir).map(|dir| self.hero.pos.step(dir));
        match pos.and_then(|pos| self.steed_at(pos, true)) {
            None => self.fail(Failure::NoSteed),
            // A levitating hero can mount only if able to land at will.
            Some(_) if self.hero.aloft && !self.hero.levitation_control => {
                self.fail(Failure::NoControl)
            }
            Some(who) => {
                self.mount(who);
                Time::Spent
            }
        }
    }

    /// Each try costs a point of tameness. A hero who slips is hurt, unless levitating.
    fn mount(&mut self, who: MonsterIndex) {
        let beast = &mut self.level.monsters[who];
        beast.tameness = beast.tameness.saturating_sub(1);
        let (pos, tameness) = (beast.pos, beast.tameness);
        if tameness == 0 {
            beast.attitude = Attitude::Peaceful;
            return self.witness(who, Deed::WentWild);
        }
        let cursed = self
            .level
            .belongings(who)
            .any(|(_, item)| item.worn == Some(BodySlot::Saddle) && item.is_cursed());
        let clumsy = i32::from(self.hero.level) + i32::from(tameness) < self.rng.die(20);
        if !(cursed || clumsy || self.hero.is(Condition::Confused)) {
            self.hero.steed = Some(self.level.take_steed(who));
            self.place_hero(pos);
            self.announce_changes();
            self.arrive();
        } else if self.hero.aloft {
            self.tell_of_failure(Failure::SteedResists);
        } else {
            let damage = self.rng.between(10, 14);
            self.hurt_physically(damage, Harm::Saddle, None);
        }
    }

    /// The steed steps aside, to the nearest free land. With none, it is lost.
    pub(crate) fn dismount(&mut self) {
        let Some(Steed { monster, items }) = self.hero.steed.take() else { return };
        if let Some(pos) = self.level.vacancy_near(self.hero.pos, self.hero.pos, &mut self.rng) {
            self.level.admit(monster, items, pos);
        }
        self.announce_changes();
    }
}
