//! Where a monster takes the hero to be, and what it fears.

use quaff_catalog::{Feature, Flag, Trait};
use quaff_protocol::MonsterCondition::{Asleep, Blind};
use quaff_protocol::{Attitude, Pos};

use crate::Game;
use crate::state::{Level, MonsterIndex, Spot};

impl Level {
    /// The newest square of the hero's trail that is within a step of `from`, unless that is `from`.
    #[inline]
    pub(super) fn scent_near(&self, from: Pos) -> Option<Pos> {
        let mut left = self.trail.len();
        while left > 0 {
            let pos = self.trail[left - 1].pos();
            match pos.distance(from) {
                0 => return None,
                1 => return Some(pos),
                // No hero covers more than two squares in a turn.
                far => left = left.saturating_sub(far as usize / 2),
            }
        }
        None
    }
}

impl Game {
    #[inline]
    pub(super) fn locate_hero(&mut self, who: MonsterIndex) {
        let (monster, truth) = (&self.level.monsters[who], Spot::of(self.hero.pos));
        if monster.mind.guess == truth {
            return;
        }
        let is_displaced = self.hero.pack.gear().traits.contains(Trait::Displacement);
        let is_sure = (self.can_make_out_hero(who) && !is_displaced)
            || monster.attitude == Attitude::Tame
            || self.hero.held_by == Some(monster.serial);
        self.level.monsters[who].mind.guess = if is_sure { truth } else { self.guess_wildly(who) };
    }

    #[inline]
    pub(crate) fn can_make_out_hero(&self, who: MonsterIndex) -> bool {
        let monster = &self.level.monsters[who];
        !monster.is(Blind) && (!self.hero.is_invisible() || monster.kind.has(Flag::SeesInvisible))
    }

    fn guess_wildly(&mut self, who: MonsterIndex) -> Spot {
        let (odds, radius) = if self.can_make_out_hero(who) { (4, 2) } else { (3, 1) };
        let (truth, own) = (self.hero.pos, self.level.monsters[who].pos);
        if !self.rng.one_in(odds) {
            for _ in 0..20 {
                let [dx, dy] = [(); 2].map(|()| self.rng.between(-radius, radius));
                let pos = Pos::new(truth.x + dx, truth.y + dy);
                if pos != own && self.level.at(pos).passable {
                    return Spot::of(pos);
                }
            }
        }
        Spot::of(truth)
    }

    pub(super) fn respects_wards(&self, who: MonsterIndex) -> bool {
        let kind = self.level.monsters[who].kind;
        !kind.has_feature(Feature::KeepsShop) && !kind.has(Flag::Unique)
    }

    /// Whether Elbereth or a scroll under the hero scares it. If so, it turns to flee.
    pub(super) fn takes_fright(&mut self, who: MonsterIndex) -> bool {
        let here = self.hero.pos;
        let is_scared = self.level.monsters[who].is_scared_by(self.level.engraving_at(here))
            || (self.level.is_warded(here) && self.respects_wards(who));
        if is_scared && !self.hero.is_swallowed() {
            self.level.monsters[who].mind.recent = Default::default();
            self.scare_by_elbereth(who);
        }
        is_scared && !self.hero.is_swallowed()
    }

    /// Wakes the sleepers below a squared distance.
    pub(crate) fn make_noise(&mut self, source: Pos, reach: i32) {
        let near =
            self.level.monsters.iter_mut().filter(|it| it.pos.distance_squared(source) < reach);
        near.for_each(|monster| monster.cure(Asleep));
    }

    /// The din of a kick or a whistle, which carries farther as the hero grows.
    pub(crate) fn make_din(&mut self) {
        self.make_noise(self.hero.pos, 20 * i32::from(self.hero.level));
    }
}
