//! The steps that led to a moment, as the hero knew them.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use crate::input::lenient::{AnyValue, Lenient};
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

/// In a reply, an action that only a later release has is read as `wait`, and keeps its delta.
impl Lenient for Option<Cow<'_, History>> {
    fn read<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Received {
            observation: Observation,
            steps: Vec<ReceivedStep>,
        }

        #[derive(Deserialize)]
        struct ReceivedStep {
            action: AnyValue<Action>,
            delta: Delta<'static>,
        }

        let known = |ReceivedStep { action, delta }| PastStep {
            action: action.known().unwrap_or(Action::WAIT),
            delta,
        };
        Ok(Option::deserialize(input)?.map(|Received { observation, steps }| {
            Cow::Owned(History { observation, steps: steps.into_iter().map(known).collect() })
        }))
    }
}
