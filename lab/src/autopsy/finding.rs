//! The result of an autopsy, as data and in words.

use std::fmt;

use quaff_protocol::Observation;
use serde::Serialize;

use super::judgement::Judgement;
use super::mistake::{Mistake, whole_percent, with_subject};
use super::trial::Choice;
use crate::action_text;
use crate::text::{plural, printable};

/// A smaller gain in survival is told as none.
const NO_HELP: f64 = 0.02;
const TIE: &str = "\
The action that is named above is the most sensible one. The lead of the others is small, or may be
chance.";
pub(super) const HINDSIGHT: &str = "\
This autopsy has hindsight: its futures have new dice, but keep the facts that were hidden from the
hero. An action may do well here for a reason that the bot could not have known.";

/// The result of an autopsy. It does not depend on the number of jobs.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// What the autopsy concludes.
    pub verdict: Judgement,
    /// The same in a sentence or two.
    pub explanation: String,
    /// A coarser verdict, which tells only whether a blunder is proven.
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
    /// The action that is proven to do better than the played one, if there is one.
    pub best: Option<Choice>,
    /// The action that does better, whether that is proven or not.
    pub better: Option<Choice>,
    /// For a small risk, how many times the bot took it in this game.
    pub times: Option<u32>,
    /// For a game that was lost earlier, the step at which it was.
    pub lost_since: Option<u32>,
    /// Every decision that is shown to have helped to lose the game, the costliest first.
    pub mistakes: Vec<Mistake>,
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

/// Whether a blunder is proven. [`Judgement`] tells more cases apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Diagnosis {
    /// Another action is proven to do better.
    Blunder,
    /// No other action is proven to do better, and the hero usually survives the played one.
    BadLuck,
    /// No other action is proven to do better, and the hero usually dies.
    Hopeless,
}

impl Finding {
    /// The finding in one line.
    pub fn headline(&self) -> String {
        let Self { step, hp, futures, .. } = self;
        let did = action_text::did(self.played.action, Some(&self.view));
        let did = if did.starts_with("attacked") { "attacked" } else { &did };
        let (survival, others) = (whole_percent(self.played.survival), self.on_other_actions());
        format!("Step {step}, {hp} HP: {did}. Survives {survival} of {futures} futures. {others}")
    }

    fn on_other_actions(&self) -> String {
        if let Some(better) = self.better {
            let doing = action_text::doing(better.action, &self.view);
            let (initial, rest) = doing.split_at(1);
            let survival = whole_percent(better.survival);
            return format!("{}{rest} survives {survival}.", initial.to_uppercase());
        }
        let top = self.alternatives.iter().map(|it| it.survival).fold(0.0, f64::max);
        if top - self.played.survival < NO_HELP {
            "No action would have helped here.".into()
        } else {
            format!("The best other action survives {}, which may be chance.", whole_percent(top))
        }
    }

    /// The verdict in words.
    pub(super) fn explain(&self) -> String {
        self.explain_verdict() + &self.explain_early_cause().unwrap_or_default()
    }

    /// Names the costliest mistake if the horizon hides it, so that the step's rule is not blamed.
    fn explain_early_cause(&self) -> Option<String> {
        let Mistake { step, cost, note, advice, harm, horizon, .. } = self.mistakes.first()?;
        let is_told = *step == self.step || Some(*step) == self.lost_since;
        let gain = match harm {
            Some(harm) => format!("would have spared the hero {harm}"),
            None => "was better in the long run".into(),
        };
        let (share, note) = (whole_percent(*cost), quoted_note(note.as_deref()));
        (!is_told && *horizon != Some(self.horizon)).then(|| {
            format!(
                " But {share} of the loss goes back to step {step} ({note}), where {advice} {gain}."
            )
        })
    }

    fn explain_verdict(&self) -> String {
        let examined = plural(self.examined.into(), "step");
        match (self.verdict, self.times.unwrap_or(1)) {
            (Judgement::Blunder, _) => {
                "A proven blunder: the gain is too large to be chance.".into()
            }
            (Judgement::LikelyBlunder, _) => {
                "A likely blunder: the gain may be chance, and more futures would settle it.".into()
            }
            (Judgement::SmallRisk, 1) => {
                "A small risk that could be avoided. Taken again and again, it adds up.".into()
            }
            (Judgement::SmallRisk, times) => format!(
                "A small risk that the bot takes again and again: {times} times in this game."
            ),
            (Judgement::LostEarlier, _) => self.explain_loss(),
            (Judgement::BadLuck, _) => {
                format!("It was bad luck: no mistake was found in the last {examined}.")
            }
        }
    }

    fn explain_loss(&self) -> String {
        let since = self.lost_since.unwrap_or(self.step);
        let steps = plural(self.death_step.saturating_sub(since).into(), "step");
        let cause = match self.mistakes.iter().find(|mistake| mistake.step == since) {
            Some(Mistake { harm: Some(harm), advice, .. }) => {
                format!("There, {advice} would have spared the hero {harm}.")
            }
            Some(Mistake { advice, .. }) => format!("There, {advice} was better in the long run."),
            None => "From there on, the hero dies in most futures.".into(),
        };
        format!("Lost since step {since}, {steps} before the end. {cause}")
    }

    /// Whether there is more to the mistakes than the headline tells.
    fn has_other_mistakes(&self) -> bool {
        self.mistakes.iter().any(|it| it.step != self.step || it.horizon != Some(self.horizon))
    }
}

/// A note on one line, in quotes.
pub(super) fn quoted_note(note: Option<&str>) -> String {
    let on_one_line = |note: &str| note.replace(['\n', '\t'], " ");
    note.map_or("no note".into(), |note| format!("\"{}\"", printable(&on_one_line(note))))
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { view, horizon, follow_up, .. } = self;
        writeln!(f, "{}\n{}", self.headline(), self.explanation)?;
        if self.note.is_some() {
            let (step, note) = (self.step, quoted_note(self.note.as_deref()));
            writeln!(f, "The bot's note at step {step}: {note}")?;
        }
        writeln!(f, "\n{}\n", view.screen())?;
        writeln!(f, "Alive after {horizon} turns, with {follow_up} playing on:")?;
        let rivals = self.alternatives.iter().map(|choice| (choice, ""));
        for (choice, mark) in [(&self.played, ", as played")].into_iter().chain(rivals) {
            let doing = with_subject(choice.action, view);
            writeln!(f, "{:>6}  {doing}{mark}", whole_percent(choice.survival))?;
        }
        let is_outdone = |it: Choice| self.alternatives.iter().any(|o| o.survival > it.survival);
        if self.better.is_some_and(is_outdone) {
            writeln!(f, "{TIE}")?;
        }
        if self.has_other_mistakes() {
            writeln!(f, "\nThe mistakes of this game, each with its share of the loss:")?;
            for Mistake { cost, step, note, summary, .. } in &self.mistakes {
                let (cost, note) = (whole_percent(*cost), quoted_note(note.as_deref()));
                writeln!(f, "{cost:>6}  step {step}, {note}\n        {summary}")?;
            }
        }
        if self.hindsight {
            writeln!(f, "\n{HINDSIGHT}")?;
        }
        writeln!(f, "\nThe game ended at step {}: {}.", self.death_step, self.cause)
    }
}
