//! What the protocol's replies say about a session.

use std::borrow::Cow;

use quaff_protocol::{Act, Answer, Delta, ErrorCode, ErrorReply, History, Seed, Started, View};

use crate::session::Session;

/// These serve quaff's server and Python package. None of them is a stable interface.
#[doc(hidden)]
impl Session {
    /// Whether an `act` repeats the last one. It is an error if it answers any other old step.
    pub fn is_resend(&self, act: &Act) -> Result<bool, ErrorReply> {
        let Some(answered) = act.step else { return Ok(false) };
        let (step, timeline) = (self.steps(), self.timeline());
        if answered == step {
            return Ok(false);
        }
        let last = || {
            let here = timeline.log.get(answered).map(|entry| entry.action);
            here.or_else(|| Some(timeline.earlier.as_ref()?.last_step()?.0))
        };
        if Some(answered) == step.checked_sub(1) && last() == Some(act.action) {
            return Ok(true);
        }
        let message = format!("step: this answers step {answered}, but the game is at {step}");
        Err(ErrorReply::new(ErrorCode::StaleStep, message))
    }

    /// The reply to the last `act`.
    pub fn stepped(&self) -> Answer<'_> {
        let as_delta = self.view() == View::Delta;
        Answer::Stepped {
            step: self.steps(),
            observation: (!as_delta).then(|| Cow::Borrowed(self.observation())),
            delta: as_delta.then(|| self.delta_before_upgrade().unwrap_or_else(|| self.delta())),
            text: self.text(),
        }
    }

    fn delta_before_upgrade(&self) -> Option<Delta<'_>> {
        let earlier = self.timeline().earlier.as_ref()?;
        let is_latest = self.steps() == self.timeline().log.first();
        let mut delta = earlier.last_step().filter(|_| is_latest)?.1.clone();
        delta.legal_actions = self.observation().legal_actions.as_deref().map(Cow::Borrowed);
        Some(delta)
    }

    /// The reply to the `start` or `fork` that made the session.
    pub fn started(&self, token: String) -> Answer<'_> {
        let game = self.current();
        Answer::Started(Started {
            token,
            seed: self.public_seed(),
            rules: game.scenario().rules,
            revision: game.revision(),
            bot_seed: game.bot_seed(),
            task: game.task(),
            step: game.steps(),
            observation: Cow::Borrowed(game.observation()),
            text: self.text(),
            history: self.opening_history().map(Cow::Borrowed),
        })
    }

    /// The reply to `observe` or `resume`.
    pub fn observed(&self) -> Answer<'_> {
        let game = self.current();
        Answer::Observed {
            task: game.task(),
            step: game.steps(),
            seed: self.public_seed(),
            bot_seed: game.bot_seed(),
            observation: Cow::Borrowed(game.observation()),
            text: self.text(),
        }
    }

    /// The seed, unless the game is sealed.
    pub fn public_seed(&self) -> Option<Seed> {
        (!self.is_sealed()).then(|| Seed(self.seed()))
    }

    /// The steps that led to a scenario that begins mid-game, while they are still the latest.
    pub fn opening_history(&self) -> Option<&History> {
        self.scenario().from.as_ref()?.history.as_ref().filter(|_| self.steps() == 0)
    }

    fn text(&self) -> Option<String> {
        (self.view() == View::Text).then(|| self.observation().describe(&self.current().task()))
    }
}
