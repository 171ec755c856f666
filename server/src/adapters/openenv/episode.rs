//! One game of an OpenEnv client.

use quaff_protocol::{
    Act, Action, Answer, Ending, ErrorCode, ErrorReply, Observation, Reason, Refusal, Request,
    Start, Task, TextCommand,
};
use quaff_session::internal::append_json;
use serde_json::Value;

use super::messages::{Failure, FailureCode, Move, Observed, Opening, Response};
use crate::handler::{Body, Handler};
use crate::threads::run_blocking_if;

pub(super) struct Episode {
    pub(super) session: String,
    /// The client's name for it, or else the session's.
    pub(super) id: Value,
    pub(super) step: u32,
    task: Task,
    observation: Observation,
}

impl Episode {
    /// Starts a game, and writes its first observation.
    pub(super) fn start(
        handler: &mut Handler,
        start: Start,
        id: Option<Value>,
        out: &mut Vec<u8>,
    ) -> Result<Self, ErrorReply> {
        let mut begun = None;
        handler.handle(&Request::Start(start), &mut |reply| {
            if let Body::Started { answer: Answer::Started(started), .. } = reply.body {
                let session = reply.session.unwrap_or_default().to_owned();
                let id = id.clone().unwrap_or_else(|| session.as_str().into());
                let (step, task) = (started.step, started.task);
                let observation = started.observation.clone().into_owned();
                begun = Some((Self { session, id, step, task, observation }, started.seed));
            }
        })?;
        let (episode, seed) = begun.expect("a start that is not refused is answered with started");
        let text = episode.observation.describe(&episode.task);
        episode.write(&text, None, Some(Opening { seed, task: episode.task }), out);
        Ok(episode)
    }

    pub(super) fn is_done(&self) -> bool {
        self.observation.outcome.is_some()
    }

    /// Takes all the steps of a move, and writes the observation after them.
    pub(super) fn play(
        &mut self,
        handler: &mut Handler,
        asked: Result<Move, ErrorReply>,
        out: &mut Vec<u8>,
    ) -> Result<(), Failure> {
        let command = self.carry_out(handler, asked).map_err(|error| self.failure(error))?;
        self.write(&command.text(&self.observation), command.stopped(), None, out);
        Ok(())
    }

    fn carry_out(
        &mut self,
        handler: &mut Handler,
        asked: Result<Move, ErrorReply>,
    ) -> Result<TextCommand, ErrorReply> {
        let (view, task) = (&self.observation, &self.task);
        let mut command = match asked.map_err(|error| TextCommand::advised(error, view))? {
            // Even a `look` is refused, since it would give the last reward again.
            _ if self.is_done() => return Err(Refusal::from(Reason::GameOver).into()),
            Move::Typed(action) => TextCommand::of_action(action, view, task),
            Move::Text(text) => TextCommand::read(&text, view, task)?,
        };
        let mut take_steps = |most: usize| {
            for _ in 0..most {
                let Some(action) = command.next_action(&self.observation) else { return Ok(false) };
                if let Err(error) = self.act(handler, action) {
                    command.refused(error, &self.observation)?;
                }
            }
            Ok::<_, ErrorReply>(true)
        };
        // The second call ends a command of one action. One that goes on is slow work.
        let goes_on = take_steps(2)?;
        run_blocking_if(goes_on, || take_steps(usize::MAX))?;
        Ok(command)
    }

    /// The episode changes only once the step is saved.
    fn act(&mut self, handler: &mut Handler, action: Action) -> Result<(), ErrorReply> {
        let mut next = None;
        handler.handle(&Request::Act(Act::new(&self.session, action)), &mut |reply| {
            if let Body::Answer(Answer::Stepped { step, observation: Some(whole), .. }) = reply.body
            {
                next = Some((*step, whole.clone().into_owned()));
            }
        })?;
        (self.step, self.observation) = next.expect("an episode is in the full view");
        Ok(())
    }

    fn write(
        &self,
        text: &str,
        stopped: Option<&str>,
        opening: Option<Opening>,
        out: &mut Vec<u8>,
    ) {
        let Self { observation, step, .. } = self;
        let reward = match observation.outcome.as_ref().map(|outcome| outcome.ending) {
            Some(Ending::Won) => 1.0,
            Some(Ending::Died) => -1.0,
            _ => 0.0,
        };
        let commands = observation.legal_actions.iter().flatten().map(Action::command).collect();
        let observation = Observed { observation, text, stopped, step: *step, commands, opening };
        append_json(out, &Response::Observation { observation, reward, done: self.is_done() });
    }

    fn failure(&self, mut error: ErrorReply) -> Failure {
        if self.is_done() {
            error.message += ". Send reset to play again";
        }
        match error.code {
            // The action asked for too much. The server is not full.
            ErrorCode::LimitExceeded => Failure { code: FailureCode::ExecutionError, error },
            _ => error.into(),
        }
    }
}
