//! The frames of the read-only endpoint at `/v1/watch`.

use std::borrow::Cow;

use quaff_catalog::{Role, named};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::input::whole_numbers;
use crate::{Action, Counters, Delta, ErrorReply, Observation, Outcome, Rules, Seed, Task};

/// What a spectator sends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[schemars(rename = "SpectatorRequest")]
#[non_exhaustive]
pub enum Request {
    List {},
    /// Takes the place of an earlier `follow`.
    Follow {
        session: String,
        /// The step to begin at. Default: the current one.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[serde(deserialize_with = "whole_numbers::read")]
        from: Option<u32>,
    },
    Unfollow {},
}

/// What a spectator is sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schemars(rename = "SpectatorFrame")]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "frames are handled one at a time")]
pub enum Frame<'a> {
    /// Answers `list`, newest first.
    Games {
        games: Vec<Summary>,
    },
    /// Answers `follow`. The deltas that come next apply to this observation.
    Following {
        game: Summary,
        step: u32,
        observation: Cow<'a, Observation>,
    },
    Steps {
        session: Cow<'a, str>,
        steps: Vec<Step<'a>>,
    },
    /// No more steps will come.
    Ended {
        game: Summary,
    },
    Unfollowed,
    Error(ErrorReply),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "SpectatorStep")]
pub struct Step<'a> {
    pub step: u32,
    pub action: Action,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counters: Option<Cow<'a, Counters>>,
    pub delta: Delta<'a>,
}

/// A game at a glance. It holds only what the game's own client may know.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "GameSummary")]
pub struct Summary {
    pub session: String,
    pub state: State,
    /// The scenario's.
    pub description: String,
    pub rules: Rules,
    pub role: Role,
    /// Null while the game is sealed.
    pub seed: Option<Seed>,
    pub task: Task,
    /// The earliest step that it can be followed from.
    pub first_step: u32,
    pub step: u32,
    pub turn: u32,
    pub depth: u8,
    pub score: u32,
    pub hp: i32,
    pub max_hp: i32,
    pub outcome: Option<Outcome>,
}

named! {
    #[non_exhaustive]
    pub enum State as "game state" {
        Playing "playing",
        /// Its connection is gone, but it may be resumed.
        Abandoned "abandoned",
        /// It has an outcome.
        Finished "finished",
        /// Its session went before it had an outcome.
        Closed "closed",
    }
}
