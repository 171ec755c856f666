//! The steps that led to a moment, as the hero knew them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Action, Delta, Observation};

/// A game so far, without hidden facts. A bot that begins mid-game is fed it, to have its memory.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct History {
    /// The observation that the first step answered.
    pub observation: Observation,
    /// The steps, in order.
    pub steps: Vec<PastStep>,
}

/// An action, and what it changed in the observation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PastStep {
    /// What the hero did.
    pub action: Action,
    /// What changed in the observation.
    pub delta: Delta<'static>,
}
