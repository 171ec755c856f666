//! Applying tools.

use quaff_catalog::effects::ToolUse;
use quaff_catalog::{Flag, Set, Terrain};
use quaff_protocol::{
    Actor, Aim, Condition, Deed, Dir, EventKind, Failure, Letter, MonsterCondition, Notice, Pos,
};

use super::no_rule_for;
use crate::Game;
use crate::state::{Item, Secret};
use crate::turn::Time;

/// What a unicorn horn can end, or bring on if it is cursed.
const AILMENTS: [Condition; 7] = {
    use Condition::*;
    [Sick, Blind, Hallucinating, Vomiting, Confused, Stunned, FoodPoisoned]
};

impl Game {
    pub(crate) fn apply(
        &mut self,
        slot: Letter,
        aim: Option<Aim>,
        corpse: (Option<Letter>, Option<u32>),
    ) -> Time {
        let (Some(item), Some(tool)) = (self.examine_slot(slot), self.hero.pack.get(slot)) else {
            return Time::Free;
        };
        self.emit(EventKind::Applied { item });
        if tool.is_spent() {
            return self.fail(Failure::NoCharges);
        }
        if self.rules.items.is_full()
            && let Some(time) = self.apply_fully(slot, &tool, aim)
        {
            return time;
        }
        let Some(purpose) = tool.kind.tool else { return Time::Free };
        let is_aimed = !matches!(purpose, ToolUse::Tinning | ToolUse::Curing | ToolUse::Lighting);
        let meant = aim.and_then(Aim::dir).filter(|_| is_aimed);
        let dir = meant.map(|meant| self.actual_direction(meant));
        let pos = dir.map_or(self.hero.pos, |dir| self.hero.pos.step(dir));
        match purpose {
            ToolUse::Tinning => return self.tin(slot, &tool, corpse),
            ToolUse::Curing => self.use_horn(&tool),
            ToolUse::Lighting => _ = self.alter(slot, |item| item.lit = !item.lit),
            ToolUse::Listening => self.listen(pos),
            ToolUse::Saddling => self.saddle(slot, pos),
            ToolUse::Digging => return self.swing_pick(slot, pos),
            ToolUse::Flashing => dir.into_iter().for_each(|dir| self.flash(slot, dir)),
            ToolUse::Unlocking => self.unlock(pos),
            _ => no_rule_for(purpose),
        }
        Time::Spent
    }

    fn use_horn(&mut self, horn: &Item) {
        if horn.is_cursed() {
            let (ailment, turns) = (self.rng.pick_from(&AILMENTS[..6]), self.rng.between(20, 99));
            return match ailment {
                Condition::Sick => self.sicken(ailment, turns),
                _ => self.afflict(ailment, turns),
            };
        }
        let before = self.hero.running_timers();
        for ailment in AILMENTS.into_iter().filter(|&ailment| before.contains(ailment)) {
            if self.rng.chance(if horn.is_blessed() { 2 } else { 1 }, 3) {
                self.cure(&[ailment]);
            }
        }
        if self.hero.running_timers() == before {
            self.notice(Notice::NothingHappens);
        }
    }

    pub(super) fn listen(&mut self, pos: Pos) {
        let (who, level, hp, ac, conditions) = match self.level.monster_at(pos) {
            Some(who) => {
                let monster = self.level.monsters[who];
                (
                    self.actor(who),
                    monster.level,
                    monster.hp,
                    monster.ac(),
                    monster.conditions.into(),
                )
            }
            None if pos != self.hero.pos => return self.notice(Notice::NothingHappens),
            None => (Actor::Hero, self.hero.level, self.hero.hp(), self.hero.ac(), Set::EMPTY),
        };
        self.emit(EventKind::Examined { who, level, hp: hp.now, max_hp: hp.max, ac, conditions });
    }

    fn unlock(&mut self, pos: Pos) {
        if self.level.ground.secret(pos) == Some(Secret::Locked) {
            self.reshape(pos, Terrain::ClosedDoor, None);
            self.notice(Notice::DoorUnlocked);
        } else {
            self.notice(Notice::NothingHappens);
        }
    }

    /// It blinds the first monster within three squares for 2d20 turns.
    fn flash(&mut self, slot: Letter, dir: Dir) {
        self.hero.pack.edit(slot, |camera| camera.charges -= 1);
        self.notice(Notice::Flashed);
        let line = std::iter::successors(Some(self.hero.pos), |pos| Some(pos.step(dir))).skip(1);
        let mut lit = line.take(3).take_while(|&pos| self.level.at(pos).transparent);
        let target = lit.find_map(|pos| self.level.monster_at(pos));
        if let Some(who) = target.filter(|&who| !self.level.monsters[who].kind.has(Flag::Eyeless)) {
            let monster = &mut self.level.monsters[who];
            monster.cure(MonsterCondition::Asleep);
            monster.afflict(MonsterCondition::Blind, self.rng.dice(2, 20));
            self.witness(who, Deed::Dazzled);
            self.anger(who);
        }
    }

    /// Five actions for a square, and ten for a hole. A disturbed hero must start afresh.
    fn swing_pick(&mut self, slot: Letter, pos: Pos) -> Time {
        let downward = pos == self.hero.pos;
        if !downward {
            self.learn_terrain(pos);
        }
        if if downward { !self.level.can_dig_hole(pos) } else { self.dug(pos).is_none() } {
            return self.fail(Failure::TooHard);
        }
        if !self.work_for(if downward { 9 } else { 4 }) || self.hero.pack.get(slot).is_none() {
            return Time::Free;
        }
        if downward {
            self.dig_down();
        } else if self.dig(pos) {
            self.learn_terrain(pos);
            self.notice(Notice::Dug);
        }
        Time::Spent
    }
}
