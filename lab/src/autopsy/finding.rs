//! The result of an autopsy, as data and in words.

use std::fmt;

use quaff_protocol::{Action, Observation};
use serde::Serialize;

use super::{Autopsy, Record, Suspect, Trial};
use crate::wording;

/// The result of an autopsy. It does not depend on the number of jobs.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    pub diagnosis: Diagnosis,
    /// Of the observation that was answered, as on `act`.
    pub step: u32,
    pub turn: u32,
    pub hp: i32,
    pub played: Choice,
    /// `None` unless an action is shown to do better than the one played.
    pub best: Option<Choice>,
    /// The most promising of the other actions, the best first.
    pub alternatives: Vec<Choice>,
    /// How many futures each `survival` was measured on.
    pub futures: u32,
    pub horizon: u32,
    pub follow_up: String,
    /// How many steps back from the death were looked at.
    pub examined: u32,
    pub death_step: u32,
    pub cause: String,
    #[serde(skip)]
    view: Observation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Diagnosis {
    /// Another action would have done better.
    Blunder,
    /// None would, and the one played usually lives.
    BadLuck,
    /// None would, and the one played usually dies.
    Hopeless,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Choice {
    pub action: Action,
    /// The share of futures in which the hero lives, from 0 to 1.
    pub survival: f64,
}

impl Finding {
    pub(super) fn new(
        autopsy: &Autopsy,
        record: &Record,
        suspect: &Suspect<'_>,
        is_confirmed: bool,
        examined: u32,
    ) -> Self {
        let choice = |trial: &Trial| Choice { action: trial.action, survival: trial.survival() };
        let played = choice(&suspect.trials[0]);
        let mut alternatives: Vec<_> = suspect.trials[1..].iter().map(choice).collect();
        // The action that was put to the test stays first, even if another now edges it out.
        let best = alternatives.first().copied().filter(|_| is_confirmed);
        alternatives[usize::from(is_confirmed)..]
            .sort_by(|one, other| other.survival.total_cmp(&one.survival));
        let view = suspect.moment.game.observation().clone();
        Self {
            diagnosis: match best {
                Some(_) => Diagnosis::Blunder,
                None if played.survival >= 0.5 => Diagnosis::BadLuck,
                None => Diagnosis::Hopeless,
            },
            step: suspect.moment.game.steps(),
            turn: view.turn,
            hp: view.hero.hp,
            played,
            best,
            alternatives,
            futures: autopsy.futures,
            horizon: autopsy.horizon,
            follow_up: autopsy.follow_up.name().to_owned(),
            examined,
            death_step: record.last.game.steps() + 1,
            cause: record.cause.clone(),
            view,
        }
    }

    /// The finding in one line.
    pub fn headline(&self) -> String {
        let Self { step, hp, futures, examined, .. } = self;
        let did = wording::did(self.played.action, Some(&self.view));
        let did = if did.starts_with("attacked") { "attacked" } else { &did };
        let survival = whole_percent(self.played.survival);
        let steps = if *examined == 1 { "step".into() } else { format!("{examined} steps") };
        let verdict = match (self.best, self.diagnosis) {
            (Some(best), _) => {
                let doing = wording::doing(best.action, &self.view);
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
                wording::subject(choice.action, view).map(|subject| format!(" ({subject})"));
            let (doing, subject) =
                (wording::doing(choice.action, view), subject.unwrap_or_default());
            writeln!(f, "{:>6}  {doing}{subject}{mark}", whole_percent(choice.survival))?;
        }
        writeln!(f, "\nThe game ended at step {}: {}.", self.death_step, self.cause)
    }
}
