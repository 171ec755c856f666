//! What a comparison can conclude.

use std::fmt;

use serde::Serialize;

/// What a comparison concludes about the new bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The new bot's mean is shown to be better.
    Better,
    /// The new bot's mean is shown to be worse.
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
