//! Bots made of small parts.

use quaff_protocol::{Action, ErrorReply, Observation, Task};

use crate::toolkit::Navigator;
use crate::{Bot, Decision, Session};

/// What a strategy has to go on.
#[non_exhaustive]
pub struct Situation<'a> {
    pub view: &'a Observation,
    pub task: &'a Task,
    pub navigator: &'a Navigator,
}

/// One concern of a bot, such as eating or fighting.
pub trait Strategy: Send {
    /// Called once for every step, even when another strategy decides it.
    fn observe(&mut self, _situation: &Situation<'_>) {}

    /// What to do, or `None` to leave it to the next strategy.
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision>;
}

/// A bot that asks its strategies in order, and follows the first that has a proposal.
#[derive(Default)]
pub struct Strategist {
    strategies: Vec<Box<dyn Strategy>>,
    navigator: Navigator,
    was_refused: bool,
}

impl Strategist {
    /// Adds a strategy that goes before all those already there.
    #[must_use]
    pub fn first(mut self, strategy: impl Strategy + 'static) -> Self {
        self.strategies.insert(0, Box::new(strategy));
        self
    }

    /// Adds a strategy for when none of those already there has a proposal.
    #[must_use]
    pub fn then(mut self, strategy: impl Strategy + 'static) -> Self {
        self.strategies.push(Box::new(strategy));
        self
    }

    fn consult(&mut self, view: &Observation, task: &Task) -> Option<Decision> {
        self.navigator.observe(view);
        let situation = Situation { view, task, navigator: &self.navigator };
        self.strategies.iter_mut().for_each(|strategy| strategy.observe(&situation));
        self.strategies.iter_mut().find_map(|strategy| strategy.propose(&situation))
    }
}

impl Bot for Strategist {
    fn decide(&mut self, session: &dyn Session) -> Decision {
        if std::mem::take(&mut self.was_refused) {
            return Decision::new(Action::SEARCH, "the plan was refused; letting a turn pass");
        }
        let view = session.observation();
        let decision = self
            .consult(view, session.task())
            .unwrap_or_else(|| Decision::new(Action::Search { count: Some(10) }, "nothing to do"));
        self.navigator.follow(view, decision.action);
        decision
    }

    fn refused(&mut self, _error: &ErrorReply) {
        self.was_refused = true;
    }

    fn recall(&mut self, view: &Observation, task: &Task, action: Action) {
        // Strategies also remember as they propose, so they are asked as if in play.
        self.consult(view, task);
        self.navigator.follow(view, action);
    }
}
