//! The result of an autopsy, as data and in words.

use std::fmt;

use quaff_protocol::{Action, Observation};
use serde::Serialize;

use crate::action_text;

const HINDSIGHT: &str = "\
This autopsy has hindsight: its futures have new dice, but keep the facts that were hidden from the
hero. An action may do well here for a reason that the bot could not have known.";

/// The result of an autopsy. It does not depend on the number of jobs.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// Whether another action would have helped.
    pub diagnosis: Diagnosis,
    /// The step that the finding is about: that of the observation which the bot answered.
    pub step: u32,
    /// The number of the played action, which is `step + 1`. The recording's line for this
    /// decision has it as its `step`, and so has Python's `load_recording`.
    pub action_step: u32,
    /// The game's turn at that step.
    pub turn: u32,
    /// The hero's hit points at that step.
    pub hp: i32,
    /// The action that the bot chose.
    pub played: Choice,
    /// The action that is shown to do better than the played one, if there is one.
    pub best: Option<Choice>,
    /// The most promising of the other actions, the best first.
    pub alternatives: Vec<Choice>,
    /// How many futures each `survival` was measured on.
    pub futures: u32,
    /// How many turns the hero had to stay alive.
    pub horizon: u32,
    /// The name of the bot that played on after each action.
    pub follow_up: String,
    /// How many steps back from the death were looked at.
    pub examined: u32,
    /// The step at which the game ended.
    pub death_step: u32,
    /// The cause of death.
    pub cause: String,
    /// The state hash in the recording's end line, which tells this game from any other.
    pub game_hash: String,
    /// The note that the bot gave with the played action, if any.
    pub note: Option<String>,
    /// Whether the futures kept the facts that were hidden from the hero, and had only new dice.
    /// The best action may then be one that the bot could not have known to be good.
    pub hindsight: bool,
    #[serde(skip)]
    pub(super) view: Observation,
}

/// What an autopsy concludes about a death.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Diagnosis {
    /// Another action would have done better.
    Blunder,
    /// No other action would have done better, and the hero usually survives the played one.
    BadLuck,
    /// No other action would have done better, and the hero usually dies.
    Hopeless,
}

/// An action, and how well it does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// The action that was tried.
    pub action: Action,
    /// The share of futures in which the hero lives, from 0 to 1.
    pub survival: f64,
}

impl Finding {
    /// The finding in one line.
    pub fn headline(&self) -> String {
        let Self { step, hp, futures, examined, .. } = self;
        let did = action_text::did(self.played.action, Some(&self.view));
        let did = if did.starts_with("attacked") { "attacked" } else { &did };
        let survival = whole_percent(self.played.survival);
        let steps = if *examined == 1 { "step".into() } else { format!("{examined} steps") };
        let verdict = match (self.best, self.diagnosis) {
            (Some(best), _) => {
                let doing = action_text::doing(best.action, &self.view);
                let (initial, rest) = doing.split_at(1);
                format!(
                    "{}{rest} survives {}.",
                    initial.to_uppercase(),
                    whole_percent(best.survival)
                )
            }
            (None, Diagnosis::BadLuck) => {
                format!("No action would have helped in the last {steps}: it was bad luck.")
            }
            (None, _) => format!("No action would have helped in the last {steps}."),
        };
        format!("Step {step}, {hp} HP: {did}. Survives {survival} of {futures} futures. {verdict}")
    }
}

fn whole_percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { view, horizon, follow_up, .. } = self;
        writeln!(f, "{}\n\n{}\n", self.headline(), view.screen())?;
        writeln!(f, "Alive after {horizon} turns, with {follow_up} playing on:")?;
        let rivals = self.alternatives.iter().map(|choice| (choice, ""));
        for (choice, mark) in [(&self.played, ", as played")].into_iter().chain(rivals) {
            let subject =
                action_text::subject(choice.action, view).map(|subject| format!(" ({subject})"));
            let (doing, subject) =
                (action_text::doing(choice.action, view), subject.unwrap_or_default());
            writeln!(f, "{:>6}  {doing}{subject}{mark}", whole_percent(choice.survival))?;
        }
        if self.hindsight {
            writeln!(f, "\n{HINDSIGHT}")?;
        }
        writeln!(f, "\nThe game ended at step {}: {}.", self.death_step, self.cause)
    }
}
