//! Branches, followers, and the time that passes on a level while the hero is away.

use quaff_catalog::{Feature, Trait};
use quaff_protocol::MonsterCondition::{Fleeing, Trapped};
use quaff_protocol::{Attitude, Encumbrance, Harm, Notice, Pos};

use crate::Game;
use crate::knowledge::Landmark;
use crate::level_id::LevelId;
use crate::state::{Fixture, Level};

impl Level {
    pub(crate) fn branch_stairs(&self) -> Option<Pos> {
        self.fixtures.iter().find(|it| it.1 == Fixture::BranchStairs).map(|it| it.0)
    }

    /// The stairs down that stay in its own branch.
    pub(crate) fn main_stairs(&self) -> Option<Pos> {
        let Some(branch) = self.branch_stairs() else { return self.ground.stairs_down() };
        self.ground
            .terrain()
            .iter()
            .find(|&(pos, it)| it.leads_down() && pos != branch)
            .map(|it| it.0)
    }
}

impl Game {
    /// Takes the hero where a trap or a scroll has sent the hero.
    #[inline]
    pub(crate) fn complete_journey(&mut self) {
        while let Some(destination) = self.hero.bound_for.take() {
            if !self.is_over() {
                self.change_level(destination, |_| None);
            }
        }
    }

    /// The full game waits until no rule is in the middle of a change to this level.
    pub(crate) fn send_hero_to(&mut self, destination: LevelId) {
        if self.rules.dungeon.is_full() {
            self.hero.bound_for = Some(destination);
        } else {
            self.change_level(destination, |_| None);
        }
    }

    /// Where the stairs down under the hero lead. The hero remembers that.
    pub(crate) fn follow_stairs_down(&mut self, below: LevelId) -> LevelId {
        let (here, is_branch) = (self.hero.pos, self.level.branch_stairs() == Some(self.hero.pos));
        if self.dungeon.plan.is_some() && !self.level.id.is_in_mines() {
            self.knowledge
                .footsteps
                .mark(here, if is_branch { Landmark::MinesStairs } else { Landmark::MainStairs });
        }
        if is_branch { LevelId::mines(below.depth) } else { below }
    }

    /// Four times in five, another depth down to three below this one.
    pub(crate) fn random_other_level(&mut self) -> Option<LevelId> {
        let (here, plan) = (self.level.id, self.dungeon.plan?);
        let others = (1..=here.depth + 3)
            .filter_map(|depth| plan.level_at(here, depth))
            .filter(|&it| it != here);
        self.rng.pick(others).filter(|_| self.world.teleport && self.rng.chance(4, 5))
    }

    /// Adjacent pets and stalkers come along, however the hero leaves.
    pub(crate) fn take_followers(&mut self, destination: LevelId) {
        for who in 0..self.level.monsters.len() {
            let monster = &self.level.monsters[who];
            let is_keen = monster.attitude == Attitude::Tame
                || (monster.kind.has_feature(Feature::Stalks)
                    && !monster.is(Fleeing)
                    && !monster.kind.has_feature(Feature::KeepsShop));
            let is_free =
                !monster.is_helpless() && !monster.is(Trapped) && monster.mind.eating == 0;
            if !monster.gone && monster.pos.distance(self.hero.pos) == 1 && is_keen && is_free {
                self.migrate(who, destination);
                self.dungeon.migrants.last_mut().into_iter().for_each(|it| it.follows = true);
            }
        }
        self.level.trail.clear();
        self.level.left_on = self.turn;
    }

    /// The hero has just come back to this level, or to it for the first time.
    pub(crate) fn catch_up(&mut self) {
        let left_on = std::mem::take(&mut self.level.left_on);
        if left_on > 0 {
            let away = self.turn.saturating_sub(left_on);
            self.level.monsters.iter_mut().for_each(|monster| monster.catch_up(away, self.turn));
        }
    }

    /// A hero who is burdened, chained or fumbling takes the stairs down head first.
    pub(crate) fn tumble_if_laden(&mut self) {
        let hero = &self.hero;
        if hero.encumbrance() > Encumbrance::Unencumbered
            || hero.fortunes.is_punished
            || hero.has(Trait::Fumbling)
        {
            let damage = self.rng.die(3);
            self.notice(Notice::Tripped);
            self.hurt_physically(damage, Harm::Other, None);
        }
    }
}
