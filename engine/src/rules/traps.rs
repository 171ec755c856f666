//! Traps.

use quaff_catalog::{Attribute, Dice, Flag, TrapKind};
use quaff_protocol::{Actor, Condition, EventKind, Harm, MonsterCondition, Notice, Pos};

use super::{Cause, no_rule_for};
use crate::Game;
use crate::level_id::LevelId;
use crate::plan::Plan;
use crate::state::MonsterIndex;

const PIT_DAMAGE: Dice = Dice::new(1, 6);
const SPIKED_PIT_DAMAGE: Dice = Dice::new(1, 10);
const BEAR_TRAP_DAMAGE: Dice = Dice::new(2, 4);

impl Game {
    pub(crate) fn find_trap(&mut self, pos: Pos) {
        if self.learn_trap(pos)
            && let Some(trap) = self.level.trap_at(pos)
        {
            self.emit(EventKind::TrapFound { trap: trap.kind, x: pos.x, y: pos.y });
            self.knowledge.alarmed = true;
        }
    }

    /// The one on the hero's square, if any.
    #[inline]
    pub(super) fn meet_trap(&mut self) {
        if let Some(trap) = self.level.trap_at(self.hero.pos)
            && !(trap.kind.in_floor && self.hero.is_airborne())
            && self.hero.entrapment.is_none()
        {
            self.spring_trap(trap.kind);
        }
    }

    /// The hero falls one level, and one more for as long as a chance of one in four succeeds.
    pub(super) fn fall_down_shaft(&mut self) {
        let Some(mut landing) = self.level.below() else { return };
        let is_dug = |level: &LevelId, plan: Option<Plan>| plan.is_none_or(|plan| plan.has(*level));
        while let Some(lower) = landing.below().filter(|it| is_dug(it, self.dungeon.plan))
            && self.rng.one_in(4)
        {
            landing = lower;
        }
        self.send_hero_to(landing);
    }

    fn spring_trap(&mut self, trap: TrapKind) {
        let was_hidden = self.learn_trap(self.hero.pos);
        let leads_nowhere = trap.shaft && self.level.below().is_none();
        if leads_nowhere || (!was_hidden && trap != TrapKind::AntiMagicField && self.rng.one_in(5))
        {
            return self.notice(Notice::AvoidedTrap);
        }
        self.emit(EventKind::TrapSprung { who: Actor::Hero, trap });
        if self.rules.dungeon.is_full() && self.spring_trap_fully(trap, was_hidden) {
            return;
        }
        match trap {
            _ if trap.shaft => self.fall_down_shaft(),
            TrapKind::TeleportTrap => _ = self.teleport_hero(None),
            TrapKind::SqueakyBoard => {
                if !self.hero.is(Condition::Deaf) {
                    self.notice(Notice::Squeak);
                }
                self.wake_monsters_within(400);
            }
            TrapKind::Web => {
                let tugs = self.rng.between(2, 7);
                self.entrap(Condition::InWeb, tugs);
                self.update_levitation();
            }
            TrapKind::BearTrap => {
                let (pulls, limp) = (self.rng.between(4, 7), self.rng.between(10, 19));
                self.entrap(Condition::InBearTrap, pulls);
                self.afflict(Condition::WoundedLegs, limp);
                self.abuse(Attribute::Dex);
                let damage = self.rng.roll(BEAR_TRAP_DAMAGE);
                self.hurt_physically(damage, Harm::BearTrap, None);
            }
            TrapKind::Pit => self.fall_in_pit(PIT_DAMAGE, Harm::Pit),
            TrapKind::SpikedPit => self.fall_in_pit(SPIKED_PIT_DAMAGE, Harm::Spikes),
            _ => no_rule_for(trap),
        }
    }

    /// Climbing out takes two to seven moves. Spikes may be poisoned.
    pub(super) fn fall_in_pit(&mut self, dice: Dice, harm: Harm) {
        let (tries, damage) = (self.rng.between(2, 7), self.rng.roll(dice));
        self.entrap(Condition::InPit, tries);
        self.hurt_physically(damage, harm, None);
        if harm == Harm::Spikes && self.rng.one_in(6) {
            self.poison(8, None);
        }
        self.abuse(Attribute::Str);
        self.abuse(Attribute::Dex);
    }

    /// A monster has stepped onto a square.
    #[inline]
    pub(crate) fn monster_arrives(&mut self, who: MonsterIndex) {
        let monster = &self.level.monsters[who];
        let (pos, flies) = (monster.pos, monster.kind.has(Flag::Flies));
        match self.level.trap_at(pos) {
            Some(trap) if self.rules.dungeon.is_full() => self.trap_monster_fully(who, trap),
            Some(trap) if !(flies && trap.kind.in_floor) => self.trap_monster(who, trap.kind, pos),
            _ => {}
        }
    }

    /// On the lowest level, the monster stays where it is.
    pub(super) fn fall_to_level_below(&mut self, who: MonsterIndex) {
        if let Some(below) = self.level.below() {
            self.migrate(who, below);
        }
    }

    fn trap_monster(&mut self, who: MonsterIndex, trap: TrapKind, pos: Pos) {
        if self.sees(who) {
            self.learn_trap(pos);
            let who = self.actor(who);
            self.emit(EventKind::TrapSprung { who, trap });
        }
        match trap {
            _ if trap.shaft => self.fall_to_level_below(who),
            TrapKind::TeleportTrap => _ = self.teleport_monster(who),
            TrapKind::Web => self.level.monsters[who].afflict(MonsterCondition::Trapped, 0),
            TrapKind::Pit => self.catch_monster(who, PIT_DAMAGE),
            TrapKind::SpikedPit => self.catch_monster(who, SPIKED_PIT_DAMAGE),
            TrapKind::BearTrap => self.catch_monster(who, BEAR_TRAP_DAMAGE),
            TrapKind::SqueakyBoard => {}
            _ => no_rule_for(trap),
        }
    }

    pub(super) fn catch_monster(&mut self, who: MonsterIndex, dice: Dice) {
        self.level.monsters[who].afflict(MonsterCondition::Trapped, 0);
        let damage = self.rng.roll(dice);
        self.wound(who, damage, Cause::NoOne);
    }
}
