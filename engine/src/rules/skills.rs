//! Skills. In the small game, which has no `enhance`, a skill advances as soon as it can.

use quaff_catalog::{Peculiarity, Rank, Skill};
use quaff_protocol::Notice;

use crate::Game;
use crate::state::{Hero, Training};
use crate::turn::Time;

const PRACTICE_TO_LEAVE: [u8; 3] = [20, 80, 180];

impl Training {
    /// With just the practice that the rank takes.
    pub(crate) fn at(rank: Rank) -> Self {
        let practice = (rank as usize).checked_sub(1).map_or(0, |below| PRACTICE_TO_LEAVE[below]);
        Self { rank: rank as u8, practice }
    }
}

impl Game {
    /// What a skill adds to hit, and to damage.
    pub(crate) fn skill_terms(&self, skill: Option<Skill>) -> (i32, i32) {
        const WITH_WEAPONS: [(i32, i32); 4] = [(-4, -2), (0, 0), (2, 1), (3, 2)];
        const MARTIAL: [(i32, i32); 4] = [(2, 1), (3, 3), (4, 4), (5, 6)];
        const BARE_HANDED: [(i32, i32); 4] = [(1, 0), (1, 1), (2, 1), (2, 2)];
        let Some(skill) = skill else { return (0, 0) };
        let terms = match skill {
            Skill::BareHands if self.hero.role.has(Peculiarity::MartialArts) => MARTIAL,
            Skill::BareHands => BARE_HANDED,
            _ => WITH_WEAPONS,
        };
        terms[usize::from(self.hero.skills[skill].rank)]
    }

    pub(crate) fn practice(&mut self, skill: Skill) {
        let was_ready = self.hero.is_ready_to_advance(skill);
        let training = &mut self.hero.skills[skill];
        training.practice = training.practice.saturating_add(1);
        if !self.rules.hero.is_full() {
            if self.hero.is_ready_to_advance(skill) {
                let _ = self.enhance(skill);
            }
        } else if !was_ready && self.hero.can_enhance(skill) {
            self.knowledge.skills_are_stale = true;
            self.notice(Notice::SkillReady);
        }
    }

    pub(crate) fn enhance(&mut self, skill: Skill) -> Time {
        if let Some(cost) = self.hero.slots_for(skill) {
            self.hero.skill_slots_spent += cost;
            self.hero.skills[skill].rank += 1;
            self.knowledge.skills_are_stale = true;
            self.notice(Notice::SkillAdvanced);
        }
        Time::Free
    }
}

impl Hero {
    /// What the next rank costs. Each level above the first gives a slot.
    fn slots_for(&self, skill: Skill) -> Option<u8> {
        let costs = if skill == Skill::BareHands { [1, 1, 2] } else { [1, 2, 3] };
        costs.get(usize::from(self.skills[skill].rank)).copied()
    }

    fn is_ready_to_advance(&self, skill: Skill) -> bool {
        let Training { rank, practice } = self.skills[skill];
        PRACTICE_TO_LEAVE.get(usize::from(rank)).is_some_and(|&needed| practice >= needed)
            && self.slots_for(skill).is_some_and(|cost| self.skill_slots_spent + cost < self.level)
    }

    pub(crate) fn can_enhance(&self, skill: Skill) -> bool {
        self.is_ready_to_advance(skill)
            && self.skills[skill].rank < self.role.highest_rank(skill) as u8
    }

    /// Gives just the practice that the next rank takes.
    pub(crate) fn make_ready(&mut self, skill: Skill) {
        let training = &mut self.skills[skill];
        training.practice =
            PRACTICE_TO_LEAVE.get(usize::from(training.rank)).copied().unwrap_or(u8::MAX);
    }
}
