//! Draws the verdict from the figures that are reported, so that the two cannot disagree.

use serde::{Deserialize, Serialize};

use super::lost_since::LOST;
use super::trial::{LEAST_GAIN, Trial, most_sensible};

/// The standard errors that prove the gain of the action that was chosen beforehand. Luck gives
/// that once in 200 times.
const PROOF: f64 = 2.576;
/// Those for each of the other actions, which luck gives once in 2,000 times.
const PROOF_FOR_OTHERS: f64 = 3.291;
/// Those that a gain of less than [`LEAST_GAIN`] needs to be told.
const HINT: f64 = 1.5;
/// An action that survives this often takes only a small risk.
const SMALL_RISK: f64 = 0.9;

/// What an autopsy concludes about a death.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Judgement {
    /// Another action does better, by more than luck could explain.
    Blunder,
    /// Another action does better, but it would take more futures to prove it.
    LikelyBlunder,
    /// The played action adds only a little risk, which another action avoids.
    SmallRisk,
    /// No action does clearly better, and the game had been lost by then.
    LostEarlier,
    /// No action does clearly better, and the hero usually survives the played one.
    BadLuck,
}

impl Judgement {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Blunder => "proven blunder",
            Self::LikelyBlunder => "likely blunder",
            Self::SmallRisk => "small risk",
            Self::LostEarlier => "lost earlier",
            Self::BadLuck => "bad luck",
        }
    }
}

/// What is known beside the figures.
#[derive(Clone, Copy)]
pub(super) struct Background {
    /// Whether other futures have shown the first rival to be better.
    pub(super) is_first_rival_better: bool,
    /// Whether a mistake before this step led to the death.
    pub(super) has_earlier_cause: bool,
}

/// Gives the index of the better rival too, if there is one. The first was chosen beforehand.
pub(super) fn judge(
    played: &Trial,
    rivals: &[Trial],
    background: Background,
) -> (Judgement, Option<usize>) {
    let is_first = |rival: &Trial| rival.action == rivals[0].action;
    let is_proven = |rival: &Trial| {
        let proof = if is_first(rival) { PROOF } else { PROOF_FOR_OTHERS };
        rival.gains(LEAST_GAIN, played) && rival.evidence_over(played) >= proof
    };
    if let Some(best) = most_sensible(played, rivals, is_proven) {
        return (Judgement::Blunder, Some(best));
    }
    let is_better = |rival: &Trial| {
        let is_backed = background.is_first_rival_better && is_first(rival);
        let has_hint = is_backed || rival.evidence_over(played) >= HINT;
        rival.gains(LEAST_GAIN, played)
            || (played.survival() >= LOST && rival.deaths() < played.deaths() && has_hint)
    };
    let better = most_sensible(played, rivals, is_better);
    let is_large =
        |rival: &Trial| rival.gains(LEAST_GAIN, played) && played.survival() < SMALL_RISK;
    if let Some(likely) = most_sensible(played, rivals, is_large) {
        return (Judgement::LikelyBlunder, Some(likely));
    }
    match better {
        Some(_) => (Judgement::SmallRisk, better),
        None if played.survival() < LOST || background.has_earlier_cause => {
            (Judgement::LostEarlier, None)
        }
        None => (Judgement::BadLuck, None),
    }
}
