//! A monster's action: it recovers from its conditions, decides on a plan, and carries that out.

use quaff_catalog::{Flag, Terrain, Trait};
use quaff_protocol::MonsterCondition::{
    Asleep, Blind, Confused, Fleeing, Immobile, Stunned, Trapped,
};
use quaff_protocol::{Condition, Deed, Notice, Pos};

use super::monster_plan::Plan;
use crate::Game;
use crate::state::{Monster, MonsterIndex};

impl Game {
    pub(crate) fn monster_acts(&mut self, who: MonsterIndex) {
        if self.rules.monsters.is_full() {
            return self.monster_thinks(who);
        }
        if !self.level.monsters[who].conditions.is_empty() && !self.shake_off_conditions(who) {
            return;
        }
        self.scuff(self.level.monsters[who].pos, 1);
        let plan = self.planner(who).decide();
        self.carry_out(who, plan);
    }

    pub(super) fn carry_out(&mut self, who: MonsterIndex, plan: Plan) {
        match plan {
            Plan::Stay => {}
            Plan::Step { to, may_then_throw } => {
                self.step_monster(who, to);
                if may_then_throw
                    && !self.level.monsters[who].gone
                    && let Some(attack) = self.planner(who).wand_or_potion_attack()
                {
                    self.carry_out(who, attack);
                }
            }
            Plan::AttackHero => self.attack_hero(who),
            Plan::AttackMonster(foe) => self.attack_monster(who, foe),
            Plan::FleeElbereth => {
                self.scare_by_elbereth(who);
                if let Some(to) = self.planner(who).next_step() {
                    self.step_monster(who, to);
                }
            }
            Plan::LeaveFor(level) => {
                self.witness(who, Deed::Escaped);
                self.migrate(who, level);
            }
            Plan::JumpOnTeleportTrap => _ = self.teleport_monster(who),
            Plan::Quaff { item } => self.monster_quaffs(who, item),
            Plan::DigDown { item } => self.monster_digs_down(who, item),
            Plan::Teleport { item } => self.monster_teleports(who, item),
            Plan::Summon { item } => self.monster_summons(who, item),
            Plan::Zap { item, dir } => self.monster_zaps(who, item, dir),
            Plan::Throw { item, dir } => self.monster_throws(who, item, dir),
        }
    }

    /// Opening a closed door takes the place of the step.
    #[inline]
    fn step_monster(&mut self, who: MonsterIndex, to: Pos) {
        if self.level.at(to) == Terrain::ClosedDoor
            && !self.level.monsters[who].kind.has(Flag::PassesWalls)
        {
            if self.sees_square(to) {
                self.notice(Notice::DoorOpened);
            }
            self.reshape(to, Terrain::OpenDoor, None);
        } else {
            self.level.move_monster(who, to);
            self.monster_arrives(who);
        }
    }

    /// Sleep, confusion and the like may end by chance. Returns whether the monster can act.
    pub(super) fn shake_off_conditions(&mut self, who: MonsterIndex) -> bool {
        if self.level.monsters[who].is(Immobile) {
            return false;
        }
        if self.level.monsters[who].is(Asleep) {
            if !self.is_woken_by_hero(who) {
                return false;
            }
            self.level.monsters[who].cure(Asleep);
            if !self.rules.senses.is_full() {
                self.witness(who, Deed::Woke);
            }
        }
        let monster = &mut self.level.monsters[who];
        let calm = monster.timer(Fleeing) == 0 && monster.hp.is_full();
        for (condition, may_end, odds) in [
            (Confused, true, 50),
            (Stunned, true, 10),
            (Fleeing, calm, 25),
            (Trapped, !self.rules.monsters.is_full(), 5),
        ] {
            if may_end && monster.is(condition) && self.rng.one_in(odds) {
                monster.cure(condition);
            }
        }
        true
    }

    fn is_woken_by_hero(&mut self, who: MonsterIndex) -> bool {
        let Monster { pos, kind, .. } = self.level.monsters[who];
        pos.distance_squared(self.hero.pos) <= 100
            && self.knowledge.line_of_sight.contains(pos)
            && !self.hero.has(Trait::Stealth)
            && (!matches!(kind.symbol, 'n' | 'l') || self.rng.one_in(50))
            && (matches!(kind.symbol, 'd' | '@')
                || self.hero.has(Trait::AggravateMonster)
                || self.rng.one_in(7))
    }

    pub(super) fn monster_sees_hero(&self, monster: &Monster) -> bool {
        !monster.is(Blind)
            && (!self.hero.is(Condition::Invisible) || monster.kind.has(Flag::SeesInvisible))
    }
}
