//! A guard against going round in circles.

use crate::{Decision, Situation, Strategy};

/// A strategy may decide this many steps in which the hero gets nowhere.
const PATIENCE: u32 = 160;
/// It is then passed over for this many turns, and longer each time that it happens on a level.
const BREAK: u32 = 150;

/// Wraps a strategy, and passes over it for a while once it has long got the hero nowhere. So two
/// that undo each other's work cannot keep the others from their turn.
pub struct Chore<S> {
    strategy: S,
    /// The depth, the experience and the number of known squares.
    progress: (u8, u32, u32),
    fruitless_steps: u32,
    breaks: u32,
    resumes_on: u32,
}

impl<S: Strategy> Chore<S> {
    /// Guards this strategy.
    pub fn new(strategy: S) -> Self {
        Self { strategy, progress: (0, 0, 0), fruitless_steps: 0, breaks: 0, resumes_on: 0 }
    }
}

impl<S: Strategy> Strategy for Chore<S> {
    fn observe(&mut self, situation: &Situation<'_>) {
        self.strategy.observe(situation);
    }

    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let view = situation.view;
        if view.depth != self.progress.0 {
            (self.breaks, self.resumes_on) = (0, 0);
        }
        if view.turn < self.resumes_on {
            return None;
        }
        let decision = self.strategy.propose(situation)?;
        let progress =
            (view.depth, view.hero.experience, situation.navigator.chart().known.count());
        let has_progressed = std::mem::replace(&mut self.progress, progress) != progress;
        self.fruitless_steps = if has_progressed { 0 } else { self.fruitless_steps + 1 };
        if self.fruitless_steps >= PATIENCE {
            (self.fruitless_steps, self.breaks) = (0, self.breaks + 1);
            self.resumes_on = view.turn + BREAK * self.breaks;
        }
        Some(decision)
    }
}
