//! What a bot is, and the loop that plays one.

use quaff_protocol::player::{Decision, Error, Session};
use quaff_protocol::{Action, ErrorCode, ErrorReply, Observation, Outcome, Task};

/// After this many refusals in a row, a bot is taken to be stuck.
const PATIENCE: u32 = 100;

/// A player. It may be handed a game at any step, not only the first.
pub trait Bot {
    /// Chooses the next action. The session has the observation, and can be forked.
    fn decide(&mut self, session: &dyn Session) -> Decision;

    /// The last decision was an illegal action. The bot will be asked again.
    fn refused(&mut self, _error: &ErrorReply) {}

    /// One of the steps that led to a game which begins midway: `action` answered `observation`.
    fn recall(&mut self, _observation: &Observation, _task: &Task, _action: Action) {}
}

/// A closure is a bot without hooks.
impl<F: FnMut(&Observation) -> Decision> Bot for F {
    fn decide(&mut self, session: &dyn Session) -> Decision {
        self(session.observation())
    }
}

/// Gives a bot its memory of the steps before the game's first, if there were any.
pub fn recall(bot: &mut dyn Bot, session: &dyn Session) {
    let Some(history) = session.history().filter(|_| session.step() == 0) else { return };
    let mut observation = history.observation.clone();
    for step in &history.steps {
        bot.recall(&observation, session.task(), step.action);
        observation.apply(step.delta.clone());
    }
}

/// Plays a game to its end.
pub fn play(bot: &mut dyn Bot, session: &mut dyn Session) -> Result<Outcome, Error> {
    play_watched(bot, session, |_, _| {})
}

/// Plays a game to its end, showing `watch` each accepted decision and what came of it.
pub fn play_watched(
    bot: &mut dyn Bot,
    session: &mut dyn Session,
    mut watch: impl FnMut(&Decision, &Observation),
) -> Result<Outcome, Error> {
    recall(bot, session);
    let mut refusals = 0;
    loop {
        if let Some(outcome) = &session.observation().outcome {
            return Ok(outcome.clone());
        }
        let decision = bot.decide(session);
        match session.act(&decision) {
            Ok(()) => {
                refusals = 0;
                watch(&decision, session.observation());
            }
            Err(Error::Refused(last))
                if matches!(last.code, ErrorCode::IllegalAction | ErrorCode::Unsupported) =>
            {
                refusals += 1;
                if refusals == PATIENCE {
                    return Err(Error::Stuck { times: refusals, last });
                }
                bot.refused(&last);
            }
            Err(error) => return Err(error),
        }
    }
}
