//! How a game ended.

use quaff_catalog::{Flag, MonsterKind, named};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::input::lenient;
use crate::observation::goal::Goal;
use crate::observation::item::article;
use crate::{Condition, Harm};

named! {
    /// The way in which a game ended.
    #[non_exhaustive]
    pub enum Ending as "outcome" {
        /// The hero reached the goal.
        Won "won",
        /// The hero was killed.
        Died "died",
        /// The hero left the dungeon.
        Escaped "escaped",
        /// The player gave up.
        Quit "quit",
        /// The game reached its limit of steps or turns.
        Truncated "truncated",

        [unknown] Unknown,
    }
}

unknown_is!(Ending::Unknown);
unknown_is_none!(Harm, Condition);

/// How a game ended, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Outcome {
    /// The way in which it ended.
    #[serde(rename = "type")]
    #[serde(deserialize_with = "lenient::read")]
    pub ending: Ending,
    /// The cause in words, such as "killed by a jackal, while paralyzed".
    pub cause: String,
    /// For a death, what did it.
    #[serde(default, deserialize_with = "lenient::read")]
    pub harm: Option<Harm>,
    /// For a death, the monster to blame.
    #[serde(default, deserialize_with = "lenient::read")]
    pub killer: Option<MonsterKind>,
    /// For a death, the condition that kept the hero from acting.
    #[serde(default, deserialize_with = "lenient::read")]
    pub helpless: Option<Condition>,
}

impl Outcome {
    fn alive(ending: Ending, cause: impl Into<String>) -> Self {
        Self { ending, cause: cause.into(), harm: None, killer: None, helpless: None }
    }

    /// The hero reached this goal.
    pub fn won(goal: Goal) -> Self {
        let cause = match goal {
            Goal::Survive { turns } => format!("survived {turns} turns"),
            Goal::KillAll => "no hostile monster is left".into(),
            Goal::ReachDepth { depth } => format!("reached depth {depth}"),
            Goal::MaxHp { at_least } => format!("reached {at_least} max HP"),
            Goal::Amulet => "took the Amulet of Yendor".into(),
        };
        Self::alive(Ending::Won, cause)
    }

    /// The hero left the dungeon.
    pub fn escaped() -> Self {
        Self::alive(Ending::Escaped, "left the dungeon")
    }

    /// The player gave up.
    pub fn quit() -> Self {
        Self::alive(Ending::Quit, "gave up")
    }

    /// The game reached a limit. `what` is "steps" or "turns".
    pub fn truncated(limit: u32, what: &str) -> Self {
        Self::alive(Ending::Truncated, format!("reached the limit of {limit} {what}"))
    }

    /// The same outcome, with its cause in other words.
    #[must_use]
    pub fn worded(self, cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), ..self }
    }

    /// The hero was killed. The arguments become the fields of the same names.
    pub fn died(harm: Harm, killer: Option<MonsterKind>, helpless: Option<Condition>) -> Self {
        let mut cause = harm.epitaph.to_owned();
        match killer {
            Some(kind) if kind.has(Flag::Unique) => cause += &format!(" by {}", kind.name),
            Some(kind) => cause += &format!(" by {} {}", article(kind.name), kind.name),
            None => {}
        }
        if let Some(condition) = helpless {
            cause += &format!(", while {condition}");
        }
        Self { ending: Ending::Died, cause, harm: Some(harm), killer, helpless }
    }
}
