//! How a game is shown in a list of games. A list does not wait for a game that is in the middle of
//! slow work: it shows that game as it was just before.

use quaff_protocol::spectator::{Details, State, Summary};

use super::hosted::{HostedSession, Owner, SessionState};
use crate::threads::lock;

// Both are in characters.
const LONGEST_DESCRIPTION: usize = 500;
const LONGEST_NOTE: usize = 200;

/// The state of a game that has no outcome.
impl From<Owner> for State {
    fn from(owner: Owner) -> Self {
        match owner {
            Owner::Connection(_) => Self::Playing,
            Owner::Nobody(_) => Self::Abandoned,
            Owner::Closed => Self::Closed,
        }
    }
}

impl HostedSession {
    /// Does work that may keep the session locked for long. `work` must not panic.
    pub(crate) fn while_busy<T>(
        &self,
        state: &mut SessionState,
        work: impl FnOnce(&mut SessionState) -> T,
    ) -> T {
        // Forks are never listed.
        *lock(&self.details_while_busy) =
            (!self.identity.is_fork).then(|| Box::new(self.details_of(state)));
        let result = work(state);
        *lock(&self.details_while_busy) = None;
        result
    }

    pub(crate) fn details(&self) -> Details {
        let earlier = lock(&self.details_while_busy).as_deref().cloned();
        earlier.unwrap_or_else(|| self.details_of(&self.lock()))
    }

    /// The `state` in its details, which is much less work than all of them.
    pub(crate) fn listed_state(&self) -> State {
        let earlier = lock(&self.details_while_busy).as_ref().map(|details| details.summary.state);
        earlier.unwrap_or_else(|| {
            let state = self.lock();
            if state.is_end_reported { State::Finished } else { state.owner.into() }
        })
    }

    fn details_of(&self, state: &SessionState) -> Details {
        let mut details = Details::from(self.summary(state));
        details.client.clone_from(&state.client);
        details.engine.clone_from(&state.session.current().scenario().engine);
        details.branch = state.session.observation().branch;
        details.note = last_note(state).map(|note| note.chars().take(LONGEST_NOTE).collect());
        details
    }

    pub(crate) fn summary(&self, state: &SessionState) -> Summary {
        let (game, view) = (state.session.current(), state.session.observation());
        // An ending that may yet be taken back must not unseal the game.
        let is_settled = state.saved_steps() == game.steps();
        let outcome = view.outcome.clone().filter(|_| is_settled);
        Summary {
            session: self.name.clone(),
            state: if outcome.is_some() { State::Finished } else { state.owner.into() },
            description: game.scenario().description.chars().take(LONGEST_DESCRIPTION).collect(),
            rules: game.scenario().rules,
            role: view.hero.role,
            seed: state.session.public_seed().filter(|_| is_settled || !state.session.was_sealed()),
            task: game.task(),
            first_step: state.session.timeline().log.first(),
            step: state.saved_steps(),
            turn: view.turn,
            depth: view.depth,
            score: view.score,
            hp: view.hero.hp,
            max_hp: view.hero.max_hp,
            outcome,
        }
    }
}

fn last_note(state: &SessionState) -> Option<&str> {
    state.session.timeline().log.get(state.saved_steps().checked_sub(1)?)?.note
}
