//! The decisions that helped to lose a game, and the share of the loss that each has.

use quaff_protocol::{Action, Observation};
use serde::{Deserialize, Serialize};

use super::death::Moment;
use super::trial::{Choice, Trial};
use crate::action_text;

/// The standard errors that luck gives about once in 20 times, for the best of three actions.
const CRITICAL_Z: f64 = 1.96;

/// A decision at which another action was measured to do better.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mistake {
    /// The step of the observation that the bot answered.
    pub step: u32,
    /// The number of the played action, which is `step + 1`.
    pub action_step: u32,
    /// The game's turn at that step.
    pub turn: u32,
    /// The note that the bot gave with the played action, if any.
    pub note: Option<String>,
    /// The action that the bot chose.
    pub played: Choice,
    /// The action that did better.
    pub better: Choice,
    /// The kind of that action, in words that fit any game, such as `praying`.
    pub advice: String,
    /// How many futures the two figures rest on.
    pub futures: u32,
    /// How many turns the hero had to stay alive. `None` where there is a `harm`.
    pub horizon: Option<u32>,
    /// The slow harm that the decision brought on or left uncured, such as `hunger`. The two
    /// figures then tell how often the hero is alive and free of it just after the action.
    pub harm: Option<String>,
    /// The chance that the better action alone would have prevented this death.
    pub saves: f64,
    /// Its share of the loss. The costs of one game add up to 1 at most.
    pub cost: f64,
    /// The two actions with their figures, in words.
    pub summary: String,
}

/// What the futures of a mistake had to come to.
#[derive(Clone, Copy)]
pub(super) enum Aim {
    /// Living for so many turns.
    Living(u32),
    /// Being free of this harm.
    Avoiding(&'static str),
}

impl Mistake {
    /// `None` unless the second trial does better than the first by more than luck.
    pub(super) fn shown_by(moment: &Moment, trials: &[Trial], aim: Aim) -> Option<Self> {
        let [played, better, ..] = trials else { return None };
        (better.evidence_over(played) >= CRITICAL_Z).then(|| Self::new(moment, played, better, aim))
    }

    /// Its cost is what it would be as the game's only mistake.
    pub(super) fn new(moment: &Moment, played: &Trial, better: &Trial, aim: Aim) -> Self {
        let view = moment.game.observation();
        let figure = |trial: &Trial| {
            format!("{} {}", with_subject(trial.action, view), whole_percent(trial.survival()))
        };
        let (horizon, harm, measure) = match aim {
            Aim::Living(turns) => (Some(turns), None, format!("alive after {turns} turns")),
            Aim::Avoiding(harm) => (None, Some(harm.to_owned()), format!("free of {harm}")),
        };
        let saves = 1.0 - 1.0 / better.risk_ratio(played);
        Self {
            step: moment.game.steps(),
            action_step: moment.game.steps() + 1,
            turn: view.turn,
            note: moment.note.clone(),
            played: played.choice(),
            better: better.choice(),
            advice: advice(better.action, view),
            futures: played.survived.len() as u32,
            horizon,
            harm,
            saves,
            cost: saves,
            summary: format!("{measure}: {}, {}", figure(played), figure(better)),
        }
    }
}

/// Gives each mistake its share of the loss, and puts the costliest first.
///
/// Only lost games are examined, so a gain in survival would understate a small risk: most games
/// in which it is taken go on. What counts is the part of the risk that could have been avoided.
/// The `early` mistakes led to the situation of the `late` ones, and so take their costs first.
pub(super) fn share_out(mut early: Vec<Mistake>, mut late: Vec<Mistake>) -> Vec<Mistake> {
    let claimed: f64 = early.iter().map(|mistake| mistake.cost).sum();
    early.iter_mut().for_each(|mistake| mistake.cost /= claimed.max(1.0));
    late.retain(|mistake| early.iter().all(|other| other.step != mistake.step));
    // Each late mistake multiplied the risk, so the logarithms add up.
    let weight = |mistake: &Mistake| -(1.0 - mistake.saves).ln();
    let total: f64 = late.iter().map(weight).sum();
    let shared = (1.0 - claimed).max(0.0) * (1.0 - (-total).exp());
    late.iter_mut().for_each(|mistake| mistake.cost = shared * weight(mistake) / total);
    early.append(&mut late);
    for mistake in &mut early {
        let rounded_down = |share: f64| (share * 1e4).floor() / 1e4;
        (mistake.cost, mistake.saves) = (rounded_down(mistake.cost), rounded_down(mistake.saves));
    }
    early.sort_by(|one, other| other.cost.total_cmp(&one.cost).then(one.step.cmp(&other.step)));
    early
}

pub(super) fn whole_percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

/// "quaffing f (a potion of healing)".
pub(super) fn with_subject(action: Action, view: &Observation) -> String {
    let subject = action_text::subject(action, view).map(|subject| format!(" ({subject})"));
    action_text::doing(action, view) + &subject.unwrap_or_default()
}

/// Without the letters and directions that differ from game to game.
fn advice(action: Action, view: &Observation) -> String {
    let doing = action_text::doing(action, view);
    let verb = doing.split(' ').next().unwrap_or_default();
    match action_text::plainly(action, view) {
        Action::Move { .. } | Action::Travel { .. } => "moving to another square".into(),
        Action::Wait { .. } | Action::Search { .. } => "waiting".into(),
        Action::Ascend | Action::Descend => "taking the stairs".into(),
        Action::Throw { .. } | Action::Fire { .. } => "throwing or firing".into(),
        Action::TakeOff { .. } => "taking something off".into(),
        Action::PickUp { .. } => "picking something up".into(),
        Action::Engrave { .. } => doing.clone(),
        Action::Cast { spell, .. } => format!("casting {spell}"),
        Action::Quaff { item, .. }
        | Action::Read { item, .. }
        | Action::Zap { item, .. }
        | Action::Apply { item, .. } => {
            let item = view.inventory.iter().find(|it| it.slot == Some(item));
            let name = item.map(|item| match item.kind {
                Some(kind) => kind.to_string(),
                None => format!("unknown {}", item.class),
            });
            let name = name.unwrap_or_default().replace('_', " ");
            let article = if name.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
            format!("{verb} {article} {name}")
        }
        _ => verb.into(),
    }
}
