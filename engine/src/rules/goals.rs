//! Winning the game.

use quaff_protocol::scenario::Goal;
use quaff_protocol::{Attitude, Outcome};

use super::no_rule_for;
use crate::Game;

impl Game {
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(crate) fn check_goal(&mut self) {
        if let Some(turns) = self.setting.horizon.filter(|&turns| self.turn > turns) {
            self.end(Outcome::won(Goal::Survive { turns }));
        }
        let Some(goal) = self.goal else { return };
        let reached = match goal {
            Goal::Survive { turns } => self.turn > turns,
            Goal::KillAll => {
                let mut everyone = self.level.living().chain(self.dungeon.monsters());
                everyone.all(|monster| monster.attitude != Attitude::Hostile)
            }
            Goal::ReachDepth { depth } => self.level.depth() >= depth,
            Goal::MaxHp { at_least } => self.hero.own_hp.max >= at_least as i32,
            Goal::Amulet => self.hero.pack.gear().has_amulet,
            _ => return no_rule_for(goal),
        };
        if reached {
            self.end(Outcome::won(goal));
        }
    }
}
