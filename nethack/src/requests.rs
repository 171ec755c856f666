//! What quaff and a worker say to each other. Each request gets one `Result`.

use std::borrow::Cow;

use quaff_protocol::scenario::Goal;
use quaff_protocol::{Action, Delta, Observation, Scenario};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[expect(clippy::large_enum_variant, reason = "only one exists at a time")]
pub(crate) enum Request<'a> {
    /// It comes with a socket. A copy of the worker answers on that, with its process id.
    Fork,
    SelfTest,
    Start {
        scenario: Cow<'a, Scenario>,
        seed: u64,
        has_terminal: bool,
    },
    /// Goes through a part of a game's history. The answer is the digest.
    Replay(Cow<'a, [Entry]>),
    /// The answer is [`Stepped`].
    Step(Action),
    /// The answer is a [`Moment`].
    Observe,
    Reveal,
    Terminal,
    Keystrokes,
}

/// Something that has been done to a game. Snapshots hold these.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Entry {
    Act(Action),
    Reseed(u64),
    /// A scenario began here. Steps count from 0 again.
    Restart(Terms),
}

/// What ends a game, besides NetHack itself.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Terms {
    pub(crate) goal: Option<Goal>,
    pub(crate) horizon: Option<u32>,
    pub(crate) max_steps: u32,
}

impl Terms {
    pub(crate) fn of(scenario: &Scenario) -> Self {
        Self { goal: scenario.goal(), horizon: scenario.horizon, max_steps: scenario.max_steps }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Stepped<'a> {
    pub(crate) delta: Delta<'a>,
    pub(crate) digest: u64,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Moment<'a> {
    pub(crate) observation: Cow<'a, Observation>,
    pub(crate) steps: u32,
    pub(crate) terms: Terms,
    pub(crate) digest: u64,
}
