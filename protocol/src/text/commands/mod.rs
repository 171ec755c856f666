//! Text commands as a player would give them, some of which take many steps.
//!
//! A command sees only observations, and gives only ordinary actions. So it plays the same in a
//! client and in a server, on any engine, and cannot use what the hero does not know.

mod advice;
mod chores;
mod errand;
mod journey;
mod lookout;
mod names;
mod obstacles;
mod order;
mod reading;
mod rest;
mod run;
mod synonyms;

use self::chores::{PickUpAll, Undress};
use self::errand::Errand;
use self::journey::Journey;
use self::lookout::{Lookout, is_routine};
use self::order::Order;
use self::rest::Rest;
use self::run::Run;
use super::prompt::help;
use super::view::Telling;
use super::wording::counted;
use crate::{Action, ErrorReply, Event, Observation, Pos, Reason, Refusal, Task};

/// The most steps that one command takes.
const MOST_STEPS: u32 = 200;
/// How many of the latest events are kept for the text.
const MOST_EVENTS: usize = 1000;

/// A text command that is being carried out, such as "north", "quaff healing" or "explore".
///
/// Play each action that [`next_action`](Self::next_action) gives until there is none, and tell
/// [`refused`](Self::refused) if the game refuses one. Then show the player the [`text`](Self::text).
///
/// ```
/// use quaff_protocol::player::{Error, Session};
/// use quaff_protocol::TextCommand;
///
/// fn play(game: &mut dyn Session, command: &str) -> Result<String, Error> {
///     let mut command = TextCommand::read(command, game.observation(), game.task())?;
///     while let Some(action) = command.next_action(game.observation()) {
///         match game.act(&action.into()) {
///             Err(Error::Refused(error)) => command.refused(error, game.observation())?,
///             result => result?,
///         }
///     }
///     Ok(command.text(game.observation()))
/// }
/// ```
pub struct TextCommand {
    plan: Plan,
    task: Task,
    lookout: Lookout,
    /// The action that was given out last, and has not been answered yet.
    pending: Option<Action>,
    steps: u32,
    events: Vec<Event>,
    is_finished: bool,
    stopped: Option<String>,
}

enum Plan {
    Look,
    Help,
    /// With the turn on which it began.
    Single(Action, u32),
    Many(Errand),
}

impl TextCommand {
    /// Reads a command that answers this observation. An error says what would work.
    ///
    /// Whatever [`Action::from_command`] reads means that action.
    pub fn read(command: &str, view: &Observation, task: &Task) -> Result<Self, ErrorReply> {
        let order = reading::read(command, view);
        if view.outcome.is_some() && !matches!(order, Ok(Order::Look | Order::Help | Order::Act(_)))
        {
            return Err(Refusal::from(Reason::GameOver).into());
        }
        Ok(Self::of(order.map_err(|error| advice::advised(error, None, view))?, view, task))
    }

    /// The command that takes just this action.
    pub fn of_action(action: Action, view: &Observation, task: &Task) -> Self {
        Self::of(Order::Act(action), view, task)
    }

    fn of(order: Order, view: &Observation, task: &Task) -> Self {
        let plan = match order {
            Order::Look => Plan::Look,
            Order::Help => Plan::Help,
            Order::Act(action) => Plan::Single(action, view.turn),
            Order::Explore => Plan::Many(Errand::Journey(Journey::new(None, view).into())),
            Order::Travel(to) => Plan::Many(Errand::Journey(Journey::new(Some(*to), view).into())),
            Order::Run(dir, count) => Plan::Many(Errand::Run(Run::new(dir, count).into())),
            Order::Rest(turns) => Plan::Many(Errand::Rest(Rest::new(turns, view, task))),
            Order::Undress => Plan::Many(Errand::Undress(Undress::default())),
            Order::PickUpAll => Plan::Many(Errand::PickUpAll(PickUpAll::new(view))),
        };
        let lookout = Lookout::new(view, matches!(plan, Plan::Many(Errand::Undress(_))));
        let (task, events) = (*task, Vec::new());
        Self {
            plan,
            task,
            lookout,
            pending: None,
            steps: 0,
            events,
            is_finished: false,
            stopped: None,
        }
    }

    /// The action to play now, or `None` when the command is done. Each call after the first must
    /// get the observation that followed the last action.
    pub fn next_action(&mut self, view: &Observation) -> Option<Action> {
        if self.pending.take().is_some() {
            self.steps += 1;
            self.events.retain(|event| !is_routine(event));
            self.events.extend_from_slice(&view.events);
            self.events.drain(..self.events.len().saturating_sub(MOST_EVENTS));
        }
        if self.is_finished {
            return None;
        }
        match self.plan {
            Plan::Look | Plan::Help => {}
            Plan::Single(action, _) if self.steps == 0 => self.pending = Some(action),
            Plan::Single(action, began) if was_cut_short(action, began, view) => {
                let why = self.lookout.danger(view).or_else(|| lookout::news(view));
                let why = why
                    .or_else(|| lookout::failure(view))
                    .unwrap_or_else(|| "something interrupted you".into());
                self.stopped = Some(format!("Stopped early: {why}."));
            }
            Plan::Single(..) => {}
            Plan::Many(ref mut errand) => {
                let alarm = match self.steps {
                    _ if view.outcome.is_some() => Some("the game is over".into()),
                    0 => errand.objection(&mut self.lookout, view),
                    _ => errand.alarm(&mut self.lookout, view),
                };
                match alarm.map_or_else(|| errand.next(view), Err) {
                    Ok(action) if self.steps < MOST_STEPS => self.pending = Some(action),
                    Ok(_) => self.stop("that is the most for one command; send it again to go on"),
                    Err(why) => self.stop(&why),
                }
            }
        }
        self.is_finished = self.pending.is_none();
        self.pending
    }

    fn stop(&mut self, why: &str) {
        self.stopped = Some(match self.steps {
            0 => format!("Stopped before the first step: {why}."),
            steps => format!("Stopped after {}: {why}.", counted(steps, "step")),
        });
    }

    /// Ends the command, since the game refused its last action. If no step was taken, the refusal
    /// comes back with advice. Otherwise it is the reason why the command stopped.
    pub fn refused(&mut self, error: ErrorReply, view: &Observation) -> Result<(), ErrorReply> {
        let action = self.pending.take();
        self.is_finished = true;
        if self.steps == 0 {
            return Err(advice::advised(error, action, view));
        }
        self.stop(&format!("the next step was refused, as {}", error.message));
        Ok(())
    }

    /// Adds what would work to an error that is about no command, such as a faulty typed action.
    pub fn advised(error: ErrorReply, view: &Observation) -> ErrorReply {
        advice::advised(error, None, view)
    }

    /// A sentence that says why it stopped. A command that is one whole action has none.
    pub fn stopped(&self) -> Option<&str> {
        self.stopped.as_deref()
    }

    /// The answer for the player: the text view, with the events of all the steps and the reason
    /// for stopping. For `look` it is the full view, and for `help` the commands come first.
    pub fn text(&self, view: &Observation) -> String {
        let is_full = matches!(self.plan, Plan::Look);
        let events = if is_full { &view.events } else { &self.events };
        let told = Telling { is_full, events, stopped: self.stopped() }.of(view, &self.task);
        if matches!(self.plan, Plan::Help) { format!("{}{told}", help()) } else { told }
    }
}

/// Whether the engine ended an action of many turns before it was done.
fn was_cut_short(action: Action, began: u32, view: &Observation) -> bool {
    view.outcome.is_none()
        && match action {
            Action::Travel { x, y } => view.hero.pos() != Pos::new(x, y),
            // A fast hero needs fewer turns than there are actions.
            Action::Wait { count: Some(count) } | Action::Search { count: Some(count) } => {
                view.turn.saturating_sub(began) < count / 2
            }
            _ => false,
        }
}
