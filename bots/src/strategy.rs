//! Bots made of small parts.

use quaff_protocol::scenario::Goal;
use quaff_protocol::{
    Action, ErrorReply, EventKind, Failure, Mark, Observation, Pos, Squares, Task,
};

use crate::parameters::Settings;
use crate::toolkit::danger::mark_fight;
use crate::toolkit::impressions::Impressions;
use crate::toolkit::{Journal, Memory, Navigator, Outfit, foes};
use crate::{Bot, Decision, Session};

/// What a strategy has to go on.
#[non_exhaustive]
pub struct Situation<'a> {
    /// The observation to answer. The real NetHack does not say which monsters sleep, or which are
    /// hostile to a hallucinating hero, so there those are guesses.
    pub view: &'a Observation,
    /// The game's goal and limits.
    pub task: &'a Task,
    /// Paths on the present level.
    pub navigator: &'a Navigator,
    /// What the bot has learned from earlier observations.
    pub memory: &'a Memory,
    /// What the bot has noted down for a long game. It stays empty unless the bot was made by
    /// [`Strategist::with_journal`].
    pub journal: &'a Journal,
    pub(crate) settings: &'a Settings,
}

impl<'a> Situation<'a> {
    /// Whether there is time for a chore: no foe is in view, and none is striking unseen.
    pub fn is_calm(&self) -> bool {
        foes(self.view).next().is_none() && !self.memory.is_under_attack(self.view)
    }

    /// Sets out for the nearest of some squares, by a safe route.
    pub fn go_to(&self, goals: &Squares, purpose: &'static str) -> Option<Decision> {
        let route = self.navigator.safe_route(self.view, goals)?;
        Some(self.navigator.advance(self.view, route, purpose))
    }

    /// The hero's gear, as the journal judges it.
    pub fn outfit(&self) -> Outfit<'a> {
        Outfit::new(self.view, self.journal)
    }

    pub(crate) fn prayer_chance(&self) -> f32 {
        self.journal.prayer_chance(self.view)
    }

    pub(crate) fn must_kill(&self) -> bool {
        self.task.goal == Some(Goal::KillAll)
    }

    pub(crate) fn must_endure(&self) -> bool {
        matches!(self.task.goal, Some(Goal::Survive { .. }))
    }

    /// The max HP that the goal still asks for.
    pub(crate) fn max_hp_wanted(&self) -> Option<i32> {
        let Some(Goal::MaxHp { at_least }) = self.task.goal else { return None };
        Some(at_least as i32 - self.view.hero.max_hp)
    }
}

/// One concern of a bot, such as eating or fighting.
pub trait Strategy: Send {
    /// Called once for every step, even when another strategy decides it.
    fn observe(&mut self, _situation: &Situation<'_>) {}

    /// What to do, or `None` to leave it to the next strategy.
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision>;
}

/// A bot that asks its strategies in order, and follows the first that has a proposal.
///
/// It passes over a proposal that has just been refused or has failed, and it quits when it has
/// long made no progress, so a gap in its strategies cannot make it loop. To each decision it
/// adds marks for the foes in view.
#[derive(Default)]
pub struct Strategist {
    strategies: Vec<Box<dyn Strategy>>,
    navigator: Navigator,
    memory: Memory,
    journal: Journal,
    keeps_journal: bool,
    impressions: Impressions,
    settings: Settings,
    last_action: Option<Action>,
    was_refused: bool,
    /// What has come to nothing, and on which turn and square.
    futile: Vec<Action>,
    futile_at: (u32, Pos),
}

impl Strategist {
    /// One for a whole game of NetHack, with no strategies yet. It keeps a [`Journal`], and its
    /// navigator is [careful](Navigator::careful). Gaining experience counts as progress, and a
    /// decision with no other marks has one on the hero's square.
    pub fn with_journal() -> Self {
        Self {
            keeps_journal: true,
            navigator: Navigator::careful(),
            impressions: Impressions::wary(),
            ..Self::default()
        }
    }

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

    /// Takes over the navigator and the memory of another, to play on in a fork of its game.
    #[must_use]
    pub fn remembering(self, other: &Self) -> Self {
        Self {
            navigator: other.navigator.clone(),
            memory: other.memory.clone(),
            journal: other.journal.clone(),
            impressions: other.impressions.clone(),
            settings: other.settings,
            ..self
        }
    }

    pub(crate) fn with(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    pub(crate) fn situation<'a>(&'a self, view: &'a Observation, task: &'a Task) -> Situation<'a> {
        Situation {
            view,
            task,
            navigator: &self.navigator,
            memory: &self.memory,
            journal: &self.journal,
            settings: &self.settings,
        }
    }

    /// Takes in an observation, and says what it would do.
    pub(crate) fn consult(&mut self, view: &Observation, task: &Task) -> Decision {
        let is_new = !std::mem::take(&mut self.was_refused);
        if is_new {
            self.impressions.observe(view);
        }
        let guessed = self.impressions.fill_in(view);
        let view = guessed.as_ref().unwrap_or(view);
        if is_new {
            let discovered = self.navigator.observe(view);
            self.memory.observe(view, task, discovered);
            if self.keeps_journal {
                self.journal.observe(view, &self.navigator);
                self.navigator.keep_off(&self.journal.perilous_squares());
                if self.journal.has_gained() && view.branch.is_some() {
                    self.memory.renew_patience();
                }
            }
        }
        if self.futile_at != (view.turn, view.hero.pos()) {
            self.futile_at = (view.turn, view.hero.pos());
            self.futile.clear();
        } else if !is_new || has_failed(view) {
            self.futile.extend(self.last_action);
        }
        if self.memory.frustration(task) >= 1.0 {
            return self
                .marked(view, Decision::new(Action::Quit, "nothing has worked for a long time"));
        }
        let situation = Situation {
            view,
            task,
            navigator: &self.navigator,
            memory: &self.memory,
            journal: &self.journal,
            settings: &self.settings,
        };
        if is_new {
            self.strategies.iter_mut().for_each(|strategy| strategy.observe(&situation));
        }
        let mut proposals = self.strategies.iter_mut().filter_map(|one| one.propose(&situation));
        let mut decision = proposals
            .find(|decision| !self.futile.contains(&decision.action))
            .unwrap_or_else(|| Decision::new(Action::Search { count: Some(20) }, "nothing to do"));
        mark_fight(view, &mut decision);
        self.marked(view, decision)
    }

    fn marked(&self, view: &Observation, decision: Decision) -> Decision {
        let is_bare = self.keeps_journal && decision.marks.is_empty();
        decision.mark(is_bare.then(|| Mark::at(view.hero.pos()).colored("yellow")))
    }

    /// Notes the action that answers the observation, whoever chose it.
    pub(crate) fn commit(&mut self, view: &Observation, action: Action) {
        self.navigator.follow(view, action);
        self.journal.follow(action);
        self.last_action = Some(action);
    }
}

fn has_failed(view: &Observation) -> bool {
    view.events.iter().any(|event| {
        matches!(event.kind, EventKind::ActionFailed { reason } if reason != Failure::DoorResists)
    })
}

impl Bot for Strategist {
    fn decide(&mut self, session: &dyn Session) -> Decision {
        let decision = self.consult(session.observation(), session.task());
        self.commit(session.observation(), decision.action);
        decision
    }

    fn refused(&mut self, _error: &ErrorReply) {
        self.was_refused = true;
    }

    fn recall(&mut self, view: &Observation, task: &Task, action: Action) {
        // Strategies also remember as they propose, so they are asked as if in play.
        self.consult(view, task);
        self.commit(view, action);
        self.memory.renew_patience();
    }
}
