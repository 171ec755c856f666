//! Raising skills.

use quaff_protocol::Action;

use crate::{Decision, Situation, Strategy};

/// Raises a skill as soon as NetHack allows it, which takes no time.
pub struct Enhance;

impl Strategy for Enhance {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let skill = *situation.view.can_enhance.as_ref()?.first()?;
        Some(Decision::new(Action::Enhance { skill }, "practice has paid off"))
    }
}
