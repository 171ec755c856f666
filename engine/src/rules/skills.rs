//! Skills. With no prompts, a skill advances as soon as it can.

use quaff_catalog::{Rank, Skill};
use quaff_protocol::Notice;

use crate::Game;
use crate::state::Training;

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
        const BARE_HANDED: [(i32, i32); 4] = [(1, 0), (1, 1), (2, 1), (2, 2)];
        let Some(skill) = skill else { return (0, 0) };
        let terms = if skill == Skill::BareHands { BARE_HANDED } else { WITH_WEAPONS };
        terms[usize::from(self.hero.skills[skill].rank)]
    }

    pub(crate) fn practice(&mut self, skill: Skill) {
        let hero = &mut self.hero;
        let training = &mut hero.skills[skill];
        training.practice = training.practice.saturating_add(1);
        let rank = usize::from(training.rank);
        let costs = if skill == Skill::BareHands { [1, 1, 2] } else { [1, 2, 3] };
        if PRACTICE_TO_LEAVE.get(rank).is_some_and(|&needed| training.practice >= needed)
            && hero.skill_slots_spent + costs[rank] < hero.level
        {
            hero.skill_slots_spent += costs[rank];
            training.rank += 1;
            self.notice(Notice::SkillAdvanced);
        }
    }
}
