//! Traps (TRP-01 to TRP-04).

use quaff_catalog::{Attribute, Flag, TrapKind};
use quaff_protocol::scenario::MAX_DEPTH;
use quaff_protocol::{Actor, Condition, EventKind, Harm, MonsterCondition, Notice, Pos};

use super::Agent;
use crate::Game;
use crate::state::Who;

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
            && self.hero.bond.is_none()
        {
            self.spring_trap(trap.kind);
        }
    }

    /// TRP-03
    pub(super) fn fall_down_shaft(&mut self) {
        let mut depth = self.level.depth + 1;
        while depth < MAX_DEPTH && self.rng.one_in(4) {
            depth += 1;
        }
        self.change_level(depth, |_| None);
    }

    fn spring_trap(&mut self, trap: TrapKind) {
        let was_hidden = self.learn_trap(self.hero.pos);
        let leads_nowhere = trap.shaft && self.level.depth == MAX_DEPTH;
        if leads_nowhere || (!was_hidden && self.rng.one_in(5)) {
            return self.notice(Notice::AvoidedTrap);
        }
        self.emit(EventKind::TrapSprung { who: Actor::Hero, trap });
        match trap {
            _ if trap.shaft => self.fall_down_shaft(),
            TrapKind::TeleportTrap => _ = self.teleport_hero(None),
            TrapKind::SqueakyBoard => {
                // STA-02
                if !self.hero.is(Condition::Deaf) {
                    self.notice(Notice::Squeak);
                }
                self.wake_monsters_within(400);
            }
            TrapKind::Web => {
                let tugs = self.rng.between(2, 7);
                self.bind(Condition::InWeb, tugs);
                self.update_levitation();
            }
            TrapKind::BearTrap => {
                let (pulls, limp) = (self.rng.between(4, 7), self.rng.between(10, 19));
                self.bind(Condition::InBearTrap, pulls);
                self.afflict(Condition::WoundedLegs, limp);
                self.abuse(Attribute::Dex);
                let damage = self.trap_damage(trap);
                self.hurt_physically(damage, Harm::BearTrap, None);
            }
            _ => self.fall_in_pit(trap),
        }
    }

    fn trap_damage(&mut self, trap: TrapKind) -> i32 {
        match trap {
            TrapKind::BearTrap => self.rng.dice(2, 4),
            TrapKind::SpikedPit => self.rng.die(10),
            _ => self.rng.die(6),
        }
    }

    /// TRP-02
    fn fall_in_pit(&mut self, pit: TrapKind) {
        let (tries, damage) = (self.rng.between(2, 7), self.trap_damage(pit));
        self.bind(Condition::InPit, tries);
        let spiked = pit == TrapKind::SpikedPit;
        self.hurt_physically(damage, if spiked { Harm::Spikes } else { Harm::Pit }, None);
        if spiked && self.rng.one_in(6) {
            self.poison(8, None);
        }
        self.abuse(Attribute::Str);
        self.abuse(Attribute::Dex);
    }

    /// A monster has stepped onto a square.
    #[inline]
    pub(crate) fn monster_arrives(&mut self, who: Who) {
        let monster = &self.level.monsters[who];
        let (pos, flies) = (monster.pos, monster.kind.has(Flag::Flies));
        if let Some(trap) = self.level.trap_at(pos).filter(|trap| !(flies && trap.kind.in_floor)) {
            self.trap_monster(who, trap.kind, pos);
        }
    }

    fn trap_monster(&mut self, who: Who, trap: TrapKind, pos: Pos) {
        if self.sees(who) {
            self.learn_trap(pos);
            let who = self.actor(who);
            self.emit(EventKind::TrapSprung { who, trap });
        }
        match trap {
            _ if trap.shaft && self.level.depth < MAX_DEPTH => {
                self.migrate(who, self.level.depth + 1)
            }
            TrapKind::TeleportTrap => _ = self.teleport_monster(who),
            TrapKind::Web => self.level.monsters[who].afflict(MonsterCondition::Trapped, 0),
            TrapKind::Pit | TrapKind::SpikedPit | TrapKind::BearTrap => {
                self.level.monsters[who].afflict(MonsterCondition::Trapped, 0);
                let damage = self.trap_damage(trap);
                self.wound(who, damage, Agent::NoOne);
            }
            _ => {}
        }
    }
}
