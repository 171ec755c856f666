//! What two bots are compared by, and what a comparison can conclude.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::eval::Row;

/// What is compared. More is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Metric {
    /// The share of games that are won.
    WinRate,
    /// The mean depth at the end of a game.
    Depth,
    /// The mean score at the end of a game.
    Score,
}

impl Metric {
    pub(super) fn of(self, row: &Row) -> u32 {
        match self {
            Self::WinRate => row.is_won().into(),
            Self::Depth => row.depth.into(),
            Self::Score => row.score,
        }
    }
}

impl FromStr for Metric {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        serde_json::from_value(name.into()).map_err(|_| "choose from win_rate, depth, score".into())
    }
}

/// What a comparison concludes about the new bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The new bot's mean is shown to be higher.
    Better,
    /// The new bot's mean is shown to be lower.
    Worse,
    /// The difference is shown to lie within the margin.
    NoDifference,
    /// The seeds ran out first.
    Inconclusive,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
