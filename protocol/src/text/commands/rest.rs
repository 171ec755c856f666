//! `rest`.

use super::order::Next;
use crate::text::danger::{foes, is_threat, is_undressed};
use crate::text::wording::counted;
use crate::{Action, Hunger, Observation, Task};

/// The most turns that pass between two looks, while no threat is in sight.
const STRETCH: u32 = 5;

pub(super) struct Rest {
    began: u32,
    /// Without it, the rest goes on until the hero is healed.
    turns: Option<u32>,
    regenerates: bool,
}

impl Rest {
    pub(super) fn new(turns: Option<u32>, view: &Observation, task: &Task) -> Self {
        Self { began: view.turn, turns, regenerates: task.world.regeneration }
    }

    pub(super) fn next(&self, view: &Observation) -> Next {
        let (hero, rested) = (&view.hero, view.turn.saturating_sub(self.began));
        let has_nurse = is_undressed(view) && view.monsters.iter().any(|it| it.kind.is_nurse());
        let anyway = if rested == 0 { "; rest 20 would wait anyway" } else { "" };
        let left = match self.turns {
            Some(turns) if rested >= turns => {
                return Err(format!("you rested {}", counted(rested, "turn")));
            }
            Some(turns) => turns - rested,
            None if hero.hp >= hero.max_hp => return Err(format!("your HP is full{anyway}")),
            None if !self.regenerates && !has_nurse => {
                return Err(format!("HP does not come back with time in this scenario{anyway}"));
            }
            None => STRETCH,
        };
        if hero.hunger >= Hunger::Weak {
            return Err("you are too hungry to rest".into());
        }
        let count = if has_nurse || foes(view).any(is_threat) { 1 } else { left.min(STRETCH) };
        Ok(Action::Wait { count: (count > 1).then_some(count) })
    }
}
