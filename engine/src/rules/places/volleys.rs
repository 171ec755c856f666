//! The quiver, and throwing several missiles in one action.

use quaff_catalog::{Handling, ItemClass, ItemKind, Peculiarity, Race, Rank, Skill};
use quaff_protocol::{Aim, Condition, Failure, Letter, Notice};

use crate::Game;
use crate::rules::minds::are_racial;
use crate::rules::throwing::launches;
use crate::state::Item;
use crate::turn::Time;

impl Game {
    pub(crate) fn fill_quiver(&mut self, wanted: Option<Letter>) -> Time {
        self.hero.pack.edit_all(|slot, item| item.quivered = Some(slot) == wanted);
        self.notice(Notice::Quivered);
        Time::Free
    }

    pub(crate) fn fire(&mut self, aim: Aim) -> Time {
        match self.hero.pack.find(|item| item.quivered) {
            Some((slot, _)) => self.throw_volley(slot, aim),
            None => self.fail(Failure::Gone),
        }
    }

    pub(crate) fn throw_volley(&mut self, slot: Letter, aim: Aim) -> Time {
        let stack = self.hero.pack.get(slot).filter(|_| aim.dir().is_some());
        let size = stack.map_or(1, |stack| self.size_of_volley(&stack).min(stack.count as i32));
        let time = self.throw(slot, aim);
        for _ in 1..size {
            if time == Time::Spent
                && !self.is_over()
                && self.hero.helpless.is_none()
                && !self.hero.aloft
            {
                let _ = self.throw(slot, aim);
            }
        }
        time
    }

    fn size_of_volley(&mut self, stack: &Item) -> i32 {
        let (hero, role) = (&self.hero, self.hero.role);
        let launcher = hero.pack.wielded().filter(|it| launches(it, stack));
        let flies_well = if stack.handling() == Some(Handling::Ammunition) {
            launcher.is_some()
        } else {
            stack.kind.class == ItemClass::Weapon
        };
        let is_steady = !hero.is(Condition::Confused) && !hero.is(Condition::Stunned);
        let Some(skill) = stack.kind.weapon.map(|it| it.skill).filter(|_| flies_well && is_steady)
        else {
            return 1;
        };
        let is_favorite = role.shoots_fast.contains(skill)
            && (skill != Skill::Bow
                || role != quaff_catalog::Role::Samurai
                || stack.kind == ItemKind::Ya);
        let is_own_tool = matches!(skill, Skill::Knife if role.has(Peculiarity::MedicalTraining))
            || matches!(skill, Skill::Dart if role.has(Peculiarity::LooksGullible));
        let is_slow = (role.has(Peculiarity::SlowToShoot) && !is_own_tool) || hero.base.dex <= 6;
        let rank = hero.skills[skill].rank;
        let bonuses = [
            rank >= Rank::Expert as u8,
            rank >= Rank::Skilled as u8 && !is_slow,
            is_favorite,
            !is_slow && launcher.is_some_and(|it| are_racial(Some(hero.race), it.kind, stack.kind)),
        ];
        let is_stiff = skill == Skill::Crossbow
            && hero.attributes().might() < if hero.race == Race::Gnome { 16 } else { 18 };
        let size = self.rng.die(1 + bonuses.map(i32::from).iter().sum::<i32>());
        if is_stiff { self.rng.die(size) } else { size }
    }
}
